"""Optuna's search for one row's settings, scored on validation. Every row has the same trials, epochs and problems.

Trials run in waves of `tune.parallel`. A trial's settings and pruning depend only on the waves before it, and
only finished trials are stored. So the outcome is the same on one machine or many, broken off or not.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import optuna
import pyarrow.compute as pc
from optuna.trial import FrozenTrial, TrialState

from nms.config import SplitParams, TuneParams
from nms.data.splits import sample_of
from nms.stage import in_turn, say
from nms.storage import digest_of_value, sqlite_uri
from nms.study import Cell, Study
from nms.training.cluster import run_on_cluster
from nms.training.history import Epoch, best_epoch
from nms.training.job import Job
from nms.training.space import Space, rounded

VALIDATION_SHARE = 0.25  # Of `tune.sample`, at most.


def tune(study: Study, model: str) -> dict[str, Any]:
    """The best trial's settings and number, and every trial."""
    params, space = study.params.tune, Space.of(study.params, model)
    job = Job.of(study, Cell(model, study.params.split.names[0], params.seed), space.block)
    job = _on_a_sample(job, params.sample, study.params.split) if params.sample else job

    # The name leaves out the number of trials, so asking for more goes on from those already run.
    name = f"{job.cell.model}-{digest_of_value([job.key, params.model_dump(exclude={'trials'})])}"
    with in_turn(study.lock(f"search-{name}"), "Waiting for the trials of an experiment that runs the same search."):
        stored = _open_stored_study(study, name)
        _run_missing_trials(study, job, space, stored)

    trials = [_summary(trial) for trial in stored.trials[: params.trials]]
    best = max((trial for trial in trials if trial["state"] == "complete"), key=_merit)
    return {
        "split": job.cell.split,
        "problems": {"train": len(job.data.train), "valid": len(job.data.valid)},
        "settings": best["settings"],
        "best_trial": best["number"],
        "trials": trials,
    }


def _on_a_sample(job: Job, size: int, split: SplitParams) -> Job:
    train = sample_of(job.data.train, size, split)
    valid = sample_of(job.data.valid, math.ceil(VALIDATION_SHARE * size), split)
    kept = pc.field("text").isin([*train["text"].to_pylist(), *valid["text"].to_pylist()])
    programs = job.data.programs and job.data.programs.filter(kept | ~pc.field("part").isin(["train", "valid"]))
    data = replace(job.data, train=train, valid=valid, programs=programs)
    return replace(job, data=data, data_digest=digest_of_value([job.data_digest, size]))


def _run_missing_trials(study: Study, job: Job, space: Space, stored: optuna.Study) -> None:
    params, scheduler = study.params.tune, study.params.dask.scheduler
    while (done := len(stored.trials)) < params.trials:
        first = done - done % params.parallel
        numbers = range(done, min(first + params.parallel, params.trials))
        tasks = [partial(run_trial, job, space, params, stored.trials[:first], number) for number in numbers]
        for trial in run_on_cluster(scheduler, tasks) if scheduler else (task(study.checkpoints) for task in tasks):
            stored.add_trial(trial)
            (study.checkpoints / trial.user_attrs["checkpoint"]).unlink(missing_ok=True)
            say(f"trial {len(stored.trials)}/{params.trials} {trial.state.name.lower()}: {_summary(trial)['params']}")


def run_trial(
    job: Job, space: Space, params: TuneParams, earlier: list[FrozenTrial], number: int, checkpoints: Path
) -> FrozenTrial:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    search = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(n_startup_trials=params.startup_trials, seed=params.seed + number),
        pruner=optuna.pruners.MedianPruner(params.startup_trials, n_warmup_steps=params.warmup_epochs),
    )
    search.add_trials(earlier)
    if number == 0:
        search.enqueue_trial(space.untuned_choices())
    trial = search.ask()
    cell = replace(job.cell, model=f"{job.cell.model}-trial{number}")
    block = space.suggest(trial)
    training = job.params.model_copy(update=block["train"] | {"epochs": params.epochs})
    job = replace(job, cell=cell, block=block, params=training)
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
        "params": {name: rounded(value) for name, value in sorted(trial.params.items())},
        "settings": trial.user_attrs["settings"],
        "best": best_epoch(history),
        "history": history,
    }


def _merit(trial: dict[str, Any]) -> tuple[float, float]:
    return trial["best"]["valid_acc"], -trial["best"]["valid_loss"]
