"""Encoders that read every token with the same GRU: forwards, or both ways."""

import torch
from torch import nn

from nms.data.batches import Batch
from nms.models.layers.dropout import Dropout
from nms.models.layers.gru_scan import gru_scan
from nms.models.layers.lookup import look_up
from nms.models.network import Memory


class GRUEncoder(nn.Module):
    def __init__(self, embedding: nn.Embedding, size: int, dropout: float) -> None:
        super().__init__()
        self.embedding = embedding
        self.dropout = Dropout(dropout)
        self.cell = nn.GRUCell(embedding.embedding_dim, size)

    def forward(self, batch: Batch) -> Memory:
        problems = batch.problems
        vectors, rows = look_up(self.embedding, problems.ids, self.dropout)
        states = gru_scan([self.cell], [vectors], rows, problems)
        return Memory(problems.last(states), states, problems)


class BiGRUEncoder(nn.Module):
    """Its token states have both directions' sizes together, and its summary one direction's size."""

    def __init__(self, embedding: nn.Embedding, size: int, dropout: float) -> None:
        super().__init__()
        self.embedding = embedding
        self.dropout = Dropout(dropout)
        self.forwards = nn.GRUCell(embedding.embedding_dim, size)
        self.backwards = nn.GRUCell(embedding.embedding_dim, size)
        self.bridge = nn.Linear(2 * size, size)

    def forward(self, batch: Batch) -> Memory:
        problems = batch.problems
        vectors, rows = look_up(self.embedding, problems.ids, self.dropout)
        mirrored = problems.mirrored
        forwards = gru_scan([self.forwards], [vectors], rows, problems)
        backwards = gru_scan([self.backwards], [vectors], rows[mirrored], problems).index_select(0, mirrored)
        summary = torch.tanh(self.bridge(torch.cat([problems.last(forwards), problems.first(backwards)], dim=-1)))
        return Memory(summary, torch.cat([forwards, backwards], dim=-1), problems)
