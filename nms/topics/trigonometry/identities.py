"""Trigonometric expressions in the form that is asked for."""

from collections.abc import Callable

import sympy
from sympy import Expr
from sympy.simplify.fu import TR1, TR2, TR5, TR7, TR8, TR9

from nms.programs.methods.bounded import expanded
from nms.programs.methods.roots import TRIGONOMETRIC
from nms.programs.methods.samples import agree
from nms.programs.refusals import require, sympy_may_refuse
from nms.programs.registry import operation
from nms.programs.values import Expression, Term


def _is_same(result: Term, formula: Expression) -> bool | None:
    return agree(formula.expr, result.expr, formula.conditions)


def _identity(name: str, phrase: str, cues: str, change: Callable[[Expr], Expr]) -> None:
    @operation(f"{{0}} {phrase}", cues=cues, check=_is_same, name=name)
    def rewrite(formula: Expression) -> Expr:
        require(formula.expr.has(TRIGONOMETRIC) and sympy.count_ops(formula.expr) <= 20)
        with sympy_may_refuse():
            require((changed := change(formula.expr)) != formula.expr)
        return changed


def _lowered(expr: Expr) -> Expr:
    top, bottom = (expanded(TR8(expanded(TR7(TR5(part, max=8))))) for part in TR2(TR1(expr)).as_numer_denom())
    return expanded(TR8(top)) / expanded(TR8(bottom))


_identity(
    "product_to_sum",
    "as a sum",
    "product.to.sum|product as a sum|product to a sum|积化和差",
    lambda e: expanded(TR8(e)),
)
_identity("sum_to_product", "as a product", "sum.to.product|as a product|sum to a product|和差化积", TR9)
_identity(
    "lower_powers", "without powers", "reduc.{0,30}power|power.reduc|exponent no higher|first power|降幂", _lowered
)
_identity(
    "expand_angles",
    "in ratios of single angles",
    "in terms of|expand|(?:sum|difference|double).{0,15}formula|展开",
    sympy.expand_trig,
)
