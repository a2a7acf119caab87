"""Trigonometry of a triangle, and of the angle at which a point lies."""

from itertools import combinations

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Equation, Inequality
from nms.programs.methods.bounded import require, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import ascending
from nms.programs.methods.numeric import sampled_values
from nms.programs.methods.roots import TRIGONOMETRIC
from nms.programs.registry import operation
from nms.programs.values import Expression, Point, Variable, letters_of

_SIZE, _FIRST, _SECOND = sympy.symbols("_s _u _v")
_ANGLES = (_FIRST, _SECOND, sympy.pi - _FIRST - _SECOND)
_IS_TRIANGLE = tuple(Inequality(sympy.Rational(1, 1000), part, "<") for part in (_SIZE, *_ANGLES))


def _vertices(letter: Symbol) -> list[str]:
    return [character for character in letter.name.removeprefix(r"\angle") if character.isupper()]


def _by_law_of_sines(expr: Expr, corners: list[str]) -> Expr:
    """Sides are written `AB` or `c`, and angles `A` or with an angle sign."""
    angles = dict(zip(corners, _ANGLES, strict=True))
    sides = {corner: _SIZE * sympy.sin(angle) for corner, angle in angles.items()}
    for pair in combinations(corners, 2):
        (opposite,) = set(corners) - set(pair)
        expr = expr.subs(Symbol(pair[0]) * Symbol(pair[1]), Symbol(opposite.lower()))
    meanings = {Symbol(corner.lower()): side for corner, side in sides.items()}
    meanings |= {letter: angles[found[len(found) // 2]] for letter in expr.free_symbols if (found := _vertices(letter))}
    return substitute(expr, meanings)


@operation("find {0} in the triangle with {rest}", most=2, cost=2)
def solve_triangle(target: Variable | Expression, *facts: Equation) -> list[Expr]:
    letters = letters_of(target.expr, *(fact.expr for fact in facts))
    corners = sorted({corner for letter in letters for corner in _vertices(letter)})
    if set(corners) <= set("ABC") and corners:
        corners = list("ABC")
    names_a_corner = target.expr.is_Symbol and len(target.expr.name) == 1 and target.expr.name.isupper()
    require(len(corners) == 3 and facts and not names_a_corner)
    require(target.expr != sympy.Mul(*map(Symbol, corners)) and "triangle" not in str(target.expr))
    wanted, *equations = (_by_law_of_sines(each.expr, corners) for each in (target, *facts))
    require(set(letters_of(wanted, *equations)) <= {_SIZE, _FIRST, _SECOND})
    rows = sampled_values((wanted,), tuple(equations), _IS_TRIANGLE, over_complex=False, placed=_start)
    return ascending([value for (value,) in rows])


def _start(draw: list[float]) -> list[float]:
    """A triangle of moderate size, from three numbers between 0 and 1."""
    size, first, second = draw
    return [3 + 20 * size, 0.2 + 2 * first, (2.9 - 2 * first) * (0.1 + 0.8 * second)]


@operation("evaluate {0} at the angle of {1}", most=2, final=True)
def at_angle_of_point(target: Expression, point: Point) -> Expr:
    (angle,), (x, y) = target.letters, point.coordinates
    require(target.expr.has(TRIGONOMETRIC) and not point.letters)
    return tidy(substitute(target.expr, {angle: sympy.atan2(y, x)}))
