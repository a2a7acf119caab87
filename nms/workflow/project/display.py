"""The progress of stages that run side by side: a line for each that has ended, and live ones below."""

import time
from collections.abc import Iterable
from itertools import takewhile
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from nms.workflow.project.process import StageProcess

REFRESH_SECONDS = 0.5


class Display:
    def __init__(self, stages: int) -> None:
        self._total, self._done = stages, 0
        self._start = self._refreshed = time.monotonic()
        self._blocked: set[str] = set()
        self._console = Console(stderr=True, highlight=False)
        self._live = Live(console=self._console, auto_refresh=False, transient=True)

    def __enter__(self) -> Self:
        self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def ended(self, process: StageProcess) -> None:
        self._done += 1
        outcome = ("done  ", "green") if process.succeeded else ("failed", "red")
        count = f"{self._done:>{len(str(self._total))}}/{self._total}"
        self._console.print(Text.assemble(count, " ", outcome, f" {_clock(process.start_time)}  {process.stage}"))
        # What was read and skipped must be seen. The other stages' remarks stay in their logs.
        if process.stage == "parse":
            for line in takewhile(lambda line: not line.startswith(("Error: ", "Traceback")), process.remarks()):
                self._console.print(Text(line), soft_wrap=True)

    def waiting(self, process: StageProcess) -> None:
        if process.stage not in self._blocked:
            self._console.print(Text(f"{process.stage} waits for another DVC process in this study."))
        self._blocked.add(process.stage)

    def refresh(self, running: Iterable[StageProcess]) -> None:
        if not self._console.is_terminal or time.monotonic() - self._refreshed < REFRESH_SECONDS:
            return
        self._refreshed = time.monotonic()
        grid = Table.grid(padding=(0, 2), expand=True)
        for ratio in (None, None, 1):
            grid.add_column(no_wrap=True, ratio=ratio)
        for process in running:
            latest = "".join(process.remarks()[-1:]).split(": ", 1)[-1]
            grid.add_row(Text(process.stage, "bold"), _clock(process.start_time), Text(latest, "dim"))
        grid.add_row(
            f"{self._done}/{self._total} stages", _clock(self._start), ProgressBar(self._total, self._done, 40)
        )
        self._live.update(grid, refresh=True)


def _clock(start: float) -> str:
    minutes, seconds = divmod(int(time.monotonic() - start), 60)
    return f"{minutes:2}:{seconds:02}"
