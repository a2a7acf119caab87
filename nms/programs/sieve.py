"""A quick test that spares the grader the many values that cannot be a problem's key."""

import re

from nms.grading.marking import plain_number
from nms.grading.readings.phrases import phrase_in
from nms.programs.claims import Solution
from nms.programs.values import Number, Numbers, Region, Value, Written

_DIGITS = re.compile(r"\d+")
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\})(?=\d{3})")
_WORD = re.compile(r"\b(?=[a-z]*[aeiou])[a-z]{3,}\b")


def can_be_computed(key: str) -> bool:
    """No program writes a sentence, or an answer in lettered parts."""
    bare = re.sub(r"\\[a-zA-Z]+|\\;", " ", key)
    is_prose = len(_WORD.findall(bare)) > 2 and not _DIGITS.search(bare) and phrase_in(key) is None
    return not is_prose and "ⓑ" not in key


def may_be(value: Value, key: str) -> bool:
    """False only if the value is no answer, or differs from the key in kind, size or every numeral."""
    if not value.is_answer:
        return False
    if (number := plain_number(key)) is not None:
        if isinstance(value, Written):
            return True
        is_single = isinstance(value, Number | Numbers | Solution) and len(value.parts) == 1
        return is_single and bool(value.parts[0].is_Rational) and value.parts[0] == number
    if isinstance(value, Number) and value.expr.is_Rational and re.search(r"\\sqrt|\\pi|\\begin|\\infty", key):
        return False
    if not value.can_answer():
        return False
    wanted, written = set(_DIGITS.findall(f"{key} {_THOUSANDS.sub('', key)}")), set(_DIGITS.findall(value.tex()))
    is_plain = re.search(r"[.%]|\\frac\s*\d|,\\!|\d\s*\\d?frac", key) is None and not isinstance(value, Region)
    return bool(wanted & written) or not (wanted and written and is_plain)
