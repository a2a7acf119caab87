"""Reads a file of problems to solve: every row in its order, whether or not it can be used, and no answer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nms.data.files import read_tables
from nms.data.files.choices import options_of, with_options
from nms.data.files.columns import Chosen, ColumnNames, Layout
from nms.data.files.decimals import commas_in, with_points
from nms.data.files.ids import default_id, unique_ids
from nms.data.files.layouts import layout_of
from nms.data.files.records import label_of, question_of
from nms.data.files.table import Ragged, Record, Table, Unusable
from nms.data.problem import Question, Skipped
from nms.errors import NMSError


def read_questions(
    path: Path, columns: Chosen | None = None, *, encoding: str | None = None
) -> tuple[list[Question], list[Skipped]]:
    """The rows, with the ids that `read_bank` gives them; and the whole sheets and files that were left out."""
    names = ColumnNames(columns or {})
    tables = read_tables(path, names, encoding=encoding, skip_ragged=True)
    rows: list[tuple[Question, str]] = []
    left_out: list[Skipped] = []
    for table in tables:
        if not table.columns:
            left_out += [record for record in table.records if isinstance(record, Skipped)]
            continue
        try:
            layout = layout_of(table, names, ["text"], is_alone=len(tables) == 1)
        except Unusable as reason:
            rows.append((Question("", "", table.name, str(reason)), default_id(table, 1)))
            continue
        rows += _rows(table, layout)
    if not rows:
        cause = f" ({left_out[0].place}: {left_out[0].reason})" if left_out else ""
        raise NMSError(f"{path} holds no problem{cause}. Give it a header, such as question, and a row for each.")
    return _with_ids(rows), left_out


def _rows(table: Table, layout: Layout) -> Iterator[tuple[Question, str]]:
    """Each with its default id. Empty rows have none, and are kept so that the answers line up with the file."""
    gaps = Counter(table.gaps)
    questions = [_question(record, layout) for record in table.records]
    # The answers are not used, but they show how the file writes its decimals.
    answers = (label_of(r, layout.fields.get("answer")) if isinstance(r, Record) else "" for r in table.records)
    commas = commas_in(((q.text, [answer]) for q, answer in zip(questions, answers, strict=True)), table.separator)
    for above, question in enumerate(questions):
        yield from [(Question("", "", f"Above {question.place}", "the row is empty"), "")] * gaps[above]
        text = question.text if question.fault else with_points(question.text, commas)
        yield replace(question, text=text), default_id(table, above + 1)


def _question(record: Record | Skipped, layout: Layout) -> Question:
    stored = Record(record.place, record.cells if isinstance(record, Record | Ragged) else {})
    name, cell = label_of(stored, layout.fields.get("id")), stored.cells.get(layout.fields["text"])
    question = Question(name, cell if isinstance(cell, str) else "", record.place)
    if isinstance(record, Skipped):
        return replace(question, fault=record.reason)
    try:
        return replace(question, text=with_options(question_of(record, layout), options_of(record, layout)))
    except Unusable as reason:
        return replace(question, fault=str(reason))


def _with_ids(rows: list[tuple[Question, str]]) -> list[Question]:
    # A bank has no place for the rows at fault, so these choose last.
    order = sorted((row for row, (_, default) in enumerate(rows) if default), key=lambda row: bool(rows[row][0].fault))
    ids = dict(zip(order, unique_ids([(rows[row][0].id, rows[row][1]) for row in order]), strict=True))
    return [replace(question, id=ids.get(row, "")) for row, (question, _) in enumerate(rows)]
