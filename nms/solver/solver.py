"""A trained model that answers raw text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from nms.data.problem import Problem
from nms.data.tables import side_by_side
from nms.data.tasks import TASKS
from nms.data.tasks.base import Answer
from nms.errors import NMSError
from nms.models.declining import cautions_of
from nms.models.folder import load_model
from nms.programs.turns import taking_turns
from nms.storage import digest_of_files
from nms.tex.limits import fault_in_text


@dataclass(frozen=True)
class Solution:
    """`answer` is empty if the model declines, and then `caution` says why. `guess` is its best try either way.

    `steps` (a program's lines, or a word problem's equation), `option` (a multiple-choice letter) and `unit` (of a
    story's answer, in its words) go with `answer`.
    `reading` is the question as understood. `confidence`, from 0 to 1, and `source` are those of the guess:
    `program`, `decoder`, `nearest` or `most-frequent`. `error` says why the problem was not tried.
    """

    answer: str
    confidence: float
    steps: tuple[str, ...] = ()
    source: str = "decoder"
    caution: str = ""
    error: str = ""
    guess: str = ""
    reading: str = ""
    option: str = ""
    unit: str = ""

    @classmethod
    def failed(cls, error: str) -> "Solution":
        return cls("", 0.0, source="", error=error)


class Solver:
    """Several threads may call it. They take turns at the network, and their programs run side by side."""

    def __init__(self, folder: Path) -> None:
        self._model, self._task_name = load_model(folder)
        self._task = TASKS[self._task_name]
        self._digest = digest_of_files(folder)

    @property
    def digest(self) -> str:
        """A fingerprint of the model's files. It is the same for a copy of them, wherever that lies."""
        return self._digest

    @property
    def task(self) -> str:
        """`formula` or `word`."""
        return self._task_name

    @property
    def threshold(self) -> float | None:
        """The confidence that an answer must reach, or None if the model answers nothing."""
        return self._model.threshold

    def solve(self, texts: Iterable[str], *, guess: bool = False, keep_going: bool = False) -> list[Solution]:
        """A solution for each text, in order. A bad text raises `NMSError`, or with `keep_going` gets an `error`.

        With `guess`, a model that declines gives its best try as the answer all the same, beside its caution.
        """
        if not keep_going:
            return self._solve(_checked(texts), guess)
        texts = _listed(texts)
        faults = [_fault_in(text) for text in texts]
        sound = [text for text, fault in zip(texts, faults, strict=True) if not fault]
        solved = iter(self._solve_or_fail(sound, guess))
        return [Solution.failed(f"The problem {fault}") if fault else next(solved) for fault in faults]

    def has_seen(self, texts: Iterable[str]) -> list[bool] | None:
        """Whether it learned from each text, however typeset. None if the model keeps no such record."""
        return self._model.has_seen(_listed(texts))

    def embed(self, texts: Iterable[str], *, mean: bool = False) -> np.ndarray:
        """(texts, size): the encoder's summary of each problem, or with `mean` the mean of its token states.

        A GRU's summary is its last state, which mostly holds the last words. The mean groups concepts better.
        """
        if not (texts := _checked(texts)):
            return np.empty((0, 0), dtype=np.float32)
        with taking_turns():
            return self._model.embed(self._read(texts), mean)

    def _solve_or_fail(self, texts: list[str], guess: bool) -> list[Solution]:
        """Halves a batch that fails, until the problems at fault stand alone."""
        try:
            return self._solve(texts, guess)
        except Exception as error:
            if half := len(texts) // 2:
                return self._solve_or_fail(texts[:half], guess) + self._solve_or_fail(texts[half:], guess)
            return [Solution.failed(str(error) if isinstance(error, NMSError) else f"The model failed: {error!r}.")]

    def _solve(self, texts: list[str], guess: bool) -> list[Solution]:
        if not texts:
            return []
        with taking_turns():
            problems = self._read(texts)
            solved = self._model.solve(problems, self._task)
        cautions = cautions_of(self._model, self._task, problems, solved)
        return [self._solution(*each, caution, guess) for each, caution in zip(solved, cautions, strict=True)]

    def _solution(self, best: Answer, confidence: float, caution: str, guess: bool) -> Solution:
        # Steps and an option would give away the answer that is withheld.
        given = best if guess or not caution else Answer("")
        return Solution(
            answer=given.text,
            confidence=float(confidence),
            steps=(given.equation,) if given.equation else given.steps,
            source=best.source or self._model.source,
            caution=caution,
            guess=best.text,
            reading=best.reading,
            option=given.option,
            unit=given.unit,
        )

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
