"""Arithmetic with limits on its work: exact on rationals, and to 400 digits on everything else."""

import math
import threading
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

import mpmath
import sympy
from sympy import Expr

from nms.reading.equations.arithmetic import bits_of

MAX_EXACT_BITS = 40_000
MAX_FACTORIAL = 3_000
# Inexact values stay between 1e-100 and 1e100, so no term of a sum can hide below the 300 digits compared.
MAX_INEXACT_BITS = 333
_MAX_BINOMIAL_FACTORS = 20
_MOST_SECANTS = 30
_WORKING_DIGITS = 400
_COMPARED_BITS = 1000

Number: TypeAlias = Any  # A Fraction, or a real or complex number of mpmath.

_ELEMENTARY = {
    getattr(sympy, name): name for name in ("sin", "cos", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log")
}
_TRIGONOMETRIC_RATIOS = {
    sympy.tan: ("sin", "cos"),
    sympy.cot: ("cos", "sin"),
    sympy.sec: (None, "cos"),
    sympy.csc: (None, "sin"),
}


class NoValueError(ArithmeticError):
    """The value is undefined, or beyond the limits."""


class _PerThread(threading.local):
    """mpmath changes a context's precision as it works, so threads cannot share one."""

    def __init__(self) -> None:
        self.mp = mpmath.MPContext()
        self.mp.dps = _WORKING_DIGITS


_thread = _PerThread()


def evaluate(expression: Expr, point: Mapping[Expr, Fraction]) -> Number:
    """The value where the variables are as in `point`.

    The variables are real: an even root or a logarithm of a negative variable quantity has no value.
    """
    if expression.is_Rational:
        return Fraction(expression.p, expression.q)
    if expression.is_Symbol:
        return point[expression]
    if not expression.args:
        return +{sympy.pi: _thread.mp.pi, sympy.E: _thread.mp.e, sympy.I: _thread.mp.j}[expression]
    operands = [evaluate(argument, point) for argument in expression.args]
    value = _apply(expression.func, operands)
    if not is_real(value) and all(map(is_real, operands)) and expression.free_symbols:
        raise NoValueError
    return value


def add(left: Number, right: Number) -> Number:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _exact(left + right)
    left, right = _inexact(left), _inexact(right)
    return _settled(left + right, left)


def multiply(left: Number, right: Number) -> Number:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _exact(left * right)
    value = _inexact(left) * _inexact(right)
    return _settled(value, value)


def divide(left: Number, right: Number) -> Number:
    return multiply(left, _power(right, Fraction(-1)))


def are_equal(left: Number, right: Number) -> bool:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left == right
    left, right = _inexact(left), _inexact(right)
    return _is_noise(left - right, left)


def is_real(value: Number) -> bool:
    return not value.imag


def root_near(function: Callable[[Number], Number], start: Fraction) -> Number:
    """By the secant method. It raises `NoValueError` unless that converges quickly."""
    before, point = _inexact(start), _inexact(start + Fraction(1, 16))
    earlier = _inexact(function(before))
    for _ in range(_MOST_SECANTS):
        if not (value := _inexact(function(point))) or _is_noise(point - before, point):
            return point
        if value == earlier:
            break
        before, earlier, point = point, value, point - value * (point - before) / (value - earlier)
    raise NoValueError


def _apply(function: type, operands: list[Number]) -> Number:
    first = operands[0]
    if function in (sympy.Add, sympy.Mul):
        return reduce(add if function is sympy.Add else multiply, operands)
    if function is sympy.Pow:
        return _power(*operands)
    if function is sympy.Abs:
        return abs(first)
    if function is sympy.floor:
        return _floor(first)
    if function is sympy.ceiling:
        return -_floor(-first)
    if function is sympy.factorial:
        return Fraction(math.factorial(_count(first)))
    if function is sympy.binomial:
        return _binomial(first, _count(operands[1]))
    if function in _TRIGONOMETRIC_RATIOS:
        top, bottom = _TRIGONOMETRIC_RATIOS[function]
        return divide(_elementary(top, first) if top else Fraction(1), _elementary(bottom, first))
    if function in _ELEMENTARY:
        return _elementary(_ELEMENTARY[function], first)
    raise NoValueError


def _power(base: Number, exponent: Number) -> Number:
    if not base:
        if not is_real(exponent) or exponent.real <= 0:
            raise NoValueError
        return base
    if isinstance(exponent, Fraction) and exponent.denominator == 1 and isinstance(base, Fraction):
        if (bits_of(base) - 1) * abs(exponent) > MAX_EXACT_BITS:
            raise NoValueError
        return _exact(base**exponent.numerator)
    if isinstance(exponent, Fraction) and exponent.denominator % 2 and is_real(base) and base < 0:
        return (-1) ** (exponent.numerator % 2) * _power(-base, exponent)  # The real root, as at school.
    if abs(_inexact(exponent)) > MAX_EXACT_BITS:
        raise NoValueError
    value = _thread.mp.power(_inexact(base), _inexact(exponent))
    return _settled(value, value)


def _elementary(name: str, argument: Number) -> Number:
    argument = _inexact(argument)
    growth = argument.imag if name in ("sin", "cos") else argument
    if name not in ("log", "atan") and abs(growth) > MAX_INEXACT_BITS:
        raise NoValueError
    value = getattr(_thread.mp, name)(argument)
    return _settled(value, value if name == "exp" else argument)


def _floor(value: Number) -> Fraction:
    if not is_real(value):
        raise NoValueError
    return Fraction(math.floor(value) if isinstance(value, Fraction) else int(_thread.mp.floor(value)))


def _binomial(top: Number, count: int) -> Number:
    if isinstance(top, Fraction) and top.denominator == 1 and top >= 0:
        if top.numerator.bit_length() * count > MAX_EXACT_BITS:
            raise NoValueError
        return Fraction(math.comb(top.numerator, count))
    if count > _MAX_BINOMIAL_FACTORS:
        raise NoValueError
    factors = (add(top, Fraction(-step)) for step in range(count))
    return reduce(multiply, factors, Fraction(1, math.factorial(count)))


def _count(value: Number) -> int:
    if not isinstance(value, Fraction) or value.denominator != 1 or not 0 <= value <= MAX_FACTORIAL:
        raise NoValueError
    return value.numerator


def _exact(value: Fraction) -> Fraction:
    if bits_of(value) > MAX_EXACT_BITS:
        raise NoValueError
    return value


def _inexact(value: Number) -> Number:
    if not isinstance(value, Fraction):
        return _thread.mp.convert(value)
    if bits_of(value) > MAX_INEXACT_BITS:
        raise NoValueError
    return _thread.mp.mpf(value.numerator) / value.denominator


def _is_noise(part: Number, scale: Number) -> bool:
    return not part or _thread.mp.mag(part) < _thread.mp.mag(scale) - _COMPARED_BITS


def _settled(value: Number, scale: Number) -> Number:
    """A result without its rounding noise, so that sin(pi) is 0 and the root of 9 is the integer 3."""
    mp = _thread.mp
    if not mp.isfinite(value):
        raise NoValueError
    real, imaginary = (mp.zero if _is_noise(part, scale) else part for part in (value.real, value.imag))
    value = mp.mpc(real, imaginary) if imaginary else real
    if value and abs(mp.mag(value)) > MAX_INEXACT_BITS:
        raise NoValueError
    if not imaginary and _is_noise(real - mp.nint(real), real):
        return Fraction(int(mp.nint(real)))
    return value
