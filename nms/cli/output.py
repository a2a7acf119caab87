"""Results to standard output, and warnings to standard error. Both are plain text, since they quote the user's."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

import typer

from nms.drawing.labels import printable

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Force = Annotated[bool, typer.Option("--force", help="Let --out replace a file, whose permissions are kept.")]


def show(lines: Iterable[str]) -> None:
    typer.echo("\n".join(map(printable, lines)))


def aligned(rows: Sequence[Mapping[str, object]], most: int) -> Iterator[str]:
    """The first rows as a table, with numbers to the right."""

    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in text)

    lines = [list(rows[0]), *([*map(str, row.values())] for row in rows[:most])]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = (" " * (size - width(text)) for text, size in zip(line, widths, strict=True))
        cells = zip(line, gaps, rows[0].values(), strict=True)
        yield "  ".join(
            ["", *(text + gap if isinstance(first, str) else gap + text for text, gap, first in cells)]
        ).rstrip()
    if len(rows) > most:
        yield f"  and {len(rows) - most:,} more"


def show_json(content: object) -> None:
    typer.echo(json.dumps(content, indent=1))


def warn(message: str, kind: str = "Warning") -> None:
    typer.echo(f"{kind}: " + "\n".join(map(printable, message.expandtabs().split("\n"))), err=True)
