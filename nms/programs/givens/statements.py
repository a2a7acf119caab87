"""What a given states, as a value."""

from dataclasses import replace
from typing import Any

import sympy
from sympy import Symbol

from nms.programs.claims import Relation, System
from nms.programs.givens.calls import apply
from nms.programs.givens.relations import read_relations
from nms.programs.givens.scope import as_call, variables_in
from nms.programs.givens.series import read_list
from nms.programs.givens.sets import read_inclusion
from nms.programs.givens.terms import Reader
from nms.programs.refusals import Undefined, require
from nms.programs.values import (
    Expression,
    Function,
    Matrix,
    Number,
    Numbers,
    Point,
    Region,
    Value,
    Variable,
)
from nms.programs.work import attempt
from nms.reading.givens import Given
from nms.reading.statements import is_name, is_point, is_statement, spelling
from nms.tex.node import Node


def read_given(reader: Reader, given: Given, source: int) -> Value:
    node = given.tree
    conditions: list[Relation] = []
    for condition in given.conditions:
        conditions += read_relations(reader, condition, {})
    values = _values(reader, given, source)
    require(values)
    if len(values) > 1:
        return System(tuple(replace(value, conditions=tuple(conditions)) for value in values), tree=node)
    return replace(values[0], conditions=tuple(conditions), tree=node)


def _values(reader: Reader, given: Given, source: int) -> list[Any]:
    node = given.tree
    if (defined := _defined(reader, node, source)) is not None:
        return defined
    if is_statement(node):
        if node.attribute == "relation" and (inclusion := read_inclusion(reader, node)):
            return [inclusion]
        return [replace(relation, name=given.name) for relation in read_relations(reader, node, {})]
    if node.attribute == "list":
        items, is_open = read_list(reader, node.children, {})
        return [Numbers(tuple(items), is_open)]
    if node.attribute == "application" and is_point(node) and spelling(node.children[0]) not in reader.scope.rules:
        return [Point(tuple(reader.scalar(child, {}) for child in node.children[1:]), spelling(node.children[0]))]
    if node.content == "°" and node.children[0].attribute == "number":  # Its measure, for arithmetic on angles.
        return [Number(reader.scalar(node.children[0], {}))]
    return [_classified(reader.read(node, {}), node)]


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
        return Point(tuple(value)) if is_point(node) else Matrix(sympy.ImmutableMatrix(value))
    if value.is_Symbol and (is_name(node) or as_call(node)):
        return Variable(value)
    if value.free_symbols or (variables_in(node) and not value.is_number):
        return Expression(value)
    require(not value.has(sympy.nan, sympy.zoo), Undefined)
    return Number(value)
