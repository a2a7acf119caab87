"""Finds a study's MLflow store: MLFLOW_TRACKING_URI if set, else SQLite in the study's state folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import mlflow
from mlflow import MlflowClient
from mlflow.entities import Run
from mlflow.exceptions import MlflowException

from nms.errors import NMSError
from nms.storage import write_text
from nms.study import Study

# The columns in which MLflow keeps absolute paths.
_PATH_COLUMNS = {
    "experiments": "artifact_location",
    "runs": "artifact_uri",
    "logged_models": "artifact_location",
    "model_versions": "storage_location",
}


@dataclass(frozen=True)
class Store:
    client: MlflowClient
    experiment_id: str

    def runs(self, condition: str = "") -> list[Run]:
        """The runs that NMS made. The user's own are left alone."""
        condition = " and ".join(filter(None, ["tags.kind != ''", condition]))
        runs: list[Run] = []
        token = None
        while True:
            page = self.client.search_runs([self.experiment_id], condition, page_token=token)
            runs += page
            if not (token := page.token):
                return runs


def tracking_uri(study: Study) -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or _local_uri(study)


@contextmanager
def open_store(study: Study) -> Iterator[Store]:
    """The study's experiment, under a lock: two processes that create one store would collide."""
    uri = tracking_uri(study)
    with study.lock("mlflow"), tracking_at(uri):
        artifacts = study.state / "mlartifacts"
        if uri == _local_uri(study):
            _follow_move(study, artifacts)
        client = MlflowClient(uri, uri)
        experiment = client.get_experiment_by_name(study.params.study)
        if experiment is None:
            # A server chooses where artifacts go. Without one, they would land in the working folder.
            location = None if uri.startswith(("http", "databricks")) else artifacts.as_uri()
            kind = {"mlflow.experimentKind": "custom_model_development"}
            experiment = client.get_experiment(client.create_experiment(study.params.study, location, kind))
        elif experiment.lifecycle_stage == "deleted":
            client.restore_experiment(experiment.experiment_id)
        yield Store(client, experiment.experiment_id)


@contextmanager
def tracking_at(uri: str) -> Iterator[None]:
    """Points MLflow's module-level functions at `uri`, and afterwards back to where the caller had them."""
    before = mlflow.get_tracking_uri() if mlflow.is_tracking_uri_set() else None
    # Setting an address that came from the environment would pin it for the rest of the process.
    if uri != before:
        mlflow.set_tracking_uri(uri)
    try:
        yield
    except MlflowException as error:
        raise NMSError(f"MLflow at {uri}: {error.message}") from error
    finally:
        if uri != before:
            mlflow.set_tracking_uri(before)  # type: ignore[arg-type]  # None unsets it.


def _local_uri(study: Study) -> str:
    return f"sqlite:///{study.mlflow_database}"


def _follow_move(study: Study, artifacts: Path) -> None:
    """Rewrites the store's artifact paths if the study's folder has moved since it was last opened."""
    note, database = study.state / "mlartifacts.location", study.mlflow_database
    new = artifacts.as_uri()
    old = note.read_text() if note.exists() else None
    if old == new:
        return
    if old and database.exists():
        with closing(sqlite3.connect(database)) as connection, connection:
            for table, column in _PATH_COLUMNS.items():
                connection.execute(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", (old, new))
    write_text(note, new)
