"""Matrices and vectors given as answers."""

from collections.abc import Callable

from nms.grading.values.meanings import Either, Meaning, Ordered
from nms.tex.node import Node

Cells = list[list[Node]]


def read_matrix(node: Node, read: Callable[[Node], Meaning]) -> Meaning | None:
    """The meaning of a matrix, if this is one; `read` gives that of a cell. A column is also a point."""
    cells = _cells(node)
    if not cells:
        return None
    rows = [tuple(map(read, row)) for row in cells]
    matrix = Ordered("matrix", tuple(Ordered("row", row) for row in rows))
    if len(rows) == len(rows[0]) == 1:
        return Either((matrix, rows[0][0]))
    if all(len(row) == 1 for row in rows):
        return Either((matrix, Ordered("point", tuple(row[0] for row in rows))))
    return matrix


def _cells(node: Node) -> Cells | None:
    """Of a matrix environment, of `[[1, 2], [3, 4]]`, of an augmented matrix, or of a sum of multiples of these."""
    children = node.children
    if node.attribute == "environment" and node.content in ("matrix", "pmatrix"):
        return [list(row.children) for row in children]
    if node.content == "[]" and len(children) > 1 and all(child.content == "[]" for child in children):
        return [list(row.children) for row in children]
    if node.content == "[]" and len(children) == 1:
        return _cells(children[0])
    if node.content not in ("-", "+", r"\cdot", "|") or not children:
        return None
    parts = [_cells(child) or _column(child) for child in children]
    if (node.content == r"\cdot" or len(children) == 1) and sum(map(bool, parts)) == 1:
        [(place, cells)] = [(place, cells) for place, cells in enumerate(parts) if cells]
        return [[_with_child(node, place, cell) for cell in row] for row in cells]
    left, right = parts[0], parts[-1]
    if not left or not right or len(left) != len(right) or node.content == r"\cdot":
        return None
    rows = list(zip(left, right, strict=True))
    if node.content == "|":
        return [[*first, *second] for first, second in rows]
    if any(len(first) != len(second) for first, second in rows):
        return None
    return [[node._replace(children=pair) for pair in zip(*row, strict=True)] for row in rows]


def _column(node: Node) -> Cells | None:
    """A vector in angle brackets, or of three or more entries. A pair in round ones may be an interval."""
    is_vector = node.content == r"\langle\rangle" or (node.content == "()" and len(node.children) > 2)
    return [[child] for child in node.children] if is_vector and node.attribute == "bracket" else None


def _with_child(node: Node, place: int, child: Node) -> Node:
    return node._replace(children=(*node.children[:place], child, *node.children[place + 1 :]))
