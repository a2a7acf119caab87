"""Grades every run of one split."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from nms.data.neighbours import NeighbourIndex
from nms.data.splits import read_parts
from nms.data.task import TASKS, Task
from nms.errors import NMSError
from nms.evaluation.metrics import bleu, rouge_l
from nms.storage import digest_of_files, read_json, write_json, write_json_lines
from nms.study import Study
from nms.tex.answers import answer_tokens


def score_split(study: Study, split: str, folder: Path) -> None:
    """Writes `scores.json`, and each run's graded predictions, into `folder`."""
    train, test = read_parts(study, split, "train", "test", graphs=False)
    _, cosines = NeighbourIndex(train["tex"]).nearest(test["tex"])
    problems = test.select(["id", "concept", "text", "answer"]).to_pylist()
    grade = grader(TASKS[study.params.data.task])

    rows = []
    for cell in study.cells(split):
        predictions = read_json(study.run(cell) / "predictions.json")
        if predictions["id"] != [problem["id"] for problem in problems]:
            raise NMSError(f"{study.run(cell)} answers other problems than split {split} tests. Run `dvc repro`.")
        graded = [
            {**problem, "predicted": answer, "confidence": confidence, "cosine": cosine}
            | grade(problem["answer"], answer)
            for problem, answer, confidence, cosine in zip(
                problems, predictions["answer"], predictions["confidence"], cosines.tolist(), strict=True
            )
        ]
        write_json_lines(folder / study.graded(cell).name, graded)
        identity = {
            "model": cell.model,
            "split": split,
            "seed": cell.seed,
            "run": digest_of_files(study.run(cell)),
        }
        rows.append(identity | summarise(graded, study.params.evaluate.novel_below))
    sizes = {part: len(ids) for part, ids in read_json(study.split(split)).items()}
    write_json(folder / "scores.json", {"data": digest_of_files(study.problems), "sizes": sizes, "rows": rows})


def grader(task: Task) -> Callable[[str, str], dict[str, Any]]:
    """Grades a gold and a predicted answer. Models repeat each other, so each pair is graded once."""

    @cache
    def grade(gold: str, predicted: str) -> dict[str, Any]:
        tokens = answer_tokens(gold), answer_tokens(predicted)
        return {
            "exact": task.is_exact(gold, predicted),
            "equivalent": task.is_equivalent(gold, predicted),
            "bleu": round(bleu(*tokens), 4),
            "rouge": round(rouge_l(*tokens), 4),
        }

    return grade


def summarise(graded: Sequence[dict[str, Any]], novel_below: float) -> dict[str, float | None]:
    def mean(rows: Sequence[dict[str, Any]], key: str, scale: int = 1) -> float | None:
        return round(scale * fmean(row[key] for row in rows), 2) if rows else None

    novel = [row for row in graded if row["cosine"] < novel_below]
    return {
        "n_test": len(graded),
        "acc": mean(graded, "exact", 100),
        "acc_equivalent": mean(graded, "equivalent", 100),
        "acc_novel": mean(novel, "exact", 100),
        "n_novel": len(novel),
        "bleu": mean(graded, "bleu"),
        "rouge": mean(graded, "rouge"),
    }
