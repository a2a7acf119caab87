"""A question's givens as values, each read when it is first needed."""

import re
from itertools import islice, pairwise
from typing import Any

import sympy
from sympy import Symbol

from nms.programs.claims import Congruence, Equation, Inclusion, Inequality, System
from nms.programs.givens.context import Notes
from nms.programs.givens.scope import Scope, filled_in, variables_in
from nms.programs.givens.statements import read_given
from nms.programs.givens.terms import MAX_ROWS, Reader
from nms.programs.refusals import TooLarge, require
from nms.programs.values import Expression, Formula, Function, Matrix, Number, Numbers, Point, Region, Value, Variable
from nms.reading.givens import Kind
from nms.reading.question import Question
from nms.reading.statements import spelling
from nms.tex.node import Node

MAX_LETTERS = 16
MAX_SIZE = 300
VECTOR_NAME = re.compile(r"\\(?:mathbf|bold|boldsymbol|vec|overrightarrow)[\s{]+([a-zA-Z])(?![a-zA-Z])")

# The values that each kind of given may turn out to have.
KINDS: dict[Kind, tuple[type[Value], ...]] = {
    "number": (Number,),
    "calculation": (Number, Numbers, Matrix, Region),
    "name": (Variable, Expression, Number, Matrix, Region),
    "expression": (Expression, Number, Numbers, Matrix, Region),
    "equation": (Equation, System, Function, Numbers, Point, Matrix, Region, Inclusion, Expression, Formula),
    "inequality": (Inequality, System),
    "statement": (Congruence, Equation, Inequality, System, Inclusion, Region),
    "list": (Numbers,),
    "point": (Point, Number, Expression),
    "matrix": (Matrix,),
}


class Givens:
    def __init__(self, question: Question) -> None:
        self.givens = question.givens
        trees = [given.tree for given in self.givens]
        scope = Scope(constants=_constants(trees))
        for source, given in enumerate(self.givens):
            scope.learn(given.tree, source, given.conditions)
        for source, pair in enumerate(pairwise(trees), 1):
            scope.learn_apart(*pair, source)
        scope.forget_laws()
        self.reader = Reader(scope)

    def read(self, index: int) -> tuple[Value, frozenset[int], str]:
        """Its value, the other givens that this rests on, and the step that it took to apply their definitions."""
        given = self.givens[index]
        self.reader.notes, self.reader.nodes_read = Notes(), 0
        value = read_given(self.reader, given, index)
        require(_is_modest(value), TooLarge)
        # An unknown vector or matrix does not follow the laws of numbers.
        require(not {letter.name for letter in value.letters} & set(VECTOR_NAME.findall(given.tex)))
        definitions = [self.givens[source] for source in sorted(self.reader.notes.used - {index})]
        step = ""
        if definitions:
            filled = filled_in(given.tree, definitions[0].tree) or value.tex()
            step = f"apply {', '.join(each.tex for each in definitions)} to {given.tex}: {filled}"
        return value, frozenset(self.reader.notes.used) | frozenset(given.members), step

    def definitions(self, index: int) -> set[int]:
        """The givens that name the letters of another."""
        names = {spelling(node) for node in self.givens[index].tree.walk()}
        return {each.source for name, each in self.reader.scope.names.items() if name in names}


def _is_modest(value: Value) -> bool:
    """Dots and recursion can make a short formula stand for more than algebra can handle."""
    symbolic = [part for part in value.parts if part.free_symbols]
    nodes = (node for part in symbolic for node in sympy.preorder_traversal(part))
    return len(value.letters) <= MAX_LETTERS and next(islice(nodes, MAX_SIZE, None), None) is None


def _constants(trees: list[Node]) -> dict[str, Any]:
    """`e` and `i` are constants, unless they are used as any letter is. Among square matrices, so is `I`."""
    nodes = [node for tree in trees for node in tree.walk()]
    is_exponential = any(
        node.content in (r"\ln", r"\int", r"\lim")
        or (node.content == "^" and node.children[0].content == "e" and not node.children[1].is_integer)
        for node in nodes
        if node.children
    )
    is_index = any(node.content == "i" and node.role == "subscript" for node in nodes)
    is_exponential |= any(tree.attribute == "list" and variables_in(tree) == ["e"] for tree in trees)
    constants = {"e": sympy.E if is_exponential else Symbol("e"), "i": Symbol("i") if is_index else sympy.I}
    for node in nodes:
        if (
            node.content == "pmatrix"
            and node.children
            and len(node.children) == len(node.children[0].children) <= MAX_ROWS
        ):
            constants["I"] = sympy.ImmutableMatrix.eye(len(node.children))
    return constants
