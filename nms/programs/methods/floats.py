"""Expressions as quick floating-point functions. They are built from closures: no code is generated."""

import cmath
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import sympy
from sympy import Expr

from nms.programs.refusals import TooLarge, require, sympy_may_refuse
from nms.programs.work import remembered

Compiled = Callable[[Sequence[Any]], Any]

_ELEMENTARY = (
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "sinh",
    "cosh",
    "tanh",
    "asinh",
    "acosh",
    "atanh",
    "exp",
    "log",
)
_RECIPROCALS = {"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh", "sech": "cosh", "csch": "sinh"}
_NUDGE = 1e-11  # Rounding must not take a whole number below itself.
_PLAIN: dict[str, Callable[..., Any]] = {
    "Abs": abs,
    "Max": max,
    "Min": min,
    "Mod": operator.mod,
    "floor": lambda value: math.floor(value + _NUDGE),
    "ceiling": lambda value: math.ceil(value - _NUDGE),
    "factorial": lambda value: math.gamma(value + 1),
    "binomial": lambda top, bottom: math.gamma(top + 1) / math.gamma(bottom + 1) / math.gamma(top - bottom + 1),
    "gcd": lambda *values: math.gcd(*map(_integer, values)),
    "lcm": lambda *values: math.lcm(*map(_integer, values)),
    "conjugate": lambda value: value.conjugate(),
    "re": lambda value: value.real,
    "im": lambda value: value.imag,
    "StrictLessThan": operator.lt,
    "LessThan": operator.le,
    "StrictGreaterThan": operator.gt,
    "GreaterThan": operator.ge,
    "Equality": operator.eq,
    "Unequality": operator.ne,
    "And": lambda *truths: all(truths),
    "Or": lambda *truths: any(truths),
}


@remembered
def as_function(expr: Expr, letters: tuple[Expr, ...], is_complex: bool = False) -> Compiled:
    """A function of the letters' values, which is NaN where the expression has no value."""
    compiled = _compile(expr, letters, cmath if is_complex else math)

    def function(point: Sequence[Any]) -> Any:
        try:
            return compiled(point)
        except (ArithmeticError, ValueError, TypeError):
            return math.nan

    return function


@remembered
def approximate(number: Expr) -> complex:
    if number.is_Rational:
        require(number.p.bit_length() - number.q.bit_length() < 1_000, TooLarge)
        return complex(number.p / number.q)
    with sympy_may_refuse():
        return complex(number.evalf(20))


def ascending(numbers: Sequence[Expr]) -> list[Expr]:
    """Without repeats, by real and then imaginary part."""
    if not all(number.is_number for number in numbers):
        return list(dict.fromkeys(numbers))
    keyed: dict[tuple[Any, float], Expr] = {}
    for number in numbers:
        value = 0j if number.is_Integer else approximate(number)
        real = number.p if number.is_Integer else float(f"{value.real:.13g}")
        keyed.setdefault((real, round(value.imag, 11)), number)
    return [keyed[key] for key in sorted(keyed)]


def _integer(value: float) -> int:
    if value != int(value):
        raise ValueError
    return int(value)


def _compile(expr: Any, letters: tuple[Expr, ...], library: Any) -> Compiled:
    if expr in letters:
        return operator.itemgetter(letters.index(expr))
    if expr is sympy.true or (isinstance(expr, Expr) and expr.is_number):
        value: Any = 1 if expr is sympy.true else approximate(expr)
        value = value.real if not value.imag else value
        return lambda _: value
    if isinstance(expr, sympy.Piecewise):
        branches = [[_compile(part, letters, library) for part in pair.args] for pair in expr.args]
        return lambda point: next((value(point) for value, holds in branches if holds(point)), math.nan)
    parts = [_compile(argument, letters, library) for argument in expr.args]
    if expr.is_Add or expr.is_Mul:
        return _folded(parts, expr.is_Add)
    function = _function(expr, library)
    if len(parts) == 2:
        first, second = parts
        return lambda point: function(first(point), second(point))
    return lambda point: function(*[part(point) for part in parts])


def _folded(parts: list[Compiled], is_sum: bool) -> Compiled:
    if len(parts) == 1:
        return parts[0]
    first, second = _folded(parts[::2], is_sum), _folded(parts[1::2], is_sum)
    return (lambda point: first(point) + second(point)) if is_sum else (lambda point: first(point) * second(point))


def _function(expr: Any, library: Any) -> Callable[..., Any]:
    name = type(expr).__name__
    if name == "Pow":
        if library is cmath or expr.exp.is_Integer:
            return operator.pow
        if expr.exp.is_Rational and expr.exp.q % 2:  # The real root.
            is_odd = expr.exp.p % 2
            return lambda base, exponent: math.copysign(abs(base) ** exponent, base if is_odd else 1)
        return math.pow
    if name in _RECIPROCALS:
        reciprocal = getattr(library, _RECIPROCALS[name])
        return lambda value: 1 / reciprocal(value)
    if name in _ELEMENTARY:
        return getattr(library, name)
    require(name in _PLAIN)
    return _PLAIN[name]
