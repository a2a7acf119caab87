"""Tells the header of a table from the titles above it, in CSV and in workbooks alike."""

from collections.abc import Sequence

from nms.data.files.columns import ColumnNames, option_columns
from nms.errors import NMSError

HEADER_WITHIN_ROWS = 50
_LONGEST_NAME = 60


def header_likelihood(cells: Sequence[str], row: int, names: ColumnNames) -> tuple[int, ...]:
    """Highest for the row that names the most fields, and among equals for the first with several cells."""
    width = sum(map(bool, cells))
    fields = names.count_fields(cells)
    names_text = any(names.names("text", cell) for cell in cells)
    lists_options = names_text and bool(option_columns(cells))  # As under a merged `Options`.
    return fields + lists_options, names_text, lists_options, width > 1, -row, width


def refuse_header_above(cells: Sequence[str], place: str, names: ColumnNames) -> None:
    """For the rows that would pass as titles: below a header of their own, they are problems."""
    if _is_header(cells, names):
        raise _two_tables(place)


def repeats_header(cells: Sequence[str], header: Sequence[str], place: str, names: ColumnNames) -> bool:
    """True of the header in another letter case or language too. One with other columns is refused."""
    if not _is_header(cells, names):
        return cells == header
    if any(_positions(field, cells, names) != _positions(field, header, names) for field in ("text", "answer")):
        raise _two_tables(place)
    return True


def _is_header(cells: Sequence[str], names: ColumnNames) -> bool:
    return bool(_positions("text", cells, names)) and names.count_fields(cells) > 1


def _positions(field: str, cells: Sequence[str], names: ColumnNames) -> list[int]:
    return [place for place, cell in enumerate(cells) if len(cell) <= _LONGEST_NAME and names.names(field, cell)]


def _two_tables(place: str) -> NMSError:
    return NMSError(f"{place} is the header of another table. Give each table its own file or sheet.")
