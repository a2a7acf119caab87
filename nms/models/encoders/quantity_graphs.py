"""Graph2Tree's encoder (Zhang et al., 2020): graph convolutions over a recurrent encoder's states.

Of its four heads, two follow the quantity cell graph, and two the quantity comparison graph: one each way.
"""

import torch
from torch import Tensor, nn

from nms.data.words.batches import WordBatch
from nms.models.encoders.words import RecurrentWordEncoder, memory_of
from nms.models.layers.dropout import Dropout
from nms.models.layers.transformer import FeedForward, Shape
from nms.models.network import Memory
from nms.reading.equations.prefix import MAX_SLOTS

HEADS = 4


class QuantityGraphEncoder(nn.Module):
    def __init__(self, recurrent: RecurrentWordEncoder, size: int, dropout: float) -> None:
        super().__init__()
        self.recurrent = recurrent
        self.first = nn.Linear(size, size)
        self.second = nn.Parameter(torch.randn(HEADS, size // HEADS, size // HEADS) * (size // HEADS) ** -0.5)
        self.dropout = Dropout(dropout)
        self.norm = nn.LayerNorm(size)
        self.feedforward = FeedForward(Shape(size, HEADS, size, dropout))
        self.pooled = nn.Linear(size, size)

    def forward(self, batch: WordBatch) -> Memory:
        problems, states = batch.problems, self.recurrent(batch).states
        graphs = quantity_graphs(batch).to(states.dtype)
        graphs = graphs / graphs.sum(-1, keepdim=True)
        heads = problems.pad(self.first(states)).unflatten(2, (HEADS, -1)).transpose(1, 2)
        heads = (graphs @ (self.dropout((graphs @ heads).relu()) @ self.second)).relu()
        states = states + self.norm(problems.unpad(heads.transpose(1, 2).flatten(2)))
        states = states + self.feedforward(states)
        least = problems.pad(states).where(problems.mask[:, :, None], torch.inf).amin(1)
        return memory_of(batch, self.pooled(least).tanh(), states)


def quantity_graphs(batch: WordBatch) -> Tensor:
    """(problems, heads, length, length): whether a token hears another. Each hears itself."""
    assert batch.cells is not None
    problems, (quantity, word) = batch.problems, batch.cells
    itself = torch.eye(problems.mask.shape[1], dtype=torch.bool, device=word.device)
    cell, greater = itself.repeat(2, len(problems), 1, 1)
    cell[problems.owners[word], problems.positions[quantity], problems.positions[word]] = True

    values = batch.values[:, -MAX_SLOTS:][:, : batch.places.shape[1]]
    owner, larger, smaller = (values[:, :, None] > values[:, None]).nonzero(as_tuple=True)
    places = problems.positions[batch.places]
    greater[owner, places[owner, larger], places[owner, smaller]] = True
    return torch.stack([cell | cell.mT, cell | cell.mT, greater, greater.mT], dim=1)
