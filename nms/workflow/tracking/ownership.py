"""Tells studies on one store apart. Each tags its experiments, runs and registered model with its id."""

import re
import secrets
from collections.abc import Iterator
from pathlib import Path

from mlflow import MlflowClient
from mlflow.entities import Experiment, Run, ViewType

from nms.provenance import known_jobs
from nms.storage import read_json, write_json
from nms.study import Study
from nms.workflow.tracking.address import is_own

OWNER = "nms_study"
_JOB = re.compile(r"([0-9a-f]{16})(-\d+)?")


def owner_id(study: Study, client: MlflowClient, uri: str) -> str:
    """The study's own store belongs to it whatever else changes, and so does a copy of that store to a copy of it."""
    if is_own(study, uri):
        oldest_first = client.search_experiments(ViewType.ALL, order_by=["experiment_id"])
        if owner := next((each.tags[OWNER] for each in oldest_first if OWNER in each.tags), None):
            return str(owner)
    return study.params.tracking.id or folder_id(study)


def folder_id(study: Study) -> str:
    """It stays with a folder that moves. A clone has none yet, and a copy sees that its original is still there."""
    path = study.state / "identity.json"
    note = read_json(path) if path.exists() else {}
    if note.get("place") != str(path):
        original = Path(note.get("place", ""))
        is_copy = original.is_file() and not original.samefile(path) and read_json(original)["id"] == note["id"]
        note = {"id": secrets.token_hex(4) if is_copy or not note else note["id"], "place": str(path)}
        write_json(path, note)
    return str(note["id"])


def search_runs(client: MlflowClient, experiment_id: str, condition: str) -> Iterator[Run]:
    token = None
    while True:
        page = client.search_runs([experiment_id], condition, page_token=token)
        yield from page
        if not (token := page.token):
            return


def claim(study: Study, client: MlflowClient, experiment: Experiment, owner: str, *, is_own_store: bool) -> bool:
    """Takes an experiment that has no owner, unless it holds another study's runs alone.

    A user may have made it for the study. Or the first release did, which tagged nothing: the study then knows its
    runs by the jobs that it has done, and tags them now.
    """
    if experiment.lifecycle_stage == "deleted":
        if not is_own_store:
            return False
        client.restore_experiment(experiment.experiment_id)
    found = search_runs(client, experiment.experiment_id, "tags.kind != '' and tags.job != ''")
    runs = [(run, job[1]) for run in found if (job := _JOB.fullmatch(run.data.tags["job"]))]
    jobs = known_jobs(study)
    if not is_own_store and any(job not in jobs for run, job in runs if run.data.tags["kind"] == "model"):
        runs = [(run, job) for run, job in runs if job in jobs]
        if not runs:
            return False
    for run, _ in runs:
        client.set_tag(run.info.run_id, OWNER, owner)
    client.set_experiment_tag(experiment.experiment_id, OWNER, owner)
    return True
