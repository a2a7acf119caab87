"""Evaluating a formula, and writing it in another form."""

from typing import Any

from nms.algebra.programs.methods.exact import tidy
from nms.algebra.programs.registry import operation
from nms.algebra.programs.values import Calculation


@operation("evaluate {0}")
def evaluate(formula: Calculation) -> Any:
    return tidy(formula.expr)
