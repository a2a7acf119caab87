"""Finds the final answer, in a cell of its own or at the end of a worked solution."""

import re

from nms.grading.replies.boxed import BOX
from nms.grading.replies.boxes import boxed_answer

_MARKED = re.compile(r"(?:^|\s)#### *([^\n#]+)\Z")  # As GSM8K ends its solutions.
_TEX_WORDS = re.compile(r"\\(?:text\w*|mbox|mathrm|begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|sqrt|sin|cos|tan|log|exp")
_WORKING = re.compile(r"[^\W\d_]{3,}|[\n解故得∴∵]|=.*=")


def final_answer(answer: str, solution: str, question: str = "") -> str:
    """The answer cell wins over the solution. The result is empty if neither gives an answer."""
    if not answer:
        if (marked := _marked_answer(solution, question)) is not None:
            return marked
        # A column called Solution often holds nothing but the answer.
        return "" if _has_working(solution) else solution
    if len(BOX.findall(answer)) > 1 and not _has_working(answer):  # An answer in several parts.
        return answer
    marked = _marked_answer(answer, question)
    return answer if marked is None else marked


def _marked_answer(solution: str, question: str) -> str | None:
    if marked := _MARKED.search(solution):
        solution = marked[1].strip()
    if BOX.search(solution):
        return boxed_answer(solution, question)
    return solution if marked else None


def _has_working(text: str) -> bool:
    return _WORKING.search(_TEX_WORDS.sub(" ", text)) is not None
