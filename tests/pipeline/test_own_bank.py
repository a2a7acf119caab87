"""A study on the user's own file, driven as the tutorial does, and then through `dvc`. One run serves them all."""

import csv
import doctest
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import mlflow
import pytest
from typer.testing import CliRunner

import nms
from nms.cli import app
from nms.study import Study
from nms.workflow.project.runner import prepare
from nms.workflow.project.tools import environment

DOCS = Path(__file__).parents[2] / "docs"
# Each block of commands, with the output that the page shows after it.
BLOCKS = re.findall(
    r"```sh\n(.*?)```(?:\s*```text\n(.*?)```)?", (DOCS / "start/tutorial.md").read_text("utf-8"), re.DOTALL
)
# tests/cli/test_serve.py runs those of `nms serve`.
*STEPS, (SERVE, _), (ASK, REPLY) = [each for each in BLOCKS if not re.match(r"nms serve|curl \S*/api/", each[0])]
PORT = "8000"


def assert_shown(shown, printed):
    assert doctest.OutputChecker().check_output(shown.strip(), printed.strip(), doctest.ELLIPSIS), printed


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory, shell, set_params):
    """Follows the page up to the server, training fewer rows on less. Gives the study's folder, and each output."""
    folder = tmp_path_factory.mktemp("own") / "my files" / "clone"
    shutil.copytree(DOCS / "examples", folder / "docs" / "examples")
    outputs = {}
    for line in "".join(commands for commands, _ in STEPS).splitlines():
        program, *arguments = shlex.split(line)
        if program == "cd":
            folder = (folder / arguments[0]).resolve()
        elif line == "nms run":
            set_params(folder, grid={"models": ["most-frequent", "nms-sym"]}, train={"epochs": 15})
            bank = folder / "data" / "bank.csv"
            bank.write_bytes(b"".join(bank.read_bytes().splitlines(keepends=True)[:71]))
            shell(folder, "dvc", "add", "data/bank.csv")
            done = shell(folder, "nms", "run", "--json")
            outputs[line] = done.stdout
            assert "70 problems read, 0 records skipped" in done.stderr
        elif program == "nms":  # In this process, which has imported torch already.
            with chdir(folder):
                outputs[line] = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert outputs[line].exit_code == 0, outputs[line].output
            outputs[line] = outputs[line].stdout
        else:
            shell(folder, program, *arguments)
    shell(folder, "git", "add", ".")
    shell(folder, "git", "commit", "-m", "Run")
    return folder, outputs


@pytest.fixture
def study(tutorial, tmp_path):
    ignored = shutil.ignore_patterns("mlartifacts*", "mlflow.db")
    return Study(shutil.copytree(tutorial[0], tmp_path / "study", ignore=ignored))


def test_the_tutorials_commands_print_what_it_says(tutorial):
    outputs = tutorial[1]
    for commands, shown in STEPS:
        if shown:
            assert_shown(shown, outputs[commands.splitlines()[-1]])
    assert json.loads(outputs["nms run"])[1]["acc"] > 80
    assert re.search(r"acc +80.00", outputs["nms score ../homework.csv ../champion.xlsx"])


def test_the_champion_is_found_from_inside_a_study_that_has_moved_and_lost_its_store(study, monkeypatch):
    expected = nms.load(study.artifacts / "runs/80/nms-sym-0/model").digest
    monkeypatch.chdir(study.results)
    assert [nms.load(model).digest for model in (None, "..", "models:/nms@champion")] == [expected] * 3


def test_the_champion_comes_from_the_store_that_the_environment_names(tutorial, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tutorial[0] / '.nms/mlflow.db'}")
    assert nms.load().digest == nms.load(tutorial[0]).digest
    logged = mlflow.models.Model.load(
        folder := mlflow.artifacts.download_artifacts("models:/nms@champion", dst_path=".")
    )
    assert nms.load(folder).digest == nms.load(tutorial[0]).digest
    assert logged.signature.outputs.input_names() == list(vars(nms.Solution("", 0)))
    assert all(each.answer for each in nms.load().solve(json.loads(logged.get_serving_input(folder))["inputs"]))


def request(port, path, body=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
        reply = connection.getresponse()
        content = reply.read()
        assert reply.status == 200, content
        return content
    finally:
        connection.close()


@contextmanager
def serving(folder, port, log):
    with log.open("w") as output:
        command, settings = SERVE.replace(PORT, str(port)), environment() | {"TMPDIR": str(log.parent)}
        server = subprocess.Popen(
            ["bash", "-c", command], cwd=folder, env=settings, stdout=output, stderr=output, start_new_session=True
        )
    try:
        deadline = time.monotonic() + 300
        while True:
            with suppress(ConnectionError):
                request(port, "/ping")
                break
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGTERM)
        server.wait()


@pytest.fixture(scope="module")
def port(tutorial, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(tutorial[0], port, tmp_path_factory.mktemp("server") / "log"):
        yield port


def ask(port, texts):
    return json.loads(request(port, "/invocations", json.dumps({"inputs": texts})))["predictions"]


@pytest.mark.skipif(not shutil.which("curl"), reason="The tutorial asks with curl.")
def test_the_server_answers_as_the_tutorial_says(port, shell, tmp_path):
    assert_shown(REPLY, shell(tmp_path, "bash", "-c", ASK.replace(PORT, str(port)), no_proxy="127.0.0.1").stdout)


def test_the_server_gives_an_empty_or_over_long_problem_its_own_error(port):
    rows = ask(port, ["Solve $2x+1=9$.", "", "x" * 10_001, None, "解方程$3x-2=13$。"])
    assert [row["answer"] for row in rows] == ["4", "", "", "", "5"]
    assert [bool(row["error"]) for row in rows] == [False, True, True, True, False]
    assert "10,000 characters" in rows[2]["error"]


def test_the_server_declines_unless_a_guess_is_asked_for(port):
    texts = ["A fair coin is tossed 2 times. What is the chance of 2 heads?"]
    [declined] = ask(port, texts)
    body = json.dumps({"inputs": texts, "params": {"guess": True}})
    [guessed] = json.loads(request(port, "/invocations", body))["predictions"]
    assert (declined["answer"], guessed["answer"]) == ("", declined["guess"])
    assert declined["caution"] == guessed["caution"] != ""


def test_parallel_requests_each_get_their_own_answers(port):
    batches = [[f"Solve $3x+1={3 * x + 1}$.", f"Let $f(x)=2x^2+1$. Find $f({x})$."] for x in range(2, 10)]
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda texts: ask(port, texts), batches))
    assert [[row["guess"] for row in rows] for rows in replies] == [[str(x), str(2 * x * x + 1)] for x in range(2, 10)]


def first_row(study):
    return next(csv.DictReader((study.results / "metrics.csv").read_text().splitlines()))


def test_editing_one_cell_reruns_the_pipeline_and_dvc_shows_the_difference(study, shell, set_params):
    before = first_row(study)
    graded = map(json.loads, (study.scores("80") / "most-frequent-0.jsonl").read_text("utf-8").splitlines())
    wrong = next(row for row in graded if not row["exact"])
    bank = study.root / "data" / "bank.csv"
    rows = list(csv.reader(bank.read_text("utf-8").splitlines()))
    next(row for row in rows if row[0] == wrong["id"])[2] = wrong["predicted"]
    with bank.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    set_params(study.root, grid={"models": ["most-frequent"]})

    shell(study.root, "dvc", "repro", "report")
    gain = pytest.approx(100 / int(before["n_test"]), abs=0.01)
    assert float(first_row(study)["acc"]) - float(before["acc"]) == gain
    difference = json.loads(shell(study.root, "dvc", "metrics", "diff", "--json").stdout)
    assert difference["results/metrics/most-frequent.json"]["80.acc"]["diff"] == gain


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
    before = first_row(study)
    shell(study.root, "dvc", "exp", "run", "-S", "evaluate.novel_below=1.0", "report")
    row = first_row(study)
    assert int(before["n_novel"]) < int(row["n_novel"]) <= int(row["n_test"])
    plots = json.loads(shell(study.root, "dvc", "plots", "show", "--json").stdout)
    points = plots["data"]["accuracy"][0]["content"]["data"]["values"]
    assert [point["acc"] for point in points if point["model"] == row["model"]] == [row["acc"]]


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
