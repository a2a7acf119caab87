"""Results to standard output, and warnings to standard error. Both are plain text, since they quote the user's."""

import json
from collections.abc import Iterable
from typing import Annotated

import typer

from nms.drawing.labels import printable

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Force = Annotated[bool, typer.Option("--force", help="Let --out replace a file, whose permissions are kept.")]


def show(lines: Iterable[str]) -> None:
    typer.echo("\n".join(map(printable, lines)))


def show_json(content: object) -> None:
    typer.echo(json.dumps(content, indent=1))


def warn(message: str, kind: str = "Warning") -> None:
    typer.echo(f"{kind}: " + "\n".join(map(printable, message.expandtabs().split("\n"))), err=True)
