"""What the encoders of word problems share: their input, a recurrent stack, and the quantities' states."""

import torch
from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.data.vocabulary import UNKNOWN
from nms.data.words.batches import WordBatch
from nms.models.layers.dropout import Dropout
from nms.models.layers.gru_scan import gru_scan
from nms.models.network import Memory, Quantities
from nms.reading.equations.prefix import MAX_SLOTS


class WordInput(nn.Module):
    """A vector for each token. With `slots`, a quantity also gets one for its number: n0, n1, ...

    Decoders that write slots by name need that, and those that point do not.
    """

    def __init__(self, embedding: nn.Embedding, word_dropout: float, slots: bool) -> None:
        super().__init__()
        self.embedding, self.word_dropout = embedding, word_dropout
        self.slots = nn.Embedding(MAX_SLOTS, embedding.embedding_dim) if slots else None

    def forward(self, batch: WordBatch) -> Tensor:
        ids, places = batch.problems.ids, batch.places[batch.present]
        if self.training and self.word_dropout:
            dropped = torch.rand(len(ids), device=ids.device) < self.word_dropout
            ids = ids.masked_fill(dropped.index_fill_(0, places, False), UNKNOWN)
        vectors = self.embedding(ids)
        return vectors.index_add(0, places, self.slots(batch.present.nonzero()[:, 1])) if self.slots else vectors


class RecurrentWordEncoder(nn.Module):
    """Layers of GRUs whose two directions are added. The summary is the sum of their final states."""

    def __init__(self, words: WordInput, size: int, layers: int, dropout: float, directions: int = 2) -> None:
        super().__init__()
        self.words = words
        self.dropout = Dropout(dropout)
        sizes = [words.embedding.embedding_dim] + [size] * (layers - 1)
        self.forwards = nn.ModuleList(nn.GRUCell(each, size) for each in sizes)
        self.backwards = nn.ModuleList(nn.GRUCell(each, size) for each in sizes if directions == 2)

    def forward(self, batch: WordBatch) -> Memory:
        problems, states = batch.problems, self.words(batch)
        rows = torch.arange(len(states), device=states.device)
        for layer, cell in enumerate(self.forwards):
            inputs = self.dropout(states)
            states = _scan(cell, inputs, rows, problems)
            summary = problems.last(states)
            if self.backwards:
                backwards = _scan(self.backwards[layer], inputs, problems.mirrored, problems)
                states, summary = (
                    states + backwards.index_select(0, problems.mirrored),
                    summary + problems.last(backwards),
                )
        return memory_of(batch, summary, states)


def memory_of(batch: WordBatch, summary: Tensor, states: Tensor) -> Memory:
    quantities = states.index_select(0, batch.places.flatten()).unflatten(0, batch.places.shape)
    return Memory(summary, states, batch.problems, Quantities(quantities, batch.counts))


def _scan(cell: nn.Module, inputs: Tensor, rows: Tensor, problems: Sequences) -> Tensor:
    assert isinstance(cell, nn.GRUCell)
    return gru_scan([cell], [inputs], rows, problems)
