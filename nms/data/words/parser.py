"""Dependency parses from spaCy, which is optional. It is given NMS's own words, so each token has one head."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from nms.data.words.tokens import CHINESE
from nms.errors import NMSError

PARSERS = {"English": "en_core_web_sm", "Chinese": "zh_core_web_sm"}

_CHINESE = re.compile(f"[{CHINESE}]")


class Parse(NamedTuple):
    heads: list[int]  # a sentence's root is its own head
    labels: list[str]
    tags: list[str]


def parse_dependencies(problems: Sequence[Sequence[str]]) -> list[Parse]:
    """Each problem's words, by the parser of its own language."""
    languages = [_language(words) for words in problems]
    parses: dict[int, Parse] = {}
    for language in sorted(set(languages)):
        parser = load_parser(language)
        rows = [row for row, own in enumerate(languages) if own == language]
        for row, document in zip(rows, parser.pipe(_document(parser, problems[row]) for row in rows), strict=True):
            parses[row] = Parse(
                heads=[word.head.i for word in document],
                labels=[word.dep_ for word in document],
                tags=[word.pos_ for word in document],
            )
    return [parses[row] for row in range(len(problems))]


def has_parsers() -> bool:
    return all(map(find_spec, ("spacy", *PARSERS.values())))


@cache
def load_parser(language: str) -> Any:
    name = PARSERS[language]
    remedy = f"`python -m spacy download {name}` (in a clone of NMS: `make parsers`)"
    try:
        import spacy
    except ImportError as error:
        raise NMSError(
            f"Parsing word problems needs spaCy. Run `pip install spacy`, then {remedy}. "
            "A study without transformer-dep and graph2tree can set data.graphs to false instead."
        ) from error
    # The words are given, so the Chinese segmenter and its package are not needed.
    config = {"nlp": {"tokenizer": {"segmenter": "char"}}} if language == "Chinese" else {}
    try:
        return spacy.load(name, exclude=["tokenizer", "ner", "lemmatizer", "senter"], config=config)
    except OSError as error:
        raise NMSError(f"spaCy's {language} parser is not installed. Run {remedy}.") from error


def _language(words: Sequence[str]) -> str:
    chinese = sum(bool(_CHINESE.match(word)) for word in words)
    return "Chinese" if 2 * chinese > sum(word.isalpha() for word in words) else "English"


def _document(parser: Any, words: Sequence[str]) -> Any:
    from spacy.tokens import Doc

    return Doc(parser.vocab, words=list(words), spaces=[parser.lang == "en"] * len(words))
