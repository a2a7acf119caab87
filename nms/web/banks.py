"""The banks that a server holds in memory, and their checks."""

import re
import secrets
import tempfile
import threading
import time
import traceback
import zipfile
from collections.abc import Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, Literal

import pyarrow as pa
import pyarrow.parquet as pq

from nms.checking.bank import check_bank
from nms.checking.findings import Finding
from nms.data.files import read_bank
from nms.data.problem import Bank
from nms.errors import NMSError, explain
from nms.solver import Solver

if TYPE_CHECKING:
    from nms.evaluation.similarity.bank import SearchableBank

OWN = "default"  # The id of the bank that the server was started with.
MOST_PROBLEMS, MOST_UNPACKED_MEGABYTES, MOST_UPLOADS, IDLE_MINUTES = 20_000, 50, 4, 30

State = Literal["read", "waiting", "checking", "checked", "failed"]


class HeldBank:
    def __init__(self, name: str, bank: Bank, solver: Solver | None = None) -> None:
        """With a `solver`, its vectors help to find similar problems."""
        self.name, self.bank, self.solver = name, bank, solver
        self.state: State = "read"
        self.findings: list[Finding] = []
        self.done, self.error = 0, ""
        self.last_used, self.is_dropped = time.monotonic(), False

    @cached_property
    def searchable(self) -> "SearchableBank":
        from nms.evaluation.similarity.bank import SearchableBank  # Numba and scikit-learn take memory.

        return SearchableBank(self.bank, None)

    def similar(self, text: str, top: int) -> list[dict[str, Any]]:
        from nms.evaluation.similarity.matches import check_query, matches_in

        check_query(text)
        return matches_in(self.searchable, text, self.solver, top) if self.searchable.problems else []

    def check(self, solver: Solver, threads: int) -> None:
        try:
            self.state, self.done = "checking", 0
            self.findings = check_bank(self.bank, solver, threads, self._advance)
            self.state = "checked"
        except Exception as error:
            if not isinstance(error, CancelledError | NMSError):
                traceback.print_exc()
            self.state, self.error = "failed", explain(error) or "The check failed. The server's log says why."

    def _advance(self, count: int) -> None:
        if self.is_dropped:
            raise CancelledError
        self.done += count


class Banks:
    """Checks run one at a time. An upload is forgotten when it is dropped, or has long been left alone."""

    def __init__(self, solver: Solver, threads: int, own: HeldBank | None) -> None:
        self._solver, self._threads = solver, threads
        self._held = {OWN: own} if own else {}
        self._checker, self._lock = ThreadPoolExecutor(1), threading.Lock()

    def get(self, name: str) -> HeldBank | None:
        if held := self._held.get(name):
            held.last_used = time.monotonic()
        return held

    @property
    def is_full(self) -> bool:
        return len(self._held.keys() - {OWN}) >= MOST_UPLOADS

    def add(self, file_name: str, content: bytes, columns: Mapping[str, str], encoding: str | None) -> str | None:
        """The new bank's id, which nobody can guess, or None if there is no room."""
        with self._lock:  # Reading takes memory, so uploads take turns.
            if self.is_full:
                return None
            file_name = re.sub(r"[^\w .()+-]", "_", PureWindowsPath(file_name).name).lstrip(".")[-60:] or "bank"
            self._held[name := secrets.token_urlsafe()] = HeldBank(
                file_name, _read(file_name, content, columns, encoding)
            )
        return name

    def start_check(self, held: HeldBank) -> None:
        if held.state in ("read", "failed"):
            held.state = "waiting"
            self._checker.submit(held.check, self._solver, self._threads)

    def drop(self, name: str) -> None:
        if name != OWN and (held := self._held.pop(name, None)):
            held.is_dropped = True

    def drop_idle(self) -> None:
        for name, held in list(self._held.items()):
            if time.monotonic() - held.last_used > 60 * IDLE_MINUTES:
                self.drop(name)

    def close(self) -> None:
        for held in self._held.values():
            held.is_dropped = True
        self._checker.shutdown(cancel_futures=True)


def _read(file_name: str, content: bytes, columns: Mapping[str, str], encoding: str | None) -> Bank:
    """The readers need a file, which lasts only as long as they do."""
    with tempfile.TemporaryDirectory(prefix="nms-upload-") as folder:
        (path := Path(folder, file_name)).write_bytes(content)
        _refuse_large(file_name, *_extent(path, content))
        try:
            bank = read_bank(path, dict(columns), need_answers=False, encoding=encoding)
            if not any(problem.answer or problem.equation for problem in bank.problems):
                read_bank(path, dict(columns), encoding=encoding)  # Says what is wrong.
        except NMSError as error:
            message = re.sub(r"\bdata\.(?:columns\.\w+|encoding)\b", '"Columns and encoding"', str(error))
            raise NMSError(message.replace(str(path), file_name)) from error
    _refuse_large(file_name, len(bank.problems) + len(bank.skipped), 0)
    return bank


def _extent(path: Path, content: bytes) -> tuple[int, int]:
    """What can be told before reading: a number of rows, and of bytes once unpacked."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return 0, sum(each.file_size for each in archive.infolist())
    with suppress(pa.ArrowException, OSError):
        table = pq.read_metadata(path)
        return table.num_rows, sum(table.row_group(each).total_byte_size for each in range(table.num_row_groups))
    return content.count(b"\n") // 20, len(content)  # A record may take several lines.


def _refuse_large(file_name: str, rows: int, size: int) -> None:
    if rows > MOST_PROBLEMS or size > MOST_UNPACKED_MEGABYTES * 2**20:
        limits = f"{MOST_PROBLEMS:,} problems, and {MOST_UNPACKED_MEGABYTES} MB once unpacked"
        raise NMSError(f"{file_name} is too large: an upload may have {limits}. Use nms check, or nms serve --bank.")
