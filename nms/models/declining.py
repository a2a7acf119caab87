"""Whether a model answers or declines. A study's scores and `Solver` both ask here, so they cannot disagree."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from nms.data.tables import rows_of
from nms.data.tasks.base import Answer, Row, Task
from nms.models.base import Model

_FEW_WORDS = 2
# However well these do on a bank that repeats itself, a new number in the question does not change their answer.
_RECALLED = {
    "decoder": "it is recalled from the training problems, not computed",
    "nearest": "it is copied from the most similar training problem",
    "most-frequent": "it is the commonest training answer, whatever the problem",
}


def cautions_of(model: Model, task: Task, problems: pa.Table, solved: Sequence[tuple[Answer, float]]) -> list[str]:
    """For each of `model.solve(problems, task)`, why the model declines. It answers just where that is empty."""
    vocabulary = getattr(model, "inputs", None)  # The reference rows have none.
    known = frozenset(vocabulary.tokens if vocabulary else ())
    rows = rows_of(problems.select(["tokens", *(["quantities"] if task.has_equations else [])]))
    cautions = []
    for problem, (answer, confidence) in zip(rows, solved, strict=True):
        if not answer.text:
            cautions.append(f"The model found no answer{answer.doubt and ': '}{answer.doubt}.")
            continue
        source = answer.source or model.source
        doubt = answer.doubt or _ungrounded(problem, source, task, known) or _unsure(confidence, model.threshold)
        cautions.append(doubt and f"This is only a guess: {doubt}.")
    return cautions


def _ungrounded(problem: Row, source: str, task: Task, known: frozenset[str]) -> str:
    """Why the confidence means nothing here. A model that runs programs has doubts of its own instead."""
    if source == "program":
        return ""
    if problem.get("quantities") == []:
        return "the text has no quantities to compute from"
    # A word problem's decoder writes an equation, which is then worked out.
    if source in _RECALLED and not (source == "decoder" and task.has_equations):
        return _RECALLED[source]
    words = [token for token in problem["tokens"] if token.isalpha()]
    if known and sum(word not in known for word in words) > max(_FEW_WORDS, len(words) / 2):
        return "most of the text's words are new to the model"
    return ""


def _unsure(confidence: float, threshold: float | None) -> str:
    if threshold is None:
        return "the model is not sure of any answer, since validation gave too few right ones to set a threshold"
    if confidence >= threshold:
        return ""
    shown = np.floor(round(10_000 * confidence, 6)) / 10_000  # Rounded up, it could seem to reach the threshold.
    return f"the model is not sure, since its confidence of {shown:g} is under its threshold of {threshold:g}"
