"""Reads another system's answers, from any format that a bank may have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nms.data.files import read_tables
from nms.data.files.answers import final_answer
from nms.data.files.cells import cell_text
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
from nms.data.files.records import text_of
from nms.data.files.table import Record, Table, Unusable, table_of
from nms.data.problem import Skipped
from nms.errors import NMSError

# In order of precedence. Beside one of these, a column called `answer` is taken for the gold answer.
PREDICTION_NAMES = (
    "prediction predictions predicted pred predicted_answer pred_answer model_answer extracted_answer 预测 预测答案",
    "output outputs model_output response model_response completion generation generated_text hypothesis 输出",
)
EQUATION_NAMES = "predicted_equation pred_equation model_equation equation_prediction"
_REMEDY = "Call the right one, and no other, prediction; or give `nms score` --column prediction=NAME."


@dataclass(frozen=True)
class Prediction:
    """What the file lacks is empty. `cosine` is only in a study's own graded files. `commas` is its file's."""

    place: str
    id: str = ""
    text: str = ""
    answer: str = ""
    equation: str = ""
    cosine: float | None = None
    commas: Commas = Commas.UNTOLD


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
    names = _column_names(chosen)
    tables = [_without_guards(_unfolded(table, names)) for table in read_tables(path, names, encoding=encoding)]

    rows: list[Prediction] = []
    used: dict[str, str] = {}
    unreadable: list[Skipped] = []
    unescaped: list[Skipped] = []
    for table in tables:
        if not table.columns:
            unreadable += [record for record in table.records if isinstance(record, Skipped)]
            continue
        layout = _layout(table, chosen, equations)
        used |= layout.fields
        found = [_prediction(record, layout) for record in table.records]
        commas = commas_in(((f"{row.text}\n{row.equation}", [row.answer]) for row, _ in found), table.separator)
        for row, fault in found:
            rows.append(replace(row, commas=commas))
            if fault:
                (unescaped if isinstance(fault, Unescaped) else unreadable).append(Skipped(row.place, str(fault)))
    refuse_unescaped(unescaped, tables)
    if not rows:
        cause = f" ({unreadable[0].place}: {unreadable[0].reason})" if unreadable else ""
        raise NMSError(f"{path.name} holds no predictions{cause}. Give each a record with an id and a prediction.")
    return PredictionFile(path.name, rows, used, unreadable + unescaped, tables[0].gaps if len(tables) == 1 else ())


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
    candidates["cosine"] = called("cosine") if called("equivalent") else []
    fields: dict[str, str] = {}
    for field, columns in candidates.items():
        if columns and columns[0] not in fields.values():
            fields[field] = columns[0]
    # Letters among the answers are what shows that columns A, B, ... hold options.
    evidence = Layout({"answer": (usual("answer") or answers or [""])[0]}, option_columns(table.columns))
    return Layout(fields, confirm_options(evidence, table).options)


def _prediction(record: Record | Skipped, layout: Layout) -> tuple[Prediction, Unusable | None]:
    """As much as can be read, so that a record with a lost answer still finds its problem."""
    row = Prediction(record.place)
    if isinstance(record, Skipped):
        return row, Unusable(record.reason)
    column = layout.fields.get
    try:
        row = replace(row, id=cell_text(record, column("id")), text=_text(record, layout))
        answer, equation, cosine = (cell_text(record, column(name)) for name in ("prediction", "equation", "cosine"))
        return replace(row, answer=final_answer(answer, "", row.text), equation=equation, cosine=_number(cosine)), None
    except Unusable as fault:
        return row, fault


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
