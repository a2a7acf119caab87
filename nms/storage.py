"""Stored files: written whole or not at all, and stamped with a format version."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nms.errors import NMSError

FORMAT_VERSION = 1
PACKAGE = Path(__file__).parent
READY = PACKAGE / "ready"  # The model that ships with NMS.


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path to make a file or a folder at. It takes `path`'s place only if the block succeeds.

    A file that is replaced hands on its permissions.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial, replaced = (path.with_name(f".{path.name}{kind}.partial") for kind in ("", ".old"))
    try:
        for scrap in (partial, replaced):  # A killed process leaves them behind.
            _remove(scrap)
        if path.is_file():
            partial.touch(0o600)
        yield partial
        if path.is_file():
            _hand_on_permissions(path, partial)
        elif path.is_dir() and partial.is_dir():
            path.rename(replaced)
        partial.replace(path)
    except OSError as error:
        if error.errno and not error.filename:  # A failed write does not say which file it was.
            error.filename = str(path)
        raise
    finally:
        for scrap in (partial, replaced):
            _remove(scrap)


def _hand_on_permissions(old: Path, new: Path) -> None:
    status = old.stat()
    for owner, group in ((-1, status.st_gid), (status.st_uid, -1)) if hasattr(os, "chown") else ():
        with suppress(OSError):  # Only root may give a file away.
            os.chown(new, owner, group)
    shutil.copystat(old, new)  # It takes access lists too, but also the old times.
    os.utime(new)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, content: dict[str, Any]) -> None:
    write_plain_json(path, {"format": FORMAT_VERSION, **content})


def write_plain_json(path: Path, content: dict[str, Any]) -> None:
    """For files that other tools read, and that would show a format version as data."""
    write_text(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")


def write_json_lines(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    write_text(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise NMSError(f"{path} cannot be read ({error}). Restore it, or make it again.") from error
    check_format(path, content.pop("format", None) if isinstance(content, dict) else None)
    return content


def check_format(path: Path, version: object) -> None:
    if not isinstance(version, int):
        raise NMSError(f"{path} has no format version, so NMS did not write it. Check the path.")
    if version > FORMAT_VERSION:
        raise NMSError(f"{path} has format {version}, and this NMS reads up to {FORMAT_VERSION}. Upgrade NMS.")


def sqlite_uri(path: Path) -> str:
    """Unquoted, a folder's `?` would end the path, and its `%20` would be a space."""
    return f"sqlite:///{quote(path.as_posix(), safe='/:')}"


def digest_of_value(value: object) -> str:
    """A short fingerprint of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def digest_of_files(*paths: Path, pattern: str = "*") -> str:
    """A short fingerprint of files and folders: their contents and inner names, but not their location.

    Inside a folder, it passes over what Python, editors and file managers leave there: caches and hidden files.
    """
    contents = []
    for path in paths:
        for file in sorted(path.rglob(pattern)) if path.is_dir() else [path]:
            name = file.relative_to(path)
            if not file.is_dir() and not any(part == "__pycache__" or part.startswith(".") for part in name.parts):
                contents.append((name.as_posix(), sha256_of(file)))
    return digest_of_value(contents)


def sha256_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@cache
def digest_of_code() -> str:
    """Of the modules and the files that they read, such as templates. The same for a checkout and its wheel."""
    modules = sorted(PACKAGE.glob("[!.]*.py"))
    subpackages = [path.parent for path in sorted(PACKAGE.glob("*/__init__.py"))]
    return digest_of_files(*modules, *subpackages)
