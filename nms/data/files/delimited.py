"""Reads CSV and its kin as spreadsheets save them: any usual separator, and titles above the header."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from nms.data.files.columns import ColumnNames
from nms.data.files.header import HEADER_WITHIN_ROWS, header_likelihood, refuse_header_above, repeats_header
from nms.data.files.source import Source
from nms.data.files.table import Ragged, Record, Table
from nms.data.problem import Skipped
from nms.errors import NMSError

_SEPARATORS = ",;\t|"
# The csv module stops at 131,072 characters, which one embedded picture exceeds.
_LONGEST_CELL = 2**31 - 1


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    cells: list[str]


def read_delimited(source: Source) -> list[Table]:
    csv.field_size_limit(_LONGEST_CELL)
    lines = io.StringIO(source.text()).readlines()
    header = _find_header(lines, source.column_names)
    if header is None:
        return []
    # The line right above the header may name groups of columns.
    for above in _possible_headers(lines[: max(header.line - 2, 0)], header.separator):
        refuse_header_above(above.cells, f"{source.name}, line {above.line}", source.column_names)
    records: list[Record | Skipped] = []
    gaps = []
    for place, cells in _rows_below(header, lines, source.name):
        if len(cells) > len(header.cells):
            fault = (
                f"has {len(cells)} cells, but the header has {len(header.cells)}. Put double quotes "
                f"around any cell that holds {header.separator!r}, or give every column a name"
            )
            if not source.skip_ragged:
                raise NMSError(f"{place} {fault}.")
            records.append(Ragged(place, f"it {fault}", dict(zip(header.cells, cells, strict=False))))
        elif repeats_header(cells, header.cells, place, source.column_names):
            records.append(Skipped(place, "it repeats the header"))
        elif cells:
            records.append(Record(place, dict(zip_longest(header.cells, cells))))
        else:
            gaps.append(len(records))
    return [Table(source.name, header.cells, records, gaps=tuple(gaps), separator=header.separator)]


def _find_header(lines: list[str], names: ColumnNames) -> _Header | None:
    """The line and separator that name the most fields. `csv.Sniffer` is misled by the commas in formulas."""
    top = lines[:HEADER_WITHIN_ROWS]
    candidates = (header for separator in _SEPARATORS for header in _possible_headers(top, separator))
    return max(candidates, key=lambda header: header_likelihood(header.cells, header.line, names), default=None)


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
