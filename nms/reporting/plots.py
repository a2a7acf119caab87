"""Matplotlib's plots as SVG with real text, so that the reader's fonts show Chinese and equal runs give equal bytes."""

import io
import re
import warnings
from collections.abc import Callable, Iterable
from itertools import cycle
from typing import Any

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, MUTED, FAINT = "#1c2430", "#5b6573", "#e3e7ec"
BLUE, ORANGE = "#0b62b0", "#d55e00"
# Okabe and Ito's colours for the colour-blind, then Tol's.
PALETTE = (BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#999933", "#882255", "#44aa99")
# In inches. Text can still be read at a phone's width, and two plots fit side by side on a desk.
SIZE = (5.0, 3.3)

_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.family": ["DejaVu Sans", "sans-serif"],
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": "#aab2bd",
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "grid.color": FAINT,
    "xtick.color": "#aab2bd",
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "ytick.left": False,
    "legend.frameon": False,
    "legend.fontsize": 9,
}


def plot(description: str, draw: Callable[[Axes], Any], size: tuple[float, float] = SIZE) -> Markup:
    """An `<svg>` element. `description` is for screen readers, and keeps its ids apart from other plots'."""
    text = io.StringIO()
    with matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": description}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=size, layout="constrained")
        draw(figure.add_subplot())
        figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    body = text.getvalue().partition("<svg ")[2]
    # Groups are numbered from 1 in every plot, and a page's ids must differ.
    body = re.sub(r'<g id="[\w.]+_\d+"', "<g", body)
    body = re.sub(r"(?<=>)\s+(?=<)", "", body)
    return Markup('<svg role="img" aria-label="{}" ').format(description) + Markup(body)


def colours_of(rows: Iterable[str], subjects: Iterable[str]) -> dict[str, str]:
    """The rows that the page is about come first in the palette."""
    first = dict(zip(subjects, PALETTE[:2], strict=False))
    return dict(zip((row for row in rows if row not in first), cycle(PALETTE[2:]))) | first
