"""Draws a formula graph like the NMS paper's Figure 2(a): a tree for each formula, with shared variables joined."""

import io
import warnings
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path as Curve

from nms.destination import Destination
from nms.drawing import legend, style
from nms.drawing.arcs import arc_between, points_on, shortest_links
from nms.drawing.fonts import fonts_for, width_of
from nms.drawing.labels import label_of, one_line
from nms.drawing.layout import lay_out
from nms.errors import NMSError
from nms.tex.graph import FormulaGraph

MAX_NODES = 1_000

_METADATA: dict[str, dict[str, None]] = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}
_DOTS_AN_INCH = 144
_MOST_PIXELS, _LONGEST_SIDE = 40e6, 30_000
_LONGEST_LABEL, _LONGEST_CAPTION = 24, 64
_MARGIN = 18
# The drawing shows these by itself.
_PLAIN_ROLES = ("top", "left", "right", "operand", "element", "row", "sibling")


def draw(graph: FormulaGraph, formulas: Sequence[str], out: Destination) -> str | None:
    """Writes an SVG or a PNG, by the path's extension. May return a remark for the user."""
    path = out.path
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _METADATA or path.is_dir():
        raise NMSError(f"Cannot draw into {path}. Name a file that ends in .svg or .png.")
    if len(graph.nodes) > MAX_NODES:
        raise NMSError(f"The graph has {len(graph.nodes):,} nodes, and a picture holds {MAX_NODES:,}. Draw a part.")
    with out.writing() as scratch:
        content, lacking = picture_of(graph, formulas, kind)
        scratch.write_bytes(content)
    if not lacking:
        return None
    return (
        f"No installed font has {' '.join(sorted(lacking)[:20])}, so {path.name} shows their Unicode numbers. "
        "Draw an SVG, or install a font such as Noto Sans CJK and delete the font list in "
        f"{matplotlib.get_cachedir()}."
    )


def picture_of(graph: FormulaGraph, formulas: Sequence[str], kind: str) -> tuple[bytes, set[str]]:
    """A file's content, and the characters that it could not show."""
    labels = [one_line(label_of(node), _LONGEST_LABEL) for node in graph.nodes]
    captions = [one_line(formula, _LONGEST_CAPTION) for formula in formulas]
    families, lacking = fonts_for("".join(labels + captions))
    # An SVG's text is set by its viewer, with the viewer's fonts.
    codes = {ord(character): f"‹{ord(character):04X}›" for character in lacking if kind == "png"}
    labels, captions = ([text.translate(codes) for text in texts] for texts in (labels, captions))

    settings = {"font.family": [*families, "sans-serif"], "text.parse_math": False}
    settings |= {"svg.fonttype": "none", "svg.hashsalt": "nms"}
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        return _saved(_figure(graph, labels, captions), kind), set(map(chr, codes))


def _figure(graph: FormulaGraph, labels: list[str], captions: list[str]) -> Figure:
    roles = ["" if node.role in _PLAIN_ROLES else node.role for node in graph.nodes]
    widths = [
        max(style.NODE_HEIGHT, width_of(label, style.LABEL_SIZE) + 12, width_of(role, style.ROLE_SIZE) + 8)
        for label, role in zip(labels, roles, strict=True)
    ]
    caption_widths = [width_of(caption, style.CAPTION_SIZE) for caption in captions]
    layout = lay_out(graph, widths, caption_widths)
    centres = np.array([*(layout.nodes[index] for index in range(len(labels))), *layout.captions])
    sizes = np.array([*((w, style.NODE_HEIGHT) for w in widths), *((w, style.CAPTION_SIZE) for w in caption_widths)])

    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    _draw_trees(axes, graph, centres)
    colours, arcs = _draw_relatives(axes, graph, centres, sizes)
    for index, node in enumerate(graph.nodes):
        _draw_node(axes, centres[index], widths[index], labels[index], roles[index], node.attribute, colours.get(index))
    for (x, y), caption in zip(layout.captions, captions, strict=True):
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
        axes.text(x, y, caption, size=style.CAPTION_SIZE, color=style.MUTED, bbox=backing, **style.CENTRED)

    drawn = np.vstack([centres - sizes / 2, centres + sizes / 2, *arcs])
    (left, top), (right, bottom) = drawn.min(axis=0), drawn.max(axis=0)
    spare = max(legend.NARROWEST - (right - left), 0) / 2
    left, right = left - spare, right + spare
    bottom = legend.draw_legend(axes, graph, left, right, bottom + _MARGIN)
    axes.set(xlim=(left - _MARGIN, right + _MARGIN), ylim=(bottom + _MARGIN, top - _MARGIN))
    figure.set_size_inches((right - left + 2 * _MARGIN) / 72, (bottom - top + 2 * _MARGIN) / 72)
    return figure


def _draw_trees(axes: Axes, graph: FormulaGraph, centres: np.ndarray) -> None:
    """A line stands for both of its directions."""
    to_rim = np.array([0, style.NODE_HEIGHT / 2 - 1])
    children = [(centres[a] + to_rim, centres[b] - to_rim) for a, b, relation in graph.edges if relation == "child"]
    brothers = [(centres[a], centres[b]) for a, b, relation in graph.edges if relation == "brother" and a < b]
    for relation, lines in (("child", children), ("brother", brothers)):
        axes.add_collection(LineCollection(lines, zorder=1, gid=relation, **style.LINES[relation]))


def _draw_relatives(
    axes: Axes, graph: FormulaGraph, centres: np.ndarray, sizes: np.ndarray
) -> tuple[dict[int, str], list[np.ndarray]]:
    """Each shared variable has a colour. Returns its nodes' colours, and points along the arcs."""
    pairs = [(a, b) for a, b, relation in graph.edges if relation == "relative" and a < b]
    names = {index: graph.nodes[index].content for pair in sorted(pairs) for index in pair}
    palette = dict(zip(dict.fromkeys(names.values()), cycle(style.VARIABLE_COLOURS)))
    colours = {index: palette[name] for index, name in names.items()}
    arcs = []
    for first, second in shortest_links(pairs, centres):
        controls = arc_between(first, second, centres, sizes)
        curve = Curve(controls, [Curve.MOVETO, *[Curve.CURVE4] * 3])
        axes.add_artist(PathPatch(curve, fill=False, zorder=0, **style.LINES["relative"] | {"color": colours[first]}))
        arcs.append(points_on(controls))
    return colours, arcs


def _draw_node(
    axes: Axes, centre: np.ndarray, width: float, label: str, role: str, attribute: str, rim: str | None
) -> None:
    (x, y), height = centre, style.NODE_HEIGHT
    paint: dict[str, Any] = {"facecolor": style.FILLS[style.kind_of(attribute)], "edgecolor": rim or style.MUTED}
    shape = "round,pad=0,rounding_size=8"
    corner = (x - width / 2, y - height / 2)
    axes.add_artist(FancyBboxPatch(corner, width, height, shape, linewidth=1.8 if rim else 0.7, zorder=2, **paint))
    slant = "italic" if attribute == "variable" else "normal"
    axes.text(x, y - (4.5 if role else 0), label, size=style.LABEL_SIZE, style=slant, **style.CENTRED)
    if role:
        axes.text(x, y + 8.5, role, size=style.ROLE_SIZE, color=style.MUTED, **style.CENTRED)


def _saved(figure: Figure, kind: str) -> bytes:
    width, height = figure.get_size_inches()
    dots = min(_DOTS_AN_INCH, (_MOST_PIXELS / (width * height)) ** 0.5, _LONGEST_SIDE / max(width, height))
    figure.savefig(content := io.BytesIO(), format=kind, dpi=dots, metadata=_METADATA[kind])
    return content.getvalue()
