"""Equations and inequalities given as answers."""

from collections.abc import Callable
from itertools import pairwise

from nms.algebra.expressions import UnreadableError, difference, is_name, spelling, to_sympy
from nms.grading.identities import are_identical
from nms.grading.meanings import (
    INFINITY,
    MINUS_INFINITY,
    Claim,
    Comparison,
    Either,
    Meaning,
    Quantity,
    Unordered,
)
from nms.grading.ranges import complement, interval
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
    if set(signs) == {"="} and _is_subject(sides[0]) and _are_equal(sides[1:]):  # Working: x = 10/2 = 5.
        return _equation(sides[0], sides[-1], read)
    if signs == [r"\ne"]:
        return _exclusion(*sorted(sides, key=is_name, reverse=True))
    raise UnreadableError(f"Cannot compare with {' and '.join(signs)}. Give one equation or inequality.")


def _are_equal(sides: list[Node]) -> bool:
    return all(are_identical(to_sympy(left), to_sympy(right)) for left, right in pairwise(sides))


def _exclusion(left: Node, right: Node) -> Meaning:
    comparison = _comparison(left, r"\ne", right)
    others = complement(Quantity(to_sympy(right))) if is_name(left) else None
    return comparison if others is None else Claim(spelling(left), others, comparison)


def _equation(left: Node, right: Node, read: Reader) -> Meaning:
    if _is_subject(right) and not _is_subject(left):
        left, right = right, left
    if not _is_subject(left) or any(spelling(node) == spelling(left) for node in right.walk()):
        return _comparison(left, "=", right)
    value = read(right)
    if not isinstance(value, Quantity) or left.attribute in ("bracket", "text"):
        return Claim(spelling(left), value)
    is_function_of_x = left.attribute == "application" and [child.content for child in left.children[1:]] == ["x"]
    names = (left, Node("variable", "y")) if is_function_of_x else (left,)
    equations = [Comparison("=", difference(to_sympy(name), value.expression)) for name in names]
    return Claim(spelling(left), value, Either(tuple(equations)))


def _is_subject(node: Node) -> bool:
    is_tuple = node.content == "()" and len(node.children) > 1 and all(map(is_name, node.children))
    return is_name(node) or is_tuple or _is_length(node) or node.attribute == "text"


def _is_length(node: Node) -> bool:
    """`AB` or `|AB|`."""
    if node.content == "||" and len(node.children) == 1:
        node = node.children[0]
    return node.content == r"\cdot" and bool(node.children) and all(map(_is_point, node.children))


def _is_point(node: Node) -> bool:
    return is_name(node) and spelling(node)[0].isupper()


def _inequality(sides: list[Node], signs: list[str], read: Reader) -> Meaning:
    """Sides in increasing order. A lone variable, or x among others, also stands for an interval."""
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
    names = [index for index in names if sides[index].content == "x"] or names
    if len(names) != 1 or names[0] > 1 or len(sides) - names[0] > 2:
        return statement
    if names[0] == 0:
        bounds, signs = [MINUS_INFINITY, *bounds], ["<", *signs]
    if len(bounds) == 2:
        bounds, signs = [*bounds, INFINITY], [*signs, "<"]
    values = interval(bounds[0], bounds[2], opens_low=signs[0] == "<", opens_high=signs[1] == "<")
    return Claim(spelling(sides[names[0]]), values, statement)


def _comparison(left: Node, sign: str, right: Node) -> Comparison:
    return Comparison(sign, difference(to_sympy(left), to_sympy(right)))
