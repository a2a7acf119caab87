"""A study's own part of an MLflow store: its experiment, and the runs that it made there."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from mlflow import MlflowClient
from mlflow.entities import Run, ViewType
from mlflow.exceptions import MlflowException

from nms.errors import NMSError
from nms.study import Study
from nms.workflow.tracking.address import is_database, is_own, tracking_at, tracking_uri
from nms.workflow.tracking.moves import follow_move
from nms.workflow.tracking.ownership import OWNER, claim, owner_id, search_runs


@dataclass(frozen=True)
class Store:
    client: MlflowClient
    experiment_id: str
    owner: str

    def runs(self, condition: str = "") -> list[Run]:
        """The runs that this study made. Other studies' and the user's own are left alone."""
        condition = " and ".join(filter(None, [f"tags.{OWNER} = '{self.owner}'", condition]))
        return list(search_runs(self.client, self.experiment_id, condition))

    def create_run(self, name: str, tags: Mapping[str, str], start: int | None = None) -> str:
        return str(self.client.create_run(self.experiment_id, start, {**tags, OWNER: self.owner}, name).info.run_id)


@contextmanager
def open_store(study: Study, uri: str | None = None) -> Iterator[Store]:
    """Under a lock, since two processes that create one store would collide."""
    uri = uri or tracking_uri(study)
    with study.lock("mlflow"), tracking_at(uri):
        client = MlflowClient(uri, uri)
        owner = owner_id(study, client, uri)
        # A server chooses where artifacts go. Without one, they would land in the working folder.
        location = (study.state / "mlartifacts").as_uri() if is_database(uri) else None
        experiment_id = _experiment_of(study, client, owner, location, is_own(study, uri))
        for each in client.search_experiments(ViewType.ALL) if location else ():
            # A study that was renamed has several.
            if location and each.tags.get(OWNER, owner if is_own(study, uri) else None) == owner:
                follow_move(uri, each, location)
        yield Store(client, experiment_id, owner)


def _experiment_of(study: Study, client: MlflowClient, owner: str, location: str | None, is_own_store: bool) -> str:
    """It has the study's name, and its id too if another study came first."""
    names = [study.params.study, f"{study.params.study}-{owner}"]
    for name in names[1:] if client.get_experiment_by_name(names[1]) else names:
        if client.get_experiment_by_name(name) is None:
            tags = {"mlflow.experimentKind": "custom_model_development", OWNER: owner}
            with unless_it_exists():
                client.create_experiment(name, location, tags)
        experiment = client.get_experiment_by_name(name)
        assert experiment is not None
        if OWNER not in experiment.tags:
            if claim(study, client, experiment, owner, is_own_store=is_own_store):
                return str(experiment.experiment_id)
        elif experiment.tags[OWNER] == owner:
            if experiment.lifecycle_stage == "deleted":
                client.restore_experiment(experiment.experiment_id)
            return str(experiment.experiment_id)
    raise NMSError(f"Other studies have the MLflow experiments {' and '.join(names)}. Change study in params.yaml.")


@contextmanager
def unless_it_exists() -> Iterator[None]:
    """Another study may take a name in the same moment."""
    try:
        yield
    except MlflowException as error:
        if error.error_code != "RESOURCE_ALREADY_EXISTS":
            raise
