"""Studies on a team's store: a real `mlflow server` on 127.0.0.1, and a database that is reached directly."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from itertools import count
from urllib.request import urlopen

import pytest
from mlflow import MlflowClient
from mlflow.tracking._tracking_service.utils import _artifact_repos_cache

import nms
from nms.study import Cell, Study
from nms.workflow.tracking.live import live_run
from nms.workflow.tracking.store import open_store
from nms.workflow.tracking.sync import sync
from nms.workflow.tracking.ui import open_ui

SMALL = {"split": {"names": [80]}, "grid": {"models": ["nms-f"], "tuned": []}}
NAMES = (f"team{number}" for number in count())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "mlflow", "server", "--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    command += ["--backend-store-uri", "sqlite:///team.db", "--artifacts-destination", str(folder / "artifacts")]
    settings = os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    with subprocess.Popen(command, cwd=folder, env=settings, start_new_session=True) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("database") / "team.db"
    MlflowClient(f"sqlite:///{path}").search_experiments()
    return path


@pytest.fixture
def database(empty_database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # An experiment that the user makes keeps its artifacts in the working folder.
    path = shutil.copy(empty_database, tmp_path / "team.db")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{path}")
    return path


@pytest.fixture(params=["server", "database"])
def client(request, monkeypatch):
    address = request.getfixturevalue(request.param)
    if request.param == "server":
        monkeypatch.setenv("MLFLOW_TRACKING_URI", address)
    client = MlflowClient()
    for model in client.search_registered_models():
        client.delete_registered_model(model.name)
    return client


@pytest.fixture
def study(finished, set_params, run_stages):
    """Under a name that no other test has used on the server."""
    return run_stages(set_params(finished.root, study=next(NAMES), **SMALL), ["evaluate"])


@pytest.fixture
def rival(study, set_params, run_stages, tmp_path):
    """Makes a copy of the study's folder, with all its state, and trains another model there."""

    def rival(**changes):
        folder = shutil.copytree(study.root, tmp_path / "rival")
        return run_stages(set_params(folder, models={"nms-f": {"gru_size": 20}}, **changes), ["train", "evaluate"])

    return rival


def shown(study):
    with open_store(study) as store:
        return [run.data.params["gru_size"] for run in store.runs("tags.split = '80'")]


def test_two_studies_of_one_name_keep_their_own_runs_and_champions(client, study, rival, monkeypatch):
    first = sync(study)
    other = rival()
    second = sync(other)
    assert [sync(study), sync(other)] == [first._replace(added=0), second._replace(added=0)]
    assert (shown(study), shown(other)) == (["50"], ["20"])
    assert first.champion == "models:/nms@champion" != second.champion
    for each, synced in ((study, first), (other, second)):
        assert nms.load(synced.champion).digest == nms.load(each.root).digest
    monkeypatch.chdir(other.root)
    assert nms.load("models:/nms@champion").digest == nms.load().digest


def test_runs_that_a_study_did_not_make_are_left_alone(client, study, rival):
    experiment_id = client.create_experiment(study.params.study)
    mine = client.create_run(experiment_id, tags={"kind": "model", "job": "nightly", "split": "80", "digest": "1"})
    with live_run(study, Cell("nms-f", "80", 9), "key"):
        assert sync(study).experiment_id == experiment_id
        sync(rival())
        assert [run.info.status for run in client.search_runs([experiment_id], "tags.seed = '9'")] == ["RUNNING"]
    after = client.get_run(mine.info.run_id)
    assert (after.info.status, after.data.tags) == ("RUNNING", mine.data.tags)


def test_a_registered_model_of_the_users_keeps_its_name(client, study):
    client.create_registered_model("nms")
    client.create_model_version("nms", "s3://bucket/mine")
    assert sync(study).champion == f"models:/nms-{study.params.study}@champion"
    assert client.get_registered_model("nms").aliases == {}


def test_a_deleted_model_is_logged_again(client, study):
    sync(study)
    version = client.get_model_version_by_alias("nms", "champion")
    client.delete_logged_model(version.source.removeprefix("models:/"))
    assert sync(study).added == 0
    for address in ("models:/nms@champion", f"runs:/{version.run_id}/model"):
        assert nms.load(address).digest == nms.load(study.root).digest


def test_ui_prints_the_servers_links_and_no_password(server, study, monkeypatch, capsys):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", server.replace("//", "//ada:secret@"))
    open_ui(study, port=1)
    assert capsys.readouterr().out.startswith(f"Every model at 80/20: {server}/#/experiments/")
    with pytest.raises(nms.NMSError) as refusal:
        nms.load("models:/nms@nobody")
    assert "secret" not in str(refusal.value)


def test_folders_with_one_tracking_id_are_one_study(database, study, rival, set_params):
    study = set_params(study.root, tracking={"id": "ours"})
    with live_run(study, Cell("nms-f", "80", 9), "key"):
        first, other = sync(study), rival()
        assert sync(other) == first
        assert [run.info.status for run in MlflowClient().search_runs([first[0]], "tags.seed = '9'")] == ["RUNNING"]
    assert nms.load(first.champion).digest == nms.load(other.root).digest


@pytest.mark.parametrize("mishap", ["moved", "artifacts deleted"])
def test_the_mirror_repairs_itself(mishap, database, study, tmp_path):
    before = sync(study)
    if mishap == "moved":
        study = Study(study.root.rename(tmp_path / "moved"))
        _artifact_repos_cache.clear()  # As in the new process that a user starts.
    else:
        shutil.rmtree(study.state / "mlartifacts")
    assert sync(study) == before._replace(added=0)
    assert nms.load("models:/nms/1").digest == nms.load(study.root).digest
    [run] = MlflowClient().search_runs([before.experiment_id], "tags.kind = 'model'")
    assert [file.path for file in MlflowClient().list_artifacts(run.info.run_id, "predictions")] == [
        "predictions/nms-f-0.jsonl"
    ]
    assert list(tmp_path.glob("*/.nms")) == [study.state]


def test_untagged_runs_of_the_first_release_go_to_the_study_that_made_them(database, study, rival):
    before, other = sync(study), rival()
    shutil.rmtree(other.state / "provenance")
    with closing(sqlite3.connect(database)) as connection, connection:
        for table in ("tags", "experiment_tags", "registered_model_tags"):
            connection.execute(f"DELETE FROM {table} WHERE key = 'nms_study'")
    assert sync(other).experiment_id != before.experiment_id
    assert sync(study) == before._replace(added=0)


@pytest.mark.parametrize("name", ["a%20b", "why?", "no #1 数学"])
def test_a_folder_of_any_name_keeps_its_stores_inside(name, finished, set_params, run_stages, tmp_path, monkeypatch):
    folder = finished.root.rename(tmp_path / name)
    shutil.rmtree(folder / ".nms")
    study = run_stages(set_params(folder, split={"names": [80]}, tune={"trials": 1}), ["tune"])
    sync(study)
    monkeypatch.chdir(folder)
    assert nms.load("models:/nms@champion").digest == nms.load().digest
    assert list(tmp_path.iterdir()) == [folder]
    assert {"mlflow.db", "optuna.db", "mlartifacts"} <= {path.name for path in study.state.iterdir()}
