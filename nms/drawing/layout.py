"""Where each node stands: tidy trees, set in rows like words. Lengths are points, and y grows downwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from nms.tex.graph import FormulaGraph

LEVEL_HEIGHT = 50
CAPTION_HEIGHT = 34
_NODE_GAP = 20
_TREE_GAP = 34
_ROW_GAP = 14
_NARROWEST_PAGE = 900

Point = tuple[float, float]


@dataclass(frozen=True)
class Layout:
    """The centres of the nodes, and of each formula's caption."""

    nodes: dict[int, Point]
    captions: list[Point]
    width: float
    height: float


@dataclass(frozen=True)
class _Shape:
    """A subtree, with its top node at x = 0: each node's x and level, and each level's left and right edge."""

    nodes: dict[int, tuple[float, int]]
    edges: list[tuple[float, float]]


def forest_of(graph: FormulaGraph) -> tuple[list[int], list[list[int]]]:
    """Each formula's top node, and each node's children in their order."""
    children: list[list[int]] = [[] for _ in graph.nodes]
    for parent, child, relation in graph.edges:
        if relation == "child":
            children[parent].append(child)
    below = {child for family in children for child in family}
    return [index for index in range(len(graph.nodes)) if index not in below], children


def lay_out(graph: FormulaGraph, node_widths: Sequence[float], caption_widths: Sequence[float]) -> Layout:
    tops, children = forest_of(graph)
    shapes = [_shape(top, children, node_widths) for top in tops]
    spans = [(min(left for left, _ in shape.edges), max(right for _, right in shape.edges)) for shape in shapes]
    widths = [max(right - left, caption) for (left, right), caption in zip(spans, caption_widths, strict=True)]
    heights = [CAPTION_HEIGHT + LEVEL_HEIGHT * len(shape.edges) for shape in shapes]
    area = sum((width + _TREE_GAP) * height for width, height in zip(widths, heights, strict=True))
    page = max(_NARROWEST_PAGE, *widths, sqrt(3 * area))

    nodes: dict[int, Point] = {}
    captions = []
    x = y = right_edge = bottom = 0.0
    for shape, (left, right), width, height in zip(shapes, spans, widths, heights, strict=True):
        if x + width > page:
            x, y = 0, bottom + _ROW_GAP
        middle = x + width / 2
        captions.append((middle, y))
        for index, (offset, level) in shape.nodes.items():
            nodes[index] = middle - (left + right) / 2 + offset, y + CAPTION_HEIGHT + LEVEL_HEIGHT * level
        right_edge, bottom = max(right_edge, x + width), max(bottom, y + height)
        x += width + _TREE_GAP
    return Layout(nodes, captions, right_edge, bottom)


def _shape(top: int, children: list[list[int]], widths: Sequence[float]) -> _Shape:
    """Each child's subtree moves as close to its elder siblings as every level allows (Reingold and Tilford)."""
    nodes: dict[int, tuple[float, int]] = {}
    edges: list[tuple[float, float]] = []
    shift = 0.0
    for child in children[top]:
        shape = _shape(child, children, widths)
        shift = max(
            (right + _NODE_GAP - left for (_, right), (left, _) in zip(edges, shape.edges, strict=False)), default=0
        )
        nodes |= {index: (x + shift, level + 1) for index, (x, level) in shape.nodes.items()}
        for level, (left, right) in enumerate(shape.edges):
            if level < len(edges):
                edges[level] = edges[level][0], right + shift
            else:
                edges.append((left + shift, right + shift))
    middle = shift / 2
    return _Shape(
        {top: (0, 0)} | {index: (x - middle, level) for index, (x, level) in nodes.items()},
        [(-widths[top] / 2, widths[top] / 2), *((left - middle, right - middle) for left, right in edges)],
    )
