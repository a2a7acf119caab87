r"""A formula as geometry: `PF_1` is a length or a line, `\vec{AB}` a vector, and `k_{AB}` a slope."""

from collections.abc import Collection
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Any

import sympy

from nms.programs.refusals import Declined, require
from nms.reading.statements import conjuncts, is_point, is_statement, spelling
from nms.tex.node import Node
from nms.topics.conics.scalars import Scalar
from nms.topics.conics.shapes import Central, Line, Polygon, Vec
from nms.topics.conics.trees import ONE, ZERO, Tree, curve, has_coordinates, number, unknowns_in

PI: Tree = ("number", "pi")
DEGREE: Tree = ("/", PI, number(180))

_PRODUCTS = (r"\cdot", r"\times")
_SIGNS = {"+": "+", "-": "-", "/": "/", ":": "/", r"\frac": "/", r"\div": "/"}
_FUNCTIONS = {r"\sqrt": "sqrt", r"\sin": "sin", r"\cos": "cos", r"\tan": "tan", "||": "abs"}
_COMPARISONS = {"=": "same", "<": "less", ">": "less", r"\le": "at most", r"\ge": "at most", r"\ne": "differ"}
_DIRECTIONS = {r"\perp": "are_perpendicular", r"\parallel": "are_parallel"}


def read(node: Node, sorts: Collection[Any]) -> Tree:
    """The formula as one of some sorts of thing."""
    corners = _points(node)
    if Vec in sorts and (len(corners) == 1 or is_point(node)):
        return _point(node)
    if Polygon in sorts and (node.content == r"\triangle" or len(corners) > 2):
        return ("polygon", *(corners or map(_point, node.children)))
    if Line in sorts and len(corners) == 2:
        return ("line_through", *corners)
    if (Line in sorts or Central in sorts) and node.content == "=" and len(node.children) == 2:
        drawn = curve(*map(measure, node.children))
        require(has_coordinates(drawn))
        return drawn
    if Line in sorts and _is_name(node) and not corners:
        return (f"{node.content}_axis",) if node.content in ("x", "y") else ("line", spelling(node))
    require(Scalar in sorts)
    if not is_statement(node):
        return measure(node)
    facts = statements(node)  # As in "the slope $k=2$", the formula stands for what it is about.
    require(subjects := [side for side in facts[0][1:] if unknowns_in(side)])
    is_value = len(facts) == 1 and facts[0][0] == "same" and facts[0][1][0] == "letter"
    return ("named", *facts[0][1:]) if is_value else ("provided", subjects[0], *facts)


def _is_name(node: Node) -> bool:
    if node.content in ("_", "'") and node.children:
        return _is_name(node.children[0]) and not any(each.children for each in node.children[1:])
    return node.attribute == "variable"


def _factors(node: Node) -> list[Node]:
    if node.content in _PRODUCTS and node.children:
        return [factor for child in node.children for factor in _factors(child)]
    return [node]


def _points(node: Node) -> list[Tree]:
    """The points, if it is nothing but their names."""
    factors = _factors(node)
    are_capitals = all(_is_name(each) and spelling(each).lstrip("'(")[0].isupper() for each in factors)
    return [("point", spelling(each)) for each in factors] if are_capitals else []


def _point(node: Node) -> Tree:
    if is_point(node):
        require(len(node.children) == 2 + _is_call(node))
        place = ("xy", *map(measure, node.children[-2:]))
        return ("named", ("point", spelling(node.children[0])), place) if _is_call(node) else place
    require(len(points := _points(node)) == 1)
    return points[0]


def _is_call(node: Node) -> bool:
    return node.attribute == "application"


def measure(node: Node) -> Tree:
    """A number or a vector."""
    children = node.children
    if node.attribute == "number":
        require(node.content.replace(".", "", 1).isdecimal())
        return number(Fraction(node.content))
    if node.content == "_" and len(children) == 2 and (labelled := _labelled(*children)):
        return labelled
    if _is_name(node):
        return ("letter", spelling(node))
    if is_point(node) and not _is_call(node):
        return _point(node)
    if node.content in _PRODUCTS and children:
        return _product(_factors(node))
    match node.content, children:
        case r"\pi", ():
            return PI
        case r"\vec", (ends,) if len(points := _points(ends)) == 2:
            return ("-", points[1], points[0])
        case r"\vec", (zero,) if zero.content == "0":
            return ZERO
        case r"\angle", (_, _, _):
            return ("angle_at", *map(_point, children))
        case "°", (degrees,):
            return ("*", measure(degrees), DEGREE)
        case "+" | "-" | r"\pm" as sign, (operand,):
            return ("*", {"+": ONE, "-": number(-1)}.get(sign, ("±",)), measure(operand))
        case r"\pm", (left, right):
            return ("+", measure(left), ("*", ("±",), measure(right)))
        case "^", (base, power) if power.is_integer:
            return ("^", measure(base), int(power.content))
        case sign, (left, right) if sign in _SIGNS:
            return (_SIGNS[sign], measure(left), measure(right))
        case function, (operand,) if function in _FUNCTIONS:
            return (_FUNCTIONS[function], measure(operand))
        case "()", (letter, operand) if _is_name(letter):  # `k(x-1)`
            return ("*", measure(letter), measure(operand))
    raise Declined


def _labelled(letter: Node, label: Node) -> Tree | None:
    r"""`S_{\triangle ABC}`, `k_{AB}` or `x_A`."""
    points = _points(label)
    if label.content == r"\triangle" or len(points) > 2:
        return ("enclosed_area", read(label, (Polygon,)))
    if len(points) == 2 and letter.content in ("k", "K"):
        return ("slope", ("line_through", *points))
    return (f"{letter.content}_coordinate", *points) if points and letter.content in ("x", "y") else None


def _product(factors: list[Node]) -> Tree:
    """Two capitals in a row are a length, and a power of the second is one of the length."""
    parts = []
    while factors:
        first, *factors = factors
        second = factors[0] if factors else first
        is_power = second.content == "^" and second.children[1].is_integer
        ends = _points(first) + _points(second.children[0] if is_power else second)
        if factors and len(ends) == 2:
            parts.append(("^", ("distance", *ends), int(second.children[1].content) if is_power else 1))
            factors = factors[1:]
        else:
            parts.append(measure(first))
    return reduce(lambda left, right: ("*", left, right), parts)


def statements(node: Node) -> list[Tree]:
    """The facts that a formula states."""
    if len(parts := node.children if node.content == "()" else conjuncts(node)) > 1:
        last = parts[-1]  # In `a, b > 0`, it speaks for the names before it too.
        whole = (last._replace(children=(part, *last.children[1:])) if _is_name(part) else part for part in parts)
        return [fact for part in whole for fact in statements(part)]
    require(is_statement(node) and node.attribute == "relation")
    left, right = node.children
    earlier = statements(left) if is_statement(left) else []
    left = left.children[1] if earlier else left
    if node.content in _DIRECTIONS:
        sides = (measure(each) if _has_vector(each) else read(each, (Line,)) for each in (left, right))
        return [*earlier, (_DIRECTIONS[node.content], *sides)]
    if node.content == r"\in" and len(right.children) == 2 and right.attribute == "bracket":
        signs = ("less" if bracket in "()" else "at most" for bracket in (right.content[0], right.content[-1]))
        bounds = zip(signs, pairwise((right.children[0], left, right.children[1])), strict=True)
        return [(sign, *map(measure, sides)) for sign, sides in bounds if not any(map(_is_infinite, sides))]
    if node.content == r"\in":
        return [("on", _point(left), read(right, (Line,)))]
    require(node.content in _COMPARISONS)
    if node.content == "=" and len(_ratio(left)) == len(_ratio(right)) > 2:
        shares = [("/", measure(part), measure(share)) for part, share in zip(_ratio(left), _ratio(right), strict=True)]
        return [("same", *pair) for pair in pairwise(shares)]
    left, right = (right, left) if node.content in (">", r"\ge") else (left, right)
    return [*earlier, (_COMPARISONS[node.content], measure(left), measure(right))]


def _has_vector(node: Node) -> bool:
    return any(each.content == r"\vec" for each in node.walk())


def _is_infinite(node: Node) -> bool:
    return any(each.content == r"\infty" for each in node.walk())


def _ratio(node: Node) -> list[Node]:
    return [part for child in node.children for part in _ratio(child)] if node.content == ":" else [node]


def from_sympy(expr: sympy.Expr) -> Tree:
    if expr.is_Rational:
        return number(Fraction(expr.p, expr.q))
    if expr.is_Symbol or expr is sympy.pi:
        return ("letter", expr.name) if expr.is_Symbol else PI
    if expr.is_Add or expr.is_Mul:
        return reduce(lambda left, right: ("+" if expr.is_Add else "*", left, right), map(from_sympy, expr.args))
    if expr.is_Pow and expr.exp.is_Rational and expr.exp.q <= 2:
        return ("^", from_sympy(expr.base) if expr.exp.q == 1 else ("sqrt", from_sympy(expr.base)), expr.exp.p)
    require(isinstance(expr, sympy.Abs | sympy.sin | sympy.cos | sympy.tan))
    return (type(expr).__name__.lower(), from_sympy(expr.args[0]))
