"""The `nms` command. Each subcommand imports what it needs when it is called, so that `nms --help` is quick."""

import io
import sys
from typing import Annotated

import typer

from nms import __version__
from nms.cli import check, evaluate, grade, graph, inspect, score, serve, similar, solve, study
from nms.cli.command import Command
from nms.cli.output import warn
from nms.errors import explain

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (study.init, study.run, study.ui, inspect.inspect):
    app.command(cls=Command)(command)
for takes_text in (graph.graph, solve.solve, similar.similar):
    # A text may begin with a minus sign.
    app.command(cls=Command, context_settings={"ignore_unknown_options": True})(takes_text)
for takes_banks in (check.check, serve.serve, evaluate.evaluate, grade.grade, score.score):
    app.command(cls=Command)(takes_banks)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Train, compare and serve small neural solvers for maths problems."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A legacy code page lacks most signs.
    try:
        app()
    except Exception as error:
        if (message := explain(error)) is None:
            raise
        warn(message, "Error")
        sys.exit(2)
