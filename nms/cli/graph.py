"""`nms graph`."""

from pathlib import Path
from typing import Annotated

import typer

from nms.cli.output import AsJson, Force, show, show_json, warn
from nms.cli.text import given_or_piped, refuse_unknown_option
from nms.errors import NMSError

_NO_FORMULA = "The text has no formula. Put formulas between $ signs, and the text in single quotes for the shell."


def graph(
    text: Annotated[str, typer.Argument(help="A problem or a formula, in single quotes; or - for standard input.")],
    out: Annotated[Path | None, typer.Option(help="Also draw the graph, into a .svg or .png file.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Show the formula graph of a problem, as the NMS model reads it."""
    from nms.drawing.outline import outline
    from nms.tex.graph import formula_graph
    from nms.tex.segments import find_formulas

    refuse_unknown_option(text, "graph")
    text = given_or_piped(text)
    built = formula_graph(text)
    formulas = find_formulas(text, bare=True)
    if not formulas:
        if out:
            raise NMSError(_NO_FORMULA)
        warn(_NO_FORMULA)
    if out:
        from nms.destination import Destination
        from nms.drawing.picture import draw

        if remark := draw(built, formulas, Destination(out, force)):
            warn(remark)
    if as_json:
        edges = [dict(zip(("source", "target", "relation"), edge, strict=True)) for edge in built.edges]
        nodes = [node._asdict() for node in built.nodes]
        show_json({"formulas": formulas, "sizes": built.sizes, "nodes": nodes, "edges": edges})
    elif formulas:
        show(outline(built, formulas))
