"""An encoder on the relational memory core (Santoro et al., 2018).

At each token, every memory slot attends to all slots and to the token, passes through an MLP, and is gated
into the old memory as an LSTM's cell is.
"""

import torch
from torch import Tensor, nn

from nms.data.batches import Batch
from nms.models.layers.dropout import Dropout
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
        self.query = nn.Linear(size, size)
        self.key_value = nn.Linear(size, 2 * size)
        self.attended_norm = nn.LayerNorm(size)
        self.mlp = nn.Sequential(nn.Linear(size, size), nn.ReLU(), nn.Linear(size, size))
        self.mlp_norm = nn.LayerNorm(size)
        self.input_gates = nn.Linear(size, 2 * size)
        self.memory_gates = nn.Linear(size, 2 * size, bias=False)
        self.bridge = nn.Linear(slots * size, out_size)

    def forward(self, batch: Batch) -> Memory:
        problems = batch.problems
        tokens = self.input(self.dropout(self.embedding(problems.ids)))
        keys_values = problems.pad(self.key_value(tokens))[:, :, None].unbind(1)
        gates = problems.pad(self.input_gates(tokens))[:, :, None].unbind(1)
        # Slots share all weights, so only their different starts tell them apart.
        memory = torch.eye(self.slots, self.size).to(tokens).expand(len(problems), -1, -1)
        memories = []
        for token_key_value, token_gates in zip(keys_values, gates, strict=True):
            memory = self.step(memory, token_key_value, token_gates)
            memories.append(memory)
        states = problems.unpad(torch.stack(memories, dim=1).flatten(2))
        return Memory(torch.tanh(self.bridge(problems.last(states))), states, problems)

    def step(self, memory: Tensor, token_key_value: Tensor, token_gates: Tensor) -> Tensor:
        """(problems, slots, size), and one token's projections, (problems, 1, 2 size) -> the new memory"""
        keys, values = torch.cat([self.key_value(memory), token_key_value], dim=1).chunk(2, dim=-1)
        heads = [
            part.unflatten(2, (self.heads, -1)).transpose(1, 2) for part in (self.query(memory), keys, values)
        ]
        attended = nn.functional.scaled_dot_product_attention(*heads).transpose(1, 2).flatten(2)
        proposal = self.attended_norm(memory + attended)
        proposal = self.mlp_norm(proposal + self.mlp(proposal))
        write, keep = (token_gates + self.memory_gates(torch.tanh(memory))).chunk(2, dim=-1)
        return torch.sigmoid(keep + 1) * memory + torch.sigmoid(write) * torch.tanh(proposal)
