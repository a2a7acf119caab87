"""Ordinary differential equations, and the Laplace transform."""

import math
from typing import NamedTuple

import sympy
from scipy.integrate import quad
from sympy import Expr, Symbol

from nms.programs.claims import Equation, Relation, System
from nms.programs.givens.calculus import derivative_in
from nms.programs.givens.scope import variables_in
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import as_function
from nms.programs.methods.graphs import Graph, slope_of
from nms.programs.methods.precise import mp, value_at
from nms.programs.methods.samples import is_close
from nms.programs.refusals import Declined, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Function, Number, Point, Written, X, in_words, letters_of, yes_or_no
from nms.programs.work import HEAVY, attempt
from nms.topics.calculus.primitives import primitive

_EQUATION = "differential equation|initial.value|(?:general|particular) solution|solv|solution|微分方程|通解|特解"
_METHODS = (
    "nth_linear_constant_coeff_homogeneous",
    "nth_linear_constant_coeff_undetermined_coefficients",
    "nth_linear_euler_eq_homogeneous",
    "separable",
    "Bernoulli",
    "nth_linear_constant_coeff_variation_of_parameters",
    "nth_linear_euler_eq_nonhomogeneous_undetermined_coefficients",
    "nth_order_reducible",
    "1st_homogeneous_coeff_best",
)
S, T = Symbol("s"), Symbol("t")


class Problem(NamedTuple):
    """`law` is zero. In it `names[k]` is the k-th derivative, and a condition gives an order, a place and a value."""

    law: Expr
    letter: Symbol
    names: list[Symbol]
    conditions: list[tuple[int, Expr, Expr]]


def _problem(relations: tuple[Relation, ...]) -> Problem:
    law = only(each for each in relations if any(letter.name.endswith("'") for letter in each.letters))
    highest = max((each.name for each in law.letters if each.name.endswith("'")), key=len)
    names = [Symbol(highest.rstrip("'") + "'" * order) for order in range(highest.count("'") + 1)]
    require(isinstance(law, Equation) and not unknown_calls(law.expr))
    require(all(each in names for each in law.letters if each.name.endswith("'")))
    written = variables_in(law.tree) if law.tree else [each.name for each in law.letters]
    usual = [Symbol(name) for name in ("t", "x", r"\theta") if name in written and name != names[0].name]
    named = {found[1] for node in (law.tree.walk() if law.tree else ()) if (found := derivative_in(node))}
    usual = list(named) or usual
    conditions = []
    for each in relations:
        if each is not law and isinstance(each, Equation):
            require((call := unknown_calls(each.left).get(each.left)) and not each.right.has(*names))
            assert call
            conditions.append((call.head.count("'"), call.argument, each.right))
    require(len(usual) <= 1)
    return Problem(law.expr, usual[0] if usual else X if names[0].name == "y" else T, names, conditions)


def _satisfies(solution: Expr, problem: Problem) -> bool | None:
    slopes = [solution]
    for _ in problem.names[1:]:
        slopes.append(slope_of(slopes[-1], problem.letter))
    letters = set(letters_of(solution, problem.law, problem.letter)) - set(problem.names)
    start, verdicts = value_at(problem.conditions[0][1], {}) if problem.conditions else None, []
    for at in [start + mp.mpf(step) for step in (0.01, 0.03)] if start is not None else map(mp.mpf, (0.3, 1.4, 2.6)):
        place = {each: mp.mpf(7 + 3 * rank) / 4 for rank, each in enumerate(sorted(letters, key=str))} | {
            problem.letter: at
        }
        values = dict(zip(problem.names, (value_at(each, place) for each in slopes), strict=True))
        if None not in values.values() and (gap := value_at(problem.law, place | values)) is not None:
            verdicts.append(abs(gap) < 1e-30 * (1 + max(map(abs, values.values()))))
    for order, place, value in problem.conditions:
        others = dict.fromkeys(letters | value.free_symbols, mp.mpf(1.75))
        reached = value_at(slopes[order], others | {problem.letter: place})
        verdicts += [is_close(value_at(value, others), reached)] * bool(verdicts)
    return all(verdicts) if verdicts else None


def _general_solutions(problem: Problem) -> list[Expr]:
    """A first-order linear equation, and one that only needs integrating, use the checked antiderivatives."""
    law, letter, names, _ = problem
    constants = sympy.symbols(f"C1:{len(names)}")
    lead, rest = law.diff(names[-1]), expanded(law.subs(names[-1], 0))
    if not lead.has(*names) and not rest.has(*names):
        found = -rest / lead
        for constant in constants:
            found = (primitive(found, letter) if found != 0 else 0) + constant
        return [found]
    if len(names) == 2 and not lead.has(*names) and not (rate := tidy(rest.diff(names[0]) / lead)).has(*names):
        with attempt(60_000):
            factor = sympy.exp(primitive(rate, letter).replace(sympy.Abs, lambda part: part)).simplify()
            forcing = sympy.powsimp(-rest.subs(names[0], 0) / lead * factor)
            return [
                sympy.powsimp(expanded(((primitive(forcing, letter) if forcing != 0 else 0) + constants[0]) / factor))
            ]
    unknown = sympy.Function("_y")(letter)
    equation = law.xreplace(
        {name: unknown.diff(letter, order) if order else unknown for order, name in enumerate(names)}
    )
    for method in _METHODS:
        with attempt(60_000), sympy_may_refuse():
            found = sympy.dsolve(equation, unknown, hint=method)
            solutions = found if isinstance(found, list) else [found]
            require(
                all(
                    each.lhs == unknown and not each.rhs.has(unknown, sympy.Integral, sympy.LambertW)
                    for each in solutions
                )
            )
            return [each.rhs for each in solutions if not each.rhs.has(sympy.I)]
    raise Declined


def _with_any_sign(general: Expr) -> Expr:
    """Separating leaves `e^C` for a factor, which would lose the solutions where that is negative or zero."""
    constant, factor = Symbol("C1"), sympy.Dummy()
    freed = sympy.expand_power_exp(general).xreplace({sympy.exp(constant): factor})
    return general if freed.has(constant) else sympy.collect(freed, factor).xreplace({factor: constant})


def _solved(problem: Problem) -> Expr:
    constants = sympy.symbols(f"C1:{len(problem.names)}")
    if not problem.conditions:
        names = [Symbol("C")] if len(constants) == 1 else [Symbol(f"C_{{{each.name[1:]}}}") for each in constants]
        return _with_any_sign(only(_general_solutions(problem))).xreplace(dict(zip(constants, names, strict=True)))
    require(
        len(problem.conditions) == len(constants) and all(each[0] < len(problem.names) for each in problem.conditions)
    )
    found = set()
    for general in _general_solutions(problem):
        general = general.replace(
            sympy.Abs, lambda part: part if (part.subs(problem.letter, problem.conditions[0][1])).is_positive else -part
        )
        with sympy_may_refuse():
            gaps = [
                general.diff(problem.letter, order).subs(problem.letter, at) - value
                for order, at, value in problem.conditions
            ]
            found |= {general.subs(values) for values in sympy.solve(gaps, constants, dict=True)}
    return only(each for each in found if not each.has(sympy.I, *constants) and _satisfies(each, problem))


@operation(
    "the solution of {0}",
    cues=_EQUATION,
    check=lambda result, system: _satisfies(result.right, _problem(system.relations)),
    effort=HEAVY,
)
def solve_differential(system: System) -> Equation:
    problem = _problem(system.relations)
    return Equation(problem.names[0], _solved(problem))


@operation(
    "one solution of {0}",
    cues="a (?:particular )?solution|一个特解",
    check=lambda result, equation: _satisfies(result.right, _problem((equation,))),
    effort=HEAVY,
)
def particular_solution(equation: Equation) -> Equation:
    """The general one, with zero for its constants."""
    problem = _problem((equation,))
    zeros = dict.fromkeys(sympy.symbols(f"C1:{len(problem.names)}"), sympy.S.Zero)
    return Equation(problem.names[0], only(_general_solutions(problem)).xreplace(zeros))


def _through(equation: Equation, point: Point) -> Problem:
    require(len(point.parts) == 2)
    return _problem((equation,))._replace(conditions=[(0, *point.parts)])  # type: ignore[list-item]


@operation(
    "the solution of {0} through {1}",
    cues="through|过点",
    check=lambda result, *stated: _satisfies(result.right, _through(*stated)),
    effort=HEAVY,
)
def solution_through(equation: Equation, point: Point) -> Equation:
    return Equation((problem := _through(equation, point)).names[0], _solved(problem))


def _from_slope(slope: Function, values: tuple[Equation, ...]) -> Problem:
    require(order := slope.name.count("'"))
    law = Equation(Symbol("f" + "'" * order), slope.expr)
    return _problem((law, *values))._replace(letter=slope.variable)


@operation(
    "the function with {0} and {rest}",
    cues=f"{_EQUATION}|find|antideriv|求",
    check=lambda result, slope, *values: _satisfies(result.expr, _from_slope(slope, values)),
    effort=HEAVY,
)
def from_derivative(slope: Function, *values: Equation) -> Expr:
    return _solved(_from_slope(slope, values))


@operation("whether {1} solves {0}", cues="solution|satisf|verify|的解", check=EXACT)
def solves_differential(equation: Equation, candidate: Function) -> Written:
    problem = _problem((equation,))._replace(letter=candidate.variable)
    require((verdict := _satisfies(candidate.expr, problem)) is not None)
    return yes_or_no(verdict)


@operation("the order of {0}", cues="order|阶", check=EXACT)
def order_of(equation: Equation) -> int:
    return len(_problem((equation,)).names) - 1


@operation("whether {0} is linear, and homogeneous", cues="nonlinear|homogeneous|线性|齐次", check=EXACT)
def kind_of_differential(equation: Equation) -> Written:
    law, _, names, _ = _problem((equation,))
    if any(expanded(law.diff(name)).has(*names) for name in names):
        return in_words("nonlinear")
    return in_words(
        "linear, " + ("homogeneous" if expanded(law.subs(dict.fromkeys(names, 0))) == 0 else "nonhomogeneous")
    )


def _is_transform(signal: Expr, image: Expr) -> bool | None:
    others = dict.fromkeys(set(letters_of(signal, image)) - {S, T}, sympy.Rational(3, 4))
    function, rate = as_function(substitute(signal, others), (T,)), 14
    estimate, error, *_ = quad(lambda at: function([at]) * math.exp(-rate * at), 0, 20, limit=200, full_output=True)
    wanted = value_at(substitute(image, others), {S: mp.mpf(rate)})
    return wanted is not None and abs(estimate - wanted) < 1e-6 * abs(wanted) + error if error < 1e-7 else None


@operation(
    "the Laplace transform of {0}",
    cues="laplace|拉普拉斯|拉氏",
    check=lambda image, signal: _is_transform(signal.expr.subs(X, T), image.expr),
    effort=HEAVY,
)
def laplace(signal: Graph | Number) -> Expr:
    require(not unknown_calls(signal.expr))
    require(S not in signal.letters and not signal.expr.has(sympy.I) and not {X, T} <= set(signal.letters))
    with sympy_may_refuse():
        image = sympy.laplace_transform(expanded(signal.expr.subs(X, T)), T, S, noconds=True)
    require(not image.has(sympy.LaplaceTransform))
    return image


@operation(
    "the inverse Laplace transform of {0}",
    cues="inverse laplace|逆变换|反变换",
    check=lambda signal, image: _is_transform(signal.expr, image.expr),
    effort=HEAVY,
)
def inverse_laplace(image: Graph) -> Expr:
    require(S in image.letters and not image.expr.has(sympy.I) and image.expr.is_rational_function(S))
    time = Symbol("t", positive=True)
    with sympy_may_refuse():
        signal = sympy.inverse_laplace_transform(sympy.apart(image.expr, S), S, time)
    require(not signal.has(sympy.InverseLaplaceTransform, sympy.DiracDelta))
    return expanded(signal.xreplace({time: T}))
