"""Accuracy against coverage: what a row gets right if it answers only when it is sure enough."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes

from nms.reporting.graded import read_graded
from nms.reporting.plots import PALETTE, plot
from nms.storage import write_text

CONFIDENT = 0.9
_MOST_POINTS = 400


class Answers(NamedTuple):
    """Each answer's confidence, and whether it is equivalent to the gold answer."""

    confidence: np.ndarray
    right: np.ndarray


def coverage_curve(answers: Answers) -> tuple[np.ndarray, np.ndarray]:
    """Coverage and accuracy in percent, as the threshold falls. Answers of equal confidence come in together."""
    _, levels, counts = np.unique(-answers.confidence.ravel(), return_inverse=True, return_counts=True)
    answered, right = counts.cumsum(), np.bincount(levels, answers.right.ravel()).cumsum()
    return 100 * answered / answered[-1], 100 * right / answered


def coverage_plot(rows: Mapping[str, Answers], title: str = "", colours: Mapping[str, str] | None = None) -> Markup:
    def draw(axes: Axes) -> None:
        for (row, answers), spare in zip(rows.items(), cycle(PALETTE)):
            label, colour = row, (colours or {}).get(row, spare)
            coverage, accuracy = coverage_curve(answers)
            shown = np.linspace(0, len(coverage) - 1, min(len(coverage), _MOST_POINTS)).round().astype(int)
            if (sure := answers.confidence >= CONFIDENT).any():
                point = 100 * sure.mean(), 100 * answers.right[sure].mean()
                label += f": {point[1]:.1f}% right on {point[0]:.1f}%"
                shown = np.union1d(shown, [len(np.unique(answers.confidence[sure])) - 1])
                axes.plot(*point, "o", color=colour, markeredgecolor="white", markersize=8, zorder=3, clip_on=False)
            axes.plot(coverage[shown], accuracy[shown], color=colour, label=label, marker="." * (len(shown) == 1))
        axes.set(xlim=(0, 100), ylim=(0, 103), xlabel="Problems answered (%)", ylabel="Right answers (%)")
        axes.set_title(title)
        if rows:
            key = f"● confidence ≥ {CONFIDENT}"
            axes.figure.legend(loc="outside lower left", title=key, title_fontsize=9, alignment="left")

    description = f"Accuracy against coverage, as the confidence threshold falls. {title}".strip()
    return plot(description, draw, (5.0, 3.4 + 0.2 * len(rows)))


def write_coverage_plot(path: Path, rows: Mapping[str, Sequence[Path]], title: str = "") -> None:
    """Writes the plot as an SVG file. `rows` gives each curve's files of graded predictions, which are pooled."""
    curves = {}
    for row, files in rows.items():
        records = [record for file in files for record in read_graded(file)]
        curves[row] = Answers(*(np.array([record[key] for record in records]) for key in ("confidence", "right")))
    write_text(path, coverage_plot(curves, title))
