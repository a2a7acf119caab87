"""Adam with warm-up and gradient clipping."""

import torch
from torch import Tensor, nn
from torch.optim.adam import adam


class Adam:
    """Torch's fused Adam on one flat vector, of which the network's parameters become views.

    That makes clipping and the update one call each, and avoids `torch.optim.Adam`, which imports the
    compiler and so costs every stage two seconds.
    """

    def __init__(self, network: nn.Module, learning_rate: float, warmup_steps: int, clip_norm: float) -> None:
        self.learning_rate, self.warmup_steps, self.clip_norm = learning_rate, warmup_steps, clip_norm
        self.parameters = list(network.parameters())
        self.weights = nn.utils.parameters_to_vector(self.parameters).detach()
        nn.utils.vector_to_parameters(self.weights, self.parameters)
        self.mean, self.variance = torch.zeros_like(self.weights), torch.zeros_like(self.weights)
        self.steps = self.weights.new_zeros(())

    @property
    def state(self) -> dict[str, Tensor]:
        """Copy into these to restore a run."""
        return {"weights": self.weights, "mean": self.mean, "variance": self.variance, "steps": self.steps}

    def step(self, loss: Tensor) -> None:
        gradients = torch.autograd.grad(loss, self.parameters, materialize_grads=True)
        gradient = torch.cat([part.reshape(-1) for part in gradients])
        gradient *= (self.clip_norm / (gradient.dot(gradient).sqrt() + 1e-6)).clamp(max=1)
        rate = self.learning_rate * min(1, (int(self.steps) + 1) / max(1, self.warmup_steps))
        adam(
            [self.weights],
            [gradient],
            [self.mean],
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
