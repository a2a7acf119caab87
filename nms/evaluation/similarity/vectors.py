"""A model's vector for a problem: the mean of its encoder's token states.

A GRU's last state, which `Solver.embed` gives, mostly holds a problem's last words, and groups concepts far worse.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from nms.models.base import Model
    from nms.models.network import Memory
    from nms.solver import Solver


def vectors_of(solver: "Solver", texts: Sequence[str]) -> np.ndarray:
    """(texts, size). No other thread may use the solver meanwhile."""
    with averaging(solver._model):
        return solver.embed(texts)


@contextmanager
def averaging(model: "Model") -> Iterator[None]:
    """Makes the mean a network's summary. A model without a network embeds as it always does, or refuses to."""
    with ExitStack() as hooks:
        if (network := getattr(model, "network", None)) is not None:
            hooks.enter_context(network.encoder.register_forward_hook(_with_mean))
        yield


def _with_mean(encoder: object, inputs: object, memory: "Memory") -> "Memory":
    return memory._replace(summary=memory.problems.mean(memory.states))
