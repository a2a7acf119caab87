"""Layers that read every token with the same GRU: forwards, or both ways."""

import torch
from torch import nn

from nms.data.batches import Sequences
from nms.models.layers.gru_scan import gru_scan
from nms.models.layers.lookup import Lookup
from nms.models.network import Memory


class GRULayer(nn.Module):
    def __init__(self, in_size: int, size: int) -> None:
        super().__init__()
        self.cell = nn.GRUCell(in_size, size)
        self.state_size = size

    def forward(self, tokens: Lookup, problems: Sequences) -> Memory:
        states = gru_scan([self.cell], [tokens.vectors], tokens.rows, problems)
        return Memory(problems.last(states), states, problems)


class BiGRULayer(nn.Module):
    """Its token states have both directions' sizes together, and its summary one direction's size."""

    def __init__(self, in_size: int, size: int) -> None:
        super().__init__()
        self.forwards = nn.GRUCell(in_size, size)
        self.backwards = nn.GRUCell(in_size, size)
        self.bridge = nn.Linear(2 * size, size)
        self.state_size = 2 * size

    def forward(self, tokens: Lookup, problems: Sequences) -> Memory:
        (vectors, rows), mirrored = tokens, problems.mirrored
        forwards = gru_scan([self.forwards], [vectors], rows, problems)
        backwards = gru_scan([self.backwards], [vectors], rows[mirrored], problems).index_select(0, mirrored)
        summary = torch.tanh(self.bridge(torch.cat([problems.last(forwards), problems.first(backwards)], dim=-1)))
        return Memory(summary, torch.cat([forwards, backwards], dim=-1), problems)
