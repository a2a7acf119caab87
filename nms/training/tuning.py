"""Optuna's search over FGN's depth and layer sizes and the GRU size, scored on validation.

Trials run in waves of `tune.parallel`. A trial's settings and pruning depend only on the waves before it, and
only finished trials are stored. So the outcome is the same on one machine or many, broken off or not.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import optuna
from optuna.trial import FrozenTrial, TrialState

from nms.config import TuneParams
from nms.errors import NMSError
from nms.stage import in_turn, say
from nms.storage import digest_of_value, sqlite_uri
from nms.study import Cell, Study
from nms.training.cluster import run_on_cluster
from nms.training.history import Epoch, best_epoch
from nms.training.job import Job


def tune(study: Study, model: str) -> dict[str, Any]:
    """The best trial's settings and number, and every trial."""
    params = study.params.tune
    job = Job.of(study, Cell(model, study.params.split.names[0], params.seed), study.params.models[model])
    if "layer_sizes" not in job.block:
        raise NMSError(f"grid.tuned names {model}, which has no graph network to tune. Name a row built on nms.")
    job = replace(job, params=job.params.model_copy(update={"epochs": params.epochs}))

    # The name leaves out the number of trials, so asking for more goes on from those already run.
    name = f"{job.cell.model}-{digest_of_value([job.key, params.model_dump(exclude={'trials'})])}"
    with in_turn(study.lock(f"search-{name}"), "Waiting for the trials of an experiment that runs the same search."):
        stored = _open_stored_study(study, name)
        _run_missing_trials(study, job, stored)

    trials = [_summary(trial) for trial in stored.trials[: params.trials]]
    best = max((trial for trial in trials if trial["state"] == "complete"), key=_merit)
    return {
        "split": job.cell.split,
        "settings": best["settings"],
        "best_trial": best["number"],
        "trials": trials,
    }


def _run_missing_trials(study: Study, job: Job, stored: optuna.Study) -> None:
    params, scheduler = study.params.tune, study.params.dask.scheduler
    while (done := len(stored.trials)) < params.trials:
        first = done - done % params.parallel
        numbers = range(done, min(first + params.parallel, params.trials))
        tasks = [partial(run_trial, job, params, stored.trials[:first], number) for number in numbers]
        for trial in run_on_cluster(scheduler, tasks) if scheduler else (task(study.checkpoints) for task in tasks):
            stored.add_trial(trial)
            (study.checkpoints / trial.user_attrs["checkpoint"]).unlink(missing_ok=True)
            say(f"trial {len(stored.trials)}/{params.trials} {trial.state.name.lower()}: {trial.params}")


def run_trial(job: Job, params: TuneParams, earlier: list[FrozenTrial], number: int, checkpoints: Path) -> FrozenTrial:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    search = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(n_startup_trials=params.startup_trials, seed=params.seed + number),
        pruner=optuna.pruners.MedianPruner(params.startup_trials, n_warmup_steps=params.warmup_epochs),
    )
    search.add_trials(earlier)
    if number == 0:
        search.enqueue_trial(_untuned_choices(job, params))
    trial = search.ask()
    cell = replace(job.cell, model=f"{job.cell.model}-trial{number}")
    job = replace(job, cell=cell, block={**job.block, **_suggest(trial, params)})
    reported, pruned = 0, False

    def prune(history: Sequence[Epoch]) -> bool:
        nonlocal reported, pruned
        for epoch in history[reported:]:
            trial.report(epoch["valid_acc"], epoch["epoch"])
        reported = len(history)
        pruned = reported < params.epochs and trial.should_prune()
        return pruned

    with job.fitted(checkpoints, prune) as (_, history):
        trial.set_user_attr("history", history)
    trial.set_user_attr("settings", job.block)
    trial.set_user_attr("checkpoint", job.checkpoint(checkpoints).name)
    if pruned:
        return search.tell(trial, state=TrialState.PRUNED)
    return search.tell(trial, best_epoch(history)["valid_acc"])


def _suggest(trial: optuna.Trial, params: TuneParams) -> dict[str, Any]:
    def choose(name: str, values: range) -> int:
        return trial.suggest_int(name, values[0], values[-1], step=values.step)

    layers = range(1, choose("depth", params.depth.values) + 1)
    return {
        "layer_sizes": [choose(f"layer_size_{layer}", params.layer_size.values) for layer in layers],
        "gru_size": choose("gru_size", params.gru_size.values),
    }


def _untuned_choices(job: Job, params: TuneParams) -> dict[str, int]:
    """The first trial is the model as it stands, as far as the ranges hold it: the mark to beat."""
    sizes = job.block["layer_sizes"]
    choices = [("depth", len(sizes), params.depth), ("gru_size", job.block["gru_size"], params.gru_size)]
    choices += [(f"layer_size_{layer}", size, params.layer_size) for layer, size in enumerate(sizes, start=1)]
    return {name: value for name, value, allowed in choices if value in allowed.values}


def _open_stored_study(study: Study, name: str) -> optuna.Study:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    with study.lock("optuna"):
        storage = sqlite_uri(study.state / "optuna.db")
        return optuna.create_study(storage=storage, study_name=name, direction="maximize", load_if_exists=True)


def _summary(trial: FrozenTrial) -> dict[str, Any]:
    history = trial.user_attrs["history"]
    return {
        "number": trial.number,
        "state": trial.state.name.lower(),
        "params": dict(sorted(trial.params.items())),
        "settings": trial.user_attrs["settings"],
        "best": best_epoch(history),
        "history": history,
    }


def _merit(trial: dict[str, Any]) -> tuple[float, float]:
    return trial["best"]["valid_acc"], -trial["best"]["valid_loss"]
