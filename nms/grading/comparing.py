"""The verdict on one reading of an answer against one reading of its key: its value first, and then its form."""

import re
from fractions import Fraction

from nms.grading.constants import compare_general
from nms.grading.division import gives, is_division
from nms.grading.families import family_of
from nms.grading.forms.rules import fault_in_form
from nms.grading.forms.terms import is_sum
from nms.grading.grades import RIGHT, Grade
from nms.grading.instruction import Instruction
from nms.grading.mistakes import mistake_in
from nms.grading.readings.answers import Reading
from nms.grading.values.meanings import Claim, Quantity, Unordered, bare, same
from nms.grading.values.rounding import Nearness

_ASKS_FOR_AN_ORDER = (
    r"in order(?! to| for)|\border (?:the|each|these|from)|(?:as|des|in|de)c(?:end|reas)ing order|\bsort\b"
    r"|(?:least|smallest|greatest|largest) to|(?:first|next) \w+ terms|respectively"
    "|从[小大]到[小大]|排序|依次|分别[是为]"
)


def compare(key: Reading, given: Reading, question: Instruction, integers: set[str]) -> Grade:
    """`integers` are the letters that the key or the answer declares to be."""
    near = Nearness(question.precision, Fraction(1, 100 if "%" in key.tex else 1))
    if same(key.meaning, given.meaning, near.is_right):
        if not _is_in_order(key, given, question, near):
            return Grade("wrong", "Check the order.")
        fault = _fault_in_unit(key, given, question) or fault_in_form(key, given, question)
        return Grade("wrong form", fault) if fault else RIGHT
    if near.asked and same(key.meaning, given.meaning, near.is_rounded_elsewhere):
        return Grade("wrong form", "Round it to the place that is asked for.")
    found = _as_division(key, given, question) or _with_free_symbols(key, given, question, integers)
    return found or Grade("wrong", mistake_in(key.meaning, given.meaning))


def _is_in_order(key: Reading, given: Reading, question: Instruction, near: Nearness) -> bool:
    """A list has an order only if the question gives it one."""
    right, own = bare(key.meaning), bare(given.meaning)
    if not isinstance(right, Unordered) or not isinstance(own, Unordered) or not question.says(_ASKS_FOR_AN_ORDER):
        return True
    is_named = all(isinstance(item, Claim) for item in (*right.items, *own.items))
    return is_named or all(same(*pair, near.is_right) for pair in zip(right.items, own.items, strict=False))


def _fault_in_unit(key: Reading, given: Reading, question: Instruction) -> str | None:
    right, own = bare(key.meaning), bare(given.meaning)
    if not isinstance(right, Quantity) or not isinstance(own, Quantity) or right.unit == own.unit:
        return None
    is_converted = not same(Quantity(right.expression), Quantity(own.expression))
    # A bare angle is in radians.
    is_asked = question.says(r"\bconvert|换算") or (right.unit or "rad") in question.units
    return "Give it in the unit that is asked for." if is_converted and is_asked and not right.estimate else None


def _as_division(key: Reading, given: Reading, question: Instruction) -> Grade | None:
    """Of polynomials, quotient + remainder / divisor is as good as the two apart."""
    if is_division(key) and gives(key, given, question):
        is_divided = _has_letters(given) and given.tree and is_sum(given.tree)
        return RIGHT if is_divided else Grade("wrong form", "Give a quotient and a remainder.")
    if is_division(given) and gives(given, key, question):
        is_welcome = _has_letters(key) or question.says("remainder|余")
        return RIGHT if is_welcome else Grade("wrong form", "Give it as one number.")
    return None


def _has_letters(reading: Reading) -> bool:
    return isinstance(value := bare(reading.meaning), Quantity) and bool(value.expression.free_symbols)


def _with_free_symbols(key: Reading, given: Reading, question: Instruction, integers: set[str]) -> Grade | None:
    if not (key.tree and given.tree and re.search(r"(?<![\\a-z])[a-zA-Z]", key.tex)):
        return None
    family = family_of(key, integers, question)
    if family and (own := family_of(given, integers, question)) and family.equals(own):
        return RIGHT
    if general := compare_general(key.meaning, given.meaning, question):
        return RIGHT if general == "same" else Grade("wrong form", "Add the constant of integration.")
    return None
