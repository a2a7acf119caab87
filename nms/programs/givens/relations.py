"""Statements as equations, inequalities and congruences."""

from itertools import pairwise
from typing import Any

import sympy
from sympy import Expr, S

from nms.programs.claims import Congruence, Equation, Inequality, Relation
from nms.programs.givens.context import Bound, Context, is_scalar
from nms.programs.methods.bounded import whole
from nms.programs.refusals import Declined, Undefined, only, require, sympy_may_refuse
from nms.reading.statements import alternatives, conjuncts, is_statement
from nms.tex.node import Node, branch
from nms.tex.symbols import CONDITION

_TURNED = {">": "<", r"\ge": r"\le"}
_COMPARISONS = {"=": sympy.Eq, "<": sympy.Lt, r"\le": sympy.Le, r"\ne": sympy.Ne}
_OTHERWISE = ("otherwise", "else", "其他", "其它")
_NUMBER_SETS = {"R": sympy.Interval(-S.Infinity, S.Infinity), "R+": sympy.Interval.open(0, S.Infinity)}
_NUMBER_SETS |= {"Z": S.Integers, "N": S.Naturals0} | dict.fromkeys(("Z+", "N+", "N*"), S.Naturals)


def read_relations(reader: Context, node: Node, bound: Bound) -> list[Relation]:
    """One relation for each link of a chain, and for each entry of an equation between matrices."""
    if len(options := alternatives(node)) > 1:
        each = [only(read_relations(reader, option, bound)) for option in options]
        return each if node.content == r"\ne" else [_either(each)]
    require(is_statement(node) and node.content != CONDITION)
    left, right = node.children
    if node.content == r"\mod":
        terms, signs = _chain(left)
        require(set(signs) <= {"=", r"\equiv"})
        modulus = whole(reader.read(right, bound), 1)
        sides = [_residue(reader, side, right, bound) for side in terms]
        return [Congruence(first, second, modulus=modulus) for first, second in pairwise(sides)]
    if node.content == "|":
        return [Congruence(reader.scalar(right, bound), S.Zero, modulus=whole(reader.read(left, bound), 1))]
    if node.content == r"\in":
        return _membership(reader.scalar(left, bound), read_members(reader, right))
    terms, signs = _chain(node)
    values = [reader.read(term, bound) for term in terms]
    return [found for sign, pair in zip(signs, pairwise(values), strict=True) for found in _link(sign, *pair)]


def _either(options: list[Relation]) -> Equation:
    """One of some equations holds where their product vanishes."""
    require(all(isinstance(option, Equation) for option in options))
    return Equation(sympy.Mul(*(option.expr for option in options)), S.Zero)


def _residue(reader: Context, side: Node, modulus: Node, bound: Bound) -> Expr:
    if any(part.attribute == "variable" for part in side.walk()) or side.content != "^":
        return reader.scalar(side, bound)
    return reader.scalar(branch("operator", r"\mod", left=side, right=modulus), bound)


def _chain(node: Node) -> tuple[list[Node], list[str]]:
    if node.attribute != "relation" or len(node.children) != 2:
        return [node], []
    terms, signs = _chain(node.children[0])
    return [*terms, node.children[1]], [*signs, node.content]


def _link(sign: str, left: Any, right: Any) -> list[Relation]:
    if sign == "=" and left.is_Matrix and right.is_Matrix and left.shape == right.shape:
        return [Equation(*pair) for pair in zip(left, right, strict=True)]
    require(is_scalar(left) and is_scalar(right))
    require(not (left - right).has(sympy.nan, sympy.zoo), Undefined)
    if sign in _TURNED:
        return [Inequality(right, left, _TURNED[sign])]
    require(sign in _COMPARISONS)
    return [Equation(left, right) if sign == "=" else Inequality(left, right, sign)]


def read_members(reader: Context, node: Node) -> sympy.Set:
    """Where a set is expected, `(1,2)` is an interval and a plain `Z` is the integers."""
    if node.attribute == "variable" and node.content in reader.scope.names:
        reader.notes.used.add(reader.scope.names[node.content].source)
        node = reader.scope.names[node.content].body
    if node.content in ("()", "[]", "(]", "[)") and node.attribute == "bracket" and len(node.children) == 2:
        low, high = (reader.scalar(end, {}) for end in node.children)
        with sympy_may_refuse():
            return sympy.Interval(low, high, node.content[0] == "(", node.content[1] == ")")
    marked = node.children if node.attribute == "script" else (node,)
    name = "".join(part.content.removeprefix(r"\mathbb{").removesuffix("}") for part in marked)
    members = _NUMBER_SETS[name] if name in _NUMBER_SETS else reader.read(node, {})
    require(isinstance(members, sympy.Set))
    return members


def _membership(member: Expr, members: sympy.Set) -> list[Relation]:
    """An integer is a multiple of 1."""
    if isinstance(members, sympy.FiniteSet):
        return [_either([Equation(member, item) for item in members.args])]
    if members in (S.Integers, S.Naturals0, S.Naturals):
        return [Congruence(member, S.Zero), *_membership(member, sympy.Interval(members.inf, S.Infinity))]
    require(isinstance(members, sympy.Interval))
    bounds = (members.start, member, members.left_open), (member, members.end, members.right_open)
    finite = [bound for bound in bounds if not (bound[0].is_infinite or bound[1].is_infinite)]
    return [Inequality(low, high, "<" if is_open else r"\le") for low, high, is_open in finite]


def read_condition(reader: Context, node: Node, bound: Bound) -> Any:
    """When a branch of a piecewise definition holds, as a SymPy truth value."""
    if node.content == r"\lor" and node.children:
        return sympy.Or(*(read_condition(reader, child, bound) for child in node.children))
    if (parts := conjuncts(node)) != [node]:
        return sympy.And(*(read_condition(reader, part, bound) for part in parts))
    if is_statement(node):
        return sympy.And(*map(_truth, read_relations(reader, node, bound)))
    words = " ".join(part.content for part in node.walk() if part.attribute == "text").replace(".", "").split()
    if any(word in _OTHERWISE for word in words):
        return sympy.true
    if len(bound) == 1 and words and words[-1].rstrip(",") in ("even", "odd") and "not" not in words:
        return _truth(Congruence(only(bound.values()), sympy.Integer("odd" in words[-1]), modulus=2))
    raise Declined


def _truth(relation: Relation) -> Any:
    with sympy_may_refuse():
        if isinstance(relation, Congruence):
            return sympy.Eq(sympy.Mod(relation.expr, relation.modulus), 0)
        return _COMPARISONS[relation.sign](relation.left, relation.right)
