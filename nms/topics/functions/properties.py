"""Properties of a function of one variable."""

import math

import sympy
from sympy import Expr

from nms.programs.claims import Equation, Inequality
from nms.programs.methods.bounded import cancelled, polynomial, require, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import as_function, ascending
from nms.programs.methods.graphs import graph_of, monotone_on, range_of
from nms.programs.methods.regions import allowed, domain_of, edges
from nms.programs.methods.roots import TRIGONOMETRIC, is_periodic, real_roots
from nms.programs.registry import operation
from nms.programs.values import Expression, Function, Point, Written, X, Y

Graph = Function | Expression | Equation
_HEIGHT = sympy.Symbol("_y")


@operation("the domain of {0}", most=3)
def domain(graph: Graph) -> sympy.Set:
    expr, letter = graph_of(graph)
    require(expr.free_symbols == {letter} and not expr.has(TRIGONOMETRIC, sympy.floor) and not expr.is_polynomial())
    return domain_of(expr, letter)


@operation("the range of {0}", most=3, final=True)
def function_range(graph: Graph, *bounds: Inequality) -> sympy.Set:
    expr, letter = graph_of(graph)
    require(bounds or not isinstance(graph, Expression) or not expr.is_polynomial())
    return range_of(expr, letter, allowed((*bounds, *getattr(graph, "conditions", ())), letter))


@operation("where {0} is undefined", most=3)
def excluded_values(graph: Graph) -> list[Expr]:
    expr, letter = graph_of(graph)
    require(expr.is_rational_function(letter))
    return ascending(edges(expr, letter))


@operation("the vertical asymptotes of {0}", most=2)
def vertical_asymptotes(graph: Function | Equation) -> list[Expr]:
    expr, letter = graph_of(graph)
    require(expr.is_rational_function(letter))
    return real_roots(sympy.denom(cancelled(expr)), letter)


@operation("the horizontal or slant asymptote of {0}", most=2, final=True)
def end_asymptote(graph: Graph) -> Expr | Equation:
    expr, letter = graph_of(graph)
    top, bottom = (polynomial(part, letter) for part in expr.as_numer_denom())
    require(bottom.degree() > 0 and top.degree() <= bottom.degree() + 1)
    line = top.quo(bottom).as_expr()
    return Equation(Y, line) if line.has(letter) else line


@operation("where {0} meets the y-axis", cost=3, most=2)
def y_intercepts(graph: Function | Equation) -> list[Expr]:
    curve = _curve(graph)
    return real_roots(substitute(curve, {X: sympy.S.Zero}), Y)


@operation("where {0} meets the x-axis", cost=3, most=2)
def x_intercepts(graph: Equation) -> list[Expr]:
    return real_roots(substitute(_curve(graph), {Y: sympy.S.Zero}), X)


def _curve(graph: Function | Equation) -> Expr:
    curve = substitute(graph.expr, {graph.variable: X}) - Y if isinstance(graph, Function) else graph.expr
    require(curve.free_symbols == {X, Y})
    return curve


@operation("the inverse of {0}", most=2, final=True)
def inverse(function: Function) -> Expr:
    (root,) = real_roots(function.expr - _HEIGHT, function.variable)
    return substitute(root, {_HEIGHT: function.variable})


@operation("the derivative of {0}", most=2, final=True)
def derivative(graph: Function | Expression) -> Expr:
    (letter,) = graph.letters
    require(not graph.expr.has(sympy.Abs, sympy.floor, sympy.ceiling, sympy.Piecewise, sympy.factorial))
    return graph.expr.diff(letter)


@operation("the turning point of {0}", cost=3, most=2)
def turning_point(graph: Graph) -> Point:
    expr, letter = graph_of(graph)
    a, b, c = polynomial(expr, letter).all_coeffs()
    return Point((tidy(-b / (2 * a)), tidy(c - b * b / (4 * a))))


@operation("where {0} increases", most=1, final=True)
def increasing_on(function: Function) -> sympy.Set:
    return monotone_on(function.expr, function.variable, 1)


@operation("where {0} decreases", most=1, final=True)
def decreasing_on(function: Function) -> sympy.Set:
    return monotone_on(function.expr, function.variable, -1)


@operation("the point that {0} passes through for every parameter", most=1, final=True)
def common_point(graph: Function | Equation) -> Point:
    expr, letter = graph_of(graph)
    (parameter,) = expr.free_symbols - {letter}
    first, second = (substitute(expr, {parameter: sympy.Integer(value)}) for value in (2, 3))
    (place,) = real_roots(first - second, letter)
    return Point((place, tidy(substitute(first, {letter: place}))))


@operation("the period of {0}", most=2, final=True)
def period(graph: Graph) -> Expr | None:
    expr, letter = graph_of(graph)
    require(expr.has(TRIGONOMETRIC) and is_periodic(expr, letter))
    rates = [part.args[0].diff(letter) for part in expr.atoms(TRIGONOMETRIC) if part.has(letter)]
    longest = abs(2 * sympy.pi / sympy.gcd_list(rates))
    function = as_function(expr, (letter,))
    for parts in range(8, 0, -1):
        if all(math.isclose(function([at]), function([at + float(longest) / parts])) for at in (0.3, 0.7, 1.9)):
            return longest / parts
    return None


@operation("test the symmetry of {0}", most=1, final=True)
def parity(function: Function) -> Written:
    compiled = as_function(function.expr, (function.variable,))
    pairs = [(compiled([at]), compiled([-at])) for at in (0.3, 0.7, 1.9, 2.0) if not math.isnan(compiled([at]))]
    require(pairs)
    signs = {"even": 1, "odd": -1}
    fits = (name for name, sign in signs.items() if all(math.isclose(right, sign * left) for right, left in pairs))
    return Written(rf"\text{{{next(fits, 'neither')}}}")
