"""Functions of several letters, vector fields and paths."""

from collections.abc import Sequence

import sympy
from sympy import Expr, MatrixBase, Symbol

from nms.programs.claims import Equation, System
from nms.programs.givens.calculus import checked_slope
from nms.programs.givens.scope import Scope, as_call, variables_in
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.precise import holds
from nms.programs.methods.systems import values_of
from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import (
    Expression,
    Formula,
    Function,
    Listed,
    Matrix,
    Number,
    Point,
    Several,
    Term,
    Value,
    Written,
    X,
    Y,
    in_words,
)
from nms.programs.work import HEAVY
from nms.topics.calculus.operations import SLOPE
from nms.topics.calculus.primitives import primitive
from nms.topics.vectors.products import columns, unit, vanishes

AXES = X, Y, Symbol("z")
Field = Expression | Equation


def _body(field: Field) -> Expr:
    require(not isinstance(field, Equation) or (field.left.is_Symbol and not field.right.has(field.left)))
    return field.parts[-1]


def _variables(field: Value, least: int = 2) -> tuple[Symbol, ...]:
    """Those that its definition lists, or else x, y and perhaps z."""
    call = as_call(field.tree.children[0]) if field.tree and field.tree.content == "=" else None
    if call and len(call.arguments) >= least and all(each.attribute == "variable" for each in call.arguments):
        return tuple(Symbol(each.content) for each in call.arguments)
    return AXES[: 3 if least == 3 or field.parts[-1].has(AXES[2]) else 2]


def _at(parts: Sequence[Expr], letters: Sequence[Symbol], point: Point) -> list[Expr]:
    require(len(letters) == len(point.parts))
    values = [tidy(substitute(part, dict(zip(letters, point.parts, strict=True)))) for part in parts]
    require(not any(value.has(sympy.zoo, sympy.nan) for value in values), Undefined, "it is undefined at that point")
    return values


@operation("the partial derivative {1} of {0}", cues="partial|respect to|偏导", check=EXACT)
def partial_derivative(field: Field, asked: Formula) -> Expr:
    """It is asked for by a letter, by `f_{xy}`, or at a point by `f_x(1,2)`."""
    name, *place = tree.children if (tree := asked.given.tree).attribute == "application" else (tree,)
    below = name.children[1] if name.content == "_" else name
    letters = [Symbol(node.content) for node in below.walk() if node.attribute == "variable"]
    require(letters and (name.content == "_" or not name.children) and not variables_in(*place))
    require(set(letters) <= {*(expr := _body(field)).free_symbols, *_variables(field)} and len(field.letters) > 1)
    for letter in letters:
        expr = checked_slope(expr, letter)
    point = Point(tuple(Reader(Scope()).scalar(each, {}) for each in place))
    return _at([expr], _variables(field), point)[0] if place else expr


@operation("the gradient of {0}", cues="gradient|grad\\b|梯度", check=EXACT)
def gradient(field: Field) -> MatrixBase:
    return sympy.Matrix([checked_slope(_body(field), letter) for letter in _variables(field)])


@operation("{0} at {1}", cues=r"at\b|when|处|时", check=EXACT)
def at_point(field: Matrix | Expression, place: Point | Equation | Number) -> MatrixBase | Expr:
    if isinstance(place, Point):
        require(field.letters and set(field.letters) <= set(AXES))
        values = _at(field.parts, AXES[: len(place.parts)], place)
    else:
        require(isinstance(field, Matrix) and place.parts[:-1] in ((), field.letters))
        values = _at(field.parts, field.letters, Point(place.parts[-1:]))
    return sympy.Matrix(*field.entries.shape, values) if isinstance(field, Matrix) else values[0]


@operation("the derivative of {0} at {1} along {2}", cues="direction|方向导数", check=EXACT)
def directional_derivative(field: Field, point: Point, direction: Matrix) -> Expr:
    require(len(point.parts) == len(direction.parts))
    slopes = sympy.Matrix(_at(gradient(field), _variables(field), point))
    return tidy(expanded(slopes.dot(unit(*columns(direction)))))


@operation("the tangent plane to {0} at {1}", cues="tangent plane|切平面", check=EXACT)
def tangent_plane(surface: Field, point: Point) -> Equation:
    level = surface.expr if isinstance(surface, Equation) else surface.expr - AXES[2]
    require(level.free_symbols <= set(AXES) and len(point.parts) in (2, 3))
    if len(point.parts) == 2:
        point = Point((*point.parts, *_at([_body(surface)], AXES[:2], point)))
    require(
        holds(Equation(level, sympy.S.Zero), dict(zip(AXES, point.parts, strict=True))),
        Undefined,
        "the point is not on the surface",
    )
    normal = sympy.Matrix(_at([checked_slope(level, letter) for letter in AXES], AXES, point))
    require(not vanishes(normal), Undefined, "the surface has no tangent plane there")
    return Equation(normal.dot(AXES), tidy(normal.dot(point.parts)))


def _components(field: Matrix) -> list[Expr]:
    require(len(field.parts) in (2, 3) and min(field.entries.shape) == 1)
    return [*field.parts, sympy.S.Zero][:3]


@operation("the divergence of {0}", cues=r"divergence(?! theorem| test)|div\b|散度", check=EXACT)
def divergence(field: Matrix) -> Expr:
    return sympy.Add(*map(checked_slope, _components(field), AXES))


@operation("the curl of {0}", cues="curl|旋度", check=EXACT)
def curl(field: Matrix) -> MatrixBase:
    parts = _components(field)
    return sympy.Matrix(
        [checked_slope(parts[at - 1], AXES[at - 2]) - checked_slope(parts[at - 2], AXES[at - 1]) for at in range(3)]
    )


@operation("whether {0} is conservative", cues="conservative|保守", check=EXACT)
def is_conservative(field: Matrix) -> Written:
    is_free = vanishes(curl(field))
    require(not is_free or not field.conditions)  # Around a hole, a field without curl may have no potential.
    return in_words("conservative" if is_free else "not conservative")


def _has_gradient(result: Term, field: Matrix) -> bool:
    return vanishes(result.expr.diff(letter) - part for letter, part in zip(AXES, _components(field), strict=True))


@operation("a potential of {0}", cues="potential|势函数", check=_has_gradient, effort=HEAVY)
def potential(field: Matrix) -> Expr:
    require(vanishes(curl(field)), Undefined, "the field is not conservative")
    found = sympy.S.Zero
    for letter, part in zip(AXES, _components(field), strict=True):
        found += primitive(rest, letter) if (rest := tidy(part - found.diff(letter))) != 0 else 0
    return found


@operation("the derivative of {0}", cues=SLOPE, check=EXACT)
def vector_derivative(path: Matrix) -> MatrixBase:
    return path.entries.applyfunc(lambda part: checked_slope(part, only(path.letters)))


@operation("the curvature of {0}", cues="curvature|曲率", check=EXACT, effort=2)
def curvature(path: Matrix | Function) -> Expr:
    path = path if isinstance(path, Matrix) else Matrix(sympy.ImmutableMatrix([path.variable, path.expr]))
    velocity = sympy.Matrix(_components(path)).diff(letter := only(path.letters))
    turning, speed = (
        sympy.trigsimp(expanded(each.dot(each))) for each in (velocity.cross(velocity.diff(letter)), velocity)
    )
    return sympy.sqrt(turning) / speed ** sympy.Rational(3, 2)


@operation("the unit normal of {0}", cues="(?:unit|principal) normal|法向量", check=EXACT, effort=3)
def principal_normal(path: Matrix) -> MatrixBase:
    """Along what the acceleration has across the path."""
    velocity = vector_derivative(path)
    turning = vector_derivative(Matrix(velocity)) if velocity.free_symbols else 0 * velocity
    across = (turning * velocity.dot(velocity) - velocity * turning.dot(velocity)).applyfunc(_simplest)
    require(not vanishes(across), Undefined, "a straight path has no normal")
    return (across / sympy.sqrt(_simplest(across.dot(across)))).applyfunc(_simplest)


def _simplest(expr: Expr) -> Expr:
    return sympy.factor(sympy.trigsimp(expanded(expr)))


@operation("the critical points of {0}", cues="critical|stationary|驻点", check=EXACT, effort=2)
def critical_points(field: Field) -> Listed:
    require(_body(field).is_polynomial() and _body(field).free_symbols == set(letters := _variables(field)))
    found = values_of(letters, tuple(Equation(slope, sympy.S.Zero) for slope in gradient(field)))
    require(all(each.is_number for place in found for each in place))
    return Listed(tuple(Point(tuple(place)) for place in found))


@operation(
    "the kind of each critical point of {0}", cues="saddle|classify|second.{1,12} test|鞍点", check=EXACT, effort=2
)
def kinds_of_critical_points(field: Field) -> Several:
    curving, kinds = sympy.hessian(_body(field), letters := _variables(field)), []
    for point in critical_points(field).members:
        there = curving.subs(zip(letters, point.parts, strict=True))
        require(len(letters) == 2 and there.det() != 0, Undefined, "the second derivative test does not decide it")
        kinds.append(("saddle point" if there.det() < 0 else "minimum" if there[0] > 0 else "maximum", point))
    require(kinds)
    return Several(tuple(kinds))


@operation("the linear approximation of {0} at {1}", cues="linear(?:i[sz]ation| approx)|线性", check=EXACT)
def plane_approximation(field: Field, point: Point) -> Expr:
    height, *slopes = _at([_body(field), *gradient(field)], letters := _variables(field), point)
    return expanded(
        height + sum(slope * (each - at) for slope, each, at in zip(slopes, letters, point.parts, strict=True))
    )


@operation("the Jacobian of {0}", cues="jacobian|雅可比", check=EXACT)
def jacobian(change: System) -> Expr:
    bodies = [_body(each) for each in change.relations if isinstance(each, Equation)]
    letters = sorted(
        {letter for body in bodies for letter in body.free_symbols}, key=lambda each: each.name.lstrip("\\")
    )
    require(len(bodies) == len(letters) == len(change.relations) > 1)
    return sympy.trigsimp(
        expanded(sympy.Matrix([[checked_slope(body, letter) for letter in letters] for body in bodies]).det())
    )
