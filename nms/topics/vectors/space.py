"""Planes and solids in three dimensions."""

from typing import Any

import sympy
from sympy import Expr

from nms.programs.claims import Equation, System
from nms.programs.methods.bounded import require
from nms.programs.methods.exact import tidy
from nms.programs.registry import operation
from nms.programs.values import Matrix, Point

_AXES = sympy.ImmutableMatrix(sympy.symbols("x y z"))


def _vector(value: Point | Matrix) -> Any:
    require(len(value.parts) == 3 and value.is_given and not set(value.letters) >= set(_AXES))
    return sympy.ImmutableMatrix(value.parts)


def _normal(plane: Equation) -> Any:
    normal = sympy.ImmutableMatrix([plane.expr.diff(axis) for axis in _AXES])
    require(plane.expr.has(_AXES[2]) and not normal.free_symbols and set(plane.letters) <= set(_AXES))
    return normal


def _plane(normal: Any, point: Any) -> Equation:
    require(not normal.free_symbols and any(normal))
    _, form = sympy.Poly(normal.dot(_AXES - point), *_AXES).primitive()
    return Equation(form.as_expr() * sympy.sign(form.LC()), sympy.S.Zero)


@operation("the plane through {0}, {1} and {2}", most=1, symmetric=True)
def plane_through(first: Point, second: Point, third: Point) -> Equation:
    corner = _vector(first)
    return _plane((_vector(second) - corner).cross(_vector(third) - corner), corner)


@operation("the plane through {0} that is normal to {1}", most=2, final=True)
def plane_with_normal(point: Point, normal: Matrix | Equation) -> Equation:
    return _plane(_normal(normal) if isinstance(normal, Equation) else _vector(normal), _vector(point))


def _offset(point: Point, plane: Equation) -> Any:
    """The shortest vector from the plane to the point."""
    normal = _normal(plane)
    return normal * plane.expr.xreplace(dict(zip(_AXES, _vector(point), strict=True))) / normal.dot(normal)


@operation("the distance from {0} to the plane {1}", most=2, final=True)
def distance_to_plane(point: Point, plane: Equation) -> Expr | None:
    offset = _offset(point, plane)
    return tidy(sympy.sqrt(offset.dot(offset))) or None


@operation("the point of {1} nearest to {0}", most=1, final=True)
def foot_on_plane(point: Point, plane: Equation) -> Point:
    return Point(tuple(_vector(point) - _offset(point, plane)))


@operation("reflect {0} in the plane {1}", most=1, final=True)
def reflect_in_plane(point: Point, plane: Equation) -> Point:
    return Point(tuple(_vector(point) - 2 * _offset(point, plane)))


@operation("the cosine of the angle between the planes {0} and {1}", most=1, symmetric=True, final=True)
def cosine_between_planes(first: Equation, second: Equation) -> Expr:
    left, right = _normal(first), _normal(second)
    return tidy(abs(left.dot(right)) / sympy.sqrt(left.dot(left) * right.dot(right)))


@operation("the volume that {0}, {1} and {2} span", most=1, symmetric=True, final=True)
def spanned_volume(first: Matrix, second: Matrix, third: Matrix) -> Expr:
    return abs(_vector(first).dot(_vector(second).cross(_vector(third))))


@operation("make {all} coplanar")
def make_coplanar(*points: Point) -> System:
    corner, first, second, third = map(_vector, points)
    return System((Equation((first - corner).dot((second - corner).cross(third - corner)), sympy.S.Zero),))
