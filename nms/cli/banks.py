"""Reads the banks that are named on the command line."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nms.cli.output import warn
from nms.errors import NMSError
from nms.evaluation.wording import counted, some

if TYPE_CHECKING:
    from nms.data.files.columns import Chosen
    from nms.data.problem import Bank

# How the readers' messages name their settings in params.yaml.
_SETTING = re.compile(r"\bdata\.(?:columns\.(\w+)|encoding\b)")


class TaskName(StrEnum):
    formula = "formula"
    word = "word"


Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="FIELD=NAME", help="Name a field's column, as in text=Aufgabe. Repeat it for others."
    ),
]
Encoding = Annotated[str | None, typer.Option(help="Of text files that are not Unicode, such as windows-1250.")]
TaskChoice = Annotated[TaskName | None, typer.Option(help="The task.", show_default="word if there are equations")]


def parse_columns(pairs: list[str] | None, further_fields: Collection[str] = ()) -> dict[str, str | list[str]]:
    """Only `options` may be given several times."""
    from nms.config import suggestion
    from nms.data.files.columns import USUAL_NAMES

    fields = [*USUAL_NAMES, *further_fields]
    names: dict[str, list[str]] = {}
    for pair in pairs or []:
        field, _, name = (part.strip() for part in pair.partition("="))
        if not name:
            raise NMSError(f"--column {pair} lacks a field or a name. Write both, as in --column text=Aufgabe.")
        if field not in fields:
            raise NMSError(f"--column {pair}: {field} is not a field, which comes first. {suggestion(field, fields)}")
        if field in names and field != "options":
            raise NMSError(f"--column names the {field} twice. Keep one.")
        names.setdefault(field, []).append(name)
    return {field: given if len(given) > 1 else given[0] for field, given in names.items()}


@contextmanager
def settings_as_options() -> Iterator[None]:
    """Makes a reader's message name this command's options, in place of the keys of params.yaml."""
    try:
        yield
    except NMSError as error:
        message = _SETTING.sub(lambda key: f"--column {key[1]}=NAME" if key[1] else "--encoding", str(error))
        raise NMSError(message) from error


def read_named(name: str, columns: "Chosen", encoding: str | None, *, need_answers: bool = False) -> "Bank":
    """A file or folder, or else a public set. Problems without an answer are kept, even with `need_answers`."""
    from difflib import get_close_matches

    from nms.config import DataParams
    from nms.data.files import read_bank
    from nms.data.sources import PUBLIC_SETS
    from nms.data.sources.banks import GENERATED, read_source

    sets = PUBLIC_SETS | {name: partial(read_source, name, DataParams(), Path()) for name in GENERATED}
    if not os.path.lexists(name):
        if name in sets:
            return sets[name]()
        nearest = get_close_matches(name.lower(), sets, n=1, cutoff=0.8)
        hint = (
            f"Did you mean the set {nearest[0]}?" if nearest else f"Name a file, a folder or one of {', '.join(sets)}."
        )
        raise NMSError(f"{name} does not exist. {hint}")
    with settings_as_options():
        bank = read_bank(Path(name), columns, need_answers=False, encoding=encoding, keep_doubtful=not need_answers)
        if need_answers and not any(problem.answer or problem.equation for problem in bank.problems):
            read_bank(Path(name), columns, encoding=encoding)  # Says what is wrong.
    return bank


def warn_of_skipped(bank: "Bank") -> None:
    if skipped := [f"{record.place}: {record.reason}" for record in bank.skipped]:
        warn(f"Could not read {counted(skipped, 'record')}: {some(skipped)}.")
