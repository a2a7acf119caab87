"""Equations and inequalities given as answers."""

import re
from collections.abc import Callable
from itertools import pairwise

from nms.grading.readings.working import FalseWorkingError, result_of
from nms.grading.values.meanings import (
    INFINITY,
    MINUS_INFINITY,
    Claim,
    Comparison,
    Either,
    Meaning,
    Ordered,
    Quantity,
    Unordered,
)
from nms.grading.values.ranges import complement, interval
from nms.reading.expressions import UnreadableError, difference, to_sympy
from nms.reading.statements import is_name, spelling
from nms.tex.node import Node
from nms.tex.symbols import BIG_OPERATORS

Reader = Callable[[Node], Meaning]

_MIRRORED = {">": "<", r"\ge": r"\le"}
_INCREASING = frozenset(_MIRRORED.values())
_UNCOMPUTED = BIG_OPERATORS | {r"\circ", r"\partial", r"\nabla", r"\iiint", r"\det", r"\|", r"\|\|"}
_RATIOS = {rf"\{name}" for name in ("sin", "cos", "tan", "cot", "sec", "csc")}
# y'', f''(x) and d²y/dx², as `spelling` gives them.
_IN_PRIMES = re.compile(r"(?:\(\)\()?(?P<primes>(?:'\()+)(?P<of>\\?[A-Za-z]+)\)+(?:, [a-z]\))?")
_AS_A_QUOTIENT = re.compile(
    r"(?:\\frac|/)\(\\cdot\((?:d|\^\(d, (?P<order>\d)\)), (?P<of>\\?[A-Za-z]+)\), "
    r"\\cdot\(d, (?(order)\^\()(?P<by>\\?[A-Za-z]+)(?(order), (?P=order)\))\)\)"
)


def read_statement(node: Node, read: Reader) -> Meaning:
    """The meaning of a relation or a chain of them; `read` gives the meaning of a side."""
    sides, signs = sides_of(node)
    if set(signs) <= set(_MIRRORED):
        sides, signs = sides[::-1], [_MIRRORED[sign] for sign in reversed(signs)]
    if set(signs) <= _INCREASING:
        return _inequality(sides, signs, read)
    if signs == [r"\in"] and is_name(sides[0]):
        return Claim(spelling(sides[0]), read(sides[1]))
    if set(signs) <= {"=", r"\approx"}:
        return _equalities(sides, r"\approx" in signs, read)
    if signs == [r"\to"]:
        return Claim(f"limit of {spelling(sides[0])}", read(sides[1]))
    if signs == [r"\ne"]:
        return _exclusion(*sorted(sides, key=is_name, reverse=True))
    raise UnreadableError(f"Cannot compare with {' and '.join(signs)}. Give one equation or inequality.")


def sides_of(node: Node) -> tuple[list[Node], list[str]]:
    """The sides of a chain of relations, and the signs between them."""
    sides, signs = [node.children[-1]], [node.content]
    while len(node.children) == 2 and (node := node.children[0]).attribute == "relation" and node.children:
        sides, signs = [node.children[-1], *sides], [node.content, *signs]
    return [node, *sides] if node.attribute != "relation" else sides, signs


def _equalities(sides: list[Node], is_rounded: bool, read: Reader) -> Meaning:
    """A subject with its value, a calculation with its result, or an equation."""
    if len(sides) == 2 and is_subject(sides[1]) and not is_subject(sides[0]):
        sides = sides[::-1]
    first, *others = sides
    if others and is_subject(first) and not any(spelling(node) == spelling(first) for node in others[-1].walk()):
        value = result_of(others, is_rounded, read)
        claims = [_claim(side, value) for side in sides[:-1] if side is first or side.attribute == "variable"]
        return claims[0] if len(claims) == 1 else Unordered("system", tuple(claims))
    if not others:
        return result_of(sides, is_rounded, read)
    last = read(sides[-1])
    if not isinstance(last, Quantity):  # Such as a product of matrices.
        return Claim(spelling(first), last)
    left = read(first)
    if isinstance(left, Quantity) and left.expression.free_symbols == last.expression.free_symbols:
        try:
            return result_of(sides, is_rounded, read)
        except FalseWorkingError:
            if not last.expression.free_symbols or len(sides) > 2:
                raise
    if len(sides) > 2 or is_rounded:
        return Claim(spelling(first), result_of(others, is_rounded, read))
    return _comparison(first, "=", sides[1])


def _exclusion(left: Node, right: Node) -> Meaning:
    comparison = _comparison(left, r"\ne", right)
    if not is_name(left):
        return comparison
    excluded = Quantity(to_sympy(right))
    return Claim(spelling(left), complement(excluded) or Ordered("all but", (excluded,)), comparison)


def _claim(subject: Node, value: Meaning) -> Claim:
    name, family = spelling(subject), ""
    if derivative := _derivative_in(subject):
        family, by = derivative
        name = family if by == "x" else f"{family} by {by}"
        subject = Node("variable", name)
    if not isinstance(value, Quantity) or not (is_name(subject) or _is_length(subject) or _is_of_an_angle(subject)):
        return Claim(name, value, family=family)
    is_function = subject.attribute == "application" and len(subject.children) == 2
    is_function = is_function and subject.children[0].attribute == subject.children[1].attribute == "variable"
    names = (subject, Node("variable", "y")) if is_function else (subject,)
    equations = [Comparison("=", difference(to_sympy(each), value.expression)) for each in names]
    return Claim(name, value, Either(tuple(equations)), subject.children[0].content if is_function else family)


def _derivative_in(node: Node) -> tuple[str, str] | None:
    """Its spelling in primes, where y stands for f, g and h too, and its variable, by default x."""
    if found := _IN_PRIMES.fullmatch(spelling(node)):
        order, by = found["primes"].count("'"), "x"
    elif found := _AS_A_QUOTIENT.fullmatch(spelling(node)):
        order, by = int(found["order"] or 1), found["by"]
    else:
        return None
    return "'(" * order + ("y" if found["of"] in ("f", "g", "h") else found["of"]) + ")" * order, by


def is_subject(node: Node) -> bool:
    """Whether a side only says what is meant, as a name does, or an integral, a limit or a derivative."""
    is_tuple = node.content == "()" and len(node.children) > 1 and all(map(is_name, node.children))
    if is_name(node) or is_tuple or _is_length(node) or _is_of_an_angle(node) or node.attribute == "text":
        return True
    is_operation = any(each.content in _UNCOMPUTED or _is_derivative_sign(each) for each in node.walk())
    return is_operation or _derivative_in(node) is not None


def _is_derivative_sign(node: Node) -> bool:
    return node.content == r"\frac" and spelling(node).startswith(r"\frac(d, \cdot(d, ")


def _is_of_an_angle(node: Node) -> bool:
    return node.content in _RATIOS and len(node.children) == 1 and is_name(node.children[0])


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
