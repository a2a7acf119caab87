"""The working for a derivative: each line applies one rule to the derivatives that are still to do."""

from collections.abc import Iterator
from typing import Any

import sympy
from sympy import Derivative, Expr, Symbol
from sympy.printing.precedence import PRECEDENCE

from nms.programs.givens.calculus import derivative_in
from nms.programs.methods.graphs import Graph
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.samples import agree
from nms.programs.refusals import Declined, require
from nms.programs.values import Expression, Number, Term, Value
from nms.programs.working import MOST_LINES, Line, added, fresh, reader, working
from nms.programs.writing import write

Rule = tuple[tuple[str, str], Expr]


class _InOrder(sympy.Function):
    """A sum that is written in the order of its rule."""

    precedence = PRECEDENCE["Add"]

    def doit(self, **hints: Any) -> Expr:
        return sympy.Add(*(term.doit(**hints) for term in self.args))

    def _latex(self, printer: Any) -> str:
        return added(map(printer._print, self.args))


def _rule(expr: Expr, letter: Symbol) -> Rule:
    def slope(part: Expr) -> Expr:
        return sympy.S.One if part == letter else Derivative(part, letter)

    scale, rest = expr.as_independent(letter, as_Add=False)
    if not expr.has(letter):
        return ("the derivative of a constant is 0", "常数的导数是0"), sympy.S.Zero
    if expr.is_Add:
        return ("differentiate term by term", "逐项求导"), _InOrder(
            *(Derivative(term, letter) for term in expr.as_ordered_terms())
        )
    if rest == letter or (rest.is_Pow and rest.base == letter and not rest.exp.has(letter)):
        return ("power rule", "幂函数的求导公式"), expr.diff(letter)
    if scale != 1:
        return ("take out the constant factor", "提出常数因子"), scale * slope(rest)
    if expr.is_Mul:
        top, bottom = expr.as_numer_denom()
        if top.has(letter) and bottom.has(letter):
            return ("quotient rule", "商的求导法则"), _InOrder(slope(top) * bottom, -top * slope(bottom)) / bottom**2
        first, second = expr.as_two_terms()
        return ("product rule", "积的求导法则"), _InOrder(slope(first) * second, first * slope(second))
    inners = [part for part in expr.args if part.has(letter)]
    if len(inners) > 1:
        return (
            "write the power with the base e, and use the chain rule",
            "化为以e为底的指数，再用链式法则",
        ), expr * slope(expr.exp * sympy.log(expr.base))
    require(not isinstance(expr, sympy.Abs | sympy.Piecewise))
    inner = sympy.Dummy()
    outer = expr.func(*(inner if part.has(letter) else part for part in expr.args)).diff(inner).subs(inner, inners[0])
    outer = outer.subs(sympy.tan(inners[0]) ** 2 + 1, sympy.sec(inners[0]) ** 2)
    if inners[0] == letter:
        return ("use the standard derivative", "用基本求导公式"), outer
    return ("chain rule", "复合函数的求导法则"), outer * slope(inners[0])


def _lines(expr: Expr, letter: Symbol) -> Iterator[Line]:
    line, before = Derivative(expr, letter), expr.diff(letter)
    for _ in range(MOST_LINES):
        rules = {each: _rule(each.expr, letter) for each in sympy.ordered(line.atoms(Derivative))}
        if not rules:
            return
        last = {reason for reason, after in rules.values() if not after.has(Derivative)}
        # The rules that finish go together at the end, and any other has its own line.
        reasons = [reason for reason, _ in rules.values() if reason not in last][:1] or sorted(last)
        line = line.xreplace({each: after for each, (reason, after) in rules.items() if reason in reasons})
        line = line.replace(lambda part: isinstance(part, _InOrder) and not part.has(Derivative), _InOrder.doit)
        require(agree(before, after := line.doit()))
        before = after
        yield Line("; ".join(each[0] for each in reasons), "；".join(each[1] for each in reasons), write(line))
    raise Declined


@working("derivative")
def _differentiating(result: Term, graph: Graph | Number) -> list[Line]:
    require(graph.letters)
    lines = list(_lines(graph.expr, variable_of(graph.expr if isinstance(graph, Number) else graph)))
    return fresh("", [*lines, Line("simplify", "化简", result.tex())])


@working("evaluate", "simplify")
def _in_signs(result: Value, formula: Value) -> list[Line]:
    require(formula.tree and (found := derivative_in(formula.tree)))
    assert found
    body, letter, order = found
    require(order == 1 and body.content != r"\int")
    return fresh("", [*_lines(reader().scalar(body, {}), letter), Line("simplify", "化简", result.tex())])


@working("derivative_at")
def _at_a_place(result: Term, graph: Graph, place: Value) -> list[Line]:
    at = f"{(letter := variable_of(graph))}={write(place.parts[-1])}"
    require(agree(result.expr, graph.expr.diff(letter).subs(letter, place.parts[-1])))
    return [*_lines(graph.expr, letter), Line(f"put in {at}", f"代入{at}", result.tex())]


@working("nth_derivative")
def _repeatedly(result: Term, graph: Graph, order: int) -> list[Line]:
    require(order <= 4)
    letter, lines, slope = variable_of(graph), [], graph.expr
    for count in range(1, order + 1):
        own = _differentiating(
            Expression(after := result.expr if count == order else slope.diff(letter)), Expression(slope)
        )
        lines += own if count == 1 else [Line("differentiate again", "再求导", own[-1].tex)]
        slope = after
    return lines
