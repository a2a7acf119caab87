"""A float as the exact number that it most likely is: a fraction, a sum of surds, a root of one, or a multiple of π."""

import math
from collections.abc import Callable
from functools import cache
from itertools import combinations, product

import numpy as np
import sympy
from sympy import Expr

from nms.programs.refusals import Declined, require
from nms.programs.work import spend
from nms.topics.conics.scalars import Floats

MAX_CHANCE = 1e-2  # How often an arbitrary float may come as near to a number that is as simple.

_Candidate = tuple[float, float, Callable[[], Expr]]  # That chance, the number as a float, and how to make it exactly.

_DENOMINATORS = np.arange(1.0, 4000)
_SURD_DENOMINATORS = np.concatenate([_DENOMINATORS[:50], -_DENOMINATORS[:50]])


def recognise(value: float, error: float) -> Expr:
    """`error` is the most by which the float may be out, relative to a size of at least 1."""
    require(abs(value) < 1e7)
    candidates = [_fraction(value)]
    if candidates[0][0] > 1e-9:
        spend(60)
        chance, share, make = _fraction(value / math.pi)
        candidates += [(30 * chance, share * math.pi, lambda: make() * sympy.pi), _surd(value)]
        candidates += [_root(each(value * value), value) for each in (_fraction, _surd)]
    near = [each for each in candidates if each[0] < MAX_CHANCE and abs(each[1] - value) <= error * (1 + abs(value))]
    require(near, Declined, f"the result, about {value:.5g}, has no exact form that it can find")
    return min(near, key=lambda each: each[0])[2]()


def _fraction(value: float) -> _Candidate:
    tops = np.rint(value * _DENOMINATORS)
    chances = (abs(value - tops / _DENOMINATORS) + 1e-14) * _DENOMINATORS**2
    best = chances.argmin()
    top, bottom = int(tops[best]), int(_DENOMINATORS[best])
    return chances[best], top / bottom, lambda: sympy.Rational(top, bottom)


@cache
def _sums_of_roots() -> tuple[Floats, Floats, Floats, Floats]:
    """Rows of signed radicands, their sums, how many are as simple, and the fractional parts that sort them all."""
    single = np.arange(2.0, 20_000)
    small = [each for each in range(2, 76) if math.isqrt(each) ** 2 != each]
    several = [(large, sign * other, 0) for other, large in combinations(small, 2) for sign in (1, -1)]
    squares = [each * abs(each) for each in range(-4, 5) if each]
    several += [(6 * six, 3 * three, 2 * two) for six, three, two in product(squares[4:], squares, squares)]
    rows = np.vstack([np.outer(single[np.sqrt(single) % 1 > 0], (1, 0, 0)), several])
    sums, ranks = (
        (np.sign(rows) * np.sqrt(abs(rows))).sum(axis=1),
        rows[:, 0] ** np.count_nonzero(rows, axis=1).clip(1, 2),
    )
    order = np.argsort(sums % 1, kind="stable")
    return rows[order], sums[order], ranks[order] * np.where(rows[order, 1], 3, 1), sums[order] % 1


def _surd(value: float) -> _Candidate:
    """(whole + roots) / denominator, which is found by the fractional part of the roots."""
    rows, sums, ranks, parts = _sums_of_roots()
    scaled = value * _SURD_DENOMINATORS
    nearby = (np.searchsorted(parts, scaled % 1) + np.arange(-3, 3)[:, None]) % len(parts)
    chances = (abs(parts[nearby] - scaled % 1) + 1e-13) * ranks[nearby] * abs(_SURD_DENOMINATORS) * 10
    row, column = np.unravel_index(chances.argmin(), chances.shape)
    best, bottom = nearby[row, column], int(_SURD_DENOMINATORS[column])
    whole = round(float(scaled[column] - sums[best]))

    def make() -> Expr:
        return (whole + sum(sympy.sign(int(each)) * sympy.sqrt(abs(int(each))) for each in rows[best])) / bottom

    return chances[row, column], float(whole + sums[best]) / bottom, make


def _root(square: _Candidate, value: float) -> _Candidate:
    chance, near, make = square
    sign = 1 if value > 0 else -1
    return 3 * chance, sign * math.sqrt(abs(near)), lambda: sign * sympy.sqrtdenest(sympy.sqrt(make()))
