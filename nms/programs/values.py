"""The kinds of value that programs pass along. An operation's annotations say which it takes, by exact type."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import sympy
from sympy import Expr, Symbol

from nms.programs.writing import is_presentable, write, write_all
from nms.tex.node import Node
from nms.tex.writer import to_tex

X, Y = Symbol("x"), Symbol("y")
MAX_LISTED = 12  # More numbers than this are no answer, and are written with dots.


def letters_of(*parts: Any) -> tuple[Symbol, ...]:
    """The free symbols, in alphabetical order."""
    return tuple(sorted({letter for part in parts for letter in part.free_symbols}, key=str))


@dataclass(frozen=True)
class Value:
    """A kind is a frozen subclass, named by its class. `tree` is the formula that a given was read from."""

    is_answer: ClassVar[bool] = True
    tree: Node | None = field(default=None, compare=False, repr=False, kw_only=True)

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    @property
    def is_given(self) -> bool:
        return self.tree is not None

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
    """What the kinds that hold one expression share."""

    expr: Expr

    @property
    def parts(self) -> tuple[Any, ...]:
        return (self.expr,)


class Quantity(Term):
    """A number that the problem states outright, in prose or as a formula of its own."""


class Calculation(Term):
    """A given formula with no unknown in it."""


Constant = Quantity | Calculation


class Number(Term):
    """A number that an operation worked out."""


class Variable(Term):
    """A given name on its own: `x`, `a_5`."""


class Expression(Term):
    """A given formula with unknowns in it."""


class Rewritten(Term):
    """An expression that an operation worked out."""


@dataclass(frozen=True)
class Written(Value):
    """An answer whose form matters, such as a numeral in another base."""

    text: str

    def tex(self) -> str:
        return self.text


@dataclass(frozen=True)
class Formula(Value):
    """A given that has no other reading."""

    is_answer = False
    node: Node

    def tex(self) -> str:
        return to_tex(self.node)


@dataclass(frozen=True)
class Function(Value):
    """`name(variable) = expr`. A sequence's general term is one too."""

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
    """Several numbers: a given list, or all the solutions. `is_open` marks a list that runs on after its dots."""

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
        return write_all(self.items) + (r", \dots" if self.is_open else "")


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


def value_of(result: Any) -> Value:
    """What an operation returned, as a value: it may return a bare number, expression, matrix, set or list."""
    if isinstance(result, Value):
        return result
    if isinstance(result, sympy.MatrixBase):
        return Matrix(sympy.ImmutableMatrix(result))
    if isinstance(result, sympy.Set):
        return Region(result)
    if isinstance(result, list):
        return value_of(result[0]) if len(result) == 1 else Numbers(tuple(map(_expression, result)))
    result = _expression(result)
    return Rewritten(result) if result.free_symbols else Number(result)


def _expression(result: Any) -> Expr:
    if isinstance(result, int):
        return sympy.Integer(result)
    if not isinstance(result, Expr) or result.has(sympy.nan, sympy.zoo):
        raise ArithmeticError("The result is undefined.")
    return result
