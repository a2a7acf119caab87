"""Writes rows for the user, in the format that the file's suffix names. No text can become a formula."""

import csv
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from nms.data.files.guards import guarded
from nms.destination import Destination
from nms.errors import NMSError

# Every row has the same keys. A value is a text, a number, None, or a list of lines. JSON takes any other too.
Rows = Sequence[Mapping[str, Any]]

# What XML cannot hold.
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767  # Excel's limit
_WIDEST_COLUMN = 60
_VERDICT_COLOURS = {"right": "D5EDD3", "wrong form": "FFF0BF", "wrong": "F8D3D0"}
_VERDICT_COLOURS |= {"agrees": _VERDICT_COLOURS["right"], "differs": _VERDICT_COLOURS["wrong"]}
_GREY = "E4E4E4"


def check_destination(out: Destination, *sources: Path | None) -> None:
    """Raises now what `write_rows` would after the work."""
    if out.path.suffix.lower() not in WRITERS:
        raise NMSError(f"{out.path} is in no format that can be written. End its name in one of {', '.join(WRITERS)}.")
    out.check(*sources)


def write_rows(out: Destination, rows: Rows) -> None:
    check_destination(out)
    with out.writing() as scratch:
        WRITERS[out.path.suffix.lower()](scratch, rows)


def check_tables(out: Destination, names: Sequence[str], *sources: Path | None) -> None:
    """Raises now what `write_tables` would after the work."""
    for each in dict.fromkeys(_destinations(out, names).values()):
        check_destination(each, *sources)


def write_tables(out: Destination, tables: Mapping[str, Rows]) -> list[Path]:
    """As sheets, as the keys of an object, or else the first table in `out` and each other in a file beside it."""
    check_tables(out, list(tables))
    suffix, destinations = out.path.suffix.lower(), _destinations(out, list(tables))
    if suffix in _TABLES_WRITERS:
        with out.writing() as scratch:
            _TABLES_WRITERS[suffix](scratch, tables)
        return [out.path]
    # An empty table gets a file only to replace one that would otherwise be stale.
    names = [name for name, rows in tables.items() if rows or destinations[name].path.exists()]
    with ExitStack() as stack:  # None appears unless all could be written.
        for name in names:
            WRITERS[suffix](stack.enter_context(destinations[name].writing()), tables[name])
    return [destinations[name].path for name in names]


def _destinations(out: Destination, names: Sequence[str]) -> dict[str, Destination]:
    path = out.path
    if path.suffix.lower() not in WRITERS.keys() - _TABLES_WRITERS.keys():
        return dict.fromkeys(names, out)
    return {names[0]: out} | {name: replace(out, path=path.with_stem(f"{path.stem}-{name}")) for name in names[1:]}


def _write_delimited(path: Path, rows: Rows, separator: str) -> None:
    def cell(column: str, value: Any) -> Any:
        # An id such as 3-1 is left as it is, for programs that join on it.
        return guarded(text, dates=column != "id") if isinstance(text := _cell(value), str) else text

    # Without the byte-order mark, Excel reads the file in a legacy code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(rows[:1])
        writer.writerows([cell(*each) for each in row.items()] for row in rows)


def _write_workbook(path: Path, tables: Mapping[str, Rows]) -> None:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    for name, rows in tables.items():
        if rows:
            _fill_sheet(workbook.create_sheet(name), rows)
    workbook.save(content := io.BytesIO())  # A failed write would leave its archive open.
    path.write_bytes(content.getvalue())


def _fill_sheet(sheet: Any, rows: Rows) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.properties import PageSetupProperties

    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(rows[0]))}{len(rows) + 1}"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    for number, column in enumerate(rows[0], start=1):
        lines = (line for row in rows[:100] for line in str(_cell(row[column])).split("\n"))
        longest = max(len(column) + 2, *map(len, lines))  # A heading shares its cell with the filter's button.
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, _WIDEST_COLUMN)
    wrapped, bold = (
        Alignment(horizontal="left", vertical="top", wrap_text=True),
        Font(name="Calibri", size=11, bold=True),
    )
    fills = {verdict: PatternFill("solid", fgColor=colour) for verdict, colour in _VERDICT_COLOURS.items()}
    grey = PatternFill("solid", fgColor=_GREY)

    def cell(column: str, value: Any) -> Any:
        if (value := _cell(value)) == "":
            return None
        made = WriteOnlyCell(sheet, value)
        made.alignment = wrapped
        if isinstance(value, str):
            # The type keeps it text now, and the format after someone edits the cell.
            made.data_type, made.number_format = "s", "@"
        if column == "verdict":
            made.fill = fills.get(value, grey)
        return made

    header = [cell("", column) for column in rows[0]]
    for heading in header:
        heading.font, heading.fill = bold, grey
    sheet.append(header)
    for row in rows:
        sheet.append([cell(*each) for each in row.items()])


def _cell(value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    text = value if isinstance(value, str) else "\n".join(value or ())
    return _UNWRITABLE.sub(lambda found: ascii(found[0])[1:-1], text)[:_LONGEST_CELL]


def _write_json(path: Path, rows: Rows, lines: bool) -> None:
    texts = (json.dumps(row, ensure_ascii=False) for row in rows)
    content = "\n".join(texts) if lines else "[\n" + ",\n".join(texts) + "\n]"
    _write_text(path, content)


def _write_text(path: Path, content: str) -> None:
    # Half of a character then gets the escape that JSON has for it.
    path.write_text(content + "\n", encoding="utf-8", errors="backslashreplace", newline="\n")


WRITERS: dict[str, Callable[[Path, Rows], None]] = {
    ".csv": partial(_write_delimited, separator=","),
    ".tsv": partial(_write_delimited, separator="\t"),
    ".xlsx": lambda path, rows: _write_workbook(path, {"answers": rows}),
    ".jsonl": partial(_write_json, lines=True),
    ".json": partial(_write_json, lines=False),
}
_TABLES_WRITERS: dict[str, Callable[[Path, Mapping[str, Rows]], None]] = {
    ".xlsx": _write_workbook,
    ".json": lambda path, tables: _write_text(path, json.dumps(tables, ensure_ascii=False, indent=1)),
}
