"""What the derivative says of a curve: its tangents, its turning points and how it bends."""

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation
from nms.programs.givens.calculus import performed
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, slope_of
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, holds, in_order, mp, value_at
from nms.programs.methods.samples import agree
from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Function, Listed, Matrix, Number, Point, Term, Written, X, Y
from nms.programs.writing import write
from nms.topics.calculus.operations import SLOPE
from nms.topics.expressions import forms
from nms.topics.functions.properties import height_at, outline

_TANGENT = "tangent|linear(?:i[sz]ation| approx)|切线"
Place = Number | Equation | Point


def _implicit_slope(curve: Equation) -> Expr:
    require(Y in curve.letters and X in curve.letters)
    along, up = (slope_of(curve.expr, letter) for letter in (X, Y))
    return tidy(-along / up)


def _keeps_level(slope: Term, curve: Equation) -> bool | None:
    """A short step along that slope leaves the gap between the sides as it was."""
    step = sympy.Rational(1, 10**20)
    moved = substitute(curve.expr, {X: X + step, Y: Y + step * slope.expr})
    places = ({letter: mp.mpf(at) / (2 + rank) for rank, letter in enumerate(curve.letters)} for at in (0.7, 1.3, 4.9))
    gaps = [(value_at(moved, place), value_at(curve.expr, place)) for place in places]
    defined = [abs(after - before) < 1e-32 for after, before in gaps if after is not None and before is not None]
    return all(defined) if defined else None


@operation("dy/dx on {0}", cues=f"implicit|隐函数|{SLOPE}", check=_keeps_level)
def implicit_derivative(curve: Equation) -> Expr:
    return _implicit_slope(curve)


def _touching(curve: Function | Equation | Expression, place: Place) -> tuple[Expr, Expr, Expr]:
    """The point, and the slope there."""
    if isinstance(curve, Equation) and (curve.left != Y or curve.right.has(Y)):
        require(isinstance(place, Point) and len(place.parts) == 2)
        at = dict(zip((X, Y), place.parts, strict=True))
        require(holds(curve, at), Undefined, "the point is not on the curve")
        require((slope := substitute(_implicit_slope(curve), at)).is_finite)
        return place.parts[0], place.parts[1], tidy(slope)
    graph = Expression(curve.right, conditions=curve.conditions) if isinstance(curve, Equation) else curve
    x = place.parts[0] if isinstance(place, Point) else place.parts[-1]
    require(x.is_number and len(place.parts) <= 2)
    y = forms.substitute(graph, Number(x))
    require(not isinstance(place, Point) or agree(y, place.parts[-1]), Undefined, "the point is not on the curve")
    return x, y, performed("derivative_at", graph, Number(x))


@operation("the slope of {0} at {1}", cues=SLOPE, check=EXACT, cost=2)
def slope_at_point(curve: Function | Equation, place: Point) -> Expr:
    return _touching(curve, place)[2]


@operation("the tangent to {0} at {1}", cues=_TANGENT, check=EXACT)
def tangent_line(curve: Function | Equation | Expression, place: Place) -> Equation:
    x, y, slope = _touching(curve, place)
    return Equation(Y, expanded(slope * (X - x) + y))


@operation("the linear approximation of {0} at {1}", cues=_TANGENT, check=EXACT)
def linearisation(curve: Graph, place: Place) -> Expr:
    return tangent_line(curve, place).right.subs(X, variable_of(curve))


@operation("the normal to {0} at {1}", cues="normal|法线", check=EXACT)
def normal_line(curve: Function | Equation | Expression, place: Place) -> Equation:
    x, y, slope = _touching(curve, place)
    return Equation(Y, expanded((x - X) / slope + y)) if slope != 0 else Equation(X, x)


@operation("the differential of {0}", cues="differentials?\\b(?! equ)|微分(?!方程)", check=EXACT)
def differential(graph: Graph) -> Written:
    slope = performed("derivative", graph)
    name = f"d{graph.name}=" if isinstance(graph, Function) and len(graph.name) == 1 else ""
    return Written(f"{name}{f'({write(slope)})' if slope.is_Add else write(slope)} d{variable_of(graph)}")


@operation("dy/dx on {0}", cues=SLOPE, check=EXACT)
def parametric_slope(curve: Matrix) -> Expr:
    require(len(curve.parts) == 2 and len(curve.letters) == 1)
    across, up = (performed("derivative", Function("f", only(curve.letters), part)) for part in curve.parts)
    require(across != 0)
    return tidy(up / across)


def _slope_graph(graph: Graph, order: int = 1) -> Function:
    letter = variable_of(graph)
    return Function("f", letter, performed("nth_derivative", graph, order), conditions=graph.conditions)


@operation("the critical numbers of {0}", cues="critical|stationary|horizontal tangent|驻点|临界", check=EXACT)
def critical_numbers(graph: Graph) -> list[Expr]:
    """Inside its domain, where its slope is zero or undefined."""
    parts, slope = outline(graph), _slope_graph(graph)
    inner = {each.start for each in parts if each.start != each.end} & {
        each.end for each in parts if each.start != each.end
    }
    points = (each.start for each in parts if each.start == each.end and each.start in inner)
    return in_order(at for at in points if not height_at(slope, at))


def _turns(graph: Graph) -> list[tuple[Expr, Expr, int]]:
    """Each place where it turns, the height there, and 1 for a minimum or -1 for a maximum."""
    parts = outline(graph)
    rises = {(each.start, each.end): compare(each.last, each.first) for each in parts if each.start != each.end}
    into, out = ({ends[side]: rise for ends, rise in rises.items()} for side in (1, 0))
    points = (each for each in parts if each.start == each.end and into.get(each.start, 0) * out.get(each.start, 0) < 0)
    return sorted(((each.start, each.first, out[each.start]) for each in points), key=lambda turn: float(turn[0]))


def _local(word: str, sign: int, cues: str) -> None:
    def is_unbeaten(result: Listed, graph: Graph) -> bool:
        beside = (
            (height_at(graph, point.parts[0] + step), point.parts[1])
            for point in result.members
            for step in (S.One / 999, -S.One / 999)
        )
        return all(near is not None and sign * (near - value_at(height, {})) > 0 for near, height in beside)

    @operation(
        f"the local {word} of {{0}}",
        cues=f"(?:local|relative) (?:{cues}|extrem)|极值",
        check=is_unbeaten,
        name=f"local_{word}",
    )
    def local(graph: Graph) -> Listed:
        return Listed(tuple(Point((place, height)) for place, height, kind in _turns(graph) if kind == sign))


_local("minima", 1, "min")
_local("maxima", -1, "max")


@operation("the points of inflection of {0}", cues="inflect|inflex|拐点", check=EXACT)
def inflection_points(graph: Graph) -> Listed:
    require(not graph.conditions or graph.expr.is_rational_function() or not graph.expr.has(sympy.Pow))
    places = [place for place, *_ in _turns(_slope_graph(graph))]
    return Listed(tuple(Point((place, forms.substitute(graph, Number(place)))) for place in places))


def _bending(name: str, sign: int, cues: str) -> None:
    @operation(f"where {{0}} is concave {name}", cues=cues, check=EXACT, name=f"concave_{name}_on")
    def concave_on(graph: Graph) -> sympy.Set:
        spans = (each for each in outline(_slope_graph(graph)) if sign * compare(each.last, each.first) > 0)
        return sympy.Union(*(sympy.Interval.open(each.start, each.end) for each in spans))


_bending("up", 1, "concave up|convex|concavity|下凸|凹")
_bending("down", -1, "concave down|concavity|上凸|凸")


@operation("Newton's step for {0} from {1}", cues="newton|牛顿", check=EXACT)
def newton_step(formula: Graph | Equation, start: Number | Equation) -> Expr:
    is_graph = not isinstance(formula, Equation) or formula.left == Y
    expr = formula.parts[-1] if is_graph else formula.expr
    letter: Symbol = only(expr.free_symbols)
    x, y, slope = _touching(Function("f", letter, expr), start)
    require(slope != 0, Undefined, "the tangent there is level")
    return tidy(x - y / slope)
