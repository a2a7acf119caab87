"""A study's champion into MLflow's registry, and registered models back out."""

import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import mlflow
from mlflow import MlflowClient
from mlflow.entities.model_registry import RegisteredModel

from nms.champion import CHAMPION, CHAMPION_URI, REGISTERED_NAME, champion_folder
from nms.errors import NMSError
from nms.storage import sqlite_uri
from nms.study import Study, present_study
from nms.workflow.tracking.address import is_own, tracking_at
from nms.workflow.tracking.ownership import OWNER, owner_id
from nms.workflow.tracking.store import Store, open_store, unless_it_exists


def crown(store: Store, run_id: str, model_id: str) -> str:
    """Makes the run's model the study's champion, and returns the champion's address."""
    client, source = store.client, f"models:/{model_id}"
    name = _owned_name(client, store.owner) or _take_a_name(store)
    versions = client.search_model_versions(f"run_id = '{run_id}'")
    chosen = next((each for each in versions if (each.name, each.source) == (name, source)), None)
    chosen = chosen or client.create_model_version(name, source, run_id, model_id=model_id)
    client.set_registered_model_alias(name, CHAMPION, chosen.version)
    return f"models:/{name}@{CHAMPION}"


def _owned_name(client: MlflowClient, owner: str) -> str | None:
    return next((model.name for model in client.search_registered_models(f"tags.{OWNER} = '{owner}'")), None)


def _take_a_name(store: Store) -> str:
    """The first study on a store gets `nms`, and later ones add their experiment's name."""
    client = store.client
    experiment = client.get_experiment(store.experiment_id).name
    for name in (REGISTERED_NAME, f"{REGISTERED_NAME}-{experiment}", f"{REGISTERED_NAME}-{store.owner}"):
        with unless_it_exists():
            return str(client.create_registered_model(name, {OWNER: store.owner}).name)
        if _is_untagged_but_own(store, client.get_registered_model(name)):
            client.set_registered_model_tag(name, OWNER, store.owner)
            return name
    raise NMSError(f"Others have the registered model {name}. Give the study another tracking.id.")


def _is_untagged_but_own(store: Store, model: RegisteredModel) -> bool:
    """As the first release left it: empty, or with this study's champion."""
    if OWNER in model.tags:
        return False
    if CHAMPION not in model.aliases:
        return not model.latest_versions
    run_id = store.client.get_model_version_by_alias(model.name, CHAMPION).run_id
    return any(run.info.run_id == run_id for run in store.runs())


@contextmanager
def downloaded(model_uri: str) -> Iterator[Path]:
    """A logged model's folder, from the store that MLflow was told of, or else from the present study's."""
    study = present_study()
    if mlflow.is_tracking_uri_set():
        uri = mlflow.get_tracking_uri()
    elif study and study.mlflow_database.exists():
        uri = sqlite_uri(study.mlflow_database)
    elif study and model_uri == CHAMPION_URI:
        yield champion_folder(study)
        return
    else:
        raise NMSError(
            f"There is no MLflow store here to find {model_uri} in. "
            "Go to a study that has run (`nms ui` rebuilds its store), or set MLFLOW_TRACKING_URI."
        )
    # Opening the study's own store follows a move of its folder.
    connection: AbstractContextManager[object]
    connection = open_store(study, uri) if study and is_own(study, uri) else tracking_at(uri)
    with tempfile.TemporaryDirectory() as scratch:
        with connection:
            if study and model_uri == CHAMPION_URI:
                model_uri = _champion_of(study, uri)
            logged = mlflow.artifacts.download_artifacts(model_uri, dst_path=scratch)
        yield Path(logged, "artifacts", "model")


def _champion_of(study: Study, uri: str) -> str:
    """Inside a study, the champion is its own, and not that of the study which got the name `nms`."""
    client = MlflowClient(uri, uri)
    return f"models:/{_owned_name(client, owner_id(study, client, uri)) or REGISTERED_NAME}@{CHAMPION}"
