"""A trained model that answers raw text."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from nms.data.problem import Problem
from nms.data.tables import side_by_side
from nms.data.task import MAX_TEXT_LENGTH, TASKS
from nms.errors import NMSError
from nms.models.folder import load_model


@dataclass(frozen=True)
class Solution:
    """`confidence` runs from 0 to 1. `steps` is empty for models that write their answer directly."""

    answer: str
    confidence: float
    steps: tuple[str, ...] = ()


class Solver:
    def __init__(self, folder: Path) -> None:
        self._model, task = load_model(folder)
        self._task = TASKS[task]

    def solve(self, texts: Iterable[str]) -> list[Solution]:
        problems = self._read(texts)
        predictions = self._model.predict(problems) if len(problems) else []
        return [Solution(self._task.answer(tokens), confidence) for tokens, confidence in predictions]

    def embed(self, texts: Iterable[str]) -> np.ndarray:
        """(texts, size): the encoder's summary of each problem."""
        problems = self._read(texts)
        return self._model.embed(problems) if len(problems) else np.empty((0, 0), dtype=np.float32)

    def _read(self, texts: Iterable[str]) -> pa.Table:
        texts = [texts] if isinstance(texts, str) else list(texts)
        for number, text in enumerate(texts, start=1):
            if not isinstance(text, str) or not text.strip():
                raise NMSError(f"Problem {number} is {text!r}. Give each problem as text that is not empty.")
            if len(text) > MAX_TEXT_LENGTH:
                raise NMSError(f"Problem {number} has {len(text):,} characters. Keep within {MAX_TEXT_LENGTH:,}.")
        problems = [Problem(str(number), text) for number, text in enumerate(texts)]
        return side_by_side(self._task.parse(problems), self._task.graph(texts))


def load(model: str | os.PathLike[str]) -> Solver:
    """The model in a folder, or at an MLflow address such as `models:/nms@champion`."""
    if isinstance(model, str) and model.startswith(("models:/", "runs:/")):
        from nms.tracking.models import downloaded

        with downloaded(model) as folder:
            return Solver(folder)
    return Solver(Path(model))
