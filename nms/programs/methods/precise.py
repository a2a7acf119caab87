"""Values to 60 digits, by the school's rules: enough to tell a root from a near miss, and a pole from a large value.

What cancels to the last 15 of those digits is zero. A number that is merely small is not.
"""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import mpmath
import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Congruence, Relation
from nms.programs.refusals import TooLarge, require
from nms.programs.work import remembered, spend

PRECISION = 60
mp = mpmath.mp.clone()
mp.dps = PRECISION
NOISE = mp.mpf(10) ** (15 - PRECISION)

Place = Mapping[Symbol, Any]  # Each letter's value: a number of SymPy's or of mpmath's.

_QUOTIENTS = {"tan": ("sin", "cos"), "cot": ("cos", "sin"), "sec": (None, "cos"), "csc": (None, "sin")}
_HYPERBOLIC = [f"{arc}{name}h" for arc in ("", "a") for name in ("sin", "cos", "tan", "cot", "sec", "csc")]
_AS_IN_MPMATH = {"fabs", "conj", "re", "im", "arg", "sign", "exp", "atan", "acot", "asec", "acsc", "erf", "binomial"}
_AS_IN_MPMATH |= {*_HYPERBOLIC}
_SIGNS = {"==": (0,), "=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), r"\le": (-1, 0), ">": (1,), ">=": (0, 1)}


def value_at(expr: Expr, place: Place, is_complex: bool = False) -> Any:
    """None where the expression is undefined, which over the reals includes the square root of -1."""
    try:
        return _value(expr, place, is_complex)
    except (ZeroDivisionError, ValueError):
        return None


@remembered
def digits_of(number: Expr) -> Any:
    value = value_at(number, {}, True)
    require(value is not None)
    return value


def is_real(number: Expr) -> bool:
    return bool(number.is_Rational or not digits_of(number).imag)


def compare(first: Expr, second: Expr) -> int:
    """The sign of the difference of two real numbers."""
    if first.is_Rational and second.is_Rational:
        gap = first.p * second.q - second.p * first.q
    else:
        gap = summed([digits_of(first), -digits_of(second)]).real if first != second else 0
    return (gap > 0) - (gap < 0)


def in_order(numbers: Iterable[Expr]) -> list[Expr]:
    """Without repeats, by real and then imaginary part. Of equals, the simplest stays."""
    numbers = list(dict.fromkeys(numbers))
    if not all(number.is_number for number in numbers):
        return numbers
    if all(number.is_Integer for number in numbers):
        return sorted(numbers, key=int)
    kept: list[Expr] = []
    for number in sorted(numbers, key=lambda number: (mp.mpf(digits_of(number).real, dps=42), digits_of(number).imag)):
        if not kept or summed([digits_of(number), -digits_of(kept[-1])]):
            kept.append(number)
        elif number.is_Rational or kept[-1].has(sympy.Float):
            kept[-1] = number
    return kept


def holds(relation: Relation, place: Place, is_complex: bool = False) -> bool:
    """It does not where a side is undefined."""
    left, right = (value_at(side, place, is_complex) for side in relation.parts)
    if left is None or right is None:
        return False
    gap = summed([left, -right])
    if isinstance(relation, Congruence):
        return not gap.imag and not summed([gap, -relation.modulus * mp.nint(gap / relation.modulus)])
    if relation.sign == r"\ne":
        return bool(gap)
    return not gap.imag and mp.sign(gap) in _SIGNS[relation.sign]


def as_float(value: Any) -> Expr:
    real, imaginary = (sympy.Float(part._mpf_, PRECISION) if part else 0 for part in (value.real, value.imag))
    return real + imaginary * sympy.I


def between(places: Iterable[Expr]) -> list[Expr]:
    """A fraction in each gap that some real numbers leave, and beyond both ends. None is a whole number."""
    if not (values := [digits_of(place) for place in in_order(places)]):
        return [sympy.Rational(3, 8)]
    fractions = []
    for low, high in pairwise([values[0] - 2 - abs(values[0]) / 8, *values, values[-1] + 2 + abs(values[-1]) / 8]):
        scale = 2 ** max(0, int(mp.log(4 / (high - low), 2)) + 1)
        fractions.append(sympy.Rational(2 * int(mp.floor((low + high) / 2 * scale)) + 1, 2 * scale))
    return fractions


def samples(letters: Sequence[Symbol], count: int = 25) -> Iterator[Place]:
    """Seeded values of many sizes and of both signs. Those after the 25th are whole numbers."""
    generator = random.Random(0)
    for turn in range(count if letters else 1):
        scale, low = (3, 1, 10, 0.2, 100)[turn % 5], -(turn % 3 == 2)
        draws = [scale * generator.uniform(low, 1) for _ in letters]
        yield {letter: mp.mpf(round(draw) if turn >= 25 else draw) for letter, draw in zip(letters, draws, strict=True)}


def summed(terms: list[Any]) -> Any:
    total = mp.fsum(terms)
    return _chopped(total, max(map(abs, terms))) if mp.isfinite(total) else total


def _chopped(value: Any, scale: Any) -> Any:
    real, imaginary = (part if abs(part) > NOISE * scale else mp.zero for part in (value.real, value.imag))
    return mp.mpc(real, imaginary) if imaginary else real


def _value(expr: Any, place: Place, is_complex: bool) -> Any:
    spend(1)
    if expr.is_Rational:
        return mp.mpf(expr.p) / expr.q
    if expr.is_Symbol:
        require(expr in place)
        return digits_of(place[expr]) if isinstance(place[expr], Expr) else place[expr]
    inner = partial(_value, place=place, is_complex=is_complex)
    if isinstance(expr, sympy.Piecewise):
        return inner(next((value for value, condition in expr.args if _is_true(condition, inner)), sympy.nan))
    if expr is sympy.nan or expr is sympy.zoo:
        raise ValueError
    if expr.is_Atom:
        return mp.j if expr is sympy.I else mp.mpf(float(expr) if expr.is_infinite else expr.evalf(PRECISION))
    parts = [inner(argument) for argument in expr.args]
    if expr.is_Add:
        return summed(parts)
    value = (
        mp.fprod(parts) if expr.is_Mul else _power(expr, *parts) if expr.is_Pow else _call(expr.func.__name__, parts)
    )
    value = _chopped(value, abs(value)) if isinstance(value, mp.mpc) else value
    if value.imag and not is_complex and not any(part.imag for part in parts):
        raise ValueError
    return value


def _is_true(condition: Any, inner: Any) -> bool:
    if condition.is_Relational:
        return mp.sign(summed([inner(condition.lhs), -inner(condition.rhs)])) in _SIGNS[condition.rel_op]
    require(condition is sympy.true or isinstance(condition, sympy.And | sympy.Or))
    return (any if isinstance(condition, sympy.Or) else all)(_is_true(part, inner) for part in condition.args)


def _power(expr: Expr, base: Any, exponent: Any) -> Any:
    require(abs(exponent) < 1e12, TooLarge)
    if not base and exponent.real <= 0:
        raise ZeroDivisionError
    if expr.exp.is_Rational and expr.exp.q % 2 and not base.imag and base.real < 0:  # The real root.
        return (-1) ** (expr.exp.p % 2) * (-base) ** exponent
    return base ** _snapped(exponent)


def _snapped(value: Any) -> Any:
    """The nearest whole number, if only rounding keeps it from that."""
    return value if summed([value, -mp.nint(value)]) else mp.nint(value)


def _call(name: str, parts: list[Any]) -> Any:
    first = parts[0]
    if name in _QUOTIENTS:
        top, bottom = (_call(each, parts) if each else 1 for each in _QUOTIENTS[name])
        return top / bottom
    if name in ("sin", "cos", "exp", "sinh", "cosh", "factorial"):
        require(abs(first) < 1e12, TooLarge)
    if name in ("sin", "cos"):
        return _chopped(getattr(mp, name)(first), abs(first))
    if name in ("log", "asin", "acos", "floor", "ceiling", "frac", "factorial"):
        if name == "log" and not first:
            raise ValueError
        return getattr(mp, name.removesuffix("ing"))(_snapped(first))
    if name in ("Max", "Min", "Mod"):
        require(not any(part.imag for part in parts))
        return max(parts) if name == "Max" else min(parts) if name == "Min" else _snapped(first) % parts[1]
    name = {"Abs": "fabs", "conjugate": "conj"}.get(name, name)
    require(name in _AS_IN_MPMATH)
    return getattr(mp, name)(*parts)
