"""A layer on the relational memory core (Santoro et al., 2018).

At each token, every memory slot attends to all slots and to the token, passes through an MLP, and is gated
into the old memory as an LSTM's cell is.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.batches import Sequences
from nms.models.kernels.layers import can_use_kernel
from nms.models.kernels.rmc import MemoryScan
from nms.models.layers.lookup import Lookup
from nms.models.network import Memory


class RelationalMemoryLayer(nn.Module):
    def __init__(self, in_size: int, slots: int, heads: int, head_size: int, out_size: int) -> None:
        super().__init__()
        size = heads * head_size
        self.slots, self.heads, self.size, self.state_size = slots, heads, size, slots * size
        self.input = nn.Linear(in_size, size)
        self.query_key_value = nn.Sequential(nn.Linear(size, 3 * size), nn.LayerNorm(3 * size))
        self.attended_norm = nn.LayerNorm(size)
        self.mlp = nn.Sequential(nn.Linear(size, size), nn.ReLU(inplace=True), nn.Linear(size, size))
        self.mlp_norm = nn.LayerNorm(size)
        self.input_gates = nn.Linear(size, 2 * size)
        self.memory_gates = nn.Linear(size, 2 * size, bias=False)
        self.bridge = nn.Sequential(nn.LayerNorm(slots * size), nn.Linear(slots * size, out_size), nn.Tanh())

    def forward(self, inputs: Lookup, problems: Sequences) -> Memory:
        tokens, rows = self.input(inputs.vectors), inputs.rows
        # The extra one makes the memory start out by keeping what it has.
        gates = self.input_gates(tokens) + (torch.arange(2 * self.size, device=rows.device) >= self.size)
        # Slots share all weights, so only their different starts tell them apart.
        start = torch.eye(self.slots, self.size).to(tokens)
        scan = self._kernel_scan if can_use_kernel(tokens) else self._plain_scan
        states = scan(start, problems, rows, self.query_key_value(tokens), gates)
        return Memory(self.bridge(problems.last(states)), states, problems)

    def _kernel_scan(self, start: Tensor, problems: Sequences, rows: Tensor, *per_token: Tensor) -> Tensor:
        layers = nn.ModuleList([self.query_key_value, self.attended_norm, self.mlp, self.mlp_norm, self.memory_gates])
        no_bias = start.new_zeros(2 * self.size)
        is_first = problems.positions == 0
        return MemoryScan.apply(self.heads, start, is_first, rows, *per_token, *layers.parameters(), no_bias)

    def _plain_scan(
        self, start: Tensor, problems: Sequences, rows: Tensor, projections: Tensor, gates: Tensor
    ) -> Tensor:
        steps = problems.pad(rows[:, None])[:, :, 0].T  # (length, problems)
        memory, memories = start.expand(len(problems), -1, -1), []
        for token in zip(projections[steps], gates[steps], strict=True):
            memory = self.step(memory, *token)
            memories.append(memory.flatten(1))
        return problems.unpad(torch.stack(memories, dim=1))

    def step(self, memory: Tensor, token_projection: Tensor, token_gates: Tensor) -> Tensor:
        """(problems, slots, size) -> the same. The token brings its query, key and value, and its part of the gates."""
        projections = torch.cat([self.query_key_value(memory), token_projection[:, None]], dim=1)
        queries, keys, values = projections.unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(queries[:, :, : self.slots], keys, values)
        proposal = self.attended_norm(memory + attended.transpose(1, 2).flatten(2))
        proposal = self.mlp_norm(proposal + self.mlp(proposal))
        write, keep = (token_gates[:, None] + self.memory_gates(memory.tanh())).sigmoid().chunk(2, dim=-1)
        return keep * memory + write * proposal.tanh()
