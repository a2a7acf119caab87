"""Follows a study's folder to a new place. MLflow keeps absolute paths, and has no call that changes them."""

from mlflow.entities import Experiment
from sqlalchemy import NullPool, create_engine, text

_OF_EXPERIMENT = "experiment_id = :experiment"
# A table, its column of paths, and the experiment's rows in it.
_PATHS = (
    ("experiments", "artifact_location", _OF_EXPERIMENT),
    ("runs", "artifact_uri", _OF_EXPERIMENT),
    ("logged_models", "artifact_location", _OF_EXPERIMENT),
    ("model_versions", "storage_location", f"run_id IN (SELECT run_uuid FROM runs WHERE {_OF_EXPERIMENT})"),
)


def follow_move(uri: str, experiment: Experiment, location: str) -> None:
    """A location that the user chose, outside any study, stays."""
    old = experiment.artifact_location
    if old == location or not old.endswith("/.nms/mlartifacts"):
        return
    values = {"old": old, "new": location, "experiment": int(experiment.experiment_id)}
    with create_engine(uri, poolclass=NullPool).begin() as connection:
        for table, column, rows in _PATHS:
            update = f"UPDATE {table} SET {column} = replace({column}, :old, :new) WHERE {rows}"
            connection.execute(text(update), values)
