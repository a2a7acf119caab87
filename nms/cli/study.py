"""`nms init`, `nms run` and `nms ui`."""

import json
import os
import shlex
import signal
from pathlib import Path
from typing import Annotated

import typer

from nms.cli.banks import Columns, Encoding, parse_columns, settings_as_options
from nms.errors import NMSError


def init(
    folder: Annotated[Path, typer.Argument(help="Where to make the study.")],
    study: Annotated[
        str | None,
        typer.Option(
            help="Formula problems: default, smoke, conic10k, conic10k-official, conic10k-clustered or math. "
            "Word problems: math23k, mawps, mawps-grouped, svamp, or words for your own."
        ),
    ] = None,
    data: Annotated[Path | None, typer.Option(help="Your own problems, to copy in. They decide the task.")] = None,
    column: Columns = None,
    encoding: Encoding = None,
) -> None:
    """Make a study: a DVC project that is ready to run."""
    from nms.project.create import create_study
    from nms.project.own_bank import Choice, choose_study

    if not data and (column or encoding):
        raise NMSError("--column and --encoding describe your own file. Name it with --data.")
    with settings_as_options():
        choice = choose_study(data, parse_columns(column), encoding) if data else Choice("default", {}, "")
    study = study or choice.study
    create_study(folder, study, choice.changes, data)
    made = f"Made the {study} study. Look over its params.yaml, then:\n\n  cd {shlex.quote(str(folder))}\n  nms run"
    typer.echo(f"{choice.findings}\n{made}".strip())


def run(
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, help="Stages at a time.", show_default="one a core, up to 8"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every score as JSON, in place of the table.")] = False,
) -> None:
    """Bring the study in this folder up to date, and print its table."""
    from nms.evaluation.report import read_scores
    from nms.project.runner import prepare, run_pipeline
    from nms.study import Study

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Ends the stages too, as Ctrl-C does.
    study = Study()
    prepare(study)
    if study.params.evaluate.external:
        from nms.evaluation.scores import read_external_files

        read_external_files(study)  # A mistake in them should not wait for the end of training.
    run_pipeline(study, jobs or min(8, _cores()))
    typer.echo(json.dumps(read_scores(study), indent=1) if as_json else "\n" + study.table.read_text(encoding="utf-8"))


def ui(port: Annotated[int, typer.Option(min=1, max=65535, help="The port on 127.0.0.1.")] = 5000) -> None:
    """Compare the study's runs in MLflow's web interface."""
    from nms.study import Study
    from nms.tracking.ui import open_ui

    open_ui(Study(), port)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
