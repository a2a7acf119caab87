"""Derivatives, integrals and limits of a function of one variable."""

from functools import partial
from itertools import islice

import sympy
from scipy.integrate import quad
from sympy import Expr, Symbol, oo

from nms.programs.claims import Equation, Inequality
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import as_function
from nms.programs.methods.graphs import Graph, inside, limit_of, slope_of, smooth_form, spans_of
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, digits_of, is_real, mp, value_at
from nms.programs.methods.samples import agree, sample_places
from nms.programs.refusals import Undefined, require, sympy_may_refuse
from nms.programs.registry import operation
from nms.programs.values import Expression, Number, Term
from nms.topics.expressions import forms

_C = Symbol("C")
_STEP = mp.mpf(10) ** -20
_SLOPE = r"deriv|differentiat|rate of change|slope|gradient|tangent|velocity|acceleration|critical|stationary|导|斜率"
_ORDER = r"(?:second|third|nd|rd|th)[ -](?:order )?deriv|twice|阶导"
_INTEGRAL = "integra|anti-?deriv|primitive|积分|原函数"


def _is_slope(result: Term, graph: Graph | Number, point: Term | Equation | None = None) -> bool | None:
    """It is compared with difference quotients."""
    variable, at = variable_of(graph.expr if isinstance(graph, Number) else graph), point and point.parts[-1]
    verdicts = []
    for sample in islice(sample_places((*graph.letters, *result.letters, variable), graph.conditions), 6):
        place = {**sample, variable: sample[variable] if at is None else value_at(at, sample) or mp.zero}
        ahead, behind = (value_at(graph.expr, {**place, variable: place[variable] + step}) for step in (_STEP, -_STEP))
        if ahead is not None and behind is not None:
            quotient, slope = (ahead - behind) / (2 * _STEP), value_at(result.expr, place)
            verdicts.append(slope is not None and abs(quotient - slope) <= 1e-15 * (abs(slope) + abs(ahead) + 1e-9))
    return all(verdicts) if verdicts else None


@operation("the derivative of {0}", cues=_SLOPE, check=_is_slope)
def derivative(graph: Graph | Number) -> Number | Expression:
    require(not unknown_calls(graph.expr))  # An unknown function is no constant.
    slope = slope_of(graph.expr, variable_of(graph.expr if isinstance(graph, Number) else graph))
    slope = min(slope, tidy(slope), key=sympy.count_ops) if slope.is_rational_function() else slope
    return Expression(slope, conditions=graph.conditions) if slope.free_symbols else Number(slope)


def _is_nth_slope(result: Term, graph: Graph, order: int) -> bool | None:
    if order == 1:
        return _is_slope(result, graph)
    previous = nth_derivative(graph, order - 1)
    return _is_slope(result, previous) and _is_nth_slope(previous, graph, order - 1)


@operation("the derivative of order {1} of {0}", cues=_ORDER, check=_is_nth_slope)
def nth_derivative(graph: Graph, order: int) -> Number | Expression:
    require(1 <= order <= 100)
    slope = derivative(graph)
    for _ in range(order - 1):
        slope = derivative(slope)
    return slope


@operation("the derivative of {0} at {1}", cues=_SLOPE, check=_is_slope)
def derivative_at(graph: Graph, place: Term | Equation) -> Expr:
    letter = variable_of(graph)
    require(not place.parts[-1].has(letter) and place.parts[:-1] in ((), (letter,)))
    forms.substitute(graph, place)  # It must have a value there.
    return tidy(substitute(derivative(graph).expr, {letter: place.parts[-1]}))


def _primitive(expr: Expr, letter: Symbol) -> Expr:
    require(not unknown_calls(expr) and sympy.count_ops(expr) <= 30)
    require(not expr.has(sympy.floor, sympy.ceiling, sympy.Mod, sympy.factorial, sympy.Abs, sympy.Piecewise))
    require(expr.is_polynomial(letter) or (len(expr.free_symbols) <= 3 and not expr.has(sympy.I)))
    with sympy_may_refuse():
        found = sympy.integrate(expr, letter, manual=not expr.is_rational_function(letter) or None, conds="none")
    require(not found.has(sympy.Integral, sympy.Piecewise, sympy.RootSum, sympy.I))
    return found.replace(sympy.log, lambda part: sympy.log(_unsigned(part, expr, letter)))


def _unsigned(argument: Expr, integrand: Expr, letter: Symbol) -> Expr:
    """A logarithm's argument needs its absolute value, if it can be negative where the integrand is defined."""
    places = (place for place in sample_places((letter, *integrand.free_symbols)) if value_at(integrand, place))
    is_signed = any((value_at(argument, place) or 0).real < 0 for place in islice(places, 16))
    return sympy.Abs(argument, evaluate=False) if is_signed else argument


def _differentiates_back(result: Term, graph: Graph) -> bool | None:
    return agree(graph.expr, slope_of(result.expr, variable_of(graph)), graph.conditions)


@operation("the antiderivative of {0}", cues=_INTEGRAL, check=_differentiates_back, cost=2)
def antiderivative(graph: Graph) -> Expr:
    require(_C not in graph.letters)
    return _primitive(graph.expr, variable_of(graph)) + _C


def _is_area(result: Term, graph: Graph, low: Term, high: Term) -> bool | None:
    """It is compared with quadrature, with any parameters at sample values."""
    letter = variable_of(graph)
    values = {each: sympy.Rational(5, 4) for each in {*graph.letters, *low.letters, *high.letters} - {letter}}
    expr, start, end, area = (substitute(each.expr, values) for each in (graph, low, high, result))
    if not area.is_number or not is_real(area) or not abs(digits_of(area)) < mp.inf:
        return None
    function = as_function(expr, (letter,))
    estimate, error, *_ = quad(lambda at: function([at]), float(start), float(end), limit=200, full_output=True)
    slack = 1e-6 * (1e-2 + abs(estimate))
    return abs(estimate - digits_of(area)) < slack if error < slack else None


@operation("the integral of {0} from {1} to {2}", cues=f"{_INTEGRAL}|area (?:under|below)|面积", check=_is_area, cost=2)
def integral(graph: Graph, low: Term, high: Term) -> Expr:
    """It is taken piece by piece, so a pole or a corner on the way is not missed."""
    letter, start, end = variable_of(graph), low.expr, high.expr
    require(not start.has(letter) and not end.has(letter))
    if graph.expr.is_polynomial(letter) and start.is_finite is not False and end.is_finite is not False:
        whole = _primitive(expanded(graph.expr), letter)
        return tidy(substitute(whole, {letter: end}) - substitute(whole, {letter: start}))
    require(start.is_number and end.is_number and is_real(start) and is_real(end))
    sign = compare(end, start)
    start, end = (start, end)[:: sign or 1]
    bounds = [Inequality(a, b, "<") for a, b in ((start, letter), (letter, end)) if not {a, b} & {oo, -oo}]
    spans = [span for span in spans_of(graph.expr, letter, (*graph.conditions, *bounds)) if span[0] != span[1]]
    ends = [start, *(each for span in spans for each in span), end]
    require(ends[::2] == ends[1::2], Undefined, "the integrand is undefined on the way")
    total = sympy.S.Zero
    for left, right in spans:
        middle = inside(left, right)
        whole = smooth_form(_primitive(smooth_form(graph.expr, letter, middle), letter), letter, middle)
        total += limit_of(whole, letter, right, -1) - limit_of(whole, letter, left, 1)
    require(total.is_finite, Undefined, "the integral diverges")
    return tidy(sign * total)


def _approaching(graph: Graph, place: Term, sides: tuple[int, ...]) -> Expr:
    letter, at, near = variable_of(graph), place.expr, sympy.Rational(1, 10**9)
    require(at.is_number and is_real(at) and not unknown_calls(graph.expr))
    require(not graph.expr.has(sympy.floor, sympy.ceiling, sympy.Mod))
    found = set()
    for side in sides if at.is_finite else (-1 if at > 0 else 1,):
        beside = at + side * near if at.is_finite else -side / near
        if len(graph.letters) > 1 or value_at(graph.expr, {letter: beside}) is not None:
            found.add(limit_of(smooth_form(graph.expr, letter, beside), letter, at, side))
    require(len(found) == 1, Undefined, "the limit does not exist")
    return found.pop()


def _is_approached(result: Term, graph: Graph, place: Term, sides: tuple[int, ...] = (1, -1)) -> bool | None:
    """Close by, the value is near the limit, or large where that is infinite. Slow convergence shows nothing."""
    at, letter, near = digits_of(place.expr), variable_of(graph), mp.mpf(10) ** -10
    others = dict.fromkeys(graph.letters, mp.mpf(1.25))
    beside = [at + side * near for side in sides] if mp.isfinite(at) else [mp.sign(at) / near]
    values = [value for each in beside if (value := value_at(graph.expr, others | {letter: each})) is not None]
    wanted = value_at(result.expr, others)
    if not values or wanted is None:
        return None
    if mp.isinf(wanted):
        return all(value * mp.sign(wanted) > 10 for value in values) or None
    return all(abs(value - wanted) < 1e-3 * (1 + abs(wanted)) for value in values) or None


def _limit(name: str, how: str, cues: str, sides: tuple[int, ...]) -> None:
    @operation(
        f"the limit of {{0}} at {{1}}{how}", cues=cues, check=partial(_is_approached, sides=sides), cost=2, name=name
    )
    def limit(graph: Graph, place: Term) -> Expr:
        return _approaching(graph, place, sides)


_limit("limit", "", "limit|approach|tends?|goes to|极限|趋", (1, -1))
_limit("limit_from_right", " from the right", "from (?:the right|above)|right-hand|右极限", (1,))
_limit("limit_from_left", " from the left", "from (?:the left|below)|left-hand|左极限", (-1,))
