"""`nms check`."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nms.cli.banks import Columns, Encoding, parse_columns, read_named, warn_of_skipped
from nms.cli.output import AsJson, Force, show, show_json, warn
from nms.drawing.labels import one_line
from nms.evaluation.wording import counted

if TYPE_CHECKING:
    from nms.checking.findings import Finding

_SUSPECTS_SHOWN = 20


def check(
    bank: Annotated[str, typer.Argument(help="The problems with their keys: a file, a folder or a public set.")],
    out: Annotated[
        Path | None, typer.Option(help="Write every finding to a .html, .xlsx, .csv, .tsv, .jsonl or .json file.")
    ] = None,
    force: Force = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with status 1 if a key differs.")] = False,
    model: Annotated[str, typer.Option(help="ready, a model's or a study's folder, or an MLflow address.")] = "ready",
    column: Columns = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Solve a bank's problems, and list the keys that differ."""
    from tqdm import tqdm

    from nms.checking.bank import check_bank
    from nms.checking.journal import journal_of
    from nms.destination import Destination
    from nms.programs.pool import shared_pool
    from nms.reporting.findings import check_findings_destination, write_findings
    from nms.workflow.loading import load

    if out:
        check_findings_destination(Destination(out, force), Path(bank))
    problems, solver = read_named(bank, parse_columns(column), encoding, need_answers=True), load(model)
    warn_of_skipped(problems)
    with journal_of(os.path.realpath(bank), solver.digest) as journal:
        interval = 0.2 if sys.stderr.isatty() else 60  # In a log, a line a minute shows that it is alive.
        pace: dict[str, Any] = {"mininterval": interval, "maxinterval": 600, "delay": interval}
        try:
            with tqdm(None, "checking", len(problems.problems), unit=" problems", leave=False, **pace) as bar:
                findings = check_bank(problems, solver, shared_pool().workers + 1, bar.update, journal)
        except KeyboardInterrupt:
            warn("The same command goes on from here.", "Interrupted")
            raise
        if out:
            write_findings(Destination(out, force), Path(bank).name, findings)
    if as_json:
        show_json([vars(each) for each in findings])
    else:
        ending = (
            f"Wrote {out}."
            if out
            else "For every problem's verdict and steps, add --out check.html or --out check.xlsx."
        )
        show([*_summary(bank, findings), ending])
    if strict and any(each.verdict == "differs" for each in findings):
        raise typer.Exit(1)


def _summary(bank: str, findings: Sequence["Finding"]) -> Iterator[str]:
    from nms.checking.findings import counts_of

    counts = counts_of(findings)
    for each in findings[: min(counts["differs"], _SUSPECTS_SHOWN)]:
        yield f"{each.id} ({each.place}): {one_line(each.question, 200)}"
        lines = {"Key": each.key, "Computed": each.answer, "Reading": each.reading, "Why": each.reason}
        yield from (f"  {label + ':':<10}{one_line(text, 200)}" for label, text in lines.items() if text)
        yield ""
    if counts["differs"] > _SUSPECTS_SHOWN:
        yield f"These are the {_SUSPECTS_SHOWN} surest."
    totals = ", ".join(f"{verdict}: {count:,}" for verdict, count in counts.items())
    yield f"{bank}, {counted(findings, 'record')}. {totals.capitalize()}."
