"""What every format's reader is given."""

from dataclasses import dataclass, replace
from pathlib import Path

from nms.data.files.columns import ColumnNames
from nms.data.files.decoding import decode
from nms.data.files.parts import part_in_name
from nms.data.files.table import Table, left_out


@dataclass(frozen=True)
class Source:
    """A file, the name that messages call it by, and the user's settings.

    With `skip_ragged`, a row with more cells than the header is skipped, and does not stop the reading.
    """

    path: Path
    name: str
    column_names: ColumnNames
    encoding: str | None = None
    skip_ragged: bool = False

    def text(self) -> str:
        return decode(self.path.read_bytes(), self.name, self.encoding)

    def among(self, tables: dict[str, Table]) -> list[Table]:
        """Sorts a file's titled sheets or arrays into those that hold problems and those that hold notes."""
        named = {title: self.column_names.count_fields(table.columns) for title, table in tables.items()}
        # Notes may well mention one column, such as `Subject`, but hardly two side by side.
        enough = min(max(named.values(), default=0), 2)
        if enough == 0 and tables:  # The longest is the one whose columns the user needs to be told of.
            return [max(tables.values(), key=lambda table: len(table.records))]
        several = sum(count >= enough for count in named.values()) > 1
        return [
            left_out(table.name, f"it lacks the columns of problems (rows left out: {len(table.records):,})")
            if named[title] < enough
            else (replace(table, key=title, part=part_in_name(title)) if several else table)
            for title, table in tables.items()
        ]
