"""Reads CSV and its kin as spreadsheets save them: any usual separator, and titles above the header."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from nms.data.files.columns import ColumnNames
from nms.data.files.decoding import read_text
from nms.data.files.table import Record, Table
from nms.data.problem import Skipped
from nms.errors import NMSError

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 50


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    cells: list[str]


def read_delimited(path: Path, names: ColumnNames) -> Table:
    lines = io.StringIO(read_text(path)).readlines()
    header = _find_header(lines, names)
    if header is None:
        return Table(path.name, [], [])
    records: list[Record | Skipped] = []
    for place, cells in _rows_below(header, lines, path.name):
        if len(cells) > len(header.cells):
            raise NMSError(
                f"{place} has {len(cells)} cells, but the header has {len(header.cells)}. Put double quotes "
                f"around any cell that holds {header.separator!r}, or give every column a name."
            )
        if cells == header.cells:
            records.append(Skipped(place, "it repeats the header"))
        elif cells:
            records.append(Record(place, dict(zip_longest(header.cells, cells))))
    return Table(path.name, header.cells, records)


def _find_header(lines: list[str], names: ColumnNames) -> _Header | None:
    """The line and separator that name the most fields. `csv.Sniffer` is misled by the commas in formulas."""

    def likelihood(header: _Header) -> tuple[int, bool, int, int]:
        width = sum(map(bool, header.cells))
        return names.count_fields(header.cells), width > 1, -header.line, width

    top = lines[:_HEADER_WITHIN_LINES]
    candidates = (header for separator in _SEPARATORS for header in _possible_headers(top, separator))
    return max(candidates, key=likelihood, default=None)


def _possible_headers(lines: list[str], separator: str) -> Iterator[_Header]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # Reported, with its line, when the rows are read.
        for row in reader:
            if cells := _trimmed(row):
                yield _Header(line, separator, cells)
            line = reader.line_num + 1


def _rows_below(header: _Header, lines: list[str], file: str) -> Iterator[tuple[str, list[str]]]:
    """Each row with the place where it starts: a quoted cell may run over several lines."""
    reader = csv.reader(lines[header.line - 1 :], delimiter=header.separator, skipinitialspace=True, strict=True)
    line = header.line
    try:
        for row in reader:
            if line > header.line:
                yield f"{file}, line {line}", _trimmed(row)
            line = header.line + reader.line_num
    except csv.Error as error:
        raise NMSError(
            f"{file}, line {line}: a quote is not closed at the end of its cell ({error}). "
            'Close it, and write a quote inside a cell as "".'
        ) from error


def _trimmed(row: list[str]) -> list[str]:
    """Without the empty cells that spreadsheets pad rows with."""
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
