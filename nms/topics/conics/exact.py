"""The exact values of a tree without unknown points or lines, and how a shape is written."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr

from nms.programs.claims import Equation
from nms.programs.refusals import Declined, Undefined, require
from nms.programs.values import Number, Point, Value, X, Y
from nms.topics.conics.scalars import Scalar, exact_sign, pick
from nms.topics.conics.scene import Scene, sort_of
from nms.topics.conics.shapes import Central, Line, Parabola, Vec
from nms.topics.conics.trees import Tree

_SIGNS = {"=": (0,), ">": (1,), ">=": (0, 1), "!=": (-1, 1)}


class _Case(Scene):
    """One way to make the choices: those in `made`, and then always the first."""

    def __init__(self, made: Sequence[int]) -> None:
        super().__init__()
        self.made = made
        self.chosen: dict[Hashable, int] = {}

    def number(self, value: int | Fraction | str) -> Scalar:
        return sympy.pi if isinstance(value, str) else sympy.Rational(value.numerator, value.denominator)

    def unknown(self, leaf: Tree) -> Any:
        require(leaf[0] == "letter")
        return sympy.Symbol(leaf[1])

    def choice(self, *key: Hashable) -> Scalar:
        turn = len(self.chosen)
        return sympy.Integer(self.chosen.setdefault(key, self.made[turn] if turn < len(self.made) else -1))

    def demand(self, value: Scalar, sign: str, reason: str = "") -> None:
        holds = sign != "=" if value.free_symbols else exact_sign(value) in _SIGNS[sign]
        require(holds, Undefined if reason else Declined, reason)


def exact_values(tree: Tree) -> tuple[Value, ...]:
    """One for each choice that is open, such as which focus. Where no choice gives a value, it refuses."""
    found: list[Value] = []
    refusal = Declined()
    pending: list[list[int]] = [[]]
    for made in pending:
        case = _Case(made)
        try:
            shape = case.value(tree)
            found.append(written(sort_of(shape), [_tidy(each) for each in numbers_of(shape)]))
        except Declined as error:
            refusal = error
        chosen = list(case.chosen.values())
        pending += [[*chosen[:turn], 1] for turn in range(len(made), len(chosen))]
    if not found:
        raise refusal
    return tuple(dict.fromkeys(found))


def _tidy(value: Expr) -> Expr:
    if value.is_Rational:
        return value
    require(not value.has(sympy.nan, sympy.zoo), Undefined)
    if value.free_symbols:
        return value
    require(exact_sign(value) is not None)
    value = value.replace(lambda part: part.is_Pow, lambda part: part.base.expand() ** part.exp)
    return sympy.sqrtdenest(sympy.radsimp(value).expand())


def numbers_of(shape: Any, tolerance: float = 0) -> list[Scalar]:
    """Numbers that tell a shape from every other of its sort."""
    match shape:
        case Vec(x, y):
            return [x, y]
        case Line(start, direction):
            slants = abs(direction.x) - tolerance * abs(direction.y)
            normal = direction.turned / pick(slants, direction.x, -direction.y)
            return [normal.x, normal.y, normal.dot(start)]
        case Central(centre, p, q):
            return [centre.x, centre.y, p, q]
        case Parabola(vertex, axis, reach):
            return [vertex.x, vertex.y, axis.x, reach]
    require(sort_of(shape) is Scalar)
    return [shape]


def written(sort: Any, numbers: Sequence[Expr]) -> Value:
    """The inverse of `numbers_of`, as a number, a point or an equation in its standard form."""
    if sort is Scalar or sort is Vec:
        return Number(numbers[0]) if sort is Scalar else Point(tuple(numbers))
    if sort is Line:
        across, up, level = numbers
        return Equation(X, level) if up == 0 else Equation(Y, level - across * X)
    x, y = X - numbers[0], Y - numbers[1]
    if sort is Parabola:
        along, across = (x, y) if numbers[2] == 1 else (y, x)
        return Equation(across**2, 4 * numbers[3] * along)
    p, q = numbers[2:]
    return Equation(x**2 + y**2, p) if p == q else Equation(x**2 / p + y**2 / q, sympy.S.One)
