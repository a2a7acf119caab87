"""Lengths, products and angles of vectors, and conditions on them."""

from collections.abc import Iterable
from itertools import combinations

import sympy
from sympy import Expr, MatrixBase

from nms.programs.claims import Equation, System
from nms.programs.conversions import conversion
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import approximate
from nms.programs.refusals import Undefined, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Matrix, Point


@conversion
def _position(point: Point) -> Matrix:
    return Matrix(sympy.ImmutableMatrix(point.coordinates), conditions=point.conditions)


def columns(*vectors: Matrix | Point) -> list[MatrixBase]:
    """Vectors of one size."""
    require(all(isinstance(vector, Point) or min(vector.entries.shape) == 1 for vector in vectors))
    require(len({len(vector.parts) for vector in vectors}) == 1)
    return [sympy.ImmutableMatrix(vector.parts) for vector in vectors]


def vanishes(entries: Iterable[Expr]) -> bool:
    return all(abs(approximate(entry)) < 1e-30 if entry.is_number else tidy(entry) == 0 for entry in entries)


def length(column: MatrixBase) -> Expr:
    return tidy(sympy.sqrt(tidy(column.dot(column.C if column.has(sympy.I) else column))))


def unit(column: MatrixBase) -> MatrixBase:
    require(not vanishes(column), Undefined, "the zero vector has no direction")
    return (column / length(column)).applyfunc(tidy)


def dependent(*vectors: MatrixBase) -> System:
    """That the largest minors are all zero."""
    joined, count = sympy.Matrix.hstack(*vectors), len(vectors)
    require(count <= joined.rows)
    minors = (tidy(joined[list(rows), :].det(method="berkowitz")) for rows in combinations(range(joined.rows), count))
    return System(tuple(Equation(minor, sympy.S.Zero) for minor in minors))


@operation("the length of {0}", cues="norm|magnitude|length|speed|模|长度", check=EXACT)
def norm(vector: Matrix) -> Expr:
    return length(*columns(vector))


@operation("the unit vector along {0}", cues="unit vector|normali[sz]e|单位向量", check=EXACT)
def unit_vector(vector: Matrix) -> MatrixBase:
    return unit(*columns(vector))


@operation("the dot product of {0} and {1}", cues="dot|(scalar|inner) product|数量积|内积", check=EXACT, symmetric=True)
def dot_product(first: Matrix, second: Matrix) -> Expr:
    return tidy(MatrixBase.dot(*columns(first, second)))


@operation("the cross product of {0} and {1}", cues="cross|vector product|orthogonal to|叉积|向量积", check=EXACT)
def cross_product(first: Matrix, second: Matrix) -> MatrixBase:
    require(len(first.parts) == 3)
    return MatrixBase.cross(*columns(first, second)).applyfunc(tidy)


@operation("the area or volume that {rest} span", cues="parallel(ogram|epiped)|平行(四边形|六面体)", check=EXACT)
def spanned(*vectors: Matrix | Point) -> Expr:
    require(len(vectors) > 1 and not any(vector.letters for vector in vectors))
    edges = sympy.Matrix.hstack(*columns(*vectors))
    require(edges.cols <= edges.rows)
    return tidy(sympy.sqrt((edges.T * edges).det(method="berkowitz")))


@operation("the area or volume within the vertices {rest}", cues="triangle|tetrahedron|三角形|四面体", check=EXACT)
def simplex_size(*vertices: Point) -> Expr:
    require(len(vertices) > 2 and len(vertices[0].parts) == 3)
    corner, *others = columns(*vertices)
    return spanned(*(Matrix(other - corner) for other in others)) / sympy.factorial(len(others))


@operation("{0} orthogonal to {1}", cues="orthogonal|perpendicular|垂直|正交", check=EXACT, symmetric=True)
def orthogonal(first: Matrix, second: Matrix) -> System:
    return System((Equation(dot_product(first, second), sympy.S.Zero),))


@operation("{rest} linearly dependent", cues="parallel|(in)?dependent|coplanar|平行|共[线面]|相关", check=EXACT)
def linearly_dependent(*vectors: Matrix | Point) -> System:
    require(len(vectors) > 1)
    return dependent(*columns(*vectors))


@operation("{rest} collinear, or coplanar if four", cues="coll?inear|coplanar|same (line|plane)|共[线面]", check=EXACT)
def aligned(*points: Point | Matrix) -> System:
    require(len(points) in (3, 4))
    corner, *others = columns(*points)
    return dependent(*(other - corner for other in others))
