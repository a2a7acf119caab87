"""Scores a problem's candidate programs from the encoder's token states.

- Each operation attends to the tokens, and each given is the states at its two ends.
- A move is scored from its operation, what that attended to, and its givens.
- A program's score adds up its moves' and one for its answer's form. Each given that it leaves out lowers it.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.programs.batches import ProgramBatch
from nms.data.programs.choices import PLACES, UNKNOWN_FEATURE
from nms.models.layers.dropout import Dropout
from nms.models.layers.transformer import Attention, Shape

HEADS = 4


class Match(nn.Module):
    """How well what a program does fits what the problem says."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.hidden = nn.Linear(2 * size, size)
        self.score = nn.Linear(size, 1)

    def forward(self, doing: Tensor, saying: Tensor) -> Tensor:
        """(rows, size) twice -> (rows,)"""
        hidden = self.hidden(torch.cat([doing + saying, doing * saying], dim=-1))
        return self.score(self.dropout(torch.relu(hidden)))[:, 0]


class Chooser(nn.Module):
    def __init__(self, features: int, size: int, dropout: float) -> None:
        super().__init__()
        self.features = nn.Embedding(features, size)
        nn.init.normal_(self.features.weight, std=0.3)
        nn.init.zeros_(self.features.weight[UNKNOWN_FEATURE])
        self.attention = Attention(Shape(size, HEADS, 0, dropout))
        self.given = nn.Linear(2 * size, size)
        self.places = nn.Linear(size, PLACES * size, bias=False)
        self.neglect = nn.Linear(size, 1)
        self.move, self.ending = Match(size, dropout), Match(size, dropout)

    def forward(self, states: Tensor, batch: ProgramBatch) -> Tensor:
        """(tokens, size) -> the log-probabilities, (problems, most candidates)"""
        size = states.shape[1]
        queries = self.attention.norm(self.features(batch.operations.ids))
        tokens = batch.problems.pad(self.attention.key_value(states))
        attended = self.attention(queries, batch.operations, tokens, batch.problems.mask)

        ends = states.index_select(0, batch.spans.flatten()).view(-1, 2 * size)
        givens = torch.relu(self.given(ends) + self._sum(batch.given_features))
        by_place = functional.pad(self.places(givens), (0, 0, 1, 0)).view(-1, size)
        places = batch.move_givens * PLACES + torch.arange(PLACES, device=states.device)
        read = attended.index_select(0, batch.move_operations)
        moves = self.move(self._sum(batch.move_features), read + functional.embedding_bag(places, by_place, mode="sum"))
        # Nothing is known of when an operation applies that training never met.
        moves = moves.masked_fill(batch.move_features[:, 0] == UNKNOWN_FEATURE, -torch.inf)

        # NONE is every problem's first operation, and what it attends to stands for the question.
        question = batch.operations.first(attended).index_select(0, batch.candidates.owners)
        last = batch.move_features[batch.candidates.ids, :1]
        scores = self.ending(self._sum(torch.cat([batch.program_features, last], dim=1)), question)
        neglect = functional.softplus(self.neglect(givens)[:, 0])
        scores = scores.index_add(0, batch.members[:, 0], moves.index_select(0, batch.members[:, 1]))
        scores = scores.index_add(0, batch.unused[:, 0], neglect.index_select(0, batch.unused[:, 1]), alpha=-1)
        padded = batch.candidates.pad(scores[:, None])[:, :, 0]
        return padded.masked_fill(~batch.candidates.mask, -torch.inf).log_softmax(-1)

    def _sum(self, features: Tensor) -> Tensor:
        """(rows, features) -> (rows, size)"""
        return functional.embedding_bag(features, self.features.weight, mode="sum")
