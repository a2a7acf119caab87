"""Multiple choice: the options in a question, and those that an answer picks."""

import re
from functools import lru_cache
from string import ascii_uppercase

from nms.grading.equivalence import equivalent, is_written_alike
from nms.grading.readings.answers import readings_of, tidied
from nms.grading.readings.printed import lettered_parts
from nms.tex.characters import fold_width

_TYPESETTING = re.compile(r"\\(?:text(?:bf|rm)?|math(?:bf|rm))\s*\{\s*(\(?[A-Ja-j][.)]?)\s*\}|\*\*|\\q?quad")
_LABEL = re.compile(r"(?:\A|(?<=[\s$;,。:?)]))(?:\(([A-Ja-j])\)|([A-J])[.:、)]|(?<=\n)([a-j])[.)])")
_SPACING = re.compile(r"\A(?:\s|\\[ ,;\\])+|(?:[\s,;]|\\[ ,;\\]){1,20}\Z")
_PICKED = re.compile(
    r"(?s)(?i:(?:option|choice|选项?)\s*)?(?:(?P<letters>\(?[A-J]\)?(?:(?:[\s,;、]|and|or|和|或)*\(?[A-J]\)?)*|\(?[a-j]\)?)[.。]?"
    r"|(?:\((?P<bracketed>[A-Ja-j])\)|(?P<letter>[A-J])(?:[.:、)]|,(?= [a-z])|(?= \()))[\\\s:]*(?P<value>.+))"
)


def _plain(text: str) -> str:
    return _TYPESETTING.sub(lambda found: found[1] or " ", text).strip()


@lru_cache(maxsize=1 << 12)
def options_in(question: str) -> dict[str, str]:
    """By their capital letters: the last run of labels from A on, if it has at least two."""
    question = _plain(re.sub("[（）．：]", lambda sign: fold_width(sign[0]), question))
    run: list[re.Match[str]] = []
    for label in _LABEL.finditer(question):
        if (letter := "".join(label.groups("")).upper()) == "A":
            run = [label]
        elif run and letter == ascii_uppercase[len(run)] and _style(label) == _style(run[0]):
            run.append(label)
    # Two small letters in brackets are more often the parts of a question.
    if len(run) < (3 if run and run[0][0].islower() else 2):
        return {}
    ends = [label.start() for label in run[1:]] + [len(question)]
    texts = [question[label.end() : end].replace("$", " ") for label, end in zip(run, ends, strict=True)]
    return {letter: _SPACING.sub("", text) for letter, text in zip(ascii_uppercase, texts, strict=False)}


def _style(label: re.Match[str]) -> tuple[int | None, bool]:
    """All of a question's labels are written alike, which tells them from the B) of P(A B)."""
    return label.lastindex, label[0].endswith(")")


def picked(answer: str, options: dict[str, str]) -> frozenset[str] | None:
    """The letters that an answer names, or whose value it gives. Empty if its letter and its value disagree."""
    plain = _plain(answer).strip("$ ")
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
    by_value = _with_value(answer, options)
    return by_value if len(by_value) == 1 else None


def _agrees(letter: str, value: str, options: dict[str, str]) -> bool:
    """Words after a letter may explain it. A formula must be its option's, and another label is a second choice."""
    if fitting := _with_value(value, options):
        return letter in fitting
    are_formulas = all(any(each.tree for each in readings_of(text)) for text in (value, options.get(letter, "")))
    return not are_formulas and not re.search(r"\([A-J]\)|(?:or|,) [A-J]\b", value)


def _with_value(answer: str, options: dict[str, str]) -> frozenset[str]:
    """Options may differ in form alone, so the one that is written alike comes first."""
    alike = frozenset(letter for letter, option in options.items() if is_written_alike(option, answer))
    return alike or frozenset(letter for letter, option in options.items() if equivalent(option, answer))
