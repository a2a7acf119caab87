"""A trained model that answers raw text."""

import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from nms.data.problem import Problem
from nms.data.tables import rows_of, side_by_side
from nms.data.tasks import TASKS
from nms.data.tasks.base import Answer, Row
from nms.errors import NMSError
from nms.models.folder import load_model
from nms.storage import digest_of_files
from nms.tex.limits import fault_in_text

# An answer with less confidence is called a guess.
GUESS_BELOW = 0.5

_FEW_WORDS = 2
_RECALLED = {
    "decoder": "it is recalled from the training problems, not computed",
    "nearest": "it is copied from the most similar training problem",
    "most-frequent": "it is the commonest training answer, whatever the problem",
}
# Models share what belongs to the whole process, such as spaCy's parsers and mpmath's precision.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Solution:
    """`confidence` runs from 0 to 1. `steps` holds a program's lines, or a word problem's equation.

    `source` is `program`, `decoder`, `nearest` or `most-frequent`. With no answer, the others are empty or 0.
    `caution` says why the answer is only a guess, and `error` why the problem was not tried. Each is empty otherwise.
    """

    answer: str
    confidence: float
    steps: tuple[str, ...] = ()
    source: str = "decoder"
    caution: str = ""
    error: str = ""

    @classmethod
    def failed(cls, error: str) -> "Solution":
        return cls("", 0.0, source="", error=error)


class Solver:
    """Several threads may call it, and take turns."""

    def __init__(self, folder: Path) -> None:
        self._model, self._task_name = load_model(folder)
        self._task = TASKS[self._task_name]
        self._digest = digest_of_files(folder)
        vocabulary = getattr(self._model, "inputs", None)  # The reference rows have none.
        self._known = frozenset(vocabulary.tokens if vocabulary else ())

    @property
    def digest(self) -> str:
        """A fingerprint of the model's files. It is the same for a copy of them, wherever that lies."""
        return self._digest

    @property
    def task(self) -> str:
        """`formula` or `word`."""
        return self._task_name

    def solve(self, texts: Iterable[str], *, keep_going: bool = False) -> list[Solution]:
        """A solution for each text, in order. A bad text raises `NMSError`, or with `keep_going` gets an `error`."""
        if not keep_going:
            return self._solve(_checked(texts))
        texts = _listed(texts)
        faults = [_fault_in(text) for text in texts]
        solved = iter(self._solve_or_fail([text for text, fault in zip(texts, faults, strict=True) if not fault]))
        return [Solution.failed(f"The problem {fault}") if fault else next(solved) for fault in faults]

    def embed(self, texts: Iterable[str], *, mean: bool = False) -> np.ndarray:
        """(texts, size): the encoder's summary of each problem, or with `mean` the mean of its token states.

        A GRU's summary is its last state, which mostly holds the last words. The mean groups concepts better.
        """
        if not (texts := _checked(texts)):
            return np.empty((0, 0), dtype=np.float32)
        with _ONE_AT_A_TIME:
            return self._model.embed(self._read(texts), mean)

    def _solve_or_fail(self, texts: list[str]) -> list[Solution]:
        """Halves a batch that fails, until the problems at fault stand alone."""
        try:
            return self._solve(texts)
        except Exception as error:
            if half := len(texts) // 2:
                return self._solve_or_fail(texts[:half]) + self._solve_or_fail(texts[half:])
            return [Solution.failed(str(error) if isinstance(error, NMSError) else f"The model failed: {error!r}.")]

    def _solve(self, texts: list[str]) -> list[Solution]:
        if not texts:
            return []
        with _ONE_AT_A_TIME:
            problems = self._read(texts)
            solved = self._model.solve(problems, self._task)
        rows = rows_of(problems.select(["tokens", *(["quantities"] if self._task.has_equations else [])]))
        return [self._solution(row, *each) for row, each in zip(rows, solved, strict=True)]

    def _solution(self, problem: Row, answer: Answer, confidence: float) -> Solution:
        steps = (answer.equation,) if answer.equation else answer.steps
        source = answer.source or self._model.source
        if not answer.text:
            caution = "The model found no answer."
        elif doubt := self._doubt(problem, source, confidence):
            caution = f"This is only a guess: {doubt}."
        else:
            caution = ""
        return Solution(answer.text, float(confidence), steps, source, caution)

    def _doubt(self, problem: Row, source: str, confidence: float) -> str:
        if problem.get("quantities") == []:
            return "the text has no quantities to compute from"
        # A word problem's decoder writes an equation, which is then worked out.
        if source in _RECALLED and not (source == "decoder" and self._task.has_equations):
            return _RECALLED[source]
        # A confidence holds only for problems like those that the model was trained on.
        words = [token for token in problem["tokens"] if token.isalpha()]
        if self._known and sum(word not in self._known for word in words) > max(_FEW_WORDS, len(words) / 2):
            return "most of the text's words are new to the model"
        return f"its confidence is under {GUESS_BELOW}" if confidence < GUESS_BELOW else ""

    def _read(self, texts: list[str]) -> pa.Table:
        problems = self._task.parse([Problem(str(number), text) for number, text in enumerate(texts)])
        return side_by_side(problems, self._task.graph(texts)) if self._model.needs_graph else problems


def _listed(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _checked(texts: Iterable[str]) -> list[str]:
    texts = _listed(texts)
    for number, text in enumerate(texts, start=1):
        if fault := _fault_in(text):
            raise NMSError(f"Problem {number} {fault}")
    return texts


def _fault_in(text: object) -> str:
    """The end of a sentence about the problem, or nothing if it can be tried."""
    if not isinstance(text, str) or not text.strip():
        return f"is {'empty' if isinstance(text, str) else repr(text)}. Give it as text that is not empty."
    if re.search("[\ud800-\udfff]", text):
        return "holds half of a Unicode character. Check its encoding."
    fault = fault_in_text(text)
    return f"is too large: {fault}. Shorten it." if fault else ""
