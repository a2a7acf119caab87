"""Limits, integrals and sums of unnamed functions, from the values that are given and the laws that combine them."""

import sympy
from sympy import Expr, Symbol

from nms.programs.givens.calculus import checked_integral
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.refusals import MissingData, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula
from nms.reading.statements import spelling
from nms.tex.node import Node

_SIGNS = (r"\lim", r"\int", r"\sum")


def _read(node: Node) -> Expr:
    return Reader(Scope(constants={"e": sympy.E})).scalar(node, {})


def _in_unknowns(node: Node) -> Expr:
    """With a letter for each function's limit, for its sum, or for its antiderivative at one place."""
    require(node.content in _SIGNS and len(node.children) == (2 if node.content == r"\lim" else 3))
    *ends, body = node.children
    if node.content == r"\int":
        require(body.children and body.children[0].children and body.children[0].children[-1].content == "d")
        body, letter = body.children[0].children[0], _read(body.children[1])
    else:
        require(len(ends[0].children) == 2)
        letter = _read(ends[0].children[0]) if node.content == r"\lim" else Symbol(ends[0].children[0].content)
    expr = Reader(Scope(constants={"e": sympy.E})).scalar(body, {str(letter): letter})
    calls, where = unknown_calls(expr), " ".join(map(spelling, ends))
    require(calls and all(call.argument == letter for call in calls.values()))
    if node.content == r"\lim":
        limits = {name: Symbol(f"{call.head} {where}") for name, call in calls.items()}
        return substitute(expr, limits | ({letter: _read(ends[0].children[1])} if expr.has(letter) else {}))
    weights = {call.head: expanded(expr).diff(name) for name, call in calls.items()}
    require(all(weight.is_number for weight in weights.values()))
    rest = expanded(expr).xreplace(dict.fromkeys(calls, sympy.S.Zero))
    if node.content == r"\sum":
        own = sympy.summation(rest, (letter, _read(ends[0].children[1]), _read(ends[1])))
        return own + sum(weight * Symbol(f"{head} {where}") for head, weight in weights.items())
    low, high = map(_read, ends)
    own = checked_integral(rest, letter, low, high)
    return own + sum(weight * (Symbol(f"{head} {high}") - Symbol(f"{head} {low}")) for head, weight in weights.items())


@operation("{0} from {rest}", cues="laws|propert|suppose|assume|given|known|已知", check=EXACT)
def from_known_values(asked: Formula, *stated: Formula) -> Expr:
    wanted, trees = _in_unknowns(asked.given.tree), (each.given.tree for each in stated)
    facts = [tree.children for tree in trees if tree.content == "=" and tree.children[0].content in _SIGNS]
    require(facts)
    with sympy_may_refuse():
        values = only(sympy.solve([_in_unknowns(left) - _read(right) for left, right in facts], dict=True))
    value = tidy(substitute(wanted, values))
    require(value.is_number and value.is_real, MissingData, "the values that are given do not fix it")
    return value
