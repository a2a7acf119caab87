"""Vectors and matrices that are known only by facts about them. Each gets a letter for every entry."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import sympy
from sympy import Expr, MatrixBase

from nms.programs.givens.givens import VECTOR_NAME
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import expanded
from nms.programs.methods.exact import tidy
from nms.programs.refusals import MissingData, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Number, Value, letters_of
from nms.programs.work import note_unproved, remembered
from nms.tex.node import Node
from nms.topics.trigonometry.angles import radians


@dataclass(frozen=True)
class Vectors(Value):
    is_answer = False
    names: tuple[tuple[str, MatrixBase], ...]
    zeros: tuple[Expr, ...] = ()

    def read(self, node: Node) -> Any:
        return Reader(Scope()).read(_without_arrows(node), dict(self.names))

    def reduced(self, expr: Expr) -> Expr:
        """Each polynomial in it gives way to its remainder by the facts, which has the same value."""
        if expr.is_number or not expr.is_polynomial():
            return expr if expr.is_number else expr.func(*map(self.reduced, expr.args))
        return _remainder(expr, _divisors(self.zeros))

    def value(self, expr: Expr) -> Expr:
        require((value := self.reduced(expr)).is_number, MissingData, "the facts that are given do not fix it")
        return tidy(value)


def _without_arrows(node: Node) -> Node:
    if node.content == r"\vec" and node.children and not node.children[0].children:
        return node.children[0]
    return node._replace(children=tuple(map(_without_arrows, node.children)))


def _remainder(polynomial: Expr, divisors: list[Expr]) -> Expr:
    polynomial = expanded(polynomial)
    with sympy_may_refuse():
        letters = letters_of(polynomial, *divisors)
        return sympy.reduced(polynomial, divisors, *letters, order="grlex", field=True)[1] if divisors else polynomial


@remembered
def _divisors(zeros: tuple[Expr, ...]) -> list[Expr]:
    divisors: list[Expr] = []
    for zero in sorted(zeros, key=sympy.total_degree):
        if (rest := _remainder(zero, divisors)) != 0:
            require(not rest.is_number)
            divisors.append(rest)
    return divisors


def _stating(vectors: Vectors, left: Any, right: Any) -> Vectors:
    """Lengths are squared."""
    require(isinstance(left, Expr | MatrixBase) and isinstance(right, Expr | MatrixBase))
    if left.is_Matrix:
        require(right == 0 or (right.is_Matrix and right.shape == left.shape))
        zeros = [*(left if right == 0 else left - right)]
    else:
        require(not right.is_Matrix)
        zeros = [left - right if (left - right).is_polynomial() else left**2 - right**2]
    require(all(zero.is_polynomial() for zero in zeros))
    return replace(vectors, zeros=(*vectors.zeros, *(zero for zero in map(expanded, zeros) if zero != 0)))


@operation("{rest}", check=EXACT, cost=0, quiet=True)
def vector_facts(*formulas: Formula) -> Vectors:
    """Small bold letters are vectors, and capitals are square matrices."""
    letters = sorted({name for each in formulas for name in VECTOR_NAME.findall(each.given.tex)} - set("Iijk"))
    require(letters)
    nodes = [node for each in formulas for node in each.given.tree.walk()]
    sizes = {len(node.children) for node in nodes if node.content == "pmatrix"}
    require(len(sizes) <= 1 and all(size <= 3 for size in sizes))
    if not sizes and any(map(str.isupper, letters)):
        note_unproved()  # The determinant of 2A depends on the size.
    size = sizes.pop() if sizes else 2 if any(map(str.isupper, letters)) else 3
    identity = sympy.ImmutableMatrix.eye(size)
    names = {"I": identity} | {name: identity.col(index) for index, name in enumerate("ijk"[:size])}
    names = {name: value for name, value in names.items() if any(f"{{{name}}}" in each.given.tex for each in formulas)}
    for letter in letters:
        entries = sympy.symbols(f"_{letter}:{size * size if letter.isupper() else size}", real=True)
        names[letter] = sympy.ImmutableMatrix(size, len(entries) // size, entries)
    vectors = Vectors(tuple(names.items()))
    for formula in formulas:
        node, sides = formula.given.tree, list[Node]()
        while node.content == "=" and len(node.children) == 2:
            node, sides = node.children[0], [node.children[1], *sides]
        for left, right in pairwise(map(vectors.read, [node, *sides] if sides else [])):
            vectors = _stating(vectors, left, right)
    return vectors


def _pair(vectors: Vectors, *formulas: Formula) -> tuple[Expr, Expr]:
    """The dot product of two vectors, and the product of their lengths."""
    u, v = (vectors.read(formula.given.tree) for formula in formulas)
    require(u.is_Matrix and v.is_Matrix and u.shape == v.shape and u.cols == 1)
    return u.dot(v), vectors.reduced(sympy.sqrt(u.dot(u)) * sympy.sqrt(v.dot(v)))


@operation("{0} for unit vectors", cues="unit vectors|单位向量", check=EXACT, quiet=True)
def with_unit_lengths(vectors: Vectors) -> Vectors:
    unknown = (each for _, each in vectors.names if each.cols == 1 and each.free_symbols)
    return replace(vectors, zeros=(*vectors.zeros, *(each.dot(each) - 1 for each in unknown)))


@operation("{0} with {1} orthogonal to {2}", cues="orthogonal|perpendicular|垂直", check=EXACT, quiet=True)
def with_orthogonal(vectors: Vectors, first: Formula, second: Formula) -> Vectors:
    return _stating(vectors, _pair(vectors, first, second)[0], sympy.S.Zero)


@operation("{0} with an angle of {1} between them", cues="angle|夹角", check=EXACT, quiet=True)
def with_angle_between(vectors: Vectors, angle: Number) -> Vectors:
    unknown = [each for _, each in vectors.names if each.cols == 1 and each.free_symbols]
    require(len(unknown) == 2 and angle.expr.is_real)
    u, v = unknown
    return _stating(vectors, u.dot(v), vectors.value(sympy.sqrt(u.dot(u) * v.dot(v))) * sympy.cos(radians(angle)))


@operation("{1} where {0}", check=EXACT)
def vector_value(vectors: Vectors, target: Formula) -> Expr | MatrixBase:
    require(VECTOR_NAME.search(target.given.tex) and target.given.kind in ("name", "expression"))
    value = vectors.read(target.given.tree)
    return value.applyfunc(vectors.value) if value.is_Matrix else vectors.value(value)


@operation("the cosine of the angle between {1} and {2} where {0}", cues="angle|cos|夹角", check=EXACT)
def vector_cosine(vectors: Vectors, first: Formula, second: Formula) -> Expr:
    product, lengths = _pair(vectors, first, second)
    require(abs(cosine := vectors.value(product / lengths)) <= 1)
    return cosine


@operation("the angle between {1} and {2} where {0}", cues="angle|夹角", check=EXACT)
def vector_angle(vectors: Vectors, first: Formula, second: Formula) -> Expr:
    return tidy(sympy.acos(vector_cosine(vectors, first, second)))
