"""What each epoch achieved, which epoch to keep, and when to stop."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypedDict

BLOWN_UP = 3  # Times the lowest validation loss.


class Epoch(TypedDict):
    """Losses are averaged over problems. `valid_acc` is the accuracy of greedy decoding."""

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


def epochs_without_progress(history: Sequence[Epoch]) -> int:
    """Either measure counts: accuracy is flat at first, and goes on rising long after the loss has turned."""
    lowest_loss = min(history, key=lambda epoch: epoch["valid_loss"])
    return len(history) - max(best_epoch(history)["epoch"], lowest_loss["epoch"])
