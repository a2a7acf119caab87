import json
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import accumulate

import mlflow
import pytest

import nms
from nms.evaluation.report import read_scores
from nms.storage import digest_of_files, read_json
from nms.study import Cell, Study
from nms.workflow.tracking import sync as sync_module
from nms.workflow.tracking.live import live_run
from nms.workflow.tracking.store import open_store
from nms.workflow.tracking.sync import sync

ROWS = ["most-frequent", "nms-f", "nms", "nms-tuned"]


def runs(study, condition=""):
    with open_store(study) as store:
        return store.runs(condition)


@pytest.fixture(scope="module")
def _synced_once(_finished_once, tmp_path_factory, shell):
    study = Study(shutil.copytree(_finished_once.root, tmp_path_factory.mktemp("synced") / "study"))
    shutil.rmtree(study.state)
    shell(study.root, "git", "init")
    shell(study.root, "git", "commit", "--allow-empty", "-m", "Start")
    sync(study)
    return study


@pytest.fixture
def synced(_synced_once, tmp_path):
    """A copy, and so also a study whose folder has moved."""
    return Study(shutil.copytree(_synced_once.root, tmp_path / "study"))


def test_one_filter_gives_every_model_at_a_split_with_all_that_was_measured(synced, shell):
    found = {run.data.tags["model"]: run for run in runs(synced, "tags.split = '80'")}
    assert sorted(found) == sorted(ROWS)

    run, cell = found["nms"], Cell("nms", "80", 0)
    [scores] = [row for row in read_scores(synced) if (row["model"], row["split"]) == ("nms", "80")]
    assert run.info.run_name == "nms 80/20 seed 0"
    assert all(run.data.metrics[f"test_{name}"] == scores[name] for name in ("acc", "acc_right", "bleu", "rouge"))
    assert (run.data.metrics["test_answered"], "test_precision" in run.data.metrics) == (0, False)
    assert (run.data.params["layer_sizes"], run.data.params["train.epochs"]) == ("[150, 100]", "2")
    assert run.data.params["data.digest"] == digest_of_files(synced.problems)
    assert run.data.tags["mlflow.source.git.commit"] == shell(synced.root, "git", "rev-parse", "HEAD").stdout.strip()
    with open_store(synced) as store:
        curve = [(point.step, point.value) for point in store.client.get_metric_history(run.info.run_id, "valid_loss")]
        predictions = mlflow.artifacts.load_text(f"{run.info.artifact_uri}/predictions/nms-0.jsonl")
    assert curve == [
        (each["epoch"], each["valid_loss"]) for each in read_json(synced.run(cell) / "run.json")["history"]
    ]
    assert predictions == synced.graded(cell).read_text()


def test_each_split_has_a_saved_view_whose_filter_and_columns_exist(synced):
    with open_store(synced) as store:
        view = json.loads(store.client.get_experiment(store.experiment_id).tags["mlflow.sharedViewState.split-60"])
    state = json.loads(view["state"])
    shown = runs(synced, state["searchFilter"])
    assert view["name"] == "Every model at 60/40"
    assert sorted(run.info.run_name for run in shown) == sorted(f"{row} 60/40 seed 0" for row in ROWS)
    assert set(state["selectedColumns"]) <= {f"metrics.`{name}`" for name in shown[0].data.metrics}


def test_trials_are_nested_in_their_search(synced):
    [parent] = runs(synced, "tags.kind = 'tuning'")
    trials = runs(synced, f"tags.mlflow.parentRunId = '{parent.info.run_id}'")
    assert sorted(trial.info.run_name for trial in trials) == ["trial 0", "trial 1"]
    assert all({"depth", "gru_size"} <= trial.data.params.keys() for trial in trials)


def test_a_search_shows_its_history_and_importances(finished, set_params, run_stages):
    study = run_stages(set_params(finished.root, tune={"trials": 4, "startup_trials": 4}), ["tune"])
    sync(study)
    [parent], trials = runs(study, "tags.kind = 'tuning'"), read_json(study.tuning("nms"))["trials"]
    scores = [trial["best"]["valid_acc"] for trial in trials]
    with open_store(study) as store:
        for name, expected in (("valid_acc", scores), ("best_so_far", accumulate(scores, max))):
            points = store.client.get_metric_history(parent.info.run_id, f"history/{name}")
            assert sorted((point.step, point.value) for point in points) == list(enumerate(expected))
    shares = {name: value for name, value in parent.data.metrics.items() if name.startswith("importance/")}
    assert "importance/learning_rate" in shares
    assert sum(shares.values()) == pytest.approx(100)


def test_a_second_sync_adds_nothing(synced):
    assert sync(synced)[1] == 0
    assert len(runs(synced)) == 2 * len(ROWS) + 3


def test_the_report_is_one_run_until_it_changes(synced):
    for page, added in [("<p>一</p>", 1), ("<p>一</p>", 0), ("<p>二</p>", 1)]:
        synced.page.write_text(page, encoding="utf-8")
        assert sync(synced)[1] == added
    [current] = runs(synced, "tags.kind = 'report' and tags.superseded = 'false'")
    with open_store(synced) as store:
        names = [artifact.path for artifact in store.client.list_artifacts(current.info.run_id)]
        assert mlflow.artifacts.load_text(f"{current.info.artifact_uri}/report.html") == "<p>二</p>"
    assert names == ["report.html", "table.md", "table.tex"]


def test_the_champion_is_best_on_validation_and_loads_after_the_folder_moves(synced, monkeypatch, shell, tmp_path):
    runs(synced)
    moved = Study(synced.root.rename(tmp_path / "moved here"))
    bests = {row: read_json(moved.run(Cell(row, "80", 0)) / "run.json")["best"] for row in ROWS[1:]}
    winner = max(bests, key=lambda row: (bests[row]["valid_acc"], -bests[row]["valid_loss"]))
    texts = ["Solve $2x+1=7$.", "已知$f(x)=x^2$，求$f(3)$。"]
    expected = nms.load(moved.run(Cell(winner, "80", 0)) / "model").solve(texts)

    monkeypatch.chdir(moved.root)
    assert nms.load("models:/nms@champion").solve(texts) == expected
    program = (
        "import json, sys, mlflow; model = mlflow.pyfunc.load_model('models:/nms@champion');"
        "tables = [model.predict(sys.argv[1:], params) for params in (None, {'guess': True})];"
        "print(json.dumps([*(table.to_dict('list') for table in tables), sys.modules['nms'].__file__]))"
    )
    uri = f"sqlite:///{moved.state / 'mlflow.db'}"
    done = shell(
        tmp_path, sys.executable, "-c", program, *texts, MLFLOW_TRACKING_URI=uri, MLFLOW_DISABLE_TELEMETRY="true"
    )
    declined, guessed, code = json.loads(done.stdout)
    assert declined["answer"] == ["", ""] != guessed["answer"]
    assert guessed["answer"] == declined["guess"] == [solution.guess for solution in expected]
    assert guessed["caution"] == declined["caution"] == [solution.caution for solution in expected]
    assert "/code/nms/" in code


def test_a_missing_model_or_store_is_a_clear_error(synced, monkeypatch, tmp_path):
    for folder, message in [(synced.root, "nobody"), (tmp_path, "no MLflow store here")]:
        monkeypatch.chdir(folder)
        with pytest.raises(nms.NMSError, match=message):
            nms.load("models:/nms@nobody")


def test_a_changed_model_supersedes_its_runs_and_they_return_when_it_does(synced, set_params, run_stages):
    before = {run.info.run_id for run in runs(synced, "tags.split = '80'")}
    for size, added in [(20, 2), (50, 0)]:
        study = set_params(synced.root, models={"nms-f": {"gru_size": size}})
        run_stages(study, ["train", "evaluate"])
        assert sync(study)[1] == added
        assert [run.data.tags["model"] for run in runs(study, "tags.superseded = 'true'")] == ["nms-f"] * 2
        assert len(runs(study, "tags.split = '80'")) == len(ROWS)
    assert {run.info.run_id for run in runs(study, "tags.split = '80'")} == before


def test_another_systems_answers_are_a_run_but_never_the_champion(synced, set_params, run_stages):
    def champion():
        with open_store(synced) as store:
            return store.client.get_model_version_by_alias("nms", "champion").run_id

    before, answers = champion(), synced.root / "data" / "oracle.parquet"
    answers.parent.mkdir()
    shutil.copy(synced.problems, answers)
    study = run_stages(set_params(synced.root, evaluate={"external": {"oracle": "data/oracle.parquet"}}), ["evaluate"])
    assert [sync(study)[1], sync(study)[1]] == [2, 0]
    [run] = runs(study, "tags.split = '80' and tags.kind = 'external'")
    assert (run.data.metrics["test_acc"], run.data.params["file"]) == (100, "data/oracle.parquet")
    assert champion() == before


def test_a_broken_off_sync_is_completed_without_a_second_run(synced, set_params, run_stages, monkeypatch):
    study = run_stages(set_params(synced.root, models={"nms-f": {"gru_size": 20}}), ["train", "evaluate"])
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(sync_module, "log_model", None)
        sync(study)
    sync(study)
    assert [run.info.status for run in runs(study, "tags.model = 'nms-f'")] == ["FINISHED"] * 4


def test_live_epochs_stream_into_the_run_that_sync_completes(synced, set_params, run_stages):
    changes = {"grid": {"models": ["nms-f"], "tuned": [], "seeds": [7]}, "split": {"names": [80]}}
    study = run_stages(set_params(synced.root, tracking={"live": True}, **changes), ["train", "evaluate"])
    [live] = runs(study, "tags.seed = '7'")
    assert "valid_loss" in live.data.metrics
    sync(study)
    [completed] = runs(study, "tags.seed = '7'")
    assert completed.info.run_id == live.info.run_id
    assert "test_acc" in completed.data.metrics
    with open_store(study) as store:
        assert [point.step for point in store.client.get_metric_history(live.info.run_id, "valid_acc")] == [1, 2]


def test_a_live_run_is_left_running_until_it_is_interrupted(synced):
    with pytest.raises(KeyboardInterrupt), live_run(synced, Cell("nms", "80", 9), "key"):
        sync(synced)
        assert [run.info.status for run in runs(synced, "tags.seed = '9'")] == ["RUNNING"]
        raise KeyboardInterrupt
    assert [run.info.status for run in runs(synced, "tags.seed = '9'")] == ["KILLED"]


def test_the_studys_own_store_is_its_own_under_any_spelling_of_the_address(synced, monkeypatch):
    monkeypatch.chdir(synced.root)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "sqlite:///.nms/mlflow.db")
    assert sync(synced)[1:] == (0, "models:/nms@champion")
    monkeypatch.delenv("MLFLOW_TRACKING_URI")
    assert not mlflow.is_tracking_uri_set()


def test_a_dvc_experiment_shows_beside_the_run_that_it_started_from(synced, set_params, run_stages, monkeypatch):
    def names():
        return sorted(run.info.run_name for run in runs(synced, "tags.split = '80' and tags.model = 'nms-f'"))

    def change(size):
        return run_stages(set_params(synced.root, models={"nms-f": {"gru_size": size}}), ["train", "evaluate"])

    with monkeypatch.context() as experiment:
        experiment.setenv("DVC_EXP_NAME", "narrow")
        sync(change(20))
    assert names() == ["nms-f 80/20 seed 0", "nms-f 80/20 seed 0 (narrow)"]
    sync(synced)  # As `nms ui` does.
    assert names() == ["nms-f 80/20 seed 0", "nms-f 80/20 seed 0 (narrow)"]
    sync(change(24))
    shown = runs(synced, "tags.split = '80' and tags.model = 'nms-f'")
    assert {run.data.params["gru_size"]: run.data.tags.get("dvc_experiment") for run in shown} == {
        "20": "narrow",
        "24": None,
    }


def test_a_failed_rerun_hides_no_run(synced):
    shutil.rmtree(synced.run(Cell("nms", "80", 0)))
    sync(synced)
    assert len(runs(synced, "tags.split = '80'")) == len(ROWS)


def test_a_store_of_the_first_release_keeps_its_runs_and_its_champion(synced, set_params, run_stages):
    with closing(sqlite3.connect(synced.mlflow_database)) as database, database:
        for table in ("tags", "experiment_tags", "registered_model_tags"):
            database.execute(f"DELETE FROM {table} WHERE key = 'nms_study'")
    (synced.state / "identity.json").unlink()
    assert sync(synced)[1:] == (0, "models:/nms@champion")
    sync(run_stages(set_params(synced.root, models={"nms-f": {"gru_size": 20}}), ["train", "evaluate"]))
    assert [run.data.tags["model"] for run in runs(synced, "tags.superseded = 'true'")] == ["nms-f"] * 2
