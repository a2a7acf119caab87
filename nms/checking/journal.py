"""Keeps an unfinished check's findings in the user's cache, so that the next one goes on from there."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from nms.caches import private_cache_folder
from nms.checking.findings import Finding
from nms.errors import NMSError
from nms.storage import digest_of_code, digest_of_value

_OF_THE_PROBLEM = ("id", "question", "key", "place")


class Journal:
    """A finding is known by its question and its key, so a bank may be edited in between."""

    def __init__(self, store: sqlite3.Connection, model: str) -> None:
        self._store, self._salt = store, [model, digest_of_code()]
        store.execute("CREATE TABLE IF NOT EXISTS findings (problem TEXT PRIMARY KEY, finding TEXT)")

    def recalled(self, problem: Finding) -> Finding | None:
        row = self._store.execute("SELECT finding FROM findings WHERE problem = ?", [self._name(problem)]).fetchone()
        if row is None:
            return None
        stored = json.loads(row[0])
        return replace(problem, **stored | {"steps": tuple(stored["steps"]), "copies": ()})

    def note(self, findings: Sequence[Finding]) -> None:
        rows = [
            (
                self._name(each),
                json.dumps({name: value for name, value in vars(each).items() if name not in _OF_THE_PROBLEM}),
            )
            for each in findings
        ]
        with self._store:
            self._store.executemany("INSERT OR REPLACE INTO findings VALUES (?, ?)", rows)

    def _name(self, problem: Finding) -> str:
        return digest_of_value([*self._salt, problem.question, problem.key])


@contextmanager
def journal_of(bank: str, model: str) -> Iterator[Journal]:
    """It holds answers, so it is deleted when the block succeeds."""
    path = private_cache_folder("checks") / f"{digest_of_value(bank)}.db"
    try:
        with closing(sqlite3.connect(path, timeout=60)) as store:
            yield Journal(store, model)
    except sqlite3.DatabaseError as error:
        raise NMSError(f"{path} cannot be used ({error}). Delete it, and the check will start again.") from error
    path.unlink(missing_ok=True)
