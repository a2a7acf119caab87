r"""Builds TeX from its operands, in one spelling and with only the brackets that precedence needs.

A piece carries its sign apart from its body, so that `-1/2`, `(-1)/2` and `-(1/2)` all come out as
`-\frac{1}{2}`. Nothing is reordered or simplified.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto

MINUS, PLUS_MINUS, INFINITY = "-", r"\pm", r"\infty"


class Level(IntEnum):
    """How tightly a piece holds together, loosest first."""

    CONJUNCTION = auto()
    RELATION = auto()
    UNION = auto()
    SUM = auto()
    PRODUCT = auto()
    FACTOR = auto()  # Needs brackets only as the base of a power.
    ATOM = auto()


@dataclass(frozen=True)
class Piece:
    """Some TeX. `level` describes the body, without the sign."""

    body: str
    level: Level = Level.ATOM
    sign: str = ""
    is_set: bool = False

    def __str__(self) -> str:
        return _join(self.sign, self.unsigned().at(Level.PRODUCT)) if self.sign else self.body

    def unsigned(self) -> "Piece":
        return replace(self, sign="")

    def at(self, level: Level) -> str:
        """As an operand that must hold together at least as tightly as `level`."""
        own_level = Level.SUM if self.sign else self.level
        return str(self) if own_level >= level else f"({self})"


def signed(sign: str, piece: Piece) -> Piece:
    return Piece(str(piece), Level.SUM, sign) if piece.sign else replace(piece, sign=sign)


def add(left: Piece, right: Piece) -> Piece:
    """A sum, or the union of two intervals or sets."""
    if left.is_set and right.is_set:
        return Piece(_join(str(left), r"\cup", str(right)), Level.UNION, is_set=True)
    term = right.at(Level.SUM)
    plus = "" if term.startswith((MINUS, PLUS_MINUS)) else "+"
    return Piece(_join(left.at(Level.SUM), plus, term), Level.SUM)


def subtract(left: Piece, right: Piece) -> Piece:
    return add(left, signed(MINUS, right))


def multiply(left: Piece, right: Piece) -> Piece:
    factor = right.at(Level.PRODUCT)
    # Side by side, 2 and 3 would read as 23, and 2 and a fraction as a mixed number.
    dot = r"\cdot" if factor[0].isdigit() or factor.startswith(r"\frac") else ""
    return Piece(_join(left.unsigned().at(Level.PRODUCT), dot, factor), Level.PRODUCT, left.sign)


def divide(left: Piece, right: Piece) -> Piece:
    return Piece(rf"\frac{{{left.body}}}{{{right}}}", Level.FACTOR, left.sign)


def power(base: Piece, exponent: Piece) -> Piece:
    return Piece(f"{base.at(Level.ATOM)}^{{{exponent}}}", Level.FACTOR)


def root(radicand: Piece) -> Piece:
    return Piece(rf"\sqrt{{{radicand}}}", Level.FACTOR)


def absolute(piece: Piece) -> Piece:
    return Piece(f"|{piece}|")


def function(command: str, argument: Piece) -> Piece:
    return Piece(f"{command}({argument})", Level.FACTOR)


def degrees(angle: Piece) -> Piece:
    return replace(power(angle.unsigned(), Piece(r"\circ")), sign=angle.sign)


def relation(symbol: str, left: Piece, right: Piece) -> Piece:
    """Relations chain, as in `0<x<1`."""
    return Piece(_join(left.at(Level.RELATION), symbol, right.at(Level.UNION)), Level.RELATION)


def conjunction(left: Piece, right: Piece) -> Piece:
    return Piece(_join(str(left), r"\land", str(right)), Level.CONJUNCTION)


def bracketed(opening: str, items: Sequence[Piece], closing: str) -> Piece:
    """A point, an interval or a set."""
    written = (f"+{item}" if str(item) == INFINITY else str(item) for item in items)
    return Piece(opening + ",".join(written) + closing, is_set=True)


def _join(*fragments: str) -> str:
    """Concatenates, with a space only where a command is followed by a letter or a digit."""
    text = ""
    for fragment in fragments:
        needs_space = fragment[:1].isalnum() and re.search(r"\\[A-Za-z]+$", text)
        text += f" {fragment}" if needs_space else fragment
    return text
