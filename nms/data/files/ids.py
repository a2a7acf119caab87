"""Gives every record an id of its own."""

from collections import Counter
from collections.abc import Sequence

from nms.data.files.table import Table


def default_id(table: Table, position: int) -> str:
    """Positions count records from 1, and not lines, so titles and empty rows change no id."""
    if not table.key:
        return str(position)
    return f"{table.key}:{position}" if len(table.records) > 1 else table.key


def unique_ids(records: Sequence[tuple[str, str]]) -> list[str]:
    """From each record's own id, which may be empty, and its default. An id's later holders get `#2`, `#3`, ..."""
    reserved = {own for own, _ in records}
    copies: Counter[str] = Counter()
    given: dict[str, None] = {}
    for own, default in records:
        stem = name = own or default
        while name in given or (name != own and name in reserved):
            copies[stem] += 1
            name = f"{stem}#{copies[stem] + 1}"
        given[name] = None
    return list(given)
