"""Bases and eigenvectors, which are right in any scale and in any order."""

import re
from typing import NamedTuple

import sympy

from nms.grading.instruction import Instruction
from nms.grading.readings.answers import readings_of
from nms.grading.values.meanings import Ordered, Quantity, bare

_ASKS_FOR_A_SPAN = r"eigenvector|\bbas[ie]s (?:for|of)|null ?space|kernel|特征向量|基础解系"
_FIXES_THE_VECTORS = r"ortho|unit|normali[sz]|单位|正交"
_COLUMN = re.compile(r"(?s)(?:\\left\[\s*)?\\begin\{(\w+)\}.*?\\end\{\1\}(?:\s*\\right\])?")
_LABELS = re.compile(
    r"\\vec\s*\{[^{}]*(?:\{\w*\})?\}|\\text\s*\{[^{}]*\}|(?<![\\a-z])[a-z]+|_\s*\{?[0-9]\}?|\\q?quad|\\\\|[$=,;.:\s]"
)


class _Group(NamedTuple):
    """Vectors, with what is said beside them: their eigenvalue or their number."""

    remark: sympy.Expr | None
    span: sympy.ImmutableMatrix
    size: int


def span_alike(key: str, given: str, question: Instruction) -> bool:
    if not question.says(_ASKS_FOR_A_SPAN) or question.says(_FIXES_THE_VECTORS):
        return False
    right, own = ([_group(part) for part in text.split(r"\lambda") if _COLUMN.search(part)] for text in (key, given))
    return bool(right) and None not in right and len(right) == len(own) and set(right) == set(own)


def _group(text: str) -> _Group | None:
    rows = [_entries(found[0]) for found in _COLUMN.finditer(text)]
    rest = _LABELS.sub("", _COLUMN.sub("", text))
    remarks = [
        each.expression for each in (bare(one.meaning) for one in readings_of(rest)) if isinstance(each, Quantity)
    ]
    if not all(rows) or len(set(map(len, rows))) > 1 or (rest and not remarks):
        return None
    return _Group(next(iter(remarks), None), sympy.Matrix(rows).rref(pivots=False).as_immutable(), len(rows))


def _entries(column: str) -> list[sympy.Expr]:
    """Empty unless it is one column of fractions."""
    matrix = next((bare(each.meaning) for each in readings_of(column)), None)
    rows = matrix.items if isinstance(matrix, Ordered) and matrix.kind == "matrix" else ()
    cells = [bare(cell) for row in rows if isinstance(row, Ordered) for cell in row.items]
    entries = [cell.expression.doit() for cell in cells if isinstance(cell, Quantity)]
    return entries if len(entries) == len(cells) == len(rows) and all(each.is_Rational for each in entries) else []
