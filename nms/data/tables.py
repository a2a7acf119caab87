"""Problems as Arrow tables, and those as Parquet files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq
from tqdm import tqdm

from nms.errors import NMSError
from nms.storage import FORMAT_VERSION, atomic, check_format

CHUNK_SIZE = 2000

Item = TypeVar("Item")


def in_chunks(convert: Callable[[Sequence[Item]], pa.Table], items: Sequence[Item]) -> Iterator[pa.Table]:
    """Converts a little at a time, so that a large bank's tokens are never all Python objects at once."""
    with tqdm(total=len(items), unit=" problems", leave=False, disable=None) as progress:
        for start in range(0, len(items), CHUNK_SIZE):
            chunk = convert(items[start : start + CHUNK_SIZE])
            progress.update(len(chunk))
            yield chunk


def blank(items: Sequence[object]) -> pa.Table:
    """A row with nothing in it for each item."""
    return pa.table({"blank": pa.nulls(len(items))})


def write_table(path: Path, chunks: Iterable[pa.Table]) -> None:
    rest = iter(chunks)
    first = next(rest)
    schema = first.schema.with_metadata({"format": str(FORMAT_VERSION)})
    with atomic(path) as partial, pq.ParquetWriter(partial, schema) as writer:
        for chunk in chain([first], rest):
            writer.write_table(chunk)


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    try:
        with pq.ParquetFile(path) as file:
            version = (file.schema_arrow.metadata or {}).get(b"format")
            check_format(path, version and int(version))
            return file.read(columns, use_threads=False)
    except (OSError, pa.ArrowException) as error:
        raise NMSError(f"{path} cannot be read ({error}). Restore it, or make it again.") from error


def side_by_side(left: pa.Table, right: pa.Table) -> pa.Table:
    return pa.table(left.columns + right.columns, names=left.column_names + right.column_names)


def rows_of(table: pa.Table) -> Iterator[dict[str, Any]]:
    """A table's rows as dictionaries, a chunk at a time."""
    for chunk in table.to_batches(CHUNK_SIZE):
        yield from chunk.to_pylist()


def values_of(column: pa.ChunkedArray) -> Iterator[list[Any]]:
    """A column's rows as Python lists, a chunk at a time."""
    for start in range(0, len(column), CHUNK_SIZE):
        yield from column.slice(start, CHUNK_SIZE).to_pylist()
