"""Grades answers, one by one and in sum."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Any

from nms.data.tasks.base import Answer, Row, Task
from nms.evaluation.metrics import bleu, rouge_l

_SHOWN = ("id", "concept", "text", "answer")


class Grader:
    """Models repeat each other, so each pair of answers is graded once."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._verdicts, self._overlaps = cache(self._verdicts_on), cache(_overlaps_of)

    def __call__(self, problem: Row, answer: Answer) -> dict[str, Any]:
        gold, predicted = tuple(problem["target"]), tuple(self._task.scored_tokens(problem, answer))
        grades = self._verdicts(problem["answer"], answer.text) | self._overlaps(gold, predicted)
        if self._task.has_equations:
            equations = {"equation": problem["equation"], "predicted_equation": answer.equation}
            grades |= equations | {"same_equation": bool(gold) and gold == predicted}
        return grades

    def record(self, problem: Row, answer: Answer, confidence: float | None, cosine: float | None) -> dict[str, Any]:
        """A line of a file of graded predictions."""
        given = {"predicted": answer.text, "confidence": confidence, "cosine": cosine}
        record = {name: problem[name] for name in _SHOWN} | given | self(problem, answer)
        if answer.source:
            from nms.grading.marking import is_right  # SymPy loads slowly.

            reachable = any(is_right(problem["answer"], candidate) for candidate in answer.candidates)
            record |= {"source": answer.source, "steps": answer.steps, "reachable": reachable}
        return record

    def _verdicts_on(self, gold: str, predicted: str) -> dict[str, Any]:
        return {"exact": self._task.is_exact(gold, predicted), "equivalent": self._task.is_equivalent(gold, predicted)}


def _overlaps_of(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, Any]:
    return {"bleu": round(bleu(gold, predicted), 4), "rouge": round(rouge_l(gold, predicted), 4)}


def summarise(graded: Sequence[dict[str, Any]], novel_below: float) -> dict[str, float | None]:
    """Each of `graded` also has the `cosine` to its nearest training problem, or None if that is not known."""

    def mean(rows: Sequence[dict[str, Any]], key: str, scale: int = 1) -> float | None:
        return round(scale * fmean(row[key] for row in rows), 2) if rows else None

    knows_training = graded[0]["cosine"] is not None
    novel = [row for row in graded if knows_training and row["cosine"] < novel_below]
    scores = {
        "n_test": len(graded),
        "acc": mean(graded, "exact", 100),
        "acc_equivalent": mean(graded, "equivalent", 100),
        "acc_novel": mean(novel, "exact", 100),
        "n_novel": len(novel) if knows_training else None,
        "bleu": mean(graded, "bleu"),
        "rouge": mean(graded, "rouge"),
    }
    if "same_equation" in graded[0]:
        scores["acc_equation"] = mean(graded, "same_equation", 100)
    return scores
