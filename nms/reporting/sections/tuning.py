"""Optuna's search: its history, and which settings mattered."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import gcd
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from nms.reporting.plots import BLUE, MUTED, ORANGE, plot
from nms.storage import read_json
from nms.study import Study

FEWEST_TRIALS = 3
# Optuna's tenth would leave a short search one trial to learn from.
_TOP_SHARE = 1 / 3

Trial = Mapping[str, Any]


@dataclass(frozen=True)
class Search:
    model: str
    split: str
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
    return Search(model, tuning["split"], trials, len(complete), best, history, importances_of(complete))


def importances_of(trials: Sequence[Trial]) -> dict[str, float]:
    """In percent, the greatest first. There are none if the trials are too few, or all alike."""
    values: dict[str, set[int]] = {}
    for trial in trials:
        for name, value in trial["params"].items():
            values.setdefault(name, set()).add(value)
    merits = sorted(set(map(_merit, trials)))
    varied = sorted(name for name in values if len(values[name]) > 1)
    if len(trials) < FEWEST_TRIALS or len(merits) < 2 or not varied:
        return {}

    import optuna  # Most studies tune nothing.

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    ranges: dict[str, Any] = {
        name: optuna.distributions.IntDistribution(min(seen), max(seen), step=gcd(*(v - min(seen) for v in seen)) or 1)
        for name, seen in values.items()
    }
    search = optuna.create_study(direction="maximize")
    for trial in trials:
        own = {name: ranges[name] for name in trial["params"]}
        rank = merits.index(_merit(trial))  # PED-ANOVA reads only the order.
        search.add_trial(optuna.trial.create_trial(params=trial["params"], distributions=own, value=rank))
    with warnings.catch_warnings(action="ignore"):  # Of few trials, which the page says itself.
        evaluator = optuna.importance.PedAnovaImportanceEvaluator(target_quantile=_TOP_SHARE)
        found = evaluator.evaluate(search, varied)
    if not (total := sum(found[name] for name in varied)) > 0:
        return {}
    shares = {name: round(100 * found[name] / total, 6) for name in varied}
    return dict(sorted(shares.items(), key=lambda item: -item[1]))


def _merit(trial: Trial) -> tuple[float, float]:
    """As the search itself ranks trials."""
    return trial["best"]["valid_acc"], -trial["best"]["valid_loss"]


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
