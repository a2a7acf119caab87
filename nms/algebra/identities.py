"""Whether two expressions are the same function, tested at fixed points."""

import random
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from sympy import Expr

from nms.algebra.numerics import NoValueError, Number, are_equal, divide, evaluate, is_real

# Each point's range and denominator. Small and large values tell |x - 50| from 50 - x and fall inside most
# domains; integers give n! and (-1)^n a value.
_POINTS = (
    *[(1, 3, 100_003)] * 2,
    *[(0, 1, 100_019)] * 2,
    *[(3, 30, 10_007)] * 2,
    *[(3_000, 9_000, 1_009)] * 2,
    *[(3, 40, 1)] * 4,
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
    for point in range(len(_POINTS) if _variables(first) or _variables(second) else 1):
        left, right = _value(first, point), _value(second, point)
        if left is not None and right is not None:
            yield left, right


@lru_cache(maxsize=1 << 12)
def _variables(expression: Expr) -> frozenset[Expr]:
    return frozenset(expression.free_symbols)


@lru_cache(maxsize=1 << 13)
def _value(expression: Expr, point: int) -> Number | None:
    try:
        return evaluate(expression, {name: _coordinate(name.name, point) for name in _variables(expression)})
    except NoValueError:
        return None


@lru_cache(maxsize=1 << 10)
def _coordinate(variable: str, point: int) -> Fraction:
    """All variables are positive at the first point and negative at the second; then signs are mixed."""
    low, high, denominator = _POINTS[point]
    chance = random.Random(f"{variable} {point}").random()
    size = Fraction(low * denominator + 1 + int(chance * (high - low) * denominator), denominator)
    if denominator == 1:
        return size
    code = sum(map(ord, variable))
    is_negative = point == 1 or (point > 1 and (code >> (point // 2 - 1) & 1) == point % 2)
    return -size if is_negative else size
