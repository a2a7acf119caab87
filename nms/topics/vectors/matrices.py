"""Matrices, and the linear maps that they stand for."""

import numpy as np
import sympy
from sympy import Expr, MatrixBase

from nms.programs.claims import Equation, System
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import approximate, ascending
from nms.programs.refusals import Undefined, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Matrix, Number, Numbers
from nms.topics.trigonometry.angles import radians
from nms.topics.vectors.products import dependent, vanishes


def _square(matrix: Matrix) -> MatrixBase:
    require(matrix.entries.is_square, Undefined, f"{matrix.tex()} is not square")
    return matrix.entries


@operation("the determinant of {0}", cues="det|area|volume|行列式", check=EXACT)
def determinant(matrix: Matrix) -> Expr:
    return tidy(_square(matrix).det(method="berkowitz"))


@operation("the product of {0} and {1}", cues="product|multipl|appl|image|takes|then|乘|变换", check=EXACT)
def matrix_product(left: Matrix, right: Matrix) -> MatrixBase:
    require(left.entries.cols == right.entries.rows, Undefined, "the matrices' sizes do not match")
    return (left.entries * right.entries).applyfunc(tidy)


def _undoes(inverse: Matrix, matrix: Matrix) -> bool:
    return vanishes(inverse.entries * matrix.entries - sympy.eye(matrix.entries.rows))


@operation("the inverse of {0}", cues="inver|逆", check=_undoes)
def matrix_inverse(matrix: Matrix) -> MatrixBase:
    require((scale := determinant(matrix)) != 0, Undefined, f"{matrix.tex()} has no inverse")
    return (matrix.entries.adjugate() / scale).applyfunc(tidy)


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


@operation("the anticlockwise rotation by {0}", cues="rotat|旋转", check=EXACT)
def rotation_matrix(angle: Number) -> MatrixBase:
    return sympy.rot_ccw_axis3(radians(angle))[:2, :2]
