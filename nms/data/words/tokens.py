"""Cuts raw English or Chinese text into words, with each quantity as one token that names only its kind."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from nms.data.words.number_words import with_digits
from nms.reading.quantities import locate_quantities

CHINESE = "\u3400-\u4dbf\u4e00-\u9fff"
CLAUSE_ENDS = frozenset(",.;?!")

_LETTERS = rf"[^\W_{CHINESE}]"
_WORD = re.compile(
    rf"(?P<chinese>[{CHINESE}]+(?:\s+[{CHINESE}]+)*)|{_LETTERS}+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|{_LETTERS}+|\S",
    re.IGNORECASE,
)
_PUNCTUATION = str.maketrans("。’‘“”", ".''\"\"")


class Words(NamedTuple):
    words: list[str]  # as written, for a parser
    tokens: list[str]  # one for each word, for a model
    quantities: list[str]
    places: list[int]  # each quantity's token


def read_words(text: str) -> Words:
    """Spaces between words or before punctuation change nothing, so raw and segmented text read alike."""
    text = with_digits(text)
    read = Words([], [], [], [])

    def add_prose(prose: str) -> None:
        for word in _words(prose):
            read.words.append(word)
            read.tokens.append(word.lower())

    position = 0
    for quantity in locate_quantities(text):
        add_prose(text[position : quantity.start])
        read.places.append(len(read.tokens))
        read.quantities.append(quantity.spelling)
        read.words.append(quantity.spelling)
        read.tokens.append(f"<{quantity.kind}>")
        position = quantity.end
    add_prose(text[position:])
    return read


def _words(prose: str) -> Iterator[str]:
    prose = unicodedata.normalize("NFKC", prose).translate(_PUNCTUATION)
    for match in _WORD.finditer(prose):
        if match["chinese"]:
            import rjieba

            # Without guessing at new words, rare names fall into characters, which a model has seen.
            yield from rjieba.cut("".join(match["chinese"].split()), hmm=False)
        else:
            yield match[0]
