"""Which candidates equal a known answer."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from nms.algebra.programs.steps import Step
from nms.grading.equivalence import equivalent

_WHOLE = "[1-9][0-9]{0,70}"
_PLAIN_NUMBER = re.compile(
    rf"(?P<sign>-?)(?:(?P<decimal>(?:0|{_WHOLE})(?:\.[0-9]{{1,70}})?)|\\d?frac\{{(?P<top>{_WHOLE})\}}\{{(?P<bottom>{_WHOLE})\}})"
)


def mark(steps: Sequence[Step], gold: str) -> list[bool]:
    """For each step, whether its answer is equivalent to `gold`."""
    return [step.answer is not None and is_right(gold, step.answer) for step in steps]


@lru_cache(maxsize=1 << 14)
def is_right(gold: str, answer: str) -> bool:
    """`equivalent`, but quick for plain numbers."""
    numbers = _plain_number(gold), _plain_number(answer)
    if numbers[0] is not None and numbers[1] is not None:
        return numbers[0] == numbers[1]
    return equivalent(gold, answer)


def _plain_number(tex: str) -> Fraction | None:
    """The value of an integer, decimal or fraction. Most answers are one, and need no parsing."""
    match = _PLAIN_NUMBER.fullmatch(tex)
    if match is None:
        return None
    size = Fraction(match["decimal"]) if match["decimal"] else Fraction(int(match["top"]), int(match["bottom"]))
    return -size if match["sign"] else size
