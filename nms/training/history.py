"""What each epoch achieved, which epoch to keep, and when to stop."""

from collections.abc import Callable, Sequence
from typing import TypedDict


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


def epochs_without_progress(history: Sequence[Epoch]) -> int:
    """Either measure counts: accuracy is flat at first, and goes on rising long after the loss has turned."""
    lowest_loss = min(history, key=lambda epoch: epoch["valid_loss"])
    return len(history) - max(best_epoch(history)["epoch"], lowest_loss["epoch"])
