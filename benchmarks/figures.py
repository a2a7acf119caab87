"""Draws the plots of `docs/results/` into `docs/images/`, from the published files."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from published import RESULTS, read_rows, read_runs, validation_curve

from nms.config import training_share
from nms.reporting.plots import colours_of, plot
from nms.reporting.statistics import wilson
from nms.storage import write_text

SIZE = (7.0, 3.6)
ROW_GAP = 0.3  # In points of training share. It keeps the rows' intervals from hiding each other.
PAPER_ROWS = ("nms", "nms-f", "seq2seq-gru", "seq2seq-bigru", "seq2seq-rmc", "seq2seq-attn", "transformer")
SHARE_ROWS = (*PAPER_ROWS, "nearest", "most-frequent")


def draw_shares(name: str, rows: Sequence[str], axes: Axes) -> None:
    """Seed 0's test accuracy against the training share, with 95% intervals."""
    points = defaultdict(list)
    for score in read_rows(RESULTS / f"{name}.csv"):
        if score["seed"] == "0":
            estimate = wilson(float(score["acc"]) / 100, int(score["n_test"]))
            points[score["model"]].append((100 * training_share(score["split"]), *estimate))
    for place, (row, colour) in enumerate(_colours(rows).items()):
        shares, values, lows, highs = np.array(sorted(points[row])).T
        across = shares + ROW_GAP * (place - (len(rows) - 1) / 2)
        axes.errorbar(across, values, (values - lows, highs - values), fmt="o-", color=colour, label=row, markersize=4)
        axes.set_xticks(shares)
    _finish(axes, "Training share (%)", "Test ACC (%)")


def draw_epochs(name: str, split: str, rows: Sequence[str], axes: Axes) -> None:
    """Seed 0's validation accuracy, with a dot on the epoch that was kept."""
    runs = {run["model"]: run for run in read_runs(name) if (run["split"], run["seed"]) == (split, "0")}
    for row, colour in _colours(rows).items():
        curve = validation_curve(runs[row])
        epochs, kept = np.arange(1, len(curve) + 1), [int(np.argmax(curve))]
        axes.plot(epochs, curve, "o-", color=colour, label=row, linewidth=1.1, markersize=5, markevery=kept)
    _finish(axes, "Epoch", "Validation ACC (%)")


def _colours(rows: Sequence[str]) -> dict[str, str]:
    colours = colours_of(rows, rows[:2])
    return {row: colours[row] for row in rows}


def _finish(axes: Axes, across: str, up: str) -> None:
    axes.set(xlabel=across, ylabel=up, ylim=(0, None))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


FIGURES: dict[str, tuple[str, Callable[[Axes], None]]] = {
    "paper-scale-epochs": ("Validation accuracy by epoch", partial(draw_epochs, "paper-scale", "80", PAPER_ROWS)),
    "paper-scale-shares": ("Accuracy by training share", partial(draw_shares, "paper-scale", SHARE_ROWS)),
    "math23k-shares": ("Accuracy by training share", partial(draw_shares, "math23k", ("transformer-dep", "nearest"))),
}

if __name__ == "__main__":
    for file, (description, draw) in FIGURES.items():
        write_text(RESULTS.parent / "images" / f"{file}.svg", plot(description, draw, SIZE))
