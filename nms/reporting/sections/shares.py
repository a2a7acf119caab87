"""Accuracy against training share, for ratios and for an official split's learning curve."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from scipy.optimize import isotonic_regression

from nms.config import training_share
from nms.evaluation.report import HEADLINE
from nms.reporting.plots import colours_of, plot
from nms.reporting.results import Results

_ROW_INCHES = 0.2


def share_plots(results: Results) -> list[Markup]:
    """For ACC and for the last other accuracy, or none if the study has one training share."""
    if len(results.exams) < 2:
        return []
    accuracies = [metric for metric in results.metrics if metric.startswith("acc")]
    size = (5.0, max(3.8, 1 + _ROW_INCHES * len(results.params.rows)))
    return [
        plot(f"{HEADLINE[metric]} against training share", partial(_draw, results, metric, size[1]), size)
        for metric in dict.fromkeys([accuracies[0], accuracies[-1]])
    ]


def _draw(results: Results, metric: str, height: float, axes: Axes) -> None:
    params = results.params
    shares = [100 * training_share(split) for split in params.split.names]
    colours = colours_of(params.rows, results.subjects)
    ends = {}
    for row in params.rows:
        if None in (estimates := [exam.estimate(row, metric) for exam in results.exams]):
            continue
        values, lows, highs = np.array(estimates).T
        is_subject = row in results.subjects
        style = {"linewidth": 2.2, "markersize": 5, "zorder": 3} if is_subject else {"linewidth": 1, "markersize": 3}
        axes.plot(shares, values, "o-" if row in params.grid.rows else "o:", color=colours[row], clip_on=False, **style)
        if is_subject:
            axes.fill_between(shares, lows, highs, color=colours[row], alpha=0.1, linewidth=0)
        ends[row] = values[-1]
    sizes = [results.scores[split]["sizes"]["train"] for split in params.split.names]
    axes.set_xticks(shares, [f"{share:.0f}%\n{size:,}" for share, size in zip(shares, sizes, strict=True)])
    axes.set(xlabel="Training share, and problems trained on", ylabel=f"{HEADLINE[metric]} (%)")
    axes.set_ylim(0, min(max(axes.get_ylim()[1], 1), 100))

    for row, place in spread(ends, axes.get_ylim()[1], _ROW_INCHES / height).items():
        axes.annotate(
            row,
            (shares[-1], ends[row]),
            (1.04, place),
            textcoords="axes fraction",
            va="center",
            size=9,
            color=0.75 * np.array(to_rgb(colours[row])),  # Text needs more contrast than a line.
            weight="bold" if row in results.subjects else "normal",
            arrowprops={"arrowstyle": "-", "color": colours[row], "linewidth": 0.4, "relpos": (0, 0.5), "shrinkB": 4},
        )


def spread(ends: Mapping[str, float], top: float, gap: float) -> dict[str, float]:
    """Places from 0 to 1 for the lines' labels: in their order, `gap` apart, and as near their ends as that allows."""
    rows = sorted(ends, key=ends.__getitem__)
    steps = gap * np.arange(len(rows))
    nearest = isotonic_regression(np.array([ends[row] for row in rows]) / top - steps).x
    return dict(zip(rows, (nearest.clip(0, 1 - steps[-1]) + steps).tolist(), strict=True))
