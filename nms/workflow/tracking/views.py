"""A saved view for each split, so that every model's scores are one click away in MLflow's Views menu."""

import json

from nms.config import split_label
from nms.workflow.tracking.store import Store

_COLUMNS = [f"metrics.`test_{name}`" for name in ("acc", "bleu", "rouge")]


def save_view(store: Store, split: str) -> None:
    """MLflow has no Python interface for views. Its web pages keep them in experiment tags of this form."""
    state = {
        "searchFilter": f"tags.split = '{split}'",
        "orderByKey": _COLUMNS[0],
        "orderByAsc": False,
        "selectedColumns": _COLUMNS,
        "runsHiddenMode": "SHOW_ALL",
    }
    experiment = store.client.get_experiment(store.experiment_id)
    view = {"name": view_name(split), "createdAt": experiment.creation_time, "state": json.dumps(state)}
    if (tag := f"mlflow.sharedViewState.split-{split}") not in experiment.tags:
        store.client.set_experiment_tag(store.experiment_id, tag, json.dumps(view))


def view_name(split: str) -> str:
    return f"Every model at {split_label(split)}"


def view_link(server: str, experiment_id: str, split: str) -> str:
    return f"{server}/#/experiments/{experiment_id}/runs?viewStateShareKey=split-{split}&workflowType=machine_learning"
