"""A relation or a function that is given by its ordered pairs."""

import sympy
from sympy import Expr

from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.refusals import require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Written, yes_or_no
from nms.programs.writing import write


def _pairs(relation: Formula) -> set[tuple[Expr, Expr]]:
    tree = relation.given.tree
    tree = tree.children[1] if tree.content == "=" and len(tree.children) == 2 else tree
    require(tree.content == r"\{\}" and tree.children)
    require(all(pair.content == "()" and len(pair.children) == 2 for pair in tree.children))
    read = Reader(Scope()).scalar
    return {(read(pair.children[0], {}), read(pair.children[1], {})) for pair in tree.children}


@operation("the domain of {0}", cues="domain|定义域", check=EXACT)
def domain_of_pairs(relation: Formula) -> Written:
    return Written(write(sympy.FiniteSet(*(first for first, _ in _pairs(relation)))))


@operation("the range of {0}", cues="range|值域", check=EXACT)
def range_of_pairs(relation: Formula) -> Written:
    return Written(write(sympy.FiniteSet(*(second for _, second in _pairs(relation)))))


@operation("the inverse of {0}", cues="inverse|反函数", check=EXACT)
def inverse_of_pairs(relation: Formula) -> Written:
    swapped = sympy.ordered((second, first) for first, second in _pairs(relation))
    return Written(r"\{" + ",".join(f"({write(first)},{write(second)})" for first, second in swapped) + r"\}")


@operation("whether {0} is a function", cues="function|函数", check=EXACT)
def pairs_are_function(relation: Formula) -> Written:
    return yes_or_no(len(dict(pairs := _pairs(relation))) == len(pairs))


@operation("whether {0} is one-to-one", cues="one.to.one|一一", check=EXACT)
def pairs_are_one_to_one(relation: Formula) -> Written:
    pairs = _pairs(relation)
    return yes_or_no(len(dict(pairs)) == len(pairs) == len({second for _, second in pairs}))
