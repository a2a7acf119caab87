"""Row reduction, one operation at a time."""

from collections.abc import Iterator

import sympy
from sympy import MatrixBase

from nms.programs.refusals import require
from nms.programs.values import Matrix
from nms.programs.working import Line, reader, working
from nms.programs.writing import write
from nms.tex.tree import parse_formula


def _reducing(start: MatrixBase) -> Iterator[Line]:
    rows, lead = sympy.Matrix(start), 0
    for column in range(rows.cols):
        found = [row for row in range(lead, rows.rows) if rows[row, column]]
        if not found:
            continue
        if not rows[lead, column]:
            rows.row_swap(lead, found[0])
            yield Line(
                f"exchange rows {lead + 1} and {found[0] + 1}", f"交换第{lead + 1}行和第{found[0] + 1}行", write(rows)
            )
        if (scale := 1 / rows[lead, column]) != 1:
            rows[lead, :] *= scale
            yield Line(f"multiply row {lead + 1} by {write(scale)}", f"第{lead + 1}行乘{write(scale)}", write(rows))
        if others := {row: -rows[row, column] for row in range(rows.rows) if row != lead and rows[row, column]}:
            for row, times in others.items():
                rows[row, :] += times * rows[lead, :]
            english = ", and ".join(
                f"{write(times)} times row {lead + 1} to row {row + 1}" for row, times in others.items()
            )
            chinese = "，".join(f"第{lead + 1}行的{write(times)}倍加到第{row + 1}行" for row, times in others.items())
            yield Line(f"add {english}", chinese, write(rows))
        lead += 1


def _checked(start: MatrixBase) -> list[Line]:
    """Each matrix has the rows' span of the one before."""
    require(all(entry.is_Rational for entry in start))
    lines, before, rank = list(_reducing(start)), start, start.rank()
    for line in lines:
        after = reader().read(parse_formula(line.tex), {})
        require(after.rank() == before.col_join(after).rank() == rank)
        before = after
    return lines


@working("row_reduce")
def _row_reducing(result: Matrix, matrix: Matrix) -> list[Line]:
    lines = _checked(matrix.entries)
    require(lines and lines[-1].tex == result.tex())
    return lines


@working("rank")
def _ranking(result: Matrix, matrix: Matrix) -> list[Line]:
    return [*_checked(matrix.entries), Line("count the rows that are not zero", "数非零行的行数", result.tex())]


@working("matrix_inverse")
def _inverting(result: Matrix, matrix: Matrix) -> list[Line]:
    require(matrix.entries.rows <= 3)
    both = matrix.entries.row_join(sympy.eye(matrix.entries.rows))
    first = Line("put the identity beside it", "在右边拼上单位矩阵", write(both))
    return [first, *_checked(both), Line("read off the right half", "右半部分就是逆矩阵", result.tex())]
