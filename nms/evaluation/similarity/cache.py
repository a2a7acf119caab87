"""Keeps what was computed from each of a bank's texts, so that only new and edited ones are computed again."""

import hashlib
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from tqdm import tqdm

from nms.caches import FOLDER_VARIABLE, cache_folder
from nms.data.tables import CHUNK_SIZE, read_table, rows_of, write_table
from nms.errors import NMSError
from nms.storage import digest_of_code, digest_of_value

MOST_FILES = 20

Compute = Callable[[Sequence[str]], list[bytes]]

_SCHEMA = pa.schema([("key", pa.binary()), ("value", pa.large_binary()), ("check", pa.uint32())])
_PREFIX = "bank-"


@dataclass(frozen=True)
class BankCache:
    """A file for each bank and maker. `bank` only chooses the file: the keys alone decide what is used again."""

    bank: str
    warn: Callable[[str], None]

    def values(self, maker: str, texts: Sequence[str], compute: Compute) -> list[bytes]:
        """`maker` must change whenever `compute` would give other values, but for changes to NMS's own code."""
        path = cache_folder("similar") / f"{_PREFIX}{digest_of_value([self.bank, maker])}.parquet"
        salt = digest_of_value([maker, digest_of_code()])
        keys = [hashlib.blake2b((salt + text).encode(), digest_size=16).digest() for text in texts]
        known = _read(path)
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        known.update(zip(missing, _computed(list(missing.values()), compute), strict=True))
        try:
            if missing:
                _write(path, {key: known[key] for key in keys})
        except (OSError, pa.ArrowException) as error:
            self.warn(f"The bank's vectors were not cached ({error}). {FOLDER_VARIABLE} chooses another folder.")
        with suppress(OSError):
            os.utime(path)
            _drop_least_used(path.parent)
        return [known[key] for key in keys]


def _computed(texts: Sequence[str], compute: Compute) -> list[bytes]:
    values: list[bytes] = []
    with tqdm(total=len(texts), unit=" problems", leave=False, disable=None, delay=1) as progress:
        for start in range(0, len(texts), CHUNK_SIZE):
            values += compute(texts[start : start + CHUNK_SIZE])
            progress.update(len(values) - progress.n)
    return values


def _read(path: Path) -> dict[bytes, bytes]:
    """The sound rows. Parquet reads many a damaged byte without complaint, so each row has a checksum."""
    try:
        rows = rows_of(read_table(path).cast(_SCHEMA, safe=False).drop_null())
        return {row["key"]: row["value"] for row in rows if row["check"] == zlib.crc32(row["key"] + row["value"])}
    except (NMSError, ValueError, pa.ArrowException):
        return {}


def _write(path: Path, values: dict[bytes, bytes]) -> None:
    checks = [zlib.crc32(key + value) for key, value in values.items()]
    write_table(path, [pa.table([list(values), list(values.values()), checks], schema=_SCHEMA)])


def _drop_least_used(folder: Path) -> None:
    for path in sorted(folder.glob(f"{_PREFIX}*.parquet"), key=lambda path: -path.stat().st_mtime)[MOST_FILES:]:
        path.unlink()
