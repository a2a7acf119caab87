"""One step of arithmetic, on numbers or on expressions. The commonest cost more, since they often hit a key by luck."""

from collections.abc import Callable
from functools import partial

import sympy
from sympy import Expr

from nms.programs.methods import bounded
from nms.programs.refusals import Undefined, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Number, Term
from nms.reading.statements import is_statement
from nms.tex.node import Node, branch
from nms.tex.tree import parse_formula

exact = partial(operation, check=EXACT)

_PLACES = {r"\frac": ("fraction", ("numerator", "denominator")), "^": ("script", ("base", "exponent"))}
_ADDING = "sum|add|plus|total|altogether|in all|together|combined|more than|increase|greater than|和|加|共"
_SUBTRACTING = "subtract|minus|differen(?!t)|less|fewer|more|left|remain(?!der)|decrease|away|exceed|neither|差|减|剩"
_SCALING = r"each|per\b|convert|(?:many|in) (?:inches|feet|yards|miles|ounces|pounds|hours|minutes|seconds)|多少[秒分]"
_MULTIPLYING = rf"{_SCALING}|product|multipl[yi]|times|twice|doubl|tripl|(?:\$|%|half|\w+(?:rd|th|nt)s?) of|积|乘|倍"
_DIVIDING = rf"{_SCALING}|divi[ds]|quotient|ratio\b|what (?:fraction|part|number)|over\b|equally|times as|商|除|比"


def _tidy(result: Expr) -> Expr:
    """SymPy leaves a product of surds or complex numbers unmultiplied."""
    require(not result.has(sympy.nan, sympy.zoo), Undefined)
    return bounded.expanded(result) if result.is_number and not result.is_Rational else result


def quotient(dividend: Expr, divisor: Expr) -> Expr:
    require(not divisor.is_zero, Undefined, "division by zero is undefined")
    return _tidy(dividend / divisor)


def real(number: Number) -> Expr:
    require(number.expr.is_comparable and number.expr.is_finite)
    return number.expr


def tree_of(term: Term) -> Node:
    """As it was written or built, before any arithmetic."""
    return term.tree if term.tree and not is_statement(term.tree) else parse_formula(term.tex())


def _spelt(result: Expr, sign: str, first: Term, second: Term) -> Term:
    kind, roles = _PLACES.get(sign, ("operator", ("left", "right")))
    tree = branch(kind, sign, **dict(zip(roles, map(tree_of, (first, second)), strict=True)))
    require(not result.has(sympy.nan, sympy.zoo), Undefined)
    return (Expression if result.free_symbols else Number)(result, tree=tree)


def constant(name: str, phrase: str, value: Expr, cues: str, cost: int | None = 1) -> None:
    @exact(phrase, cues=cues, cost=cost, quiet=True, name=name)
    def number() -> Number:
        return Number(value)


@exact("{0} plus {1}", cues=_ADDING, cost=2, symmetric=True)
def add(first: Term, second: Term) -> Term:
    return _spelt(first.expr + second.expr, "+", first, second)


@exact("{0} minus {1}", cues=_SUBTRACTING, cost=2)
def subtract(first: Term, second: Term) -> Term:
    return _spelt(first.expr - second.expr, "-", first, second)


@exact("{0} times {1}", cues=_MULTIPLYING, cost=2, symmetric=True)
def multiply(first: Term, second: Term) -> Term:
    return _spelt(_tidy(first.expr * second.expr), r"\cdot", first, second)


@exact("{0} divided by {1}", cues=_DIVIDING, cost=2)
def divide(dividend: Term, divisor: Term) -> Term:
    return _spelt(quotient(dividend.expr, divisor.expr), r"\frac", dividend, divisor)


@exact("{0} to the power {1}", cues=r"power|raise|squared|cubed|(?:square|cube) of|次方|次幂|平方|立方", cost=2)
def power(base: Term, exponent: Term) -> Term:
    require(not (base.expr.is_zero and exponent.expr.is_nonpositive), Undefined, "that power of zero is undefined")
    return _spelt(_tidy(bounded.power(base.expr, exponent.expr)), "^", base, exponent)


def _unary(name: str, phrase: str, cues: str, function: Callable[[Expr], Expr]) -> None:
    @exact(f"the {phrase} of {{0}}", cues=cues, name=name)
    def apply(term: Term) -> Expr:
        return function(term.expr)


_unary("negate", "negative", "opposite|negat(?:e|ion|ive of)|additive inverse|相反数", lambda x: -x)
_unary("reciprocal", "reciprocal", "reciprocal|multiplicative inverse|倒数", partial(quotient, sympy.S.One))
_unary("absolute", "absolute value", "absolute|magnitude|modulus|positive difference|绝对值", sympy.Abs)
_unary("square_root", "square root", "square root|平方根", lambda x: bounded.power(x, sympy.S.Half))
_unary("cube_root", "cube root", "cube root|立方根", lambda x: bounded.power(x, sympy.Rational(1, 3)))
