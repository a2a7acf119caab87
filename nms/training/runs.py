"""Fills one cell of a study's grid."""

from functools import partial

from nms.data.splits import read_parts
from nms.provenance import noting_provenance
from nms.stage import has_outlived_dvc
from nms.storage import atomic
from nms.study import Study
from nms.training.cluster import run_on_cluster
from nms.training.history import OnEpoch
from nms.training.job import Job, train_and_predict


def make_run(study: Study, job: Job, on_epoch: OnEpoch | None = None) -> None:
    [test] = read_parts(study, job.cell.split, "test")
    with noting_provenance(study, study.run(job.cell), job.key):
        task = partial(train_and_predict, job, test)
        if scheduler := study.params.dask.scheduler:
            [files] = run_on_cluster(scheduler, [task])
        else:
            files = task(study.checkpoints, on_epoch)
        with atomic(study.run(job.cell)) as folder:
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
    # If DVC was killed, it will run this stage again, and the last checkpoint spares that the training.
    if not has_outlived_dvc():
        job.checkpoint(study.checkpoints).unlink(missing_ok=True)
