"""A problem's operator trees joined into one graph."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nms.errors import NMSError
from nms.tex.limits import fault_in_formulas, fault_in_length
from nms.tex.node import ATTRIBUTES, ROLES, Node
from nms.tex.segments import find_formulas
from nms.tex.tree import parse_formula

__all__ = ["ATTRIBUTES", "RELATIONS", "ROLES", "FormulaGraph", "GraphNode", "formula_graph", "graph_of"]

RELATIONS = ("child", "father", "brother", "relative", "self")

# A variable is joined to this many of its occurrences on either side, which keeps the graph's size linear.
RELATIVES_PER_SIDE = 4

_READ_BEFORE_PARENT = frozenset({"left", "base", "head"})

Edge = tuple[int, int, str]


class GraphNode(NamedTuple):
    attribute: str
    content: str
    role: str


@dataclass(frozen=True)
class FormulaGraph:
    """Nodes in reading order, edges as (source, target, relation), and each formula's number of nodes."""

    nodes: tuple[GraphNode, ...]
    edges: tuple[Edge, ...]
    sizes: tuple[int, ...]


def formula_graph(text: str) -> FormulaGraph:
    """The graph of the formulas in a problem's text, or `NMSError` if the text is beyond the limits."""
    _refuse(fault_in_length(text))
    formulas = find_formulas(text, bare=True)
    _refuse(fault_in_formulas(formulas))
    return graph_of(formulas)


def _refuse(fault: str | None) -> None:
    if fault:
        raise NMSError(f"Cannot read this problem: {fault}. Shorten it, or split it into parts.")


def graph_of(formulas: Sequence[str]) -> FormulaGraph:
    """The graph of one problem's formulas. Each has at least one node."""
    nodes: list[GraphNode] = []
    edges: list[Edge] = []
    sizes = []
    for formula in formulas:
        start = len(nodes)
        _add_tree(parse_formula(formula), nodes, edges)
        sizes.append(len(nodes) - start)
    edges += _relatives(nodes)
    edges += [(index, index, "self") for index in range(len(nodes))]
    return FormulaGraph(tuple(nodes), tuple(edges), tuple(sizes))


def _add_tree(tree: Node, nodes: list[GraphNode], edges: list[Edge]) -> int:
    """Append a tree's nodes and edges, and return the index of its top node."""
    is_infix = tree.attribute == "list" or (tree.children and tree.children[0].role in _READ_BEFORE_PARENT)
    children = [_add_tree(tree.children[0], nodes, edges)] if is_infix else []
    parent = len(nodes)
    nodes.append(GraphNode(tree.attribute, tree.content, tree.role))
    for subtree in tree.children[len(children) :]:
        children.append(_add_tree(subtree, nodes, edges))
    for child in children:
        edges += (parent, child, "child"), (child, parent, "father")
    for elder, younger in pairwise(children):
        edges += (elder, younger, "brother"), (younger, elder, "brother")
    return parent


def _relatives(nodes: list[GraphNode]) -> list[Edge]:
    edges: list[Edge] = []
    occurrences: defaultdict[str, list[int]] = defaultdict(list)
    for index, node in enumerate(nodes):
        if node.attribute == "variable":
            for earlier in occurrences[node.content][-RELATIVES_PER_SIDE:]:
                edges += (earlier, index, "relative"), (index, earlier, "relative")
            occurrences[node.content].append(index)
    return edges
