"""Whether a predicted answer means the same as the right one."""

import re
from contextlib import suppress
from functools import lru_cache

from nms.algebra.expressions import UnreadableError
from nms.algebra.meanings import Literal, Meaning, same
from nms.algebra.reading import read_answer
from nms.tex.answers import answer_tokens
from nms.tex.tree import parse_formula

# A longer answer is only compared token by token.
MAX_TOKENS = 400

_E_NOTATION = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?)[eE]([+-]?)([0-9]+)")
_LETTERS = re.compile("[a-zA-Z]{2,}")
_LIST_OR_THOUSANDS = re.compile(r"[0-9],[1-9][0-9]{2}")


def equivalent(gold: str, predicted: str) -> bool:
    """Mathematical equivalence. It is symmetric and deterministic, and a malformed answer is just wrong."""
    if _tokens(gold) and _tokens(gold) == _tokens(predicted):
        return True
    return any(same(first, second) for first in _meanings(gold) for second in _meanings(predicted))


@lru_cache(maxsize=1 << 13)
def _tokens(answer: str) -> tuple[str, ...]:
    return tuple(answer_tokens(answer))


@lru_cache(maxsize=1 << 13)
def _meanings(answer: str) -> tuple[Meaning, ...]:
    """Every way to read an answer: none if it is malformed, and two if it is ambiguous."""
    tokens = _tokens(answer)
    if not tokens or len(tokens) > MAX_TOKENS or tokens[-1] in (",", ";"):
        return ()
    plain = "".join(tokens)
    meanings: list[Meaning] = []
    if _LETTERS.fullmatch(plain):
        meanings.append(Literal(plain.lower() if len(plain) > 2 and plain.istitle() else plain))
        if len(plain) > 3 or plain.isupper():  # A word or a figure, whose letters do not commute.
            return tuple(meanings)
    for spelling in _spellings(answer, plain):
        with suppress(UnreadableError):
            meanings.append(read_answer(parse_formula(spelling)))
    return tuple(meanings)


def _spellings(answer: str, plain: str) -> list[str]:
    if match := _E_NOTATION.fullmatch(plain):  # 2e-1 may be one less than 2e, but 2e3 is 2000.
        scientific = rf"{match[1]}\times10^{{{match[2]}{match[3]}}}"
        return [scientific, answer] if match[2] else [scientific]
    if _LIST_OR_THOUSANDS.search(answer) and not re.search(",0[0-9]", plain):  # 120,240 may be two angles.
        return [answer, re.sub(r"(?<=[0-9]),(?=[0-9])", ", ", answer)]
    return [answer]
