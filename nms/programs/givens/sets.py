"""Sets of real numbers: rosters, intervals, set-builders and the operations on them."""

from typing import Any

import sympy

from nms.programs.claims import Congruence, Inclusion, Relation
from nms.programs.givens.context import Bound, Context
from nms.programs.givens.relations import read_members, read_relations
from nms.programs.givens.series import read_list
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.regions import integers_in, region_of
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.reading.statements import conjuncts, spelling
from nms.tex.node import Node, branch

MAX_MEMBERS = 120
_INTEGERS = (sympy.S.Integers, sympy.S.Naturals0, sympy.S.Naturals)


def read_set(reader: Context, node: Node, bound: Bound) -> sympy.Set | None:
    """The set that a node writes, or None if it is none."""
    children = node.children
    if node.content == r"\{\}":
        if children[0].content in ("|", r"\colon") and children[0].children:
            return set_where(reader, *children[0].children)
        items, is_open = read_list(reader, children, bound)
        require(not is_open and len(items) <= MAX_MEMBERS and not unknown_calls(*items))
        return sympy.FiniteSet(*items)
    if node.content in ("[]", "(]", "[)") and len(children) == 2:
        return read_members(reader, node)
    if node.content in (r"\cup", r"\cap", r"\setminus", r"\complement") and len(children) == 2:
        left, right = (read_members(reader, child) for child in children)
        if node.content == r"\cap":
            return _common(left, right)
        with sympy_may_refuse():
            return left | right if node.content == r"\cup" else left - right
    if node.content == r"\cdot" and spelling(children[0]).startswith(r"\complement_"):
        return read_set(
            reader, branch("operator", r"\setminus", left=children[0].children[1], right=children[1]), bound
        )
    return None


def read_inclusion(reader: Context, node: Node) -> Inclusion | None:
    r"""`A\subseteq B`, or what says the same: `A\cup B=B`, `A\cap B=A`. Also `A=B`."""
    left, right = node.children
    is_equality = node.content == "=" and {left.content, right.content} <= set(reader.scope.names)
    if node.content == "=" and left.content in (r"\cup", r"\cap") and left.children:
        other = only(child for child in left.children if child.content != right.content)
        left, right = (other, right) if left.content == r"\cup" else (right, other)
    elif node.content != r"\subseteq" and not is_equality:
        return None
    return Inclusion(read_members(reader, left), read_members(reader, right), is_equality)


def _ray(bound: Relation, letter: sympy.Symbol) -> sympy.Set:
    """The numbers on one side of a parameter."""
    require(letter in bound.parts and bound.sign in ("<", r"\le"))
    ends = (-sympy.oo, bound.right) if bound.left == letter else (bound.left, sympy.oo)
    with sympy_may_refuse():
        return sympy.Interval(*ends, bound.sign == "<", bound.sign == "<")


def _common(first: Any, second: Any) -> sympy.Set:
    for counted, other in ((first, second), (second, first)):
        if counted in _INTEGERS:
            require(not other.free_symbols and other not in _INTEGERS)
            span = _common(other, sympy.Interval(counted.inf, sympy.oo))
            require(len(members := integers_in(span)) <= MAX_MEMBERS)
            return sympy.FiniteSet(*members)
    with sympy_may_refuse():
        return first & second


def set_where(reader: Context, member: Node, condition: Node) -> sympy.Set:
    """The values of a letter at which a condition holds."""
    if condition.content == r"\lor":
        return sympy.Union(*(set_where(reader, member, child) for child in condition.children))
    statements = conjuncts(condition)
    if member.content == r"\in" and member.children:
        member, statements = member.children[0], [member, *statements]
    require(member.attribute == "variable")
    letter = sympy.Symbol(member.content)
    within = [each for each in statements if spelling(each).startswith(rf"\in({member.content}, ")]
    with reader.apart() as domain:
        stated = (each for each in statements if each not in within)
        relations = [found for each in stated for found in read_relations(reader, each, {letter.name: letter})]
    require(relations and not any(isinstance(relation, Congruence) for relation in relations))
    is_ray = len(relations) == 1 and len(relations[0].letters) == 2
    members = _ray(relations[0], letter) if is_ray else region_of((*relations, *domain), letter)
    for statement in within:
        members = _common(members, read_members(reader, statement.children[1]))
    return members
