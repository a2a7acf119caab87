"""Reads another system's answers, from any format that a bank may have."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from nms.data.files import read_tables
from nms.data.files.cells import cell_text, clean
from nms.data.files.choices import confirm_options, options_of, with_options
from nms.data.files.columns import (
    LOOSER_NAMES,
    USUAL_NAMES,
    Chosen,
    ColumnNames,
    Layout,
    columns_called,
    fold_name,
    found_columns,
    option_columns,
)
from nms.data.files.decimals import Commas, commas_in
from nms.data.files.escapes import Unescaped, refuse_unescaped
from nms.data.files.guards import unguarded
from nms.data.files.lists import answers_in
from nms.data.files.records import label_of, text_of
from nms.data.files.table import Record, Table, Unusable, table_of
from nms.data.problem import Skipped
from nms.errors import NMSError
from nms.grading.replies.final import answer_in

# In order of precedence. Beside one of these, a column called `answer` is taken for the gold answer.
PREDICTION_NAMES = (
    "prediction predictions predicted pred predicted_answer pred_answer model_answer extracted_answer 预测 预测答案",
    "output outputs model_output response model_response completion generation generated_text hypothesis 输出",
    "responses completions generations samples reply replies student_answer pupil_answer "
    "given_answer 学生答案 作答 回答",
)
EQUATION_NAMES = "predicted_equation pred_equation model_equation equation_prediction"
_REMEDY = "Call the right one, and no other, prediction; or give `nms score` --column prediction=NAME."


@dataclass(frozen=True)
class Prediction:
    """What the file lacks is empty. `cosine` and `declined` are only in a study's own graded files.

    `answer` is the cell's whole text, and `fault` says why it is lost. A cell with a list has `samples` instead.
    `commas` is its writer's. `position` orders the answers of a file, once they are matched.
    """

    place: str
    id: str = ""
    text: str = ""
    answer: str = ""
    equation: str = ""
    cosine: float | None = None
    commas: Commas = Commas.UNTOLD
    pupil: str = ""
    fault: str = ""
    samples: tuple["Sample", ...] = ()
    position: int = 0
    declined: bool = False

    def each(self) -> list["Prediction"]:
        """A prediction for each sample."""
        return [replace(self, samples=(), **sample._asdict()) for sample in self.samples] or [self]

    @property
    def is_empty(self) -> bool:
        return not any(each.answer or each.equation for each in self.samples or [self])


class Sample(NamedTuple):
    answer: str
    equation: str
    fault: str = ""


@dataclass(frozen=True)
class PredictionFile:
    """A record that cannot be read is in `unreadable`, and keeps its place in `rows` as an empty prediction.

    `columns` names the column of each field that was used, and `gaps` is as in a `Table`.
    """

    name: str
    rows: list[Prediction]
    columns: dict[str, str]
    unreadable: list[Skipped]
    gaps: tuple[int, ...]


def read_predictions(
    path: Path, columns: Chosen | None = None, *, equations: bool, encoding: str | None = None
) -> PredictionFile:
    """`columns` may name the `prediction`. Its names for the gold file's columns count where this file has them."""
    chosen = {field: name for field, name in (columns or {}).items() if isinstance(name, str)}
    tables = answer_tables(path, _column_names(chosen), encoding)

    rows: list[Prediction] = []
    used: dict[str, str] = {}
    unreadable: list[Skipped] = []
    for table in tables:
        if not table.columns:
            unreadable += [record for record in table.records if isinstance(record, Skipped)]
            continue
        layout = _layout(table, chosen, equations)
        used |= layout.fields
        found, lost = predictions_in(table, layout, tables)
        rows += found
        unreadable += lost
    if not rows:
        cause = f" ({unreadable[0].place}: {unreadable[0].reason})" if unreadable else ""
        raise NMSError(f"{path.name} holds no predictions{cause}. Give each a record with an id and a prediction.")
    return PredictionFile(path.name, rows, used, unreadable, tables[0].gaps if len(tables) == 1 else ())


def answer_tables(path: Path, names: ColumnNames, encoding: str | None) -> list[Table]:
    return [_without_guards(_unfolded(table, names)) for table in read_tables(path, names, encoding=encoding)]


def predictions_in(table: Table, layout: Layout, source: list[Table]) -> tuple[list[Prediction], list[Skipped]]:
    """A prediction for each record of one of the `source`'s tables, and what could not be read."""
    found = [_prediction(record, layout) for record in table.records]
    faults = [(Skipped(row.place, str(fault)), fault) for row, own in found for fault in own]
    refuse_unescaped([record for record, fault in faults if isinstance(fault, Unescaped)], source)
    final = cache(answer_in)
    # Each pupil writes decimals in their own way.
    written: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    for row, _ in found:
        written[row.pupil] += [(f"{row.text}\n{one.equation}", [final(one.answer, row.text)]) for one in row.each()]
    commas = {pupil: commas_in(own, table.separator) for pupil, own in written.items()}
    return [replace(row, commas=commas[row.pupil]) for row, _ in found], [record for record, _ in faults]


def _column_names(chosen: dict[str, str]) -> ColumnNames:
    """For finding the header, to which any column that could hold a prediction is an answer."""
    further = {field: [name] for field, name in chosen.items() if field in ("id", "text")}
    further["answer"] = " ".join([*PREDICTION_NAMES, EQUATION_NAMES, USUAL_NAMES["equation"]]).split()
    further["answer"] += [chosen[field] for field in ("answer", "prediction") if field in chosen]
    return ColumnNames({}, further, of_lone_values="prediction")


def _unfolded(table: Table, names: ColumnNames) -> Table:
    """`{"q1": "7", "q2": "8"}` is read as one record, but means one for each id."""
    record = table.records[0] if len(table.records) == 1 else None
    if not isinstance(record, Record) or record.place != table.name or names.count_fields(table.columns):
        return table
    pairs = record.cells.items()
    return table_of(table.name, [Record(f"{table.name}, key {key}", {"id": key, "prediction": v}) for key, v in pairs])


def _without_guards(table: Table) -> Table:
    """Only CSV and its kin are written with guards. Such a table is named after its file, in a folder too."""
    is_delimited = table.name.lower().endswith((".csv", ".tsv"))
    return replace(table, records=[*map(_unguarded, table.records)]) if is_delimited else table


def _unguarded(record: Record | Skipped) -> Record | Skipped:
    if isinstance(record, Skipped):
        return record
    cells = {column: unguarded(cell) if isinstance(cell, str) else cell for column, cell in record.cells.items()}
    return replace(record, cells=cells)


def _layout(table: Table, chosen: dict[str, str], equations: bool) -> Layout:
    def called(*tiers: str | Sequence[str]) -> list[str]:
        folded = ([*map(fold_name, tier.split() if isinstance(tier, str) else tier)] for tier in tiers)
        return next(filter(None, (columns_called(names, table) for names in folded)), [])

    def usual(field: str) -> list[str]:
        own = [chosen[field]] if field in chosen else []
        return called(own, USUAL_NAMES[field], LOOSER_NAMES.get(field, ""))

    answers = called([chosen["prediction"]]) if "prediction" in chosen else called(*PREDICTION_NAMES)
    if "prediction" in chosen and not answers:
        raise NMSError(
            f"{table.name} has no column {chosen['prediction']} (found: {found_columns(table)}). Correct it."
        )
    predicted_equations = called(EQUATION_NAMES) if equations else []
    holds_gold = bool(predicted_equations or (answers and set(usual("answer")) - set(answers)))
    if not holds_gold:
        answers = answers or usual("answer") or usual("solution")
        predicted_equations = usual("equation") if equations else []
    if len(answers) > 1:
        raise NMSError(f"{table.name} has more than one prediction column ({', '.join(answers)}). {_REMEDY}")
    if not answers and not predicted_equations:
        raise NMSError(f"{table.name} has no prediction column (found: {found_columns(table)}). {_REMEDY}")

    candidates = {"prediction": answers, "equation": predicted_equations}
    candidates |= {field: usual(field) for field in ("id", "text", "context", "options")}
    candidates |= {field: called(field) for field in ("cosine", "caution") if called("equivalent")}
    fields: dict[str, str] = {}
    for field, columns in candidates.items():
        if columns and columns[0] not in fields.values():
            fields[field] = columns[0]
    # Letters among the answers are what shows that columns A, B, ... hold options.
    evidence = Layout({"answer": (usual("answer") or answers or [""])[0]}, option_columns(table.columns))
    return Layout(fields, confirm_options(evidence, table).options)


def _prediction(record: Record | Skipped, layout: Layout) -> tuple[Prediction, list[Unusable]]:
    """As much as can be read, so that a record with a lost answer still finds its problem."""
    if isinstance(record, Skipped):
        return Prediction(record.place, fault=record.reason), [Unusable(record.reason)]
    column = layout.fields.get
    row = Prediction(record.place, pupil=label_of(record, column("pupil")))
    try:
        row = replace(row, id=cell_text(record, column("id")), text=_text(record, layout))
        row = replace(row, cosine=_number(cell_text(record, column("cosine"))))
        row = replace(row, declined=bool(record.cells.get(column("caution", ""))))
    except Unusable as fault:
        return replace(row, fault=str(fault)), [fault]
    names = [column("prediction"), column("equation")]
    samples, faults = [], []
    for answer, equation in zip_longest(*(answers_in(record.cells.get(name) if name else None) for name in names)):
        try:
            samples.append(Sample(clean(answer, names[0] or ""), clean(equation, names[1] or "")))
        except Unusable as fault:
            samples.append(Sample("", "", str(fault)))
            faults.append(fault)
    row = replace(row, samples=tuple(samples))
    return row if len(samples) > 1 else row.each()[0], faults


def _text(record: Record, layout: Layout) -> str:
    """Empty if it cannot be read, as when a prompt is a list of messages. An id may still place the record."""
    try:
        text = text_of(record, layout)
        return text and with_options(text, options_of(record, layout))
    except Unusable:
        return ""


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
