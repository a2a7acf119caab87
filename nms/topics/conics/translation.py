"""Turns Conic10K's annotation of a training problem into the one program that follows the problem's text.

Whatever a formula of the text says is one pointer to that formula. The two are matched by their values in a `Trial`.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np

from nms.programs.program import Program
from nms.programs.refusals import Declined, require
from nms.programs.registry import all_operations
from nms.programs.search import TRANSLATORS
from nms.reading.question import Question
from nms.reading.statements import is_statement
from nms.topics.conics.annotation import UNREAD, Annotation
from nms.topics.conics.exact import numbers_of
from nms.topics.conics.figure import Trial
from nms.topics.conics.formulas import read, statements
from nms.topics.conics.retelling import COMPARISONS, retold
from nms.topics.conics.scalars import Scalar
from nms.topics.conics.scene import sort_of
from nms.topics.conics.shapes import Implicit, Line, Polygon, Vec
from nms.topics.conics.trees import Tree, branches, has_coordinates, subtrees, unknowns_in

_OPERATIONS = {
    **{"+": "measure_sum", "-": "measure_difference", "*": "measure_product", "/": "measure_ratio"},
    **{
        "abs": "measure_size",
        "sin": "measure_sine",
        "cos": "measure_cosine",
        "less": "is_less",
        "at most": "is_at_most",
    },
}
_FORMULA_HEADS = {
    *_OPERATIONS,
    *COMPARISONS,
    "^",
    "sqrt",
    "tan",
    "±",
    "number",
    "letter",
    "point",
    "line",
    "xy",
    "curve",
}
_FORMULA_HEADS |= {"x", "y", "distance", "angle_at", "line_through", "polygon", "triangle_of", "enclosed_area", "slope"}
_FORMULA_HEADS |= {"x_axis", "y_axis", "named", "x_coordinate", "y_coordinate", "same"}

Mark = tuple[Any, ...]


def translate(question: Question, content: str) -> list[Program]:
    with suppress(Declined), np.errstate(all="ignore"):
        return [_Translation(question).program(Annotation(content))]
    return []


TRANSLATORS["conic10k"] = translate


def _plainly_named(tree: Tree) -> Tree:
    r"""`F_{1}` as `F1`, and `\lambda` as `lambda`."""
    if tree[0] in ("letter", "point", "line"):
        return (tree[0], re.sub(r"'\((.*)\)", r"\g<1>1", re.sub(r"[\\_{}]", "", tree[1])))
    return tuple(_plainly_named(each) if isinstance(each, tuple) else each for each in tree)


def _mark(tree: Tree) -> Mark | None:
    """The same for trees that mean the same. None for one that no formula could stand for."""
    if any(each[0] not in _FORMULA_HEADS for each in subtrees(tree)):
        return None
    with suppress(Declined):
        head, numbers = _numbers(tree)
        return (head, *(f"{each + 0.0:.7g}" if abs(each) > 1e-12 else "0" for each in numbers))
    return None


def _numbers(tree: Tree) -> tuple[Any, list[float]]:
    if tree[0] in ("are_perpendicular", "are_parallel"):
        first, second = (each.direction if isinstance(each, Line) else each for each in map(Trial().value, tree[1:]))
        require(isinstance(first, Vec) and isinstance(second, Vec))
        return tree[0], [abs(first.dot(second)) / abs(first) / abs(second)]
    if tree[0] in COMPARISONS or tree[0] == "same":
        sides = [
            sum(each * (turn + 1) for turn, each in enumerate(numbers_of(Trial().value(side)))) for side in tree[1:]
        ]
        return (
            ("less", [sides[1] - sides[0]]) if tree[0] in ("less", "at most") else ("same", [abs(sides[1] - sides[0])])
        )
    value = Trial().value(tree)
    if isinstance(value, Implicit):
        return Implicit, [abs(value.level(Vec(np.float64(0.37), np.float64(0.71))))]
    if isinstance(value, Polygon):
        return Polygon, [abs(value.signed_area)]
    return sort_of(value), numbers_of(value)


class _Translation:
    def __init__(self, question: Question) -> None:
        self.givens = question.givens
        self.meanings: dict[Mark, list[int]] = {}
        self.trees: dict[int, Tree] = {}  # Of the givens that are points, curves or statements.
        self.names: set[Tree] = set()
        self.taken: list[int] = []
        for index, given in enumerate(self.givens):
            for sorts in ((Vec,), (Line,), (Polygon,), (Scalar,)):
                if sorts != (Scalar,) or not is_statement(given.tree):
                    self._learn(index, lambda: [read(given.tree, sorts)])  # noqa: B023
            if index not in self.trees and is_statement(given.tree):
                self._learn(index, lambda: statements(given.tree))  # noqa: B023

    def _learn(self, index: int, reading: Callable[[], list[Tree]]) -> None:
        with suppress(Declined):
            for tree in map(_plainly_named, reading()):
                if tree[0] == "curve" and any(each[0] == "point" for each in unknowns_in(tree)):
                    continue
                self.names |= {each for each in subtrees(tree) if each[0] in ("letter", "point", "line")}
                if tree[0] in ("named", "xy", "curve") or is_statement(self.givens[index].tree):
                    self.trees.setdefault(index, tree)
                for mark in filter(None, map(_mark, tree[1:] if tree[0] == "named" else [tree])):
                    self.meanings.setdefault(mark, []).append(index)

    def program(self, annotation: Annotation) -> Program:
        spare = [index for index, tree in self.trees.items() if tree[0] not in ("named", "xy", "curve")]
        placed = {tree[1]: tree[2] for tree in self.trees.values() if tree[0] == "named"}
        facts, queries = retold(annotation, self.names, placed, self._is_mentioned_once)
        stated = {index for fact in facts for index in self.meanings.get(_mark(fact) or (), [])}
        spare = [index for index in spare if index not in stated]
        told = list(dict.fromkeys(each for fact in facts if (each := self._fact(fact, spare)) is not None))
        told += [index for index in spare if index not in self.taken and self.trees[index][0] != "differ"]
        goal = reduce(lambda first, second: ("and_also", first, second), map(self._query, queries))
        if not told and isinstance(goal, tuple) and len(queries) == 1 and self._is_known(goal, queries[0]):
            return goal
        return ("determine", reduce(lambda rest, fact: ("where", fact, rest), reversed(told), goal))

    def _is_mentioned_once(self, letter: Tree) -> bool:
        return sum(len(self.givens[index].places) for index in self.meanings.get(_mark(letter) or (), [])) <= 1

    def _is_known(self, goal: Program, query: Tree) -> bool:
        operations = [
            each for each in _heads(goal) if all_operations()[each].quiet and each not in ("x_axis", "y_axis", "origin")
        ]
        placed = {tree[1] for tree in self.trees.values() if tree[0] == "named" and not unknowns_in(tree)}
        return not operations and set(unknowns_in(query)) <= placed

    def _fact(self, fact: Tree, spare: list[int]) -> Program | None:
        """A comparison that is not a formula of its own is a side condition, or a formula that was copied loosely."""
        if indices := self.meanings.get(_mark(fact) or ()):
            return None if indices[0] in self.taken else self._take(indices)
        if fact[0] == "differ" or (fact[0] in COMPARISONS and _is_algebra(fact) and not self._has_sign(spare)):
            return None
        taken = self.taken.copy()
        try:
            require(
                not (
                    spare
                    and _mark(fact)
                    and any(each[0] == "distance" for each in subtrees(fact))
                    and fact[0] in COMPARISONS
                    and self._is_copy(fact, spare[0])
                )
            )
            return self._program(fact)
        except Declined:
            self.taken = taken
            require(spare or fact == UNREAD or _is_algebra(fact))
            return self._take([spare.pop(0)]) if spare else None

    def _has_sign(self, spare: list[int]) -> bool:
        return False

    def _is_copy(self, fact: Tree, index: int) -> bool:
        return set(unknowns_in(fact)) == set(unknowns_in(self.trees[index]))

    def _query(self, query: Tree) -> Program:
        if query[0] == "line_through" and _mark(query):
            query = ("distance", *query[1:])
        if query[0] == "equation_of" and query[1][0] not in ("curve", "line", "line_through") and len(query[1]) > 1:
            query = query[1]
        self.is_asking = True
        return self._program(query)

    is_asking = False

    def _take(self, indices: list[int]) -> int:
        """A number that is written twice is two givens, which are taken in turn."""
        fresh = [each for each in indices if each not in self.taken or self.givens[each].kind != "number"] or indices
        self.taken.append(fresh[0])
        return fresh[0]

    def _program(self, tree: Tree) -> Program:
        if tree == ("point", "O"):
            return ("origin",)
        if tree[0] not in ("x_axis", "y_axis") and (indices := self.meanings.get(_mark(tree) or ())):
            if tree[0] == "point":
                indices = [each for each in indices if each in self.trees] or indices
            is_last = self.is_asking and tree[0] not in ("point", "curve", "line")
            return self._take(
                sorted(indices, key=lambda each: self.givens[each].places[-1], reverse=True) if is_last else indices
            )
        if loose := self._loosely(tree):
            return self._take(loose)
        if tree[0] == "middle" and tree[1][0] == "line_through" and (_mark(tree[1]) or ()) not in self.meanings:
            tree = ("midpoint", *tree[1][1:])
        if tree[0] == "number":
            tree = (str(tree[1]),)
        head = _OPERATIONS.get(tree[0], tree[0])
        require(head in all_operations() and len(all_operations()[head].parameters) == len(branches(tree)))
        return (head, *map(self._program, branches(tree)))

    def _loosely(self, tree: Tree) -> list[int]:
        """A letter in the formula that gives its value, or a curve or a point that was copied with a slip."""
        if tree[0] == "letter":
            return [index for index, each in self.trees.items() if each[:2] == ("same", tree)]
        if tree[0] in ("curve", "xy"):
            return [index for index, each in self.trees.items() if each[0] == tree[0] and index not in self.taken]
        return []


def _is_algebra(fact: Tree) -> bool:
    return (
        _mark(fact) is not None and all(each[0] == "letter" for each in unknowns_in(fact)) and not has_coordinates(fact)
    )


def _heads(program: Program) -> list[str]:
    return [] if isinstance(program, int) else [program[0], *(head for each in program[1:] for head in _heads(each))]
