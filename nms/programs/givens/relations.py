"""Statements as equations, inequalities and congruences."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any

import sympy
from sympy import Expr

from nms.programs.claims import Congruence, Equation, Inequality, Relation
from nms.programs.methods.bounded import whole
from nms.programs.refusals import Declined, require
from nms.reading.statements import conjuncts, is_statement
from nms.tex.node import Node, branch
from nms.tex.symbols import CONDITION

if TYPE_CHECKING:
    from nms.programs.givens.terms import Bound, Reader

INTERVAL_BRACKETS = ("()", "[]", "(]", "[)")

_TURNED = {">": "<", r"\ge": r"\le"}
_COMPARISONS = {"=": sympy.Eq, "<": sympy.Lt, r"\le": sympy.Le, r"\ne": sympy.Ne}
_OTHERWISE = ("otherwise", "else", "其他", "其它")


def read_relations(reader: "Reader", node: Node, bound: "Bound") -> list[Relation]:
    """One relation for each link of a chain, and for each entry of an equation between matrices."""
    require(is_statement(node) and node.content != CONDITION)
    left, right = node.children
    if node.content == r"\mod":
        modulus = whole(reader.read(right, bound), 2)
        sides = [_residue(reader, side, right, bound) for side in _chain(left)[0]]
        return [Congruence(first, second, modulus=modulus) for first, second in pairwise(sides)]
    if node.content == "|":
        return [Congruence(reader.scalar(right, bound), sympy.S.Zero, modulus=whole(reader.read(left, bound), 2))]
    if node.content == r"\in":
        return _membership(reader, reader.scalar(left, bound), right, bound)
    terms, signs = _chain(node)
    values = [reader.read(term, bound) for term in terms]
    return [found for sign, pair in zip(signs, pairwise(values), strict=True) for found in _link(sign, *pair)]


def _residue(reader: "Reader", side: Node, modulus: Node, bound: "Bound") -> Expr:
    if any(part.attribute == "variable" for part in side.walk()) or side.content != "^":
        return reader.scalar(side, bound)
    return reader.scalar(branch("operator", r"\mod", left=side, right=modulus), bound)


def _chain(node: Node) -> tuple[list[Node], list[str]]:
    if node.attribute != "relation" or len(node.children) != 2:
        return [node], []
    terms, signs = _chain(node.children[0])
    return [*terms, node.children[1]], [*signs, node.content]


def _link(sign: str, left: Any, right: Any) -> list[Relation]:
    if sign == "=" and left.is_Matrix and right.is_Matrix:
        return [Equation(*pair) for pair in zip(left, right, strict=True)]
    require(all(isinstance(side, Expr) and not side.is_Matrix for side in (left, right)))
    require(not (left - right).has(sympy.nan, sympy.zoo))
    if sign in _TURNED:
        return [Inequality(right, left, _TURNED[sign])]
    require(sign in _COMPARISONS)
    return [Equation(left, right) if sign == "=" else Inequality(left, right, sign)]


def _membership(reader: "Reader", member: Expr, node: Node, bound: "Bound") -> list[Relation]:
    if node.content not in INTERVAL_BRACKETS:
        return []  # A named set, such as the reals, bounds nothing.
    low, high = (reader.scalar(end, bound) for end in node.children)
    signs = ["<" if bracket in "()" else r"\le" for bracket in node.content]
    bounds = [Inequality(low, member, signs[0]), Inequality(member, high, signs[1])]
    return [relation for relation in bounds if not relation.expr.has(sympy.oo, -sympy.oo)]


def read_condition(reader: "Reader", node: Node, bound: "Bound") -> Any:
    """When a branch of a piecewise definition holds, as a SymPy truth value."""
    if node.content == r"\lor":
        return sympy.Or(*(read_condition(reader, child, bound) for child in node.children))
    if (parts := conjuncts(node)) != [node]:
        return sympy.And(*(read_condition(reader, part, bound) for part in parts))
    if is_statement(node):
        return sympy.And(*map(_truth, read_relations(reader, node, bound)))
    words = " ".join(part.content for part in node.walk() if part.attribute == "text").replace(".", "").split()
    if any(word in _OTHERWISE for word in words):
        return sympy.true
    if len(bound) == 1 and words and words[-1].rstrip(",") in ("even", "odd"):
        return sympy.Eq(sympy.Mod(*bound.values(), 2), int("odd" in words[-1]))
    raise Declined


def _truth(relation: Relation) -> Any:
    if isinstance(relation, Congruence):
        return sympy.Eq(sympy.Mod(relation.expr, relation.modulus), 0)
    return _COMPARISONS[relation.sign](relation.left, relation.right)
