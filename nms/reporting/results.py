"""A study's graded predictions, gathered by the test problems that they answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nms.config import TUNED_SUFFIX, fold_of, split_label
from nms.evaluation.report import HEADLINE, headline_metrics, read_scores, still_improving
from nms.reporting.graded import Record, read_graded
from nms.reporting.statistics import Estimate, accuracy, mean_score, share_among
from nms.storage import read_json
from nms.study import Cell, Study

# The key of a graded prediction that each accuracy counts.
VERDICTS = {"acc": "exact", "acc_equivalent": "equivalent", "acc_right": "right", "acc_equation": "same_equation"}
# Only a row that chooses among programs has these.
PROGRAM_KEYS = ("source", "reachable")
# The papers' own models. They are named here, so that the scores have no say in what is tested.
_SUBJECTS = ("nms", "transformer-dep", "nms-tuned")
_KEPT = (*VERDICTS.values(), *PROGRAM_KEYS, "bleu", "rouge", "confidence", "answered")

# A key of the graded predictions -> its values, as (seeds, problems).
Grades = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Exam:
    """Test problems, and every row's grades on them: those of one split, or of all folds together."""

    label: str
    splits: tuple[str, ...]
    concepts: Sequence[str | None]
    cosines: np.ndarray
    rows: Mapping[str, Grades]
    sources: Sequence[str | None] = ()

    def __len__(self) -> int:
        return len(self.cosines)

    def estimate(self, row: str, metric: str) -> Estimate | None:
        grades = self.rows[row]
        if metric == "precision":
            return share_among(grades["right"], grades["answered"])
        scores = grades.get(VERDICTS.get(metric, metric))
        if scores is None:
            return None
        return accuracy(scores) if metric in (*VERDICTS, "answered") else mean_score(scores)


class Results:
    def __init__(self, study: Study) -> None:
        self.study, self.params = study, study.params
        self.scores = {split: read_json(study.scores(split) / "scores.json") for split in self.params.split.names}
        self.splits = [self._exam_of(split) for split in self.scores]
        self.is_pooled = len(self.splits) > 1 and fold_of(self.params.split.names[0]) is not None
        self.exams = [_pooled(self.splits)] if self.is_pooled else self.splits
        # The largest training share, as for the champion.
        self.focus = self.exams[-1]
        # A split that an older version scored may lack a metric.
        stored = [headline_metrics(scores["rows"][0]) for scores in self.scores.values()]
        self.metrics = [metric for metric in HEADLINE if all(metric in metrics for metrics in stored)]
        self.has_declining = all("answered" in row for scores in self.scores.values() for row in scores["rows"])
        self.is_generated = self.params.data.is_generated
        self.improving = still_improving(read_scores(study))
        self.has_equations = "acc_equation" in self.metrics

    @cached_property
    def program_rows(self) -> list[str]:
        """An ablation's name extends its model's, and so sorts after it. Pretrained rows come last."""
        rows = (row for row, grades in self.focus.rows.items() if grades.keys() >= set(PROGRAM_KEYS))
        return sorted(rows, key=lambda row: (row in ("ready", "adapted"), row))

    @cached_property
    def subjects(self) -> list[str]:
        """The rows that are tested: the paper's model, tuned too if a rival is, and the one that runs programs."""
        grid = self.params.grid
        subject = next((row for row in _SUBJECTS if row in grid.rows), None)
        tuned = f"{subject}{TUNED_SUFFIX}" if subject in grid.tuned and len(grid.tuned) > 1 else None
        return list(dict.fromkeys(filter(None, [subject, tuned, *self.program_rows[:1]]))) or grid.rows[-1:]

    @property
    def headline(self) -> str:
        """The subject that the page opens with. The ready model comes last, since the study did not train it."""
        return max(reversed(self.subjects), key=lambda row: row != "ready")

    @property
    def accuracies(self) -> list[str]:
        """The ways to count an answer as right."""
        return [metric for metric in self.metrics if metric in ("acc", "acc_equivalent", "acc_right")]

    @property
    def leading_accuracy(self) -> str:
        """A program writes its answer in a form of its own, which exact match would count against it."""
        return self.accuracies[-1 if self.program_rows else 0]

    def records(self, row: str) -> list[Record]:
        """The row's whole predictions for the problems in focus, with the first seed."""
        cells = [Cell(row, split, self.params.grid.seeds[0]) for split in self.focus.splits]
        return [record for cell in cells for record in read_graded(self.study.graded(cell))]

    def _exam_of(self, split: str) -> Exam:
        rows = {}
        for row in self.params.rows:
            runs = [scores for scores in self.scores[split]["rows"] if scores["model"] == row]
            seeds = [read_graded(self.study.graded(Cell(row, split, run["seed"]))) for run in runs]
            rows[row] = _grades_of(seeds, runs[0])
        cosines = np.array([record["cosine"] for record in seeds[0]])
        concepts, sources = ([record.get(key) for record in seeds[0]] for key in ("concept", "set"))
        return Exam(split_label(split), (split,), concepts, cosines, rows, sources)


def _grades_of(seeds: Sequence[Sequence[Record]], scores: Mapping[str, Any]) -> Grades:
    # Another system may give a word problem's answer alone, and has then no score for its equation.
    unscored = {VERDICTS.get(metric, metric) for metric in HEADLINE if scores.get(metric) is None}
    keys = [key for key in _KEPT if key not in unscored and any(key in record for record in seeds[0])]
    return {key: np.array([[record.get(key) for record in records] for records in seeds]) for key in keys}


def _pooled(folds: Sequence[Exam]) -> Exam:
    """Each problem is tested in one fold, so together they are one sample."""

    def joined(parts: Iterable[Grades]) -> Grades:
        first, *rest = parts
        shared = [key for key in first if all(key in part for part in rest)]
        return {key: np.hstack([part[key] for part in (first, *rest)]) for key in shared}

    return Exam(
        f"{len(folds)} folds pooled",
        tuple(split for fold in folds for split in fold.splits),
        [concept for fold in folds for concept in fold.concepts],
        np.concatenate([fold.cosines for fold in folds]),
        {row: joined(fold.rows[row] for fold in folds) for row in folds[0].rows},
        [source for fold in folds for source in fold.sources],
    )
