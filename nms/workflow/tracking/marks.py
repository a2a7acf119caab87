"""Says which runs are shown: those that carry a `split` tag and `superseded = false`.

They are the rows of the present table, and the runs of every DVC experiment beside those that it started from.
"""

import os
from collections.abc import Collection, Mapping

from mlflow.entities import Run

from nms.storage import digest_of_value, read_json, write_json
from nms.study import Cell, Study
from nms.workflow.tracking.runs import log_facts
from nms.workflow.tracking.store import Store

EXPERIMENT = "dvc_experiment"


def experiment_of(study: Study, results: Collection[str]) -> str | None:
    """The DVC experiment that gave the results with these digests. It is noted, since `nms ui` runs outside it."""
    note = study.state / "experiments" / f"{digest_of_value(sorted(results))}.json"
    if name := os.environ.get("DVC_EXP_NAME"):
        with study.lock("notes"):
            write_json(note, {"name": name})
    return read_json(note)["name"] if note.exists() else None


def mark(store: Store, current: Mapping[str, Cell | None], experiment: str | None, *, is_complete: bool) -> None:
    """`current` has the runs of the present outputs, with their cells. A run comes back if its outputs do.

    Outputs that are not complete replace nothing, since the next run may yet be an experiment or restore them.
    """
    runs = store.runs("tags.digest != ''")
    shown = {_cell_of(run) for run in runs if _is_shown(run)}
    for run in runs:
        run_id, tags = run.info.run_id, run.data.tags
        if tags.get("mlflow.parentRunId", run_id) in current:
            if not _is_shown(run) and (is_complete or current.get(run_id) not in shown):
                _show(store, run, current.get(run_id), experiment)
        elif is_complete and not experiment and EXPERIMENT not in tags and tags.get("superseded") != "true":
            if "split" in tags:
                store.client.delete_tag(run_id, "split")
            store.client.set_tag(run_id, "superseded", "true")


def _show(store: Store, run: Run, cell: Cell | None, experiment: str | None) -> None:
    tags = {"superseded": "false", "split": cell and cell.split, EXPERIMENT: experiment}
    if experiment:
        tags["mlflow.runName"] = f"{run.info.run_name} ({experiment})"
    log_facts(store, run.info.run_id, params={}, metrics={}, tags=tags)


def _is_shown(run: Run) -> bool:
    return bool(run.data.tags.get("superseded") == "false")


def _cell_of(run: Run) -> Cell | None:
    tags = run.data.tags
    return Cell(tags["model"], tags["split"], int(tags["seed"])) if "split" in tags else None
