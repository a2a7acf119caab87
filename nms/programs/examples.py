"""The worked examples in each topic's `examples.txt`. Tests check them, and every planner learns from them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    """One line: `sketch | question | answer`. A question that must be declined has the sketch `decline`."""

    sketch: str
    question: str
    answer: str = ""


@cache
def all_examples() -> list[Example]:
    files = sorted((Path(__file__).parents[1] / "topics").rglob("examples.txt"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return [Example(*line.split(" | ")) for line in lines if line and not line.startswith("#")]
