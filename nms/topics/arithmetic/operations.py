"""One step of arithmetic, on numbers or on expressions. The commonest cost more, since they often hit a key by luck."""

from functools import partial

import sympy
from sympy import Expr

from nms.programs.methods import bounded
from nms.programs.refusals import Undefined, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Term

exact = partial(operation, check=EXACT)

_ADDING = "sum|add|plus|total|altogether|in all|together|combined|more than|increase|greater than|和|加|共"
_SUBTRACTING = "subtract|minus|differen(?!t)|less|fewer|more|left|remain(?!der)|decrease|away|exceed|neither|差|减|剩"
_MULTIPLYING = r"product|multipl[yi]|times|twice|doubl|tripl|each|per\b|(?:\$|%|half|rds?|ths?|percent) of|积|乘|倍"
_DIVIDING = r"divid|quotient|ratio\b|what (?:fraction|part|number)|over\b|per\b|each|equally|evenly|times as|商|除|比"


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


@exact("{0} plus {1}", cues=_ADDING, cost=2, symmetric=True)
def add(first: Term, second: Term) -> Expr:
    return first.expr + second.expr


@exact("{0} minus {1}", cues=_SUBTRACTING, cost=2)
def subtract(first: Term, second: Term) -> Expr:
    return first.expr - second.expr


@exact("{0} times {1}", cues=_MULTIPLYING, cost=2, symmetric=True)
def multiply(first: Term, second: Term) -> Expr:
    return _tidy(first.expr * second.expr)


@exact("{0} divided by {1}", cues=_DIVIDING, cost=2)
def divide(dividend: Term, divisor: Term) -> Expr:
    return quotient(dividend.expr, divisor.expr)


@exact("{0} to the power {1}", cues=r"power|raise|squared|cubed|(?:square|cube) of|次方|次幂|平方|立方", cost=2)
def power(base: Term, exponent: Term) -> Expr:
    require(not (base.expr.is_zero and exponent.expr.is_nonpositive), Undefined, "that power of zero is undefined")
    return _tidy(bounded.power(base.expr, exponent.expr))


@exact("the negative of {0}", cues="opposite|negat(?:e|ion|ive of)|additive inverse|相反数")
def negate(term: Term) -> Expr:
    return -term.expr


@exact("the reciprocal of {0}", cues="reciprocal|multiplicative inverse|倒数")
def reciprocal(term: Term) -> Expr:
    return quotient(sympy.S.One, term.expr)


@exact("the absolute value of {0}", cues="absolute|magnitude|modulus|positive difference|绝对值")
def absolute(term: Term) -> Expr:
    return sympy.Abs(term.expr)


@exact("the square root of {0}", cues="square root|平方根")
def square_root(term: Term) -> Expr:
    return bounded.power(term.expr, sympy.S.Half)


@exact("the cube root of {0}", cues="cube root|立方根")
def cube_root(term: Term) -> Expr:
    return bounded.power(term.expr, sympy.Rational(1, 3))
