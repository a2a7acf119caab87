"""The progress of stages that run side by side: a line for each that has ended, and live ones below."""

import time
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

# How DVC's own remarks begin, as against a stage's.
_DVC_CHATTER = (
    "Running stage",
    "> ",
    "Updating lock",
    "Generating lock",
    "To track the",
    "To enable auto",
    "\t",
    "Use `dvc",
    "WARNING:",
)


class Display:
    def __init__(self, stages: int) -> None:
        self._total, self._done, self._start = stages, 0, time.monotonic()
        self._running: dict[str, tuple[Path, float]] = {}
        self._console = Console(stderr=True, highlight=False)
        self._live = Live(console=self._console, auto_refresh=False, transient=True)
        self._refreshed = 0.0

    def __enter__(self) -> Self:
        self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def started(self, stage: str, log: Path) -> None:
        self._running[stage] = log, time.monotonic()

    def ended(self, stage: str, succeeded: bool) -> None:
        log, start = self._running.pop(stage)
        self._done += 1
        outcome = ("done  ", "green") if succeeded else ("failed", "red")
        count = f"{self._done:>{len(str(self._total))}}/{self._total}"
        self._console.print(Text.assemble(count, " ", outcome, f" {_clock(start)}  {stage}"))
        # What was read and skipped must be seen. The other stages' remarks stay in their logs.
        if stage == "parse":
            for line in _remarks(log):
                if line.startswith("Error: "):
                    break
                self._console.print(Text(line), soft_wrap=True)

    def refresh(self) -> None:
        if not self._console.is_terminal or time.monotonic() - self._refreshed < 0.5:
            return
        self._refreshed = time.monotonic()
        grid = Table.grid(padding=(0, 2))
        for overflow in ("crop", "crop", "ellipsis"):
            grid.add_column(no_wrap=True, overflow=overflow)
        for stage, (log, start) in self._running.items():
            latest = "".join(_remarks(log)[-1:]).split(": ", 1)[-1]
            grid.add_row(Text(stage, "bold"), _clock(start), Text(latest, "dim"))
        grid.add_row(
            f"{self._done}/{self._total} stages",
            _clock(self._start),
            ProgressBar(self._total, self._done, 40),
        )
        self._live.update(grid, refresh=True)


def _remarks(log: Path) -> list[str]:
    lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
    return [line for line in lines if line.strip() and not line.startswith(_DVC_CHATTER)]


def _clock(start: float) -> str:
    minutes, seconds = divmod(int(time.monotonic() - start), 60)
    return f"{minutes:2}:{seconds:02}"
