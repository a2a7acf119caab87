"""A derivative that is asked for in Leibniz's notation, where the question's equations say what depends on what."""

from sympy import Expr, Symbol

from nms.programs.claims import Equation
from nms.programs.givens.calculus import checked_slope, derivative_in
from nms.programs.givens.scope import as_call
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import substitute
from nms.programs.methods.exact import tidy
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Formula, Function
from nms.reading.statements import spelling
from nms.tex.node import Node


def _asked(tree: Node) -> tuple[Symbol, list[Symbol]]:
    """What is differentiated, and by which letters in turn. A partial derivative has been read as `w_{s}`."""
    if found := derivative_in(tree):
        require(found[0].attribute == "variable")
        return Symbol(found[0].content), [found[1]] * found[2]
    require(tree.content == "_" and tree.children[0].attribute == "variable")
    letters = [Symbol(node.content) for node in tree.children[1].walk() if node.attribute == "variable"]
    require(letters)
    return Symbol(tree.children[0].content), letters


def _definitions(stated: tuple[Equation | Function | Expression, ...]) -> dict[Symbol, Expr]:
    """By the letter on each one's left: `z=...`, `f(x,y)=...` or `x(t)=...`."""
    found: dict[Symbol, Expr] = {}
    for each in stated:
        if (tree := each.tree) and tree.content == "=":
            name = (call.head if (call := as_call(left := tree.children[0])) else spelling(left)).removeprefix("f_")
            require((name := name.strip("{}")).lstrip("\\").isalpha() and not unknown_calls(each.parts[-1]))
            require(found.setdefault(Symbol(name), each.parts[-1]) == each.parts[-1])
    return found


def _opened(expr: Expr, definitions: dict[Symbol, Expr]) -> Expr:
    for _ in definitions:
        expr = substitute(expr, definitions)
    require(not expr.has(*definitions))
    return expr


@operation("{0} for {rest}", cues="chain rule|leibniz|deriv|without eliminating|导", check=EXACT, effort=3)
def rate(asked: Formula, *stated: Equation | Function | Expression) -> Expr:
    """By the chain rule. Where the letter below has a formula too, both go by its parameter. Numbers go in last."""
    (top, letters), definitions = _asked(asked.given.tree), _definitions(stated)
    values = {name: body for name, body in definitions.items() if body.is_number}
    formulas = {name: body for name, body in definitions.items() if name not in values}
    require(top in formulas)
    expr = _opened(top, formulas)
    for letter in letters:
        below = _opened(letter, formulas)
        require(_opened(top, formulas).has(parameter := only(below.free_symbols)))
        expr = (
            checked_slope(expr, parameter)
            if below == parameter
            else tidy(checked_slope(expr, parameter) / checked_slope(below, parameter))
        )
    require(set(values) <= _opened(top, formulas).free_symbols)
    return tidy(substitute(expr, values)) if values else expr
