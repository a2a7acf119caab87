"""The kinds of value that programs pass along. Those that claim something about unknowns are in `claims`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

import sympy
from sympy import Expr, Symbol

from nms.programs.writing import is_presentable, write, write_all
from nms.reading.givens import Given
from nms.tex.node import Node

if TYPE_CHECKING:
    from nms.programs.claims import Relation

X, Y = Symbol("x"), Symbol("y")
MAX_LISTED = 24  # More numbers than this are no answer, and are written with dots.
NO_SOLUTION = r"\text{no solution}"


def letters_of(*parts: Any) -> tuple[Symbol, ...]:
    """The free symbols, in alphabetical order."""
    return tuple(sorted({letter for part in parts for letter in part.free_symbols}, key=str))


@dataclass(frozen=True)
class Value:
    """A kind is a frozen subclass.

    `conditions` must hold of its letters: those stated beside it, and its natural domain as it was written,
    before anything cancelled. `tree` is the formula that a given was read from.
    """

    is_answer: ClassVar[bool] = True
    conditions: tuple["Relation", ...] = field(default=(), kw_only=True)
    tree: Node | None = field(default=None, compare=False, repr=False, kw_only=True)

    @property
    def parts(self) -> tuple[Any, ...]:
        """The SymPy objects inside."""
        return ()

    @property
    def letters(self) -> tuple[Symbol, ...]:
        return letters_of(*self.parts)

    def tex(self) -> str:
        return write_all(self.parts)

    def can_answer(self) -> bool:
        return self.is_answer and all(map(is_presentable, self.parts))


@dataclass(frozen=True)
class Term(Value):
    """A number or an expression."""

    expr: Expr

    @property
    def parts(self) -> tuple[Any, ...]:
        return (self.expr,)


class Number(Term):
    """Real or complex."""


class Expression(Term):
    """A term that is written with letters, though they may have cancelled."""


class Variable(Expression):
    """A name on its own: `x`, `a_5`."""


@dataclass(frozen=True)
class Written(Value):
    """An answer whose form matters, such as a numeral in another base."""

    text: str

    def tex(self) -> str:
        return self.text


def in_words(text: str) -> Written:
    return Written(rf"\text{{{text}}}")


def yes_or_no(is_so: object) -> Written:
    return in_words("yes" if is_so else "no")


@dataclass(frozen=True)
class Several(Value):
    """The answers to a question that asks for more than one thing. A label may be empty."""

    answers: tuple[tuple[str, Value], ...]

    @classmethod
    def of(cls, *values: Value, **labelled: Value) -> "Several":
        return cls((*(("", each) for each in values), *labelled.items()))

    @property
    def parts(self) -> tuple[Any, ...]:
        return tuple(part for _, value in self.answers for part in value.parts)

    def can_answer(self) -> bool:
        return all(value.can_answer() for _, value in self.answers)

    def tex(self) -> str:
        return "; ".join(rf"\text{{{label}: }}" * bool(label) + value.tex() for label, value in self.answers)


@dataclass(frozen=True)
class Listed(Value):
    """Points, vectors or equations that are all answers."""

    members: tuple[Value, ...]

    @property
    def parts(self) -> tuple[Any, ...]:
        return tuple(part for member in self.members for part in member.parts)

    def tex(self) -> str:
        return ", ".join(member.tex() for member in self.members) or r"\text{none}"


@dataclass(frozen=True)
class Formula(Value):
    """A given as it is written, for an operation that reads it in its own way."""

    is_answer = False
    given: Given

    def tex(self) -> str:
        return self.given.tex


@dataclass(frozen=True)
class Function(Value):
    """`name(variable) = expr`. A sequence's general term is one too, and its name ends in an underscore."""

    is_answer = False
    name: str
    variable: Symbol
    expr: Expr

    @property
    def parts(self) -> tuple[Any, ...]:
        return (self.expr,)

    def tex(self) -> str:
        return f"{self.name}({self.variable})={write(self.expr)}"


@dataclass(frozen=True)
class Numbers(Value):
    """A given list, or all the values that something takes. `is_open` marks a list that runs on after its dots."""

    items: tuple[Expr, ...]
    is_open: bool = False

    @property
    def parts(self) -> tuple[Any, ...]:
        return self.items

    def can_answer(self) -> bool:
        return len(self.items) <= MAX_LISTED and not self.is_open and super().can_answer()

    def tex(self) -> str:
        if len(self.items) > MAX_LISTED:
            return rf"{write_all(self.items[:3])}, \dots, {write(self.items[-1])}"
        return (write_all(self.items) or NO_SOLUTION) + (r", \dots" if self.is_open else "")


@dataclass(frozen=True)
class Point(Value):
    coordinates: tuple[Expr, ...]
    name: str = ""

    @property
    def parts(self) -> tuple[Any, ...]:
        return self.coordinates

    def tex(self) -> str:
        return f"({','.join(map(write, self.coordinates))})"


@dataclass(frozen=True)
class Matrix(Value):
    """A column is a vector."""

    entries: sympy.ImmutableMatrix

    @property
    def parts(self) -> tuple[Any, ...]:
        return tuple(self.entries)

    def tex(self) -> str:
        return write(self.entries)


@dataclass(frozen=True)
class Region(Value):
    """A set of real numbers."""

    members: sympy.Set

    @property
    def parts(self) -> tuple[Any, ...]:
        return (self.members,)
