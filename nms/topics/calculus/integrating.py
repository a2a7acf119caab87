"""The working for an integral, from SymPy's rules for doing it by hand. Each line's sides have one derivative."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import sympy
from sympy import Expr, Integral, Symbol
from sympy.integrals import manualintegrate as rules

from nms.programs.givens.calculus import integrand_of
from nms.programs.methods.graphs import Graph, slope_of
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.samples import agree
from nms.programs.refusals import Declined, require, sympy_may_refuse
from nms.programs.values import Term, Value
from nms.programs.working import Line, bracketed, reader, working
from nms.programs.writing import write
from nms.topics.calculus.primitives import with_absolute_logarithms

_STANDARD = {
    rules.ConstantRule: ("the integral of a constant", "常数的积分"),
    rules.PowerRule: ("power rule", "幂函数的积分公式"),
    rules.ExpRule: ("the integral of an exponential", "指数函数的积分公式"),
    rules.ReciprocalRule: ("the integral of a reciprocal", "倒数的积分公式"),
    rules.CyclicPartsRule: ("integrate by parts twice, and solve for the integral", "两次分部积分，再解出原积分"),
}
_SPARE = "uwvs"


def _equality(reason: tuple[str, str], integrand: Expr, letter: Symbol, right: Expr) -> Line:
    require(agree(integrand, slope_of(right, letter)))
    return Line(*reason, f"{write(Integral(integrand, letter))}={write(right)}")


def _done(rule: rules.Rule, names: dict[Symbol, Symbol]) -> Expr:
    found, integrand, letter = (each.xreplace(names) for each in (rule.eval(), rule.integrand, rule.variable))
    require(not found.has(Integral, sympy.Piecewise, sympy.I))
    return with_absolute_logarithms(found, integrand, letter)


def _is_standard(rule: rules.Rule) -> bool:
    inner = rule.substep if isinstance(rule, rules.ConstantTimesRule) else rule
    return isinstance(inner, rules.AtomicRule | rules.CyclicPartsRule)


def _lines(rule: rules.Rule, names: dict[Symbol, Symbol]) -> Iterator[Line]:
    """`names` has a letter for each of SymPy's dummies."""
    integrand, letter = rule.integrand.xreplace(names), rule.variable.xreplace(names)
    if _is_standard(rule):
        kind = type(rule.substep if isinstance(rule, rules.ConstantTimesRule) else rule)
        yield _equality(
            _STANDARD.get(kind, ("a standard integral", "基本积分公式")), integrand, letter, _done(rule, names)
        )
        return
    match rule:
        case rules.AlternativeRule():
            ways = []
            for each in rule.alternatives:
                with suppress(Declined):
                    ways.append(list(_lines(each, names)))
            require(ways)
            yield from min(ways, key=len)
        case rules.AddRule():
            parts = sympy.Add(*(Integral(each.integrand.xreplace(names), letter) for each in rule.substeps))
            yield _equality(("integrate term by term", "逐项积分"), integrand, letter, parts)
            yield from (line for each in rule.substeps for line in _lines(each, names))
        case rules.ConstantTimesRule(substep=rules.ConstantTimesRule() as inner) if rule.constant * inner.constant == 1:
            yield from _lines(replace(inner.substep, integrand=rule.integrand), names)
        case rules.ConstantTimesRule():
            rest = rule.constant * Integral(rule.other.xreplace(names), letter)
            yield _equality(("take out the constant factor", "提出常数因子"), integrand, letter, rest)
            yield from _lines(replace(rule.substep, integrand=rule.other), names)
        case rules.RewriteRule():
            if (rewritten := rule.rewritten.xreplace(names)) != integrand:
                yield _equality(
                    ("rewrite the integrand", "把被积函数变形"), integrand, letter, Integral(rewritten, letter)
                )
            yield from _lines(rule.substep, names)
        case rules.URule():
            free = [each for each in map(Symbol, _SPARE) if each not in (*names.values(), *integrand.free_symbols)]
            require(free)
            new, inner = free[0], rule.u_func.xreplace(names)
            simpler = rule.substep.integrand.xreplace(names | {rule.u_var: new})
            require(agree(integrand, simpler.subs(new, inner) * inner.diff(letter)))
            change = rf"{new}={write(inner)}, d{new}={bracketed(inner.diff(letter))}\,d{letter}"
            yield Line(
                f"substitute {change}",
                f"换元，令{change}",
                f"{write(Integral(integrand, letter))}={write(Integral(simpler, new))}",
            )
            yield from _lines(rule.substep, names | {rule.u_var: new})
            yield _equality(
                (f"put back {new}={write(inner)}", f"代回{new}={write(inner)}"), integrand, letter, _done(rule, names)
            )
        case rules.PartsRule() if rule.second_step:
            first, second = rule.u.xreplace(names), _done(rule.v_step, names)
            one, other = "uv" if letter.name not in _SPARE else "pq"
            choice = rf"{one}={write(first)}, d{other}={bracketed(rule.dv.xreplace(names))}\,d{letter}"
            rest = first * second - Integral(rule.second_step.integrand.xreplace(names), letter)
            yield _equality((f"integrate by parts, with {choice}", f"分部积分，取{choice}"), integrand, letter, rest)
            yield from _lines(rule.second_step, names)
        case _:
            raise Declined


def _antiderivative(graph: Graph) -> tuple[list[Line], Expr]:
    with sympy_may_refuse():
        rule = rules.integral_steps(graph.expr, variable_of(graph))
        require(not rule.contains_dont_know())
        return list(_lines(rule, {})), _done(rule, {})


@working("antiderivative")
def _indefinite(result: Term, graph: Graph) -> list[Line]:
    lines, found = _antiderivative(graph)
    require(agree(*(slope_of(each, variable_of(graph)) for each in (found, result.expr))))
    reason = (
        ("put it together, and add a constant", "合并，再加上常数C")
        if len(lines) > 1
        else ("add a constant", "加上常数C")
    )
    return [*lines, Line(*reason, result.tex())]


@working("integral")
def _definite(result: Term, graph: Graph, low: Term, high: Term) -> list[Line]:
    require(all(end.expr.is_number and end.expr.is_finite for end in (low, high)))
    lines, found = _antiderivative(graph)
    first, last = (found.subs(variable_of(graph), end.expr) for end in (low, high))
    require(first.is_finite and last.is_finite and agree(result.expr, last - first))
    between = rf"[{write(found)}]_{{{low.tex()}}}^{{{high.tex()}}}={write(last)}-{bracketed(first)}"
    reason = "take the antiderivative between the limits", "用牛顿-莱布尼茨公式"
    return [*lines, Line(*reason, between), Line("subtract", "相减", result.tex())]


@working("evaluate", "simplify")
def _in_signs(result: Value, formula: Value) -> list[Line]:
    require(formula.tree and formula.tree.content == r"\int" and isinstance(result, Term))
    assert formula.tree
    require(not any(node.content == r"\int" for node in formula.tree.children[-1].walk()))
    graph, ends = integrand_of(reader(), formula.tree, {}), formula.tree.children[:-1]
    limits = [Term(reader().scalar(end, {})) for end in ends]
    return _definite(result, graph, *limits) if ends else _indefinite(result, graph)  # type: ignore[arg-type]
