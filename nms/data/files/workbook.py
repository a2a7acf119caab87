"""Reads xlsx: every sheet that has a header of problems, with each cell as it is displayed."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from datetime import date, time, timedelta
from itertools import pairwise
from typing import Any

from nms.data.files.columns import ColumnNames
from nms.data.files.header import HEADER_WITHIN_ROWS, header_likelihood, refuse_header_above, repeats_header
from nms.data.files.number_formats import displayed_moment, displayed_number
from nms.data.files.raised import LOWERED, RAISED, spell_raised
from nms.data.files.source import Source
from nms.data.files.table import Record, Table, Unreadable, left_out
from nms.data.problem import Skipped
from nms.errors import NMSError

# The cells that hold something, by row and column number.
Rows = dict[int, dict[int, str | Unreadable]]

_SCRIPTS = {"superscript": RAISED, "subscript": LOWERED}
_STRICT, _USUAL = (
    re.compile(rb'(?<==["\'])http://purl\.oclc\.org/ooxml/(\w+)/'),
    rb"http://schemas.openxmlformats.org/\1/2006/",
)
_ARITHMETIC = re.compile(r"=[\d\s.+\-*/^()%]+")
_PICTURE_FORMULA = re.compile(r"=(?:_xlfn\.)?(?:DISPIMG|IMAGE)\(")
_NO_RESULT = Unreadable("is a formula with no stored result (open the workbook in a spreadsheet and save it)")


def read_workbook(source: Source) -> list[Table]:
    written = _load(source, results=False)
    has_formulas = any(cell.data_type == "f" for sheet in written.worksheets for cell in _cells(sheet).values())
    computed = _load(source, results=True) if has_formulas else written
    tables, hidden = {}, []
    for sheet, results in zip(written.worksheets, computed.worksheets, strict=True):
        name = f"{source.name}, sheet {sheet.title}" if len(written.worksheets) > 1 else source.name
        if not (rows := _rows(sheet, results)):
            continue
        if sheet.sheet_state == "visible":
            tables[sheet.title] = _table(sheet, rows, name, source.column_names)
        else:
            hidden.append(left_out(name, "the sheet is hidden"))
    return source.among(tables) + hidden


def _load(source: Source, results: bool) -> Any:
    """openpyxl gives either the formulas or their stored results."""
    import openpyxl

    content = source.path.read_bytes()
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise NMSError(f"{source.name} has a password, or is in the old xls format. Save it as xlsx, with no password.")
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles that it could not write back.
            return openpyxl.load_workbook(_transitional(content), data_only=results, rich_text=True, keep_links=False)
    except Exception as error:  # It passes on whatever its zip and XML parsers raise.
        raise NMSError(
            f"{source.name} is empty or damaged, or is not a workbook ({error}). Open it and save it as xlsx."
        ) from error


def _transitional(content: bytes) -> io.BytesIO:
    """Strict Open XML is the usual xlsx under other namespaces, in which openpyxl finds no sheet."""
    with zipfile.ZipFile(io.BytesIO(content)) as strict:
        if not any(_STRICT.search(strict.read(name)) for name in strict.namelist() if name.endswith(".rels")):
            return io.BytesIO(content)
        with zipfile.ZipFile(renamed := io.BytesIO(), "w") as usual:
            for name in strict.namelist():
                part = strict.read(name)
                usual.writestr(name, _STRICT.sub(_USUAL, part) if name.endswith((".xml", ".rels")) else part)
    return renamed


def _cells(sheet: Any) -> dict[tuple[int, int], Any]:
    """The stored cells. `iter_rows` would create a million rows to reach one stray border."""
    return sheet._cells


def _rows(sheet: Any, results: Any) -> Rows:
    rows: Rows = defaultdict(dict)
    for (row, column), cell in sorted(_cells(sheet).items()):
        result = results.cell(row, column)
        # A formula that gives an empty text is stored with the type `str` and no value.
        if cell.data_type == "f" and result.value is None and result.data_type != "str":
            rows[row][column] = _NO_RESULT
        elif text := _displayed(result).strip():
            rows[row][column] = text
    # A cell merged downwards, such as a topic, holds for each of its rows that has cells of its own.
    for merged in sheet.merged_cells.ranges:
        if value := rows.get(merged.min_row, {}).get(merged.min_col):
            for row in rows.keys() & range(merged.min_row, merged.max_row + 1):
                rows[row][merged.min_col] = value
    return dict(rows)


def _displayed(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return displayed_number(value, cell.number_format)
    if isinstance(value, date | time | timedelta):
        return displayed_moment(value, cell.number_format)
    if isinstance(value, list):  # Runs of text in their own fonts. Unmarked, a raised 2 would make x² into x2.
        runs = (
            run if isinstance(run, str) else _SCRIPTS.get(run.font.vertAlign, "{}").format(run.text) for run in value
        )
        return spell_raised("".join(runs))
    return str(value)


def _table(sheet: Any, rows: Rows, name: str, names: ColumnNames) -> Table:
    top = max(list(rows)[:HEADER_WITHIN_ROWS], key=lambda row: header_likelihood(_texts(rows[row]), row, names))
    for row in (row for row in rows if row < top - 1):  # The row right above may name groups of columns.
        refuse_header_above(_texts(rows[row]), f"{name}, row {row}", names)
    labels = _texts(rows[top])
    # The corner above a column of names is often left empty.
    corner = next((column for column, label in enumerate(labels) if label), 0)
    header = {column: label for column, label in enumerate(labels, start=1) if label or column == corner}
    headings, pictured = _heading_rows(sheet, rows, header), _pictured_rows(sheet)
    records: list[Record | Skipped] = []
    gaps: list[int] = []
    for above, row in pairwise(row for row in rows if row >= top):
        gaps += [len(records)] * (row - above - 1)
        place = f"{name}, row {row}"
        cells = {label: rows[row].get(column) for column, label in header.items()}
        for column, label in header.items():
            # An equation typed as `=3*4` is wanted as it was typed, not as 12.
            if names.names("equation", label) and _ARITHMETIC.fullmatch(str(sheet.cell(row, column).value)):
                cells[label] = sheet.cell(row, column).value[1:]
        if repeats_header(_texts(rows[row]), labels, place, names):
            records.append(Skipped(place, "it repeats the header"))
        elif row in headings:
            records.append(Skipped(place, "it is a heading, merged across the columns"))
        else:
            records.append(Record(place, cells, has_picture=row in pictured))
    return Table(name, list(header.values()), records, gaps=tuple(gaps))


def _texts(row: dict[int, str | Unreadable]) -> list[str]:
    """From the first column on, with the empty text where a cell has none."""
    return [cell if isinstance(cell := row.get(column), str) else "" for column in range(1, max(row) + 1)]


def _heading_rows(sheet: Any, rows: Rows, header: dict[int, str]) -> set[int]:
    return {
        merged.min_row
        for merged in sheet.merged_cells.ranges
        if list(rows.get(merged.min_row, {})) == [merged.min_col]
        and sum(merged.min_col <= column <= merged.max_col for column in header) > 1
    }


def _pictured_rows(sheet: Any) -> set[int]:
    """Where a floating picture's top corner lies, or a formula shows a picture in a cell."""
    corners = (getattr(picture.anchor, "_from", None) for picture in sheet._images)
    formulas = (cell for cell in _cells(sheet).values() if cell.data_type == "f")
    in_cells = {cell.row for cell in formulas if _PICTURE_FORMULA.match(str(cell.value))}
    return in_cells | {corner.row + 1 for corner in corners if corner is not None}
