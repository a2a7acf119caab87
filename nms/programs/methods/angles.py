"""Equations in the sines and cosines of related angles, which are polynomials on the unit circle."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr, Symbol, pi

from nms.programs.methods.algebraic import MAX_DEGREE, digit_roots, named
from nms.programs.methods.bounded import substitute
from nms.programs.methods.precise import as_float, digits_of, mp, summed
from nms.programs.methods.reductions import kernels_of, multiples
from nms.programs.refusals import require

TRIGONOMETRIC = sympy.functions.elementary.trigonometric.TrigonometricFunction

_U = Symbol("_u")
_AS_WAVES = {
    sympy.tan: lambda angle: sympy.sin(angle) / sympy.cos(angle),
    sympy.cot: lambda angle: sympy.cos(angle) / sympy.sin(angle),
    sympy.sec: lambda angle: 1 / sympy.cos(angle),
    sympy.csc: lambda angle: 1 / sympy.sin(angle),
}


def waves_in(expr: Expr, letter: Symbol) -> list[Expr]:
    return [part for part in sympy.preorder_traversal(expr) if isinstance(part, TRIGONOMETRIC) and part.has(letter)]


def _even_waves(expr: Expr, letter: Symbol) -> list[Expr]:
    return [wave for wave in waves_in(expr, letter) if wave.args[0].diff(letter).is_number]


def is_periodic(expr: Expr, letter: Symbol) -> bool:
    return not expr.xreplace(dict.fromkeys(_even_waves(expr, letter), _U)).has(letter)


def period_of(exprs: Sequence[Expr], letter: Symbol) -> Expr:
    """One that they all share, though perhaps not the least."""
    slopes = [wave.args[0].diff(letter) for expr in exprs for wave in _even_waves(expr, letter)]
    require(slopes and all(is_periodic(expr, letter) for expr in exprs) and all(slope.is_real for slope in slopes))
    return 2 * pi / abs(multiples(slopes)[0])


def angles_of(expr: Expr, letter: Symbol) -> list[Expr]:
    """The isolated zeros of the numerator, from 0 up to the period."""
    speed = 2 * pi / period_of([expr], letter)
    require(expr.free_symbols == {letter} and _even_waves(expr, letter) == waves_in(expr, letter))
    quotients = {wave: _AS_WAVES[wave.func](*wave.args) for wave in waves_in(expr, letter) if wave.func in _AS_WAVES}
    top = substitute(expr, quotients).as_numer_denom()[0]
    require(all(isinstance(kernel, sympy.sin | sympy.cos) for kernel in kernels_of(top, (letter,))))
    series = _harmonics(top, letter, speed)
    if len(series) < 2:
        return []
    step = math.gcd(*(harmonic - min(series) for harmonic in series))
    require(step <= 400 and max(series) - min(series) <= step * MAX_DEGREE)
    terms = [series.get(harmonic, mp.zero) for harmonic in range(max(series), min(series) - 1, -step)]
    angles = [_angle(mp.arg(root)) for root in dict.fromkeys(digit_roots(terms)) if not summed([abs(root), -1])]
    return [(angle + 2 * turn * pi) / (step * speed) for angle in angles for turn in range(step)]


def _harmonics(expr: Expr, letter: Symbol, speed: Expr) -> dict[int, Any]:
    """The coefficient of each power of z, where z goes once round the unit circle in a period."""
    if not expr.has(letter):
        return {0: digits_of(expr)}
    if isinstance(expr, sympy.sin | sympy.cos):
        count = int(named(expr.args[0].diff(letter) / speed))
        phase = mp.expj(digits_of(substitute(expr.args[0], {letter: sympy.S.Zero})))
        phase *= -mp.j if isinstance(expr, sympy.sin) else 1
        return {count: phase / 2, -count: 1 / phase / 2}
    require(not expr.is_Pow or 0 < expr.exp <= MAX_DEGREE)
    series = {} if expr.is_Add else {0: mp.one}
    for part in [expr.base] * expr.exp.p if expr.is_Pow else expr.args:
        other, terms = _harmonics(part, letter, speed), defaultdict(list)
        products = ((first + second, series[first] * other[second]) for first in series for second in other)
        for harmonic, term in (*series.items(), *other.items()) if expr.is_Add else products:
            terms[harmonic].append(term)
        series = {harmonic: total for harmonic, each in terms.items() if (total := summed(each))}
        require(len(series) <= 4 * MAX_DEGREE)
    return series


def _angle(value: Any) -> Expr:
    """Within one turn: a fraction of it, or else named by the simplest of its cosine, sine and tangent."""
    value %= 2 * mp.pi
    share = Fraction(float(value / mp.pi)).limit_denominator(10**5)
    if not summed([value, -mp.pi * share.numerator / share.denominator]):
        return sympy.Rational(share) % 2 * pi
    forms: list[tuple[int, int, Expr]] = []
    for inverse, function in ((sympy.acos, mp.cos), (sympy.asin, mp.sin), (sympy.atan, mp.tan)):
        if not (ratio := named(as_float(abs(function(value))))).has(sympy.Float):
            forms.append((len(str(ratio)), len(forms), inverse(ratio)))
    quarter = int(2 * value / mp.pi)
    return (quarter + 1) // 2 * pi + (-1) ** quarter * min(forms)[2] if forms else as_float(value)
