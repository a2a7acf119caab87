"""Whether a key and a computed answer say the same. It forgives more than grading does, since either may be loose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import sympy

from nms.checking.findings import Verdict
from nms.grading.equivalence import equivalent
from nms.grading.readings.answers import PARTS, readings_of, tokens_of
from nms.grading.readings.phrases import NO, YES
from nms.grading.values.meanings import (
    INFINITY,
    MINUS_INFINITY,
    Comparison,
    Literal,
    Meaning,
    Ordered,
    Quantity,
    Unordered,
    bare,
    in_unit,
    number_of,
    same,
    same_quantity,
)
from nms.grading.values.rounding import is_a_rounding
from nms.grading.verdicts import grade
from nms.reading.expressions import replaced
from nms.tex.segments import find_formulas

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_ROUGH_PIS = (sympy.Rational(314, 100), sympy.Rational(22, 7))
FEWEST_TOKENS = 4  # Shorter answers resemble each other by chance.
OTHER_VALUE = "The key is not the computed answer."
MOST_SIGNS = 6
_SLIPS = {
    "Check the sign.": "The key has the opposite sign.",
    "Check the unit.": "The key has another unit.",
    "Check the order.": "The key has another order.",
    "Check whether the ends belong to the interval.": "The key differs in which ends belong to the interval.",
    "Part of the answer is missing.": "The key lacks a part of the answer.",
    "It has more values than the answer has.": "The key has more values than the answer.",
}


class Agreement(NamedTuple):
    verdict: Verdict
    reason: str = ""


def agreement(key: str, answer: str, question: str) -> Agreement:
    as_key, as_answer = grade(key, answer, question), grade(answer, key, question)
    if "right" in (as_key.verdict, as_answer.verdict):
        return Agreement("agrees")
    plainer = (each for each in _respellings(key, question) if each != key)
    if "wrong form" in (as_key.verdict, as_answer.verdict) or any(equivalent(each, answer) for each in plainer):
        return Agreement("agrees", "The key has the same value, in another form.")
    pairs = [(own.meaning, other.meaning) for own in readings_of(key) for other in readings_of(answer)]
    if not pairs:
        return Agreement("not checked", "The key cannot be read as mathematics.")
    for is_alike, reason in (
        (_is_rounded, "The key is rounded otherwise."),
        (_is_same_for_positive_letters, "The key holds where its letters are positive."),
    ):
        if any(same(*pair, is_alike) for pair in pairs):
            return Agreement("agrees", reason)
    if any(same(*pair, _is_same_in_percent) for pair in pairs):
        return Agreement("not checked", "The key and the answer differ only in a percent sign.")
    is_labelled_slip = r"\text" in answer and _differ_in_one_number(key, answer)
    if is_labelled_slip or (r"\sum" not in key + answer and any(_are_comparable(*pair, question) for pair in pairs)):
        return Agreement("differs", _SLIPS.get(as_answer.reason, OTHER_VALUE))
    return Agreement("not checked", "The key is another kind of answer, so the question may ask for something else.")


def _respellings(key: str, question: str) -> Iterator[str]:
    """Ways of putting it that would not do for a pupil, but that a book allows itself."""
    key = key.strip("$ .")
    yield "=".join(reversed(key.split("=")))
    yield re.sub(r"(?i)\A(?:\\text\{)?none\}?\Z", "0", key)
    if re.search("undefined|exclu|无意义", question):
        yield re.sub(r"\\neq?(?![a-z])|≠", "=", key)
    unit = re.fullmatch(r"([-+\d.,]+) ?([a-zA-Z]{1,3})", key)
    has_units = re.search(r"\d[$ ]*[a-zA-Z米克升]", question)
    if unit and has_units and set(unit[2]).isdisjoint("".join(find_formulas(question, bare=True))):
        yield unit[1]


def _is_rounded(key: Quantity, answer: Quantity) -> bool:
    """Perhaps with π as at school."""
    rough = (replace(answer, expression=replaced(answer.expression, {sympy.pi: each})) for each in _ROUGH_PIS)
    return any(same_quantity(each, key) or is_a_rounding(each, key) for each in (answer, *rough))


def _is_same_for_positive_letters(key: Quantity, answer: Quantity) -> bool:
    sizes = {letter: sympy.Abs(letter) for each in (key, answer) for letter in each.expression.free_symbols}
    return same_quantity(*(replace(each, expression=replaced(each.expression, sizes)) for each in (key, answer)))


def _is_same_in_percent(key: Quantity, answer: Quantity) -> bool:
    first, second = number_of(key.expression), number_of(in_unit(answer, key.unit))
    is_marked = any(each.expression.has(sympy.Pow(100, -1, evaluate=False)) for each in (key, answer))
    return bool(is_marked and first and second and first / second in (100, Fraction(1, 100)))


def _are_comparable(key: Meaning, answer: Meaning, question: str) -> bool:
    """A slip in a key seldom changes its kind or its letters, and a misreading of the question mostly does."""
    own, other = ([*_leaves(each)] for each in (key, answer))
    if any(isinstance(each, Literal) for each in own + other):
        return bool(own and other) and all(each in (YES, NO) for each in own + other)
    if _count_of_parts(key) != _count_of_parts(answer):
        return False
    own_letters, other_letters = map(_letters, (own, other))
    is_foreign = own_letters - other_letters - {"C", *"".join(find_formulas(question, bare=True))}
    if any(len(name) == 1 for name in is_foreign) or (not own_letters and isinstance(bare(answer), Quantity)):
        return True
    return own_letters == other_letters and (len(own) == len(other) or not own_letters)


def _count_of_parts(meaning: Meaning) -> int:
    return len(value.items) if isinstance(value := bare(meaning), Ordered) and value.kind == PARTS else 1


def _letters(leaves: list[Meaning]) -> set[str]:
    return {
        str(name) for each in leaves if isinstance(each, Quantity | Comparison) for name in each.expression.free_symbols
    }


def _leaves(meaning: Meaning) -> Iterator[Meaning]:
    """Its quantities, relations and words."""
    if isinstance(value := bare(meaning), Ordered | Unordered):
        yield from (leaf for item in value.items for leaf in _leaves(item))
    elif value not in (INFINITY, MINUS_INFINITY):
        yield value


def _differ_in_one_number(key: str, answer: str) -> bool:
    """Of several, whatever the words between them."""
    own, other = (_NUMBER.findall("".join(tokens_of(each))) for each in (key, answer))
    return len(own) == len(other) > 1 and sum(first != second for first, second in zip(own, other, strict=True)) == 1


def is_distinctive(answer: str) -> bool:
    return len(_signs_of(answer)) >= FEWEST_TOKENS


def _signs_of(answer: str) -> str:
    """A character for each digit, letter, sign and command."""
    return "".join(token[1:2] if token[0] == "\\" else token for token in tokens_of(answer) if token not in "{}()")


def has_one_wrong_digit(key: str, answer: str) -> bool:
    """Whether the two are typed alike but for that."""
    own, other = _signs_of(key), _signs_of(answer)
    changed = [first + second for first, second in zip(own, other, strict=False) if first != second]
    return len(own) == len(other) and len(changed) == 1 and changed[0].isdigit()


def has_one_wrong_sign(key: str, answer: str, question: str) -> bool:
    """Whether another sign in one place would make the key right."""
    signs = list(re.finditer("[-−+]", key))[:MOST_SIGNS]
    mended = [key[: each.start()] + ("-" if each[0] == "+" else "+") + key[each.end() :] for each in signs]
    return any(grade(each, answer, question).verdict == "right" for each in (*mended, f"-{key.strip('$')}"))
