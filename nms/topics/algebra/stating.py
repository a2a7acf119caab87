"""Statements that a question makes in words."""

from itertools import combinations
from typing import Any

from sympy import Expr, S, pi

from nms.programs.claims import Equation, Inequality, System
from nms.programs.refusals import require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Term
from nms.tex.node import branch
from nms.topics.arithmetic.operations import tree_of


def _linked(sign: str, left: Term, right: Term) -> dict[str, Any]:
    tree = branch("relation", sign, left=tree_of(left), right=tree_of(right))
    return {"conditions": left.conditions + right.conditions, "tree": tree}


@operation(
    "{0} = {1}",
    cues=r"equal|same|(?:is|are|be|gives?|get|of) [$\d-]|result|reach|when|等于|相等|[为是] ?[$\d-]",
    check=EXACT,
    symmetric=True,
    quiet=True,
)
def equal(left: Term, right: Term) -> Equation:
    return Equation(left.expr, right.expr, **_linked("=", left, right))


@operation("{0} < {1}", cues="than|exceed|below|above|positive|negative|大于|小于|正|负", check=EXACT, quiet=True)
def less(left: Term, right: Term) -> Inequality:
    return Inequality(left.expr, right.expr, "<", **_linked("<", left, right))


@operation(
    r"{0} \le {1}",
    cues="at most|at least|or equal|no more|no less|not exceed|non-?negative|不大于|不小于|不超过",
    check=EXACT,
    quiet=True,
)
def at_most(left: Term, right: Term) -> Inequality:
    return Inequality(left.expr, right.expr, r"\le", **_linked(r"\le", left, right))


def _with(system: System, more: list[Inequality]) -> System:
    return System((*system.relations, *more), conditions=system.conditions)


@operation("{0} with positive unknowns", cues="positive|length|side|正", check=EXACT, quiet=True)
def all_positive(system: System) -> System:
    return _with(system, [Inequality(S.Zero, letter, "<") for letter in system.letters])


@operation("{0} with nonzero unknowns", cues="non-? ?zero|not zero|非零|不为", check=EXACT, quiet=True)
def all_nonzero(system: System) -> System:
    return _with(system, [Inequality(letter, S.Zero, r"\ne") for letter in system.letters])


@operation("{0} with distinct unknowns", cues="distinct|different|unequal|不相等|不同|互异", check=EXACT, quiet=True)
def all_distinct(system: System) -> System:
    require(len(system.letters) > 1)
    return _with(system, [Inequality(*pair, r"\ne") for pair in combinations(system.letters, 2)])


@operation("the value in {0}", check=EXACT, quiet=True, cost=2)
def stated(fact: Equation | System) -> Expr:
    """The number that a length or an angle is said to be, as in AB=8. An angle keeps its degrees."""
    value = fact.parts[-1]
    require(value.is_number and all(part.is_Symbol or part.is_Mul or part == value for part in fact.parts))
    return value * 180 / pi if fact.tree and any(node.content == "°" for node in fact.tree.walk()) else value
