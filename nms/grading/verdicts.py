"""Grades a reply: finds its answer, reads that in every way, and gives it the benefit of the doubt."""

import re
from collections.abc import Iterable, Iterator

from nms.grading.comparing import compare
from nms.grading.equivalence import is_written_alike
from nms.grading.grades import RIGHT, Grade
from nms.grading.instruction import Instruction, read_instruction
from nms.grading.mistakes import WRONG
from nms.grading.options import picked
from nms.grading.readings.answers import PARTS, SENTENCE, WORDS, Reading, readings_of, tidied
from nms.grading.readings.phrases import phrase_in
from nms.grading.readings.printed import declared_integers, parts_of
from nms.grading.replies.boxed import BOX
from nms.grading.replies.boxes import boxed_answer
from nms.grading.replies.final import answer_in
from nms.grading.spans import span_alike
from nms.grading.values.meanings import Literal, Ordered, same
from nms.grading.variants import variants_of
from nms.reading.labels import options_in
from nms.tex.limits import MAX_FORMULA_LENGTH, MAX_TEXT_LENGTH

_UNREADABLE = Grade("unreadable", "This cannot be read as an answer. Check its brackets and signs.")
_LETTER = re.compile(r"\W*(?:\\text\w*\W+)?[A-E]\W*")


def grade(key: str, given: str, question: str | None = None) -> Grade:
    """Judges `given`, which may be a whole reply. The question says which form is wanted, and holds any options."""
    key, given, asked = _text(key), _text(given), read_instruction(_text(question))
    if is_written_alike(key, given):
        return RIGHT
    if len(key) <= MAX_TEXT_LENGTH and BOX.search(key):
        key = boxed_answer(key, asked.text)
    if not (answer := answer_in(given, asked.text)):
        return Grade("unreadable", "No answer was found.")
    if max(len(key), len(answer)) > MAX_FORMULA_LENGTH:
        return Grade("unreadable", "This is too long to read.")
    # A key that was cut from a book's list may keep its comma.
    return _by_option(key, answer, asked) or _judge(re.sub(r"(?<!\\),\s*\Z", "", key), answer, asked)


def _text(value: object) -> str:
    """A table's cell may hold a number, or nothing."""
    return "" if value is None or value != value else str(value)


def _by_option(key: str, answer: str, question: Instruction) -> Grade | None:
    """None unless the key stands for an option. An answer that is no option is set against that option's value."""
    _, options = options_in(question.text)
    if not (options or _LETTER.fullmatch(key)) or not (right := picked(key, options)):
        return None
    own = picked(answer, options)
    if own is None:
        is_one_letter = _LETTER.fullmatch(key) and options.keys() >= right
        return _judge(options[min(right)], answer, question) if is_one_letter else None
    if own == right:
        return RIGHT
    if not own:
        return Grade("wrong", "This does not pick one option: its letter and its value disagree.")
    return Grade("wrong", "Part of the answer is missing." if own < right else "This is not the right option.")


def _judge(key: str, answer: str, question: Instruction) -> Grade:
    if is_written_alike(key, answer) or span_alike(key, answer, question):
        return RIGHT
    best = _best(_grades(key, answer, question))
    for variant in variants_of(key, answer, question) if best != RIGHT else ():
        other = _best(_grades(*variant, question))
        if other.verdict in ("right", "wrong form"):
            best = _best([best, other])
    return best


def _best(grades: Iterable[Grade]) -> Grade:
    """Among equals, one with a particular reason is best."""
    found = []
    for each in grades:
        if each == RIGHT:
            return each
        found.append(each)
    return min(found, key=lambda each: (each.rank, each.reason == WRONG), default=_UNREADABLE)


def _grades(key: str, answer: str, question: Instruction) -> Iterator[Grade]:
    """One for each way to read the two."""
    if not readings_of(key):
        yield Grade("unreadable", "The key cannot be read, so a teacher must mark this answer.")
    for right in readings_of(key):
        for own in readings_of(answer):
            if _is_in_parts(right) and _is_in_parts(own):
                yield _by_parts(parts_of(tidied(key)), parts_of(tidied(answer)), question)
            elif _is_prose(own) and not (_is_prose(right) or phrase_in(answer) or same(right.meaning, own.meaning)):
                yield _UNREADABLE
            else:
                yield compare(right, own, question, declared_integers(key) | declared_integers(answer))


def _is_prose(reading: Reading) -> bool:
    meaning = reading.meaning
    if isinstance(meaning, Literal):
        return len(meaning.text) > 3 and meaning.text.isalpha()
    return isinstance(meaning, Ordered) and meaning.kind in (WORDS, SENTENCE)


def _is_in_parts(reading: Reading) -> bool:
    return reading.tree is None and isinstance(reading.meaning, Ordered) and reading.meaning.kind == PARTS


def _by_parts(keys: list[str], answers: list[str], question: Instruction) -> Grade:
    if len(keys) != len(answers):
        return Grade("wrong", f"The answer has {len(keys)} parts, and this has {len(answers)}.")
    grades = [_judge(key, answer, question) for key, answer in zip(keys, answers, strict=True)]
    number, worst = max(enumerate(grades, start=1), key=lambda each: each[1].rank)
    if worst == RIGHT:
        return worst
    return Grade("wrong" if worst.verdict == "unreadable" else worst.verdict, f"Part {number}: {worst.reason}")
