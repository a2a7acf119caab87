"""Floating-point results written as the exact numbers that they are.

The geometry is computed in floats, for speed. A result counts only if it is a fraction or a simple surd to within
rounding, which an arbitrary float is less than once in a thousand times.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

TOLERANCE = 1e-10
LARGEST = 1e6
_CHANCE = 1e-5  # How often a convergent of an arbitrary float may pass for its value.
_ROUNDING = 1e-15
_LARGEST_DENOMINATOR = 100_000
_SURD_DENOMINATORS = range(1, 13)
_ROOTS = sorted((math.sqrt(n) % 1, n) for n in range(2, 1500) if math.isqrt(n) ** 2 != n)


class InexactError(ArithmeticError):
    """A float is no fraction and no simple surd."""


def fraction_of(value: float) -> Fraction | None:
    """The first convergent of the continued fraction that is far closer than its size explains."""
    if not abs(value) < LARGEST:
        return None
    rest, top, bottom, last_top, last_bottom = value, 1, 0, 0, 1
    while True:
        whole = math.floor(rest)
        top, bottom, last_top, last_bottom = whole * top + last_top, whole * bottom + last_bottom, top, bottom
        error = abs(value - top / bottom) + _ROUNDING * abs(value)
        if error < min(TOLERANCE * max(1, abs(value)), _CHANCE / bottom**2):
            return Fraction(top, bottom)
        if rest == whole or bottom > _LARGEST_DENOMINATOR:
            return None
        rest = 1 / (rest - whole)


def number_tex(value: float) -> str:
    r"""Such as `\frac{3}{2}`, `2\sqrt{3}`, `\frac{1+\sqrt{5}}{2}` or `\sqrt{6}-\sqrt{2}`."""
    if (tex := _recognise(value)) is None:
        raise InexactError(value)
    return tex


def angle_tex(radians: float) -> str:
    degrees = fraction_of(math.degrees(radians))
    if degrees is None or degrees.denominator > 2:
        raise InexactError(radians)
    return rf"{float(degrees):g}^\circ"


def point_tex(point: complex) -> str:
    return f"({number_tex(point.real)},{number_tex(point.imag)})"


def sum_tex(*terms: tuple[float, str]) -> str:
    """Multiples of monomials, added up: `(2, "x"), (-1, "y"), (0, "")` gives `2x-y`."""
    written = ""
    for coefficient, monomial in terms:
        factor = number_tex(abs(coefficient))
        if factor == "0":
            continue
        if not factor.startswith(r"\frac") and ("+" in factor or "-" in factor):
            factor = f"({factor})"
        written += ("-" if coefficient < 0 else "+") + ("" if factor == "1" and monomial else factor) + monomial
    return written.removeprefix("+") or "0"


def set_tex(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else rf"\{{{','.join(items)}\}}"


def interval_tex(low: float, high: float, has_low: bool, has_high: bool) -> str:
    if low == high:
        return rf"\{{{number_tex(low)}\}}"
    start = r"(-\infty" if low == -math.inf else ("[" if has_low else "(") + number_tex(low)
    end = r"+\infty)" if high == math.inf else number_tex(high) + ("]" if has_high else ")")
    return f"{start},{end}"


@lru_cache(maxsize=4096)
def _recognise(value: float) -> str | None:
    if not abs(value) < LARGEST:
        return None
    if (fraction := fraction_of(value)) is not None:
        return ("-" if fraction < 0 else "") + _over(str(abs(fraction.numerator)), fraction.denominator)
    if square := fraction_of(value * value):
        return ("-" if value < 0 else "") + _root_tex(square)
    if surd := _surd(value):
        whole, sign, radicand, denominator = surd
        return _over(f"{whole}{sign}{_root_tex(Fraction(radicand))}", denominator)
    return _two_roots(value) if value > 0 else None


def _surd(value: float) -> tuple[int, str, int, int] | None:
    """The parts of (whole ± √radicand) / denominator, found by the root's fractional part."""
    for denominator in _SURD_DENOMINATORS:
        for sign, direction in (("+", 1), ("-", -1)):
            part = direction * value * denominator % 1
            nearest, radicand = _ROOTS[bisect_left(_ROOTS, (part - TOLERANCE, 0)) % len(_ROOTS)]
            if abs(nearest - part) < TOLERANCE:
                return round(value * denominator - direction * math.sqrt(radicand)), sign, radicand, denominator
    return None


def _two_roots(value: float) -> str | None:
    """√m ± √n, whose square is m + n ± 2√(mn)."""
    if not (surd := _surd(value * value)):
        return None
    whole, sign, radicand, denominator = surd
    gap = math.isqrt(max(whole**2 - radicand, 0))
    if gap**2 != whole**2 - radicand:
        return None
    return sign.join(_root_tex(Fraction(whole + side * gap, 2 * denominator)) for side in (1, -1))


def _root_tex(square: Fraction) -> str:
    outside, inside = Fraction(1, square.denominator), square.numerator * square.denominator
    for factor in range(2, min(math.isqrt(inside), 1000) + 1):
        while inside % factor**2 == 0:
            outside, inside = outside * factor, inside // factor**2
    multiple = "" if outside.numerator == 1 else outside.numerator
    return _over(rf"{multiple}\sqrt{{{inside}}}", outside.denominator)


def _over(numerator: str, denominator: int) -> str:
    return numerator if denominator == 1 else rf"\frac{{{numerator}}}{{{denominator}}}"
