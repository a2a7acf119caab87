"""Gives every record an id of its own."""

import re
from collections import Counter
from collections.abc import Sequence

from nms.data.files.table import Table


def default_id(table: Table, position: int) -> str:
    """Positions count records from 1, and not lines, so titles and empty rows change no id."""
    if not table.key:
        return str(position)
    return f"{table.key}:{position}" if len(table.records) > 1 else table.key


def whole_id(name: str) -> str:
    """`1.0` is how a column of floats spells the id 1. `1.10` is not `1.1`, though."""
    return re.sub(r"\A(\d+)[.,]0+\Z", r"\1", name)


def unique_ids(records: Sequence[tuple[str, str]]) -> list[str]:
    """From each record's own id, which may be empty, and its default. An id's later holders get `#2`, `#3`, ..."""
    if not any(re.fullmatch(r"\d+[.,]\d+", whole_id(own)) for own, _ in records):  # Beside 1.1, 1.0 is an exercise.
        records = [(whole_id(own), default) for own, default in records]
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
