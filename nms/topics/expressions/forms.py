"""Evaluating a formula, and writing it in another form."""

import sympy
from sympy import Expr

from nms.programs.methods.exact import tidy
from nms.programs.registry import EXACT, operation
from nms.programs.values import Matrix, Number, Region


@operation("the value of {0}", check=EXACT)
def evaluate(formula: Number | Matrix | Region) -> Expr | sympy.MatrixBase | sympy.Set:
    if isinstance(formula, Region):
        return formula.members
    return formula.entries.applyfunc(tidy) if isinstance(formula, Matrix) else tidy(formula.expr)
