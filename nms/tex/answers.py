"""The normal form of an answer: what decoders learn to write and what exact match compares."""

import re
from collections.abc import Iterable
from contextlib import suppress

from nms.tex.layout import TooDeepError, flatten, nest
from nms.tex.lexer import TEXT, lex, words_of

_COMMAND = re.compile(r"\\[a-zA-Z]+")
_MAX_PASSES = 10


def answer_tokens(answer: str) -> list[str]:
    """One token per digit, letter, sign, command or Chinese character, with typesetting normalised away."""
    # Taking out markup can bring together characters that spell something new, as `1{{,}}000` does.
    for _ in range(_MAX_PASSES):
        tokens = _normalise(answer)
        previous, answer = answer, join_tokens(tokens)
        if answer == previous:
            break
    return tokens


def join_tokens(tokens: Iterable[str]) -> str:
    """Tokens as TeX, with a space only between a command and a letter."""
    pieces: list[str] = []
    for token in tokens:
        if pieces and token[:1].isalpha() and token.isascii() and _COMMAND.fullmatch(pieces[-1]):
            pieces.append(" ")
        pieces.append(token)
    return "".join(pieces)


def _normalise(answer: str) -> list[str]:
    tokens = lex(answer)
    with suppress(TooDeepError):
        tokens = flatten(nest(tokens))
    while len(tokens) > 1 and tokens[-1] == ".":  # The full stop of the sentence.
        tokens.pop()
    return [piece for token in tokens for piece in _spelt_out(token)]


def _spelt_out(token: str) -> list[str]:
    return list(words_of(token).replace(" ", "")) if token.startswith(TEXT) else [token]
