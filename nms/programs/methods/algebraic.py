"""Every root of a polynomial: in closed form where there is a simple one, and otherwise to 60 digits."""

from typing import Any

import numpy as np
import sympy
from sympy import Expr, Poly, Symbol

from nms.programs.methods.bounded import polynomial, power
from nms.programs.methods.exact import tidy
from nms.programs.methods.precise import NOISE, as_float, compare, digits_of, is_real, mp, summed
from nms.programs.refusals import Declined, TooLarge, require, sympy_may_refuse
from nms.programs.work import attempt, meter, remembered, spend

MAX_DEGREE = 36


def named(number: Expr) -> Expr:
    """The number in its simplest form, if that agrees with all its digits."""
    if number.is_Rational or not number.is_number:
        return tidy(number)
    value = digits_of(number)
    if not value:
        return sympy.S.Zero
    unproved, simple = meter.unproved, tidy(number)
    meter.unproved = unproved  # A guess from a few digits is held to them all.
    is_same = not simple.has(sympy.Float) and not summed([digits_of(simple), -value])
    return simple if is_same else as_float(value) if number.has(sympy.Float) else number


@remembered
def polynomial_roots(expr: Expr, letter: Symbol, is_complex: bool) -> list[Expr]:
    """Each as often as it is repeated. Roots with parameters are kept, real or not."""
    poly = polynomial(expr, letter, 400)
    require(poly.degree() <= MAX_DEGREE or (poly.length() == 2 and not is_complex), TooLarge)
    can_factor = 1 < poly.degree() <= MAX_DEGREE and poly.domain.is_Exact and not poly.domain.is_EX
    factors = poly.factor_list()[1] if can_factor else [(poly, 1)]
    found = [root for factor, times in factors for root in _of_factor(factor, is_complex) * times]
    return [root for root in found if is_complex or not root.is_number or is_real(root)]


def _of_factor(factor: Poly, is_complex: bool) -> list[Expr]:
    terms, degree = factor.all_coeffs(), factor.degree()
    if degree <= 1:
        return [named(-terms[1] / terms[0])] if degree == 1 else []
    if degree == 2 and factor.domain.is_Exact and not factor.has(sympy.Float):
        a, b, c = terms
        radical = sympy.sqrt(square := named(b * b - 4 * a * c))
        if square.is_Add and square.is_number and square.is_positive:
            with attempt(), sympy_may_refuse():
                radical = sympy.sqrtdenest(2 * sympy.sqrt(square / 4))
        return [named((-b + sign * radical) / (2 * a)) for sign in (-1, 1)]
    centre = -terms[1] / (degree * terms[0])
    if factor.domain.is_ZZ and centre and (moved := factor.to_field().shift(centre)).length() == 2:
        return [centre + root for root in _of_factor(moved, is_complex)]
    level = -terms[-1] / terms[0]
    if factor.length() == 2 and terms[-1] != 0 and not is_complex and not level.has(sympy.I):
        root = power(level, sympy.Rational(1, degree))
        return [root] if degree % 2 else [] if level.is_number and compare(level, sympy.S.Zero) < 0 else [-root, root]
    if factor.domain.is_Exact and not factor.domain.is_EX and len(layers := factor.decompose()) == 2:
        outer, inner = layers
        if outer.degree() == 2 and not is_complex:
            levels = polynomial_roots(outer.as_expr(), factor.gen, False)
            return [root for level in levels for root in polynomial_roots(inner.as_expr() - level, factor.gen, False)]
    require(all(term.is_number for term in terms))
    found = [as_float(root) for root in digit_roots([digits_of(term) for term in terms]) if is_complex or not root.imag]
    may_be_simple = degree <= 4 or factor.length() == 2 or not (factor.domain.is_ZZ or factor.domain.is_QQ)
    if factor.length() == 2 and terms[-1] != 0 and is_complex and is_real(level):
        return [*_of_factor(factor, False), *(named(root) for root in found if not is_real(root))]
    return [named(root) if may_be_simple else root for root in found]


def digit_roots(terms: list[Any]) -> list[Any]:
    """From coefficients, the highest first. Rounding scatters a repeated root, so neighbours are tried as one."""
    require(terms[0] and all(not term or 1e-100 < abs(term) < 1e100 for term in terms), TooLarge)
    spend(20 * len(terms) ** 2)
    guesses = np.roots([complex(term) for term in terms]).tolist()
    for radius in (1e-6, 1e-12, 1e-3, 5e-2):
        groups: dict[complex, list[complex]] = {}
        for guess in guesses:
            centre = next((each for each in groups if abs(each - guess) <= radius * abs(guess)), guess)
            groups.setdefault(centre, []).append(guess)
        found = [_polished(terms, sum(group) / len(group), len(group)) for group in groups.values()]
        if None not in found and all(summed([root, -other]) for at, root in enumerate(found) for other in found[:at]):
            return [root for root, group in zip(found, groups.values(), strict=True) for _ in group]
    raise Declined


def _polished(terms: list[Any], guess: complex, times: int) -> Any:
    """A root that is repeated so many times is a simple one of a derivative, where Newton's method is quick."""
    derivatives = [terms]
    for _ in range(times - 1):
        derivatives.append(
            [term * (len(last) - 1 - at) for last in derivatives[-1:] for at, term in enumerate(last[:-1])]
        )
    root = mp.mpmathify(guess if guess.imag else guess.real)
    for _ in range(8):
        value, slope = mp.polyval(derivatives[-1], root, derivative=True)
        root -= (step := value / slope if slope else 0)
        if abs(step) <= NOISE * abs(root):
            values = (summed([term * root**at for at, term in enumerate(each[::-1])]) for each in derivatives)
            return None if any(values) else summed([root])
    return None
