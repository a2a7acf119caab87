"""An integral's estimate by strips: Riemann sums, and the midpoint, trapezoidal and Simpson's rules."""

import sympy
from sympy import Expr, S

from nms.programs.claims import Equation
from nms.programs.methods.bounded import substitute, whole
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, all_operations, operation
from nms.programs.values import Formula, Number
from nms.topics.calculus.regions import Plot

_BY_INITIAL: dict[str, str] = {}


def _rule(name: str, cues: str, weights: dict[Expr, Expr], group: int = 1) -> None:
    """`weights` are by the place within a group of strips, from 0 to 1."""
    _BY_INITIAL[name[0].upper()] = name

    @operation(f"the {name.replace('_', ' ')} for {{0}} with {{1}} strips", cues=cues, check=EXACT, name=name)
    def estimate(curve: Plot, strips: Number | Equation) -> Expr:
        count, (low, high) = whole(strips.parts[-1], 1, 100), curve.interval
        require(count % group == 0)
        width = (high - low) / (count // group)
        places = (
            (low + (start + at) * width, weight) for start in range(count // group) for at, weight in weights.items()
        )
        return width * sympy.Add(
            *(weight * substitute(only(curve.graphs), {curve.letter: at}) for at, weight in places)
        )


_rule("left_sum", "left", {S.Zero: S.One})
_rule("right_sum", "right", {S.One: S.One})
_rule("midpoint_rule", "midpoint|中点", {S.Half: S.One})
_rule("trapezoidal_rule", "trapez|梯形", {S.Zero: S.Half, S.One: S.Half})
_rule("simpson_rule", "simpson|辛普森", {S.Zero: S.One / 6, S.Half: S(2) / 3, S.One: S.One / 6}, group=2)


@operation("the sum {1} for {0}", cues="sums?\\b|endpoint|left|right|estimat|approxim", check=EXACT)
def named_sum(curve: Plot, name: Formula) -> Expr:
    """`L_4` is the left sum with four strips, and so on for R, M, T and S."""
    require((tree := name.given.tree).content == "_" and tree.children[0].content in _BY_INITIAL)
    require(tree.children[1].is_integer)
    return all_operations()[_BY_INITIAL[tree.children[0].content]].function(curve, Number(S(tree.children[1].content)))
