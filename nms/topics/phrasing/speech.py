"""The wording of a casual question. In a phrase, `[a|b|]` is a, b or nothing, and `$...$` is a formula."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nms.topics.phrasing.asides import CLOSERS, OPENERS
from nms.topics.phrasing.drafts import Language, Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.keyboard import with_typed_formulas


class Request(NamedTuple):
    """A question before its wording is chosen. A way is empty in a language that does not have it."""

    answer: str
    ways: Sequence[Phrase]
    sketch: str  # The program that answers it, with `_` for any given.


PLEASE = "[|||||||[please|pls|can you|could you|would you|help me|how do i|how to|i need to|i want to|show me how to]]"
_RARE_FIND = "[figure out|get|give|state|identify|obtain|write down|name]"
_FIND = f"{PLEASE} [find|find|find|find|calculate|compute|determine|work out|{_RARE_FIND}|{_RARE_FIND}]"
FIND = f"[{_FIND}|{_FIND}|what is|[what's|whats|tell me|give me|i need|i'd like to know|do you know]]"
FIND_ALL = f"[{_FIND}|{_FIND}|what are|[list|tell me|give me|i need|i'm looking for|do you know]]"
GIVEN = "[given|for|consider|take|i have|we have|here is|look at]"
IF = "[if|if|given|given that|suppose|assume|say|we know that]"
THEN = "[,|,|.|;]"

PLEASE_ZH = "[|||||请|帮我|[请帮我|麻烦|请你|你能不能|帮忙|怎么|如何|我想]]"
FIND_ZH = f"{PLEASE_ZH}[求|求|求|求出|求一下|计算|算一下|算出|写出|找出|给出|确定]"
IS_ZH = "[是多少|是多少|是什么|等于多少|为多少|是几|等于几|为|是|怎么求|怎么算]"
IF_ZH = "[已知|已知|若|设|如果|假设|给定|对于|]"

_IS_QUESTION = re.compile(
    r"\b(?:what|how|where|which|(?:can|could|would|do) you)|多少|什么|几|怎么|如何|哪|何值|能不能"
)
_PIECE = re.compile(r"[\[|\]]|(?:[^\[|\]$]+|\$[^$]*\$)+")
_STRAY_SPACE = re.compile(r"(?<=[ \n]) | +(?=[,.;:?\n](?!\.))")
_CAPITAL = re.compile(r"\$[^$]*\$|(?:^|(?<=[.!?] ))[a-z]|\bi\b")


def asking(goal: Phrase, subject: Phrase, find: str = FIND) -> list[Phrase]:
    """Ways to ask for something that a subject has, such as the roots of an equation."""
    (what, what_zh), (it, it_zh) = goal, subject
    its = "the" if " of " in what else "[its|the]"
    return [
        (f"{find} the {what} [of|of|for] {it}", f"{FIND_ZH}{it_zh}的{what_zh}"),
        (f"{find} [the|the|] {what} of {it}", f"{it_zh}的{what_zh}{IS_ZH}"),
        (f"{GIVEN} {it}{THEN} {find} {its} {what}", f"{IF_ZH}{it_zh}，{FIND_ZH}[它的|其|]{what_zh}"),
        (f"{it}{THEN} [{find} {its}|] {what}", f"{it_zh}，[它的|则其|]{what_zh}[{IS_ZH}|]"),
        (f"{what}[ of| of|:] {it}", f"{it_zh}[的|的| ]{what_zh}"),
    ]


def telling(verb: Phrase, subject: Phrase) -> list[Phrase]:
    """Ways to have something done to a subject."""
    (do, do_zh), (it, it_zh) = verb, subject
    return [
        (f"{PLEASE} {do} {it}", f"{PLEASE_ZH}{do_zh}{it_zh}"),
        (f"{PLEASE} {do}[ {it}| {it}|[| this| the following]: {it}]", f"{PLEASE_ZH}{do_zh}[|一下|：| ]{it_zh}"),
        (f"[{GIVEN}|] {it}{THEN} {PLEASE} {do} [it|this|]", f"{it_zh}，{PLEASE_ZH}{do_zh}[|一下]"),
    ]


def given_that(facts: Phrase, goal: Phrase) -> list[Phrase]:
    """Ways to ask for something that follows from some facts."""
    (known, known_zh), (what, what_zh) = facts, goal
    ways = [
        (f"[{IF}|{IF}|] {known}{THEN} {FIND} {what}", f"{IF_ZH}{known_zh}，{FIND_ZH}{what_zh}"),
        (f"if {known}, [|then] what is {what}", f"{IF_ZH}{known_zh}，[|则|那么]{what_zh}{IS_ZH}"),
        (f"{FIND} {what} [if|when|given|given that] {known}", f"{IF_ZH}{known_zh}，{FIND_ZH}{what_zh}"),
    ]
    return [(english * bool(what), chinese * bool(what_zh)) for english, chinese in ways]


def say(request: Request, language: Language, draw: Draw) -> str:
    """One wording. Some writers keep to capitals and a final stop, and some to TeX."""
    phrase = draw.choice([way[language] for way in request.ways if way[language]])
    opener = OPENERS[language] if draw.chance(0.17) else ""
    closer = CLOSERS[language] if draw.chance(0.17) and not re.search(r"\?|__", phrase) else ""
    text = tidied(choose(opener + phrase + closer, draw), capitalise=False)
    if draw.chance():
        stops = ".?" if language is Language.ENGLISH else "。？"
        text += "" if text.endswith("?") else stops[bool(_IS_QUESTION.search(text))]
        text = tidied(text, capitalise=True)
    return text if draw.chance(0.4) else with_typed_formulas(text, language, draw)


def tidied(text: str, capitalise: bool) -> str:
    text = _STRAY_SPACE.sub("", text).strip()
    return _CAPITAL.sub(lambda match: match[0] if "$" in match[0] else match[0].upper(), text) if capitalise else text


def choose(phrase: str, draw: Draw) -> str:
    """A phrase with one alternative taken from each pair of brackets."""
    open_choices = [[""]]
    for piece in _PIECE.findall(phrase):
        if piece == "[":
            open_choices.append([""])
        elif piece == "|":
            open_choices[-1].append("")
        else:
            taken = draw.choice(open_choices.pop()) if piece == "]" else piece
            open_choices[-1][-1] += taken
    ((text,),) = open_choices
    return text
