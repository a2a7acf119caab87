"""Roots and extremes of functions on the unit interval, square or cube, by a bounded amount of work.

A function returns NaN where it has no value.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

Argument = TypeVar("Argument")
Function = Callable[[float], float]
System = Callable[[Sequence[float]], Sequence[float]]

ZERO = 1e-9
# Multiples of 1/24 hold the quarter turns, where symmetry puts double roots.
GRID = (1e-4, 0.004, 0.015, *(step / 24 for step in range(1, 24)), 0.985, 0.996, 1 - 1e-4)
_STARTS = (
    (0.55, 0.16, 0.5),
    (0.55, 0.36, 0.4),
    (0.8, 0.07, 0.6),
    (0.35, 0.44, 0.5),
    (0.75, 0.62, 0.3),
    (0.45, 0.88, 0.6),
)
_NEWTON_STEPS = 14
_LONGEST_STEP = 0.12
_GOLDEN = (math.sqrt(5) - 1) / 2


def value_or_nan(function: Callable[[Argument], float], argument: Argument) -> float:
    try:
        return function(argument)
    except (ArithmeticError, ValueError):
        return math.nan


def roots_of(function: Function, on_grid: Sequence[float] | None = None) -> list[float]:
    """Where a function changes sign between the points of `GRID`, or vanishes at one. Constants have no roots."""
    values = on_grid or [function(place) for place in GRID]
    found = [place for place, value in zip(GRID[3:-3], values[3:-3], strict=True) if abs(value) < 1e-13]
    if len(found) > 4:
        return []
    for (low, at_low), (high, at_high) in pairwise(zip(GRID, values, strict=True)):
        changes_sign = at_low * at_high < 0 and min(abs(at_low), abs(at_high)) >= 1e-13
        if changes_sign and (root := _refine(function, low, high, at_low, at_high)) is not None:
            found.append(root)
    return found


def solutions_of(system: System, size: int) -> list[Sequence[float]]:
    """Solutions of `size` equations in as many unknowns. With two or three, Newton's method may miss some."""
    if size == 0:
        return [()]
    if size == 1:
        return [(root,) for root in roots_of(lambda place: system((place,))[0])]
    return [solution for start in _STARTS if (solution := _newton(system, list(start[:size])))]


def lowest_of(function: Function) -> float | None:
    """Where a function of period 1 is least, unless it only approaches its bound."""
    step = 1 / 24
    values = [(value, index * step) for index in range(24) if not math.isnan(value := function(index * step))]
    if not values:
        return None
    least, place = min(values)
    low, high = place - step, place + step
    left, right = high - _GOLDEN * 2 * step, low + _GOLDEN * 2 * step
    at_left, at_right = function(left), function(right)
    for _ in range(52):
        if at_left < at_right:
            high, right, at_right, left = right, left, at_left, right - _GOLDEN * (right - low)
            at_left = function(left)
        else:
            low, left, at_left, right = left, right, at_right, left + _GOLDEN * (high - left)
            at_right = function(right)
    if math.isnan(at_left + at_right):
        return None
    return place if least <= at_left + 1e-12 else _polished(function, left)


def _polished(function: Function, place: float) -> float:
    """Values alone place a smooth minimum to eight digits. One Newton step on the derivative adds four."""
    step = 4e-5
    before, just_before, here, just_after, after = (function(place + index * step) for index in range(-2, 3))
    derivative = (8 * (just_after - just_before) - (after - before)) / 12
    better = place - step * derivative / (just_before - 2 * here + just_after or math.nan)
    return better if abs(better - place) < 1e-6 and function(better) <= here + 1e-13 else place


def _refine(function: Function, low: float, high: float, at_low: float, at_high: float) -> float | None:
    """The Illinois method. A pole changes sign too, and is told by its growing values."""
    bound = 2 * max(abs(at_low), abs(at_high))
    for _ in range(40):
        middle = high - at_high * (high - low) / (at_high - at_low)
        value = function(middle)
        if not abs(value) < bound:
            return None
        if abs(value) < 1e-15 or abs(middle - high) < 1e-15:
            return middle if abs(value) < ZERO else None
        if value * at_high < 0:
            low, at_low = high, at_high
        else:
            at_low /= 2
        high, at_high = middle, value
    return None


def _newton(system: System, place: list[float]) -> list[float] | None:
    for _ in range(_NEWTON_STEPS):
        values = system(place)
        columns = []
        for index in range(len(place)):
            nudged = system([*place[:index], place[index] + 1e-8, *place[index + 1 :]])
            columns.append([(after - before) * 1e8 for after, before in zip(nudged, values, strict=True)])
        determinant = _determinant(columns)
        if not abs(determinant) > ZERO:
            return None
        steps = [_determinant([*columns[:i], values, *columns[i + 1 :]]) / determinant for i in range(len(place))]
        length = max(map(abs, steps))
        place = [old - step / max(1, length / _LONGEST_STEP) for old, step in zip(place, steps, strict=True)]
        if length < 1e-11:
            return place
    return None


def _determinant(rows: Sequence[Sequence[float]]) -> float:
    if len(rows) == 2:
        return rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0]
    (a, b, c), (d, e, f), (g, h, i) = rows
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
