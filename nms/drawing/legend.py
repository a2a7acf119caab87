"""The key below a picture: the relations, and then the kinds of node."""

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from nms.drawing import style
from nms.drawing.fonts import width_of
from nms.tex.graph import FormulaGraph

NARROWEST = 440

_RELATIONS = {"child": "child and father", "brother": "brother", "relative": "relative (same variable)"}
_SIZE, _LINE_HEIGHT, _GAP = 9, 17, 14


def draw_legend(axes: Axes, graph: FormulaGraph, left: float, right: float, top: float) -> float:
    """Returns its lower edge."""
    axes.add_artist(Line2D([left, right], [top, top], color="#d0d7de", linewidth=0.8))
    x, y = left, top + _LINE_HEIGHT
    for relation, name in _RELATIONS.items():
        axes.add_artist(Line2D([x, x + 22], [y, y], **style.LINES[relation]))
        x = _write(axes, x + 27, y, name)
    _write(axes, x, y, "self: not drawn")

    x, y = left, y + _LINE_HEIGHT
    present = {style.kind_of(node.attribute) for node in graph.nodes}
    for kind, fill in style.FILLS.items():
        if kind in present:
            axes.add_artist(Rectangle((x, y - 5), 12, 10, facecolor=fill, edgecolor=style.MUTED, linewidth=0.6))
            x = _write(axes, x + 17, y, kind)
    return y


def _write(axes: Axes, x: float, y: float, text: str) -> float:
    axes.text(x, y, text, size=_SIZE, color=style.MUTED, va="center_baseline")
    return x + width_of(text, _SIZE) + _GAP
