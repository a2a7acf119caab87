"""A formula cut into the things that it states."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nms.tex.node import Node, branch
from nms.tex.symbols import CONDITION
from nms.tex.tree import parse_formula

_WIDE_GAP = re.compile(r"\\q?quad\s*(?:\\text\s*\{\s*and\s*\}\s*(?:\\q?quad)?)?")
_REALS = (r"\mathbb{R}", "R")  # Letters are real anyway, so saying so gives nothing.
_SAID_OF_EACH = (r"\in", "<", ">", r"\le", r"\ge", r"\ne")
_SIGNS = {r"\pm": "-", r"\mp": "+"}, {r"\pm": "+", r"\mp": "-"}


class Part(NamedTuple):
    """One statement or expression, without its label and its side conditions."""

    node: Node
    name: str = ""
    conditions: tuple[Node, ...] = ()


def split_formula(tex: str) -> list[Part]:
    pieces = [parse_formula(piece.strip(" ,")) for piece in _WIDE_GAP.split(tex) if piece.strip(" ,.")]
    if not all(map(is_statement, pieces)):
        pieces = [parse_formula(tex)]
    return [part for piece in pieces for part in _parts(piece)]


def _parts(node: Node) -> list[Part]:
    children = node.children
    if node.content == r"\colon" and len(children) == 2 and is_name(children[0]):
        return [part._replace(name=spelling(children[0])) for part in _parts(children[1])]
    if node.content == CONDITION and len(children) == 2:
        gives_values = all(each.content == "=" for each in conjuncts(children[1]))
        if gives_values and not is_statement(children[0]):  # `5x-4 when x=6`
            return _parts(children[0]) + _parts(children[1])
        return [part._replace(conditions=tuple(conjuncts(children[1]))) for part in _parts(children[0])]
    if node.content == r"\{\}" and len(children) > 1 and all(child.content == "=" for child in children):
        return [Part(child) for child in children]  # A system in braces.
    if node.attribute == "list" and not any(map(_stands_alone, children)):
        return [Part(node)]
    if is_conjunction(node):
        return [part for child in _distributed(children) for part in _parts(child)]
    return [] if node.content == r"\in" and children and children[1].content in _REALS else [Part(node)]


def _distributed(nodes: Sequence[Node]) -> list[Node]:
    """`a, b>0` and `0<a, b<1` say it of both. `a, b=2` does not."""
    result, first, last = list(nodes), nodes[0], nodes[-1]
    if len(nodes) > 1 and all(end.content in ("<", r"\le") and end.children for end in (first, last)):
        low, *names, high = (*first.children, *nodes[1:-1], *last.children)
        if all(map(is_name, names)) and not is_name(low):
            from_low = (branch("relation", first.content, left=low, right=name) for name in names)
            return [branch("relation", last.content, left=each, right=high) for each in from_low]
    for index in reversed(range(len(nodes) - 1)):
        name, after = result[index : index + 2]
        if is_name(name) and after.content in _SAID_OF_EACH and after.children and is_name(after.children[0]):
            result[index] = after._replace(children=(name._replace(role="left"), after.children[1]))
    return result


def _stands_alone(node: Node) -> bool:
    return is_statement(node) or is_point(node) or node.content in (r"\land", "pmatrix")


def is_point(node: Node) -> bool:
    if node.attribute == "application":
        return len(node.children) > 2 and spelling(node.children[0])[0].isupper()
    return node.content == "()" and len(node.children) > 1


def is_conjunction(node: Node) -> bool:
    """A list, an "and" or the rows of an environment."""
    joins = node.attribute == "list" or node.content in (r"\land", "aligned", "cases", "&", CONDITION)
    return joins and bool(node.children)


def conjuncts(node: Node) -> list[Node]:
    """The statements that hold together."""
    if is_conjunction(node):
        return [part for child in _distributed(node.children) for part in conjuncts(child)]
    return [node]


def alternatives(node: Node) -> list[Node]:
    r"""The trees of which one is meant: those joined by "or", or with each sign of `\pm`."""
    if node.content == r"\lor" and node.children:
        return [option for child in node.children for option in alternatives(child)]
    if not any(part.content in _SIGNS[0] for part in node.walk()):
        return [node]
    return [_with_signs(node, signs) for signs in _SIGNS]


def _with_signs(node: Node, signs: dict[str, str]) -> Node:
    children = tuple(_with_signs(child, signs) for child in node.children)
    return node._replace(content=signs.get(node.content, node.content), children=children)


def is_statement(node: Node) -> bool:
    if node.content in (r"\mod", CONDITION) and node.children:
        return is_statement(node.children[0])
    return node.attribute == "relation" and len(node.children) == 2


def is_name(node: Node) -> bool:
    r"""Whether a tree only names something, as `x`, `a_{n+1}`, `\vec{v}`, `f(x)` and `\angle A` do."""
    is_compound_name = node.attribute in ("accent", "application", "shape") or node.content in ("_", "'")
    return node.attribute == "variable" or (is_compound_name and bool(node.children) and node.is_expression)


def spelling(node: Node) -> str:
    """A name for a tree, shared by no other."""
    parts = [spelling(child) for child in node.children]
    if node.content == "_" and len(parts) == 2:
        return f"{parts[0]}_{{{parts[1]}}}"
    return f"{node.content}({', '.join(parts)})" if parts else node.content
