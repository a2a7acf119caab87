"""A study on the user's own file, driven as a user would: through `nms` and `dvc`."""

import csv
import json
import shutil

import pytest

from nms.project.runner import prepare
from nms.study import Study


@pytest.fixture(scope="module")
def _run_once(tmp_path_factory, shell, set_params):
    folder = tmp_path_factory.mktemp("own") / "my study"
    shell(folder.parent, "nms", "init", folder.name)
    rows = [f"What is ${n}-{n}$?,0,train" for n in range(40)] + ["What is $1+1$?,2,test", "What is $0+0$?,0,test"]
    (folder / "data" / "bank.csv").write_text("\n".join(["question,answer,split", *rows]))
    grid = {"models": ["most-frequent"], "tuned": []}
    set_params(folder, tiny=True, data={"source": "data/bank.csv"}, split={"names": ["official"]}, grid=grid)
    shell(folder, "dvc", "add", "data/bank.csv")
    done = shell(folder, "nms", "run", "--json")
    assert [(row["n_test"], row["acc"]) for row in json.loads(done.stdout)] == [(2, 50)]
    assert "42 problems read, 0 records skipped" in done.stderr
    shell(folder, "git", "add", ".")
    shell(folder, "git", "commit", "-m", "Run")
    return folder


@pytest.fixture
def study(_run_once, tmp_path):
    return Study(shutil.copytree(_run_once, tmp_path / "study"))


def accuracy(study):
    [row] = csv.DictReader((study.results / "metrics.csv").read_text().splitlines())
    return float(row["acc"])


def test_editing_one_cell_reruns_the_pipeline_and_dvc_shows_the_difference(study, shell):
    bank = study.root / "data" / "bank.csv"
    bank.write_text(bank.read_text().replace("?,2,test", "?,0,test"))
    shell(study.root, "dvc", "repro", "report")
    assert accuracy(study) == 100
    difference = json.loads(shell(study.root, "dvc", "metrics", "diff", "--json").stdout)
    assert difference["results/metrics/most-frequent.json"]["official.acc"] == {"old": 50, "new": 100, "diff": 50}


def test_a_clone_pulls_the_bank_and_the_outputs_from_a_remote_and_has_nothing_to_run(study, shell, contents, tmp_path):
    shell(study.root, "dvc", "remote", "add", "--default", "shelf", tmp_path / "remote")
    shell(study.root, "git", "commit", "-am", "Add a remote")
    shell(study.root, "dvc", "push")
    shell(tmp_path, "git", "clone", study.root, "clone")
    clone = Study(tmp_path / "clone")
    assert not (clone.root / "data" / "bank.csv").exists()

    shell(clone.root, "dvc", "pull")
    assert contents(clone.root / "data") == contents(study.root / "data")
    assert contents(clone.artifacts) == contents(study.artifacts)
    assert shell(clone.root, "dvc", "status", "--json").stdout.strip() == "{}"


def test_an_experiment_runs_with_a_changed_parameter_and_plots_are_drawn(study, shell):
    shell(study.root, "dvc", "exp", "run", "-S", "evaluate.novel_below=1.0", "report")
    assert next(csv.DictReader((study.results / "metrics.csv").read_text().splitlines()))["n_novel"] == "2"
    plots = json.loads(shell(study.root, "dvc", "plots", "show", "--json").stdout)
    assert [point["acc"] for point in plots["data"]["accuracy"][0]["content"]["data"]["values"]] == ["50.0"]


def test_a_failing_stage_is_one_message_and_status_2(study, shell):
    (study.root / "data" / "bank.csv").write_text("question,Ergebnis\nWhat is $1$?,1")
    done = shell(study.root, "nms", "run", status=2)
    assert "Error: bank.csv has no answer column" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_study_made_by_another_version_is_refused_until_nms_run_updates_it(study, shell):
    study.version_file.write_text("0.0.1+old\n")
    assert "`nms run` updates it" in shell(study.root, "python", "stages/parse.py", status=2).stderr

    script = study.root / "stages" / "parse.py"
    current = script.read_text()
    script.write_text("the user's own edit")
    prepare(study)
    assert not study.was_made_by_other_code()
    assert script.read_text() == current
    assert (study.state / "replaced/0.0.1+old/stages/parse.py").read_text() == "the user's own edit"
