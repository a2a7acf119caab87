"""Runs programs in worker processes, so that no problem can hang or crash the caller.

Workers are plain subprocesses. Unlike `multiprocessing`, they need no main thread and no `__main__` guard.
"""

import atexit
import os
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self

import psutil
from tqdm import tqdm

from nms.errors import NMSError
from nms.programs.messages import Job, Outcome, decode, encode
from nms.programs.turns import standing_aside

CPU_SECONDS = 5.0
MEGABYTES = 1024
_WATCH_INTERVAL = 0.5
_START_SECONDS = 120  # Of CPU time.
_STALLED_WATCHES = 240  # In a row, without any CPU time used.
_GONE = Outcome([], "crash", 0.0)
# A worker takes about as long to start as this many jobs do.
JOBS_A_WORKER = 40
MAX_WORKERS = 16
JOBS_AHEAD = 64  # So that the workers stay busy while the caller makes more.


class _Worker:
    def __init__(self, seconds: float, megabytes: int) -> None:
        self.seconds, self.megabytes = seconds, megabytes
        settings = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        settings["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))  # A served model may carry its own `nms`.
        command = [sys.executable, "-P", "-m", "nms.programs.worker", str(seconds), str(megabytes)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | settings, text=True
        )
        self.messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.is_ready = False
        threading.Thread(target=self._listen, daemon=True).start()

    def wait_until_ready(self) -> None:
        if not self.is_ready and self._receive(_START_SECONDS).limit:
            raise NMSError("A worker could not start. Its error is above; reinstalling NMS may mend it.")
        self.is_ready = True

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                with suppress(ValueError):
                    self.messages.put(decode(line))
        self.messages.put(_GONE)

    def do(self, job: Job) -> Outcome:
        assert self.process.stdin
        with suppress(OSError):  # If it has died, the listener says so.
            self.process.stdin.write(encode(job) + "\n")
            self.process.stdin.flush()
        items = []
        while not isinstance(message := self._receive(2 * self.seconds), Outcome):
            items.append(message)
        return message._replace(items=items)

    def _receive(self, seconds: float) -> Any:
        """The next message. This enforces the limits on systems where a worker cannot."""
        readings: list[float] = []
        while True:
            with suppress(queue.Empty):
                if (message := self.messages.get(timeout=_WATCH_INTERVAL)) is _GONE:
                    self.stop()
                return message
            so_far, megabytes = self._usage()
            readings.append(so_far)
            used = so_far - readings[0]
            is_late = used > seconds or readings.count(so_far) > _STALLED_WATCHES
            if is_late or megabytes > 2 * self.megabytes + 256:
                self.stop()
                return Outcome([], "time" if is_late else "memory", used)

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if self.process.poll() is None:
                parent = psutil.Process(self.process.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def _usage(self) -> tuple[float, float]:
        seconds = megabytes = 0.0
        for process in self._family():
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                megabytes = max(megabytes, process.memory_info().rss / 2**20)
        return seconds, megabytes

    def stop(self) -> None:
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        with suppress(OSError):
            assert self.process.stdin
            self.process.stdin.close()


class Pool:
    """Up to `workers` processes, started when first needed. Any thread may call it."""

    def __init__(self, workers: int = 1, seconds: float = CPU_SECONDS, megabytes: int = MEGABYTES) -> None:
        if workers < 1 or seconds <= 0 or megabytes <= 0:
            raise NMSError("A pool needs at least one worker, and limits on time and memory above zero.")
        self.workers, self.seconds, self.megabytes = workers, seconds, megabytes
        self._idle: queue.LifoQueue[_Worker | None] = queue.LifoQueue()
        for _ in range(workers):
            self._idle.put(None)

    def start_workers(self, count: int) -> None:
        """Without waiting for them. The pool grows if it has fewer."""
        held = [self._idle.get() if number < self.workers else None for number in range(count)]
        self.workers = max(self.workers, count)
        for worker in held:
            self._idle.put(worker or _Worker(self.seconds, self.megabytes))

    @standing_aside()
    def do(self, job: Job) -> Outcome:
        worker = self._idle.get()
        try:
            if worker and worker.process.poll() is not None:
                worker.stop()  # It died while idle, and its pipe is still open.
                worker = None
            worker = worker or _Worker(self.seconds, self.megabytes)
            worker.wait_until_ready()
            return worker.do(job)
        except BaseException:
            if worker:  # Interrupted, it would give this job's results to the next.
                worker.stop()
            raise
        finally:
            self._idle.put(worker)

    def do_all(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        """The outcomes in order. Only a few are held at a time."""
        with ThreadPoolExecutor(self.workers) as threads:
            pending: deque[Future[Outcome]] = deque()
            for job in jobs:
                pending.append(threads.submit(self.do, job))
                if len(pending) > JOBS_AHEAD * (self.workers - 1):
                    yield _awaited(pending.popleft())
            while pending:
                yield _awaited(pending.popleft())

    def close(self) -> None:
        """End the workers that are idle. A later job starts new ones."""
        idle = []
        with suppress(queue.Empty):
            while True:
                idle.append(self._idle.get_nowait())
        for worker in idle:
            if worker:
                worker.stop()
            self._idle.put(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


@standing_aside()
def _awaited(outcome: Future[Outcome]) -> Outcome:
    return outcome.result()


_shared: dict[int, Pool] = {}  # By process, since a fork must not talk to its parent's worker.


def shared_pool() -> Pool:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return _shared.setdefault(os.getpid(), Pool(min(cores, MAX_WORKERS)))


def outcomes_of(jobs: Iterable[Job], count: int, label: str) -> Iterator[Outcome]:
    """In order, on all cores if the jobs are many. The workers stay for the next call."""
    pool = shared_pool()
    if count < JOBS_A_WORKER:
        return map(pool.do, jobs)
    return iter(tqdm(pool.do_all(jobs), label, count, leave=False, unit=" problems", disable=None))


@atexit.register
def _close_shared() -> None:
    if pool := _shared.get(os.getpid()):
        pool.close()
