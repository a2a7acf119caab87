"""What each standard sign does to evaluated operands."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy
from sympy import Expr

from nms.programs.methods.bounded import binomial, factorial, logarithm, power, whole
from nms.programs.methods.exact import tidy
from nms.programs.refusals import require

_TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc")


def in_base(numeral: str, base: Expr) -> Expr:
    r"""The value of digits, such as `12.3` or `0.\overline{12}`, in a base that may be unknown."""
    digits, _, period = numeral.removesuffix("}").partition(r"\overline{")
    places = len(digits.partition(".")[2])

    def value(text: str) -> Expr:
        require(not base.is_number or all(int(digit, 36) < abs(base) for digit in text))
        return sympy.Add(*(int(digit, 36) * power(base, sympy.Integer(k)) for k, digit in enumerate(reversed(text))))

    repeating = value(period) / (base ** len(period) - 1) if period else 0
    return (value(digits.replace(".", "")) + repeating) / base**places


def _are_vectors(*operands: Any) -> bool:
    return all(operand.is_Matrix and operand.cols == 1 for operand in operands)


def _dot(left: Any, right: Any) -> Any:
    return left.dot(right) if _are_vectors(left, right) else left * right


def _cross(left: Any, right: Any) -> Any:
    return left.cross(right) if _are_vectors(left, right) else left * right


def _size(operand: Any) -> Any:
    if isinstance(operand, sympy.FiniteSet):
        return sympy.Integer(len(operand))
    if operand.is_Matrix:
        return sympy.sqrt(operand.dot(operand)) if operand.cols == 1 else operand.det()
    return sympy.Abs(operand)


def _root(*operands: Expr) -> Expr:
    return power(operands[-1], 1 / operands[0] if len(operands) == 2 else sympy.S.Half)


def _power(base: Any, exponent: Expr) -> Any:
    """A high power of a complex number is small only once its base is simplified."""
    return power(tidy(base) if not base.is_Matrix and base.is_number and base.has(sympy.I) else base, exponent)


def _remainder(dividend: Expr, divisor: Expr) -> Expr:
    if dividend.is_Rational and divisor.is_Integer:
        return sympy.Integer(dividend.p * pow(dividend.q, -1, divisor.p) % divisor.p)
    return sympy.Mod(dividend, divisor)


def _on_integers(function: Callable[..., int], name: str) -> Callable[..., Expr]:
    def apply(*operands: Expr) -> Expr:
        if all(operand.is_number for operand in operands):
            return sympy.Integer(function(*map(whole, operands)))
        return sympy.Function(name)(*operands)

    return apply


SIGNS: dict[str, Callable[..., Any]] = {
    **{rf"\{name}": getattr(sympy, name) for name in (*_TRIGONOMETRIC, "sinh", "cosh", "tanh", "exp")},
    **{rf"\arc{name}": getattr(sympy, f"a{name}") for name in _TRIGONOMETRIC},
    **dict.fromkeys((r"\frac", r"\div", "/", ":"), operator.truediv),
    **dict.fromkeys(("[]", r"\$"), lambda operand: operand),
    **dict.fromkeys(("||", r"\|\|"), _size),
    "+": lambda *operands: reduce(operator.add, operands),
    "-": lambda *operands: operands[0] - operands[1] if len(operands) == 2 else -operands[0],
    "*": operator.mul,
    "^": _power,
    "!": factorial,
    "°": lambda degrees: degrees * sympy.pi / 180,
    r"\%": lambda operand: operand / 100,
    r"\cdot": _dot,
    r"\times": _cross,
    r"\sqrt": _root,
    r"\binom": binomial,
    r"\mod": _remainder,
    r"\ln": logarithm,
    r"\lg": lambda argument: logarithm(argument, sympy.Integer(10)),
    r"\log": lambda *operands: logarithm(operands[-1], operands[0] if len(operands) == 2 else sympy.Integer(10)),
    r"\lfloor\rfloor": sympy.floor,
    r"\lceil\rceil": sympy.ceiling,
    r"\gcd": _on_integers(math.gcd, "gcd"),
    r"\lcm": _on_integers(math.lcm, "lcm"),
    r"\max": sympy.Max,
    r"\min": sympy.Min,
    r"\det": lambda matrix: matrix.det(),
    r"\Re": sympy.re,
    r"\Im": sympy.im,
    r"\arg": sympy.arg,
    r"\overline": sympy.conjugate,
    r"\proj": lambda onto, vector: onto * vector.dot(onto) / onto.dot(onto),
}
