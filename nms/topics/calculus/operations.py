"""Derivatives, integrals and limits of a function of one variable."""

from functools import partial
from itertools import islice
from typing import Any

import sympy
from scipy.integrate import quad
from sympy import Expr, Symbol, oo

from nms.programs.claims import Equation, Inequality
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import DIGITS, tidy
from nms.programs.methods.floats import as_function
from nms.programs.methods.graphs import Graph, inside, limit_of, slope_of, smooth_form, spans_of
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, digits_of, in_order, is_real, mp, value_at
from nms.programs.methods.samples import agree, sample_places
from nms.programs.refusals import Declined, Nonexistent, Undefined, only, require, sympy_may_refuse
from nms.programs.registry import operation
from nms.programs.values import Expression, Number, Term, letters_of
from nms.programs.work import HEAVY, WORK_PER_STEP, limited, spend
from nms.programs.writing import write_all
from nms.topics.calculus.primitives import primitive
from nms.topics.expressions import forms

_C = Symbol("C")
_STEP = mp.mpf(10) ** -20
SLOPE = r"deriv|differentiat|rate of change|slope|gradient|tangent|velocity|acceleration|critical|stationary|导|斜率"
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


@operation("the derivative of {0}", cues=SLOPE, check=_is_slope)
def derivative(graph: Graph | Number) -> Number | Expression:
    require(not unknown_calls(graph.expr))  # An unknown function is no constant.
    require(not any(letter.name.endswith("'") for letter in graph.letters))
    slope = slope_of(graph.expr, variable_of(graph.expr if isinstance(graph, Number) else graph))
    if slope.is_rational_function():
        top, bottom = tidy(slope).as_numer_denom()
        slope = min(slope, top / sympy.factor(bottom) if bottom.free_symbols else tidy(slope), key=sympy.count_ops)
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


@operation("the derivative of {0} at {1}", cues=SLOPE, check=_is_slope)
def derivative_at(graph: Graph, place: Term | Equation) -> Expr:
    letter = variable_of(graph)
    require(not place.parts[-1].has(letter) and place.parts[:-1] in ((), (letter,), (Symbol("a"),)))
    forms.substitute(graph, Term(place.parts[-1]))  # It must have a value there.
    return tidy(substitute(derivative(graph).expr, {letter: place.parts[-1]}))


def _primitive(expr: Expr, letter: Symbol) -> Expr:
    require(not unknown_calls(expr) and sympy.count_ops(expr) <= 40)
    require(not expr.has(sympy.floor, sympy.ceiling, sympy.Mod, sympy.factorial, sympy.Abs, sympy.Piecewise))
    require(expr.is_polynomial(letter) or (len(expr.free_symbols) <= 3 and not expr.has(sympy.I)))
    return primitive(expr, letter)


def _differentiates_back(result: Term, graph: Graph, *_: Equation) -> bool | None:
    return agree(graph.expr, slope_of(result.expr, variable_of(graph)), graph.conditions)


@operation("the antiderivative of {0}", cues=_INTEGRAL, check=_differentiates_back, cost=2, effort=HEAVY)
def antiderivative(graph: Graph, *stated: Equation) -> Expr:
    """A stated value of it, such as F(0)=1, settles the constant."""
    require(_C not in graph.letters)
    found = _primitive(graph.expr, letter := variable_of(graph))
    calls = ((unknown_calls(each.left).get(each.left), each.right) for each in stated)
    if not (values := [(call.argument, value) for call, value in calls if call and call.argument.is_number]):
        return found + _C
    place, value = only(values)
    return found + tidy(value - substitute(found, {letter: place}))


def _is_area(result: Term, graph: Graph, low: Term, high: Term) -> bool | None:
    """It is compared with quadrature, with any parameters at sample values."""
    letter = variable_of(graph)
    values = dict.fromkeys((*graph.letters, *low.letters, *high.letters), sympy.Rational(3, 4))
    start, end, area = (substitute(each.expr, values) for each in (low, high, result))
    expr = substitute(graph.expr, {each: value for each, value in values.items() if each != letter})
    if not area.is_number or not is_real(area) or not abs(digits_of(area)) < mp.inf:
        return None
    function = as_function(expr, (letter,))
    estimate, error, *_ = quad(lambda at: function([at]), float(start), float(end), limit=200, full_output=True)
    slack = 1e-6 * (1e-2 + abs(estimate))
    return abs(estimate - digits_of(area)) < slack if error < slack else None


@operation(
    "the integral of {0} from {1} to {2}",
    cues=f"{_INTEGRAL}|area (?:under|below)|面积",
    check=_is_area,
    cost=2,
    effort=HEAVY,
)
def integral(graph: Graph, low: Term, high: Term) -> Expr:
    """It is taken piece by piece, so a pole or a corner on the way is not missed."""
    letter, start, end = variable_of(graph), low.expr, high.expr
    has_parameters = set(letters_of(graph.expr, start, end)) - {letter} or start.has(letter) or end.has(letter)
    if (graph.expr.is_polynomial(letter) or has_parameters) and not start.is_infinite and not end.is_infinite:
        whole = _primitive(expanded(graph.expr) if graph.expr.is_polynomial(letter) else graph.expr, letter)
        return tidy(substitute(whole, {letter: end}) - substitute(whole, {letter: start}))
    require(start.is_number and end.is_number and is_real(start) and is_real(end))
    try:
        with limited(3 * WORK_PER_STEP // 2):
            return _piece_by_piece(graph, start, end)
    except Undefined:
        raise
    except Declined:
        return _by_quadrature(graph, start, end)


def _by_quadrature(graph: Graph, start: Expr, end: Expr) -> Expr:
    """To many digits, which show a simple exact value. Any other can only be given rounded."""
    letter, size = variable_of(graph), sympy.count_ops(graph.expr)

    def height(at: Any) -> Any:
        spend(size)
        require((value := value_at(graph.expr, {letter: at})) is not None)
        return value

    require(start.is_finite and end.is_finite)
    area, error = mp.quad(height, [digits_of(start), digits_of(end)], error=True, maxdegree=6)
    require(error < 1e-42)
    return tidy(sympy.Float(str(area), DIGITS))


def _piece_by_piece(graph: Graph, start: Expr, end: Expr) -> Expr:
    letter, sign = variable_of(graph), compare(end, start)
    start, end = (start, end)[:: sign or 1]
    bounds = [Inequality(a, b, "<") for a, b in ((start, letter), (letter, end)) if not {a, b} & {oo, -oo}]
    spans = [(start, end)] if _is_entire(graph) else spans_of(graph.expr, letter, (*graph.conditions, *bounds))
    spans = [span for span in spans if span[0] != span[1]]
    ends = [start, *(each for span in spans for each in span), end]
    require(ends[::2] == ends[1::2], Undefined, "the integrand is undefined on the way")
    total = sympy.S.Zero
    for left, right in spans:
        middle = inside(left, right)
        whole = smooth_form(_primitive(smooth_form(graph.expr, letter, middle), letter), letter, middle)
        total += limit_of(whole, letter, right, -1) - limit_of(whole, letter, left, 1)
    if total.is_infinite or total is sympy.nan:
        raise Nonexistent("its antiderivative has no finite limit at an end or at a pole", "diverges")
    require(total.is_finite)
    return tidy(sign * total)


def _is_entire(graph: Graph) -> bool:
    """Whether it is built from functions that are smooth everywhere."""
    calls = (
        isinstance(call, sympy.sin | sympy.cos | sympy.exp) or call.is_number
        for call in graph.expr.atoms(sympy.Function)
    )
    powers = (each.base.is_positive or (each.exp.is_Integer and each.exp > 0) for each in graph.expr.atoms(sympy.Pow))
    return not graph.conditions and all(calls) and all(powers)


def _approaching(graph: Graph, place: Term, sides: tuple[int, ...]) -> Expr:
    letter, at, near = variable_of(graph), place.expr, sympy.Rational(1, 10**9)
    require(not at.has(letter) and not unknown_calls(graph.expr))
    require(not graph.expr.has(sympy.floor, sympy.ceiling, sympy.Mod, sympy.factorial))
    if not at.is_number:
        require(not graph.expr.has(sympy.Abs, sympy.Piecewise))
        with sympy_may_refuse():
            return tidy(sympy.limit(graph.expr, letter, at))
    require(is_real(at))
    found = set()
    for side in sides if at.is_finite else (-1 if at > 0 else 1,):
        beside = at + side * near if at.is_finite else -side / near
        if len(graph.letters) > 1 or value_at(graph.expr, {letter: beside}) is not None:
            found.add(limit_of(smooth_form(graph.expr, letter, beside), letter, at, side))
    if len(found) == 2 and not letters_of(*found):
        raise Nonexistent(f"the limits from the two sides differ, as {write_all(in_order(found))}")
    require(len(found) == 1)
    return found.pop()


def _is_approached(result: Term, graph: Graph, place: Term, sides: tuple[int, ...] = (1, -1)) -> bool | None:
    """Close by, the value is near the limit, or large where that is infinite. Slow convergence shows nothing."""
    others = dict.fromkeys((*graph.letters, *place.letters), mp.mpf(1.25))
    at, letter, near = value_at(place.expr, others), variable_of(graph), mp.mpf(10) ** -10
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
        f"the limit of {{0}} at {{1}}{how}",
        cues=cues,
        check=partial(_is_approached, sides=sides),
        cost=2,
        effort=HEAVY,
        name=name,
    )
    def limit(graph: Graph, place: Term) -> Expr:
        return _approaching(graph, place, sides)


_limit("limit", "", "limit|approach|tends?|goes to|极限|趋", (1, -1))
_limit("limit_from_right", " from the right", "from (?:the right|above)|right-hand|右极限", (1,))
_limit("limit_from_left", " from the left", "from (?:the left|below)|left-hand|左极限", (-1,))
