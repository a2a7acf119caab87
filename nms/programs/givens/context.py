"""What every part of the reader shares: the problem's definitions, and the notes that reading a formula leaves."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Relation
from nms.programs.givens.scope import Scope
from nms.programs.refusals import Undefined, require
from nms.tex.node import Node

Bound = Mapping[str, Any]  # The values of a definition's letters, or of the index of a sum.


@dataclass
class Notes:
    """What a value alone does not show."""

    used: set[int] = field(default_factory=set)  # The statements whose definitions were needed.
    conditions: dict[Relation, None] = field(default_factory=dict)  # In the order of reading.
    letters: set[Symbol] = field(default_factory=set)  # Also those that cancelled.

    def add(self, other: "Notes") -> None:
        self.used |= other.used
        self.conditions |= other.conditions
        self.letters |= other.letters


class Context(ABC):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.notes = Notes()
        self.known: dict[tuple[str, tuple[Any, ...]], tuple[Any, Notes]] = {}  # Calls that were worked out.

    @abstractmethod
    def read(self, node: Node, bound: Bound) -> Any:
        """An expression, a matrix or a set."""

    def scalar(self, node: Node, bound: Bound) -> Expr:
        value = self.read(node, bound)
        require(is_scalar(value))
        require(not value.has(sympy.nan, sympy.zoo), Undefined)
        return value

    @contextmanager
    def apart(self) -> Iterator[list[Relation]]:
        """The conditions that the block notes hold only there. They come out in the list, once it has ended."""
        outer, self.notes.conditions = self.notes.conditions, {}
        inner: list[Relation] = []
        try:
            yield inner
        finally:
            inner += self.notes.conditions
            self.notes.conditions = outer


def is_scalar(value: Any) -> bool:
    return isinstance(value, Expr) and not value.is_Matrix
