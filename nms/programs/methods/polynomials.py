"""A formula as a polynomial in the letter that convention makes its variable."""

import sympy
from sympy import Expr, Symbol

from nms.programs.refusals import require
from nms.programs.values import Expression, Function, X, letters_of

Polynomial = Expression | Function
_USUAL_VARIABLES = sympy.symbols(r"x z y t n \theta u s")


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
