"""A GRU decoder with additive attention (Bahdanau et al., 2015).

The last state chooses a glimpse of the problem, and the glimpse feeds both the GRU and the softmax.
"""

import torch
from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.models.layers.dropout import Dropout
from nms.models.layers.lookup import look_up
from nms.models.network import Decoder, Memory, Rows


class AttentionDecoder(Decoder):
    def __init__(self, tokens: int, embedding_size: int, size: int, memory_size: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tokens, embedding_size)
        self.dropout = Dropout(dropout)
        self.query = nn.Linear(size, size, bias=False)
        self.key = nn.Linear(memory_size, size)
        self.score = nn.Linear(size, 1, bias=False)
        self.cell = nn.GRUCell(embedding_size + memory_size, size)
        self.output = nn.Linear(size + memory_size, tokens)

    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        # With the longest answers first, those still being written are always the first rows.
        order = inputs.lengths.argsort(descending=True, stable=True)
        context, (hidden,) = self.start(memory)
        hidden, *context_parts = (part.index_select(0, order) for part in (hidden, *context))
        still_writing = inputs.mask.sum(0)
        # Where each token stands when they are taken step by step.
        places = (still_writing.cumsum(0) - still_writing)[inputs.positions] + order.argsort()[inputs.owners]
        vectors, rows = look_up(self.embedding, inputs.ids[places.argsort()], self.dropout)
        features = []
        for tokens in vectors.index_select(0, rows).split(still_writing.tolist()):
            if len(tokens) < len(hidden):
                hidden, *context_parts = (part[: len(tokens)] for part in (hidden, *context_parts))
            hidden, glimpse = self._advance(tokens, tuple(context_parts), hidden)
            features.append(torch.cat([hidden, glimpse], dim=-1))
        return self.output(self.dropout(torch.cat(features).index_select(0, places)))

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        problems = memory.problems
        return (problems.pad(self.key(memory.states)), problems.pad(memory.states), problems.mask), (memory.summary,)

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        hidden, glimpse = self._advance(self.embedding(tokens), context, state[0])
        return self.output(torch.cat([hidden, glimpse], dim=-1)), (hidden,)

    def _advance(self, embedded: Tensor, context: Rows, hidden: Tensor) -> tuple[Tensor, Tensor]:
        keys, values, mask = context  # (problems, length, ...)
        queries = self.query(hidden).view(len(keys), -1, 1, hidden.shape[1])  # (problems, beams, 1, size)
        scores = (queries + keys[:, None]).tanh_() @ self.score.weight[0]
        weights = scores.where(mask[:, None], -torch.inf).softmax(-1)
        glimpse = (weights @ values).flatten(0, 1)
        return self.cell(torch.cat([embedded, glimpse], dim=-1), hidden), glimpse
