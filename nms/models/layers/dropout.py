"""Dropout that draws a quarter as many random numbers as torch's, which are most of its cost on a CPU."""

import torch
from torch import Tensor, nn

_LEVELS = 2**16


class Dropout(nn.Module):
    def __init__(self, rate: float) -> None:
        super().__init__()
        self.dropped_levels = min(round(rate * _LEVELS), _LEVELS - 1)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or self.dropped_levels == 0:
            return values
        words = torch.empty(values.numel() // 4 + 1, dtype=torch.int64, device=values.device)
        levels = words.random_(-(2**63), None).view(torch.int16)[: values.numel()].view(values.shape)
        # Whole numbers up to the threshold clamp to 0, and those above it to 1.
        kept = levels.to(values.dtype).add_(_LEVELS // 2 + 1 - self.dropped_levels).clamp_(0, 1)
        return values * kept.mul_(_LEVELS / (_LEVELS - self.dropped_levels))
