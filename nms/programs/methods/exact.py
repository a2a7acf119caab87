"""Numbers in their simplest exact form, found from their digits where algebra would be slow."""

import math
from fractions import Fraction

import mpmath
import sympy
from sympy import Expr

from nms.programs.methods.bounded import cancelled, expanded
from nms.programs.refusals import require, sympy_may_refuse
from nms.programs.work import attempt, note_unproved, remembered

DIGITS = 50


def recognise(value: complex, tolerance: float = 1e-11) -> Expr | None:
    """The simple number that a float is: a fraction, a root of one, a multiple of pi, or a quadratic surd."""
    if not math.isfinite(abs(value)):
        return None
    if abs(value.imag) > tolerance * max(1, abs(value)):
        real, imaginary = recognise(value.real, tolerance), recognise(value.imag, tolerance)
        return None if real is None or imaginary is None else real + sympy.I * imaginary
    number = value.real
    if not abs(number) < 0.01 / tolerance:
        return None
    if (fraction := _fraction(number, tolerance)) is not None:
        return fraction
    if fraction := _fraction(number / math.pi, 3 * tolerance):
        return fraction * sympy.pi
    if fraction := _fraction(number * number, 3 * tolerance):
        return sympy.sqrt(fraction) * (1 if number > 0 else -1)
    return _surd(mpmath.mpf(number), tolerance, round(tolerance**-0.22))


def _fraction(number: float, tolerance: float) -> Expr | None:
    """The denominator is kept so small that a float is unlikely to come this close by chance."""
    slack = tolerance * max(1, abs(number))
    fraction = Fraction(number).limit_denominator(max(1, int((1e-3 / slack) ** 0.5)))
    return sympy.Rational(fraction.numerator, fraction.denominator) if abs(fraction - number) <= slack else None


def _surd(number: mpmath.mpf, tolerance: float, largest: int) -> Expr | None:
    if not 1e-4 < abs(number) < 1e5:
        return None
    relation = mpmath.pslq([number * number, number, 1], tol=tolerance, maxcoeff=largest, maxsteps=100)
    if not relation or not relation[0] or (discriminant := relation[1] ** 2 - 4 * relation[0] * relation[2]) <= 0:
        return None
    centre = sympy.Rational(-relation[1], 2 * relation[0])
    return centre + (1 if number > float(centre) else -1) * sympy.sqrt(discriminant) / (2 * abs(relation[0]))


def from_digits(number: mpmath.mpf) -> Expr | None:
    """As `recognise`, for a real number known to `DIGITS` digits."""
    if abs(number) < 1e-40:
        return sympy.S.Zero
    if not 1e-12 < abs(number) < 1e20:
        return None
    sign = 1 if number > 0 else -1
    forms = ((abs(number), lambda q: q), (abs(number) / mpmath.pi, lambda q: q * sympy.pi), (number**2, sympy.sqrt))
    for value, rebuild in (*forms, (abs(number) / mpmath.pi**2, lambda q: q * sympy.pi**2)):
        exact = Fraction(*mpmath.libmp.to_rational(value._mpf_))
        fraction = exact.limit_denominator(10**9)
        if abs(fraction - exact) < 1e-40 * exact:
            return sign * rebuild(sympy.Rational(fraction.numerator, fraction.denominator))
    return _surd(number, 1e-36, 10**8)


def _is_plain(number: Expr) -> bool:
    """Whether a number is a sum of rational multiples of square roots, i and pi."""
    factors = (factor for term in sympy.Add.make_args(number) for factor in sympy.Mul.make_args(term))
    return all(
        (factor.is_Atom and not factor.is_Float)
        or (factor.is_Pow and factor.base.is_Integer and factor.exp.is_Rational)
        for factor in factors
    )


@remembered
def tidy(expr: Expr) -> Expr:
    """A number in its simplest form, or an expression as a polynomial or one fraction where that is quick."""
    if expr.is_Atom and not expr.is_Float:
        return expr
    with attempt(3_000):
        return _tidy_number(expr) if expr.is_number else cancelled(expr)
    return expr


def _tidy_number(number: Expr) -> Expr:
    if _is_plain(number):
        return number
    if number.has(sympy.I) and not number.has(sympy.Function, sympy.Float):
        with attempt(1_000):
            if _is_plain(opened := expanded(number)):
                return opened
    if any(part._prec < 133 for part in number.atoms(sympy.Float)):  # Fewer than 40 digits prove nothing.
        note_unproved()
    with mpmath.workdps(DIGITS):
        with sympy_may_refuse():
            digits = number.evalf(DIGITS, maxn=2 * DIGITS, chop=1e-45).as_real_imag()
        require(all(part.is_Number and part.is_finite for part in digits))
        real, imaginary = (from_digits(mpmath.mpf(part)) for part in digits)
    if real is not None and imaginary is not None and (real or imaginary or _may_be_zero(number)):
        return real + sympy.I * imaginary
    if number.has(sympy.Float):
        value = complex(*map(float, digits))
        if (simple := recognise(value, 1e-12)) is None:
            return number.evalf(DIGITS)
        note_unproved()
        return simple
    if number.has(sympy.Function):
        return number
    with sympy_may_refuse():
        return expanded(sympy.radsimp(sympy.sqrtdenest(number)))


def _may_be_zero(number: Expr) -> bool:
    """A number that is merely tiny has digits that can be trusted."""
    return bool(number.has(sympy.Float) or not number.is_comparable or number.evalf(5) == 0 or number.has(sympy.Add))
