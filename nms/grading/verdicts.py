"""The verdict on one answer: its value first, and then its form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from nms.grading import meanings
from nms.grading.answers import PARTS, SENTENCE, WORDS, Reading, readings_of, tidied
from nms.grading.boxed import BOX
from nms.grading.boxes import boxed_answer
from nms.grading.constants import compare_general
from nms.grading.division import gives, is_division
from nms.grading.equivalence import is_written_alike
from nms.grading.families import family_of
from nms.grading.forms import fault_in_form
from nms.grading.meanings import Ordered, Quantity, bare, same
from nms.grading.mistakes import WRONG, mistake_in
from nms.grading.options import options_in, picked
from nms.grading.phrases import phrase_in
from nms.grading.printed import declared_integers, parts_of
from nms.grading.question import Question, read_question
from nms.grading.replies import answer_in
from nms.grading.rounding import Nearness
from nms.grading.variants import variants_of
from nms.tex.limits import MAX_FORMULA_LENGTH

Verdict = Literal["right", "wrong form", "wrong", "unreadable"]
_BEST_FIRST = ("right", "wrong form", "wrong", "unreadable")
_ASKS_FOR_A_UNIT = r"convert|express|(?:how many|(?:answer|is|it|[0-9a-z]) (?:in|to|into)) (?:square |cubic )?[a-z]+[.?,) ]|换算|多少|=\s*[(_\\]"


@dataclass(frozen=True)
class Grade:
    """`reason` is one line that a pupil may see. It never gives the key away."""

    verdict: Verdict
    reason: str


RIGHT = Grade("right", "Right.")


def grade(key: str, given: str, question: str | None = None) -> Grade:
    """Judges `given`, which may be a whole reply. The question says which form is wanted, and holds any options."""
    key, given, asked = _text(key), _text(given), read_question(_text(question))
    if BOX.search(key[: 10 * MAX_FORMULA_LENGTH]):
        key = boxed_answer(key, asked.text)
    key = key.strip().removesuffix(",") if not key.rstrip().endswith("\\,") else key
    if is_written_alike(key, given):
        return RIGHT
    if not (answer := answer_in(given, asked.text)):
        return Grade("unreadable", "No answer was found.")
    if max(len(key), len(answer)) > MAX_FORMULA_LENGTH:
        return Grade("unreadable", "This is too long to read.")
    return _choice(key, answer, asked) or _judge(key, answer, asked)


def _text(value: object) -> str:
    """A table's cell may hold a number, or nothing."""
    return "" if value is None or value != value else str(value)


def _choice(key: str, answer: str, question: Question) -> Grade | None:
    options = options_in(question.text)
    right = picked(key, options) if options or re.fullmatch(r"\W*(?:\\text\w*\W+)?[A-E]\W*", key) else None
    if not right or (own := picked(answer, options)) is None:
        is_letter = right and len(right) == 1 and options.keys() >= right and not picked(key, {}) is None
        return _judge(options[min(right or "")], answer, question) if is_letter else None
    if own == right:
        return RIGHT
    if not own:
        return Grade("wrong", "The letter and the value belong to different options.")
    return Grade("wrong", "Part of the answer is missing." if own < right else "This is not the right option.")


def _judge(key: str, answer: str, question: Question) -> Grade:
    if is_written_alike(key, answer):
        return RIGHT
    best = _best(_grades(key, answer, question))
    for variant in variants_of(key, answer, question) if best.verdict != "right" else ():
        other = _best(_grades(*variant, question))
        best = _best(iter([best, other])) if other.verdict in ("right", "wrong form") else best
    return best


def _best(grades: Iterator[Grade]) -> Grade:
    """An ambiguous answer gets the benefit of the doubt. Among equals, one with a particular reason is best."""
    found = []
    for each in grades:
        if each.verdict == "right":
            return each
        found.append(each)
    return min(found, key=lambda each: (_BEST_FIRST.index(each.verdict), each.reason == WRONG))


def _grades(key: str, answer: str, question: Question) -> Iterator[Grade]:
    """One for each way to read the two."""
    keys, answers = readings_of(key), readings_of(answer)
    if not keys:
        yield Grade("unreadable", "The key cannot be read, so a teacher must mark this answer.")
    elif not answers or (all(map(_is_prose, answers)) and not phrase_in(answer) and not any(map(_is_prose, keys))):
        yield Grade("unreadable", "This cannot be read as an answer. Check its brackets and signs.")
    for right in keys:
        for own in answers:
            if _is_in_parts(right) and _is_in_parts(own):
                yield _by_parts(parts_of(tidied(key)), parts_of(tidied(answer)), question)
            elif _is_prose(own) and not _is_prose(right) and not phrase_in(answer):
                yield Grade("unreadable", "This cannot be read as an answer.") if not same(right.meaning, own.meaning) else RIGHT
            else:
                yield _compare(right, own, question, declared_integers(key) | declared_integers(answer))


def _is_prose(reading: Reading) -> bool:
    meaning = reading.meaning
    if isinstance(meaning, meanings.Literal):
        return len(meaning.text) > 3 and meaning.text.isalpha()
    return isinstance(meaning, Ordered) and meaning.kind in (WORDS, SENTENCE)


def _is_in_parts(reading: Reading) -> bool:
    return reading.tree is None and isinstance(reading.meaning, Ordered) and reading.meaning.kind == PARTS


def _by_parts(keys: list[str], answers: list[str], question: Question) -> Grade:
    if len(keys) != len(answers):
        return Grade("wrong", f"The answer has {len(keys)} parts, and this has {len(answers)}.")
    grades = [_judge(key, answer, question) for key, answer in zip(keys, answers, strict=True)]
    number, worst = max(enumerate(grades, start=1), key=lambda each: _BEST_FIRST.index(each[1].verdict))
    if worst.verdict == "right":
        return worst
    return Grade("wrong" if worst.verdict == "unreadable" else worst.verdict, f"Part {number}: {worst.reason}")


def _compare(key: Reading, given: Reading, question: Question, integers: set[str]) -> Grade:
    near = Nearness(question.precision, Fraction(1, 100 if "%" in key.tex else 1))
    if same(key.meaning, given.meaning, near.is_right):
        fault = _fault_in_unit(key, given, question) or fault_in_form(key, given, question)
        return Grade("wrong form", fault) if fault else RIGHT
    if near.asked and same(key.meaning, given.meaning, near.is_rounded_elsewhere):
        return Grade("wrong form", "Round it to the place that is asked for.")
    if is_division(key) and gives(key, given, question):
        is_divided = given.tree and given.tree.content in "+-" and any(map(str.isalpha, re.sub(r"\\[a-z]+", "", given.tex)))
        return RIGHT if is_divided else Grade("wrong form", "Give a quotient and a remainder.")
    if is_division(given) and gives(given, key, question):
        is_wanted = isinstance(whole := bare(key.meaning), Quantity) and whole.expression.free_symbols
        return RIGHT if is_wanted or question.says("remainder|余") else Grade("wrong form", "Give it as one number.")
    if key.tree and given.tree and re.search("[a-zA-Z]", key.tex):
        family = family_of(key, integers, question.letters - integers)
        if family and (own := family_of(given, integers, question.letters - integers)) and family.equals(own):
            return RIGHT
        if general := compare_general(key.meaning, given.meaning, question):
            return RIGHT if general == "same" else Grade("wrong form", "Add the constant of integration.")
    return Grade("wrong", mistake_in(key.meaning, given.meaning))


def _fault_in_unit(key: Reading, given: Reading, question: Question) -> str | None:
    right, own = bare(key.meaning), bare(given.meaning)
    if not isinstance(right, Quantity) or not isinstance(own, Quantity) or right.unit == own.unit:
        return None
    is_angle = "°" in (right.unit, own.unit) and not same(Quantity(right.expression), Quantity(own.expression))
    if is_angle and question.says("radian|degree|弧度|角度"):
        return "Give the angle in the unit that is asked for."
    if right.unit and own.unit and not is_angle and question.says(_ASKS_FOR_A_UNIT):
        return "Give it in the unit that is asked for."
    return None
