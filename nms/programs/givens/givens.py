"""Everything that a problem states, with its place in the text. Words are not read, except those for numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, zip_longest
from typing import Any, NamedTuple

import sympy
from sympy import Symbol

from nms.programs.givens.notation import standardised
from nms.programs.givens.prose import as_written, numbers_in
from nms.programs.givens.scope import Scope
from nms.programs.givens.statements import read_part, split_formula
from nms.programs.givens.terms import Reader
from nms.programs.values import Formula, Numbers, Quantity, Term, Value, Variable
from nms.programs.work import attempt
from nms.tex.limits import fault_in_text
from nms.tex.node import Node
from nms.tex.segments import Segment, segment

MAX_GIVENS = 60
MAX_LETTERS = 16
MAX_SIZE = 300

_COMMA = re.compile(r"\s*(?:[,，、]\s*(?:and)?|and|和)\s*")
_DOTS = re.compile(r"[\s,，]*(?:\.\s?\.|…|\\[lc]?dots)")


class Given(NamedTuple):
    value: Value
    shown: str
    place: tuple[int, int, int, int]  # As in `Step`.
    definitions: tuple[int, ...] = ()  # The givens that define what it mentions.


class _Read(NamedTuple):
    value: Value
    shown: str
    piece: int
    span: tuple[int, int]
    source: int = -1
    uses: frozenset[int] = frozenset()


def read_givens(text: str) -> list[Given]:
    """In reading order. Of a formula that is written twice, only the last counts: questions come last."""
    if fault_in_text(text):
        return []
    pieces = segment(text)
    found = list(_with_lists(list(_read_pieces(pieces))[-MAX_GIVENS:], pieces))
    needed = {source for read in found for source in read.uses}
    last = {(read.value, read.uses): read for read in found}
    found = [
        read
        for read in found
        if type(read.value) is Quantity or read.source in needed or last[read.value, read.uses] is read
    ]
    homes = {read.source: index for index, read in reversed(list(enumerate(found)))}
    parts: Counter[int] = Counter()
    givens = []
    for read in found:
        definitions = tuple(sorted(homes[source] for source in read.uses if source in homes))
        givens.append(Given(read.value, read.shown, (read.piece, parts[read.piece], *read.span), definitions))
        parts[read.piece] += 1
    return givens


def _read_pieces(pieces: list[Segment]) -> Iterator[_Read]:
    written = standardised({index: piece.text for index, piece in enumerate(pieces) if piece.is_formula})
    formulas = {index: split_formula(tex) for index, tex in written.items()}
    nodes = [part.node for parts in formulas.values() for part in parts]
    scope = Scope(constants=_constants(nodes))
    for source, node in enumerate(nodes):
        scope.learn(node, source)
    for source, pair in enumerate(pairwise(nodes), 1):
        scope.learn_apart(*pair, source)
    scope.forget_laws()
    reader, source = Reader(scope), 0
    for index, piece in enumerate(pieces):
        if not piece.is_formula:
            for number, span in numbers_in(piece.text):
                shown, tree = as_written(piece.text[slice(*span)], number)
                yield _Read(Quantity(number, tree=tree), shown, index, span)
            continue
        for part in formulas[index]:
            values: list[Value] = [Formula(part.node)]
            reader.used, reader.nodes_read = set(), 0
            with attempt():
                read = read_part(reader, part, source)
                values = read if read and all(map(_is_modest, read)) else values
            uses = frozenset() if isinstance(values[0], Formula) else frozenset(reader.used - {source})
            is_whole = len(values) == len(formulas[index]) == 1
            for value in values:
                shown = " ".join(piece.text.split()).rstrip(".,?;") if is_whole else _shown(value, part.node, uses)
                yield _Read(replace(value, tree=part.node), shown, index, (0, len(piece.text)), source, uses)
            source += 1


def _with_lists(found: list[_Read], pieces: list[Segment]) -> Iterator[_Read]:
    """Three or more terms with only commas between them are also a list, which stands where its last term does."""
    run: list[_Read] = []
    for read, following in zip_longest(found, found[1:]):
        yield read
        run = [*run, read] if isinstance(read.value, Term) and not read.uses else []
        after = _text_between(read, following, pieces)
        if following is None or not isinstance(following.value, Term) or not _COMMA.fullmatch(after):
            if len(run) >= 3 and not all(type(each.value) is Variable for each in run):
                items = tuple(each.value.parts[0] for each in run)
                numbers = Numbers(items, bool(_DOTS.match(after)), tree=Node("list", ","))
                yield _Read(numbers, numbers.tex(), read.piece, read.span)
            run = []


def _text_between(read: _Read, following: _Read | None, pieces: list[Segment]) -> str:
    last, end = (following.piece, following.span[1]) if following else (len(pieces) - 1, len(pieces[-1].text))
    start = following.span[0] if following and not isinstance(following.value, Formula) else end
    texts = [*(piece.text for piece in pieces[read.piece : last]), pieces[last].text[:start]]
    own = pieces[read.piece]
    return ("," if own.is_formula and own.text.endswith(",") else "") + "".join(texts)[read.span[1] :]


def _is_modest(value: Value) -> bool:
    """Dots and recursion can make a short formula stand for more than algebra can handle."""
    symbolic = [part for part in value.parts if part.free_symbols]
    nodes = (node for part in symbolic for node in sympy.preorder_traversal(part))
    return len(value.letters) <= MAX_LETTERS and next(islice(nodes, MAX_SIZE, None), None) is None


def _shown(value: Value, node: Node, uses: frozenset[int]) -> str:
    return (Formula(node) if uses else value).tex()


def _constants(trees: list[Node]) -> dict[str, Any]:
    """`e` and `i` are constants, unless they are used as any letter is. Among square matrices, so is `I`."""
    nodes = [node for tree in trees for node in tree.walk()]
    is_exponential = any(
        node.content == r"\ln"
        or (node.content == "^" and node.children[0].content == "e" and not node.children[1].is_integer)
        for node in nodes
        if node.children
    )
    is_index = any(node.content == "i" and node.role == "subscript" for node in nodes)
    constants = {"e": sympy.E if is_exponential else Symbol("e"), "i": Symbol("i") if is_index else sympy.I}
    for node in nodes:
        if node.content == "pmatrix" and node.children and len(node.children) == len(node.children[0].children) <= 5:
            constants["I"] = sympy.ImmutableMatrix.eye(len(node.children))
    return constants
