"""Lines and parabolas by their usual forms, and graphs that are moved."""

from collections.abc import Callable

import sympy
from sympy import Expr, S

from nms.programs.claims import Equation
from nms.programs.methods.bounded import expanded, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph
from nms.programs.methods.polynomials import variable_of
from nms.programs.refusals import Nonexistent, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Function, Number, Numbers, Point, Several, Written, X, Y
from nms.programs.writing import write
from nms.topics.functions.properties import turning_point


def _coordinates(point: Point) -> tuple[Expr, Expr]:
    require(len(point.parts) == 2)
    return point.parts[0], point.parts[1]


@operation("the horizontal line through {0}", cues="horizontal|x.axis|水平|x轴", check=EXACT)
def horizontal_through(point: Point) -> Equation:
    return Equation(Y, _coordinates(point)[1])


@operation("the vertical line through {0}", cues="vertical|y.axis|undefined|竖直|y轴", check=EXACT)
def vertical_through(point: Point) -> Equation:
    return Equation(X, _coordinates(point)[0])


def _slope_and_height(line: Equation | Function) -> tuple[Expr, Expr]:
    expr = line.expr.subs(line.variable, X) - Y if isinstance(line, Function) else line.expr
    require(expr.free_symbols and expr.free_symbols <= {X, Y} and expr.is_polynomial())
    require((poly := sympy.Poly(expanded(expr), X, Y)).total_degree() == 1)
    a, b, c = (poly.coeff_monomial(each) for each in (X, Y, 1))
    if b == 0:
        raise Nonexistent("a vertical line has no slope", "undefined")
    return tidy(-a / b), tidy(-c / b)


@operation("the slope of {0}", cues="slope|gradient|斜率", check=EXACT)
def slope_of_line(line: Equation | Function) -> Expr:
    return _slope_and_height(line)[0]


@operation("the slope from {0} to {1}", cues="slope|gradient|斜率", check=EXACT, symmetric=True)
def slope_between(first: Point, second: Point) -> Expr:
    (x, y), (other_x, other_y) = _coordinates(first), _coordinates(second)
    require(first.parts != second.parts)
    if x == other_x:
        raise Nonexistent("a vertical line has no slope", "undefined")
    return tidy((other_y - y) / (other_x - x))


@operation("the slope and the y-intercept of {0}", cues="slope.{0,12}intercept|斜率.*截距", check=EXACT)
def slope_and_intercept(line: Equation | Function) -> Several:
    slope, height = _slope_and_height(line)
    return Several.of(Equation(sympy.Symbol("m"), slope), Point((S.Zero, height)))


@operation("{0} in slope-intercept form", cues="slope.intercept|斜截式", check=EXACT)
def slope_intercept_form(line: Equation) -> Equation:
    slope, height = _slope_and_height(line)
    return Equation(Y, slope * X + height)


@operation("the line with slope {0} and y-intercept {1}", cues="intercept|截距", check=EXACT)
def line_with_intercept(slope: Number | Equation, height: Number | Equation) -> Equation:
    require(slope.parts[-1].is_number and height.parts[-1].is_number)
    return Equation(Y, slope.parts[-1] * X + height.parts[-1])


@operation("the parabola with vertex {0} through {1}", cues="vertex|顶点", check=EXACT)
def parabola_through(vertex: Point, point: Point) -> Equation:
    (h, k), (x, y) = _coordinates(vertex), _coordinates(point)
    require(x != h and y != k)
    return Equation(Y, expanded((y - k) / (x - h) ** 2 * (X - h) ** 2 + k))


@operation("the least polynomial with the zeros {0} through {1}", cues="zeros|roots|intercepts|零点", check=EXACT)
def polynomial_through(zeros: Numbers, point: Point) -> Expr:
    factors, (x, y) = sympy.Mul(*(X - zero for zero in zeros.items)), _coordinates(point)
    require(not zeros.letters and not zeros.is_open and (height := factors.subs(X, x)) != 0 and y != 0)
    require(len(zeros.items) > 1)
    return sympy.Mul(y / height, factors, evaluate=y == height)


@operation("the extreme value of {0}, and where", cues="(?:max|min)imum (?:value )?or (?:a )?m|最值", check=EXACT)
def extreme_and_place(graph: Function) -> Written:
    poly = polynomial(graph.expr, graph.variable)
    require(poly.degree() == 2 and len(graph.letters) == 1 and not graph.conditions)
    place, height = map(write, turning_point(graph).parts)
    kind = "minimum" if poly.LC() > 0 else "maximum"
    return Written(rf"\text{{The {kind} value is }}{height}\text{{ when }}{graph.variable}={place}")


@operation("{0} in standard form", cues="standard form|标准方程", check=EXACT)
def standard_form(conic: Equation) -> Written:
    """Of a circle, an ellipse or a hyperbola whose axes are level and upright."""
    require(conic.letters == (X, Y) and conic.expr.is_polynomial())
    poly = sympy.Poly(expanded(conic.expr), X, Y)
    a, b, c, d, e, f = (poly.coeff_monomial(each) for each in (X**2, X * Y, Y**2, X, Y, 1))
    require(poly.total_degree() == 2 and a * c != 0 and b == 0 and poly.domain.is_Numerical)
    require((level := d * d / (4 * a) + e * e / (4 * c) - f) != 0 and max(level / a, level / c) > 0)
    squares = [(level / a, write((X + d / (2 * a)) ** 2)), (level / c, write((Y + e / (2 * c)) ** 2))]
    if a == c:
        return Written(f"{squares[0][1]}+{squares[1][1]}={write(level / a)}")
    terms = [
        ("+" if size > 0 else "-") + (square if abs(size) == 1 else rf"\frac{{{square}}}{{{write(abs(size))}}}")
        for size, square in sorted(squares, key=lambda each: bool(each[0] < 0))
    ]
    return Written("".join(terms).removeprefix("+") + "=1")


def _conic(centre: tuple[Expr, ...], vertex: Point, focus: Point) -> Written:
    offsets = [[part - own for part, own in zip(_coordinates(each), centre, strict=True)] for each in (vertex, focus)]
    along = only(place for place, each in enumerate(offsets[0]) if each != 0)
    require(offsets[1][1 - along] == 0 and not vertex.letters and not focus.letters)
    (major, focal), squares = (each[along] ** 2 for each in offsets), [(X - centre[0]) ** 2, (Y - centre[1]) ** 2]
    require(focal not in (0, major))
    return standard_form(Equation(squares[along] / major + squares[1 - along] / (major - focal), S.One))


_VERTEX_AND_FOCUS = "(?:vert|major).*foc|foc.*(?:vert|major)|顶点.*焦点"


@operation("the ellipse or hyperbola with the vertex {0} and the focus {1}", cues=_VERTEX_AND_FOCUS, check=EXACT)
def conic_about_origin(vertex: Point, focus: Point) -> Written:
    return _conic((S.Zero, S.Zero), vertex, focus)


@operation("the conic with the vertices {0} and {1}, and the foci {2} {rest}", cues=_VERTEX_AND_FOCUS, check=EXACT)
def conic_between(first: Point, second: Point, focus: Point, *others: Point) -> Written:
    centre = tuple((a + b) / 2 for a, b in zip(_coordinates(first), _coordinates(second), strict=True))
    return only({_conic(centre, first, each) for each in (focus, *others)})


@operation("the parabola with the focus {0} and the directrix {1}", cues="directrix|准线", check=EXACT)
def parabola_from_focus(focus: Point, line: Equation) -> Equation:
    require(line.left in (X, Y) and line.right.is_number and not focus.letters)
    along, across = (X, Y) if line.left == X else (Y, X)
    at = dict(zip((X, Y), _coordinates(focus), strict=True))
    require(gap := at[along] - line.right)
    return Equation((across - at[across]) ** 2, 2 * gap * (along - at[along] + gap / 2))


@operation("the polynomial of least degree through {rest}", cues="through|interpolat|经过|过点", check=EXACT)
def interpolation(*points: Point) -> Expr:
    places = [_coordinates(point) for point in points]
    require(1 < len(places) == len(dict(places)) and not any(point.letters for point in points))
    return expanded(sympy.interpolate(places, X))


def _moved(name: str, phrase: str, cues: str, move: Callable[[Callable[[Expr], Expr], Expr, Expr], Expr]) -> None:
    def apply(graph: Graph, amount: Expr) -> Expression:
        letter = variable_of(graph)
        return Expression(move(lambda place: substitute(graph.expr, {letter: place}), letter, amount))

    def by_amount(graph: Graph, amount: Number) -> Expression:
        require(amount.expr.is_positive)
        return apply(graph, amount.expr)

    def plainly(graph: Graph) -> Expression:
        return apply(graph, S.One)

    operation(f"{{0}} {phrase}", cues=cues, check=EXACT, name=name)(by_amount if "{1}" in phrase else plainly)


_moved("shift_up", "shifted up by {1}", r"up(?:ward)?s?\b|向上", lambda f, x, by: f(x) + by)
_moved("shift_down", "shifted down by {1}", "down|向下", lambda f, x, by: f(x) - by)
_moved("shift_left", "shifted left by {1}", "left|向左", lambda f, x, by: f(x + by))
_moved("shift_right", "shifted right by {1}", "right|向右", lambda f, x, by: f(x - by))
_moved(
    "stretch_up",
    "scaled vertically by {1}",
    "vertical.* (?:stretch|compress)|(?:stretch|compress).* vertical",
    lambda f, x, by: by * f(x),
)
_moved(
    "stretch_across",
    "scaled horizontally by {1}",
    "horizontal.* (?:stretch|compress)|(?:stretch|compress).* horizontal",
    lambda f, x, by: f(x / by),
)
_moved("reflect_in_x", "reflected in the x-axis", "reflect|翻折|对称", lambda f, x, _: -f(x))
_moved("reflect_in_y", "reflected in the y-axis", "reflect|翻折|对称", lambda f, x, _: f(-x))
