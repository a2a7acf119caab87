"""Harmless rewordings of a story. A planner that has understood it writes the same arithmetic for them."""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from nms.planner.arithmetic import ARITHMETIC, is_story
from nms.programs.program import Program
from nms.reading.question import Question, read_question
from nms.topics.phrasing.draw import Draw
from nms.topics.stories.wording.telling import Story
from nms.topics.stories.wording.variants import in_another_order, with_a_distractor


class Rewording(NamedTuple):
    question: Question
    places: list[int]  # For each of its givens, the story's given with the same number.


def rewordings_of(question: Question) -> list[Rewording]:
    """None unless it is a story."""
    if len(question.givens) < 2 or not is_story(question):
        return []
    text = " ".join(f"${text}$" if is_formula else text for text, is_formula in question.pieces)
    story = Story(text, "", "")
    variants = (change(story, Draw(story.text)) for change in (in_another_order, with_a_distractor))
    return [Rewording(own := read_question(each.text), _places(own, question)) for each in variants if each]


def _places(reworded: Question, question: Question) -> list[int]:
    numbers = [given.tex for given in question.givens]
    return [numbers.index(given.tex) if given.tex in numbers else -1 for given in reworded.givens]


def fingerprint(program: Program, places: Sequence[int]) -> str:
    """Alike for programs that differ only in how they arrange sums and products, or in sign, which a check settles."""

    def value(part: Program) -> float:
        if isinstance(part, int):
            return _arbitrary(places[part])
        arguments = [value(each) for each in part[1:]]
        if part[0] in ARITHMETIC and (part[0] != "divide" or arguments[1]):
            return float(ARITHMETIC[part[0]](*arguments))
        return _arbitrary((part[0], sorted(f"{each:.6g}" for each in arguments)))

    return f"{abs(value(program)):.6g}"


def own_places(question: Question) -> list[int]:
    return _places(question, question)


def _arbitrary(name: object) -> float:
    return math.exp(zlib.crc32(repr(name).encode()) / 2**32)
