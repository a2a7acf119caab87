"""Searches in worker processes, so that no problem can hang or crash the caller.

Workers are plain subprocesses. Unlike `multiprocessing`, they need no main thread and no `__main__` guard.
"""

import atexit
import json
import os
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, Self

import psutil

from nms.errors import NMSError
from nms.programs.steps import Step

CPU_SECONDS = 5.0
MEGABYTES = 1024
_WATCH_INTERVAL = 0.5
_START_SECONDS = 120  # Of CPU time.
_STALLED_WATCHES = 240  # In a row, without any CPU time used.
_GONE = {"limit": "crash", "seconds": 0.0}


class Outcome(NamedTuple):
    """`limit` is None, "candidates" or "work", which are reproducible, or else "time", "memory" or "crash"."""

    steps: list[Step]
    limit: str | None
    seconds: float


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
        threading.Thread(target=self._listen, daemon=True).start()

    def wait_until_ready(self) -> None:
        if "ready" not in self._receive(_START_SECONDS):
            raise NMSError("A search worker could not start. Its error is above; reinstalling NMS may mend it.")

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                with suppress(ValueError):
                    self.messages.put(json.loads(line))
        self.messages.put(_GONE)

    def search(self, text: str) -> Outcome:
        assert self.process.stdin
        with suppress(OSError):  # If it has died, the listener says so.
            self.process.stdin.write(json.dumps(text) + "\n")
            self.process.stdin.flush()
        steps = []
        while isinstance(message := self._receive(2 * self.seconds), list):
            steps.append(Step(message[0], tuple(message[1]), *message[2:]))
        return Outcome(steps, message["limit"], message["seconds"])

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
                return {"limit": "time" if is_late else "memory", "seconds": used}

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
            raise NMSError("A search needs at least one worker, and limits on time and memory above zero.")
        self.workers, self.seconds, self.megabytes = workers, seconds, megabytes
        self._idle: queue.LifoQueue[_Worker | None] = queue.LifoQueue()
        for _ in range(workers):
            self._idle.put(None)

    def search(self, text: str) -> Outcome:
        if not isinstance(text, str):
            raise NMSError(f"A problem must be text, and this is {type(text).__name__}.")
        worker = self._idle.get()
        try:
            if worker and worker.process.poll() is not None:
                worker.stop()  # It died while idle, and its pipe is still open.
                worker = None
            if worker is None:
                worker = _Worker(self.seconds, self.megabytes)
                worker.wait_until_ready()
            return worker.search(text)
        except BaseException:
            if worker:  # Interrupted, it would give this problem's steps to the next.
                worker.stop()
            raise
        finally:
            self._idle.put(worker)

    def search_all(self, texts: Iterable[str]) -> Iterator[Outcome]:
        """The outcomes in order. Only a few are held at a time."""
        with ThreadPoolExecutor(self.workers) as threads:
            pending: deque[Future[Outcome]] = deque()
            for text in texts:
                pending.append(threads.submit(self.search, text))
                if len(pending) > 16 * (self.workers - 1):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    def close(self) -> None:
        """End the workers that are idle. A later search starts new ones."""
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


_shared: dict[int, Pool] = {}  # By process, since a fork must not talk to its parent's worker.


def find_programs(text: str) -> list[Step]:
    """A problem's steps, each after its arguments. The worker that finds them stays for the next call."""
    return _shared.setdefault(os.getpid(), Pool()).search(text).steps


@atexit.register
def _close_shared() -> None:
    if pool := _shared.get(os.getpid()):
        pool.close()
