"""Multiple choice: the options that an answer picks."""

import re

from nms.grading.equivalence import equivalent, is_written_alike
from nms.grading.readings.answers import readings_of, tidied
from nms.grading.readings.printed import lettered_parts
from nms.reading.labels import plain_labels

_PICKED = re.compile(
    r"(?s)(?i:(?:option|choice|选项?)\s*)?(?:(?P<letters>\(?[A-J]\)?(?:(?:[\s,;、]|and|or|和|或)*\(?[A-J]\)?)*|\(?[a-j]\)?)[.。]?"
    r"|(?:\((?P<bracketed>[A-Ja-j])\)|(?P<letter>[A-J])(?:[.:、)]|,(?= [a-z])|(?= \()))[\\\s:]*(?P<value>.+))"
)


def picked(answer: str, options: dict[str, str]) -> frozenset[str] | None:
    """The letters that an answer names, or whose value it gives. Empty if its letter and its value disagree."""
    plain = plain_labels(answer).strip().strip("$ ")
    # An option may itself be letters, as the segment AB is, and (a) may begin an answer in parts.
    is_value = plain in options.values() and plain not in options
    found = None if is_value or lettered_parts(tidied(answer)) else _PICKED.fullmatch(plain)
    if found and found["letters"]:
        letters = frozenset(re.findall("[A-J]", re.sub("and|or", "", found["letters"]).upper()))
        if not options or letters <= options.keys() or len(letters) == 1:
            return letters
    if found and found["value"]:
        letter = (found["bracketed"] or found["letter"]).upper()
        value = re.sub(r"\A\(([^(),]*)\)\.?\Z", r"\1", found["value"])
        return frozenset(letter) if _agrees(letter, value, options) else frozenset()
    by_value = options_with_value(answer, options)
    return by_value if len(by_value) == 1 else None


def picked_value(answer: str, options: dict[str, str]) -> str:
    """The answer, with the values of any options that it picks in place of their letters."""
    letters = picked(answer, options) if options else None
    return ", ".join(options.get(letter, letter) for letter in sorted(letters)) if letters else answer


def _agrees(letter: str, value: str, options: dict[str, str]) -> bool:
    """Words after a letter may explain it. A formula must be its option's, and another label is a second choice."""
    if fitting := options_with_value(value, options):
        return letter in fitting
    are_formulas = all(any(each.tree for each in readings_of(text)) for text in (value, options.get(letter, "")))
    return not are_formulas and not re.search(r"\([A-J]\)|(?:or|,) [A-J]\b", value)


def options_with_value(answer: str, options: dict[str, str]) -> frozenset[str]:
    """Options may differ in form alone, so the one that is written alike comes first."""
    alike = frozenset(letter for letter, option in options.items() if is_written_alike(option, answer))
    return alike or frozenset(letter for letter, option in options.items() if equivalent(option, answer))
