"""The kinds of value that claim something about unknowns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import sympy
from sympy import Expr, Symbol

from nms.programs.values import NO_SOLUTION, Point, Value
from nms.programs.writing import write

MAX_ROWS = 6  # More solutions than this are no answer, and are written with dots.


@dataclass(frozen=True)
class Relation(Value):
    r"""`left sign right`. The curve `C: y^2=2px` has the name `C`."""

    left: Expr
    right: Expr
    sign: str = "="
    name: str = ""

    @property
    def expr(self) -> Expr:
        """The left side less the right."""
        return self.left - self.right

    @property
    def parts(self) -> tuple[Any, ...]:
        return self.left, self.right

    def with_sides(self, change: Callable[[Expr], Expr]) -> Self:
        return type(self)(change(self.left), change(self.right), self.sign)

    def tex(self) -> str:
        return f"{write(self.left)}{self.sign}{' ' if self.sign[-1].isalpha() else ''}{write(self.right)}"


class Equation(Relation):
    @property
    def is_assignment(self) -> bool:
        """Whether it gives a letter a number, as `x=3` does."""
        return bool(self.left.is_Symbol and self.right.is_number)


class Inequality(Relation):
    r"""Its sign is `<`, `\le` or `\ne`: `a>b` is held as `b<a`, and `a<b<c` as two."""


@dataclass(frozen=True)
class Congruence(Relation):
    is_answer = False
    modulus: int = 1

    def tex(self) -> str:
        if self.modulus == 1:
            return rf"{write(self.expr)}\in\mathbb{{Z}}"
        return rf"{write(self.left)}\equiv {write(self.right)}\pmod{{{self.modulus}}}"


@dataclass(frozen=True)
class System(Value):
    """Relations that hold together."""

    is_answer = False
    relations: tuple[Relation, ...]

    @property
    def parts(self) -> tuple[Any, ...]:
        return tuple(part for relation in self.relations for part in relation.parts)

    def tex(self) -> str:
        return ", ".join(relation.tex() for relation in self.relations)


@dataclass(frozen=True)
class Solution(Value):
    """The values of a system's unknowns, a row for each solution."""

    unknowns: tuple[Symbol, ...]
    rows: tuple[tuple[Expr, ...], ...]

    @property
    def parts(self) -> tuple[Any, ...]:
        return tuple(value for row in self.rows for value in row)

    def can_answer(self) -> bool:
        return len(self.rows) <= MAX_ROWS and super().can_answer()

    def tex(self) -> str:
        if len(self.rows) != 1:
            shown = ", ".join(Point(row).tex() for row in self.rows[:MAX_ROWS])
            return rf"{shown}, \dots" if len(self.rows) > MAX_ROWS else shown or NO_SOLUTION
        return ", ".join(f"{name}={write(value)}" for name, value in zip(self.unknowns, self.rows[0], strict=True))


@dataclass(frozen=True)
class Inclusion(Value):
    """One set lies within another, or equals it."""

    is_answer = False
    inner: sympy.Set
    outer: sympy.Set
    is_equality: bool = False

    @property
    def parts(self) -> tuple[Any, ...]:
        return self.inner, self.outer

    def tex(self) -> str:
        return write(self.inner) + ("=" if self.is_equality else r"\subseteq") + write(self.outer)
