"""A text, read once: what it asks, what it gives, and what could not be read. It needs no SymPy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from nms.reading.doubts import doubts_in
from nms.reading.givens import MAX_GIVENS, Given, givens_in
from nms.reading.labels import split_choice, split_parts, without_furniture
from nms.reading.pieces import pieces_of, repaired
from nms.tex.limits import MAX_TEXT_LENGTH
from nms.tex.segments import Segment
from nms.tex.symbols import CHINESE

MAX_PARTS = 12
IMAGINARY = re.compile(r"(?<![\\a-zA-Z_])i(?![a-z])")

_COMPLEX = re.compile(rf"{IMAGINARY.pattern}|(?i:complex|imaginary|non-? ?real|mathbb ?\{{?C)|复|虚")


@dataclass(frozen=True)
class Question:
    """`pieces` and `givens` leave out the item number, the marks, the labels of parts and the options."""

    pieces: tuple[Segment, ...]
    givens: tuple[Given, ...]
    options: dict[str, str] = field(default_factory=dict)  # By their capital letters.
    parts: dict[str, "Question"] = field(default_factory=dict)  # By their labels, each with the stem before it.
    unread: tuple[str, ...] = ()  # Mathematics that has no sure reading, as the text has it.


@lru_cache(maxsize=1 << 14)
def read_question(text: str) -> Question:
    stem, options = split_choice(repaired(text[:MAX_TEXT_LENGTH]))
    question = _read(split_parts(stem)[0])
    parts = dict(islice(_parts(stem), MAX_PARTS + 1))
    unread = question.unread
    if len(parts) > MAX_PARTS:
        parts, unread = {}, (*unread, f"more than {MAX_PARTS} parts")
    if len(text) > MAX_TEXT_LENGTH:
        parts, unread = {}, (*unread, f"more than {MAX_TEXT_LENGTH:,} characters")
    return replace(
        question, options=options, parts={label: _read(part) for label, part in parts.items()}, unread=unread
    )


def is_chinese(question: Question) -> bool:
    return any(re.search(f"[{CHINESE}]", piece.text) for piece in question.pieces)


def is_over_reals(question: Question) -> bool:
    """Whether it says nothing of complex numbers."""
    return not _COMPLEX.search(" ".join(piece.text for piece in question.pieces))


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """The parts of a part are labelled as `a.ii`."""
    for label, part in split_parts(text)[1].items():
        inner = [(f"{label}.{name}", each) for name, each in split_parts(part)[1].items()]
        yield from inner or [(label, part)]


def _read(text: str) -> Question:
    text = without_furniture(re.sub(" {2,}", " ", text))
    pieces = pieces_of(text)
    givens = givens_in(pieces)
    excess = [f"more than {MAX_GIVENS} numbers and formulas"] * (len(givens) > MAX_GIVENS)
    return Question(pieces, givens[:MAX_GIVENS], unread=(*doubts_in(text, pieces, givens), *excess))
