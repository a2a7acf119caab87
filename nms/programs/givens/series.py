r"""Sums and products written with `\sum`, `\prod` or dots, and lists with dots."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Inequality
from nms.programs.givens.context import Bound, Context
from nms.programs.givens.domain import impose
from nms.programs.methods.bounded import whole
from nms.programs.methods.progressions import INDEX, general_term, infinite_sum, position_of, ratio_of, term_at
from nms.programs.refusals import Declined, TooLarge, require
from nms.programs.work import note_unproved
from nms.tex.node import Node

MAX_TERMS = 2_500
DOTS = r"\dots"
_TIMES = (r"\cdot", r"\times")

_Signed = list[tuple[int, Node]]  # Terms, each after its sign.
_Rule = tuple[Callable[[Expr], Expr], int]  # The term at an index, and how many there are: 0 if they never end.


def read_series(reader: Context, node: Node, bound: Bound) -> Expr | None:
    """The value of a sum or product of many terms, or None if the node is none."""
    if node.content in (r"\sum", r"\prod"):
        return _big_operator(reader, node, bound)
    if node.attribute != "operator" or node.content not in ("+", "-", *_TIMES):
        return None
    is_product = node.content in _TIMES
    signed = [(1, factor) for factor in _factors(node)] if is_product else _addends(node)
    if all(term.content != DOTS for _, term in signed):
        return None
    terms, is_open = _continued(reader, signed, bound)
    if is_open:
        require(not is_product)
        return _endless(reader, terms[0], 0)
    return sympy.Mul(*terms) if is_product else sympy.Add(*terms)


def read_list(reader: Context, nodes: Sequence[Node], bound: Bound) -> tuple[list[Expr], bool]:
    """The items, with those that dots stand for, and whether the list runs on without end."""
    if nodes[-1].content == DOTS:
        return [reader.scalar(node, bound) for node in nodes[:-1]], True
    if any(node.content == DOTS for node in nodes):
        return _continued(reader, [(1, node) for node in nodes], bound)
    return [reader.scalar(node, bound) for node in nodes], False


def _big_operator(reader: Context, node: Node, bound: Bound) -> Expr:
    require([child.role for child in node.children] == ["lower", "upper", "argument"])
    lower, upper, body = node.children
    require(lower.content == "=" and lower.children and lower.children[0].attribute == "variable")
    letter = lower.children[0].content
    first, last = whole(reader.read(lower.children[1], bound)), reader.read(upper, bound)
    if last is sympy.oo:
        require(node.content == r"\sum" and INDEX not in bound.values())
        reader.scalar(body, {**bound, letter: sympy.Integer(first)})  # This notes the domain.
        with reader.apart():
            term = reader.scalar(body, {**bound, letter: INDEX})
        return _endless(reader, term, first)
    require(whole(last) - first <= MAX_TERMS, TooLarge)
    terms = [reader.scalar(body, {**bound, letter: sympy.Integer(index)}) for index in range(first, whole(last) + 1)]
    return sympy.Add(*terms) if node.content == r"\sum" else sympy.Mul(*terms)


def _endless(reader: Context, term: Expr, first: int) -> Expr:
    """A series with letters has its sum only where it converges."""
    total, ratio = infinite_sum(term, first), ratio_of(term)
    if ratio.free_symbols:
        impose(reader, [Inequality(ratio**2, sympy.S.One, "<")])
    return total


def _addends(node: Node) -> _Signed:
    if node.content not in ("+", "-") or not node.children:
        return [(1, node)]
    before = _addends(node.children[0]) if len(node.children) == 2 else []
    return [*before, (1 if node.content == "+" else -1, node.children[-1])]


def _factors(node: Node) -> list[Node]:
    is_product = node.content in _TIMES and node.children
    return [factor for child in node.children for factor in _factors(child)] if is_product else [node]


def _continued(reader: Context, signed: _Signed, bound: Bound) -> tuple[list[Expr], bool]:
    """Every term; or, if the dots come last, only the general term."""
    gap = [term.content for _, term in signed].index(DOTS)
    before, after = signed[:gap], signed[gap + 1 :]
    head, tail = ([sign * reader.scalar(term, bound) for sign, term in side] for side in (before, after))
    require(len(head) >= 2)
    for rule in (partial(_by_shape, reader, before, after, head), partial(_by_value, head, tail)):
        with suppress(Declined), reader.apart():
            term, length = rule()
            require(length <= MAX_TERMS)
            terms = [term(sympy.Integer(index)) for index in range(length)] if after else [term(INDEX)]
            require(not after or (terms[:gap] == head and terms[-len(tail) :] == tail))
            if len(head) == 2 and (not after or _may_be_geometric(terms)):
                note_unproved()
            return terms, not after
    raise Declined


def _may_be_geometric(terms: list[Expr]) -> bool:
    r"""Whether a constant ratio leads from the first two terms to the last too, by other terms: `2+4+\dots+64`."""
    ratio = terms[1] / terms[0]
    powers = (terms[0] * ratio**count for count in range(2, min(len(terms) - 1, 64)))
    return bool(ratio.is_Rational and abs(ratio) != 1 and terms[-1] in powers)


def _by_value(head: list[Expr], tail: list[Expr]) -> _Rule:
    """The terms themselves are a progression."""
    term = general_term(head)
    return (lambda index: term_at(term, index)), position_of(term, tail[-1]) + 1 if tail else 0


def _by_shape(reader: Context, before: _Signed, after: _Signed, head: list[Expr]) -> _Rule:
    """The terms are alike but for some numbers, and each of those is a progression."""
    model = before[-1][1]
    start = len(before)
    while start and _shape(before[start - 1][1]) == _shape(model):  # The first terms may be written more simply.
        start -= 1
    require(len(before) - start >= 2 and (not after or _shape(after[-1][1]) == _shape(model)))
    columns = zip(*(_numbers(reader, term) for _, term in before[start:]), strict=True)
    slots = [term_at(general_term(column), INDEX - start) for column in columns]
    sign = general_term([sympy.Integer(sign) for sign, _ in before], prefer_ratio=True)
    template = _with_slots(model, [])

    def term(index: Expr) -> Expr:
        values = {f"#{place}": term_at(slot, index) for place, slot in enumerate(slots)}
        return term_at(sign, index) * reader.scalar(template, values)

    require([term(sympy.Integer(index)) for index in range(len(head))] == head)
    if not after:
        return term, 0
    moving = [pair for pair in zip(slots, _numbers(reader, after[-1][1]), strict=True) if pair[0].has(INDEX)]
    require(moving)
    return term, position_of(*moving[0]) + 1


def _shape(node: Node) -> list[str]:
    return ["#" if part.attribute == "number" else part.content for part in node.walk()]


def _numbers(reader: Context, node: Node) -> list[Expr]:
    return [reader.scalar(part, {}) for part in node.walk() if part.attribute == "number"]


def _with_slots(node: Node, slots: list[Symbol]) -> Node:
    if node.attribute == "number":
        slots.append(Symbol(f"#{len(slots)}"))
        return Node("variable", slots[-1].name, node.role)
    return node._replace(children=tuple(_with_slots(child, slots) for child in node.children))
