"""Reads a word problem's equation: numbers, one unknown, brackets and the five operations."""

import re
from typing import NamedTuple

from nms.errors import NMSError
from nms.reading.equations.arithmetic import Number, Operation, Tree, Unknown
from nms.reading.numerals import DECIMAL, VULGAR_FRACTIONS, decimal_value, plain_signs, vulgar_value, write_number

MAX_LENGTH = 2000
MAX_TOKENS = 400
MAX_DEPTH = 60

_ALIASES = {"**": "^", "×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "–": "-", "²": "^2", "³": "^3", "．": "."}
_TEX = {
    r"\times": "*",
    r"\cdot": "*",
    r"\div": "/",
    r"\%": "%",
    r"\left": "",
    r"\right": "",
    "$": "",
    r"\dfrac": r"\frac",
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "【": "】", "〔": "〕"}
_TOKEN = re.compile(
    rf"""\s*(?:
    (?P<mixed>\d+(?:\(\d+/\d+\)|\(\(\d+\)/\(\d+\)\)|\\frac\{{\d+\}}\{{\d+\}}|\ \d+/\d+(?![.\d])))
    |(?P<whole>\d*)(?P<vulgar>[{VULGAR_FRACTIONS}])
    |(?P<decimal>{DECIMAL}(?:[eE][+-]?\d{{1,3}}(?!\d))?)\.?
    |(?P<name>[^\W\d_]\w*|\?)
    |(?P<sign>\\frac|\S))""",
    re.VERBOSE,
)


class Equation(NamedTuple):
    left: Tree
    right: Tree


def read_equation(text: str) -> Equation:
    """An expression alone is read as the value of an unknown with no name."""
    if len(text) > MAX_LENGTH:
        raise NMSError(f"it has over {MAX_LENGTH:,} characters")
    reader = _Reader(_tokens(text))
    sides = [reader.sum()]
    if reader.take("="):
        sides.append(reader.sum())
    if reader.next is not None:
        raise NMSError(f"{_shown(reader.next)} is out of place")
    return Equation(*sides) if len(sides) == 2 else Equation(Unknown(""), sides[0])


def _tokens(text: str) -> list[Tree | str]:
    text = plain_signs(text)
    for alias, sign in (_ALIASES | _TEX).items():
        text = text.replace(alias, sign)
    tokens: list[Tree | str] = []
    for match in _TOKEN.finditer(text.rstrip()):
        if match["mixed"]:
            tokens += _mixed_number(match["mixed"])
        elif match["vulgar"]:
            tokens.append(Number.of(int(match["whole"] or 0) + vulgar_value(match["vulgar"])))
        elif match["decimal"]:
            tokens.append(Number.of(decimal_value(match["decimal"])))
        else:
            tokens.append(match["sign"] or Unknown(match["name"].lower()))
    if len(tokens) > MAX_TOKENS:
        raise NMSError(f"it has over {MAX_TOKENS} numbers and signs")
    return tokens


def _mixed_number(written: str) -> list[Tree | str]:
    """`1(1/2)` is one and a half, as Math23K has it. `2(6/3)` can only be a product."""
    whole, top, bottom = map(int, re.findall(r"\d+", written))
    if top < bottom:
        return [Operation("+", Number.of(whole), Operation("/", Number.of(top), Number.of(bottom)))]
    fraction: list[Tree | str] = [Number.of(top), "/", Number.of(bottom)]
    return [Number.of(whole), *(["(", *fraction, ")"] if " " not in written else fraction)]


def _shown(token: Tree | str) -> str:
    if isinstance(token, Unknown):
        return repr(token.name)
    return repr(token) if isinstance(token, str) else "a number"


class _Reader:
    """One method for each level of precedence, from the loosest."""

    def __init__(self, tokens: list[Tree | str]) -> None:
        self.waiting = tokens[::-1]
        self.depth = 0

    @property
    def next(self) -> Tree | str | None:
        return self.waiting[-1] if self.waiting else None

    def take(self, *signs: str) -> str | None:
        return str(self.waiting.pop()) if self.next in signs else None

    def sum(self) -> Tree:
        tree = self.product()
        while sign := self.take("+", "-"):
            tree = Operation(sign, tree, self.product())
        return tree

    def product(self) -> Tree:
        tree = self.signed()
        while (sign := self.take("*", "/")) or self.next in _CLOSERS or isinstance(self.next, Unknown):
            tree = Operation(sign or "*", tree, self.signed())
        return tree

    def signed(self) -> Tree:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise NMSError(f"it is nested over {MAX_DEPTH} deep")
        sign = self.take("+", "-")
        tree = self.signed() if sign else self.power()
        self.depth -= 1
        if sign != "-":
            return tree
        return Number.of(-tree.value) if isinstance(tree, Number) else Operation("-", Number.of(0), tree)

    def power(self) -> Tree:
        tree = self.operand()
        if self.take("%"):
            if isinstance(tree, Number):
                tree = Number(tree.value / 100, write_number(tree.value) + "%")
            else:
                tree = Operation("/", tree, Number.of(100))
        return Operation("^", tree, self.signed()) if self.take("^") else tree

    def operand(self) -> Tree:
        if opener := self.take(*_CLOSERS):
            tree = self.sum()
            if not self.take(_CLOSERS[opener]):
                raise NMSError(
                    f"{opener} is not closed" if self.next is None else f"{_shown(self.next)} is out of place"
                )
            return tree
        if self.take(r"\frac"):
            return Operation("/", self.braced(), self.braced())
        if not self.waiting:
            raise NMSError("a number is missing at its end")
        token = self.waiting.pop()
        if isinstance(token, str):
            raise NMSError(f"{_shown(token)} stands where a number should")
        return token

    def braced(self) -> Tree:
        if self.next != "{":
            raise NMSError(r"\frac needs its parts in braces")
        return self.operand()
