"""A quotient and a remainder against the same division written as one expression."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sympy import Expr, Integer

from nms.grading.forms.terms import is_fraction
from nms.grading.instruction import Instruction
from nms.grading.readings.answers import DIVISION, Reading
from nms.grading.values.identities import are_identical
from nms.grading.values.meanings import Ordered, Quantity, bare
from nms.reading.expressions import UnreadableError, difference, product, to_sympy


def is_division(reading: Reading) -> bool:
    return isinstance(reading.meaning, Ordered) and reading.meaning.kind == DIVISION


def gives(division: Reading, whole: Reading, question: Instruction) -> bool:
    """Whether the whole is quotient + remainder / divisor, for a divisor that the question has, or else the whole."""
    assert isinstance(division.meaning, Ordered)
    times, rest, value = map(bare, (*division.meaning.items, whole.meaning))
    if not (isinstance(times, Quantity) and isinstance(rest, Quantity) and isinstance(value, Quantity)):
        return False
    excess = difference(value.expression, times.expression)
    divisors = [*_divisors(question.readings)] or [*_divisors([whole]), *_wholes(question)]
    return any(are_identical(product(excess, each), rest.expression) for each in divisors)


def _divisors(readings: list[Reading]) -> Iterator[Expr]:
    for node in (node for reading in readings if reading.tree for node in reading.tree.walk() if is_fraction(node)):
        with suppress(UnreadableError):
            yield to_sympy(node.children[1])


def _wholes(question: Instruction) -> Iterator[Expr]:
    """As in: divide 38 by 7."""
    yield from (each.meaning.expression for each in question.readings if isinstance(each.meaning, Quantity))
    yield from map(Integer, re.findall(r"(?:by|除以) ?([0-9]{1,9})", question.words))
