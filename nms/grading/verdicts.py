"""The verdict on one answer."""

from dataclasses import dataclass
from typing import Literal

from nms.grading.equivalence import equivalent
from nms.grading.replies import answer_in

Verdict = Literal["right", "wrong form", "wrong", "unreadable"]


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    reason: str


def grade(key: str, given: str, question: str | None = None) -> Grade:
    if not (answer := answer_in(given, question or "")):
        return Grade("unreadable", "No answer was given.")
    return Grade("right", "Right.") if equivalent(key, answer) else Grade("wrong", "This is not the answer.")
