"""One step of arithmetic, on numbers or on expressions."""

import sympy
from sympy import Expr

from nms.programs.methods import bounded
from nms.programs.refusals import Undefined, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Term


def _tidy(result: Expr) -> Expr:
    """SymPy leaves a product of surds or complex numbers unmultiplied."""
    require(not result.has(sympy.nan, sympy.zoo), Undefined)
    return bounded.expanded(result) if result.is_number and not result.is_Rational else result


def quotient(dividend: Expr, divisor: Expr) -> Expr:
    if divisor.is_zero:
        raise Undefined("division by zero is undefined")
    return _tidy(dividend / divisor)


@operation(
    "{0} plus {1}",
    cues="sum|add|plus|total|altogether|in all|together|combined|more than|increase|greater than|exceed|和|加|共",
    check=EXACT,
    cost=2,
    symmetric=True,
)
def add(first: Term, second: Term) -> Expr:
    return first.expr + second.expr


@operation(
    "{0} minus {1}",
    cues="subtract|minus|differen|less|fewer|more|left|remain|decrease|take|exceed|much (?:greater|larger)|差|减|剩",
    check=EXACT,
    cost=2,
)
def subtract(first: Term, second: Term) -> Expr:
    return first.expr - second.expr


@operation(
    "{0} times {1}",
    cues=r"product|multipl[yi]|times|twice|doubl|tripl|each|per\b|(?:\$|%|half|rds?|ths?|percent) of|积|乘|倍",
    check=EXACT,
    cost=2,
    symmetric=True,
)
def multiply(first: Term, second: Term) -> Expr:
    return _tidy(first.expr * second.expr)


@operation(
    "{0} divided by {1}",
    cues=r"divide|quotient|ratio\b|what (?:fraction|part)|over\b|per\b|each|equally|evenly|half|times as|商|除|比",
    check=EXACT,
    cost=2,
)
def divide(dividend: Term, divisor: Term) -> Expr:
    return quotient(dividend.expr, divisor.expr)


@operation(
    "{0} to the power {1}", cues="power|raise|squared?\\b|cubed?\\b|exponent|次方|次幂|平方|立方", check=EXACT, cost=2
)
def power(base: Term, exponent: Term) -> Expr:
    require(not (base.expr.is_zero and exponent.expr.is_nonpositive), Undefined, "that power of zero is undefined")
    return _tidy(bounded.power(base.expr, exponent.expr))


@operation("the negative of {0}", cues="opposite|negat(?:e|ive of)|additive inverse|相反数", check=EXACT)
def negate(term: Term) -> Expr:
    return -term.expr


@operation("the reciprocal of {0}", cues="reciprocal|multiplicative inverse|倒数", check=EXACT)
def reciprocal(term: Term) -> Expr:
    return quotient(sympy.S.One, term.expr)


@operation("the absolute value of {0}", cues="absolute|magnitude|modulus|绝对值", check=EXACT)
def absolute(term: Term) -> Expr:
    return sympy.Abs(term.expr)


@operation("the square root of {0}", cues="square root|平方根", check=EXACT)
def square_root(term: Term) -> Expr:
    return bounded.power(term.expr, sympy.S.Half)
