"""Turns Conic10K's annotation of a training problem into the one program that follows the problem's text.

Whatever a formula of the text says is one pointer to that formula.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import reduce

import numpy as np

from nms.programs.program import Program, Result, walk
from nms.programs.refusals import Declined, require
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.search import TRANSLATORS
from nms.reading.question import Question
from nms.reading.statements import is_statement
from nms.tex.node import Node
from nms.topics.conics.annotation import UNREAD, Annotation
from nms.topics.conics.formulas import read, statements
from nms.topics.conics.marks import COMPARISONS, Mark, mark
from nms.topics.conics.premises import ORIGIN
from nms.topics.conics.retelling import retold
from nms.topics.conics.scalars import Scalar
from nms.topics.conics.shapes import Line, Polygon, Vec
from nms.topics.conics.trees import UNKNOWNS, Tree, branches, has_only_letters, subtrees, unknowns_in

_OPERATIONS = {"+": "measure_sum", "-": "measure_difference", "*": "measure_product", "/": "measure_ratio"}
_OPERATIONS |= {"abs": "measure_size", "sin": "measure_sine", "cos": "measure_cosine"}
_OPERATIONS |= {"less": "is_less", "at most": "is_at_most"}
_FIXED = ("x_axis", "y_axis", "origin")


def translate(question: Question, content: str) -> list[Program]:
    with suppress(Declined), np.errstate(all="ignore"):
        return [_Translation(question).program(Annotation(content))]
    return []


def _translated(run: Run, content: str, right: Callable[[Result], bool]) -> list[Result]:
    """A program is true even where no method can finish it."""
    return [
        result for result in map(run.result, translate(run.question, content)) if right(result) or not result.answer
    ]


TRANSLATORS["conic10k"] = _translated


def _readings(node: Node) -> list[Tree]:
    """All that a formula may be: a curve, or else facts, or else any sort of thing."""
    trees: list[Tree] = []
    for sort in (Line,) if is_statement(node) else (Vec, Line, Polygon, Scalar):
        with suppress(Declined):
            trees.append(read(node, (sort,)))
    if is_statement(node) and not (trees and has_only_letters(trees[0])):
        trees = []
        with suppress(Declined):
            trees = statements(node)
    return [_plainly_named(tree) for tree in trees]


def _plainly_named(tree: Tree) -> Tree:
    r"""`F_{1}` and `F'` as `F1`, and `\lambda` as `lambda`."""
    if tree[0] in UNKNOWNS:
        return (tree[0], re.sub(r"'\((.*)\)", r"\g<1>1", re.sub(r"[\\_{}]", "", tree[1])))
    return tuple(_plainly_named(each) if isinstance(each, tuple) else each for each in tree)


class _Translation:
    def __init__(self, question: Question) -> None:
        self.givens = question.givens
        self.readings = [_readings(given.tree) for given in self.givens]
        self.meanings: defaultdict[Mark, list[int]] = defaultdict(list)
        for index, trees in enumerate(self.readings):
            for tree in trees:
                for each in filter(None, map(mark, tree[1:] if tree[0] == "named" else [tree])):
                    self.meanings[each].append(index)
        self.trees = {index: trees[0] for index, trees in enumerate(self.readings) if trees}
        self.placed = {tree[1]: tree[2] for tree in self.trees.values() if tree[0] == "named"}
        self.taken: list[int] = []

    def program(self, annotation: Annotation) -> Program:
        names = {each for trees in self.readings for each in subtrees(("all", *trees)) if each[0] in UNKNOWNS}
        mentions = {name: sum(len(self.givens[each].places) for each in self.meanings[mark(name)]) for name in names}
        facts, queries = retold(annotation, mentions, self.placed)
        stated = {index for fact in facts for index in self.meanings[mark(fact)]}
        spare = [index for index, tree in self.trees.items() if self._is_fact(index) and index not in stated]
        told = list(dict.fromkeys(each for fact in facts if (each := self._fact(fact, spare)) is not None))
        told += [index for index in spare if index not in self.taken and self.trees[index][0] != "differ"]
        goal = reduce(lambda first, second: ("and_also", first, second), map(self._query, queries))
        if not told and self._is_known(goal, queries[0]):
            return goal
        return ("determine", reduce(lambda rest, fact: ("where", fact, rest), reversed(told), goal))

    def _is_fact(self, index: int) -> bool:
        return is_statement(self.givens[index].tree) and self.trees[index][0] != "curve"

    def _is_known(self, goal: Program, query: Tree) -> bool:
        """Whether exact constructions alone give it."""
        names = [each for each in walk(goal) if isinstance(each, str) and each not in _FIXED]
        is_placed = all(
            each == ORIGIN or (each in self.placed and not unknowns_in(self.placed[each]))
            for each in unknowns_in(query)
        )
        return bool(names) and is_placed and not any(all_operations()[each].quiet for each in names)

    def _fact(self, fact: Tree, spare: list[int]) -> Program | None:
        """A comparison that matches no formula is a side condition, or a `spare` formula that was copied loosely."""
        if indices := self.meanings[mark(fact)]:
            return None if indices[0] in self.taken else self._take(indices)
        is_comparison = fact[0] in COMPARISONS and bool(mark(fact))
        copies = [each for each in spare if set(unknowns_in(self.trees[each])) == set(unknowns_in(fact))]
        if is_comparison and copies:
            spare.remove(copies[0])
            return self._take(copies)
        if fact[0] == "differ" or (is_comparison and has_only_letters(fact) and fact[0] != "same_value"):
            return None
        taken = self.taken.copy()
        try:
            return self._program(fact)
        except Declined:
            self.taken = taken
            require(spare or fact == UNREAD or (is_comparison and has_only_letters(fact)))
            return self._take([spare.pop(0)]) if spare else None

    def _query(self, query: Tree) -> Program:
        if query[0] == "line_through":
            query = ("distance", *query[1:])
        if query[0] == "equation_of" and query[1][0] not in ("curve", "line", "line_through") and branches(query[1]):
            query = query[1]
        return self._program(query, is_asked=True)

    def _take(self, indices: list[int]) -> int:
        """A number that is written twice is two givens, which are taken in turn."""
        fresh = [each for each in indices if each not in self.taken or self.givens[each].kind != "number"] or indices
        self.taken.append(fresh[0])
        return fresh[0]

    def _program(self, tree: Tree, *, is_asked: bool = False) -> Program:
        if tree == ORIGIN or tree[0] in _FIXED:
            return ("origin",) if tree == ORIGIN else tree
        if indices := self.meanings[mark(tree)] or self._loosely(tree):
            if tree[0] == "point":
                return self._take([each for each in indices if self.trees[each][0] == "named"] or indices)
            latest = sorted(indices, key=lambda each: self.givens[each].places[-1], reverse=True)
            return self._take(latest if is_asked else indices)
        if tree[0] == "middle" and tree[1][0] == "line_through" and not self.meanings[mark(tree[1])]:
            tree = ("midpoint", *tree[1][1:])
        head = str(tree[1]) if tree[0] == "number" else _OPERATIONS.get(tree[0], tree[0])
        require(head in all_operations() and len(all_operations()[head].parameters) == len(branches(tree)))
        require(tree[0] != "-" or tree[1][0] != "point")
        return (head, *(self._program(each, is_asked=is_asked) for each in branches(tree)))

    def _loosely(self, tree: Tree) -> list[int]:
        """A letter by the formula that bounds it, or a curve or a point that was copied with a slip."""
        if tree[0] == "letter":
            return [index for index, each in self.trees.items() if self._is_fact(index) and tree in each]
        if tree[0] in ("curve", "xy"):
            return [index for index, each in self.trees.items() if each[0] == tree[0] and index not in self.taken]
        return []
