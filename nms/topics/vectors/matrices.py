"""Matrices, and the linear maps that they stand for."""

import math

import numpy as np
import sympy
from sympy import Expr, MatrixBase

from nms.programs.claims import Equation, System
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import approximate, ascending
from nms.programs.refusals import Nonexistent, Undefined, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Listed, Matrix, Number, Numbers, Point, Several, Value, Written
from nms.programs.writing import write
from nms.topics.trigonometry.angles import radians
from nms.topics.vectors.products import columns, dependent, vanishes


def _square(matrix: Matrix) -> MatrixBase:
    require(matrix.entries.is_square, Undefined, f"{matrix.tex()} is not square")
    return matrix.entries


@operation("the determinant of {0}", cues="det|area|volume|行列式", check=EXACT)
def determinant(matrix: Matrix) -> Expr:
    return tidy(_square(matrix).det(method="berkowitz"))


@operation("the product of {0} and {1}", cues="product|multipl|appl|image|takes|then|乘|变换", check=EXACT)
def matrix_product(left: Matrix, right: Matrix) -> MatrixBase:
    if left.entries.cols != right.entries.rows:
        raise Nonexistent("the matrices' sizes do not match", "undefined")
    return (left.entries * right.entries).applyfunc(tidy)


def _undoes(inverse: Matrix, matrix: Matrix) -> bool:
    return vanishes(inverse.entries * matrix.entries - sympy.eye(matrix.entries.rows))


@operation("the inverse of {0}", cues="inver|逆", check=_undoes)
def matrix_inverse(matrix: Matrix) -> MatrixBase:
    if (scale := determinant(matrix)) == 0:
        raise Nonexistent("the determinant is 0, so there is no inverse")
    return (matrix.entries.adjugate() / scale if matrix.letters else matrix.entries.inv()).applyfunc(tidy)


@operation("{0} the inverse of {1}", cues="inverses|own inverse|互逆", check=EXACT, symmetric=True)
def are_inverses(left: Matrix, right: Matrix) -> System:
    return System(tuple(map(Equation, matrix_product(left, right), sympy.eye(_square(right).rows))))


@operation("{0} singular", cues="singular|invertible|(no|an) inverse|non-?(zero|trivial)|可逆|奇异", check=EXACT)
def singular(matrix: Matrix) -> System:
    return dependent(*(matrix.entries.col(index) for index in range(_square(matrix).cols)))


def _is_spectrum(values: Numbers, matrix: Matrix) -> bool:
    floats = np.reshape([*map(approximate, matrix.parts)], matrix.entries.shape)
    gaps = abs(np.subtract.outer(np.linalg.eigvals(floats), [*map(approximate, values.items)]))
    return bool(max(*gaps.min(axis=0), *gaps.min(axis=1)) < 1e-3)  # A repeated eigenvalue loses digits.


@operation("the eigenvalues of {0}", cues="eigen|non-?zero vector|特征值", check=_is_spectrum)
def eigenvalues(matrix: Matrix) -> list[Expr]:
    require(not matrix.letters)
    with sympy_may_refuse():
        found = sympy.roots(_square(matrix).charpoly(), cubics=False, quartics=False, multiple=True)
    require(len(found) == matrix.entries.rows)
    return ascending([*map(tidy, found)])


def _basis(vectors: list[MatrixBase]) -> Listed:
    """Each is scaled to whole numbers where it can be."""
    scales = (
        math.lcm(*(each.q for each in vector)) if all(each.is_Rational for each in vector) else 1 for vector in vectors
    )
    return Listed(
        tuple(
            Matrix(sympy.ImmutableMatrix(vector * scale).applyfunc(tidy))
            for vector, scale in zip(vectors, scales, strict=True)
        )
    )


def _are_sent_to_zero(basis: Listed, entries: MatrixBase) -> bool:
    floats = np.reshape([*map(approximate, entries)], entries.shape)
    is_whole = len(basis.members) == entries.cols - np.linalg.matrix_rank(floats, tol=1e-9)
    return bool(is_whole) and all(vanishes(entries * sympy.Matrix(vector.parts)) for vector in basis.members)


@operation(
    "a basis of the null space of {0}",
    cues="null.?space|kernel|零空间|基础解系",
    check=lambda basis, matrix: _are_sent_to_zero(basis, matrix.entries),
)
def null_space(matrix: Matrix) -> Listed:
    require(not matrix.letters)
    return _basis(matrix.entries.nullspace())


@operation(
    "a basis of the column space of {0}",
    cues="column space|basis|independent subset|列空间|极大.{0,4}无关",
    check=EXACT,
)
def column_space(matrix: Matrix) -> Listed:
    require(not matrix.letters)
    return Listed(tuple(Matrix(sympy.ImmutableMatrix(each)) for each in matrix.entries.columnspace()))


@operation("the matrix with the columns {rest}", cues="span|vectors|向量组", check=EXACT, quiet=True)
def side_by_side(*vectors: Matrix | Point) -> MatrixBase:
    require(len(vectors) > 1)
    return sympy.Matrix.hstack(*columns(*vectors))


def _shifted(matrix: Matrix, value: Expr) -> MatrixBase:
    return (_square(matrix) - value * sympy.eye(matrix.entries.rows)).applyfunc(tidy)


@operation(
    "the eigenvectors of {0} for {1}",
    cues="eigenvector|eigenspace|特征向量",
    check=lambda basis, matrix, value: _are_sent_to_zero(basis, _shifted(matrix, value.parts[-1])),
)
def eigenvectors_for(matrix: Matrix, value: Number | Equation) -> Listed:
    require(value.parts[-1].is_number and not matrix.letters)
    require(found := _shifted(matrix, value.parts[-1]).nullspace(simplify=True), Undefined, "that is no eigenvalue")
    return _basis(found)


@operation("the eigenvalues of {0}, each with its eigenvectors", cues="eigenvector|特征向量", check=EXACT, effort=3)
def eigenpairs(matrix: Matrix) -> Several:
    pairs: list[Value] = []
    for value in dict.fromkeys(eigenvalues(matrix)):
        require(_are_sent_to_zero(basis := eigenvectors_for(matrix, Number(value)), _shifted(matrix, value)))
        pairs.append(Written(rf"\lambda={write(value)}\text{{ with }}{basis.tex()}"))
    return Several.of(*pairs)


@operation("the eigenvalue of {0} for {1}", cues="eigenvalue|特征值", check=EXACT)
def eigenvalue_for(matrix: Matrix, vector: Matrix) -> Expr:
    require(vector.entries.shape == (_square(matrix).rows, 1))
    image = matrix.entries * vector.entries
    value = only({tidy(after / before) for before, after in zip(vector.parts, image, strict=True) if before != 0})
    require(vanishes(image - value * vector.entries), Undefined, "that is no eigenvector")
    return value


@operation("the characteristic polynomial of {0}", cues="characteristic|特征多项式", check=EXACT)
def characteristic_polynomial(matrix: Matrix) -> Expr:
    return _square(matrix).charpoly(sympy.Symbol(r"\lambda")).as_expr()


@operation("the transpose of {0}", cues="transpose|转置", check=EXACT)
def transpose(matrix: Matrix) -> MatrixBase:
    return matrix.entries.T


@operation("the trace of {0}", cues="trace|迹", check=EXACT)
def trace(matrix: Matrix) -> Expr:
    return tidy(_square(matrix).trace())


def _is_rank(rank: Number, matrix: Matrix) -> bool:
    return bool(rank.expr == np.linalg.matrix_rank(np.reshape([*map(approximate, matrix.parts)], matrix.entries.shape)))


@operation("the rank of {0}", cues="rank|dimension|秩", check=_is_rank)
def rank(matrix: Matrix) -> int:
    require(not matrix.letters)
    return int(matrix.entries.rank())


@operation("{0} made orthogonal", cues="gram|orthogonal basis|正交化", check=EXACT)
def gram_schmidt(matrix: Matrix) -> Listed:
    require(not matrix.letters)
    with sympy_may_refuse():
        found = sympy.GramSchmidt(matrix.entries.columnspace())
    return Listed(tuple(Point(tuple(each.applyfunc(tidy))) for each in found))


@operation("the anticlockwise rotation by {0}", cues="rotat|旋转", check=EXACT)
def rotation_matrix(angle: Number) -> MatrixBase:
    return sympy.rot_ccw_axis3(radians(angle))[:2, :2]
