"""Fits one model on one split with one seed, and lets it answer the test problems."""

from nms.config import TUNED_SUFFIX
from nms.stage import run_stage
from nms.storage import read_json
from nms.study import Cell, Study
from nms.training.job import Job
from nms.training.runs import make_run


def train(study: Study, model: str, split: str, seed: str) -> None:
    if model in study.params.grid.models:
        block = study.params.models[model]
    else:
        block = read_json(study.tuning(model.removesuffix(TUNED_SUFFIX)))["settings"]
    job = Job.of(study, Cell(model, split, int(seed)), block)

    if study.params.tracking.live:
        from nms.workflow.tracking.live import live_run  # MLflow takes seconds to load.

        with live_run(study, job.cell, job.key) as on_epoch:
            make_run(study, job, on_epoch)
    else:
        make_run(study, job)


if __name__ == "__main__":
    run_stage(train)
