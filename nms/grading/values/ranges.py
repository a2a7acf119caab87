"""Sets of real numbers in one form, so that `(1,2] ∪ (2,3)` is `(1,3)` and `x ≠ 1` is two intervals."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from nms.grading.values.meanings import INFINITY, MINUS_INFINITY, Meaning, Ordered, Quantity, Unordered
from nms.reading.numerics import NoValueError, evaluate, is_real

REAL_LINE = Ordered("open", (MINUS_INFINITY, INFINITY))
EMPTY = Unordered("set", ())

INTERVAL_BRACKETS = {"open": "()", "()": "()", "[)": "[)", "(]": "(]", "[]": "[]"}
# Ends are put in order by their values in these steps, far finer than any answer and coarser than rounding noise.
_STEPS_PER_UNIT = 2**600


class _End(NamedTuple):
    """`lean` is 0 at a closed end, and 1 or -1 at an open one, towards the inside."""

    place: float
    lean: int
    value: Meaning

    @property
    def key(self) -> tuple[float, int]:
        return self.place, self.lean


_Piece = tuple[_End, _End]


class _NotNumericError(Exception):
    """This is no set of real numbers, or its ends cannot be put in order."""


def union(sets: Sequence[Meaning]) -> Meaning:
    try:
        return _meaning([piece for each in sets for piece in _pieces(each)])
    except _NotNumericError:
        return Unordered("union", tuple(sets))


def intersection(sets: Sequence[Meaning]) -> Meaning | None:
    try:
        return _meaning(reduce(_common, map(_pieces, sets)))
    except _NotNumericError:
        return None


def complement(numbers: Meaning) -> Meaning | None:
    try:
        ends = [end for piece in _merged(_pieces(numbers)) for end in piece]
    except _NotNumericError:
        return None
    lows = [_end(MINUS_INFINITY, 1), *(high._replace(lean=high.lean + 1) for high in ends[1::2])]
    highs = [*(low._replace(lean=low.lean - 1) for low in ends[::2]), _end(INFINITY, -1)]
    return _meaning([(low, high) for low, high in zip(lows, highs, strict=True) if low.key <= high.key])


def _pieces(numbers: Meaning) -> list[_Piece]:
    if isinstance(numbers, Quantity):
        return [(_end(numbers, 0), _end(numbers, 0))]
    if isinstance(numbers, Unordered) and numbers.kind == "union":
        return [piece for item in numbers.items for piece in _pieces(item)]
    if isinstance(numbers, Unordered) and numbers.kind == "set":
        return [(_end(item, 0), _end(item, 0)) for item in numbers.items]
    if isinstance(numbers, Ordered) and numbers.kind in INTERVAL_BRACKETS and len(numbers.items) == 2:
        opener, closer = tuple(INTERVAL_BRACKETS[numbers.kind])
        low, high = _end(numbers.items[0], int(opener == "(")), _end(numbers.items[1], -int(closer == ")"))
        if low.key <= high.key:
            return [(low, high)]
    raise _NotNumericError


def _end(value: Meaning, lean: int) -> _End:
    if value in (INFINITY, MINUS_INFINITY) and lean:
        return _End(math.inf if value == INFINITY else -math.inf, lean, value)
    if not isinstance(value, Quantity) or value.expression.free_symbols:
        raise _NotNumericError
    try:
        number = evaluate(value.expression, {})
    except NoValueError:
        raise _NotNumericError from None
    if not is_real(number) or 0 < abs(number) * _STEPS_PER_UNIT < 1:
        raise _NotNumericError
    steps = (int(abs(number) * 2 * _STEPS_PER_UNIT) + 1) // 2
    return _End(-steps if number < 0 else steps, lean, value)


def _common(first: list[_Piece], second: list[_Piece]) -> list[_Piece]:
    overlaps = (
        (max(one[0], other[0], key=lambda end: end.key), min(one[1], other[1], key=lambda end: end.key))
        for one in first
        for other in second
    )
    return _merged([(low, high) for low, high in overlaps if low.key <= high.key])


def _merged(pieces: list[_Piece]) -> list[_Piece]:
    merged: list[_Piece] = []
    for low, high in sorted(pieces, key=lambda piece: piece[0].key):
        if merged and low.key <= (merged[-1][1].place, merged[-1][1].lean + 1):
            merged[-1] = merged[-1][0], max(merged[-1][1], high, key=lambda end: end.key)
        else:
            merged.append((low, high))
    return merged


def _meaning(pieces: list[_Piece]) -> Meaning:
    pieces = _merged(pieces)
    if all(low.key == high.key for low, high in pieces):
        return pieces[0][0].value if len(pieces) == 1 else Unordered("set", tuple(low.value for low, _ in pieces))
    parts = [
        low.value if low.key == high.key else interval(low.value, high.value, bool(low.lean), bool(high.lean))
        for low, high in pieces
    ]
    return parts[0] if len(parts) == 1 else Unordered("union", tuple(parts))


def interval(low: Meaning, high: Meaning, opens_low: bool, opens_high: bool) -> Ordered:
    """Unlike `(1, 2)` as written, an open interval made here cannot be a point."""
    brackets = ("(" if opens_low else "[") + (")" if opens_high else "]")
    return Ordered("open" if brackets == "()" else brackets, (low, high))
