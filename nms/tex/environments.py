"""Matrices, systems and aligned equations as trees."""

from collections.abc import Callable

from nms.tex.grammar import has_relation
from nms.tex.layout import Group, Item, name_of
from nms.tex.node import Node, series
from nms.tex.symbols import PRODUCT_OPERATORS, RELATION_SIGNS, SIGNS

_CONTINUES_A_ROW = RELATION_SIGNS | PRODUCT_OPERATORS | {"+"}
_BLANK = Node("symbol", "&")


def environment_tree(environment: Group, parse: Callable[[list[Item]], Node]) -> Node:
    """An environment above its rows, each above its cells; `parse` gives the tree of a cell."""
    name = environment.name.removeprefix("\\begin{").removesuffix("}")
    rows = [row for row in _split(environment.parts[0], "\\\\") if any(item != "&" for item in row)]
    if name == "matrix" and rows and all(has_relation(row) for row in rows):
        name = "aligned"
    if name not in ("aligned", "cases"):
        return series("environment", name, "row", (_row(_split(row, "&"), parse) for row in rows))
    trees = []
    for row in _join_continued(rows) if name == "aligned" else rows:
        cells = _statements(row)
        trees.append(parse(cells[0]) if len(cells) == 1 else _row(cells, parse))
    return trees[0] if name == "aligned" and len(trees) == 1 else series("environment", name, "row", trees)


def _row(cells: list[list[Item]], parse: Callable[[list[Item]], Node]) -> Node:
    return series("environment", "&", "element", (parse(cell) if cell else _BLANK for cell in cells))


def _split(items: list[Item], separator: str) -> list[list[Item]]:
    pieces: list[list[Item]] = [[]]
    for item in items:
        if item == separator:
            pieces.append([])
        else:
            pieces[-1].append(item)
    return pieces


def _join_continued(rows: list[list[Item]]) -> list[list[Item]]:
    """A row that starts with `=` or `+`, or follows one that ends so, goes on with the same formula."""
    joined: list[list[Item]] = []
    for row in rows:
        first = next(name_of(item) for item in row if item != "&")
        if joined and (first in _CONTINUES_A_ROW or name_of(joined[-1][-1]) in _CONTINUES_A_ROW | SIGNS):
            joined[-1] += row
        else:
            joined.append(row)
    return joined


def _statements(row: list[Item]) -> list[list[Item]]:
    """A row's cells, except that a `&` beside an operator only aligns it."""
    cells: list[list[Item]] = []
    for cell in filter(None, _split(row, "&")):
        if cells and {name_of(cells[-1][-1]), name_of(cell[0])} & _CONTINUES_A_ROW:
            cells[-1] += cell
        else:
            cells.append(cell)
    return cells
