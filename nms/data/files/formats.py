"""Chooses the reader of a file by its extension."""

from collections.abc import Callable

from nms.data.files.delimited import read_delimited
from nms.data.files.json_files import read_json, read_json_lines
from nms.data.files.parquet import read_parquet
from nms.data.files.source import Source
from nms.data.files.table import Table
from nms.data.files.workbook import read_workbook
from nms.errors import NMSError

READERS: dict[str, Callable[[Source], list[Table]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".xlsx": read_workbook,
    ".xlsm": read_workbook,
    ".json": read_json,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".parquet": read_parquet,
}
_REMEDIES = dict.fromkeys((".zip", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".zst", ".7z", ".rar"), "Unpack it first")
# The library that reads both gives x2 for x² and 0.25 for 25%. Saving them as CSV would lose raised text too.
_REMEDIES |= dict.fromkeys((".xls", ".ods"), "Open it in a spreadsheet and save it as .xlsx, which keeps raised text")


def read_file(source: Source) -> list[Table]:
    suffix = source.path.suffix.lower()
    if suffix not in READERS:
        remedy = _REMEDIES.get(suffix, f"Save it as one of {', '.join(READERS)}")
        raise NMSError(f"{source.name} is not in a supported format. {remedy}.")
    return READERS[suffix](source)
