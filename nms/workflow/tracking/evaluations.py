"""The runs of `nms evaluate`, in an experiment of their own."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from mlflow import MlflowClient
from mlflow.entities import Metric, Param

from nms import __version__
from nms.errors import NMSError
from nms.study import present_study
from nms.workflow.tracking.address import is_database, tracking_at, tracking_uri
from nms.workflow.tracking.runs import metric_names, milliseconds
from nms.workflow.tracking.store import unless_it_exists

EXPERIMENT = "nms-evaluate"
_SHARES = ("solved", "answered", "precision", "best_guess")


class Address(NamedTuple):
    uri: str
    artifacts: str | None


def store_for_evaluations() -> Address:
    if study := present_study():
        study.state.mkdir(exist_ok=True)
        uri = tracking_uri(study)
        return Address(uri, (study.state / "mlartifacts").as_uri() if is_database(uri) else None)
    if uri := os.environ.get("MLFLOW_TRACKING_URI", ""):
        return Address(uri, None)
    raise NMSError("--mlflow has no store to log to. Go to a study, or set MLFLOW_TRACKING_URI.")


def log_evaluation(address: Address, found: dict[str, Any], files: Path) -> str:
    """Returns the run's id."""
    with tracking_at(address.uri):
        client = MlflowClient(address.uri, address.uri)
        with unless_it_exists():
            client.create_experiment(EXPERIMENT, address.artifacts)
        experiment = client.get_experiment_by_name(EXPERIMENT)
        assert experiment is not None
        if experiment.lifecycle_stage == "deleted":
            client.restore_experiment(experiment.experiment_id)
        tags = {"kind": "evaluation", "nms_version": __version__}
        run_id = client.create_run(experiment.experiment_id, tags=tags, run_name=found["model"]).info.run_id
        metrics: dict[str, float] = {}
        params = {"model": found["model"], "digest": found["digest"]}
        for source, name in zip(
            found["sources"], metric_names([each["source"] for each in found["sources"]]), strict=True
        ):
            metrics |= {f"{share}/{name}": source[share]["value"] for share in _SHARES if source[share]}
            metrics |= {f"{count}/{name}": source[count] for count in ("problems", "seen") if source[count] is not None}
            params[f"part/{name}"] = source["part"]
        now = milliseconds()
        client.log_batch(
            run_id, [Metric(*each, now, 0) for each in metrics.items()], [Param(*each) for each in params.items()]
        )
        client.log_artifacts(run_id, str(files))
        client.set_terminated(run_id)
    return str(run_id)
