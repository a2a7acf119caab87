"""Row reduction, and linear systems as matrices."""

import re
from contextlib import suppress

import sympy
from sympy import MatrixBase, Symbol

from nms.programs.claims import Equation, System
from nms.programs.givens.givens import Givens
from nms.programs.givens.scope import Scope, variables_in
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import expanded, whole
from nms.programs.methods.exact import tidy
from nms.programs.refusals import Declined, Nonexistent, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Matrix, Written, yes_or_no
from nms.reading.question import Question
from nms.reading.statements import spelling
from nms.tex.node import Node
from nms.topics.vectors.products import vanishes

_ECHELON = "echelon|rref|row.reduc|gauss|行最简|阶梯"


def _has_same_rows(reduced: Matrix, matrix: Matrix) -> bool:
    """Each row of the matrix is the sum of the reduced rows, times its own entries in their leading columns."""
    rows = [row for row in map(reduced.entries.row, range(reduced.entries.rows)) if any(row)]
    leads = [next(place for place, entry in enumerate(row) if entry) for row in rows]
    return (
        vanishes(matrix.entries - matrix.entries[:, leads] * sympy.Matrix.vstack(*rows))
        if rows
        else not any(matrix.parts)
    )


@operation("the reduced row echelon form of {0}", cues=_ECHELON, check=_has_same_rows)
def row_reduce(matrix: Matrix) -> MatrixBase:
    require(not matrix.letters)
    return matrix.entries.rref(pivots=False).applyfunc(tidy)


@operation("whether {0} is in reduced row echelon form", cues=_ECHELON, check=EXACT)
def is_row_reduced(matrix: Matrix) -> Written:
    return yes_or_no(row_reduce(matrix) == matrix.entries)


@operation("{0} after {1}", cues="row operation|行变换", check=EXACT)
def row_operation(matrix: Matrix, change: Formula) -> MatrixBase:
    r"""As in `2R_1+R_3\to R_3`, or `R_1\leftrightarrow R_2`."""
    tree, rows = change.given.tree, sympy.Matrix(matrix.entries)
    named = [int(number) - 1 for number in re.findall(r"R_\{?([0-9])", change.given.tex)]
    require(named and all(0 <= row < rows.rows for row in named) and len(tree.children) == 2)
    if tree.content == r"\leftrightarrow":
        require(len(set(named)) == len(named) == 2)
        return rows.elementary_row_op("n<->m", row1=named[0], row2=named[1])
    require(tree.content == r"\to" and tree.children[1].content == "_")
    mixed = expanded(Reader(Scope()).scalar(tree.children[0], {}))
    weights = sympy.Matrix([[mixed.diff(Symbol(f"R_{{{row + 1}}}")) for row in range(rows.rows)]])
    require(not weights.free_symbols)
    rows[named[-1], :] = weights * rows
    return rows


@operation("{0} with the rows {1} and {2} exchanged", cues="interchange|swap|exchange|交换", check=EXACT)
def swap_rows(matrix: Matrix, first: int, second: int) -> MatrixBase:
    require(first != second)
    one, other = (whole(sympy.Integer(row), 1, matrix.entries.rows) - 1 for row in (first, second))
    return sympy.Matrix(matrix.entries).elementary_row_op("n<->m", row1=one, row2=other)


@operation("the augmented matrix of {0}", cues="augmented|matrix form|增广", check=EXACT)
def augmented_matrix(system: System) -> MatrixBase:
    require(len(system.letters) > 1 and all(isinstance(each, Equation) for each in system.relations))
    with sympy_may_refuse():
        left, right = sympy.linear_eq_to_matrix([expanded(each.expr) for each in system.relations], system.letters)
    return left.row_join(right)


@operation("the system of the augmented matrix {0}", cues="augmented|system|增广", check=EXACT, quiet=True)
def system_of(matrix: Matrix) -> System:
    require(3 <= matrix.entries.cols <= 4 and not matrix.letters)
    unknowns = sympy.Matrix(sympy.symbols("x y z")[: matrix.entries.cols - 1])
    return System(tuple(map(Equation, matrix.entries[:, :-1] * unknowns, matrix.entries[:, -1])))


def _mapping(rule: Formula) -> tuple[MatrixBase, MatrixBase]:
    """What goes in and what comes out, in `T(column) = column`."""
    tree = rule.given.tree
    require(tree.content == "=" and tree.children[0].attribute == "application" and len(tree.children[0].children) == 2)
    letters, image = (Reader(Scope()).read(node, {}) for node in (tree.children[0].children[1], tree.children[1]))
    require(letters.is_Matrix and image.is_Matrix and letters.cols == image.cols == 1)
    require(all(each.is_Symbol for each in letters) and len(set(letters)) == len(letters))
    return letters, image


@operation("whether {0} is linear", cues="linear|线性", check=EXACT)
def is_linear_map(rule: Formula) -> Written:
    letters, image = _mapping(rule)
    slopes = image.jacobian(letters)
    return yes_or_no(not slopes.has(*letters) and vanishes(image - slopes * letters))


@operation("the matrix of {0}", cues="transformation|map|线性变换", check=EXACT)
def matrix_of_map(rule: Formula) -> MatrixBase:
    require(is_linear_map(rule) == yes_or_no(True))
    letters, image = _mapping(rule)
    return image.jacobian(letters)


def _gap(equation: Formula, question: Question, unknown: Node, entries: MatrixBase) -> MatrixBase:
    reader = Givens(question).reader
    left, right = (reader.read(_renamed(side, unknown), {"#": entries}) for side in equation.given.tree.children)
    require(left.is_Matrix and right.is_Matrix and left.shape == right.shape)
    return left - right


def _renamed(node: Node, unknown: Node) -> Node:
    if spelling(node) == spelling(unknown):
        return Node("variable", "#", node.role)
    return node._replace(children=tuple(_renamed(child, unknown) for child in node.children))


@operation("the matrix that satisfies {0} with {rest}", cues="matri|solve|find|矩阵", check=EXACT, effort=2)
def solve_for_matrix(equation: Formula, *known: Matrix, question: Question) -> MatrixBase:
    """The unknown is X or x. Its size is the first that makes the equation defined."""
    tree = equation.given.tree
    require(tree.content == "=" and len(tree.children) == 2 and {"X", "x"} & set(variables_in(tree)))
    unknown = next(node for node in tree.walk() if spelling(node) in ("X", "x", r"\vec(x)"))
    sizes = {
        len(each) for node in (tree, *(each.tree for each in known if each.tree)) for each in _rows_and_columns(node)
    }
    require(sizes)
    for shape in sorted(((rows, columns) for rows in sizes for columns in {1, *sizes}), key=lambda each: each[1]):
        entries = sympy.ImmutableMatrix(*shape, sympy.symbols(f"_x:{shape[0] * shape[1]}"))
        with suppress(Declined):
            gap = _gap(equation, question, unknown, entries)
            break
    else:
        raise Declined
    with sympy_may_refuse():
        found = sympy.linsolve([expanded(each) for each in gap], list(entries))
    if not found:
        raise Nonexistent("the equations of its entries conflict", "no solution")
    require(not (values := only(found)).free_symbols)
    return sympy.Matrix(*shape, values)


def _rows_and_columns(tree: Node) -> list[tuple[Node, ...]]:
    matrices = [node for node in tree.walk() if node.content in ("pmatrix", "matrix") and node.children]
    return [part for node in matrices for part in (node.children, node.children[0].children)]
