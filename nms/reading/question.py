"""A text, read once: what it asks, what it gives, and what could not be read. It needs no SymPy."""

from dataclasses import dataclass, field
from functools import lru_cache

from nms.reading.givens import Given, givens_in
from nms.tex.segments import Segment, segment


@dataclass(frozen=True)
class Question:
    """`pieces` and `givens` leave out the item number, the marks and the options."""

    pieces: tuple[Segment, ...]
    givens: tuple[Given, ...]
    options: dict[str, str] = field(default_factory=dict)  # By their capital letters.
    parts: dict[str, "Question"] = field(default_factory=dict)  # By their labels, each with the stem before it.
    unread: tuple[str, ...] = ()  # Mathematics that has no sure reading, as the text has it.


@lru_cache(maxsize=1 << 14)
def read_question(text: str) -> Question:
    pieces = segment(text)
    return Question(pieces, givens_in(pieces))
