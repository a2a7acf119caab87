"""Paired tests of one row against every other, on the same problems."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from nms.config import TUNED_SUFFIX
from nms.reporting.results import VERDICTS, Exam, Results
from nms.reporting.statistics import ALPHA, Estimate, difference, holm, leads, sign_flip_test

_FAR = 5


@dataclass(frozen=True)
class Comparison:
    """`won` and `lost` count the problems on which the subject did better, and worse. `p` is after Holm."""

    rival: str
    difference: Estimate
    won: int
    lost: int
    p: float

    @property
    def verdict(self) -> str:
        return "unclear" if self.p >= ALPHA else "better" if self.difference.value > 0 else "worse"


def rivals_of(results: Results) -> dict[str, list[str]]:
    """Each subject's rivals, if any. Programs are no baseline for the paper's model, and have their own table."""
    programs, rivals = results.program_rows, {}
    for subject in results.subjects:
        others = [row for row in results.params.rows if row != subject and (subject in programs or row not in programs)]
        if _twin(subject) in results.subjects:  # Tuned meets tuned, and untuned meets untuned.
            is_tuned = subject.endswith(TUNED_SUFFIX)
            unlike = {_twin(row) for row in [subject, *others] if row.endswith(TUNED_SUFFIX) == is_tuned}
            others = [row for row in others if row not in unlike]
        if others:
            rivals[subject] = others
    return rivals


def _twin(row: str) -> str:
    return row.removesuffix(TUNED_SUFFIX) if row.endswith(TUNED_SUFFIX) else row + TUNED_SUFFIX


def compare(exam: Exam, subject: str, others: Sequence[str], metric: str) -> list[Comparison]:
    own = exam.rows[subject][VERDICTS[metric]]
    rivals = {row: exam.rows[row][VERDICTS[metric]] for row in others}
    gaps = {row: leads(own, right) for row, right in rivals.items()}
    adjusted = holm([sign_flip_test(each) for each in gaps.values()])
    return [
        Comparison(row, difference(own, right), int((gaps[row] > 0).sum()), int((gaps[row] < 0).sum()), p)
        for (row, right), p in zip(rivals.items(), adjusted, strict=True)
    ]


def ends_in_view(comparisons: Sequence[Comparison]) -> list[float]:
    """The intervals' ends that the axis must hold. A rival that is far off would squeeze the rest into dots."""
    differences = [each.difference for each in comparisons]
    usual = median(max(-each.low, each.high) for each in differences)
    return [end for each in differences if abs(each.value) <= _FAR * usual for end in (each.low, each.high)]
