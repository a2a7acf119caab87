"""Tells whether two trees mean the same, by their values when the unknowns are arbitrary."""

from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction
from typing import Any
from zlib import crc32

import numpy as np

from nms.programs.refusals import Declined, require
from nms.topics.conics.exact import numbers_of
from nms.topics.conics.scalars import Scalar
from nms.topics.conics.scene import Scene, sort_of
from nms.topics.conics.shapes import Implicit, Line, Polygon, Vec
from nms.topics.conics.trees import UNKNOWNS, Tree, subtrees

Mark = tuple[Any, ...]

DIRECTIONS = ("are_perpendicular", "are_parallel")
COMPARISONS = ("same", "same_value", "less", "at most", "differ")

_FORMULA_HEADS = {
    *("+", "-", "*", "/", "^", "±", "abs", "sqrt", "sin", "cos", "tan", "number", "x", "y", "xy", "curve"),
    *("distance", "angle_at", "line_through", "polygon", "triangle_of", "enclosed_area", "slope"),
    *("x_axis", "y_axis", "x_coordinate", "y_coordinate", "on", "lies_on", *UNKNOWNS, *DIRECTIONS, *COMPARISONS),
}


class Trial(Scene):
    """Arbitrary values of the unknowns, fixed by their names."""

    def number(self, value: int | Fraction | str) -> Scalar:
        return np.float64(np.pi if value == "pi" else value)

    def unknown(self, leaf: Tree) -> Any:
        x, y, slope = (1.3 + np.sin(np.float64(crc32(repr((leaf, turn)).encode()))) for turn in range(3))
        return {"letter": x, "point": Vec(x, y), "line": Line(Vec(x, y), Vec(self.number(1), slope))}[leaf[0]]

    def choice(self, *key: Hashable) -> Scalar:
        return self.number(1)

    def demand(self, value: Scalar, sign: str, reason: str = "") -> None:
        """Arbitrary values meet no conditions."""


def mark(tree: Tree) -> Mark:
    """The same for trees that mean the same. Empty for one that no formula could stand for."""
    if all(each[0] in _FORMULA_HEADS for each in subtrees(tree)):
        with suppress(Declined):
            kind, numbers = _numbers(tree)
            return (kind, *(f"{each:.7g}" if abs(each) > 1e-12 else "0" for each in numbers))
    return ()


def _numbers(tree: Tree) -> tuple[Any, list[float]]:
    value = Trial().value
    if tree[0] in DIRECTIONS:
        first, second = (each.direction if isinstance(each, Line) else each for each in map(value, tree[1:]))
        require(isinstance(first, Vec) and isinstance(second, Vec))
        return tree[0], [abs(first.dot(second)) / abs(first) / abs(second)]
    if tree[0] in ("on", "lies_on"):
        return "on", [*numbers_of(value(tree[1])), *numbers_of(value(tree[2]))]
    if tree[0] in COMPARISONS:
        left, right = (sum(turn * each for turn, each in enumerate(numbers_of(value(side)), 1)) for side in tree[1:])
        return ("less", [right - left]) if tree[0] in ("less", "at most") else ("same", [abs(right - left)])
    shape = value(tree)
    if isinstance(shape, Implicit):
        return Implicit, [abs(shape.level(value(("point", "any"))))]
    return (Polygon, [abs(shape.signed_area)]) if isinstance(shape, Polygon) else (sort_of(shape), numbers_of(shape))
