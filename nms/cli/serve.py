"""`nms serve`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from nms.cli.banks import Columns, Encoding, parse_columns, read_named, warn_of_skipped
from nms.cli.output import show, warn
from nms.cli.startup import without_optional_imports
from nms.errors import NMSError


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    model: Annotated[str, typer.Option(help="ready, a model's or a study's folder, or an MLflow address.")] = "ready",
    bank: Annotated[str | None, typer.Option(help="A file, a folder or a public set, to check and to search.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on. Any other needs a token.")] = "127.0.0.1",
    token: Annotated[str | None, typer.Option(envvar="NMS_TOKEN", help="What every caller must give.")] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Another site whose pages may call the API. Repeat it.")
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
) -> None:
    """Solve, grade and check banks in a browser, or through a JSON API."""
    from nms.programs.pool import shared_pool
    from nms.web.guards import Access

    access = Access(host, token, tuple(each.rstrip("/").lower() for each in allow_origin or ()))
    if not bank and (column or encoding):
        raise NMSError("--column and --encoding describe a bank. Name it with --bank.")
    from nms.web.banks import HeldBank
    from nms.web.server import listening, make_app, server_of
    from nms.workflow.loading import load

    with listening(host, port) as listener:
        problems = read_named(bank, parse_columns(column), encoding) if bank else None
        shared_pool().start_workers(shared_pool().workers + 1)  # One more than the cores, for a slow problem to take.
        solver = load(model)
        with without_optional_imports():
            solver.solve(["Solve $x+1=2$."], keep_going=True)  # So that the first request is as quick as the rest.
        own = None
        if bank and problems:
            from nms.evaluation.similarity.bank import SearchableBank
            from nms.evaluation.similarity.cache import BankCache

            own = HeldBank(Path(bank).name, problems)
            own.searchable = SearchableBank(
                problems, BankCache(os.path.realpath(bank) if os.path.lexists(bank) else bank, warn)
            )
            with suppress(NMSError):  # A reference row has no vectors.
                own.searchable.vectors(solver)
                own.solver = solver
            warn_of_skipped(problems)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        server = server_of(make_app(solver, access, own))
        show([f"NMS is at {address}. Press Ctrl-C to stop it."])
        with suppress(KeyboardInterrupt), without_optional_imports():  # They take much memory.
            server.run([listener])
