"""A problem, and a collection of them together with the records that could not be used."""

from dataclasses import dataclass, field
from typing import Literal

Part = Literal["train", "valid", "test"]


@dataclass(frozen=True, slots=True)
class Problem:
    """One problem. `part` and `fold` are its place in the source's official split or folds, if it has them."""

    id: str
    text: str
    answer: str | None = None
    concept: str | None = None
    equation: str | None = None
    part: Part | None = None
    fold: int | None = None
    needs_picture: bool = False
    # How it is solved, as `language: content`. It helps to find the problem's program for training.
    annotation: str | None = None
    source: str | None = None  # In a study of several.


@dataclass(frozen=True)
class Question:
    """A row to solve. `fault` says why the row cannot be solved. Its `text` is then as it was stored, if it has one."""

    id: str
    text: str
    place: str
    fault: str = ""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that is no usable problem: where it stands (`bank.csv, line 7`) and why."""

    place: str
    reason: str


@dataclass
class Bank:
    """Everything that a source held: each record is in exactly one of the two lists."""

    problems: list[Problem] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
