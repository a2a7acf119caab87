"""Equations and inequalities given as answers."""

from collections.abc import Callable
from itertools import pairwise

from nms.algebra.expressions import UnreadableError, difference, is_name, spelling, to_sympy
from nms.algebra.meanings import (
    INFINITY,
    MINUS_INFINITY,
    Claim,
    Comparison,
    Meaning,
    Ordered,
    Quantity,
    Unordered,
)
from nms.tex.node import Node

Reader = Callable[[Node], Meaning]

_MIRRORED = {">": "<", r"\ge": r"\le"}
_INCREASING = frozenset(_MIRRORED.values())


def read_statement(node: Node, read: Reader) -> Meaning:
    """The meaning of a relation or a chain of them; `read` gives the meaning of a side."""
    sides, signs = [node.children[1]], [node.content]
    while (node := node.children[0]).attribute == "relation" and node.children:
        sides, signs = [node.children[1], *sides], [node.content, *signs]
    sides = [node, *sides]
    if set(signs) <= set(_MIRRORED):
        sides, signs = sides[::-1], [_MIRRORED[sign] for sign in reversed(signs)]
    if set(signs) <= _INCREASING:
        return _inequality(sides, signs, read)
    if signs == [r"\in"] and is_name(sides[0]):
        return Claim(spelling(sides[0]), read(sides[1]))
    if signs == ["="]:
        return _equation(sides[0], sides[1], read)
    if signs == [r"\ne"]:
        return _comparison(sides[0], r"\ne", sides[1])
    raise UnreadableError(f"Cannot compare with {' and '.join(signs)}. Give one equation or inequality.")


def _equation(left: Node, right: Node, read: Reader) -> Meaning:
    if _is_subject(right) and not _is_subject(left):
        left, right = right, left
    if not _is_subject(left) or any(spelling(node) == spelling(left) for node in right.walk()):
        return _comparison(left, "=", right)
    value = read(right)
    if isinstance(value, Quantity) and left.attribute != "bracket":
        return Claim(spelling(left), value, Comparison("=", difference(to_sympy(left), value.expression)))
    return Claim(spelling(left), value)


def _is_subject(node: Node) -> bool:
    is_tuple = node.content == "()" and len(node.children) > 1 and all(map(is_name, node.children))
    return is_name(node) or is_tuple or _is_length(node)


def _is_length(node: Node) -> bool:
    """`AB` or `|AB|`."""
    if node.content == "||" and len(node.children) == 1:
        node = node.children[0]
    return node.content == r"\cdot" and bool(node.children) and all(map(_is_point, node.children))


def _is_point(node: Node) -> bool:
    return is_name(node) and spelling(node)[0].isupper()


def _inequality(sides: list[Node], signs: list[str], read: Reader) -> Meaning:
    """Sides in increasing order. A lone variable between numbers also stands for an interval."""
    bounds = [read(side) for side in sides]
    steps = [
        Comparison(sign, difference(low.expression, high.expression))
        for sign, (low, high) in zip(signs, pairwise(bounds), strict=True)
        if isinstance(low, Quantity) and isinstance(high, Quantity)
    ]
    if len(steps) + sum(bound in (INFINITY, MINUS_INFINITY) for bound in bounds) < len(signs) or not steps:
        raise UnreadableError("An inequality compares something that is not a number.")
    statement = steps[0] if len(steps) == 1 else Unordered("system", tuple(steps))
    names = [index for index, side in enumerate(sides) if is_name(side)]
    if len(names) != 1 or names[0] > 1 or len(sides) - names[0] > 2:
        return statement
    if names[0] == 0:
        bounds, signs = [MINUS_INFINITY, *bounds], ["<", *signs]
    if len(bounds) == 2:
        bounds, signs = [*bounds, INFINITY], [*signs, "<"]
    brackets = ("(" if signs[0] == "<" else "[") + (")" if signs[1] == "<" else "]")
    return Claim(spelling(sides[names[0]]), Ordered(brackets, (bounds[0], bounds[2])), statement)


def _comparison(left: Node, sign: str, right: Node) -> Comparison:
    return Comparison(sign, difference(to_sympy(left), to_sympy(right)))
