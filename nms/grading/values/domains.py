"""Finds points inside a narrow domain, such as that of the root of 4 - (x - 7)^2."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

import sympy
from sympy import Expr

from nms.reading.expressions import difference
from nms.reading.numerics import NoValueError, evaluate, is_real

Point = dict[Expr, Fraction]

_WORK = 6_000  # nodes to evaluate
_MOST_STEPS = 160
_STARTS = (Fraction(37, 101), Fraction(-41, 103))
_RADII = [Fraction(1009, 997) * Fraction(4) ** power for power in range(2, -9, -1)]


def points_inside(expressions: Sequence[Expr], variables: Sequence[Expr]) -> Iterator[Point]:
    """Points at many distances around one where all roots, logarithms and inverse sines have a value."""
    conditions = list(dict.fromkeys(each for expression in expressions for each in _positive_parts(expression)))
    size = sum(1 for condition in conditions for _ in sympy.preorder_traversal(condition))
    for start in _STARTS if conditions else ():
        point = {name: start + Fraction(place, 11) for place, name in enumerate(variables)}
        if inside := _climb(conditions, point, min(_MOST_STEPS, _WORK // size)):
            for radius in _RADII:
                for sign in (1, -1):
                    yield {name: inside[name] + sign * radius / (1 + place) for place, name in enumerate(variables)}
            return


def _positive_parts(expression: Expr) -> Iterator[Expr]:
    for part in sympy.preorder_traversal(expression):
        if not part.args or not part.args[0].free_symbols:
            continue
        if part.func is sympy.log or (part.is_Pow and not part.exp.is_Integer):
            yield part.args[0]
        elif part.func in (sympy.asin, sympy.acos):
            yield difference(sympy.S.One, sympy.Abs(part.args[0], evaluate=False))


def _climb(conditions: Sequence[Expr], point: Point, steps: int) -> Point | None:
    """Raises the lowest condition along one variable at a time. A stride doubles on success, and else turns round."""
    strides = dict.fromkeys(point, Fraction(1))
    names, height = list(point), _lowest(conditions, point)
    for step in count():
        if height > 0:
            return point
        if step == steps:
            break
        name = names[step % len(names)]
        tried = point | {name: point[name] + strides[name]}
        if (reached := _lowest(conditions, tried)) > height:
            point, height, strides[name] = tried, reached, 2 * strides[name]
        else:
            strides[name] /= -2
    return None


def _lowest(conditions: Sequence[Expr], point: Point) -> float:
    """A condition with no value waits for one within it."""
    heights = []
    for condition in conditions:
        try:
            value = evaluate(condition, point)
            heights.append(float(value) if is_real(value) else 0.0)
        except (NoValueError, OverflowError):
            heights.append(0.0)
    return min(heights)
