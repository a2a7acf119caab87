"""Radicals and fractions that nest without end."""

from itertools import pairwise

import sympy
from sympy import Expr, Symbol

from nms.programs.givens.context import Bound, Context
from nms.programs.givens.series import DOTS
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import require
from nms.programs.work import note_unproved
from nms.tex.node import Node

_WHOLE = Symbol("_w")
_LONGEST_PERIOD = 4


def read_nesting(reader: Context, node: Node, bound: Bound) -> Expr | None:
    """The greatest number that the repeating part leaves unchanged, or None if the node does not repeat."""
    if node.attribute not in ("root", "fraction"):
        return None
    path = _path_to_dots(node)
    layers = [
        (outer.content, tuple(child for child in outer.children if child is not inner))
        for outer, inner in pairwise(path)
    ]
    for period in range(2, min(_LONGEST_PERIOD, len(layers) - 1) + 1):
        if layers[period:] == layers[:-period]:
            with reader.apart():
                return _fixed_point(reader.scalar(_cut_at(node, path[period]), {**bound, _WHOLE.name: _WHOLE}))
    return None


def _fixed_point(step: Expr) -> Expr:
    """It is the limit if it attracts, and no other positive one could."""
    require(step.has(_WHOLE))
    points = real_roots(step - _WHOLE, _WHOLE)
    require(points)
    attracts = (1 - sympy.Abs(step.diff(_WHOLE).subs(_WHOLE, points[-1]))).is_positive
    if not attracts or not all(point.is_nonpositive for point in points[:-1]):
        note_unproved()
    return points[-1]


def _path_to_dots(node: Node) -> list[Node]:
    if node.content in (DOTS, r"\ddots"):
        return [node]
    return next(([node, *path] for child in node.children if (path := _path_to_dots(child))), [])


def _cut_at(node: Node, inner: Node) -> Node:
    if node is inner:
        return Node("variable", _WHOLE.name, node.role)
    return node._replace(children=tuple(_cut_at(child, inner) for child in node.children))
