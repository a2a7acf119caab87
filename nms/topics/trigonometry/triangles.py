"""A triangle whose parts are named: sides as `AB` or `c`, and angles as `A` or with an angle sign."""

import re
from dataclasses import replace
from itertools import combinations

import sympy
from sympy import Expr, Symbol, pi
from sympy.functions.elementary.trigonometric import TrigonometricFunction

from nms.programs.claims import Equation, Inequality, System
from nms.programs.methods.bounded import substitute
from nms.programs.methods.floats import ascending
from nms.programs.methods.numeric import sampled_values
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, UNPROVED, operation
from nms.programs.values import Expression, Term, Value, letters_of
from nms.topics.geometry.elimination import ANGLES
from nms.topics.geometry.figures import fits, measured, values_of
from nms.topics.geometry.shapes import DEGREES, LENGTHS, TRIANGLE, Triangle
from nms.topics.trigonometry.angles import Degrees

_SIDES = LENGTHS[:3]


def _vertices(*letters: Symbol) -> str:
    return "".join(re.findall("[A-Z]", "".join(letter.name for letter in letters)))


def _translated(expr: Expr, corners: str) -> Expr:
    """In the triangle's own unknowns, with its angles in radians."""
    sides, angles = dict(zip(corners, _SIDES, strict=True)), dict(zip(corners, ANGLES, strict=True))
    meanings = {Symbol(corner.lower()): side for corner, side in sides.items()}
    for letter in expr.free_symbols:
        named = _vertices(letter)
        require(set(named) <= set(corners) and "triangle" not in letter.name and "vec" not in letter.name)
        if len(named) == 2:
            meanings[letter] = sides[only(set(corners) - set(named))]
        elif named:
            meanings[letter] = angles[named[len(named) // 2]]
            expr = expr.subs(Symbol("m") * letter, letter)  # "The measure of"
    require(not expr.has(sympy.Mul(*map(Symbol, corners))))  # `AB` times `BC` cannot be told from other products.
    for pair in combinations(corners, 2):
        expr = expr.subs(Symbol(pair[0]) * Symbol(pair[1]), sides[only(set(corners) - set(pair))])
    return substitute(expr, meanings)


def _with(triangle: Triangle, facts: System) -> Triangle:
    stated = []
    for fact in facts.relations:
        require(isinstance(fact, Equation))
        expr = _translated(fact.expr, triangle.corners)
        if not expr.has(pi, TrigonometricFunction):  # Angles that equal bare numbers are in degrees.
            expr = expr.xreplace({angle: angle * DEGREES for angle in ANGLES})
        stated.append((expr, sympy.S.Zero))
    return replace(triangle, stated=triangle.stated | set(stated))


@operation("the triangle with {0}", check=EXACT, quiet=True)
def triangle(facts: System) -> Triangle:
    corners = set(_vertices(*facts.letters))
    require(corners or {"a", "b", "c"} <= set(map(str, facts.letters)))
    corners = set("ABC") if corners <= set("ABC") else corners
    require(len(corners) <= 3)
    is_in_radians = any(node.content == r"\pi" for fact in facts.relations if fact.tree for node in fact.tree.walk())
    names, unit = "".join(sorted(corners)).ljust(3, "?"), sympy.S.One if is_in_radians else DEGREES
    return _with(Triangle(TRIANGLE.measures, TRIANGLE.laws, TRIANGLE.freedom, corners=names, unit=unit), facts)


def _naming(triangle: Triangle, part: Term) -> Triangle:
    """The facts may have named only two vertices."""
    fresh = sorted(set(_vertices(*part.letters)) - set(triangle.corners))
    return replace(triangle, corners=triangle.corners.replace("?", fresh[0], 1)) if fresh else triangle


@operation("{0} with {1} equal to {2}", cues="measur|length of|equal to", check=EXACT, quiet=True)
def with_part(triangle: Triangle, part: Expression, value: Term) -> Triangle:
    require(_vertices(*part.letters))
    return _with(_naming(triangle, part), System((Equation(part.expr, value.expr),)))


@operation("{0} with a right angle at {1}", cues="right.angle|直角", check=EXACT, quiet=True)
def with_right_angle(triangle: Triangle, vertex: Expression) -> Triangle:
    require(vertex.expr.is_Symbol)
    return with_part(triangle, vertex, Term(pi / 2))


def _wanted(triangle: Triangle, target: Expression) -> Expr:
    wanted = _translated(target.expr, _naming(triangle, target).corners)
    is_angle = wanted.free_symbols <= {*ANGLES} and not wanted.has(TrigonometricFunction, pi)
    return wanted.xreplace({angle: angle * triangle.unit for angle in ANGLES}) if is_angle else wanted


@operation("{1} in {0}", check=lambda result, triangle, target: fits(result, triangle, [_wanted(triangle, target)]))
def in_triangle(triangle: Triangle, target: Expression) -> Expr | Degrees | list[Expr]:
    wanted = _wanted(triangle, target)
    return measured(triangle, [wanted], are_degrees=wanted / DEGREES in ANGLES)


def _cevian(name: str, measure: str, cues: str) -> None:
    def check(result: Value, triangle: Triangle, _: Expression) -> bool:
        return fits(result, triangle, values_of(triangle, measure))

    @operation(f"the {name} {{1}} of {{0}}", cues=cues, check=check, name=f"named_{name}")
    def cevian(triangle: Triangle, segment: Expression) -> Expr | list[Expr]:
        vertex = only(set(_vertices(*segment.letters)) & set(triangle.corners))
        return measured(triangle, [values_of(triangle, measure)[triangle.corners.index(vertex)]])


_cevian("altitude", "height", "altitude|height|foot|perpendicular|高")
_cevian("median", "median_length", "median|midpoint|中线|中点")
_cevian("bisector", "bisector_length", "bisect|平分")


@operation("{1} in {0}", check=UNPROVED, cost=3)
def estimated_in_triangle(triangle: Triangle, target: Expression) -> list[Expr]:
    """By Newton's method, for facts that elimination cannot untangle."""
    wanted, size, (first, second, _) = _wanted(triangle, target), _SIDES[0], ANGLES
    angles = first, second, pi - first - second
    by_sines = dict(zip((*ANGLES, *_SIDES), (*angles, *(size * sympy.sin(each) for each in angles)), strict=True))
    wanted, *equations = (substitute(each, by_sines) for each in (wanted, *(x - y for x, y in triangle.stated)))
    require(set(letters_of(wanted, *equations)) <= {size, first, second})
    bounds = tuple(Inequality(sympy.Rational(1, 1000), part, "<") for part in (size, *angles))
    rows = sampled_values((wanted,), tuple(sympy.ordered(equations)), bounds, over_complex=False, placed=_start)
    require(rows)
    return ascending([value for (value,) in rows])


def _start(draw: list[float]) -> list[float]:
    """Two angles and a size, from three numbers between 0 and 1."""
    first, second, size = draw
    return [0.2 + 2 * first, (2.9 - 2 * first) * (0.1 + 0.8 * second), 3 + 20 * size]
