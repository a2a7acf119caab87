"""Integrals, limits and derivatives in a formula. They are notation for operations, which compute and check them."""

import re
from typing import Any

import sympy
from sympy import Expr, Symbol

from nms.programs.conversions import value_of
from nms.programs.givens.context import Bound, Context
from nms.programs.givens.domain import conditions_at, impose
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import cancelled, substitute
from nms.programs.methods.precise import value_at
from nms.programs.refusals import Declined, require
from nms.programs.registry import Worked, all_operations
from nms.programs.values import Function, Term
from nms.programs.work import attempt, note_unproved
from nms.reading.expressions import integrand_in
from nms.reading.statements import spelling
from nms.tex.node import Node

Nodes = tuple[Node, ...]

_C = Symbol("C")
_DERIVATIVE = re.compile(
    r"\\frac\(d, \\cdot\(d, (\\?\w+)\)\)|\\frac\(\^\(d, ([2-9])\), \\cdot\(d, \^\((\\?\w+), \2\)\)\)"
)
_LIMITS = {"": "limit", "+": "limit_from_right", "-": "limit_from_left"}


def read_calculus(reader: Context, node: Node, bound: Bound) -> Expr | None:
    """The value of an integral, a limit or a derivative, or None if the node is none."""
    if node.content == r"\int":
        return _integral(reader, node, bound)
    if node.content == r"\lim":
        return _limit(reader, node, bound)
    return _derivative(reader, *found, bound) if (found := derivative_in(node)) else None


def derivative_in(node: Node) -> tuple[Node, Symbol, int] | None:
    """What it differentiates, by which letter, and how often."""
    if node.content != r"\cdot" or not node.children or node.children[0].content != r"\frac":
        return None
    sign = _DERIVATIVE.fullmatch(spelling(node.children[0]))
    return (node.children[1], Symbol(sign[1] or sign[3]), int(sign[2] or 1)) if sign else None


def with_one_constant(expr: Expr) -> Expr:
    """Each indefinite integral leaves a constant of its own. Where they only add up, they are one `C`."""
    constants = expr.atoms(sympy.Dummy)
    require(not constants or (not expr.has(_C) and all(expr.diff(each).is_number for each in constants)))
    return expr.xreplace(dict.fromkeys(constants, sympy.S.Zero)) + _C if constants else expr


def _graph(reader: Context, body: Node, letter: Symbol, bound: Bound) -> Function:
    with reader.apart() as domain:
        expr = reader.scalar(body, {**bound, letter.name: letter})
    require(not unknown_calls(expr))
    return Function("f", letter, expr, conditions=tuple(domain))


def performed(name: str, *arguments: Any) -> Expr:
    """An operation as part of another step, with its check."""
    operation = all_operations()[name]
    returned = operation.function(*arguments)
    result = value_of(returned[0] if isinstance(returned, Worked) else returned)
    agrees = None
    with attempt():
        agrees = operation.check(result, *arguments) if callable(operation.check) else None
    require(agrees is None or agrees, Declined, "the result failed its check")
    if not agrees:
        note_unproved()
    return result.parts[0]


def checked_slope(expr: Expr, letter: Symbol) -> Expr:
    return performed("derivative", Function("f", letter, expr)) if expr.has(letter) else sympy.S.Zero


def checked_integral(expr: Expr, letter: Symbol, low: Expr, high: Expr) -> Expr:
    if not expr.has(letter) and not (high - low).is_infinite:
        return expr * (high - low)
    return performed("integral", Function("f", letter, expr), Term(low), Term(high))


def _at_its_letter(reader: Context, graph: Function, expr: Expr, bound: Bound) -> Expr:
    """Within a definition the letter may have a value, which goes in last."""
    place = bound.get(graph.variable.name, graph.variable)
    require(isinstance(place, Expr) and not place.is_Matrix)
    impose(reader, conditions_at(graph.conditions, graph.variable, place))
    return substitute(expr, {graph.variable: place})


def _derivative(reader: Context, body: Node, letter: Symbol, order: int, bound: Bound) -> Expr:
    """Of a lone `y` it is an unknown, and of a term in `y` it depends on what `y` is."""
    if body.attribute == "variable" and body.content not in (letter.name, *"abcek"):
        return Symbol(body.content + "'" * order)
    if body.content == r"\int" and len(body.children) == 3 and order == 1:
        return _of_an_integral(reader, body, letter, bound)
    graph = slope = _graph(reader, body, letter, bound)
    require(not {each.name for each in graph.letters if each != letter} & set("uvwxyz"))
    for _ in range(order):
        slope = Function("f", letter, performed("derivative", slope), conditions=graph.conditions)
    return _at_its_letter(reader, graph, slope.expr, bound)


def _of_an_integral(reader: Context, node: Node, letter: Symbol, bound: Bound) -> Expr:
    """By the fundamental theorem, which needs no antiderivative."""
    graph = integrand_of(reader, node, bound)
    require(letter == graph.variable or letter not in graph.letters)
    low, high = (reader.scalar(end, {**bound, letter.name: letter}) for end in node.children[:2])
    upper, lower = (substitute(graph.expr, {graph.variable: end}) * end.diff(letter) for end in (high, low))
    return upper - lower if low.has(letter) else upper


def integrand_of(reader: Context, integral: Node, bound: Bound) -> Function:
    if (found := integrand_in(integral)) is None:
        raise Declined
    return _graph(reader, found[0], Symbol(found[1]), bound)


def _integral(reader: Context, node: Node, bound: Bound) -> Expr:
    graph, ends = integrand_of(reader, node, bound), node.children[:-1]
    if not ends:
        return _at_its_letter(reader, graph, performed("antiderivative", graph) - _C, bound) + sympy.Dummy("C")
    require([end.role for end in ends] == ["lower", "upper"])
    low, high = (reader.scalar(end, bound) for end in ends)
    require(not low.has(sympy.I) and not high.has(sympy.I))
    return performed("integral", graph, Term(low), Term(high))


def _where_continuous(reader: Context, body: Node, names: Nodes, places: Nodes, bound: Bound) -> Expr:
    """A limit in several letters, where putting them in gives it once common factors have cancelled."""
    at = {Symbol(name.content): reader.scalar(place, bound) for name, place in zip(names, places, strict=True)}
    with reader.apart():
        expr = reader.scalar(body, {**bound, **{letter.name: letter for letter in at}})
    expr = cancelled(expr) if expr.is_rational_function() else expr
    require(expr.free_symbols <= set(at) and not expr.has(sympy.Piecewise, sympy.floor, sympy.ceiling))
    require(all(each.is_finite for each in at.values()) and value_at(expr, at) is not None)
    return substitute(expr, at)


def _limit(reader: Context, node: Node, bound: Bound) -> Expr:
    approach, body = node.children[0], node.children[-1]
    require(len(node.children) == 2 and approach.content == r"\to" and approach.children and body.role == "argument")
    letter, place = approach.children
    if letter.content == place.content == "()" and len(letter.children) == len(place.children):
        return _where_continuous(reader, body, letter.children, place.children, bound)
    require(letter.attribute == "variable")
    side = spelling(place.children[1]) if place.content == "^" and place.children else ""
    place, side = (place.children[0], side) if side in ("+", "-") else (place, "")
    graph = _graph(reader, body, Symbol(letter.content), bound)
    require(not graph.expr.has(sympy.I))
    return performed(_LIMITS[side], graph, Term(reader.scalar(place, bound)))
