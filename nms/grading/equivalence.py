"""Whether a predicted answer means the same as the right one."""

import re
from contextlib import suppress
from functools import lru_cache

from nms.algebra.expressions import UnreadableError
from nms.grading.meanings import Literal, Meaning, same
from nms.grading.ranges import EMPTY, REAL_LINE
from nms.grading.reading import read_answer
from nms.grading.spellings import spellings_of
from nms.tex.answers import answer_tokens
from nms.tex.limits import MAX_FORMULA_LENGTH, MAX_TEXT_LENGTH
from nms.tex.symbols import ARGUMENT_COUNTS
from nms.tex.tree import parse_formula

# A longer answer is only compared token by token.
MAX_TOKENS = 400

_LETTERS = re.compile("[a-zA-Z]{2,}")
_TIME_OF_DAY = re.compile(r"0?([0-9]{1,2}:[0-9]{2})([ap])\.?m")
_CHOICE = re.compile(r"\([A-D]\)")
_PHRASES: dict[str, Meaning] = {
    **{word: Literal(word) for word in ("yes", "no", "true", "false", "odd", "even")},
    **dict.fromkeys(("nosolution", "nosolutions", "emptyset", "无解", "空集"), EMPTY),
    **dict.fromkeys(("allrealnumbers", "allreals", "全体实数"), REAL_LINE),
}


def equivalent(gold: str, predicted: str) -> bool:
    """Mathematical equivalence. It is symmetric and deterministic, and a malformed answer is just wrong."""
    if max(len(gold), len(predicted)) > MAX_TEXT_LENGTH:
        return gold == predicted and not gold.isspace()
    if _tokens(gold) == _tokens(predicted):
        return _is_whole(_tokens(gold))
    return any(same(first, second) for first in _meanings(gold) for second in _meanings(predicted))


@lru_cache(maxsize=1 << 13)
def _tokens(answer: str) -> tuple[str, ...]:
    return tuple(answer_tokens(answer))


def _is_whole(tokens: tuple[str, ...]) -> bool:
    """Whether there is an answer, and its TeX is not cut off."""
    return bool(tokens) and tokens.count("{") == tokens.count("}") and tokens[-1] not in ARGUMENT_COUNTS


@lru_cache(maxsize=1 << 13)
def _meanings(answer: str) -> tuple[Meaning, ...]:
    """Every way to read an answer: none if it is malformed, and several if it is ambiguous."""
    tokens = _tokens(answer)
    if not tokens or len(tokens) > MAX_TOKENS or len(answer) > MAX_FORMULA_LENGTH or tokens[-1] in (",", ";"):
        return ()
    spellings = spellings_of(answer)
    plain = "".join(_tokens(spellings[0]))
    if plain.lower() in _PHRASES:
        return (_PHRASES[plain.lower()],)
    if time := _TIME_OF_DAY.fullmatch("".join(tokens).lower()):
        return (Literal(time[1] + time[2]),)
    meanings: list[Meaning] = []
    if _LETTERS.fullmatch(plain):
        meanings.append(Literal(plain.lower() if len(plain) > 2 and plain.istitle() else plain))
        if len(plain) > 3 or plain.isupper():  # A word or a figure, whose letters do not commute.
            spellings = [spelling for spelling in spellings if "".join(_tokens(spelling)).startswith("\\")]
    if _CHOICE.fullmatch(plain):
        spellings.append(plain.lower())
    for spelling in spellings:
        with suppress(UnreadableError):
            meanings.append(read_answer(parse_formula(spelling)))
    return tuple(meanings)
