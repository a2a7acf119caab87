"""What a question states: its numbers, and each statement or expression of its formulas."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from nms.reading.notation import standardised
from nms.reading.prose import numbers_in
from nms.reading.statements import Part, alternatives, is_name, is_point, is_statement, split_formula
from nms.tex.node import Node, series
from nms.tex.segments import Segment
from nms.tex.tree import parse_formula
from nms.tex.writer import to_tex

Kind = Literal[
    "number", "calculation", "name", "expression", "equation", "inequality", "statement", "list", "point", "matrix"
]

MAX_GIVENS = 60

_COMMA = re.compile(r"\s*(?:\\?%\s*)?(?:[,，、]\s*(?:and)?|and|和)\s*[+＋]?")
_MIXED_NUMBER = re.compile(r"-?[0-9]+\s*\\[dt]?frac(?:\s*\{[0-9]+\}|\s*[0-9]){2}")
_PERCENT = re.compile(r"\s*(?:\\?%|per ?cent\b)")
_DOTS = re.compile(r"[\s,，]*(?:\.\s?\.|…|\\[lc]?dots)")


class Place(NamedTuple):
    """A piece of the question, and the characters in it: those of a number in prose, or else the whole formula's."""

    piece: int
    start: int
    end: int


class Given(NamedTuple):
    """Its `kind` goes by its looks alone. The curve `C: y^2=2px (p>0)` has the name `C` and one condition."""

    kind: Kind
    tex: str
    tree: Node
    places: tuple[Place, ...]  # A formula that is written twice is one given. A number is not.
    name: str = ""
    conditions: tuple[Node, ...] = ()
    members: tuple[int, ...] = ()  # The givens that a list gathers.


def givens_in(pieces: Sequence[Segment]) -> tuple[Given, ...]:
    """In reading order, and then the lists that they make. It stops soon after `MAX_GIVENS`."""
    mentions: list[Given] = []
    givens: list[Given] = []
    numbers = []
    for mention in _mentions(pieces):
        mentions.append(mention)
        same = (index for index, given in enumerate(givens) if mention.kind != "number" and _is_same(given, mention))
        numbers.append(index := next(same, len(givens)))
        if index < len(givens):
            givens[index] = givens[index]._replace(places=givens[index].places + mention.places)
        else:
            givens.append(mention)
        if len(givens) > MAX_GIVENS:
            return tuple(givens)
    return (*givens, *_lists(mentions, numbers, pieces))


def _is_same(first: Given, second: Given) -> bool:
    return (first.tree, first.name, first.conditions) == (second.tree, second.name, second.conditions)


def _mentions(pieces: Sequence[Segment]) -> Iterator[Given]:
    formulas = standardised({index: piece.text for index, piece in enumerate(pieces) if piece.is_formula})
    for index, piece in enumerate(pieces):
        if not piece.is_formula:
            for tex, span in numbers_in(piece.text):
                tex += _sign_after(pieces, index) if not piece.text[span[1] :].strip() else ""
                yield Given("calculation" if "!" in tex else "number", tex, parse_formula(tex), (Place(index, *span),))
            continue
        sign = _sign_after(pieces, index) if re.fullmatch(r"[0-9.]+", piece.text) else ""
        parts = split_formula(formulas[index] + sign)
        for node, name, conditions in filter(_has_operands, parts):
            tex = " ".join(piece.text.split()).rstrip(".,?;") + sign if len(parts) == 1 else as_typed(node)
            tree = node._replace(role="top")
            yield Given(
                "number" if _MIXED_NUMBER.fullmatch(tex) else _kind(tree),
                tex,
                tree,
                (Place(index, 0, len(piece.text)),),
                name,
                conditions,
            )


def _sign_after(pieces: Sequence[Segment], index: int) -> str:
    r"""A percent sign may stand across a delimiter from its number, as in `6$\%$` and `$4$ percent`."""
    return r"\%" if index + 1 < len(pieces) and _PERCENT.match(pieces[index + 1].text) else ""


def _has_operands(part: Part) -> bool:
    """A sign or a unit that is only mentioned gives nothing."""
    is_unit = part.node.content == "^" and part.node.children and part.node.children[0].attribute == "text"
    operands = ("number", "variable", "constant")
    return not is_unit and any(node.attribute in operands or node.content == r"\dots" for node in part.node.walk())


def as_typed(node: Node) -> str:
    """Without the signs of products that nobody writes, so that `AB` and `4x` are quoted as such."""
    return re.sub(r"(?<![a-z]{2}) \\cdot (?=[A-Za-z])", "", to_tex(node))


def _kind(node: Node) -> Kind:
    if all(map(is_statement, options := alternatives(node))):
        is_inequality = node.content in ("<", ">", r"\le", r"\ge", r"\ne")
        return "equation" if node.content == "=" else "inequality" if is_inequality else "statement"
    if is_point(node):
        return "point"
    if node.attribute == "list":
        return "list"
    if node.content in ("pmatrix", "matrix", "bmatrix", r"\langle\rangle"):
        return "matrix"
    if is_name(node) and len(options) == 1:
        return "name"
    if any(map(is_name, node.walk())):
        return "expression"
    return "number" if _is_numeral(node) else "calculation"


def _is_numeral(node: Node) -> bool:
    """Whether a tree writes one number, perhaps with a sign or a unit."""
    children = node.children
    if node.content in ("-", r"\$", r"\%", "°") and len(children) == 1:
        return _is_numeral(children[0])
    if node.content in (r"\cdot", "^") and children and children[1].attribute == "text":
        return _is_numeral(children[0])
    if node.content in (r"\frac", "/"):
        return all(child.is_integer for child in children)
    return node.attribute == "number"


def _lists(mentions: list[Given], numbers: list[int], pieces: Sequence[Segment]) -> Iterator[Given]:
    """Three or more terms with only commas between them."""
    run: list[int] = []
    for position, (mention, following) in enumerate(zip_longest(mentions, mentions[1:])):
        run = [*run, position] if _is_term(mention) else []
        after = _text_after(mention.places[0], following and following.places[0], pieces)
        if not (following and _is_term(following) and _COMMA.fullmatch(after)):
            terms = [mentions[each] for each in run]
            if len(terms) >= 3 and not all(term.kind == "name" for term in terms):
                dots = [parse_formula(r"\dots")] if _DOTS.match(after) else []
                tree = series("list", ",", "element", [term.tree for term in terms] + dots)
                tex = ", ".join([term.tex for term in terms] + [r"\dots"] * len(dots))
                yield Given("list", tex, tree, mention.places, members=tuple(numbers[each] for each in run))
            run = []


def _is_term(given: Given) -> bool:
    return given.kind in ("number", "calculation", "name", "expression")


def _text_after(place: Place, following: Place | None, pieces: Sequence[Segment]) -> str:
    last, start = following[:2] if following else (len(pieces) - 1, len(pieces[-1].text))
    texts = [*(piece.text for piece in pieces[place.piece : last]), pieces[last].text[:start]]
    own = pieces[place.piece]
    return ("," if own.is_formula and own.text.endswith(",") else "") + "".join(texts)[place.end :]
