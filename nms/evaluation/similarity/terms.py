"""A problem's words and formula nodes, read so that its numbering and typesetting make no difference."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nms.data.words.number_words import with_digits
from nms.reading.labels import without_furniture
from nms.tex.characters import fold_width
from nms.tex.node import Node
from nms.tex.segments import segment
from nms.tex.tokens import word_tokens
from nms.tex.tree import parse_formula

NUMBER = "#"

_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")
_NEGATIVE_SIGN = re.compile(r"(?<![0-9a-zA-Z)])[-−](?=[0-9])")
_RATIO = re.compile(r"(?<=[0-9]) ?: ?(?=[0-9])")
_STOPS = frozenset(".,;?。、")
_PUNCTUATION = _STOPS | set(':"“”')
# As prose has them, so that 3/4 and $\frac34$ read alike.
_SIGNS = {r"\frac": "/", r"\%": "%", r"\$": "$", r"\times": r"\cdot", "×": r"\cdot", "÷": r"\div", "−": "-"}
_SIGNS |= {"∶": ":", "‘": "'"}
_BEFORE_PARENT = frozenset({"left", "base", "head", "numerator"})
_BINDING = frozenset({"operator", "fraction", "root", "script", "function"})

# A term, and what it is in the pattern.
_Term = tuple[str, str]


class Reading(NamedTuple):
    terms: list[str]
    pattern: list[str]  # the terms, but the same for a problem with other numbers
    nesting: list[int]  # what the terms lose: 1/(2x) has those of (1/2)x


def read_terms(text: str) -> Reading:
    terms: list[_Term] = []
    nesting: list[int] = []
    for piece, is_formula in segment(without_furniture(text)):
        if not is_formula:
            terms += _of_prose(piece)
            continue
        tree = parse_formula(piece)
        nodes = list(tree.walk())
        terms += _of_tree(tree, any(node.attribute == "variable" for node in nodes))
        if any(child.children for child in tree.children):
            nesting += [len(node.children) for node in nodes]
    return Reading([term for term, _ in terms], [pattern for _, pattern in terms], nesting)


def _term(token: str) -> _Term:
    token = _SIGNS.get(token, token)
    return token, NUMBER if _NUMBER.fullmatch(token) else token


def _of_prose(prose: str) -> Iterator[_Term]:
    prose = _RATIO.sub("∶", with_digits(fold_width(prose)))
    for place, part in enumerate(_NEGATIVE_SIGN.split(prose)):
        words = word_tokens(part)
        if place:
            words[0] = "-" + words[0]
        yield from (_term(word) for word in words if word not in _PUNCTUATION)


def _of_tree(node: Node, is_algebra: bool) -> Iterator[_Term]:
    """In reading order."""
    rest = node.children
    if node.content == "-" and len(rest) == 1 and rest[0].attribute == "number":
        yield _term("-" + rest[0].content)
        return
    if rest and (rest[0].role in _BEFORE_PARENT or node.content in (r"\%", "!")):
        yield from _of_child(node, rest[0], is_algebra)
        rest = rest[1:]
    if node.attribute == "text":
        yield from _of_prose(node.content)
    elif node.content == "-" and is_algebra and len(node.children) == 2:
        yield "-", "+"  # The sign of a coefficient is part of its number, unlike that of 7 - 3.
    elif node.attribute != "run" and node.content not in _STOPS:
        yield _term(node.content)
    for child in rest:
        yield from _of_child(node, child, is_algebra)


def _of_child(parent: Node, child: Node, is_algebra: bool) -> Iterator[_Term]:
    if child.role == "exponent" and child.is_integer and parent.children[0].attribute != "number":
        yield child.content, child.content  # A cubic is no quadratic with other numbers.
    elif _is_sum(child) and parent.attribute in _BINDING and not (_is_sum(parent) and child.role == "left"):
        yield from (_term("("), *_of_tree(child, is_algebra), _term(")"))
    else:
        yield from _of_tree(child, is_algebra)


def _is_sum(node: Node) -> bool:
    return node.content in ("+", "-") and len(node.children) == 2
