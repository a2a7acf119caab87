"""Reads the user's own problem bank.

A format's reader turns a file into `Table`s of cells, and `bank.py` turns any tables into problems.
Adding a format takes one reader and one line in `formats.READERS`. Readers import their libraries when called.
"""

import os
import warnings
from pathlib import Path

from nms.data.files.bank import FileBank, build_bank
from nms.data.files.columns import Chosen, ColumnNames
from nms.data.files.decimals import refuse_doubtful
from nms.data.files.decoding import check_encoding
from nms.data.files.folder import read_folder
from nms.data.files.formats import read_file
from nms.data.files.source import Source
from nms.data.files.table import Table
from nms.data.problem import Problem, Skipped
from nms.errors import NMSError

__all__ = ["read_bank", "read_problems", "read_tables"]

_SKIPPED_SHOWN = 10


def read_bank(
    path: Path,
    columns: Chosen | None = None,
    *,
    need_answers: bool = True,
    encoding: str | None = None,
    keep_doubtful: bool = False,
) -> FileBank:
    """Every record of a file or a folder, as a problem or as skipped.

    `columns` maps a field (see `columns.USUAL_NAMES`) to the file's name for it; the other fields are found by their
    usual names. `encoding` is that of text files which are not Unicode. With `keep_doubtful`, an answer that may or may
    not have a decimal comma stays as typed, and does not stop the reading.
    """
    names = ColumnNames(columns or {})
    tables = read_tables(path, names, encoding=encoding)
    if not any(table.columns or table.records for table in tables):
        raise NMSError(f"{_name(path)} is empty. Add problems to it, or name another source.")
    bank = build_bank(tables, names, ("text", "answer") if need_answers else ("text",))
    if not bank.problems:
        cause = _listing(bank.skipped) if bank.skipped else " Add rows below its header."
        raise NMSError(f"{_name(path)} holds no usable problem.{cause}")
    if not keep_doubtful:
        refuse_doubtful(bank.doubtful)
    return bank


def read_problems(
    path: str | os.PathLike[str], columns: Chosen | None = None, *, encoding: str | None = None
) -> list[Problem]:
    """The problems of a CSV, TSV, xlsx, JSON, JSON Lines or Parquet file, or of a folder of them.

    Answers are optional, and skipped records give a warning. `columns` names those that are not found by their usual
    names, as in `{"text": "Frage"}`, and `encoding` is that of text files which are not Unicode.
    """
    bank = read_bank(Path(path).expanduser(), columns, need_answers=False, encoding=encoding)
    if bank.skipped:
        total = len(bank.problems) + len(bank.skipped)
        warnings.warn(f"Skipped {len(bank.skipped)} of {total} records:{_listing(bank.skipped)}", stacklevel=2)
    return bank.problems


def read_tables(
    path: Path, names: ColumnNames | None = None, *, encoding: str | None = None, skip_ragged: bool = False
) -> list[Table]:
    """The cells of a file or a folder as they are stored, in a table for each file, sheet or array.

    `names` helps to find the header. `ColumnNames.locate` finds the fields, and `cells.cell_text` cleans a cell.
    """
    check_encoding(encoding)
    source = Source(path, _name(path), names or ColumnNames({}), encoding, skip_ragged)
    try:
        if not path.exists():
            raise NMSError(f"{path} does not exist. Check its name and its folder.")
        return read_folder(source) if path.is_dir() else read_file(source)
    except OSError as error:
        raise NMSError(
            f"Cannot read {error.filename or path}: {error.strerror}. "
            "Check its permissions, and close programs that lock it."
        ) from error


def _name(path: Path) -> str:
    return path.name or path.resolve().name


def _listing(skipped: list[Skipped]) -> str:
    lines = [f"{record.place}: {record.reason}" for record in skipped[:_SKIPPED_SHOWN]]
    if len(skipped) > _SKIPPED_SHOWN:
        lines.append(f"and {len(skipped) - _SKIPPED_SHOWN} more")
    return "".join(f"\n  {line}" for line in lines)
