"""Reads a class's answers, or many samples of a model, from any format that a bank may have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nms.data.files.class_layouts import ANSWER_NAMES, ID_NAMES, PUPIL_NAMES, ClassLayout
from nms.data.files.columns import ColumnNames, Layout, fold_name
from nms.data.files.labels import Labels
from nms.data.files.predictions import PredictionFile, answer_tables, predictions_in
from nms.data.files.table import Unusable
from nms.data.problem import Problem
from nms.errors import NMSError

FIELDS = ("pupil", "problem", "response")
_LONG = Layout({"pupil": "pupil", "id": "id", "text": "text", "prediction": "answer"}, [])
_REMEDY = "Name the columns with --column pupil=NAME, --column problem=NAME and --column response=NAME."


@dataclass(frozen=True)
class ClassAnswers:
    """`layouts` says how each table was understood."""

    file: PredictionFile
    layouts: dict[str, str]
    remarks: list[str]


class _Headings(ColumnNames):
    """A header is also known by a column of pupils, and by problems side by side."""

    def __init__(self, chosen: Mapping[str, str], labels: Labels) -> None:
        own = {field: [chosen[field]] if field in chosen else [] for field in FIELDS}
        further = {"id": ID_NAMES + own["problem"], "answer": ANSWER_NAMES + own["response"]}
        super().__init__({}, further, of_lone_values="prediction")
        self._pupils, self._labels = set(map(fold_name, PUPIL_NAMES + own["pupil"])), labels

    def count_fields(self, cells: Iterable[str]) -> int:
        cells = list(cells)
        # Plain numbers would make any row of answers a header.
        problems = {self._labels.find(cell) for cell in cells if any(map(str.isalpha, cell))} - {None}
        return (
            super().count_fields(cells) + any(fold_name(cell) in self._pupils for cell in cells) + (len(problems) > 1)
        )


def read_class_answers(
    path: Path, problems: Sequence[Problem], chosen: Mapping[str, str], encoding: str | None = None
) -> ClassAnswers:
    """`chosen` may name the columns of FIELDS."""
    labels = Labels(problems)
    tables = answer_tables(path, _Headings(chosen, labels), encoding)
    usable, layouts, remarks, faults = [], {}, [], []
    for table in tables:
        try:
            if not table.columns:
                raise Unusable(next((getattr(record, "reason", "") for record in table.records), "it is empty"))
            long = ClassLayout(table, labels, chosen).unpivoted()
        except Unusable as reason:
            faults.append(f"{table.name}: {reason}")
            continue
        usable.append((replace(table, records=long.records), _LONG))
        layouts[table.name] = long.description
        if long.ignored:
            remarks.append(f"Did not mark these columns of {table.name}: {', '.join(long.ignored)}.")
    if not any(table.records for table, _ in usable):
        raise NMSError(
            f"{faults[0]}. {_REMEDY}" if faults else f"{path.name} holds no answers. Add rows below its header."
        )
    rows, unreadable = [], []
    for table, layout in usable:
        found, lost = predictions_in(table, layout, tables)
        # A sheet or a file for each pupil.
        is_named = len(usable) == 1 or any(row.pupil for row in found)
        rows += found if is_named else [replace(row, pupil=table.key) for row in found]
        unreadable += lost
    file = PredictionFile(path.name, rows, {}, unreadable, usable[0][0].gaps if len(usable) == 1 else ())
    return ClassAnswers(file, layouts, [f"Left out {fault}." for fault in faults] + remarks)
