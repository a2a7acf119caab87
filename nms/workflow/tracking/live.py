"""Streams a job's epochs into the run that `sync` will complete."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from filelock import Timeout

from nms.study import Cell, Study
from nms.workflow.tracking.ownership import folder_id
from nms.workflow.tracking.runs import cell_tags, log_curves, run_name
from nms.workflow.tracking.store import Store, open_store


@contextmanager
def live_run(study: Study, cell: Cell, job: str) -> Iterator[Callable[[Sequence[Mapping[str, Any]]], None]]:
    """A per-epoch callback. A job that resumes goes on in the run that it began."""
    try:
        held = study.lock(f"live-{job}").acquire(blocking=False)
    except Timeout:  # Another experiment is running this very job, and streams it.
        yield lambda history: None
        return
    with held:
        with open_store(study) as store:
            close_abandoned_runs(study, store)
            if begun := [run for run in store.runs(f"tags.job = '{job}'") if "digest" not in run.data.tags]:
                run_id = begun[0].info.run_id
                store.client.set_tag(run_id, "folder", folder_id(study))
                store.client.update_run(run_id, "RUNNING")
            else:
                tags = cell_tags(study, cell) | {"job": job, "folder": folder_id(study)}
                run_id = store.create_run(run_name(cell), tags)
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
        if run.data.tags.get("folder") not in (None, folder_id(study)):  # Another clone's locks cannot be seen.
            continue
        try:
            with study.lock(f"live-{run.data.tags.get('job')}").acquire(blocking=False):
                store.client.set_terminated(run.info.run_id, "KILLED")
        except Timeout:
            continue
