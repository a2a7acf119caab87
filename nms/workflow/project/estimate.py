"""Roughly how long a study takes, from the costs measured in docs/results/performance.md and docs/results/."""

from typing import NamedTuple

from nms.config import TUNED_SUFFIX, Params, fold_of, training_share
from nms.models.table import needs_programs

# Milliseconds of one core for one problem in one epoch, in batches of 32 and at the usual length.
_EPOCH_MS = {
    "most-frequent": 0.0,
    "nearest": 0.0,
    "seq2seq-gru": 0.4,
    "nms-f": 0.4,
    "seq2seq-bigru": 0.6,
    "nms": 0.9,
    "seq2seq-attn": 0.9,
    "nms-f-copy": 0.9,
    "nms-copy": 1.4,
    "seq2seq-rmc": 0.9,
    "nms-sym": 4.0,
    "ready": 0.0,
    "adapted": 5.0,
    "transformer": 2.7,
    "dns": 1.4,
}
_OTHER_EPOCH_MS = 3.6  # as the other word-problem rows take
_USUAL_TOKENS = {"formula": 60, "word": 30}
_SEARCH_SECONDS = 0.25  # for one problem's programs, once
_WORKED_EXAMPLES = 1_500
_READING_SECONDS = 0.004  # for one problem in one split: parsing, vectors, neighbours and grading
_STAGE_SECONDS = 5.0  # to start DVC and Python
_ROW_SECONDS = 10.0  # the same, with torch, and to log the model


class Estimate(NamedTuple):
    core_seconds: float
    seconds: float


def estimate(params: Params, size: int, tokens: float, cores: int) -> Estimate:
    """For `size` problems with a mean of `tokens` tokens, if no row stops early."""
    # Part of a step's cost depends on neither the problems' length nor their number.
    scale = (0.3 + 0.7 * tokens / _USUAL_TOKENS[params.data.task]) * (0.75 + 8 / params.train.batch_size)
    sizes = [size * _share(name, params) * (1 - params.split.validation) for name in params.split.names]

    def architecture(row: str) -> str:
        name = row if row in params.models else row.removesuffix(TUNED_SUFFIX)
        return str(params.models[name].get("architecture", name))

    def own_epochs(row: str) -> int:
        return int(params.models.get(row, {}).get("train", {}).get("epochs", params.train.epochs))

    def training(row: str, problems: float, epochs: int) -> float:
        if needs_programs(architecture(row), {}):
            problems = max(problems, _WORKED_EXAMPLES / 2) + _WORKED_EXAMPLES
        return _ROW_SECONDS + problems * epochs * scale * _EPOCH_MS.get(architecture(row), _OTHER_EPOCH_MS) / 1000

    rows = params.grid.rows
    jobs = [training(row, each, own_epochs(row)) for row in rows for each in sizes for _ in params.grid.seeds]
    jobs += [
        training(row, min(sizes[0], params.tune.sample or size), params.tune.epochs * params.tune.trials)
        for row in params.grid.tuned
    ]
    searching = size * _SEARCH_SECONDS if any(needs_programs(architecture(row), {}) for row in rows) else 0.0
    in_turn = _STAGE_SECONDS * (4 + 4 * len(sizes)) + _READING_SECONDS * size * len(sizes)
    side_by_side = searching / cores + max(sum(jobs) / cores, max(jobs))
    return Estimate(in_turn + searching + sum(jobs), in_turn + side_by_side)


def _share(split: str, params: Params) -> float:
    if fold_of(split) is not None:
        return 1 - 1 / params.split.folds
    return training_share(split) * (1 if split.isdigit() else 0.9)


def in_words(seconds: float) -> str:
    """With no more digits than the estimate deserves."""
    minutes = max(1, round(seconds / 60))
    if minutes < 90:
        return "a minute" if minutes == 1 else f"{minutes if minutes <= 10 else 5 * round(minutes / 5)} minutes"
    return f"{round(minutes / 60)} hours"
