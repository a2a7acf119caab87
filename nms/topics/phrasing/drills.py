"""Drills: questions that are drawn from a wording, and teach the planner its program.

A topic's `drills.txt` has lines of `sketch | wording | another wording`, and `@name = one | another` for shared parts.
In a wording, `[a|b]` is a choice, and the givens in backticks are `#0`, `#1` and so on, unless one starts with its
number and a colon. A name with a capital is drawn once for the whole question, and `~` ends a name.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from nms.reading.givens import Given
from nms.reading.question import Question, read_question
from nms.topics.phrasing.asides import CLOSERS, OPENERS, REMARKS
from nms.topics.phrasing.drafts import Language
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.keyboard import with_typed_formulas
from nms.topics.phrasing.speech import choose, tidied

MOST_TRIES = 8
_NAME = re.compile(r"@([A-Za-z]+)~?")
_SLOT = re.compile(r"(¤?)\$\0(?:([0-9]):)?([^$]*)\$")
_NUMBER = re.compile(r"[-+]?[0-9.,]*[0-9][%°]?")
_WORDS = re.compile(r"(?=.*[aeiou]{1}[a-z]|.*wo)[a-z, -]{3,}|[\u3400-\u9fff]+")
_LEAD = "[[in|for] the following [exercises|exercises|exercises|problems],|in [these|the] exercises,|in each case,] "
_SUBJECT = re.compile(r"(?<= of | to |for )(?:the (?:function|curve) )?(\$(?:y|[fgh]\([xt]\))=[^$]+\$)")
_FIRST_STOP = re.compile(r"\A(?:[^$]|\$[^$]*\$)*?[.?](?= |\Z)")


class Drill(NamedTuple):
    sketch: str
    wording: str


class Slot(NamedTuple):
    text: str
    before: str


class Lesson(NamedTuple):
    text: str
    program: str


@cache
def _read() -> tuple[list[Drill], dict[str, list[str]]]:
    drills, parts = [], {}
    for file in sorted(Path(__file__).parents[1].rglob("drills.txt")):
        for line in re.sub(r"\n +", " ", file.read_text(encoding="utf-8")).splitlines():
            if named := re.fullmatch(r"@(\w+) = (.*)", line):
                assert named[1] not in parts, f"{file} names @{named[1]} a second time."
                parts[named[1]] = named[2].split(" | ")
            elif line and not line.startswith("# "):
                sketch, *wordings = line.split(" | ")
                drills += [Drill(sketch, wording) for wording in wordings]
    return drills, parts


def all_drills() -> list[Drill]:
    return _read()[0]


def drawn_lessons(size: int) -> list[Lesson]:
    """Each wording takes its turn. One that has run out of new questions is passed over."""
    streams, lessons = [lessons_of(drill) for drill in all_drills()], dict[str, Lesson]()
    while streams and len(lessons) < size:
        drawn = [
            (stream, next((each for each in islice(stream, MOST_TRIES) if each and each.text not in lessons), None))
            for stream in streams
        ]
        lessons |= {lesson.text: lesson for _, lesson in drawn if lesson}
        streams = [stream for stream, lesson in drawn if lesson]
    return list(lessons.values())[:size]


def lessons_of(drill: Drill) -> Iterator[Lesson | None]:
    """Without end. None stands for a draw in which a given cannot be told from another."""
    draw = Draw(drill.wording)
    for _ in count():
        text, slots = worded(drill, draw)
        places = _places(slots, question := read_question(text))
        if draw.chance(0.12):
            typed = with_typed_formulas(text, _language(text), draw)
            is_alike = [each.tree for each in read_question(typed).givens] == [each.tree for each in question.givens]
            text = typed if is_alike else text
        if places is None or question.parts or read_question(text).unread:
            yield None
        else:
            yield Lesson(text, _renumbered(drill.sketch, places))


def _renumbered(sketch: str, places: dict[int, int]) -> str:
    return re.sub(r"#([0-9])", lambda slot: f"#{places[int(slot[1])]}", sketch)


def worded(drill: Drill, draw: Draw) -> tuple[str, dict[int, Slot]]:
    """A question, and its slots."""
    phrase, language = _expanded(drill.wording, draw, {}), _language(drill.wording)
    if language is Language.ENGLISH and draw.chance(0.3):
        phrase = _LEAD + phrase
    elif draw.chance(0.06):
        phrase = OPENERS[language] + phrase
    elif draw.chance(0.06):
        phrase = phrase.rstrip(".。") + CLOSERS[language]
    slots: dict[int, Slot] = {}
    in_tex = draw.chance()

    def shown(slot: re.Match[str]) -> str:
        text = _typeset(slot[3], r"\$" * len(slot[1]), in_tex, draw)
        slots[int(slot[2]) if slot[2] else next(place for place in count() if place not in slots)] = Slot(
            text, _SLOT.sub(r"$\3$", slot.string[: slot.start()])
        )
        return text

    text = _SLOT.sub(shown, choose(re.sub(r"`([^`]*)`", "$\0\\1$", phrase), draw))
    text = _rearranged(text, draw) if language is Language.ENGLISH else text
    return tidied(text, capitalise=draw.chance(0.9)).replace("¤", r"\$"), slots


def _rearranged(text: str, draw: Draw) -> str:
    """A book may state the function before or after what it asks, and add a remark."""
    if (found := _SUBJECT.search(text)) and draw.chance(0.4):
        rest = text.replace(found[0], choose("[the|the given|each|this] function", draw))
        frame = draw.choice(["{1} {0}", "{1} {0}", "a function is given. {1} {0}", "let {0}. {1}", "consider {0}. {1}"])
        text = frame.format(found[1], rest)
    if draw.chance(0.15):
        text = _FIRST_STOP.sub(lambda stop: f"{stop[0]} {choose(REMARKS, draw)}.", text)
    return text


def _language(text: str) -> Language:
    return Language.CHINESE if re.search("[\u3400-\u9fff]", text) else Language.ENGLISH


def _expanded(phrase: str, draw: Draw, fixed: dict[str, str]) -> str:
    def part(found: re.Match[str]) -> str:
        if found[1] in fixed:
            return fixed[found[1]]
        text = _expanded(draw.choice(_read()[1][found[1]]), draw, fixed)
        return fixed.setdefault(found[1], text) if found[1][0].isupper() else text

    return _NAME.sub(part, phrase)


def _typeset(given: str, currency: str, in_tex: bool, draw: Draw) -> str:
    if _WORDS.fullmatch(given) or (
        not in_tex and (_NUMBER.fullmatch(given) or (given.islower() and len(given) == 1 and draw.chance()))
    ):
        return "¤" * bool(currency) + given
    if "，" in given or (given.count(", ") > 1 and given[0] not in r"([\{" and draw.chance(0.4)):
        comma = draw.choice("，，、") if "，" in given else ", "
        return comma.join(_typeset(each, "", in_tex, draw) for each in re.split("，|, ", given))
    return "$" + "¤" * bool(currency) + given.replace("%", r"\%") + "$"


def _places(slots: dict[int, Slot], question: Question) -> dict[int, int] | None:
    """The given that each slot became. Equal numbers go by their order."""
    places = {}
    for number, (text, before) in slots.items():
        found = [index for index, given in enumerate(question.givens) if _is_given(given, text)]
        rank = sum(_is_given(given, text) for given in read_question(before).givens) if len(found) > 1 else 0
        if rank >= len(found):
            return None
        places[number] = found[rank]
    return places


def _is_given(given: Given, text: str) -> bool:
    text = text.replace("¤", r"\$")
    alone = read_question(f"${text}$" if len(text) == 1 else f"Take {text} now").givens
    return given.tex == text.strip("$") or (bool(alone) and given.tree == alone[-1].tree)
