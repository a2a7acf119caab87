"""Reads JSON Lines: an object on each line, with numbers kept as they are spelt."""

import json
import re
from collections import Counter
from pathlib import Path

from nms.data.files.columns import ColumnNames
from nms.data.files.decoding import read_text
from nms.data.files.table import Record, Table
from nms.data.problem import Skipped
from nms.errors import NMSError


class _RepeatedKey(ValueError):
    """JSON parsers keep the last value of a repeated key without a word."""


def read_json_lines(path: Path, _names: ColumnNames) -> Table:
    text = read_text(path)
    if re.match(r"\s*(\[\s*\{|\{\s*\n)", text):
        raise NMSError(f"{path.name} is JSON, not JSON Lines. Write each problem as one object on its own line.")
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    lines = enumerate(text.split("\n"), start=1)
    records = [_record(line, f"{path.name}, line {number}") for number, line in lines if line.strip()]
    columns = dict.fromkeys(key for record in records if isinstance(record, Record) for key in record.cells)
    return Table(path.name, list(columns), records)


def _record(line: str, place: str) -> Record | Skipped:
    try:
        value = _DECODER.decode(line.strip())
    except json.JSONDecodeError as error:
        # This stops the file, because in its other lines `\ne` and `\tan` pass for valid escapes.
        if "escape" in error.msg:
            raise NMSError(
                rf"{place}: a backslash near column {error.colno} is not escaped. "
                r"In JSON, double every backslash of TeX, as in \\sqrt."
            ) from error
        return Skipped(place, f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})")
    except _RepeatedKey as error:
        return Skipped(place, f"it has the key {error} twice")
    except RecursionError:
        return Skipped(place, "it is nested too deeply")
    if not isinstance(value, dict):
        return Skipped(place, "it is not a JSON object, which each line must be")
    return Record(place, value)


def _cells(pairs: list[tuple[str, object]]) -> dict[str, object]:
    cells = {key: json.dumps(value) if isinstance(value, bool) else value for key, value in pairs}
    if len(cells) < len(pairs):
        raise _RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return cells


def _constant(spelling: str) -> str | None:
    """A bare NaN is how Python writes a missing value."""
    return None if spelling == "NaN" else spelling


_DECODER = json.JSONDecoder(
    object_pairs_hook=_cells, parse_int=str, parse_float=str, parse_constant=_constant, strict=False
)
