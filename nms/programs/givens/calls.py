"""Applying what a problem defines: functions, their inverses and derivatives, operators and sequences."""

from functools import reduce
from operator import add, mul, sub, truediv
from typing import Any

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Inequality, Relation
from nms.programs.givens.context import Bound, Context, Notes, is_scalar
from nms.programs.givens.domain import conditions_at, fails, impose
from nms.programs.givens.relations import read_condition, read_relations
from nms.programs.givens.scope import Definition, as_call, variables_in
from nms.programs.givens.unknowns import unknown, unknown_calls
from nms.programs.methods.bounded import substitute, whole
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import TooLarge, Undefined, only, require, sympy_may_refuse
from nms.programs.work import meter, note_unproved
from nms.reading.statements import spelling
from nms.tex.node import Node

MAX_INDEX = 2_500
_T = Symbol("_t")
# As in (f+g)(2).
_POINTWISE = {"+": add, "-": sub, r"\cdot": mul, r"\times": mul, "/": truediv, r"\frac": truediv, r"\div": truediv}


def read_call(reader: Context, node: Node, bound: Bound) -> Any:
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


def _is_function(reader: Context, node: Node) -> bool:
    if (node.content == r"\circ" or node.content in _POINTWISE) and len(node.children) > 1:
        return all(_is_function(reader, child) for child in node.children)
    return node.attribute == "variable" and node.content in reader.scope.rules


def _call(reader: Context, head: Node, arguments: tuple[Any, ...]) -> Any:
    if head.content == r"\circ":
        return _call(reader, head.children[0], (_call(reader, head.children[1], arguments),))
    if head.content in _POINTWISE and _is_function(reader, head):
        values = [_call(reader, child, arguments) for child in head.children]
        require(all(map(is_scalar, values)))
        if _POINTWISE[head.content] is truediv:
            impose(reader, [Inequality(values[-1], sympy.S.Zero, r"\ne")], "the quotient there")
        return reduce(_POINTWISE[head.content], values)
    if head.content == "'" and any(part.content in reader.scope.rules for part in head.walk()):
        return _derivative(reader, head.children[0], only(arguments))
    if head.content == "^" and spelling(head.children[0]) in reader.scope.rules | reader.scope.cases:
        name, times = spelling(head.children[0]), whole(reader.read(head.children[1], {}), -1, 50)
        if times == -1:
            return _invert(reader, name, only(arguments))
        for _ in range(times):
            arguments = (apply(reader, name, arguments),)
        return arguments[0]
    return apply(reader, spelling(head), arguments)


def _derivative(reader: Context, head: Node, place: Any) -> Expr:
    with reader.apart() as domain:
        body = _call(reader, head, (_T,))
    require(not isinstance(body, sympy.Set) and is_scalar(place) and not unknown_calls(body))
    require(not body.has(sympy.Abs, sympy.Piecewise, sympy.floor, sympy.ceiling))  # SymPy overlooks their corners.
    impose(reader, conditions_at(domain, _T, place), "the derivative there")
    return substitute(body.diff(_T), {_T: place})


def _invert(reader: Context, name: str, value: Any) -> Any:
    for case in reader.scope.cases.get(name, ()):
        if reader.read(case.body, {}) == value:
            reader.notes.used.add(case.source)
            return reader.read(case.patterns[0], {})
    require(name in reader.scope.rules)
    with reader.apart() as domain:
        body = apply(reader, name, (_T,))
    return _preimage(body, value, domain)


def _preimage(body: Any, value: Any, domain: list[Relation]) -> Expr:
    """Where a body in `_T` has a value. Of several places, the greatest is a guess."""
    require(is_scalar(body) and is_scalar(value) and body.has(_T) and not value.has(_T))
    places = [root for root in real_roots(body - value, _T) if not any(map(fails, conditions_at(domain, _T, root)))]
    require(places)
    if len(places) > 1:
        note_unproved()
    return places[-1]


def apply(reader: Context, head: str, arguments: tuple[Any, ...]) -> Any:
    """A call's value. With no definition it is an unknown of its own, such as `f(3)` or `a_{5}`."""
    require(not any(isinstance(argument, sympy.Set) for argument in arguments))
    if head not in reader.scope.rules:
        return unknown(head, *arguments)
    value, notes = reader.known.get((head, arguments), (None, Notes()))
    if value is None:
        outer, reader.notes, unproved = reader.notes, notes, meter.unproved
        try:
            value = _work_out(reader, head, arguments)
        except Undefined as error:
            raise Undefined(f"{unknown(head, *arguments)} is undefined") from error
        finally:
            reader.notes = outer
        if meter.unproved == unproved:
            reader.known[head, arguments] = value, notes
    reader.notes.add(notes)
    return value


def _work_out(reader: Context, head: str, arguments: tuple[Any, ...]) -> Any:
    rule = reader.scope.rules[head]
    require(len(arguments) == len(rule.patterns))
    if reader.scope.is_recursive(head):
        cases = {tuple(reader.read(p, {}) for p in case.patterns): case for case in reader.scope.cases.get(head, ())}
        if arguments in cases:
            reader.notes.used.add(cases[arguments].source)
            return reader.read(cases[arguments].body, {})
        if not all(argument.is_number for argument in arguments):
            return unknown(head, *arguments)
        if cases and len(arguments) == 1 and arguments[0].is_Integer and rule.body.content != "cases":
            start, index = min(whole(case[0]) for case in cases), whole(arguments[0])
            require(index - start <= MAX_INDEX, TooLarge)
            if index < start + len(cases):
                return unknown(head, *arguments)
            if (head, (sympy.Integer(index - 1),)) not in reader.known:  # Upwards, or the recursion runs too deep.
                for earlier in range(start, index):
                    apply(reader, head, (sympy.Integer(earlier),))
    bindings = _bindings(reader, rule, arguments)
    stated = [found for condition in rule.conditions for found in read_relations(reader, condition, bindings)]
    if any(map(fails, stated)):  # The rule says nothing of this place.
        return unknown(head, *arguments)
    impose(reader, stated)
    reader.notes.used.add(rule.source)
    value = reader.read(rule.body, bindings)
    require(not isinstance(value, sympy.Rational) or value.p.bit_length() + value.q.bit_length() < 10_000, TooLarge)
    return value


def _bindings(reader: Context, rule: Definition, arguments: tuple[Any, ...]) -> dict[str, Any]:
    """The value of each letter of `f(2x+1)` at which that is the call asked for."""
    bindings = {}
    for pattern, argument in zip(rule.patterns, arguments, strict=True):
        letter = only(variables_in(pattern))
        if pattern.children:
            with reader.apart() as domain:
                form = reader.scalar(pattern, {letter: _T})
            is_shift = (form - _T).is_number and is_scalar(argument)
            argument = argument - (form - _T) if is_shift else _preimage(form, argument, domain)
        bindings[letter] = argument
    return bindings


def read_cases(reader: Context, node: Node, bound: Bound) -> Expr:
    """A piecewise value. Only the branches that may hold are read, so a recursion ends."""
    branches: list[tuple[Expr, Any]] = []
    for row in node.children:
        require(row.content == "&" and len(row.children) >= 2)
        condition = read_condition(reader, row.children[-1], bound)
        if condition is sympy.true and not branches:
            return reader.scalar(row.children[0], bound)
        if condition is not sympy.false:
            with reader.apart():
                branches.append((reader.scalar(row.children[0], bound), condition))
    require(branches, Undefined, "no case of the definition applies")
    with sympy_may_refuse():
        return sympy.Piecewise(*branches)
