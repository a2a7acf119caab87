"""`nms evaluate`."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nms.cli.banks import Columns, Encoding, parse_columns, read_named
from nms.cli.output import AsJson, aligned, show, show_json, warn
from nms.drawing.labels import one_line
from nms.evaluation.wording import counted, some

if TYPE_CHECKING:
    from nms.reporting.assessment import Assessment

ERRORS, CURVE, SCORES = FILES = "errors.csv", "curve.svg", "scores.json"
_TOPICS_SHOWN = 40


class Part(StrEnum):
    test = "test"
    valid = "valid"
    train = "train"
    all = "all"


def evaluate(
    model: Annotated[str, typer.Argument(help="ready, a model's or a study's folder, or an MLflow address.")],
    sources: Annotated[list[str], typer.Argument(help="Files, folders or public sets of problems with answers.")],
    part: Annotated[
        Part | None, typer.Option(help="The part of each source to use.", show_default="test, or all without a split")
    ] = None,
    out: Annotated[Path | None, typer.Option(help=f"A folder for {ERRORS}, {CURVE} and {SCORES}.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --out replace those files.")] = False,
    mlflow: Annotated[
        bool, typer.Option("--mlflow", help="Log a run, in the study's store or at MLFLOW_TRACKING_URI.")
    ] = False,
    column: Columns = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Test a model on problems that it has not learned from."""
    from nms.destination import Destination
    from nms.reporting.assessment import assess
    from nms.workflow.loading import load

    for name in FILES if out else ():
        Destination(Path(out or "", name), force).check(*map(Path, sources))
    if mlflow:
        from nms.workflow.tracking.evaluations import log_evaluation, store_for_evaluations

        store = store_for_evaluations()
    solver = load(model)
    banks = {name: read_named(name, parse_columns(column), encoding, need_answers=True) for name in sources}
    assessments = [assess(solver, name, bank, part and part.value) for name, bank in banks.items()]
    found: dict[str, Any] = {
        "model": model,
        "digest": solver.digest,
        "sources": [each.summary() for each in assessments],
    }
    for remark in _remarks(assessments):
        warn(remark, "Note")

    if out:
        _write(out, force, found, assessments)
    if mlflow:
        with TemporaryDirectory() as folder:
            _write(Path(folder), False, found, assessments)
            found["run"] = log_evaluation(store, found, Path(folder))
    if as_json:
        show_json(found)
        return
    ending = f"Wrote {', '.join(FILES)} to {out}." if out else "Add --out FOLDER for the errors and the curve."
    show([*_tables(found["sources"]), ending, *([f"Logged the MLflow run {found['run']}."] if mlflow else [])])


def _remarks(assessments: Sequence["Assessment"]) -> Iterator[str]:
    from nms.config import is_generated
    from nms.data.sources import PUBLIC_SETS

    if assessments[0].seen is None:
        yield "This model keeps no record of its training problems, so some of these may be among them."
    for each in assessments:
        if is_generated(each.source):
            yield "Scores on generated problems say nothing about real ones."
        if each.unusable and each.source not in PUBLIC_SETS:
            yield f"{each.source}: left out {counted(each.unusable, 'record')}: {some(each.unusable)}."


def _write(folder: Path, force: bool, found: dict[str, Any], assessments: Sequence["Assessment"]) -> None:
    import numpy as np

    from nms.data.files.writing import write_rows
    from nms.destination import Destination
    from nms.reporting.assessment import ERROR_COLUMNS
    from nms.reporting.coverage import Answers, coverage_plot
    from nms.storage import write_plain_json, write_text

    errors = [row for each in assessments for row in each.errors()]
    if errors:
        write_rows(Destination(folder / ERRORS, force), errors)
    else:
        write_text(folder / ERRORS, ",".join(ERROR_COLUMNS) + "\n")
    curves = {
        each.source: Answers(
            np.array([attempt.solution.confidence for attempt in each.attempts]),
            np.array([attempt.verdict == "right" for attempt in each.attempts]),
        )
        for each in assessments
        if each.attempts
    }
    write_text(folder / CURVE, coverage_plot(curves, "Precision against coverage, surest guesses first"))
    write_plain_json(folder / SCORES, found)


def _tables(sources: Sequence[dict[str, Any]]) -> Iterator[str]:
    for source in sources:
        seen = f", leaving out {source['seen']:,} that the model learned from" if source["seen"] else ""
        part = "" if source["part"] == "all" else f"{source['part']} "
        yield f"{source['source']}: {counted(source['problems'], f'{part}problem')}{seen}"
        topics = sorted(source["topics"].items(), key=lambda each: -each[1]["problems"])
        rows = [_row("all", source), *(_row(one_line(name, 44), own) for name, own in topics)]
        yield from (*aligned(rows, _TOPICS_SHOWN + 1), "")
    yield "In percent, with 95% intervals. Solved is answered and right."


def _row(topic: str, figures: dict[str, Any]) -> dict[str, object]:
    shares = {name.replace("_", " "): figures[name] for name in ("solved", "answered", "precision", "best_guess")}
    cells = {
        name: "{value:5.1f} ({low:.0f}-{high:.0f})".format(**each) if each else "    -" for name, each in shares.items()
    }
    return {"topic": topic, "problems": figures["problems"], **cells}
