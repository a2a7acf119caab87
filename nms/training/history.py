"""What each epoch achieved, which epoch to keep, and when to stop."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import TypedDict

from nms.config import TrainParams

BLOWN_UP = 3  # Times the lowest validation loss.


class Epoch(TypedDict):
    """Losses are averaged over problems."""

    epoch: int
    train_loss: float
    valid_loss: float
    valid_acc: float


# Hears the history so far, after every epoch. Training ends if it returns true.
OnEpoch = Callable[[Sequence[Epoch]], bool | None]


def best_epoch(history: Sequence[Epoch]) -> Epoch:
    return max(history, key=lambda epoch: (epoch["valid_acc"], -epoch["valid_loss"]))


def setbacks(history: Sequence[Epoch]) -> list[int]:
    """The epochs in which training blew up. Overfitting raises the validation loss too, but not the training loss."""
    return [
        epoch["epoch"]
        for place, (before, epoch) in enumerate(pairwise(history), start=1)
        if epoch["train_loss"] > before["train_loss"]
        and epoch["valid_loss"] > BLOWN_UP * min(each["valid_loss"] for each in history[:place]) + 1
    ]


def progress(history: Sequence[Epoch], tolerance: float) -> list[bool]:
    """Whether each epoch gains over `tolerance` on the last one that did, in points of accuracy or percent of the loss.

    Either measure counts: accuracy is flat at first, and goes on rising long after the loss has turned.
    """
    accuracy, loss, gains = -math.inf, math.inf, []
    for epoch in history:
        accurate, lower = epoch["valid_acc"] > accuracy + tolerance, epoch["valid_loss"] < loss * (1 - tolerance / 100)
        accuracy, loss = epoch["valid_acc"] if accurate else accuracy, epoch["valid_loss"] if lower else loss
        gains.append(accurate or lower)
    return gains


def plateaus(history: Sequence[Epoch], params: TrainParams) -> int:
    """How often `patience` epochs have passed without progress."""
    stretches = groupby(progress(history, params.tolerance))
    return sum(len(list(epochs)) // params.patience for gains, epochs in stretches if not gains)


def has_converged(history: Sequence[Epoch], params: TrainParams) -> bool:
    """It outlasted its last cut of the learning rate, or made no progress in the last fifth of a scheduled decay."""
    lately = progress(history, params.tolerance)[-math.ceil(len(history) / 5) :]
    return plateaus(history, params) > params.rate_cuts or (params.decay_share > 0 and not any(lately))
