"""The operator tree's node, and the names that describe one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Stored models index both tuples by position: add names at the end only.
ATTRIBUTES = (
    "variable",
    "number",
    "constant",
    "operator",
    "relation",
    "connective",
    "function",
    "application",
    "fraction",
    "root",
    "script",
    "accent",
    "bracket",
    "list",
    "environment",
    "shape",
    "text",
    "symbol",
    "run",
)
ROLES = (
    "top",
    "left",
    "right",
    "operand",
    "numerator",
    "denominator",
    "base",
    "exponent",
    "subscript",
    "radicand",
    "index",
    "head",
    "argument",
    "lower",
    "upper",
    "element",
    "row",
    "sibling",
)


class Node(NamedTuple):
    """An operator above its operands. `role` is what the node is to its parent."""

    attribute: str
    content: str
    role: str = "top"
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    @property
    def is_expression(self) -> bool:
        """Whether this is a full operator tree, with no part that degraded to a run."""
        return all(node.attribute != "run" for node in self.walk())

    @property
    def is_integer(self) -> bool:
        return self.attribute == "number" and self.content.isdigit()


def branch(attribute: str, content: str, **children: Node) -> Node:
    """A node whose children have a role each: `branch("operator", "+", left=a, right=b)`."""
    return Node(attribute, content, "top", tuple([cast(child, role) for role, child in children.items()]))


def series(attribute: str, content: str, role: str, children: Iterable[Node]) -> Node:
    """A node whose children share one role."""
    return Node(attribute, content, "top", tuple([cast(child, role) for child in children]))


def run(siblings: Iterable[Node]) -> Node:
    """Pieces that stand side by side without making an expression."""
    return series("run", "{}", "sibling", siblings)


def cast(node: Node, role: str) -> Node:
    return Node(node.attribute, node.content, role, node.children)
