"""For rows that choose among programs: where their answers come from, and how far the search could take them."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from nms.reporting.coverage import CONFIDENT, Answers, coverage_plot
from nms.reporting.plots import colours_of
from nms.reporting.results import VERDICTS, Exam, Grades, Results
from nms.reporting.statistics import Estimate, wilson

_SOURCES = ("program", "decoder", "nearest")


@dataclass(frozen=True)
class Slice:
    """Some of a row's answers: their share of all in percent, and their accuracies if there are any."""

    name: str
    share: float
    exact: Estimate | None
    equivalent: Estimate | None
    right: Estimate | None


@dataclass(frozen=True)
class Anatomy:
    row: str
    sources: list[Slice]
    whole: Slice
    confident: Slice
    reachable: Slice
    ceiling: Estimate


def anatomy_of(exam: Exam, row: str) -> Anatomy:
    grades = exam.rows[row]
    sources, reachable = grades["source"], grades["reachable"].astype(bool)
    names = dict.fromkeys([*_SOURCES, *sources.ravel().tolist()])
    return Anatomy(
        row,
        [_slice(name or "no answer", sources == name, grades) for name in names if (sources == name).any()],
        _slice("all", np.ones_like(reachable), grades),
        _slice(f"confidence ≥ {CONFIDENT}", grades["confidence"] >= CONFIDENT, grades),
        _slice("a right program exists", reachable, grades),
        wilson(float(reachable.mean()), len(exam)),
    )


def coverage_of(results: Results, exam: Exam) -> Markup:
    rows = dict.fromkeys([*results.program_rows, *results.subjects])
    counted = VERDICTS[results.leading_accuracy]
    answers = {row: Answers(exam.rows[row]["confidence"], exam.rows[row][counted]) for row in rows}
    return coverage_plot(answers, exam.label, colours_of(results.params.rows, results.subjects))


def _slice(name: str, chosen: np.ndarray, grades: Grades) -> Slice:
    """Seeds choose different problems. They answer the same ones, so only one seed's worth counts as evidence."""
    count = chosen.sum() / len(chosen)
    exact, equivalent, right = (
        wilson(float(grades[key][chosen].mean()), count) if count and key in grades else None
        for key in ("exact", "equivalent", "right")
    )
    return Slice(name, 100 * float(chosen.mean()), exact, equivalent, right)
