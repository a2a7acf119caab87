"""Properties of a function of one variable."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar

import sympy
from sympy import Expr, S

from nms.programs.claims import Equation, System
from nms.programs.conversions import conversion
from nms.programs.givens.domain import conditions_at
from nms.programs.methods.angles import waves_in
from nms.programs.methods.bounded import cancelled, degree_bound, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, Stretch, is_whole, joined, slope_of, spans_of, stretches
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, digits_of, holds, in_order, mp, value_at
from nms.programs.methods.regions import contains
from nms.programs.methods.roots import TRIGONOMETRIC, real_roots
from nms.programs.methods.samples import agree
from nms.programs.refusals import Undefined, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Function, Listed, Numbers, Point, Region, Several, Term, Value, X, Y

_V = TypeVar("_V", Listed, Several)
_INTERCEPT = r"intercept|(?:cross|meet|cut|intersect)\w* the \S+?.axis|截距|轴的?交"
_HEIGHT = sympy.Symbol("_y")
GRID = [sympy.Rational(step**3 + 1, 97) for step in range(-14, 15)]


@conversion
def _function(equation: Equation) -> Function:
    """`y = ...`"""
    name, body = equation.parts if equation.left.is_Symbol else equation.parts[::-1]
    require(name.is_Symbol and body.free_symbols and not body.has(name))
    return Function(name.name, variable_of(body), body, conditions=equation.conditions, tree=equation.tree)


def height_at(graph: Graph, place: Expr) -> Any:
    """To many digits, or None outside the domain."""
    at = {variable_of(graph): place}
    return value_at(graph.expr, at) if all(holds(condition, at) for condition in graph.conditions) else None


def outline(graph: Graph) -> list[Stretch]:
    require(is_whole(graph))
    return stretches(graph.expr, variable_of(graph), graph.conditions)


def _limits(graph: Graph) -> list[tuple[Expr, Expr]]:
    """Each end of a stretch, with the height that the graph nears there."""
    return [pair for each in outline(graph) for pair in ((each.start, each.first), (each.end, each.last))]


def _is_domain(result: Region, graph: Graph) -> bool:
    return all(contains(result.members, place) == (height_at(graph, place) is not None) for place in GRID)


@operation("the domain of {0}", cues="domain|defined|real.valued|定义域|有意义", check=_is_domain)
def domain(graph: Graph) -> sympy.Set:
    members = joined(spans_of(graph.expr, variable_of(graph), graph.conditions))
    require(is_whole(graph) or (not graph.conditions and members.is_Interval and members.is_closed))
    return members if is_whole(graph) else sympy.Interval(-sympy.oo, sympy.oo)


def _is_undefined(result: Numbers | Region, graph: Graph) -> bool:
    places = result.items if isinstance(result, Numbers) else [at for at in GRID if contains(result.members, at)]
    return all(height_at(graph, place) is None for place in places)


@operation(
    "where {0} is undefined",
    cues=r"undefined|not (?:\w+ )?(?:defined|in the domain)|exclu|restrict|discontinu|无意义|没有意义",
    check=_is_undefined,
)
def undefined_at(graph: Graph) -> list[Expr] | sympy.Set:
    members = sympy.Interval(-sympy.oo, sympy.oo) - domain(graph)
    return in_order(members.args) if isinstance(members, sympy.FiniteSet) or members is S.EmptySet else members


def _nears(result: Numbers, graph: Graph) -> bool:
    step = sympy.Rational(1, 10**25)
    return all(any(abs(height_at(graph, at + side) or 0) > 9 for side in (step, -step)) for at in result.items)


@operation("the vertical asymptotes of {0}", cues="vertical asymp|asymptotes|poles?\\b|[垂竖铅]直渐近线", check=_nears)
def vertical_asymptotes(graph: Graph) -> list[Expr]:
    return in_order(place for place, height in _limits(graph) if place.is_finite and height.is_infinite)


def _ends_near(result: Term | Equation, graph: Graph) -> bool | None:
    letter, far = variable_of(graph), 10**9 if graph.expr.is_rational_function() else 10**3
    gaps = (value_at(graph.expr - result.parts[-1], {letter: mp.mpf(at)}) for at in (far, -far))
    return any(gap is not None and abs(gap) < 1e-2 for gap in gaps) or None


@operation("the horizontal or slant asymptote of {0}", cues="asymptot|渐近线", check=_ends_near)
def end_asymptote(graph: Graph) -> Expr | Equation:
    """A horizontal one is given by its height."""
    if not graph.expr.is_rational_function(letter := variable_of(graph)):
        return only({height for place, height in _limits(graph) if place.is_infinite and height.is_finite})
    top, bottom = (polynomial(part, letter) for part in graph.expr.as_numer_denom())
    require(bottom.degree() > 0 and top.degree() <= bottom.degree() + 1, Undefined, "it has no such asymptote")
    line = top.quo(bottom).as_expr()
    return Equation(Y, line) if line.has(letter) else line


@operation("the asymptotes of {0}", cues="asymptotes|渐近线", check=EXACT)
def asymptotes(graph: Graph) -> Several:
    heights = in_order(height for place, height in _limits(graph) if place.is_infinite and height.is_finite)
    vertical = Listed(tuple(Equation(X, at) for at in vertical_asymptotes(graph)))
    return Several.of(vertical=vertical, horizontal=Listed(tuple(Equation(Y, height) for height in heights)))


def _curve(graph: Graph | Equation) -> Equation:
    """In x and y."""
    if isinstance(graph, Equation) and {X, Y} & set(graph.letters):
        return graph
    graph = _function(graph) if isinstance(graph, Equation) else graph
    require(Y not in graph.letters and not graph.expr.is_Symbol)
    conditions = conditions_at(graph.conditions, variable_of(graph), X)
    return Equation(Y, substitute(graph.expr, {variable_of(graph): X}), conditions=tuple(conditions))


def _crossings(curve: Equation, along: Expr, across: Expr) -> list[Expr]:
    expr = substitute(curve.expr, {across: S.Zero})
    require(not waves_in(expr, along) and expr != 0)
    found = [] if expr.has(sympy.zoo, sympy.nan) else real_roots(expr, along)
    settled = [each for each in curve.conditions if set(each.letters) <= {X, Y}]
    return [at for at in found if not at.is_number or all(holds(each, {along: at, across: S.Zero}) for each in settled)]


def _intercepts(name: str, along: Expr, across: Expr) -> None:
    def lie_on(result: Numbers, graph: Graph | Equation) -> bool | None:
        curve = _curve(graph)
        return all(
            agree(*(substitute(side, {along: at, across: S.Zero}) for side in curve.parts)) for at in result.items
        )

    @operation(f"where {{0}} meets the {along}-axis", cues=_INTERCEPT, check=lie_on, name=name)
    def intercepts(graph: Graph | Equation) -> list[Expr]:
        return _crossings(_curve(graph), along, across)


_intercepts("x_intercepts", X, Y)
_intercepts("y_intercept", Y, X)


def _points(name: str, phrase: str, cues: str) -> Callable[[Callable[[Equation], _V]], Callable[[Equation], _V]]:
    """The intercepts as points. Those of a function of t lie on its own axis."""

    def lie_on(result: Value, graph: Graph | Equation) -> bool:
        points = (dict(zip((X, Y), result.parts[at : at + 2], strict=True)) for at in range(0, len(result.parts), 2))
        return all(agree(*(substitute(side, point) for side in _curve(graph).parts)) for point in points)

    def register(find: Callable[[Equation], _V]) -> Callable[[Equation], _V]:
        @operation(phrase, cues=cues, check=lie_on, name=name)
        def points(graph: Graph | Equation) -> Listed | Several:
            require(set((curve := _curve(graph)).letters) <= {X, Y})
            return find(curve)

        return find

    return register


@_points("x_intercept_points", "the points where {0} meets the x-axis", _INTERCEPT)
def _on_x_axis(curve: Equation) -> Listed:
    return Listed(tuple(Point((at, S.Zero)) for at in _crossings(curve, X, Y)))


@_points("y_intercept_point", "the point where {0} meets the y-axis", _INTERCEPT)
def _on_y_axis(curve: Equation) -> Listed:
    return Listed(tuple(Point((S.Zero, at)) for at in _crossings(curve, Y, X)))


@_points("intercepts", "the intercepts of {0}", _INTERCEPT)
def _on_both_axes(curve: Equation) -> Several:
    return Several((("x-intercept", _on_x_axis(curve)), ("y-intercept", _on_y_axis(curve))))


def _undoes(result: Term, graph: Function) -> bool | None:
    return agree(graph.variable, substitute(result.expr, {graph.variable: graph.expr}), graph.conditions)


@operation("the inverse of {0}", cues="inverse|反函数", check=_undoes, cost=2)
def inverse(graph: Function) -> Expr:
    letter = graph.variable
    require(degree_bound(graph.expr, letter) <= (9 if graph.expr.count(letter) == 1 else 2))
    require(not graph.expr.has(sympy.floor, sympy.ceiling, sympy.Abs, sympy.Piecewise, sympy.factorial, TRIGONOMETRIC))
    with sympy_may_refuse():
        found = sympy.solve(graph.expr - _HEIGHT, letter, check=False, simplify=False)
    found = [each.xreplace({_HEIGHT: letter}) for each in found if not each.has(sympy.I, sympy.LambertW)]
    require(found)
    found = [each for each in found if _undoes(Term(each), graph)]
    require(found, Undefined, "the function is not one-to-one")
    return found[0]


def _turns_there(result: Point, graph: Graph) -> bool | None:
    (place, height), letter, step = result.coordinates, variable_of(graph), sympy.Rational(1, 1000)
    if result.letters or len(graph.letters) > 1:
        return agree(S.Zero, substitute(slope_of(graph.expr, letter), {letter: place}))
    before, after = (height_at(graph, place + side) for side in (-step, step))
    return None if before is None or after is None else (before - digits_of(height)) * (after - digits_of(height)) > 0


@operation(
    "the turning point of {0}", cues="turning|vertex|stationary|(?:high|low)est point|顶点|极值点", check=_turns_there
)
def turning_point(graph: Graph) -> Point:
    letter = variable_of(graph)
    if graph.expr.is_polynomial(letter) and (poly := polynomial(graph.expr, letter)).degree() == 2:
        a, b, c = poly.all_coeffs()
        return Point((tidy(-b / (2 * a)), tidy(c - b * b / (4 * a))))
    parts = outline(graph)
    rises = {(each.start, each.end): compare(each.last, each.first) for each in parts}
    into, out = ({ends[side]: rise for ends, rise in rises.items() if rise} for side in (1, 0))
    points = (each for each in parts if each.start == each.end)
    return only(Point((at.start, at.first)) for at in points if into.get(at.start, 0) * out.get(at.start, 0) < 0)


def _monotone(name: str, cues: str, sign: int) -> None:
    def moves_so(result: Region, graph: Graph) -> bool:
        inner = [at for at in GRID if contains(result.members, at) and contains(result.members, at + step)]
        return all(sign * (height_at(graph, at + step) - height_at(graph, at)) >= 0 for at in inner)

    step = sympy.Rational(1, 10**6)

    @operation(f"where {{0}} is {name}", cues=cues, check=moves_so, name=f"{name}_on")
    def monotone_on(graph: Graph) -> sympy.Set:
        parts = outline(graph)
        moving = [each for each in parts if sign * compare(each.last, each.first) > 0]
        ends = {pair for each in moving for pair in ((each.start, each.first), (each.end, each.last))}
        return joined(each[:2] for each in parts if each in moving or (each.start == each.end and each[1:3] in ends))


_monotone("increasing", "increas|ris(?:e|ing)|增", 1)
_monotone("decreasing", "decreas|fall|减", -1)


@operation("{0} being continuous", cues="continuous|连续", check=EXACT, quiet=True)
def continuous(graph: Graph) -> System:
    """Each case of a piecewise definition meets the next."""
    require(isinstance(graph.expr, sympy.Piecewise))
    letter, joints = variable_of(graph), list[tuple[Expr, Expr]]()
    for (before, test), (after, _) in pairwise(graph.expr.args):
        bounds = [each for each in test.atoms(sympy.Rel) if letter in each.args]
        for joint in {each.lhs + each.rhs - letter for each in bounds} - {place for place, _ in joints}:
            joints.append(
                (joint, Equation(*(substitute(cancelled(side), {letter: joint}) for side in (before, after))))
            )
    require(len(joints) == len(graph.expr.args) - 1 and not any(each.expr.has(sympy.zoo) for _, each in joints))
    return System(tuple(each for _, each in joints))
