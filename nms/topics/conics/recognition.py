"""A float as the exact number that it most likely is: a fraction or a quadratic surd, its root, or a multiple of π."""

import math
from collections.abc import Callable

import numpy as np
import sympy
from sympy import Expr

from nms.programs.refusals import Declined, require
from nms.programs.work import spend

MAX_CHANCE = 1e-2  # How often an arbitrary float may come as near to a number that is as simple.

_Candidate = tuple[float, float, Callable[[], Expr]]  # That chance, the number as a float, and how to make it exactly.

_DENOMINATORS = np.arange(1.0, 4000)
_A, _B = (each.ravel() for each in np.meshgrid(np.arange(1.0, 82), np.arange(-160.0, 161)))
_SIMPLER = _A * (abs(_B) + _A) * 4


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


def _surd(value: float) -> _Candidate:
    """The root of a x² + b x + c = 0."""
    rests = (_A * value + _B) * value
    chances = (abs(rests - np.rint(rests)) + 1e-13) * _SIMPLER
    best = chances.argmin()
    a, b, c = int(_A[best]), int(_B[best]), -round(rests[best])
    discriminant, sign = b * b - 4 * a * c, 1 if 2 * a * value + b > 0 else -1
    if discriminant <= 0 or math.isqrt(discriminant) ** 2 == discriminant:
        return math.inf, value, lambda: sympy.nan
    root = (sign * math.sqrt(discriminant) - b) / (2 * a)
    return 3 * chances[best], root, lambda: (sign * sympy.sqrt(discriminant) - b) / (2 * a)


def _root(square: _Candidate, value: float) -> _Candidate:
    chance, near, make = square
    sign = 1 if value > 0 else -1
    return 3 * chance, sign * math.sqrt(abs(near)), lambda: sign * sympy.sqrtdenest(sympy.sqrt(make()))
