"""Vectors, matrices and complex numbers."""

from typing import Any

import sympy
from sympy import Expr

from nms.programs.claims import Equation, System
from nms.programs.methods.bounded import expanded, require
from nms.programs.methods.exact import tidy
from nms.programs.methods.roots import roots
from nms.programs.registry import operation
from nms.programs.values import Matrix, Number, Point

_SCALE = sympy.Symbol("_s")


def _columns(*vectors: Matrix) -> list[Any]:
    require(all(vector.entries.cols == 1 for vector in vectors))
    return [vector.entries for vector in vectors]


@operation("the determinant of {0}", most=3, final=True)
def determinant(matrix: Matrix) -> Expr:
    return tidy(matrix.entries.det(method="berkowitz"))


@operation("the inverse of {0}", most=2, final=True)
def matrix_inverse(matrix: Matrix) -> Any:
    require(not matrix.letters)
    return matrix.entries.inv().applyfunc(tidy)


@operation("the eigenvalues of {0}", most=1)
def eigenvalues(matrix: Matrix) -> list[Expr]:
    require(not matrix.letters)
    return roots(matrix.entries.charpoly(_SCALE).as_expr(), _SCALE)


@operation("make {0} singular", most=1)
def make_singular(matrix: Matrix) -> System:
    require(matrix.letters)
    return System((Equation(determinant(matrix), sympy.S.Zero),))


@operation("multiply {0} by {1}", most=3, final=True)
def matrix_product(left: Matrix, right: Matrix) -> Any:
    require(left.entries.cols > 1)
    return (left.entries * right.entries).applyfunc(tidy)


@operation("the length of {0}", most=3, final=True)
def norm(vector: Matrix) -> Expr:
    (column,) = _columns(vector)
    return tidy(sympy.sqrt(column.dot(column)))


@operation("the dot product of {0} and {1}", most=3, symmetric=True, final=True)
def dot_product(first: Matrix, second: Matrix) -> Expr:
    left, right = _columns(first, second)
    return tidy(left.dot(right))


@operation("the cross product of {0} and {1}", most=3, symmetric=True)
def cross_product(first: Matrix, second: Matrix) -> Any:
    require(first.is_given and second.is_given)
    left, right = _columns(first, second)
    return left.cross(right) if left.rows == 3 else abs(left.row_join(right).det())


@operation("the cosine of the angle between {0} and {1}", most=2, symmetric=True, final=True)
def cosine_between(first: Matrix, second: Matrix) -> Expr:
    require(first.is_given and second.is_given and not first.letters and not second.letters)
    return tidy(dot_product(first, second) / (norm(first) * norm(second)))


@operation("the angle between {0} and {1}", most=2, symmetric=True)
def angle_between_vectors(first: Matrix, second: Matrix) -> Expr | None:
    return None if (angle := sympy.acos(cosine_between(first, second))).has(sympy.acos) else angle


@operation("project {0} onto {1}", most=4, final=True)
def projection(vector: Matrix, direction: Matrix) -> Any:
    require(vector.is_given and direction.is_given)
    column, onto = _columns(vector, direction)
    return (onto * column.dot(onto) / onto.dot(onto)).applyfunc(tidy)


@operation("the matrix that projects onto {0}", most=1, final=True)
def projection_matrix(direction: Matrix) -> Any:
    require(direction.is_given and not direction.letters)
    (onto,) = _columns(direction)
    return onto * onto.T / onto.dot(onto)


@operation("the matrix that reflects in {0}", most=1, final=True)
def reflection_matrix(direction: Matrix) -> Any:
    return 2 * projection_matrix(direction) - sympy.eye(direction.entries.rows)


@operation("make {0} and {1} orthogonal", most=2, symmetric=True)
def make_orthogonal(first: Matrix, second: Matrix) -> System:
    require(first.letters or second.letters)
    return System((Equation(dot_product(first, second), sympy.S.Zero),))


def _complex(number: Number) -> tuple[Expr, Expr]:
    require(number.expr.has(sympy.I))
    return expanded(number.expr).as_real_imag()


@operation("the modulus of {0}", most=3, final=True)
def modulus(number: Number) -> Expr:
    real, imaginary = _complex(number)
    return tidy(sympy.sqrt(real**2 + imaginary**2))


@operation("the argument of {0}", most=2)
def argument(number: Number) -> Expr:
    real, imaginary = _complex(number)
    angle = tidy(sympy.atan2(imaginary, real))
    require((angle / sympy.pi).is_Rational)
    return angle + 2 * sympy.pi if angle < 0 else angle


@operation("the real and imaginary parts of {0}", most=2)
def real_and_imaginary(number: Number) -> Point:
    return Point(_complex(number))


@operation("write {0} in polar coordinates", most=1, final=True)
def to_polar(point: Point) -> Point:
    require(point.is_given and not point.letters)
    x, y, *height = point.coordinates
    angle = sympy.atan2(y, x)
    require((angle / sympy.pi).is_Rational)
    return Point((tidy(sympy.sqrt(x * x + y * y)), angle + 2 * sympy.pi if angle < 0 else angle, *height))


@operation("write the polar or cylindrical {0} in rectangular coordinates", most=1, final=True)
def from_polar(point: Point) -> Point:
    radius, angle, *height = point.coordinates
    require(angle.has(sympy.pi))
    return Point((tidy(radius * sympy.cos(angle)), tidy(radius * sympy.sin(angle)), *height))


@operation("write the spherical {0} in rectangular coordinates", most=1, final=True)
def from_spherical(point: Point) -> Point:
    radius, around, down = point.coordinates
    require(down.has(sympy.pi))
    return from_polar(Point((radius * sympy.sin(down), around, tidy(radius * sympy.cos(down)))))
