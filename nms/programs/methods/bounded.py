"""SymPy's arithmetic, refused by size before it starts."""

import math
from collections.abc import Mapping
from typing import Any

import sympy
from sympy import Expr

from nms.programs.refusals import TooLarge, Undefined, require, sympy_may_refuse

MAX_BITS = 60_000
MAX_FACTORIAL = 3_000
MAX_RADICAND_BITS = 200
MAX_MATRIX_POWER = 3_000
MAX_TERMS = 400


def whole(number: Any, least: float = -math.inf, most: float = math.inf) -> int:
    """A SymPy integer within bounds, as an int."""
    require(isinstance(number, sympy.Integer) and least <= number.p <= most)
    return int(number.p)


def power(base: Any, exponent: Expr) -> Any:
    if isinstance(base, sympy.MatrixBase):
        return _matrix_power(base, whole(exponent, -MAX_MATRIX_POWER, MAX_MATRIX_POWER))
    if exponent.is_Rational and base not in (0, 1, -1, sympy.I):
        bits = max((max(abs(part.p), part.q).bit_length() for part in base.atoms(sympy.Rational)), default=1)
        require(max(bits - 1, 1) * abs(exponent.p) <= MAX_BITS * exponent.q, TooLarge)
        require(exponent.q == 1 or bits <= MAX_RADICAND_BITS, TooLarge)
        if exponent.q > 1 and exponent.q % 2 and base.is_negative:  # The real root, as at school.
            return (-1) ** (exponent.p % 2) * (-base) ** exponent
    return base**exponent


def _matrix_power(base: Any, exponent: int) -> Any:
    require(base.is_square and (exponent >= 0 or base.det() != 0))
    base, result = base.inv() if exponent < 0 else base, sympy.ImmutableMatrix.eye(base.rows)
    for bit in f"{abs(exponent):b}":
        result = (result * result * base if bit == "1" else result * result).expand()
    return result


def factorial(number: Expr) -> Expr:
    if number.is_number:
        require(whole(number, 0) <= MAX_FACTORIAL, TooLarge)
        return sympy.Integer(math.factorial(number.p))
    return sympy.factorial(number)


def binomial(top: Expr, bottom: Expr) -> Expr:
    if top.is_Integer and bottom.is_Integer and top >= 0 and bottom >= 0:
        require(min(bottom, top - bottom) * top.p.bit_length() <= MAX_BITS, TooLarge)
        return sympy.Integer(math.comb(top.p, bottom.p))
    if bottom.is_number:
        count = whole(bottom, 0, 20)
        return sympy.Mul(*(top - step for step in range(count))) / math.factorial(count)
    return sympy.binomial(top, bottom)


def logarithm(argument: Expr, base: Expr = sympy.E) -> Expr:
    """Numbers are split into primes, so that their logarithms cancel."""

    def split(number: Expr) -> Expr:
        if number.is_Rational and number > 0 and max(number.p, number.q) < 10**12:
            return sympy.Add(*(count * sympy.log(prime) for prime, count in sympy.factorrat(number).items()))
        return sympy.log(number)

    return split(argument) / split(base)


_GUARDED: dict[type, Any] = {
    sympy.Pow: power,
    sympy.factorial: factorial,
    sympy.binomial: binomial,
    sympy.log: logarithm,
}


def substitute(expr: Any, values: Mapping[Any, Any]) -> Any:
    """`expr.subs(values)`, all at once and within the limits."""
    if expr in values:
        return values[expr]
    arguments = [substitute(argument, values) for argument in expr.args]
    if all(new is old for new, old in zip(arguments, expr.args, strict=True)):
        return expr
    if expr.func in _GUARDED:
        return _GUARDED[expr.func](*arguments)
    if expr.is_Add or expr.is_Mul:
        return expr.func(*arguments)
    with sympy_may_refuse():  # As a comparison of complex numbers does.
        return expr.func(*arguments)


def expanded(expr: Expr) -> Expr:
    if _term_count(expr) <= MAX_TERMS:
        return sympy.expand(expr, power_exp=False, log=False)
    is_plain = len(expr.free_symbols) == 1 and all(atom.is_Symbol or atom.is_Rational for atom in expr.atoms())
    require(is_plain and expr.is_polynomial() and degree_bound(expr, *expr.free_symbols) <= MAX_TERMS // 2, TooLarge)
    require(all(power.exp.is_Integer for power in expr.atoms(sympy.Pow)) and not expr.has(sympy.Function), TooLarge)
    return sympy.poly(expr).as_expr()  # Like terms are collected on the way.


def _term_count(expr: Expr) -> int:
    """A bound on the number of terms that expanding makes on its way."""
    counts = [_term_count(argument) for argument in expr.args]
    if expr.is_Pow and expr.exp.is_Rational and counts[0] > 1:
        times = min(abs(expr.exp.p) // expr.exp.q, MAX_TERMS)
        return math.comb(times + counts[0] - 1, times)
    if expr.is_Mul:
        return math.prod(counts)
    return sum(counts) if expr.is_Add else max(counts, default=1)


def polynomial(expr: Expr, letter: Expr, max_degree: int = 24) -> sympy.Poly:
    require(not expr.has(sympy.oo, -sympy.oo, sympy.zoo, sympy.nan) and expr.is_polynomial(letter))
    require(degree_bound(expr, letter) <= max_degree, TooLarge)
    with sympy_may_refuse():
        return sympy.Poly(expanded(expr), letter)


def degree_bound(expr: Expr, letter: Expr) -> int:
    if expr.is_Pow and expr.exp.is_Rational:
        return degree_bound(expr.base, letter) * abs(int(expr.exp.p))
    degrees = [degree_bound(argument, letter) for argument in expr.args]
    return sum(degrees) if expr.is_Mul else max(degrees, default=int(expr == letter))


def cancelled(expr: Expr) -> Expr:
    """One fraction in lowest terms."""
    numerator, denominator = map(expanded, expr.as_numer_denom())
    require(denominator != 0, Undefined, "division by zero is undefined")
    if denominator.is_number:
        return numerator / denominator
    require(all(degree_bound(numerator * denominator, letter) <= 60 for letter in expr.free_symbols), TooLarge)
    with sympy_may_refuse():
        return sympy.cancel(numerator / denominator)
