"""One stage, run by a DVC process of its own, with its output in a log."""

import re
import shutil
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

from nms.errors import FULL_DISK, full_disk_message
from nms.study import Study
from nms.workflow.project.tools import DVC, environment

_NO_ROOM = 2**20  # bytes
_DVC_REMARK = re.compile(
    r"Running stage|> |(Updating|Generating) lock|To (track|enable)|Use `dvc|WARNING:|ERROR: failed to reproduce|\t|$"
)


class StageProcess:
    def __init__(self, study: Study, stage: str) -> None:
        self.stage, self.start_time = stage, time.monotonic()
        self._log = study.workspace_state / "logs" / (re.sub(r"[/:\\]", "-", stage) + ".log")
        self._log.parent.mkdir(parents=True, exist_ok=True)
        command = [*DVC, "--wait-for-lock", "repro", "--single-item", stage]
        with self._log.open("wb") as log:
            self.dvc = subprocess.Popen(
                command, cwd=study.root, env=environment(), stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def has_ended(self) -> bool:
        return self.dvc.poll() is not None

    @property
    def succeeded(self) -> bool:
        return self.dvc.returncode == 0

    def was_blocked(self) -> bool:
        """DVC waits for its own lock, but gives up on files that another process is using."""
        return not self.succeeded and "is busy, it is being blocked by" in self._output()

    def remarks(self) -> list[str]:
        """What the stage has said so far, without DVC's remarks."""
        return [line for line in self._output().splitlines() if not _DVC_REMARK.match(line)]

    def failure(self) -> str:
        """The stage's own message for a user's mistake, or else the end of its output."""
        _, is_mistake, message = "\n".join(["", *self.remarks()]).rpartition("\nError: ")
        if is_mistake:
            return message
        # DVC may be the one to find the disk full, and the log may have had no room to say so.
        if FULL_DISK.search(self._output()) or shutil.disk_usage(self._log).free < _NO_ROOM:
            return full_disk_message(self._log.resolve().parents[2])
        ending = "\n".join(self._output().splitlines()[-20:])
        return f"Stage {self.stage} failed. Its output is in {self._log}, and ends:\n{ending}"

    def _output(self) -> str:
        """Of a progress bar, which redraws its line, only the last state."""
        return re.sub(r"(?m)^.*\r(?=[^\r\n])", "", self._log.read_bytes().decode(errors="replace"))


def stop(processes: Sequence[StageProcess]) -> None:
    """Ctrl-C in a terminal reaches the stages by itself. Any other interruption is passed on to them."""
    deadline = time.monotonic() + 2
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.dvc.wait(max(0, deadline - time.monotonic()))
    for process in processes:
        while process.dvc.poll() is None:
            with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                dvc = psutil.Process(process.dvc.pid)
                for each in dvc.children(recursive=True) or [dvc]:
                    each.terminate()
                process.dvc.wait(5)
