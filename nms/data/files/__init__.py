"""Reads the user's own problem bank.

A format's reader turns a file into a `Table` of cells, and `bank.py` turns any table into problems.
Adding a format takes one reader and one line in `READERS`.
"""

import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path

from nms.data.files.bank import build_bank
from nms.data.files.columns import ColumnNames
from nms.data.files.delimited import read_delimited
from nms.data.files.json_lines import read_json_lines
from nms.data.files.table import Table
from nms.data.problem import Bank, Problem, Skipped
from nms.errors import NMSError

__all__ = ["read_bank", "read_problems"]

READERS: dict[str, Callable[[Path, ColumnNames], Table]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}
_SKIPPED_SHOWN = 10


def read_bank(path: Path, columns: Mapping[str, str] | None = None, *, need_answers: bool = True) -> Bank:
    """Every record of a file, as a problem or as skipped.

    `columns` maps a field (id, text, answer, concept, equation, split) to the file's name for it;
    the other fields are found by their usual names.
    """
    names = ColumnNames(columns or {})
    table = _read_table(path, names)
    if not table.columns and not table.records:
        raise NMSError(f"{path.name} is empty. Add problems to it, or name another file.")
    required = ("text", "answer") if need_answers else ("text",)
    bank = build_bank(table, names.locate(table, required), required)
    if not bank.problems:
        cause = _listing(bank.skipped) if bank.skipped else " Add rows below its header."
        raise NMSError(f"{path.name} holds no usable problem.{cause}")
    return bank


def read_problems(path: str | os.PathLike[str]) -> list[Problem]:
    """The problems of a CSV or JSON Lines file. Answers are optional; skipped records give a warning."""
    bank = read_bank(Path(path), need_answers=False)
    if bank.skipped:
        total = len(bank.problems) + len(bank.skipped)
        warnings.warn(f"Skipped {len(bank.skipped)} of {total} records:{_listing(bank.skipped)}", stacklevel=2)
    return bank.problems


def _read_table(path: Path, names: ColumnNames) -> Table:
    formats = ", ".join(READERS)
    try:
        if not path.exists():
            raise NMSError(f"{path} does not exist. Check its name and its folder.")
        if path.is_dir():
            raise NMSError(f"{path} is a folder. Name a file in it ({formats}).")
        if path.suffix.lower() not in READERS:
            raise NMSError(f"{path.name} is not in a supported format. Save it as one of {formats}.")
        return READERS[path.suffix.lower()](path, names)
    except OSError as error:
        raise NMSError(
            f"Cannot read {path}: {error.strerror}. Check its permissions, and close programs that lock it."
        ) from error


def _listing(skipped: list[Skipped]) -> str:
    lines = [f"{record.place}: {record.reason}" for record in skipped[:_SKIPPED_SHOWN]]
    if len(skipped) > _SKIPPED_SHOWN:
        lines.append(f"and {len(skipped) - _SKIPPED_SHOWN} more")
    return "".join(f"\n  {line}" for line in lines)
