"""Complex numbers, and polar, cylindrical and spherical coordinates."""

import sympy
from sympy import Expr, cos, pi, sin

from nms.programs.claims import Equation
from nms.programs.methods.bounded import expanded
from nms.programs.methods.exact import tidy
from nms.programs.refusals import Undefined, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Point
from nms.topics.trigonometry.angles import radians
from nms.topics.vectors.products import length, vanishes

_RECTANGULAR = "rectangular|cartesian|直角坐标"


def _coordinates(point: Point, *sizes: int) -> tuple[Expr, ...]:
    require(len(point.parts) in sizes and all(part.is_number and part.is_real for part in point.parts))
    return point.coordinates


@operation("the polar or cylindrical {0} in rectangular coordinates", cues=_RECTANGULAR, check=EXACT)
def from_polar(point: Point) -> Point:
    radius, angle, *height = _coordinates(point, 2, 3)
    return Point((tidy(radius * cos(angle)), tidy(radius * sin(angle)), *height))


@operation("the spherical {0} in rectangular coordinates", cues="spherical|球坐标", check=EXACT)
def from_spherical(point: Point) -> Point:
    radius, around, down = _coordinates(point, 3)
    return from_polar(Point((radius * sin(down), around, tidy(radius * cos(down)))))


def _same(first: Point, second: Point) -> bool:
    return vanishes(sympy.Matrix(first.parts) - sympy.Matrix(second.parts))


@operation(
    "{0} in polar or cylindrical coordinates",
    cues="polar|cylindrical|exponential form|极坐标|柱坐标",
    check=lambda polar, point: _same(from_polar(polar), point),
)
def to_polar(point: Point) -> Point:
    x, y, *height = _coordinates(point, 2, 3)
    require(x != 0 or y != 0, Undefined, "the origin has no angle")
    angle = sympy.atan2(y, x) + (2 * pi if y.is_negative else 0)
    return Point((length(sympy.Matrix([x, y])), tidy(angle), *height))


@operation("{0} in spherical coordinates", cues="spheric|球", check=lambda new, old: _same(from_spherical(new), old))
def to_spherical(point: Point) -> Point:
    x, y, z = _coordinates(point, 3)
    radius, around = to_polar(Point((x, y))).coordinates
    distance, down = to_polar(Point((z, radius))).coordinates
    return Point((distance, around, down))


@operation("the real and imaginary parts of {0}", cues="ordered pair|complex plane|复平面", check=EXACT)
def real_and_imaginary(number: Number | Equation) -> Point:
    require(isinstance(number, Number) or number.is_assignment)
    require(number.parts[-1].is_finite)
    return Point(tuple(map(tidy, expanded(number.parts[-1]).as_real_imag())))


@operation("the real part of {0}", cues="real part|实部", check=EXACT)
def real_part(number: Number | Equation) -> Expr:
    return real_and_imaginary(number).coordinates[0]


@operation("the imaginary part of {0}", cues="imaginary part|虚部", check=EXACT)
def imaginary_part(number: Number | Equation) -> Expr:
    return real_and_imaginary(number).coordinates[1]


@operation("the conjugate of {0}", cues="conjugate|共轭", check=EXACT)
def conjugate(number: Number | Equation) -> Expr:
    return real_part(number) - sympy.I * imaginary_part(number)


@operation("the modulus of {0}", cues="modulus|magnitude|absolute value|模", check=EXACT)
def modulus(number: Number | Equation) -> Expr:
    return length(sympy.Matrix(real_and_imaginary(number).parts))


@operation("the argument of {0}", cues="arg(ument)?\\b|polar|(the|exponential) form|辐角", check=EXACT)
def argument(number: Number | Equation) -> Expr:
    return to_polar(real_and_imaginary(number)).coordinates[1]


@operation("{0} rotated anticlockwise by {1}", cues="rotat|旋转", check=EXACT)
def rotated(number: Number, angle: Number) -> Expr:
    return tidy(expanded(number.expr * (cos(radians(angle)) + sympy.I * sin(radians(angle)))))
