"""What a search returns: steps, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

GIVEN = "given"


class Step(NamedTuple):
    """Something that the problem states, or an operation on earlier steps. One with an `answer` is a candidate.

    A given stands in piece `piece` of `segment(text)`, as the `part`-th of that piece's givens. `start` and `end`
    are its characters there: those of a number in prose, or else the whole formula's. An operation has -1 in all four.
    """

    operation: str
    arguments: tuple[int, ...]
    kind: str
    answer: str | None
    line: str
    piece: int = -1
    part: int = -1
    start: int = -1
    end: int = -1

    @property
    def is_given(self) -> bool:
        return self.operation == GIVEN


def program_of(steps: Sequence[Step], last: int) -> list[int]:
    """The indices of a step and of all that it rests on, in order."""
    needed = {last}
    for index in range(last, -1, -1):
        if index in needed:
            needed.update(steps[index].arguments)
    return sorted(needed)


def program_lines(steps: Sequence[Step], last: int) -> list[str]:
    """The readable lines of the program that ends in a step. Each quotes the givens that it uses."""
    return [steps[index].line for index in program_of(steps, last) if not steps[index].is_given or index == last]
