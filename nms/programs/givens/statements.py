"""What a given states, as a value."""

from dataclasses import replace
from typing import Any

import sympy
from sympy import Symbol

from nms.programs.claims import Equation, Relation, System
from nms.programs.givens.calculus import with_one_constant
from nms.programs.givens.calls import apply
from nms.programs.givens.context import Context, is_scalar
from nms.programs.givens.domain import impose
from nms.programs.givens.relations import read_relations
from nms.programs.givens.scope import as_call, variables_in
from nms.programs.givens.series import read_list
from nms.programs.givens.sets import read_inclusion, set_where
from nms.programs.refusals import Undefined, only, require
from nms.programs.values import (
    Expression,
    Formula,
    Function,
    Matrix,
    Number,
    Numbers,
    Point,
    Region,
    Value,
    Variable,
    letters_of,
)
from nms.programs.work import attempt
from nms.reading.givens import Given
from nms.reading.statements import alternatives, is_name, is_point, is_statement, spelling
from nms.tex.node import Node


def read_given(reader: Context, given: Given, source: int) -> Value:
    for condition in given.conditions:
        impose(reader, read_relations(reader, condition, {}))
    values = _values(reader, given, source)
    conditions = tuple(reader.notes.conditions)
    if all(isinstance(value, Relation) for value in values) and not any(
        each.letters for each in (*values, *conditions)
    ):
        conditions = tuple(Equation(letter, letter) for letter in letters_of(*reader.notes.letters))  # As in `0x=5`.
    values = [replace(value, conditions=conditions) for value in values]
    return replace(values[0] if len(values) == 1 else System(tuple(values)), tree=given.tree)


def _values(reader: Context, given: Given, source: int) -> list[Any]:
    node = given.tree
    if (defined := _defined(reader, given, source)) is not None:
        return defined
    options = alternatives(node)
    if node.content == r"\lor" and all(is_statement(option) and option.content != "=" for option in options):
        return [Region(set_where(reader, Node("variable", only(variables_in(node))), node))]
    if all(map(is_statement, options)):
        if node.attribute == "relation" and (inclusion := read_inclusion(reader, node)):
            return [inclusion]
        return [replace(relation, name=given.name) for relation in read_relations(reader, node, {})]
    if len(options) > 1:
        return [Numbers(tuple(reader.scalar(option, {}) for option in options))]
    if node.attribute == "list":
        items, is_open = read_list(reader, node.children, {})
        return [Numbers(tuple(items), is_open)]
    if node.attribute == "application" and is_point(node) and spelling(node.children[0]) not in reader.scope.rules:
        return [Point(tuple(reader.scalar(child, {}) for child in node.children[1:]), spelling(node.children[0]))]
    if given.kind == "number" and any(part.content == "°" for part in node.walk()):  # Its measure in degrees.
        return [Number(reader.scalar(node, {}) * 180 / sympy.pi)]
    return [_classified(reader, node)]


def _defined(reader: Context, given: Given, source: int) -> list[Value] | None:
    """What a statement defines, where that has a kind. None if it is no definition."""
    for name, definition in reader.scope.names.items():
        if definition.source == source:
            value = _classified(reader, definition.body)
            return [replace(value, name=name) if isinstance(value, Point) else value]
    for head, rule in reader.scope.rules.items():
        if rule.source != source:
            continue
        if len(rule.patterns) == 1 and reader.scope.is_recursive(head):
            return _recurrence(reader, given.tree, head)
        letters = tuple(Symbol(variables_in(pattern)[0]) for pattern in rule.patterns)
        with attempt():
            if (body := apply(reader, head, letters)).is_Matrix:
                return [Matrix(sympy.ImmutableMatrix(body))]
            require(is_scalar(body))
            return [Function(head, letters[0], body) if len(letters) == 1 else Expression(body)]
        return [Formula(given)]  # Its calls may have values all the same.
    return None


def _recurrence(reader: Context, node: Node, head: str) -> list[Value]:
    """A sequence's first terms where they follow, or else the equation itself."""
    with attempt(), reader.apart():
        terms = Numbers(tuple(apply(reader, head, (sympy.Integer(index),)) for index in range(1, 7)), is_open=True)
        if head.endswith("_") and not terms.letters and all(map(is_scalar, terms.items)):
            return [terms]
    reader.notes.used.clear()
    return [*read_relations(reader, node, {})]


def _classified(reader: Context, node: Node) -> Value:
    value = reader.read(node, {})
    require(not value.has(sympy.nan, sympy.zoo), Undefined)
    if isinstance(value, sympy.Set):
        return Region(value)
    if value.is_Matrix:
        return Point(tuple(value)) if is_point(node) else Matrix(sympy.ImmutableMatrix(value))
    if value.is_Symbol and (is_name(node) or as_call(node)):
        return Variable(value)
    return Expression(with_one_constant(value)) if value.free_symbols or reader.notes.letters else Number(value)
