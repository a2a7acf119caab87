"""What the run of an Optuna search shows beside its trials."""

from collections.abc import Sequence

from mlflow.entities import Metric

from nms.reporting.importances import Trial, importances_of
from nms.workflow.tracking.runs import milliseconds
from nms.workflow.tracking.store import Store


def log_search(store: Store, run_id: str, trials: Sequence[Trial]) -> None:
    """Optuna's history as two curves over the trials, and each setting's importance."""
    best, metrics = 0.0, []
    for trial in trials:
        score = trial["best"]["valid_acc"]
        best = max(best, score) if trial["state"] == "complete" else best
        curves = {"history/valid_acc": score, "history/best_so_far": best}
        metrics += [Metric(name, value, milliseconds(), trial["number"]) for name, value in curves.items()]
    metrics += [
        Metric(f"importance/{name}", share, milliseconds(), 0) for name, share in importances_of(trials).items()
    ]
    store.client.log_batch(run_id, metrics)
