"""A trained model that answers raw text."""

import os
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
from nms.models.folder import load_model
from nms.storage import digest_of_files
from nms.tex.limits import fault_in_text
from nms.tracking.champion import CHAMPION_URI, champion_folder, present_study


@dataclass(frozen=True)
class Solution:
    """`confidence` runs from 0 to 1. `steps` holds a program's lines, or a word problem's equation.

    `source` is `program`, `decoder`, `nearest` or `most-frequent`. With no answer, the others are empty or 0.
    """

    answer: str
    confidence: float
    steps: tuple[str, ...] = ()
    source: str = "decoder"


class Solver:
    def __init__(self, folder: Path) -> None:
        self._model, task = load_model(folder)
        self._task = TASKS[task]
        self._digest = digest_of_files(folder)

    @property
    def digest(self) -> str:
        """A fingerprint of the model's files. It is the same for a copy of them, wherever that lies."""
        return self._digest

    def solve(self, texts: Iterable[str]) -> list[Solution]:
        problems = self._read(texts)
        solved = self._model.solve(problems, self._task) if len(problems) else []
        return [self._solution(answer, confidence) for answer, confidence in solved]

    def embed(self, texts: Iterable[str]) -> np.ndarray:
        """(texts, size): the encoder's summary of each problem."""
        problems = self._read(texts)
        return self._model.embed(problems) if len(problems) else np.empty((0, 0), dtype=np.float32)

    def _solution(self, answer: Answer, confidence: float) -> Solution:
        steps = (answer.equation,) if answer.equation else answer.steps
        return Solution(answer.text, confidence, steps, answer.source or self._model.source)

    def _read(self, texts: Iterable[str]) -> pa.Table:
        texts = [texts] if isinstance(texts, str) else list(texts)
        for number, text in enumerate(texts, start=1):
            if not isinstance(text, str) or not text.strip():
                raise NMSError(f"Problem {number} is {text!r}. Give each problem as text that is not empty.")
            if re.search("[\ud800-\udfff]", text):
                raise NMSError(f"Problem {number} holds half of a Unicode character. Check its encoding.")
            if fault := fault_in_text(text):
                raise NMSError(f"Problem {number} is too large: {fault}. Shorten it.")
        problems = self._task.parse([Problem(str(number), text) for number, text in enumerate(texts)])
        return side_by_side(problems, self._task.graph(texts)) if self._model.needs_graph else problems


def load(model: str | os.PathLike[str] | None = None) -> Solver:
    """The model in a folder, or at an MLflow address such as `models:/nms@champion`.

    By default it is the champion of the study that the working folder lies in, or else that of MLFLOW_TRACKING_URI.
    """
    if model is None:
        if study := present_study():
            return Solver(champion_folder(study))
        if not os.environ.get("MLFLOW_TRACKING_URI"):
            raise NMSError("There is no study here to take the champion from. Go to one, or name a model's folder.")
        model = CHAMPION_URI
    if isinstance(model, str) and model.startswith(("models:/", "runs:/")):
        from nms.tracking.models import downloaded

        with downloaded(model) as folder:
            return Solver(folder)
    return Solver(Path(model))
