"""What every script in `stages/` does around its own work."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import Timeout

from nms.errors import NMSError
from nms.study import Study

_FIRST_PARENT = os.getppid()


def run_stage(stage: Callable[..., None]) -> None:
    """Calls `stage(study, *command_line)`, with a user's mistake as one message and exit status 2."""
    study = Study()
    # A stage outlives a killed DVC, and must not write beside its successor.
    lock = study.lock("-".join([Path(sys.argv[0]).stem, *sys.argv[1:]]))
    try:
        if study.was_made_by_other_code():
            raise NMSError("Another version of NMS made this study. `nms run` updates it and reruns its stages.")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            say("Waiting for another process that is running this stage.")
            lock.acquire()
        stage(study, *sys.argv[1:])
    except NMSError as error:
        say(f"Error: {error}")
        sys.exit(2)
    except KeyboardInterrupt:
        say("Interrupted. The next run goes on from here.")
        sys.exit(130)
    finally:
        lock.release()
        gc.freeze()  # Spares the interpreter a last walk over torch's objects.


def has_outlived_dvc() -> bool:
    return os.getppid() != _FIRST_PARENT


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
