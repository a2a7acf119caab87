"""Optuna's search: its history, and which settings mattered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from nms.reporting.importances import Trial, importances_of
from nms.reporting.plots import BLUE, MUTED, ORANGE, plot
from nms.storage import read_json
from nms.study import Study


@dataclass(frozen=True)
class Search:
    model: str
    split: str
    problems: int | None  # That each trial trained on. The first release does not say.
    trials: Sequence[Trial]
    complete: int
    best: Trial
    history: Markup
    importances: dict[str, float]


def search_of(study: Study, model: str) -> Search:
    tuning = read_json(study.tuning(model))
    trials = tuning["trials"]
    best, complete = trials[tuning["best_trial"]], [trial for trial in trials if trial["state"] == "complete"]
    history = plot(f"Validation score of each trial of {model}", partial(_draw_history, trials, best), (5.0, 3.0))
    problems = tuning.get("problems", {}).get("train")
    return Search(model, tuning["split"], problems, trials, len(complete), best, history, importances_of(trials))


def _draw_history(trials: Sequence[Trial], best: Trial, axes: Axes) -> None:
    # After few epochs every accuracy may be 0, and the loss then decides.
    by_loss = len({trial["best"]["valid_acc"] for trial in trials}) == 1 and len(trials) > 1
    key, name, better = ("valid_loss", "loss", np.fmin) if by_loss else ("valid_acc", "ACC (%)", np.fmax)
    numbers, scores = np.arange(len(trials)), np.array([trial["best"][key] for trial in trials])
    complete = np.array([trial["state"] == "complete" for trial in trials])
    so_far = better.accumulate(np.where(complete, scores, np.nan))
    axes.step(numbers, so_far, where="post", color=BLUE, linewidth=1, alpha=0.6, label="best so far")
    axes.plot(numbers[complete], scores[complete], "o", color=BLUE, label="complete", clip_on=False)
    if not complete.all():
        axes.plot(numbers[~complete], scores[~complete], "x", color=MUTED, label="pruned", clip_on=False)
    axes.plot(
        best["number"], best["best"][key], "o", color=ORANGE, label="chosen", ms=12, mfc="none", mew=1.5, clip_on=False
    )
    axes.set(xlabel="Trial", ylabel=f"Validation {name}", xlim=(-0.5, len(trials) - 0.5))
    axes.margins(y=0.12)
    axes.set_ylim(bottom=max(axes.get_ylim()[0], 0))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.figure.legend(loc="outside upper right", ncols=4, columnspacing=1, handletextpad=0.4)
