"""Finds the problem that a heading or a cell names: by its id, as `Q1`, or by its text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from nms.data.files.choices import without_options
from nms.data.files.ids import whole_id
from nms.data.problem import Problem

_WORD = r"(?:q|p|question|problem|exercise|task|item|no|nr|frage|aufgabe|response|answer|antwort|第|题目?|问题)"
_NUMBERED = re.compile(
    rf"{_WORD}?[\s_.#-]*0*(?P<number>\d+(?:\.\d+)*[a-z]?)\s*题?(?:[.:)、]|\s*[(\[][^()\[\]]*[)\]])?", re.IGNORECASE
)
_BEFORE_TEXT = re.compile(
    rf"(?P<label>{_WORD}?\s*\d+\s*题?)(?:[:)、]|\.(?!\d)|\s-\s)\s*(?P<text>.+)", re.IGNORECASE | re.DOTALL
)


class Labels:
    def __init__(self, problems: Sequence[Problem]) -> None:
        self.keys = {problem.id: problem.answer for problem in problems}
        self._numbers = _unambiguous([(_number(problem.id), problem.id) for problem in problems])
        # Of several problems with one text, any will do.
        texts = {_key(problem.text): problem for problem in reversed(problems)}
        stems = [(_key(without_options(problem.text)[0]), problem.id) for problem in texts.values()]
        self._texts = _unambiguous(stems) | {key: problem.id for key, problem in texts.items()}
        self.by_id, self.by_text = cache(self._by_id), cache(self._by_text)

    def find(self, label: str) -> str | None:
        return self.by_id(label) or self.by_text(label)

    def by_leading_number(self, label: str) -> str | None:
        """For `3. Solve ...` where a form has reworded the text."""
        return self.by_id(parts["label"]) if (parts := _BEFORE_TEXT.fullmatch(_plain(label))) else None

    def _by_id(self, label: str) -> str | None:
        return label if label in self.keys else self._numbers.get(_number(label))

    def _by_text(self, label: str) -> str | None:
        parts = _BEFORE_TEXT.fullmatch(_plain(label))
        return self._texts.get(_key(label)) or (self._texts.get(_key(parts["text"])) if parts else None)


def looks_like_problem(heading: str) -> bool:
    """Whether a heading that names no problem of the bank seems to name one of another."""
    return bool(_NUMBERED.fullmatch(_plain(heading)) or re.search(r"[$=]|\d.*[?？.。]\Z", heading))


def _plain(label: str) -> str:
    return unicodedata.normalize("NFKC", label).strip()


def _number(label: str) -> str:
    label = whole_id(_plain(label).casefold())
    return numbered["number"] if (numbered := _NUMBERED.fullmatch(label)) else label


def _key(text: str) -> str:
    """A form shows no dollar signs, and the bank's decimal commas have become points."""
    return re.sub(r"[\s$]|\\[()]", "", re.sub(r"(?<=\d),(?=\d)", ".", _plain(text))).rstrip(".。*")


def _unambiguous(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    counts = Counter(key for key, _ in pairs)
    return {key: name for key, name in pairs if key and counts[key] == 1}
