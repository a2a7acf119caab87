"""Names, tags and curves of MLflow runs."""

import re
import time
from collections.abc import Mapping, Sequence
from typing import Any

from mlflow.entities import Metric, Param, RunTag

from nms.config import split_label
from nms.study import Cell, Study
from nms.workflow.tracking.store import Store

CURVES = ("train_loss", "valid_loss", "valid_acc")
# One for each row. MLflow's own are drawn by chance, and collide.
_COLOURS = ("bab0ac", "9d755d", "4c78a8", "72b7b2", "54a24b", "eeca3b", "b279a2", "ff9da6", "e45756", "f58518")


def run_name(cell: Cell) -> str:
    return f"{cell.model} {split_label(cell.split)} seed {cell.seed}"


def cell_tags(study: Study, cell: Cell) -> dict[str, str]:
    rows = study.params.rows
    colour = _COLOURS[rows.index(cell.model) % len(_COLOURS) if cell.model in rows else 0]
    return {"kind": "model", "model": cell.model, "seed": str(cell.seed), "mlflow.runColor": f"#{colour}"}


def log_curves(store: Store, run_id: str, history: Sequence[Mapping[str, Any]]) -> None:
    """Logs the epochs that the run lacks."""
    logged = {metric.step for metric in store.client.get_metric_history(run_id, CURVES[-1])}
    missing = [epoch for epoch in history if epoch["epoch"] not in logged]
    metrics = [Metric(name, epoch[name], milliseconds(), epoch["epoch"]) for epoch in missing for name in CURVES]
    store.client.log_batch(run_id, metrics)


def log_facts(
    store: Store,
    run_id: str,
    *,
    params: Mapping[str, Any],
    metrics: Mapping[str, Any],
    tags: Mapping[str, Any],
) -> None:
    """Logs all that is not None. Nested params become dotted keys."""
    store.client.log_batch(
        run_id,
        [Metric(name, value, milliseconds(), 0) for name, value in metrics.items() if value is not None],
        [Param(name, str(value)) for name, value in _flatten(params).items()],
        [RunTag(name, str(value)) for name, value in tags.items() if value is not None],
    )


def metric_names(sources: Sequence[str]) -> list[str]:
    """A source may be any path, and MLflow allows few signs. Names that would be alike get a number."""
    names = [re.sub(r"[^\w-]+", "_", source).strip("_")[-100:] or "source" for source in sources]
    return [f"{name}-{number}" if names.count(name) > 1 else name for number, name in enumerate(names, start=1)]


def milliseconds(seconds: float | None = None) -> int:
    return int(1000 * (time.time() if seconds is None else seconds))


def _flatten(block: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in block.items():
        if isinstance(value, Mapping):
            flat |= _flatten(value, f"{prefix}{key}.")
        elif value is not None:
            flat[prefix + key] = value
    return flat
