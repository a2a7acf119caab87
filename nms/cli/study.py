"""`nms init`, `nms run` and `nms ui`."""

import os
import shlex
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nms.cli.banks import Columns, Encoding, parse_columns, settings_as_options
from nms.cli.output import AsJson, show, show_json
from nms.errors import NMSError
from nms.evaluation.wording import counted

if TYPE_CHECKING:
    from nms.study import Study


def init(
    folder: Annotated[Path, typer.Argument(help="Where to make the study.")],
    study: Annotated[
        str | None,
        typer.Option(
            help="Formula problems: default, smoke, paper-scale, ablations, structure, conic10k, "
            "conic10k-official, conic10k-clustered, math or general. "
            "Word problems: math23k, mawps, mawps-grouped, svamp, or words for your own. "
            "The same for NMS-Sym: gsm8k, hmwp, mawps-programs."
        ),
    ] = None,
    data: Annotated[
        list[Path] | None,
        typer.Option(help="Your own problems, to copy in. They decide the task and the settings. Repeat it for more."),
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A value of params.yaml, as in 'grid.seeds=[0, 1, 2]'."),
    ] = None,
) -> None:
    """Make a study: a DVC project that is ready to run."""
    from nms.study import Study
    from nms.workflow.project.create import create_study
    from nms.workflow.project.data_files import as_one
    from nms.workflow.project.estimate import estimate, in_words
    from nms.workflow.project.own_bank import Choice, choose_study
    from nms.workflow.project.template import changes_of

    if not data and (column or encoding):
        raise NMSError("--column and --encoding describe your own file. Name it with --data.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Undoes a half-made study, as Ctrl-C does.
    with as_one(data or []) as bank:
        choice = Choice(study or "default", {}, "")
        if bank:
            with settings_as_options():
                choice = choose_study(bank, parse_columns(column), encoding, study)
        create_study(folder, choice.study, changes_of(settings or [], choice.changes), bank)
    params, cores = Study(folder).params, _default_jobs()
    time = estimate(params, choice.size, choice.tokens, cores) if data else None
    if as_json:
        made = {"folder": str(folder), "study": params.study, "task": params.data.task, "rows": params.grid.rows}
        found = {"problems": choice.size or None, "findings": choice.findings.splitlines()}
        show_json(made | found | {"seconds": time and round(time.seconds)})
        return
    commands = ["", f"  cd {shlex.quote(str(folder))}", "  nms run"]
    if time is None:
        show([f"Made the {choice.study} study. Look over its params.yaml, then:", *commands])
        return
    show(
        [
            *choice.findings.split("\n"),
            f"The study trains {', '.join(params.grid.rows)}, for up to {counted(params.train.epochs, 'epoch')}.",
            f"That takes roughly {in_words(time.seconds)} on this machine's {counted(cores, 'core')}.",
            "Look over its params.yaml, then:",
            *commands,
            "  nms solve 'A PROBLEM'",
        ]
    )


def run(
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, help="Stages at a time.", show_default="one a core, up to 8"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every score as JSON, in place of the table.")] = False,
) -> None:
    """Bring the study in this folder up to date, and print its table."""
    from nms.evaluation.report import read_scores
    from nms.workflow.project.runner import alone_in, prepare, run_pipeline

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Ends the stages too, as Ctrl-C does.
    study = _enter_study()
    with alone_in(study):
        prepare(study)
        run_pipeline(study, jobs or _default_jobs())
        if as_json:
            show_json(read_scores(study))
        else:
            typer.echo("\n" + study.table.read_text(encoding="utf-8"))


def ui(port: Annotated[int, typer.Option(min=1, max=65535, help="The port on 127.0.0.1.")] = 5000) -> None:
    """Compare the study's runs in MLflow's web interface."""
    from nms.workflow.tracking.ui import open_ui

    open_ui(_enter_study(), port)


def _enter_study() -> "Study":
    """Like git, the commands work from any folder inside a study."""
    from nms.study import Study, present_study

    if (found := present_study()) and found.root != Path():
        typer.echo(f"Using the study in {found.root}.", err=True)
        os.chdir(found.root)
    return Study()


def _default_jobs() -> int:
    return min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
