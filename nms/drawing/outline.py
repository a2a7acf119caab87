"""A formula graph as indented trees, for the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nms.drawing.labels import one_line
from nms.drawing.layout import forest_of
from nms.tex.graph import RELATIONS, FormulaGraph


def outline(graph: FormulaGraph, formulas: Sequence[str]) -> Iterator[str]:
    tops, children = forest_of(graph)

    def lines(index: int, lead: str, indent: str) -> Iterator[str]:
        node = graph.nodes[index]
        role = "" if node.role == "top" else f", {node.role}"
        yield f"{lead}{one_line(node.content)}  ({node.attribute}{role})"
        for child in children[index]:
            is_last = child == children[index][-1]
            yield from lines(child, indent + ("└─ " if is_last else "├─ "), indent + ("   " if is_last else "│  "))

    for number, (formula, top) in enumerate(zip(formulas, tops, strict=True), start=1):
        yield f"Formula {number}: {one_line(formula)}"
        yield from lines(top, "", "")
        yield ""
    variables = Counter(node.content for node in graph.nodes if node.attribute == "variable")
    if shared := [f"{name} ({count} times)" for name, count in variables.items() if count > 1]:
        yield f"Relatives: {', '.join(shared)}"
    edges = Counter(relation for _, _, relation in graph.edges)
    yield f"Nodes: {len(graph.nodes)}. Edges: {', '.join(f'{edges[name]} {name}' for name in RELATIONS)}."
