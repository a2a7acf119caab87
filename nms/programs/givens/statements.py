"""A formula cut into the things that it states, and each of those as a value."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

import sympy
from sympy import Symbol

from nms.programs.claims import Relation
from nms.programs.givens.calls import apply
from nms.programs.givens.relations import conjuncts, is_conjunction, is_statement, read_relations
from nms.programs.givens.scope import as_call, variables_in
from nms.programs.givens.series import read_list
from nms.programs.givens.sets import read_inclusion
from nms.programs.givens.terms import Reader
from nms.programs.values import (
    Calculation,
    Expression,
    Function,
    Matrix,
    Numbers,
    Point,
    Quantity,
    Region,
    Value,
    Variable,
)
from nms.programs.work import attempt
from nms.reading.expressions import is_name, spelling
from nms.tex.node import Node
from nms.tex.symbols import CONDITION
from nms.tex.tree import parse_formula

_WIDE_GAP = re.compile(r"\\q?quad\s*(?:\\text\s*\{\s*and\s*\}\s*(?:\\q?quad)?)?")


class Part(NamedTuple):
    """One statement or expression, without its label and its side conditions."""

    node: Node
    name: str = ""
    conditions: tuple[Node, ...] = ()


def split_formula(tex: str) -> list[Part]:
    pieces = [parse_formula(piece.strip(" ,")) for piece in _WIDE_GAP.split(tex) if piece.strip(" ,.")]
    if not all(map(is_statement, pieces)):
        pieces = [parse_formula(tex)]
    return [part for piece in pieces for part in _parts(piece)]


def _parts(node: Node) -> list[Part]:
    children = node.children
    if node.content == r"\colon" and len(children) == 2 and is_name(children[0]):
        return [part._replace(name=spelling(children[0])) for part in _parts(children[1])]
    if node.content == CONDITION and len(children) == 2:
        return [part._replace(conditions=tuple(conjuncts(children[1]))) for part in _parts(children[0])]
    if node.content == r"\{\}" and len(children) > 1 and all(child.content == "=" for child in children):
        return [Part(child) for child in children]  # A system in braces.
    if node.attribute == "list" and not any(map(_stands_alone, children)):
        return [Part(node)]
    if is_conjunction(node):
        return [part for child in children for part in _parts(child)]
    return [Part(node)]


def _stands_alone(node: Node) -> bool:
    return is_statement(node) or _is_point(node) or node.content in (r"\land", "pmatrix")


def _is_point(node: Node) -> bool:
    if node.attribute == "application":
        return len(node.children) > 2 and spelling(node.children[0])[0].isupper()
    return node.content == "()" and len(node.children) > 1


def read_part(reader: Reader, part: Part, source: int) -> list[Value]:
    node = part.node
    conditions: list[Relation] = []
    for condition in part.conditions:
        with attempt():
            conditions += read_relations(reader, condition, {})
    if (defined := _defined(reader, node, source)) is not None:
        return [*defined, *conditions] if defined else []
    if is_statement(node):
        if node.attribute == "relation" and (inclusion := read_inclusion(reader, node)):
            return [inclusion]
        relations = read_relations(reader, node, {})
        return [replace(relation, name=part.name, conditions=tuple(conditions)) for relation in relations]
    if node.attribute == "list":
        items, is_open = read_list(reader, node.children, {})
        return [Numbers(tuple(items), is_open)]
    if node.attribute == "application" and _is_point(node) and spelling(node.children[0]) not in reader.scope.rules:
        return [Point(tuple(reader.scalar(child, {}) for child in node.children[1:]), spelling(node.children[0]))]
    if node.content == "°" and node.children[0].attribute == "number":  # Its measure, for arithmetic on angles.
        return [Quantity(reader.scalar(node.children[0], {}))]
    return [_classified(reader.read(node, {}), node), *conditions]


def _defined(reader: Reader, node: Node, source: int) -> list[Value] | None:
    """What a statement defines, where that has a kind. None if it is no definition."""
    for name, definition in reader.scope.names.items():
        if definition.source == source:
            value = _classified(reader.read(definition.body, {}), definition.body)
            return [replace(value, name=name) if isinstance(value, Point) else value]
    for head, rule in reader.scope.rules.items():
        if rule.source != source:
            continue
        if len(rule.patterns) > 1:
            return []
        if reader.scope.is_recursive(head):
            return _recurrence(reader, node, head)
        letter = Symbol(variables_in(*rule.patterns)[0])
        return [Function(head, letter, apply(reader, head, (letter,)))]
    return None


def _recurrence(reader: Reader, node: Node, head: str) -> list[Value]:
    """A sequence's first terms where they follow, or else the equation itself."""
    with attempt():
        terms = Numbers(tuple(apply(reader, head, (sympy.Integer(index),)) for index in range(1, 7)), is_open=True)
        if head.endswith("_") and not terms.letters:
            return [terms]
    reader.used.clear()
    return [*read_relations(reader, node, {})]


def _classified(value: Any, node: Node) -> Value:
    if isinstance(value, sympy.Set):
        return Region(value)
    if value.is_Matrix:
        return Point(tuple(value)) if _is_point(node) else Matrix(sympy.ImmutableMatrix(value))
    if value.is_Symbol and (is_name(node) or as_call(node)):
        return Variable(value)
    if value.free_symbols or (variables_in(node) and not value.is_number):
        return Expression(value)
    return Quantity(value) if _is_numeral(node) and value.is_Rational else Calculation(value)


def _is_numeral(node: Node) -> bool:
    """Whether a tree writes one number, perhaps with a sign or a unit."""
    children = node.children
    if node.content in ("-", r"\$", r"\%") and len(children) == 1:
        return _is_numeral(children[0])
    if node.content in (r"\cdot", "^") and children and children[1].attribute == "text":
        return _is_numeral(children[0])
    if node.content in (r"\frac", "/"):
        return all(child.is_integer for child in children)
    return node.attribute == "number"
