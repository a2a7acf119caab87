"""Writes rows for the user, in the format that the file's suffix names. No text can become a formula."""

import csv
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nms.data.files.guards import guarded
from nms.destination import Destination
from nms.errors import NMSError

# Every row has the same keys. A value is a text, a number, or a list of lines.
Rows = Sequence[Mapping[str, Any]]

# What XML cannot hold.
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767  # Excel's limit
_WIDEST_COLUMN = 60


def check_destination(out: Destination, *sources: Path | None) -> None:
    """Raises now what `write_rows` would after the work."""
    if out.path.suffix.lower() not in WRITERS:
        raise NMSError(f"{out.path} is in no format that can be written. End its name in one of {', '.join(WRITERS)}.")
    out.check(*sources)


def write_rows(out: Destination, rows: Rows) -> None:
    check_destination(out)
    with out.writing() as scratch:
        WRITERS[out.path.suffix.lower()](scratch, rows)


def _write_delimited(path: Path, rows: Rows, separator: str) -> None:
    def cell(column: str, value: Any) -> Any:
        # An id such as 3-1 is left as it is, for programs that join on it.
        return guarded(text, dates=column != "id") if isinstance(text := _cell(value), str) else text

    # Without the byte-order mark, Excel reads the file in a legacy code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(rows[0])
        writer.writerows([cell(*each) for each in row.items()] for row in rows)


def _write_workbook(path: Path, rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("answers")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(rows[0], start=1):
        longest = max(len(column), *(len(str(_cell(row[column]))) for row in rows[:100]))
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, _WIDEST_COLUMN)

    def cell(value: Any) -> Any:
        if not isinstance(value := _cell(value), str) or not value:
            return None if value == "" else value
        made = WriteOnlyCell(sheet, value)
        # The type keeps it text now, and the format after someone edits the cell.
        made.data_type, made.number_format = "s", "@"
        return made

    sheet.append(list(rows[0]))
    for row in rows:
        sheet.append([cell(value) for value in row.values()])
    workbook.save(content := io.BytesIO())  # A failed write would leave its archive open.
    path.write_bytes(content.getvalue())


def _cell(value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    text = value if isinstance(value, str) else "\n".join(value)
    return _UNWRITABLE.sub(lambda found: ascii(found[0])[1:-1], text)[:_LONGEST_CELL]


def _write_json(path: Path, rows: Rows, lines: bool) -> None:
    texts = (json.dumps(row, ensure_ascii=False) for row in rows)
    content = "\n".join(texts) if lines else "[\n" + ",\n".join(texts) + "\n]"
    # Half of a character then gets the escape that JSON has for it.
    path.write_text(content + "\n", encoding="utf-8", errors="backslashreplace", newline="\n")


WRITERS: dict[str, Callable[[Path, Rows], None]] = {
    ".csv": partial(_write_delimited, separator=","),
    ".tsv": partial(_write_delimited, separator="\t"),
    ".xlsx": _write_workbook,
    ".jsonl": partial(_write_json, lines=True),
    ".json": partial(_write_json, lines=False),
}
