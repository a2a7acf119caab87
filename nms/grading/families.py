"""Families of angles, such as π/4 + kπ, which are equal if they have the same members."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from nms.grading.instruction import Instruction
from nms.grading.readings.answers import Reading
from nms.grading.readings.notations import with_value
from nms.grading.readings.trees import read_answer
from nms.grading.values.meanings import Claim, Literal, Meaning, Ordered, Quantity, Unordered, bare, number_of
from nms.reading.expressions import UnreadableError, radians

_USUAL_LETTERS = {"k", "n", "m", "K", "N"}
_TRIED = range(-12, 13)
_MOST_MEMBERS = 16


class _Member(NamedTuple):
    """A number, a point or an interval: its kind, and its numbers."""

    shape: tuple[str, ...]
    numbers: tuple[float, ...]


class _Progression(NamedTuple):
    first: _Member
    step: tuple[float, ...]

    def member(self, index: int) -> _Member:
        numbers = (number + index * step for number, step in zip(self.first.numbers, self.step, strict=True))
        return _Member(self.first.shape, tuple(numbers))

    def has(self, member: _Member) -> bool:
        if member.shape != self.first.shape:
            return False
        moves = zip(member.numbers, self.first.numbers, self.step, strict=True)
        own = self.member(next((round((number - first) / step) for number, first, step in moves if step), 0))
        return all(
            math.isclose(*pair, abs_tol=1e-9, rel_tol=1e-12) for pair in zip(own.numbers, member.numbers, strict=True)
        )


class Family(NamedTuple):
    subject: str | None
    progressions: list[_Progression]

    def equals(self, other: "Family") -> bool:
        is_about_the_same = None in (self.subject, other.subject) or self.subject == other.subject
        return is_about_the_same and self._covers(other) and other._covers(self)

    def _covers(self, other: "Family") -> bool:
        members = (each.member(index) for each in other.progressions for index in _TRIED)
        return all(any(own.has(member) for own in self.progressions) for member in members)


def family_of(reading: Reading, declared: set[str], question: Instruction) -> Family | None:
    """None unless it has a letter that runs through the integers: one that is declared to, or a usual one beside π."""
    if reading.tree is None:
        return None
    usual = _USUAL_LETTERS - question.letters if re.search("pi|π|circ|°", reading.tex) else set()
    letters = {node.content for node in reading.tree.walk() if node.attribute == "variable"} & (declared | usual)
    if not letters:
        return None
    samples = []
    try:
        for value in range(5):
            tree = reading.tree
            for letter in letters:
                tree = with_value(tree, letter, value)
            samples.append(list(_members(meaning := read_answer(tree))))
    except UnreadableError:
        return None
    if len({len(members) for members in samples}) > 1 or len(samples[0]) > _MOST_MEMBERS:
        return None
    progressions = []
    for members in zip(*samples, strict=True):
        # Even and odd values go apart, since (-1)^k may stand in it.
        even, odd = (_Progression(members[start], _step(members[start], members[start + 2])) for start in (0, 1))
        if len({member.shape for member in members}) > 1 or not even.has(members[4]):
            return None
        progressions += [even, odd]
    return Family(meaning.subject if isinstance(meaning, Claim) else None, progressions)


def _step(first: _Member, later: _Member) -> tuple[float, ...]:
    return tuple(after - before for before, after in zip(first.numbers, later.numbers, strict=False))


def _members(meaning: Meaning) -> Iterator[_Member]:
    if isinstance(value := bare(meaning), Unordered):
        for item in value.items:
            yield from _members(item)
        return
    items = value.items if isinstance(value, Ordered) else (value,)
    kind = value.kind.replace("open", "()").replace("point", "()") if isinstance(value, Ordered) else ""
    shape = (kind, *(item.text if isinstance(item, Literal) else "" for item in items))
    yield _Member(shape, tuple(_number(item) for item in items if not isinstance(item, Literal)))


def _number(meaning: Meaning) -> float:
    if isinstance(meaning, Quantity):
        value = number_of(radians(meaning.expression) if meaning.unit == "°" else meaning.expression)
        if value is not None and abs(value) < 10**9:
            return float(value)
    raise UnreadableError("A member of the family is no number.")
