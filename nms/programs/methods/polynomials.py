"""A formula as a polynomial in the letter that convention makes its variable."""

from collections.abc import Callable

import sympy
from sympy import Expr, Poly, Symbol

from nms.programs.claims import Equation
from nms.programs.methods.bounded import polynomial, whole
from nms.programs.refusals import require
from nms.programs.values import Expression, Function, X, Y, letters_of
from nms.programs.work import remembered

Polynomial = Expression | Function
_USUAL_VARIABLES = sympy.symbols(r"x z y t n \theta")


def variable_of(expr: Expr) -> Symbol:
    """By convention, the letter that is no parameter."""
    letters = letters_of(expr)
    return letters[0] if len(letters) == 1 else next(letter for letter in _USUAL_VARIABLES if letter in letters)


@remembered
def as_poly(expr: Expr, least_degree: int = 1) -> Poly:
    poly = polynomial(expr, variable_of(expr), 120)
    require(poly.degree() >= least_degree)
    return poly


def numerator_poly(formula: Polynomial | Equation, least_degree: int = 2) -> Poly:
    require(not (isinstance(formula, Equation) and {X, Y} <= set(formula.letters)))
    return as_poly(formula.expr.as_numer_denom()[0], least_degree)


def integer_function(poly: Poly) -> Callable[[int], int]:
    """A polynomial with whole coefficients as a quick function of an int."""
    coefficients = [whole(coefficient) for coefficient in reversed(poly.all_coeffs())]
    return lambda at: sum(coefficient * at**power for power, coefficient in enumerate(coefficients))


def divided(dividend: Polynomial, divisor: Polynomial) -> tuple[Poly, Poly]:
    require(variable_of(dividend.expr) == variable_of(divisor.expr))
    top, bottom = as_poly(dividend.expr, 2), as_poly(divisor.expr)
    require(top.degree() > bottom.degree() and (len(dividend.letters) == 1 or top.degree() <= 20))
    return top.div(bottom)
