"""Programs under construction, and the queue that finishes the cheapest first."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from nms.topics.conics.exact import set_tex
from nms.topics.conics.givens import Given
from nms.topics.conics.measures import Measure
from nms.topics.conics.plane import Line

MAX_ANSWERS = 120
MAX_COST = 9.0
MARGIN = 3.5  # Over the cheapest program found.
MAX_WORK = 6_000  # In evaluations of a figure, or the like.
MAX_VALUES = 4


@dataclass(frozen=True, eq=False)
class Move:
    """One step. It rests on the step before and on some givens."""

    operation: str
    line: str
    givens: tuple[Given, ...]
    previous: "Move | None"
    answer: str | None = None

    def history(self) -> Iterator["Move"]:
        """This move, and then each one before it."""
        move: Move | None = self
        while move:
            yield move
            move = move.previous


class Effort(NamedTuple):
    """A task's report of work that it is about to do."""

    work: int


# A task is a generator, so it costs nothing until its turn. It offers answers and further tasks, at extra costs.
Task = Iterator[tuple[float, "Task | Move | Effort"]]


class Draft(NamedTuple):
    unused: tuple[Given, ...]
    last: Move | None = None
    subject: str = ""

    def then(self, operation: str, givens: Sequence[Given] = (), line: str = "") -> "Draft":
        line = line or f"{operation} {_listed(givens)}".strip()
        move = Move(operation, line, tuple(givens), self.last)
        return Draft(tuple(given for given in self.unused if given not in givens), move, self.subject)

    def waste(self, used: Iterable[Given] = ()) -> float:
        """The cost of the givens that would be left over. A problem seldom states what it does not need."""
        used = set(used)
        return sum(given.weight for given in self.unused if given not in used)

    def answer(self, operation: str, tex: str, givens: Sequence[Given] = (), shown: str = "") -> Move:
        subject = f" of {self.subject}" if self.subject else ""
        about = f" {_listed(givens)}" if givens else subject
        return Move(operation, f"{shown or operation + about}: {tex}", tuple(givens), self.last, tex)


def measured(draft: Draft, measure: Measure, subjects: Sequence[Any]) -> Task:
    """A measure of every solution. Where they disagree: all its values, the greatest, and the least."""
    values = {}
    for subject in subjects:
        try:
            value = measure.of(subject)
            values[measure.tex(value)] = _order(value)
        except (ArithmeticError, ValueError):
            return
    if not 0 < len(values) <= MAX_VALUES:
        return
    ordered = sorted(values, key=values.__getitem__)
    shown = ""
    if measure.working and len(values) == 1:
        with suppress(ArithmeticError):  # A conic of free size has no exact lengths.
            shown = f"{measure.name} of {draft.subject}, which is {measure.working(subjects[0])}"
    move = draft.answer(measure.name, set_tex(ordered), measure.uses, shown)
    yield 0.3 * (len(ordered) > 1), move
    if len(set(values.values())) > 1:
        for cost, name, tex in ((0.5, "greatest", ordered[-1]), (1.0, "least", ordered[0])):
            yield cost, Move(f"the {name}", f"the {name} of these: {tex}", (), move, tex)


def cheapest_answers(tasks: Iterable[Task]) -> Iterator[Move]:
    """Bounded by counts alone, so the result is the same on any machine."""
    ticket = count()
    queue: list[tuple[float, int, Any]] = [(0, next(ticket), task) for task in tasks]
    limit, answers, work = MAX_COST, 0, 0
    while queue and queue[0][0] <= limit and answers < MAX_ANSWERS:
        cost, _, item = heapq.heappop(queue)
        if isinstance(item, Move):
            limit, answers = min(limit, cost + MARGIN), answers + 1
            yield item
            continue
        work += 1
        for extra, offer in item:
            if isinstance(offer, Effort):
                if offer.work and work > MAX_WORK:  # What is already worked out is still worth writing down.
                    break
                work += offer.work
            elif (total := cost + extra + (_unwieldiness(offer) if isinstance(offer, Move) else 0)) <= limit:
                heapq.heappush(queue, (total, next(ticket), offer))


def _listed(givens: Sequence[Given]) -> str:
    return " and ".join(dict.fromkeys(given.tex for given in givens))


def _unwieldiness(move: Move) -> float:
    """A textbook's answer seldom has long numbers, and is seldom zero."""
    longest = max(map(len, re.findall(r"\d+", move.answer or "")), default=0)
    return min(max(longest - 2, 0), 1.5) + 1.5 * (move.answer == "0")


def _order(value: Any) -> tuple[float, float]:
    """Numbers by size, points from left to right and then upwards, and lines by slope."""
    if isinstance(value, Line):
        value = value.direction.imag / (value.direction.real or 1e-99)
    return (round(value.real, 9), round(value.imag, 9)) if isinstance(value, complex | float | int) else (0, 0)
