"""What each standard sign does to evaluated operands."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import sympy
from sympy import Expr

from nms.programs.givens.context import is_scalar
from nms.programs.methods.bounded import MAX_BITS, binomial, factorial, logarithm, power, whole
from nms.programs.methods.exact import tidy
from nms.programs.refusals import Declined, Nonexistent, TooLarge, require, sympy_may_refuse

_TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc")
_HYPERBOLIC = tuple(f"{name}h" for name in _TRIGONOMETRIC)
_LINEAR_SIGNS = ("+", "-", r"\cdot")
_SIZES = ("||", r"\|\|")


def apply_sign(sign: str, operands: Sequence[Any]) -> Any:
    """Refuses a sign that has no meaning for so many operands, or for such ones."""
    are_scalars = all(map(is_scalar, operands))
    require(are_scalars or sign in _SIZES or not any(isinstance(operand, sympy.Set) for operand in operands))
    if len(operands) == 2 and sign in _LINEAR_SIGNS and all(operand.is_Matrix for operand in operands):
        _require_matching(sign, *operands)
    require(len(operands) == 1 or not {sympy.oo, -sympy.oo} & set(operands))
    function = (_ON_SCALARS if are_scalars else _ON_MATRICES).get((sign, len(operands)))
    function = function or (_ON_ANY_NUMBER.get(sign) if are_scalars else None)
    if function is None:
        raise Declined
    with sympy_may_refuse():
        value = function(*operands)
    require(not isinstance(value, sympy.AccumBounds))
    return value


def _require_matching(sign: str, left: Any, right: Any) -> None:
    fit = left.shape == right.shape if sign in "+-" else left.cols == right.rows or _are_vectors(left, right)
    if not fit:
        raise Nonexistent("the matrices' sizes do not match", "undefined")


def in_base(numeral: str, base: Expr) -> Expr:
    r"""The value of digits, such as `12.3` or `0.\overline{12}`, in a base that may be unknown."""
    digits, _, period = numeral.removesuffix("}").partition(r"\overline{")
    places = len(digits.partition(".")[2])

    def value(text: str) -> Expr:
        require(not base.is_number or all(int(digit, 36) < abs(whole(base)) for digit in text))
        return sympy.Add(*(int(digit, 36) * power(base, sympy.Integer(k)) for k, digit in enumerate(reversed(text))))

    require(base not in (0, 1, -1))
    repeating = value(period) / (base ** len(period) - 1) if period else 0
    return (value(digits.replace(".", "")) + repeating) / base**places


def _are_vectors(*operands: Any) -> bool:
    return all(operand.is_Matrix and operand.cols == 1 for operand in operands)


def _size(operand: Any) -> Any:
    if isinstance(operand, sympy.Set):
        require(operand.is_FiniteSet and not operand.free_symbols)
        return sympy.Integer(len(operand))
    return sympy.sqrt(operand.dot(operand)) if operand.cols == 1 else operand.det()


def _power(base: Expr, exponent: Expr) -> Expr:
    """A high power of a complex number is small only once its base is simplified."""
    if exponent.is_number and not exponent.is_Rational:
        require(abs(complex(exponent)) < MAX_BITS, TooLarge)
    return power(tidy(base) if base.is_number and base.has(sympy.I) else base, exponent)


def _matrix_power(base: Any, exponent: Any) -> Any:
    require(base.is_Matrix)
    return base.dot(base) if _are_vectors(base) and exponent == 2 else power(base, exponent)


def _scaled_down(matrix: Any, divisor: Any) -> Any:
    require(is_scalar(divisor) and divisor != 0)
    return matrix / divisor


def _projection(onto: Any, vector: Any) -> Any:
    require(_are_vectors(onto, vector))
    return _scaled_down(onto * vector.dot(onto), onto.dot(onto))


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


_Table = dict[tuple[str, int], Callable[..., Any]]  # By the sign and the number of its operands.
_DIVISIONS = (r"\frac", r"\div", "/", ":")
_LINEAR: _Table = {
    **{(sign, 1): lambda operand: operand for sign in ("+", "[]", r"\$")},
    **{(sign, 2): operator.mul for sign in ("*", r"\cdot", r"\times")},
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("-", 1): operator.neg,
}
_ON_MATRICES: _Table = {
    **_LINEAR,
    **{(sign, 1): _size for sign in _SIZES},
    **{(sign, 2): _scaled_down for sign in _DIVISIONS},
    (r"\cdot", 2): lambda left, right: left.dot(right) if _are_vectors(left, right) else left * right,
    (r"\times", 2): lambda left, right: left.cross(right) if _are_vectors(left, right) else left * right,
    ("^", 2): _matrix_power,
    ("|", 2): lambda left, right: left.row_join(right),
    (r"\det", 1): lambda matrix: matrix.det(),
    (r"\tr", 1): lambda matrix: matrix.trace(),
    (r"\proj", 2): _projection,
}
_ON_SCALARS: _Table = {
    **_LINEAR,
    **{(rf"\{name}", 1): getattr(sympy, name) for name in (*_TRIGONOMETRIC, *_HYPERBOLIC, "arg")},
    **{(rf"\arc{name}", 1): getattr(sympy, f"a{name}") for name in (*_TRIGONOMETRIC, *_HYPERBOLIC)},
    **{(sign, 1): sympy.Abs for sign in _SIZES},
    **{(sign, 2): operator.truediv for sign in _DIVISIONS},
    ("^", 2): _power,
    ("!", 1): factorial,
    ("°", 1): lambda degrees: degrees * sympy.pi / 180,
    (r"\%", 1): lambda operand: operand / 100,
    (r"\sqrt", 1): lambda radicand: power(radicand, sympy.S.Half),
    (r"\sqrt", 2): lambda index, radicand: _power(radicand, 1 / index),
    (r"\binom", 2): binomial,
    (r"\mod", 2): _remainder,
    (r"\exp", 1): lambda exponent: _power(sympy.E, exponent),
    (r"\cis", 1): lambda angle: sympy.cos(angle) + sympy.I * sympy.sin(angle),
    (r"\ln", 1): logarithm,
    **{(sign, 1): lambda argument: logarithm(argument, sympy.Integer(10)) for sign in (r"\lg", r"\log")},
    (r"\log", 2): lambda base, argument: logarithm(argument, base),
    (r"\lfloor\rfloor", 1): sympy.floor,
    (r"\lceil\rceil", 1): sympy.ceiling,
    (r"\Re", 1): sympy.re,
    (r"\Im", 1): sympy.im,
    (r"\overline", 1): sympy.conjugate,
}
_ON_ANY_NUMBER: dict[str, Callable[..., Expr]] = {
    r"\gcd": _on_integers(math.gcd, "gcd"),
    r"\lcm": _on_integers(math.lcm, "lcm"),
    r"\max": sympy.Max,
    r"\min": sympy.Min,
}
