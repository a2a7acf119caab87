"""What every format's reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass

from nms.data.problem import Skipped


@dataclass(frozen=True)
class Record:
    """One row, by column name. A single value is a string as it was typed, or None if it is absent."""

    place: str
    cells: Mapping[str, object]


@dataclass(frozen=True)
class Table:
    """A file's records in their order. Those that its reader could not make out are already skipped."""

    name: str
    columns: list[str]
    records: list[Record | Skipped]
