r"""Formulas about named points, such as `|PF_1|=2|PF_2|` or `\cos\angle APB`, as functions of where the points are."""

import math
import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, NamedTuple

from nms.reading.expressions import UnreadableError, spelling
from nms.tex.node import Node
from nms.topics.conics import plane
from nms.topics.conics.roots import value_or_nan

Values = Mapping[str, Any]  # Capitals name points, and small letters name numbers.

DIRECTRIX = "direction of the directrix"
_FUNCTIONS = {r"\sqrt": math.sqrt, r"\sin": math.sin, r"\cos": math.cos, r"\tan": math.tan, "°": math.radians}
_QUOTIENTS = (r"\frac", "/", ":", r"\div")
_ALIGNMENTS = {r"\perp": plane.dot, r"\parallel": plane.cross, r"\|": plane.cross}


class Formula(NamedTuple):
    value: Callable[[Values], Any]
    names: frozenset[str] = frozenset()
    is_vector: bool = False


def is_point(name: str) -> bool:
    return name[0].isupper()


def point_name(node: Node) -> str | None:
    """`P`, `F_1` and `A'` name points."""
    letter = node.children[0] if node.content in ("_", "'") and node.children else node
    is_indexed = node.content != "_" or node.children[-1].is_integer
    return spelling(node) if letter.attribute == "variable" and is_point(letter.content) and is_indexed else None


def constant_of(node: Node) -> float:
    formula = read_formula(node)
    if formula.names or not abs(value := value_or_nan(formula.value, {})) < 1e12:
        raise UnreadableError("The formula is not a real number of moderate size.")
    return value


def read_misfit(relation: Node) -> Formula:
    """What is zero where an equation holds, or where two segments are perpendicular or parallel."""
    if relation.content == "=":
        return read_formula(Node("operator", "-", children=relation.children))
    if (product := _ALIGNMENTS.get(relation.content)) and len(relation.children) == 2:
        return applied(lambda u, v: product(u, v) / abs(u * v), *map(_direction, relation.children))
    raise _unreadable(relation)


def read_formula(node: Node) -> Formula:
    """A number or a vector. Two points side by side are their distance."""
    if node.attribute == "number" and node.content.replace(".", "", 1).isdecimal():
        number = float(node.content)
        return Formula(lambda _: number)
    if node.content == r"\pi":
        return Formula(lambda _: math.pi)
    if node.content == r"\angle":
        return applied(plane.angle, *corners(node))
    if node.content == r"\vec" and node.children:
        inner = node.children[0]
        return Formula(lambda _: 0j, is_vector=True) if inner.content == "0" else _direction(inner)
    if node.content == "_" or node.attribute == "variable":
        return _named(node)
    if node.content in (r"\cdot", r"\times"):
        return reduce(_times, _paired(_factors(node)))
    return _operation(node, [read_formula(child) for child in node.children])


def corners(shape: Node) -> list[Formula]:
    """The three points of an angle or a triangle."""
    if len(shape.children) != 3:
        raise _unreadable(shape)
    return [_point(child) for child in shape.children]


def of_triangle(measure: Callable[..., float], triangle: Node) -> Formula:
    return applied(measure, *corners(triangle))


def _operation(node: Node, operands: list[Formula]) -> Formula:
    match node.content, [operand.is_vector for operand in operands]:
        case "||", [_]:
            return applied(abs, *operands)
        case "-", [is_vector]:
            return applied(operator.neg, *operands, is_vector=is_vector)
        case "+" | "-", [is_vector, other] if is_vector == other:
            return applied(operator.add if node.content == "+" else operator.sub, *operands, is_vector=is_vector)
        case sign, [is_vector, False] if sign in _QUOTIENTS:
            return applied(operator.truediv, *operands, is_vector=is_vector)
        case "^", [is_vector, False]:
            return applied(math.pow, applied(abs, operands[0]) if is_vector else operands[0], operands[1])
        case name, [False] if name in _FUNCTIONS:
            return applied(_FUNCTIONS[name], *operands)
    raise _unreadable(node)


def _named(node: Node) -> Formula:
    if node.content == "_" and len(node.children) == 2:
        letter, index = node.children
        if letter.content == "S" and index.content == r"\triangle":
            return of_triangle(plane.area, index)
        if letter.content in ("k", "K") and index.content == r"\cdot":
            return applied(plane.slope, _direction(index))
    if not (name := spelling(node))[0].islower() and not name.startswith("\\"):
        raise _unreadable(node)
    return Formula(operator.itemgetter(name), frozenset([name]))


def _point(node: Node) -> Formula:
    if not (name := point_name(node)):
        raise _unreadable(node)
    return Formula(operator.itemgetter(name), frozenset([name]), is_vector=True)


def _direction(node: Node) -> Formula:
    """That of a segment, a vector, a coordinate axis or the line `l`."""
    if node.content in ("x", "y"):
        return Formula(lambda _: 1 if node.content == "x" else 1j, is_vector=True)
    if node.content == "l":
        return Formula(operator.itemgetter(DIRECTRIX), is_vector=True)
    if node.content == r"\cdot" and all(map(point_name, node.children)):
        return applied(operator.sub, *map(_point, reversed(node.children)), is_vector=True)
    if not (vector := read_formula(node)).is_vector:
        raise _unreadable(node)
    return vector


def _factors(node: Node) -> list[Node]:
    if node.content not in (r"\cdot", r"\times") or not node.children:
        return [node]
    return [factor for child in node.children for factor in _factors(child)]


def _paired(factors: list[Node]) -> list[Formula]:
    points = [_point(factor) for factor in factors if point_name(factor)]
    if len(points) % 2 or len(factors) < 2:
        raise _unreadable(factors[0])
    lengths = [applied(lambda p, q: abs(p - q), *points[index : index + 2]) for index in range(0, len(points), 2)]
    return [read_formula(factor) for factor in factors if not point_name(factor)] + lengths


def _times(left: Formula, right: Formula) -> Formula:
    if left.is_vector and right.is_vector:
        return applied(plane.dot, left, right)
    return applied(operator.mul, left, right, is_vector=left.is_vector or right.is_vector)


def applied(function: Callable[..., Any], *operands: Formula, is_vector: bool = False) -> Formula:
    names = frozenset().union(*(operand.names for operand in operands))
    parts = [operand.value for operand in operands]
    if len(parts) == 2:  # The usual case, and a third quicker spelt out.
        first, second = parts
        return Formula(lambda values: function(first(values), second(values)), names, is_vector)
    return Formula(lambda values: function(*[part(values) for part in parts]), names, is_vector)


def _unreadable(node: Node) -> UnreadableError:
    return UnreadableError(f"{node.content} is not a length, an angle, an area or a vector here.")
