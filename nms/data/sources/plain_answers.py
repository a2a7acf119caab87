r"""Turns Conic10K's plain-text answers, such as `y=pm*(sqrt(3)/3)*x`, into TeX.

The grammar, loosest rule first:

    items        conjunction ("," conjunction)*
    conjunction  relation ("&" relation)*
    relation     sum (("=" | "<" | "<=" | ...) sum)*
    sum          product (("+" | "-") product)*
    product      factor (("*" | "/") factor)*
    factor       ("+" | "-" | "pm" "*"?) factor  |  atom ("^" factor)?
    atom         number | name | name "(" ... ")" | bracket items bracket
"""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial

from nms.data.sources import typesetting as tex
from nms.data.sources.typesetting import Level, Piece

_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[A-Za-z]+[0-9]*|[<>!]=|\S")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_VARIABLE = re.compile(r"([A-Za-z])([0-9]*)")

_Operators = Mapping[str, Callable[[Piece, Piece], Piece]]
_CONJUNCTIONS: _Operators = {"&": tex.conjunction}
_RELATIONS: _Operators = {
    plain: partial(tex.relation, symbol)
    for plain, symbol in {"=": "=", "<": "<", ">": ">", "<=": r"\leq", ">=": r"\geq", "!=": r"\neq"}.items()
}
_SUMS: _Operators = {"+": tex.add, "-": tex.subtract}
_PRODUCTS: _Operators = {"*": tex.multiply, "/": tex.divide}

_GREEK = ("alpha", "beta", "gamma", "theta", "lambda", "mu", "pi", "rho", "phi", "omega")
_SYMBOLS = {"oo": tex.INFINITY} | {name: "\\" + name for name in _GREEK}
_FUNCTIONS: dict[str, Callable[[Piece], Piece]] = {
    "sqrt": tex.root,
    "abs": tex.absolute,
    **{name: partial(tex.function, "\\" + name) for name in ("sin", "cos", "tan", "ln")},
}


class NotAnExpression(ValueError):
    """The text is words, or has a slip such as an unclosed bracket."""


def answer_to_tex(answer: str) -> str:
    """The answer in TeX, its parts joined by `;`. A part that is no expression stays as text."""
    return ";".join(map(_tex_or_text, split_parts(answer)))


def split_parts(answer: str) -> list[str]:
    """The answers to a problem's several questions, with ordinary punctuation and single spaces."""
    # NFKC is kept to the full-width forms: elsewhere it would turn x² into x2.
    narrow = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), answer)
    parts = (" ".join(part.split()) for part in re.split(r"[;\n]", narrow))
    return [part for part in parts if part]


def expression_to_tex(text: str) -> str:
    """One part of an answer in TeX. Raises NotAnExpression unless the whole of it is understood."""
    parser = _Parser(text)
    items = parser.items()
    if parser.tokens:
        raise NotAnExpression(text)
    return ",".join(map(str, items))


def _tex_or_text(part: str) -> str:
    try:
        return expression_to_tex(part)
    except NotAnExpression:
        return part


class _Parser:
    """Recursive descent, with a method for each rule of the grammar."""

    def __init__(self, text: str) -> None:
        self.tokens = deque(_TOKEN.findall(text.replace("**", "^")))

    def items(self) -> list[Piece]:
        items = [self.conjunction()]
        while self._accept(","):
            items.append(self.conjunction())
        return items

    def conjunction(self) -> Piece:
        return self._chain(self.relation, _CONJUNCTIONS)

    def relation(self) -> Piece:
        return self._chain(self.sum, _RELATIONS)

    def sum(self) -> Piece:
        return self._chain(self.product, _SUMS)

    def product(self) -> Piece:
        return self._chain(self.factor, _PRODUCTS)

    def factor(self) -> Piece:
        if self._accept("+"):
            return self.factor()
        if self._accept("-"):
            return tex.signed(tex.MINUS, self.factor())
        if self._accept("pm"):
            self._accept("*")
            return tex.signed(tex.PLUS_MINUS, self.factor())
        base = self.atom()
        return tex.power(base, self.factor()) if self._accept("^") else base

    def atom(self) -> Piece:
        token = self._take()
        if token in ("(", "["):
            return self._group_or_interval(token)
        if token == "{":
            return self._set()
        if _NUMBER.fullmatch(token):
            return Piece(token)
        if token in _SYMBOLS:
            return Piece(_SYMBOLS[token])
        if variable := _VARIABLE.fullmatch(token):
            letter, index = variable.groups()
            return Piece(f"{letter}_{{{index}}}" if index else letter)
        return self._call(token.lower())

    def _group_or_interval(self, opening: str) -> Piece:
        items = self.items()
        if len(items) == 1:
            self._expect(")" if opening == "(" else "]")
            return items[0]
        closing = self._take()
        if closing not in (")", "]"):
            raise NotAnExpression(closing)
        return tex.bracketed(opening, items, closing)

    def _set(self) -> Piece:
        items = self.items()
        self._expect("}")
        # Braces around one union, equation or condition only group it.
        if len(items) == 1 and items[0].level <= Level.UNION:
            return items[0]
        return tex.bracketed(r"\{", items, r"\}")

    def _call(self, name: str) -> Piece:
        self._expect("(")
        argument = self.sum()
        if name == "applyunit":
            self._expect(",", "degree", ")")
            return tex.degrees(argument)
        if name == "negation":
            self._expect("=")
            excluded = self.sum()
            self._expect(")")
            return tex.relation(r"\neq", argument, excluded)
        if name not in _FUNCTIONS:
            raise NotAnExpression(name)
        self._expect(")")
        return _FUNCTIONS[name](argument)

    def _chain(self, operand: Callable[[], Piece], operators: _Operators) -> Piece:
        left = operand()
        while self.tokens and self.tokens[0] in operators:
            combine = operators[self._take()]
            left = combine(left, operand())
        return left

    def _take(self) -> str:
        if not self.tokens:
            raise NotAnExpression("it ends too soon")
        return self.tokens.popleft()

    def _accept(self, token: str) -> bool:
        found = bool(self.tokens) and self.tokens[0] == token
        if found:
            self.tokens.popleft()
        return found

    def _expect(self, *tokens: str) -> None:
        for token in tokens:
            if not self._accept(token):
                raise NotAnExpression(f"{token} is missing")
