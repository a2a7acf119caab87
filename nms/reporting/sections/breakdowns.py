"""Accuracy on parts of the test problems: the novel ones and the rest, and each concept's and source's."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from nms.reporting.results import VERDICTS, Exam
from nms.reporting.statistics import Estimate, accuracy

MOST_CONCEPTS = 20


@dataclass(frozen=True)
class Part:
    """A part with no problems has no estimates. One with no name is all that the others leave."""

    name: str | None
    size: int
    rows: dict[str, Estimate | None]


def by_novelty(exam: Exam, metric: str, novel_below: float) -> tuple[Part, Part]:
    is_novel = exam.cosines < novel_below
    return _part("Novel", is_novel, exam, metric), _part("Near-duplicate", ~is_novel, exam, metric)


def by_concept(exam: Exam, metric: str) -> list[Part]:
    """The commonest concepts, by name, so that each split lists them alike."""
    names = sorted(name for name, _ in Counter(filter(None, exam.concepts)).most_common(MOST_CONCEPTS))
    concepts = np.array([concept if concept in names else None for concept in exam.concepts], dtype=object)
    parts = [_part(name, np.equal(concepts, np.array(name, dtype=object)), exam, metric) for name in (*names, None)]
    return [part for part in parts if part.size]


def by_source(exam: Exam, metric: str) -> list[Part]:
    sources = np.array(exam.sources)
    return [_part(name, sources == name, exam, metric) for name in dict.fromkeys(exam.sources)]


def _part(name: str | None, chosen: np.ndarray, exam: Exam, metric: str) -> Part:
    rows = {row: accuracy(grades[VERDICTS[metric]][:, chosen]) for row, grades in exam.rows.items()}
    return Part(name, int(chosen.sum()), rows)
