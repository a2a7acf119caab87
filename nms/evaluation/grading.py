"""Grades answers, one by one and in sum."""

from collections import defaultdict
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
        self._matches, self._overlaps, self._grade = cache(self._matches_of), cache(_overlaps_of), cache(task.grade)

    def __call__(self, problem: Row, answer: Answer, reply: str = "") -> dict[str, Any]:
        """`reply` is all that was said, where the answer is only a part of it."""
        gold, predicted = tuple(problem["target"]), tuple(self._task.scored_tokens(problem, answer))
        grades = self._matches(problem["answer"], answer.text) | self._overlaps(gold, predicted)
        grades |= vars(self._grade(problem["answer"], reply or answer.text, problem["text"]))
        if self._task.has_equations:
            equations = {"equation": problem["equation"], "predicted_equation": answer.equation}
            grades |= equations | {"same_equation": bool(gold) and gold == predicted}
        return grades

    def record(
        self, problem: Row, answer: Answer, confidence: float | None, cosine: float | None, reply: str = ""
    ) -> dict[str, Any]:
        """A line of a file of graded predictions."""
        given = {"predicted": answer.text, "confidence": confidence, "cosine": cosine}
        record = {name: problem[name] for name in _SHOWN} | given | self(problem, answer, reply)
        if problem.get("source"):  # The key `source` says where the answer came from.
            record["set"] = problem["source"]
        if answer.source:
            from nms.grading.marking import is_right  # SymPy loads slowly.

            reachable = any(is_right(problem["answer"], each, problem["text"]) for each in answer.candidates)
            record |= {"source": answer.source, "steps": answer.steps, "reachable": reachable}
            record |= {"reading": answer.reading, "option": answer.option}
        return record

    def _matches_of(self, gold: str, predicted: str) -> dict[str, Any]:
        return {"exact": self._task.is_exact(gold, predicted), "equivalent": self._task.is_equivalent(gold, predicted)}


def _overlaps_of(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, Any]:
    return {"bleu": round(bleu(gold, predicted), 4), "rouge": round(rouge_l(gold, predicted), 4)}


def summarise(graded: Sequence[dict[str, Any]], novel_below: float) -> dict[str, float | None]:
    """Each of `graded` also has the `cosine` to its nearest training problem, or None if that is not known.

    Those with one `id` are samples of one problem, and share its weight. Accuracies count best guesses, and
    `precision` only those that were `answered`.
    """
    samples = defaultdict(list)
    for row in graded:
        samples[row["id"]].append(row | {"right": row["verdict"] == "right"})
    problems = list(samples.values())

    def mean(chosen: Sequence[list[dict[str, Any]]], key: str, scale: int = 1) -> float | None:
        return round(scale * fmean(fmean(row[key] for row in rows) for rows in chosen), 2) if chosen else None

    knows_training = graded[0]["cosine"] is not None
    novel = [rows for rows in problems if knows_training and rows[0]["cosine"] < novel_below]
    scores = {
        "n_test": len(problems),
        "acc": mean(problems, "exact", 100),
        "acc_equivalent": mean(problems, "equivalent", 100),
        "acc_novel": mean(novel, "exact", 100),
        "n_novel": len(novel) if knows_training else None,
        "bleu": mean(problems, "bleu"),
        "rouge": mean(problems, "rouge"),
    }
    if "same_equation" in graded[0]:
        scores["acc_equation"] = mean(problems, "same_equation", 100)
    scores["acc_right"] = mean(problems, "right", 100)
    if "answered" in graded[0]:
        answered = sum(fmean(row["answered"] for row in rows) for rows in problems)
        solved = sum(fmean(row["answered"] and row["right"] for row in rows) for rows in problems)
        scores["answered"] = mean(problems, "answered", 100)
        scores["precision"] = round(100 * solved / answered, 2) if answered else None
    return scores
