"""The NMS paper's Table 2 with intervals, as the page and the LaTeX table both show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from nms.evaluation.report import DECLINING, any_answers, read_scores
from nms.reporting.results import Exam, Results
from nms.reporting.statistics import Estimate


@dataclass(frozen=True)
class Column:
    metric: str
    cells: dict[str, Estimate | None]

    def is_best(self, row: str) -> bool:
        """As printed, so that equal figures are marked alike. If all are equal, none stands out."""
        if self.metric in DECLINING:  # Each can be bought with the other.
            return False
        figures = {name: round(cell.value, 1) for name, cell in self.cells.items() if cell}
        return len(set(figures.values())) > 1 and figures.get(row) == max(figures.values())


@dataclass(frozen=True)
class Group:
    label: str
    size: int
    columns: list[Column]


def grid_of(results: Results, metrics: Sequence[str], widest: int) -> list[list[Group]]:
    """A group of columns for each split, in blocks of at most `widest` columns. Single folds show ACC alone."""
    groups = [_group(exam, metrics) for exam in results.exams]
    folds = [_group(fold, ["acc"]) for fold in results.splits if results.is_pooled]
    together = _blocks(groups + folds, widest)
    return together if len(together) == 1 or not folds else [groups, *_blocks(folds, widest)]


def declining_grid(results: Results, widest: int) -> list[list[Group]]:
    """The share answered and the precision, if any model answers."""
    if not any_answers(read_scores(results.study)):
        return []
    return _blocks([_group(exam, list(DECLINING)) for exam in results.exams], widest)


def _blocks(groups: Sequence[Group], widest: int) -> list[list[Group]]:
    blocks: list[list[Group]] = [[]]
    for group in groups:
        if sum(len(each.columns) for each in [*blocks[-1], group]) > widest:
            blocks.append([])
        blocks[-1].append(group)
    return blocks


def _group(exam: Exam, metrics: Sequence[str]) -> Group:
    columns = [Column(metric, {row: exam.estimate(row, metric) for row in exam.rows}) for metric in metrics]
    return Group(exam.label, len(exam), columns)
