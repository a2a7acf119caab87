"""Matrices and vectors given as answers."""

from collections.abc import Callable

from nms.grading.meanings import Either, Meaning, Ordered
from nms.tex.node import Node, branch

Cells = list[list[Node]]


def read_matrix(node: Node, read: Callable[[Node], Meaning]) -> Meaning | None:
    """The meaning of a matrix, if this is one; `read` gives that of a cell. A column is also a point."""
    cells = _cells(node)
    if not cells:
        return None
    rows = [tuple(map(read, row)) for row in cells]
    matrix = Ordered("matrix", tuple(Ordered("row", row) for row in rows))
    if all(len(row) == 1 for row in rows):
        return Either((matrix, Ordered("point", tuple(row[0] for row in rows))))
    return matrix


def _cells(node: Node) -> Cells | None:
    """Of a matrix environment, of `[[1, 2], [3, 4]]`, or of a multiple of either."""
    children = node.children
    if node.attribute == "environment" and node.content in ("matrix", "pmatrix"):
        return [list(row.children) for row in children]
    if node.content == "[]" and len(children) > 1 and all(child.content == "[]" for child in children):
        return [list(row.children) for row in children]
    if node.attribute != "operator" or (node.content, len(children)) not in (("-", 1), (r"\cdot", 2)):
        return None
    cells = _cells(children[-1])
    if cells is None:
        return None
    if node.content == "-":
        return [[branch("operator", "-", operand=cell) for cell in row] for row in cells]
    return [[branch("operator", r"\cdot", left=children[0], right=cell) for cell in row] for row in cells]
