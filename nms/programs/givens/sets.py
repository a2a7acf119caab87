"""Sets of real numbers: rosters, intervals, set-builders and the operations on them."""

from typing import TYPE_CHECKING, Any

import sympy

from nms.programs.claims import Inclusion, Relation
from nms.programs.givens.relations import INTERVAL_BRACKETS, read_relations
from nms.programs.givens.series import read_list
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.regions import integers_in, region_of
from nms.programs.refusals import require
from nms.reading.statements import conjuncts
from nms.tex.node import Node

if TYPE_CHECKING:
    from nms.programs.givens.terms import Bound, Reader

MAX_MEMBERS = 120

_NUMBER_SETS = {"R": sympy.Interval(-sympy.oo, sympy.oo), "Z": sympy.S.Integers, "N": sympy.S.Naturals0}


def read_set(reader: "Reader", node: Node, bound: "Bound") -> sympy.Set | None:
    """The set that a node writes, or None if it is none."""
    children = node.children
    if node.content == r"\{\}":
        if children[0].content in ("|", r"\colon") and children[0].children:
            return _built(reader, *children[0].children)
        items, is_open = read_list(reader, children, bound)
        require(not is_open and len(items) <= MAX_MEMBERS and not unknown_calls(*items))
        return sympy.FiniteSet(*items)
    if node.content in ("[]", "(]", "[)") and len(children) == 2:
        return _operand(reader, node)
    if node.content in (r"\cup", r"\cap", r"\setminus", r"\complement") and len(children) == 2:
        left, right = (_operand(reader, child) for child in children)
        if node.content == r"\cap":
            return _common(left, right)
        return left | right if node.content == r"\cup" else left - right
    if node.content == r"\cdot" and children[0].content == "_" and children[0].children[0].content == r"\complement":
        return _operand(reader, children[0].children[1]) - _operand(reader, children[1])
    return None


def read_inclusion(reader: "Reader", node: Node) -> Inclusion | None:
    r"""`A\subseteq B`, or what says the same: `A\cup B=B`, `A\cap B=A`. Also `A=B`."""
    left, right = node.children
    is_equality = node.content == "=" and {left.content, right.content} <= set(reader.scope.names)
    if node.content == "=" and left.content in (r"\cup", r"\cap") and left.children:
        (other,) = (child for child in left.children if child.content != right.content)
        left, right = (other, right) if left.content == r"\cup" else (right, other)
    elif node.content != r"\subseteq" and not is_equality:
        return None
    return Inclusion(_operand(reader, left), _operand(reader, right), is_equality)


def _ray(bound: Relation, letter: sympy.Symbol) -> sympy.Set:
    """The numbers on one side of a parameter."""
    require(letter in bound.parts and bound.sign in ("<", r"\le"))
    ends = (-sympy.oo, bound.right) if bound.left == letter else (bound.left, sympy.oo)
    return sympy.Interval(*ends, bound.sign == "<", bound.sign == "<")


def _operand(reader: "Reader", node: Node) -> sympy.Set:
    """Among sets, `(1,2)` is an interval."""
    if node.attribute == "variable" and node.content in reader.scope.names:
        reader.used.add(reader.scope.names[node.content].source)
        node = reader.scope.names[node.content].body
    if node.content in INTERVAL_BRACKETS and len(node.children) == 2:
        low, high = (reader.scalar(end, {}) for end in node.children)
        return sympy.Interval(low, high, node.content[0] == "(", node.content[1] == ")")
    if node.content == "^" and node.children[0].content in ("N", r"\mathbb{N}"):
        return sympy.S.Naturals
    members = _NUMBER_SETS[node.content] if node.content in _NUMBER_SETS else reader.read(node, {})
    require(isinstance(members, sympy.Set))
    return members


def _common(first: Any, second: Any) -> sympy.Set:
    for counted, other in ((first, second), (second, first)):
        if counted in (sympy.S.Integers, sympy.S.Naturals0, sympy.S.Naturals):
            span = other & sympy.Interval(counted.inf, sympy.oo)
            require(len(members := integers_in(span)) <= MAX_MEMBERS)
            return sympy.FiniteSet(*members)
    return first & second


def _built(reader: "Reader", member: Node, condition: Node) -> sympy.Set:
    if condition.content == r"\lor":
        return sympy.Union(*(_built(reader, member, child) for child in condition.children))
    statements = conjuncts(condition)
    if member.content == r"\in":
        member, statements = member.children[0], [member, *statements]
    relations = [found for statement in statements for found in read_relations(reader, statement, {})]
    letter = reader.scalar(member, {})
    if len(relations) == 1 and len(relations[0].letters) == 2:
        return _ray(relations[0], letter)
    members = region_of(tuple(relations), letter)
    for statement in statements:
        if statement.content == r"\in":
            members = _common(members, _operand(reader, statement.children[1]))
    return members
