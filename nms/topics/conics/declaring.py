"""Two ways to declare an operation of geometry. Either takes givens as they are written, and other operations' values.

A construction is plain geometry on shapes. It gives an exact result if its arguments are known, and otherwise a
description for `determine` to work on. A description only ever builds a tree.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from nms.programs.claims import Equation
from nms.programs.registry import EXACT, Check, Worked, operation
from nms.programs.values import Formula, Number, Point, Value
from nms.topics.conics.exact import exact_values
from nms.topics.conics.kinds import (
    Curve,
    Described,
    Fact,
    Goal,
    Measure,
    Outline,
    Parametric,
    Several,
    Spot,
    Straight,
    tree_of,
)
from nms.topics.conics.scalars import Scalar
from nms.topics.conics.scene import rule, sorts_of
from nms.topics.conics.shapes import Central, Implicit, Line, Parabola, Polygon, Vec
from nms.topics.conics.trees import Tree, has_only_letters, unknowns_in

_F = TypeVar("_F", bound=Callable[..., Any])
Sorts = tuple[Any, ...]

POINT, LINE, CONIC, MEASURE, FACT = (Vec,), (Line,), (Central,), (Scalar,), (Fact,)
CURVE = (Line, Central)

# The kinds of value that stand for each sort. The first is that of a result.
_KINDS: dict[Any, tuple[type[Value], ...]] = {
    Vec: (Spot, Point),
    Line: (Straight, Equation),
    Polygon: (Outline,),
    Scalar: (Measure, Several, Number),
    Fact: (Fact,),
    Goal: (Goal, Straight, Curve),
    **dict.fromkeys((Central, Parabola, Implicit), (Curve, Equation)),
}


def construction(
    phrase: str, cues: str, *, cost: int | None = 1, symmetric: bool = False, check: Check = EXACT, name: str = ""
) -> Callable[[_F], _F]:
    def register(function: _F) -> _F:
        head = name or function.__name__
        *sorts, (result, *_) = sorts_of(rule(head)(function)).values()
        kind: Any = _KINDS[result][0]

        def construct(*values: Value) -> Value | Worked:
            tree, words = (head, *map(tree_of, values, sorts)), phrase.format(*(each.tex() for each in values))
            if kind is Outline or not values:
                return kind(tree, words)
            if unknowns_in(tree) or not has_only_letters(tree):
                described = Parametric if kind is Measure and has_only_letters(tree) else kind
                return Worked(described(tree, words), "consider")
            known = exact_values(tree)
            if kind is not Measure:
                return kind(tree, words, known)
            return known[0] if len(known) == 1 else Several(tuple(each.parts[0] for each in known), made=tree)

        _sign(construct, sorts, Number | Several | Parametric if kind is Measure else kind)
        is_quiet = kind is Outline or not sorts
        operation(phrase, check=check, cues=cues, cost=cost, symmetric=symmetric, quiet=is_quiet, name=head)(construct)
        return function

    return register


def description(phrase: str, cues: str, *sorts: Sorts, gives: Sorts = FACT, name: str = "") -> Callable[[_F], _F]:
    """The function takes trees, and returns one. For a fact it returns a list of those that hold together."""

    def register(function: _F) -> _F:
        kind: Any = _KINDS[gives[0]][0]

        def describe(*values: Value) -> Described:
            tree = function(*map(tree_of, values, sorts))
            words = phrase.format(*(each.tex() for each in values))
            described: Described = kind(("all", *tree) if kind is Fact else tree, words)
            return described

        _sign(describe, sorts, kind)
        operation(phrase, check=EXACT, cues=cues, cost=None, quiet=True, name=name or function.__name__)(describe)
        return function

    return register


def alias(name: str, phrase: str, cues: str, head: str, *sorts: Sorts, gives: Sorts = FACT) -> None:
    """A description that only puts a head on its arguments."""

    def headed(*trees: Tree) -> Tree | list[Tree]:
        return [(head, *trees)] if gives == FACT else (head, *trees)

    description(phrase, cues, *sorts, gives=gives, name=name)(headed)


def _sign(function: Any, sorts: Sequence[Sorts], returns: Any) -> None:
    """Give a function of `*values` the signature that the registry reads."""
    kinds = [reduce(or_, (kind for sort in each for kind in _KINDS[sort]), Formula) for each in sorts]
    names = [f"argument_{place}" for place in range(len(sorts))]
    function.__signature__ = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
    )
    function.__annotations__ = {**dict(zip(names, kinds, strict=True)), "return": returns}
