"""Gives a decoder that copies a state for each digit and sign of the problem, whatever tokens the encoder read."""

import torch
from torch import nn

from nms.data.batches import Sequences
from nms.data.spelling import SpeltBatch
from nms.data.vocabulary import START
from nms.models.encoders.gru import GRULayer
from nms.models.layers.lookup import Lookup
from nms.models.network import Memory

FARTHEST_PLACE = 7


class SpellingEncoder(nn.Module):
    """A GRU runs back over the `forwards` encoder's states, so that each token also knows what follows it."""

    def __init__(self, forwards: nn.Module, answer_tokens: int, size: int) -> None:
        super().__init__()
        self.forwards = forwards
        self.backwards = GRULayer(size, size)
        self.bridge = nn.Linear(2 * size, size)
        # A piece's own token and the one before it, and its place in its number from either end.
        counts = answer_tokens, answer_tokens, FARTHEST_PLACE + 1, FARTHEST_PLACE + 1
        self.features = nn.ModuleList(nn.Embedding(count, 2 * size) for count in counts)
        for weight in self.features.parameters():
            nn.init.normal_(weight, std=0.1)

    def forward(self, batch: SpeltBatch) -> Memory:
        ahead, tokens, spellings = self.forwards(batch), batch.problems, batch.spellings
        back = self.backwards(Lookup(ahead.states, tokens.mirrored), tokens)
        states = torch.cat([ahead.states, back.states.index_select(0, tokens.mirrored)], dim=-1)

        pieces = Sequences(spellings.ids, spellings.offsets[tokens.offsets])
        before = pieces.ids.roll(1).where(pieces.positions > 0, START)
        places = (
            each.clamp(max=FARTHEST_PLACE) for each in (spellings.positions, spellings.positions[spellings.mirrored])
        )
        features = sum(table(ids) for table, ids in zip(self.features, (pieces.ids, before, *places), strict=True))
        summary = torch.tanh(self.bridge(torch.cat([ahead.summary, back.summary], dim=-1)))
        return Memory(summary, states.index_select(0, spellings.owners) + features, pieces)
