"""Streams a job's epochs into the run that `sync` will complete."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from filelock import Timeout

from nms.study import Cell, Study
from nms.tracking.runs import cell_tags, log_curves, run_name
from nms.tracking.store import Store, open_store


@contextmanager
def live_run(study: Study, cell: Cell, job: str) -> Iterator[Callable[[Sequence[Mapping[str, Any]]], None]]:
    """A per-epoch callback. A job that resumes goes on in the run that it began."""
    with study.lock(f"live-{job}"):
        with open_store(study) as store:
            close_abandoned_runs(study, store)
            if begun := [run for run in store.runs(f"tags.job = '{job}'") if "digest" not in run.data.tags]:
                run_id = begun[0].info.run_id
                store.client.update_run(run_id, "RUNNING")
            else:
                tags = cell_tags(study, cell) | {"job": job}
                run_id = store.client.create_run(store.experiment_id, tags=tags, run_name=run_name(cell)).info.run_id
        status = "FAILED"
        try:
            yield lambda history: log_curves(store, run_id, history)
            status = "FINISHED"
        except KeyboardInterrupt:
            status = "KILLED"
            raise
        finally:
            store.client.set_terminated(run_id, status)


def close_abandoned_runs(study: Study, store: Store) -> None:
    """Ends the runs of killed processes. A live one holds its job's lock, which dies with it."""
    for run in store.runs("attributes.status = 'RUNNING'"):
        try:
            with study.lock(f"live-{run.data.tags.get('job')}").acquire(blocking=False):
                store.client.set_terminated(run.info.run_id, "KILLED")
        except Timeout:
            continue
