"""Reads a folder of files, and the folders in it, as one bank."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nms.data.files.formats import READERS, read_file
from nms.data.files.parts import part_in_name
from nms.data.files.source import Source
from nms.data.files.table import Table, left_out

# Hidden files, Office's lock files, and what systems and tools keep beside data.
_NOT_DATA = re.compile(
    r"\..*|~\$.*|(?:readme|licen[cs]e|changelog|citation)(?:[._-].*)?|__macosx|__pycache__|thumbs\.db|desktop\.ini"
    r"|.*\.dvc|dataset_(?:infos?|dict)\.json|_success",
    re.IGNORECASE,
)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp")


def read_folder(folder: Source) -> list[Table]:
    tables: list[Table] = []
    pictures = []
    for path in _files(folder.path, set()):
        inner = path.relative_to(folder.path)
        name = f"{folder.name}/{inner.as_posix()}"
        if path.suffix.lower() in READERS:
            found = [table for table in read_file(replace(folder, path=path, name=name)) if table.records]
            tables += [_placed(table, inner) for table in found] or [left_out(name, "the file has no records")]
        elif path.suffix.lower() in _PICTURES:
            pictures.append(name)
        else:
            tables.append(left_out(name, f"the file is in none of the formats {', '.join(READERS)}"))
    if pictures:  # As one entry, or a bank's illustrations would pass data.max_skipped.
        tables.append(left_out(pictures[0], f"pictures are not read ({len(pictures):,} in the folder)"))
    return tables


def _files(folder: Path, visited: set[Path]) -> Iterator[Path]:
    """In the same order on every system, with 2 before 10. `visited` ends a loop of links."""
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir(), key=lambda path: (_numbers_padded(path.name), path.name)):
        if _NOT_DATA.fullmatch(path.name):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in visited:
            yield from _files(path, visited)


def _numbers_padded(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _placed(table: Table, inner: Path) -> Table:
    """The outermost name that mentions a part gives it: `train/unit test 3.csv` is for training."""
    stem = inner.with_suffix("")
    part = next(filter(None, map(part_in_name, stem.parts)), table.part)
    return replace(table, key="/".join(filter(None, [stem.as_posix(), table.key])), part=part)
