"""Searches many problems on all cores. A cache outlives the stages, so that a study searches no text twice."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from nms.errors import NMSError
from nms.programs import Outcome, Pool, Step, find_programs
from nms.storage import digest_of_files, digest_of_value

MAX_WORKERS = 16
# A worker takes about as long to start as this many problems do.
PROBLEMS_A_WORKER = 40
COMMIT_EVERY = 100


def search(texts: Sequence[str]) -> Iterator[Outcome]:
    """The outcomes in order. A few texts go to a worker that stays for the next call, and their limits are not told."""
    if len(texts) < PROBLEMS_A_WORKER:
        return (Outcome(find_programs(text), None, 0.0) for text in texts)
    return _search_in_pool(texts)


def cached_search(texts: Sequence[str], folder: Path) -> Iterator[Outcome]:
    """The outcomes in order. A search takes every core, so processes take turns and share what they find."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{_digest_of_search()}.db"
    try:
        with FileLock(folder / "turn.lock"), closing(sqlite3.connect(path)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS outcomes (text BLOB PRIMARY KEY, outcome BLOB)")
            _search_missing(texts, store)
            query = "SELECT outcome FROM outcomes WHERE text = ?"
            packed = [store.execute(query, [_key(text)]).fetchone()[0] for text in texts]
    except sqlite3.DatabaseError as error:
        raise NMSError(f"{path} cannot be used ({error}). Delete it, and the search will run again.") from error
    return map(_unpacked, packed)


def _search_in_pool(texts: Sequence[str]) -> Iterator[Outcome]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with Pool(min(cores, MAX_WORKERS, 1 + len(texts) // PROBLEMS_A_WORKER)) as pool:
        yield from tqdm(pool.search_all(texts), "searching", len(texts), leave=False, unit=" problems", disable=None)


def _search_missing(texts: Sequence[str], store: sqlite3.Connection) -> None:
    known = {key for (key,) in store.execute("SELECT text FROM outcomes")}
    missing = [text for text in dict.fromkeys(texts) if _key(text) not in known]
    for count, (text, outcome) in enumerate(zip(missing, _search_in_pool(missing), strict=True), start=1):
        store.execute("INSERT INTO outcomes VALUES (?, ?)", [_key(text), zlib.compress(json.dumps(outcome).encode())])
        if count % COMMIT_EVERY == 0:
            store.commit()
    store.commit()


def _unpacked(packed: bytes) -> Outcome:
    steps, limit, seconds = json.loads(zlib.decompress(packed))
    return Outcome([Step(step[0], tuple(step[1]), *step[2:]) for step in steps], limit, seconds)


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def _digest_of_search() -> str:
    package = Path(__file__).parents[2]
    code = digest_of_files(*(package / name for name in ("tex", "reading", "programs", "topics")), pattern="*.py")
    return digest_of_value([code, *map(version, ("sympy", "mpmath", "numpy", "scipy"))])
