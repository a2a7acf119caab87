"""Reads Parquet. Its values have types, so each is spelt in the shortest way that keeps it."""

from contextlib import suppress
from typing import Any

from nms.data.files.source import Source
from nms.data.files.table import Record, Table, Unreadable
from nms.data.problem import Skipped
from nms.errors import NMSError


def read_parquet(source: Source) -> list[Table]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    with source.path.open("rb") as file:
        try:
            stored = pq.ParquetFile(file).read()
            cells = [_values(column) for column in stored.columns]
        except (pa.ArrowException, OSError, ValueError) as error:
            raise NMSError(
                f"{source.name} is damaged, or is not Parquet ({error}). Download or export it again."
            ) from error
    records: list[Record | Skipped] = [
        Record(f"{source.name}, row {number}", dict(zip(stored.column_names, map(_spelt, row), strict=True)))
        for number, row in enumerate(zip(*cells, strict=True), start=1)
    ]
    return [Table(source.name, stored.column_names, records)]


def _values(column: Any) -> list[object]:
    import pyarrow as pa

    if not pa.types.is_floating(column.type):
        return column.to_pylist()
    # Arrow spells a 32-bit 0.1 as `0.1`, where Python would widen it to `0.10000000149011612`.
    return [None if value == "nan" else value for value in column.cast(pa.string()).to_pylist()]


def _spelt(value: object) -> object:
    if value is None:
        return None
    if isinstance(value, list | tuple):
        return [_spelt(item) for item in value]
    if isinstance(value, dict):
        return {key: _spelt(item) for key, item in value.items()}
    if isinstance(value, bytes):  # Some writers store text so.
        with suppress(UnicodeDecodeError):
            return value.decode()
        return Unreadable("holds bytes that are not UTF-8 text")
    return str(value).lower() if isinstance(value, bool) else str(value)
