"""Which operations a question's wording suggests."""

import re
from collections.abc import Mapping
from functools import cache

from nms.reading.question import Question


def wording_of(question: Question) -> str:
    """The prose in small letters, with `$` for each formula."""
    return " ".join(" ".join("$" if is_formula else text for text, is_formula in question.pieces).lower().split())


def cued(question: Question, cues: Mapping[str, str]) -> dict[str, list[str]]:
    """Each operation whose cues occur, with the words that they match."""
    wording = wording_of(question)
    found = {name: [match[0] for match in _pattern(cue).finditer(wording)] for name, cue in cues.items() if cue}
    return {name: words for name, words in found.items() if words}


@cache
def _pattern(cue: str) -> re.Pattern[str]:
    """A cue starts where a word does, and takes in the rest of the word that it ends in."""
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{cue})[a-z]*")
