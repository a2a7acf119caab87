"""Which settings mattered in a search, by Optuna's PED-ANOVA."""

import warnings
from collections.abc import Mapping, Sequence
from math import gcd
from typing import Any

FEWEST_TRIALS = 3
# Optuna's tenth would leave a short search one trial to learn from.
_TOP_SHARE = 1 / 3

Trial = Mapping[str, Any]


def importances_of(trials: Sequence[Trial]) -> dict[str, float]:
    """In percent, the greatest first. There are none if the complete trials are too few, or all alike."""
    trials = [trial for trial in trials if trial["state"] == "complete"]
    values: dict[str, set[float]] = {}
    for trial in trials:
        for name, value in trial["params"].items():
            values.setdefault(name, set()).add(value)
    merits = sorted(set(map(_merit, trials)))
    varied = sorted(name for name in values if len(values[name]) > 1)
    if len(trials) < FEWEST_TRIALS or len(merits) < 2 or not varied:
        return {}

    import optuna  # Most studies tune nothing.

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    ranges = {name: _distribution(seen) for name, seen in values.items()}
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


def _distribution(seen: set[Any]) -> Any:
    from optuna.distributions import FloatDistribution, IntDistribution

    low, high = min(seen), max(seen)
    if all(isinstance(value, int) for value in seen):
        return IntDistribution(low, high, step=gcd(*(value - low for value in seen)) or 1)
    return FloatDistribution(low, high, log=low > 0)
