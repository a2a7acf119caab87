"""An answer in the manner of its question: in decimals after decimals, and over the real numbers."""

import re
from decimal import Decimal

from nms.programs.claims import Solution
from nms.programs.cues import wording_of
from nms.programs.program import Result
from nms.programs.refusals import Nonexistent
from nms.programs.values import Number, Numbers, Point, Region, Term, Value
from nms.reading.givens import Given
from nms.reading.question import Question, is_over_reals

_FRACTION = re.compile(r"\\frac\{([0-9]{1,15}|(?=[a-z]))((?:[a-z](?:\^\{[0-9]\})?)*)\}\{([0-9]{1,7})\}")
_WANTS_FRACTIONS = re.compile(r"fraction|ratio|lowest terms|exact|probabil|分数|比|概率")
_ONE_ROOT = re.compile(r"-?\s*(?:\\sqrt(?:\[\d\])?\{[^{}]*(?:\{\d+\})*\}|\(-\d+\)\^.*)")
_MOST_PLACES = 6


def require_real_root(given: Given, value: Value, question: Question) -> None:
    """A lone even root of a negative number has no value, where nothing is said of complex numbers."""
    is_imaginary = isinstance(value, Number) and value.expr.is_real is False
    if is_imaginary and _ONE_ROOT.fullmatch(given.tex) and is_over_reals(question):
        raise Nonexistent(f"{given.tex} is an even root of a negative number", "not a real number")


def as_asked(result: Result, value: Value, question: Question) -> Result:
    used = [question.givens[index].tex for index in result.used]
    if isinstance(value, Term | Numbers | Point | Region | Solution) and _is_in_decimals(used, question):
        return result._replace(answer=_in_decimals(result.answer), steps=tuple(map(_in_decimals, result.steps)))
    return result


def _is_in_decimals(used: list[str], question: Question) -> bool:
    wording, stated = wording_of(question), " ".join(used)
    has_decimals = re.search(r"\d?\.\d|%|\\\$", stated) or r"\$" in wording
    is_lone_number = len(used) == 1 and re.fullmatch(r"[-\d.]+", stated)
    return bool(has_decimals) and not (
        is_lone_number or re.search(r"frac|/|overline|\\dot", stated) or _WANTS_FRACTIONS.search(wording)
    )


def _in_decimals(tex: str) -> str:
    def decimal(fraction: re.Match[str]) -> str:
        top, letters, bottom = int(fraction[1] or 1), fraction[2], int(fraction[3])
        return fraction[0] if 10**_MOST_PLACES % bottom else f"{Decimal(top) / bottom:f}{letters}"

    return _FRACTION.sub(decimal, tex)
