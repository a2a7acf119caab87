"""An encoder on the relational memory core (Santoro et al., 2018).

At each token, every memory slot attends to all slots and to the token, passes through an MLP, and is gated
into the old memory as an LSTM's cell is.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.batches import Batch
from nms.models.layers.dropout import Dropout
from nms.models.layers.lookup import look_up
from nms.models.network import Memory


class RelationalMemoryEncoder(nn.Module):
    def __init__(
        self, embedding: nn.Embedding, slots: int, heads: int, head_size: int, out_size: int, dropout: float
    ) -> None:
        super().__init__()
        size = heads * head_size
        self.slots, self.heads, self.size = slots, heads, size
        self.embedding = embedding
        self.dropout = Dropout(dropout)
        self.input = nn.Linear(embedding.embedding_dim, size)
        self.query_key_value = nn.Sequential(nn.Linear(size, 3 * size), nn.LayerNorm(3 * size))
        self.attended_norm = nn.LayerNorm(size)
        self.mlp = nn.Sequential(nn.Linear(size, size), nn.ReLU(inplace=True), nn.Linear(size, size))
        self.mlp_norm = nn.LayerNorm(size)
        self.input_gates = nn.Linear(size, 2 * size)
        self.memory_gates = nn.Linear(size, 2 * size, bias=False)
        self.bridge = nn.Sequential(nn.LayerNorm(slots * size), nn.Linear(slots * size, out_size), nn.Tanh())

    def forward(self, batch: Batch) -> Memory:
        problems = batch.problems
        vectors, rows = look_up(self.embedding, problems.ids, self.dropout)
        tokens = self.input(vectors)
        keys_values = self.query_key_value(tokens)[:, self.size :]
        # The extra one makes the memory start out by keeping what it has.
        gates = self.input_gates(tokens) + (torch.arange(2 * self.size, device=rows.device) >= self.size)
        steps = problems.pad(rows[:, None]).transpose(0, 1)  # (length, problems, 1)
        step_keys, step_values = (
            functional.embedding(steps, keys_values).view(len(steps), len(problems), 1, 2, self.heads, -1).unbind(3)
        )
        step_gates = functional.embedding(steps.expand(-1, -1, self.slots).flatten(1), gates)

        # Slots share all weights, so only their different starts tell them apart.
        memory = torch.eye(self.slots, self.size).to(tokens).repeat(len(problems), 1)
        memories = []
        for token in zip(step_keys.transpose(2, 3), step_values.transpose(2, 3), step_gates, strict=True):
            memory = self.step(memory, *token)
            memories.append(memory)
        states = problems.unpad(torch.stack(memories).view(len(steps), len(problems), -1).transpose(0, 1))
        return Memory(self.bridge(problems.last(states)), states, problems)

    def step(self, memory: Tensor, token_key: Tensor, token_value: Tensor, token_gates: Tensor) -> Tensor:
        """(problems * slots, size) -> the same. The token's key and value are (problems, heads, 1, head size)."""
        by_head = self.query_key_value(memory).view(len(token_key), self.slots, 3, self.heads, -1)
        queries, keys, values = by_head.permute(2, 0, 3, 1, 4)
        keys, values = torch.cat([keys, token_key], dim=2), torch.cat([values, token_value], dim=2)
        attended = functional.scaled_dot_product_attention(queries, keys, values)
        proposal = self.attended_norm(memory + attended.transpose(1, 2).reshape(memory.shape))
        proposal = self.mlp_norm(proposal + self.mlp(proposal))
        write, keep = torch.addmm(token_gates, memory.tanh(), self.memory_gates.weight.T).sigmoid_().chunk(2, dim=-1)
        return torch.addcmul(keep * memory, write, proposal.tanh())
