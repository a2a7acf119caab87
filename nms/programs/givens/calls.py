"""Applying what a problem defines: functions, their inverses and derivatives, operators and sequences."""

from typing import TYPE_CHECKING, Any

import sympy
from sympy import Expr, Symbol

from nms.programs.givens.relations import read_condition
from nms.programs.givens.scope import Definition, as_call, variables_in
from nms.programs.givens.unknowns import unknown
from nms.programs.methods.bounded import substitute, whole
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import require
from nms.reading.statements import spelling
from nms.tex.node import Node

if TYPE_CHECKING:
    from nms.programs.givens.terms import Bound, Reader

MAX_INDEX = 2_500
_T = Symbol("_t")


def read_call(reader: "Reader", node: Node, bound: "Bound") -> Any:
    """The value of a call, or None if the node is none."""
    first, last = node.children[0], node.children[-1]
    if node.content == r"\cdot" and _is_function(reader, first):  # The tree takes `k(x)` for a product.
        return _call(reader, first, (reader.read(last, bound),))
    call = as_call(node)
    if call is None or (reader.scope.names and spelling(node) in reader.scope.names):
        return None
    if node.attribute == "operator" and call.head not in reader.scope.rules:
        return None
    arguments = tuple(reader.read(argument, bound) for argument in call.arguments)
    return _call(reader, first, arguments) if node.attribute == "application" else apply(reader, call.head, arguments)


def _is_function(reader: "Reader", node: Node) -> bool:
    if node.content == r"\circ" and node.children:
        return all(_is_function(reader, child) for child in node.children)
    return node.attribute == "variable" and node.content in reader.scope.rules


def _call(reader: "Reader", head: Node, arguments: tuple[Any, ...]) -> Any:
    if head.content == r"\circ":
        return _call(reader, head.children[0], (_call(reader, head.children[1], arguments),))
    if head.content == "'":
        derivative = _call(reader, head.children[0], (_T,)).diff(_T)
        require(derivative != 0)
        return substitute(derivative, {_T: arguments[0]})
    if head.content == "^" and spelling(head.children[0]) in reader.scope.rules | reader.scope.cases:
        name, times = spelling(head.children[0]), whole(reader.read(head.children[1], {}), -1, 50)
        if times == -1:
            return _invert(reader, name, *arguments)
        for _ in range(times):
            arguments = (apply(reader, name, arguments),)
        return arguments[0]
    return apply(reader, spelling(head), arguments)


def _invert(reader: "Reader", name: str, value: Expr) -> Expr:
    for case in reader.scope.cases.get(name, ()):
        if reader.read(case.body, {}) == value:
            reader.used.add(case.source)
            return reader.read(case.patterns[0], {})
    require(name in reader.scope.rules)
    return real_roots(apply(reader, name, (_T,)) - value, _T)[-1]


def apply(reader: "Reader", head: str, arguments: tuple[Any, ...]) -> Any:
    """A call's value. With no definition it is an unknown of its own, such as `f(3)` or `a_{5}`."""
    if head not in reader.scope.rules:
        return unknown(head, *arguments)
    if (head, arguments) not in reader.known:
        outer, reader.used = reader.used, set()
        try:
            reader.known[head, arguments] = _work_out(reader, head, arguments), reader.used
        finally:
            reader.used = outer
    value, used = reader.known[head, arguments]
    reader.used |= used
    return value


def _work_out(reader: "Reader", head: str, arguments: tuple[Any, ...]) -> Any:
    rule = reader.scope.rules[head]
    if reader.scope.is_recursive(head):
        cases = {tuple(reader.read(p, {}) for p in case.patterns): case for case in reader.scope.cases.get(head, ())}
        if arguments in cases:
            reader.used.add(cases[arguments].source)
            return reader.read(cases[arguments].body, {})
        if not all(argument.is_number for argument in arguments):
            return unknown(head, *arguments)
        if cases and len(arguments) == 1 and arguments[0].is_Integer and rule.body.content != "cases":
            start, index = min(whole(case[0]) for case in cases), whole(arguments[0], most=MAX_INDEX)
            if index < start + len(cases):
                return unknown(head, *arguments)
            if (head, (sympy.Integer(index - 1),)) not in reader.known:  # Upwards, or the recursion runs too deep.
                for earlier in range(start, index):
                    apply(reader, head, (sympy.Integer(earlier),))
    reader.used.add(rule.source)
    value = reader.read(rule.body, _bindings(reader, rule, arguments))
    require(not value.is_Rational or value.p.bit_length() + value.q.bit_length() < 10_000)
    return value


def _bindings(reader: "Reader", rule: Definition, arguments: tuple[Any, ...]) -> dict[str, Any]:
    """The value of each letter of `f(2x+1)` at which that is the call asked for."""
    bindings = {}
    for pattern, argument in zip(rule.patterns, arguments, strict=True):
        (letter,) = variables_in(pattern)
        if pattern.children:
            form = reader.scalar(pattern, {letter: _T})
            shift = form - _T
            argument = argument - shift if shift.is_number else real_roots(form - argument, _T)[-1]
        bindings[letter] = argument
    return bindings


def read_cases(reader: "Reader", node: Node, bound: "Bound") -> Expr:
    """A piecewise value. Only the branches that may hold are read, so a recursion ends."""
    branches = []
    for row in node.children:
        require(len(row.children) >= 2)
        condition = read_condition(reader, row.children[-1], bound)
        if condition is not sympy.false:
            branches.append((reader.scalar(row.children[0], bound), condition))
        if condition is sympy.true:
            break
    require(branches)
    return branches[0][0] if branches[0][1] is sympy.true else sympy.Piecewise(*branches)
