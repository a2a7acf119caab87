"""A GRU decoder with additive attention (Bahdanau et al., 2015).

The last state chooses a glimpse of the problem, and the glimpse feeds both the GRU and the softmax.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.batches import Sequences
from nms.models.kernels.attention import AttentionScan
from nms.models.kernels.layers import can_use_kernel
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
        return self.output(self.features(memory, inputs))

    def features(self, memory: Memory, inputs: Sequences) -> Tensor:
        """The state and the glimpse at each answer token, joined: (tokens, size + memory size)."""
        vectors, rows = look_up(self.embedding, inputs.ids, self.dropout)
        scan = self._kernel_scan if can_use_kernel(vectors) else self._plain_scan
        return self.dropout(scan(memory, inputs, vectors.index_select(0, rows)))

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        problems = memory.problems
        return (problems.pad(self.key(memory.states)), problems.pad(memory.states), problems.mask), (memory.summary,)

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        hidden, glimpse = self._advance(self.embedding(tokens), context, state[0])
        return self.next_logits(torch.cat([hidden, glimpse], dim=-1), context), (hidden,)

    def next_logits(self, features: Tensor, context: Rows) -> Tensor:
        return self.output(features)

    def _advance(self, embedded: Tensor, context: Rows, hidden: Tensor) -> tuple[Tensor, Tensor]:
        keys, values, mask = context[:3]  # (problems, length, ...)
        queries = self.query(hidden).view(len(keys), -1, 1, hidden.shape[1])  # (problems, beams, 1, size)
        scores = (queries + keys[:, None]).tanh_() @ self.score.weight[0]
        weights = scores.where(mask[:, None], -torch.inf).softmax(-1)
        glimpse = (weights @ values).flatten(0, 1)
        return self.cell(torch.cat([embedded, glimpse], dim=-1), hidden), glimpse

    def _plain_scan(self, memory: Memory, inputs: Sequences, embedded: Tensor) -> Tensor:
        context, (hidden,) = self.start(memory)
        features = []
        for tokens in inputs.pad(embedded).unbind(1):
            hidden, glimpse = self._advance(tokens, context, hidden)
            features.append(torch.cat([hidden, glimpse], dim=-1))
        return inputs.unpad(torch.stack(features, dim=1))

    def _kernel_scan(self, memory: Memory, inputs: Sequences, embedded: Tensor) -> Tensor:
        cell = self.cell
        token_weight, glimpse_weight = cell.weight_ih.split([embedded.shape[1], memory.states.shape[1]], dim=1)
        return AttentionScan.apply(
            memory.problems,
            inputs,
            self.key(memory.states),
            memory.states,
            self.score.weight[0],
            memory.summary,
            embedded @ token_weight.T,
            torch.cat([cell.weight_hh, self.query.weight]),
            functional.pad(cell.bias_hh, (0, cell.hidden_size)),
            glimpse_weight,
            cell.bias_ih,
        )
