"""Properties of a function of one variable."""

from typing import Any

import sympy
from sympy import Expr, S

from nms.programs.claims import Equation
from nms.programs.conversions import conversion
from nms.programs.givens.domain import conditions_at
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.angles import period_of
from nms.programs.methods.bounded import degree_bound, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, Stretch, joined, slope_of, spans_of, stretches
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, digits_of, holds, in_order, mp, value_at
from nms.programs.methods.regions import contains
from nms.programs.methods.roots import TRIGONOMETRIC, real_roots
from nms.programs.methods.samples import agree, is_close
from nms.programs.refusals import Undefined, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Function, Numbers, Point, Region, Term, Written, X, Y

_WAVES = (r"\sin", r"\cos", r"\tan", r"\cot", r"\sec", r"\csc")
_HEIGHT = sympy.Symbol("_y")
_GRID = [sympy.Rational(step**3 + 1, 97) for step in range(-14, 15)]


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


def outline(graph: Graph, is_whole: bool = False) -> list[Stretch]:
    """`is_whole` refuses a periodic graph, of which only one turn is known."""
    if is_whole:
        _domain(graph)
    return stretches(graph.expr, variable_of(graph), graph.conditions)


def _domain(graph: Graph) -> sympy.Set:
    members = joined(spans_of(graph.expr, variable_of(graph), graph.conditions))
    if graph.expr.has(TRIGONOMETRIC) or any(condition.expr.has(TRIGONOMETRIC) for condition in graph.conditions):
        require(
            all(
                height_at(graph, sympy.Rational(far, 7)) is None
                for far in range(-7_000, 7_000, 997)
                if abs(far) > 3_000
            )
        )
    return members


def _is_domain(result: Region, graph: Graph) -> bool:
    return all(contains(result.members, place) == (height_at(graph, place) is not None) for place in _GRID)


@operation("the domain of {0}", cues="domain|defined|real.valued|定义域|有意义", check=_is_domain)
def domain(graph: Graph) -> sympy.Set:
    is_total = not graph.conditions and graph.expr.is_polynomial(*graph.expr.atoms(sympy.sin, sympy.cos))
    return sympy.Interval(-sympy.oo, sympy.oo) if is_total and len(graph.letters) == 1 else _domain(graph)


def _is_undefined(result: Numbers | Region, graph: Graph) -> bool:
    places = result.items if isinstance(result, Numbers) else [at for at in _GRID if contains(result.members, at)]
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
    ends = [pair for each in outline(graph, True) for pair in ((each.start, each.first), (each.end, each.last))]
    return in_order(place for place, height in ends if place.is_finite and height.is_infinite)


def _ends_near(result: Term | Equation, graph: Graph) -> bool | None:
    letter, far = variable_of(graph), 10**9 if graph.expr.is_rational_function() else 10**3
    gaps = (value_at(graph.expr - result.parts[-1], {letter: mp.mpf(at)}) for at in (far, -far))
    return any(gap is not None and abs(gap) < 1e-2 for gap in gaps) or None


@operation("the horizontal or slant asymptote of {0}", cues="asymptot|渐近线", check=_ends_near)
def end_asymptote(graph: Graph) -> Expr | Equation:
    """A horizontal one is given by its height."""
    if not graph.expr.is_rational_function(letter := variable_of(graph)):
        ends = [pair for each in outline(graph, True) for pair in ((each.start, each.first), (each.end, each.last))]
        return only({height for place, height in ends if place.is_infinite and height.is_finite})
    top, bottom = (polynomial(part, letter) for part in graph.expr.as_numer_denom())
    require(bottom.degree() > 0 and top.degree() <= bottom.degree() + 1, Undefined, "it has no such asymptote")
    line = top.quo(bottom).as_expr()
    return Equation(Y, line) if line.has(letter) else line


def _curve(graph: Graph | Equation) -> Equation:
    """In x and y."""
    if isinstance(graph, Equation) and {X, Y} & set(graph.letters):
        return graph
    graph = _function(graph) if isinstance(graph, Equation) else graph
    require(Y not in graph.letters and not graph.expr.is_Symbol)
    conditions = conditions_at(graph.conditions, variable_of(graph), X)
    return Equation(Y, substitute(graph.expr, {variable_of(graph): X}), conditions=tuple(conditions))


def _intercepts(name: str, along: Expr, across: Expr) -> None:
    def lie_on(result: Numbers, graph: Graph | Equation) -> bool | None:
        curve = _curve(graph)
        return all(
            agree(*(substitute(side, {along: at, across: S.Zero}) for side in curve.parts)) for at in result.items
        )

    cues = r"intercept|(?:cross|meet|cut|intersect)\w* the \S+?.axis|截距|轴的?交"

    @operation(f"where {{0}} meets the {along}-axis", cues=cues, check=lie_on, name=name)
    def intercepts(graph: Graph | Equation) -> list[Expr]:
        curve = _curve(graph)
        require(
            not (expr := substitute(curve.expr, {across: S.Zero})).has(TRIGONOMETRIC, sympy.zoo, sympy.nan)
            or expr.diff(along).is_number
        )
        found = real_roots(expr, along)
        settled = [each for each in curve.conditions if set(each.letters) <= {X, Y}]
        return [
            at for at in found if not at.is_number or all(holds(each, {along: at, across: S.Zero}) for each in settled)
        ]


_intercepts("x_intercepts", X, Y)
_intercepts("y_intercept", Y, X)


def _undoes(result: Term, graph: Function) -> bool | None:
    return agree(graph.variable, substitute(result.expr, {graph.variable: graph.expr}), graph.conditions)


@operation("the inverse of {0}", cues="inverse|反函数", check=_undoes, cost=2)
def inverse(graph: Function) -> Expr:
    letter = graph.variable
    require(graph.expr.count(letter) == 1 or degree_bound(graph.expr, letter) <= 2)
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
    if (
        graph.expr.is_polynomial(letter := variable_of(graph))
        and (poly := polynomial(graph.expr, letter)).degree() == 2
    ):
        a, b, c = poly.all_coeffs()
        return Point((tidy(-b / (2 * a)), tidy(c - b * b / (4 * a))))
    parts = outline(graph, True)
    rises = {(each.start, each.end): compare(each.last, each.first) for each in parts}
    into, out = ({ends[side]: rise for ends, rise in rises.items() if rise} for side in (1, 0))
    points = (each for each in parts if each.start == each.end)
    return only(Point((at.start, at.first)) for at in points if into.get(at.start, 0) * out.get(at.start, 0) < 0)


def _monotone(name: str, cues: str, sign: int) -> None:
    def moves_so(result: Region, graph: Graph) -> bool:
        inner = [at for at in _GRID if contains(result.members, at) and contains(result.members, at + step)]
        return all(sign * (height_at(graph, at + step) - height_at(graph, at)) >= 0 for at in inner)

    step = sympy.Rational(1, 10**6)

    @operation(f"where {{0}} is {name}", cues=cues, check=moves_so, name=f"{name}_on")
    def monotone_on(graph: Graph) -> sympy.Set:
        parts = outline(graph, True)
        moving = [each for each in parts if sign * compare(each.last, each.first) > 0]
        ends = {pair for each in moving for pair in ((each.start, each.first), (each.end, each.last))}
        return joined(each[:2] for each in parts if each in moving or (each.start == each.end and each[1:3] in ends))


_monotone("increasing", "increas|ris(?:e|ing)|增", 1)
_monotone("decreasing", "decreas|fall|减", -1)


def _passes(result: Point, graph: Graph) -> bool | None:
    return agree(substitute(graph.expr, {variable_of(graph): result.coordinates[0]}), result.coordinates[1])


@operation(
    "the point that {0} passes through for every parameter",
    cues="fixed point|always pass|regardless|定点",
    check=_passes,
)
def common_point(graph: Graph) -> Point:
    letter = variable_of(graph)
    parameter = only(set(graph.letters) - {letter})
    first, second = (substitute(graph.expr, {parameter: sympy.Integer(value)}) for value in (2, 3))
    factors = sympy.Mul.make_args(sympy.factor_terms(graph.expr.diff(parameter)))
    steady = sympy.Mul(*(part for part in factors if not part.has(parameter)))  # Where it is zero, nothing moves.
    place = only(real_roots(steady if steady.has(letter) else first - second, letter))
    return Point((place, tidy(substitute(first, {letter: place}))))


def _repeats(result: Term, graph: Graph) -> bool | None:
    letter = variable_of(graph)
    return agree(graph.expr, graph.expr.xreplace({letter: sympy.Add(letter, result.expr, evaluate=False)}))


@operation("the period of {0}", cues="period|周期", check=_repeats)
def period(graph: Graph) -> Expr:
    turn = period_of([graph.expr], letter := variable_of(graph))
    require(graph.letters == (letter,))
    for parts in range(24, 0, -1):
        pairs = ((value_at(graph.expr, {letter: at + shift}) for shift in (0, turn / parts)) for at in _GRID[15:19])
        if all(here is None or is_close(here, there) for here, there in pairs):
            break
    require(parts < 24, Undefined, "a constant has no least period")
    return turn / parts


@operation("the phase shift of {0}", cues="phase|horizontal (?:shift|transl)|相位", check=EXACT)
def phase_shift(graph: Graph) -> Expr:
    """To the right. It depends on how the function is written, which SymPy does not keep."""
    wave = only(node for node in (graph.tree.walk() if graph.tree else ()) if node.content in _WAVES)
    angle = polynomial(Reader(Scope()).scalar(wave.children[-1], {}), variable_of(graph))
    require(angle.degree() == 1)
    return -angle.nth(0) / angle.nth(1)


def _mirrored(graph: Graph) -> str:
    letter = variable_of(graph)
    require(graph.letters == (letter,) and (places := [at for at in _GRID if height_at(graph, at) is not None]))
    pairs = [(height_at(graph, at), height_at(graph, -at)) for at in (*places, *map(sympy.Integer, range(4)))]
    for name, sign in (("even", 1), ("odd", -1)):
        if all(here is there if None in (here, there) else is_close(here, sign * there) for here, there in pairs):
            return name
    return "neither"


def _is_symmetric(result: Written, graph: Graph) -> bool:
    mirrored = substitute(graph.expr, {variable_of(graph): -variable_of(graph)})
    signs = {r"\text{even}": 1, r"\text{odd}": -1}
    return result.text not in signs or bool(agree(graph.expr, signs[result.text] * mirrored))


@operation("whether {0} is even or odd", cues=r"even\b.*odd|odd\b.*even|parity|奇偶", check=_is_symmetric)
def parity(graph: Graph) -> Written:
    return Written(rf"\text{{{_mirrored(graph)}}}")
