"""A phrase or a sentence in symbols, as it is said and before any arithmetic."""

import re

from nms.programs.claims import Equation, Relation, System
from nms.programs.conversions import value_of
from nms.programs.methods.exact import tidy
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Numbers, Several, Term, Written
from nms.tex.writer import to_tex
from nms.topics.algebra.checks import is_solved
from nms.topics.algebra.solving import facts_of, solutions

_TRANSLATE = (
    r"translat|(?:write|express) (?:\w+ ){0,3}(?:as )?an? (?:algebraic )?(?:expr|equat|inequal)|列式|列方程|代数式表示"
)


@operation("{0} in symbols", cues=_TRANSLATE, check=EXACT)
def in_symbols(said: Term | Relation) -> Written:
    require(said.tree and said.tree.children)
    assert said.tree
    tex = re.sub(r" \\cdot (?=[A-Za-z(])", "", to_tex(said.tree))
    return Written(re.sub(r"(\\[a-zA-Z]+) +(?=[a-zA-Z])| +", lambda gap: f"{gap[1]} " if gap[1] else "", tex))


@operation("{0} in symbols, and its value", cues=f"(?:{_TRANSLATE}).*(?:simplif|evaluat)", check=EXACT)
def translate_and_simplify(said: Term) -> Several:
    return Several.of(in_symbols(said), value_of(tidy(said.expr)))


def _solves(result: Several, said: Equation) -> bool | None:
    return is_solved(Numbers(result.parts[1:]), System((said,)))


@operation("{0} in symbols, and its solution", cues=f"(?:{_TRANSLATE}).*solv", check=_solves)
def translate_and_solve(said: Equation) -> Several:
    solved = solutions(facts_of(System((said,))), letter := only(said.letters))
    require(isinstance(solved, Numbers))
    return Several.of(in_symbols(said), Equation(letter, only(solved.parts)))
