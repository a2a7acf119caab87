"""A formula as a polynomial in the letter that convention makes its variable."""

import sympy
from sympy import Expr, Poly, Symbol

from nms.programs.claims import Equation
from nms.programs.methods.bounded import polynomial
from nms.programs.refusals import require
from nms.programs.values import Expression, Function, X, Y, letters_of
from nms.programs.work import remembered

Polynomial = Expression | Function
_USUAL_VARIABLES = sympy.symbols(r"x z y t n \theta")


def variable_of(formula: Expr | Polynomial) -> Symbol:
    """A function's own variable, or else by convention the letter that is no parameter."""
    if isinstance(formula, Function):
        return formula.variable
    if isinstance(formula, Expression):  # Its letters may be left only in its conditions.
        letters = formula.letters or letters_of(*(condition.expr for condition in formula.conditions))
    else:
        letters = letters_of(formula)
    usual = letters if len(letters) == 1 else [letter for letter in _USUAL_VARIABLES if letter in letters]
    require(usual or not letters)
    return usual[0] if usual else X


@remembered
def as_poly(expr: Expr, least_degree: int = 1) -> Poly:
    poly = polynomial(expr, variable_of(expr), 120)
    require(poly.degree() >= least_degree)
    return poly


def numerator_poly(formula: Polynomial | Equation, least_degree: int = 2) -> Poly:
    require(not (isinstance(formula, Equation) and {X, Y} <= set(formula.letters)))
    return as_poly(formula.expr.as_numer_denom()[0], least_degree)
