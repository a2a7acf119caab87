"""For rows that run programs: how their guesses divide, and how often any program that they ran is right."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from nms.reporting.coverage import CONFIDENT, Answers, coverage_plot
from nms.reporting.plots import colours_of
from nms.reporting.results import VERDICTS, Exam, Grades, Results
from nms.reporting.statistics import Estimate, share_among, wilson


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
    parts: list[Slice]
    whole: Slice
    confident: Slice
    reachable: Slice
    any_right: Estimate


def anatomy_of(exam: Exam, row: str) -> Anatomy:
    grades = exam.rows[row]
    reachable = grades["reachable"].astype(bool)
    return Anatomy(
        row,
        [_slice(name, chosen, grades) for name, chosen in _parts(grades).items()],
        _slice("all", np.ones_like(reachable), grades),
        _slice(f"confidence ≥ {CONFIDENT}", grades["confidence"] >= CONFIDENT, grades),
        _slice("a right program was run", reachable, grades),
        wilson(float(reachable.mean()), len(exam)),
    )


def _parts(grades: Grades) -> dict[str, np.ndarray]:
    """The first release's model never declined, and had several sources instead."""
    if "answered" in grades:
        return {"answered": grades["answered"], "declined": ~grades["answered"]}
    sources = grades["source"]
    return {name or "no answer": sources == name for name, _ in Counter(sources.ravel().tolist()).most_common()}


def coverage_of(results: Results, exam: Exam) -> Markup:
    rows = dict.fromkeys([*results.program_rows, *results.subjects])
    counted = VERDICTS[results.leading_accuracy]
    answers = {row: Answers(exam.rows[row]["confidence"], exam.rows[row][counted]) for row in rows}
    return coverage_plot(answers, exam.label, colours_of(results.params.rows, results.subjects))


def _slice(name: str, chosen: np.ndarray, grades: Grades) -> Slice:
    exact, equivalent, right = (
        share_among(grades[key], chosen) if key in grades else None for key in ("exact", "equivalent", "right")
    )
    return Slice(name, 100 * float(chosen.mean()), exact, equivalent, right)
