"""Which operations a question's wording suggests."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from nms.reading.question import Question

_AXES, _AXIS = ("x", "y", "z"), re.compile(r"\$([xyz]) (-|轴)")
_compiled = cache(re.compile)  # There are more cues than `re` keeps.


class Cue(NamedTuple):
    operation: str
    start: int  # In the wording.
    end: int


def wording_of(question: Question) -> str:
    """The prose in small letters, with `$` for each formula, unless that is the letter of an axis."""
    texts = ("$" + text * (text in _AXES) if is_formula else text for text, is_formula in question.pieces)
    return re.sub(r"\$[xyz]", "$", _AXIS.sub(r"\1\2", " ".join(" ".join(texts).lower().split())))


def cues_in(question: Question, cues: Mapping[str, str]) -> list[Cue]:
    """`cues` holds each operation's pattern."""
    return list(_cues_of(wording_of(question), tuple(cues), tuple(cues.values())))


@lru_cache(maxsize=256)  # A book's exercises share their instructions.
def _cues_of(wording: str, names: tuple[str, ...], cues: tuple[str, ...]) -> tuple[Cue, ...]:
    spans = {cue: _spans(cue, wording) for cue in set(cues)}
    return tuple(Cue(name, *span) for name, cue in zip(names, cues, strict=True) for span in spans[cue])


def _spans(cue: str, wording: str) -> list[tuple[int, int]]:
    """A cue starts where a word does, and takes in the rest of the word that it ends in. The bare one fails faster."""
    if not (cue and _compiled(cue).search(wording)):
        return []
    return [match.span() for match in _compiled(rf"(?:(?<![a-z])|(?![a-z]))(?:{cue})[a-z]*").finditer(wording)]
