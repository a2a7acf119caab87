"""Adam or Muon with gradient clipping, and the schedule of the learning rate."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.optim.adam import adam

from nms.training.muon import layer_matrices, muon_directions


class Schedule(NamedTuple):
    """Rises to `peak` over the first steps and falls towards zero over the last, both in a straight line."""

    peak: float
    warmup_steps: int = 0
    decay_steps: int = 0
    total_steps: int = 0

    def rate(self, steps_taken: int) -> float:
        rising = (steps_taken + 1) / self.warmup_steps if self.warmup_steps else 1
        falling = (self.total_steps - steps_taken) / self.decay_steps if self.decay_steps else 1
        return self.peak * min(1, rising, falling)


class Optimiser:
    """Torch's fused Adam on one flat vector, of which the network's parameters become views.

    That makes clipping and the update one call each, and avoids `torch.optim.Adam`, which imports the
    compiler and so costs every stage two seconds. With `muon`, the layers' matrices come last and are Muon's.
    """

    def __init__(
        self, network: nn.Module, schedule: Schedule, clip_norm: float, weight_decay: float = 0, muon: bool = False
    ) -> None:
        self.schedule, self.clip_norm, self.weight_decay = schedule, clip_norm, weight_decay
        self.matrices = layer_matrices(network) if muon else []
        others = [each for each in network.parameters() if not any(each is matrix for matrix in self.matrices)]
        self.parameters, self.adam_size = others + self.matrices, sum(each.numel() for each in others)
        self.weights = nn.utils.parameters_to_vector(self.parameters).detach()
        nn.utils.vector_to_parameters(self.weights, self.parameters)
        self.mean, self.variance = torch.zeros_like(self.weights), self.weights.new_zeros(self.adam_size)
        self.steps = self.weights.new_zeros(())

    @property
    def state(self) -> dict[str, Tensor]:
        """Copy into these to restore a run."""
        return {"weights": self.weights, "mean": self.mean, "variance": self.variance, "steps": self.steps}

    def step(self, loss: Tensor) -> None:
        gradients = torch.autograd.grad(loss, self.parameters, materialize_grads=True)
        gradient = torch.cat([part.reshape(-1) for part in gradients])
        gradient *= (self.clip_norm / (gradient.dot(gradient).sqrt() + 1e-6)).clamp(max=1)
        rate, size = self.schedule.rate(int(self.steps)), self.adam_size
        if self.weight_decay:
            self.weights *= 1 - rate * self.weight_decay
        if self.matrices:
            self.weights[size:].sub_(muon_directions(gradient[size:], self.mean[size:], self.matrices), alpha=rate)
        adam(
            [self.weights[:size]],
            [gradient[:size]],
            [self.mean[:size]],
            [self.variance],
            [],
            [self.steps],
            fused=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=rate,
            weight_decay=0,
            eps=1e-8,
            maximize=False,
        )
