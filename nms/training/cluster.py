"""Runs jobs on a Dask cluster. Inputs and results travel as messages, so no file system is shared."""

import tempfile
import threading
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from nms.errors import NMSError
from nms.stage import say
from nms.study import installed_version

Result = TypeVar("Result")

# Torch's seed and thread count belong to the process, so a worker with threads takes its jobs in turn.
_one_job_at_a_time = threading.Lock()


def run_on_cluster(scheduler: str, tasks: Sequence[Callable[[Path], Result]]) -> list[Result]:
    """Calls each task with a folder for its checkpoints. Dask reruns the task of a worker that dies."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise NMSError("dask.scheduler is set, but Dask is missing. Install NMS with its dask extra.") from error

    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NMSError(f"No Dask scheduler answers at {scheduler}. Start one, or clear dask.scheduler.") from error
    with client:
        if not client.nthreads():
            say(f"Waiting for a worker to join {scheduler}.")
        # Sent as data, a task would be lost with its worker; in the graph, the scheduler keeps a copy.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            futures = [client.submit(_run, task, installed_version(), pure=False) for task in tasks]
        try:
            results: list[Result] = client.gather(futures)
        except KilledWorker as error:
            raise NMSError("Several Dask workers died on the same job. Give each more memory.") from error
    return results


def _run(task: Callable[[Path], Result], version: str) -> Result:
    if version != installed_version():
        raise NMSError(f"A Dask worker has NMS {installed_version()}, and this study {version}. Install the same.")
    with _one_job_at_a_time, tempfile.TemporaryDirectory() as checkpoints:
        return task(Path(checkpoints))
