"""Which of a problem's many candidate answers are right."""

import re
from fractions import Fraction
from functools import lru_cache

from nms.grading.instruction import read_instruction
from nms.grading.verdicts import grade

_WHOLE = "[1-9][0-9]{0,70}"
_PLAIN_NUMBER = re.compile(
    rf"(-?)(?:((?:0|{_WHOLE})(?:\.[0-9]{{1,70}}|/{_WHOLE})?)|\\d?frac\{{({_WHOLE})\}}\{{({_WHOLE})\}})"
)


@lru_cache(maxsize=1 << 14)
def is_right(gold: str, answer: str, question: str | None = None) -> bool:
    """Whether the verdict is "right". Most candidates are other plain numbers than the key, and need no parsing."""
    return not _plainly_differ(gold, answer, question) and grade(gold, answer, question).verdict == "right"


@lru_cache(maxsize=1 << 14)
def plain_number(tex: str) -> Fraction | None:
    """The value of an integer, a decimal or a fraction."""
    if not (match := _PLAIN_NUMBER.fullmatch(tex)):
        return None
    sign, typed, top, bottom = match.groups()
    return Fraction(sign + (typed or f"{top}/{bottom}"))


def _plainly_differ(gold: str, answer: str, question: str | None) -> bool:
    """Whether both are plain numbers further apart than a float's digits, and the question asks for no rounding."""
    first, second = plain_number(gold), plain_number(answer)
    if first is None or second is None or abs(first - second) < Fraction(1, 10**6):
        return False
    return not read_instruction(question or "").precision
