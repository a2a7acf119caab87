"""Whether two expressions are the same function, tested at fixed points."""

import random
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sympy import Expr

from nms.grading.values.domains import points_inside
from nms.reading.numerics import NoValueError, Number, are_equal, divide, evaluate, is_real


class _Point(NamedTuple):
    """A variable's size lies between `low` and `high`. It is negative if its code has a bit of `mask`."""

    low: int
    high: int
    denominator: int = 100_003
    mask: int = 0


_ALL_NEGATIVE = -1
_POINTS = (
    # Small values fall inside most domains, and large ones tell |x - 500| from 500 - x.
    *(_Point(*size, mask=mask) for size in ((1, 3), (0, 1), (10**5, 10**6)) for mask in (0, _ALL_NEGATIVE)),
    _Point(10**3, 10**4),
    # Any two letters differ in one of these bits, so some point gives them opposite signs.
    *(_Point(0, 4 if bit % 2 else 1, mask=1 << bit) for bit in range(6)),
    # Integers give n! a value.
    *(_Point(low, low + 12, denominator=1) for low in (3, 15, 27)),
)
_MIN_AGREEMENTS = 2


def are_identical(first: Expr, second: Expr) -> bool:
    """Whether the two agree wherever both have a value."""
    agreements = 0
    try:
        for left, right in _values(first, second):
            if not are_equal(left, right):
                return False
            agreements += 1
    except NoValueError:
        return False
    return agreements >= (_MIN_AGREEMENTS if _variables(first) or _variables(second) else 1)


def are_proportional(first: Expr, second: Expr, *, positively: bool = False) -> bool:
    """Whether one is a non-zero constant times the other, and they are not constants themselves."""
    ratio = reference = None
    varies = False
    try:
        for left, right in _values(first, second):
            if not left or not right:
                if left or right:
                    return False
            elif ratio is None:
                ratio, reference = divide(left, right), left
            elif are_equal(divide(left, right), ratio):
                varies = varies or not are_equal(left, reference)
            else:
                return False
    except NoValueError:
        return False
    return varies and ratio is not None and (not positively or (is_real(ratio) and ratio > 0))


def _values(first: Expr, second: Expr) -> Iterator[tuple[Number, Number]]:
    """At the fixed points, and if those miss the domain, at points inside it."""
    variables, found = _variables(first) | _variables(second), 0
    for point in range(len(_POINTS) if variables else 1):
        left, right = value_at(first, point), value_at(second, point)
        if left is not None and right is not None:
            found += 1
            yield left, right
    if variables and found <= _MIN_AGREEMENTS:
        for inside in points_inside([first, second], sorted(variables, key=str)):
            with suppress(NoValueError):
                yield evaluate(first, inside), evaluate(second, inside)


@lru_cache(maxsize=1 << 12)
def _variables(expression: Expr) -> frozenset[Expr]:
    return frozenset(expression.free_symbols)


@lru_cache(maxsize=1 << 13)
def value_at(expression: Expr, point: int) -> Number | None:
    try:
        return evaluate(expression, {name: _coordinate(name.name, point) for name in _variables(expression)})
    except NoValueError:
        return None


@lru_cache(maxsize=1 << 10)
def _coordinate(variable: str, point: int) -> Fraction:
    low, high, denominator, mask = _POINTS[point]
    chance = random.Random(f"{variable} {point}".encode(errors="surrogatepass")).random()
    size = Fraction(low * denominator + 1 + int(chance * (high - low) * denominator), denominator)
    return -size if sum(map(ord, variable)) & mask else size
