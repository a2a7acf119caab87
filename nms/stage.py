"""What every script in `stages/` does around its own work."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import BaseFileLock, Timeout

from nms.errors import NMSError, explain
from nms.study import Study

_FIRST_PARENT = os.getppid()


def run_stage(stage: Callable[..., None]) -> None:
    """Calls `stage(study, *command_line)`, with a user's mistake as one message and exit status 2."""
    study = Study()
    name = "-".join([Path(sys.argv[0]).stem, *sys.argv[1:]])
    try:
        if study.was_made_by_other_code():
            raise NMSError("Another version of NMS made this study. `nms run` updates it and reruns its stages.")
        # A stage outlives a killed DVC, and must not write beside its successor.
        with in_turn(study.workspace_lock(name), "Waiting for another process that is running this stage."):
            stage(study, *sys.argv[1:])
    except Exception as error:
        if (message := explain(error)) is None:
            raise
        with suppress(OSError):  # The log may lie on the disk that is full.
            say(f"Error: {message}")
        sys.exit(2)
    except KeyboardInterrupt:
        say("Interrupted. The next run goes on from here.")
        sys.exit(130)
    finally:
        gc.freeze()  # Spares the interpreter a last walk over torch's objects.


def in_turn(lock: BaseFileLock, waiting: str) -> AbstractContextManager[object]:
    """Takes the lock, and says so if that means waiting."""
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        say(waiting)
        return lock.acquire()


def has_outlived_dvc() -> bool:
    return os.getppid() != _FIRST_PARENT


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
