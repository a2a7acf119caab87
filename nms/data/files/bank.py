"""Turns the records of a table, whatever its format, into problems."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from nms.data.files.columns import fold_name
from nms.data.files.escapes import check_escapes
from nms.data.files.table import Record, Table
from nms.data.problem import Bank, Part, Problem, Skipped

PARTS: dict[str, Part] = {
    "train": "train",
    "training": "train",
    "valid": "valid",
    "validation": "valid",
    "val": "valid",
    "dev": "valid",
    "test": "test",
    "testing": "test",
}
# No-break spaces come from web pages and Word, and NULs from exports of fixed width.
_INVISIBLE = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\0": None})
_FOOTER = re.compile(r"(?:total|合计|总计)[:：]?|```", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")


class _Unusable(Exception):
    """Says why a record is skipped."""


def build_bank(table: Table, columns: Mapping[str, str], required: Collection[str]) -> Bank:
    """`columns` gives the column of each field; a record that lacks a required field is skipped."""
    problems: dict[int, Problem] = {}
    skipped: list[Skipped] = []
    # Positions count records and not lines, so titles and empty rows change no id.
    for position, record in enumerate(table.records, start=1):
        if isinstance(record, Skipped):
            skipped.append(record)
            continue
        try:
            problems[position] = _problem(record, columns, required)
        except _Unusable as reason:
            skipped.append(Skipped(record.place, str(reason)))
    return Bank(_with_unique_ids(problems), skipped)


def _problem(record: Record, columns: Mapping[str, str], required: Collection[str]) -> Problem:
    values = {field: value for field, column in columns.items() if (value := _value(record, column))}
    for field in required:
        if field not in values:
            raise _Unusable(f"the {field} is empty")
    if _FOOTER.fullmatch(values["text"]):
        raise _Unusable(f"{values['text']!r} is a table's footer, not a problem")
    return Problem(
        id=values.get("id", ""),
        text=values["text"],
        answer=values.get("answer"),
        concept=values.get("concept"),
        equation=values.get("equation"),
        part=_part(values["split"]) if "split" in values else None,
    )


def _value(record: Record, column: str) -> str:
    """A cell as it was typed, but for differences that cannot be seen."""
    cell = record.cells.get(column)
    if cell is None:
        return ""
    if not isinstance(cell, str):
        raise _Unusable(f"{column} holds a list or an object, not one value")
    if _SURROGATE.search(cell):
        raise _Unusable(f"{column} holds half of a Unicode character")
    check_escapes(cell, record.place)
    visible = re.sub(r"\r\n?", "\n", cell).translate(_INVISIBLE)
    return unicodedata.normalize("NFC", visible).strip()


def _part(split: str) -> Part:
    if fold_name(split) not in PARTS:
        raise _Unusable(f"the split is {split!r}, not train, valid or test")
    return PARTS[fold_name(split)]


def _with_unique_ids(problems: Mapping[int, Problem]) -> list[Problem]:
    """The first holder of an id keeps it and later ones get `#2`, `#3`, ...; no id means the position."""
    reserved = {problem.id for problem in problems.values()}
    copies: Counter[str] = Counter()
    given: set[str] = set()
    unique = []
    for position, problem in problems.items():
        stem = name = problem.id or str(position)
        while name in given or (name != problem.id and name in reserved):
            copies[stem] += 1
            name = f"{stem}#{copies[stem] + 1}"
        given.add(name)
        unique.append(replace(problem, id=name))
    return unique
