"""What every format's reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass

from nms.data.problem import Part, Skipped

SOUND_TO_DAMAGED = 100  # With fewer sound records to each damaged one, a source is refused, and not just those.


@dataclass(frozen=True)
class Unreadable:
    """A cell whose value is lost. It spoils its record only if its column is used."""

    reason: str


@dataclass(frozen=True)
class Record:
    """One row, by column name. A single value is a string as it was typed, or None if it is absent."""

    place: str
    cells: Mapping[str, object]
    has_picture: bool = False


@dataclass(frozen=True)
class Ragged(Skipped):
    """A row with too many cells. Its first ones may still tell which row it is."""

    cells: Mapping[str, object]


@dataclass(frozen=True)
class Table:
    """The records of a file, sheet or array in their order. Those that could not be made out are already skipped.

    Where a source has several tables, `key` tells them apart in ids, and `part` is the split that its name gives.
    `gaps` has, for each empty row that was passed over, the number of records above it. `separator` is a CSV's.
    """

    name: str
    columns: list[str]
    records: list[Record | Skipped]
    key: str = ""
    part: Part | None = None
    gaps: tuple[int, ...] = ()
    separator: str = ""


class Unusable(Exception):
    """Says why a record is skipped."""


def table_of(name: str, records: list[Record | Skipped]) -> Table:
    """For formats with no header: the columns are the keys that any record has."""
    columns = dict.fromkeys(key for record in records if isinstance(record, Record) for key in record.cells)
    return Table(name, list(columns), records)


def left_out(name: str, reason: str) -> Table:
    """Stands for a whole file, sheet or array that is not read, so that it is shown among the skipped."""
    return Table(name, [], [Skipped(name, reason)])
