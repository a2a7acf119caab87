"""GRU cells taking turns on one hidden state, over a flat batch of sequences.

One cell is an ordinary GRU, and two are the paper's equation 3. The input projections of all tokens are one
matmul a cell. The recurrence runs in a kernel on the CPU, and in plain torch anywhere else.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.batches import Sequences
from nms.models.layers import gru_kernel

_VECTOR_WIDTH = 32


def gru_scan(
    cells: Sequence[nn.GRUCell],
    inputs: Sequence[Tensor],
    sequences: Sequences,
    *,
    order: Tensor | None = None,
    initial: Tensor | None = None,
) -> Tensor:
    """The state after each token, (tokens, size), in the order in which they were read.

    `inputs[c]` holds the tokens that `cells[c]` reads. `order` gives, for each place in `sequences`, its
    token's row among all inputs joined; without it they are read as they stand.
    """
    projections = [
        functional.linear(x, cell.weight_ih, cell.bias_ih) for cell, x in zip(cells, inputs, strict=True)
    ]
    projected = torch.cat(projections) if len(cells) > 1 else projections[0]
    weights = torch.stack([cell.weight_hh for cell in cells])
    biases = torch.stack([cell.bias_hh for cell in cells])
    counts = [len(x) for x in inputs]
    if initial is None:
        initial = projected.new_zeros(len(sequences), cells[0].hidden_size)
    rows = torch.arange(len(projected), device=projected.device) if order is None else order

    if not can_use_kernel(projected):
        return _plain_scan(projected, weights, biases, initial, counts, rows, sequences)
    states = _KernelScan.apply(projected, weights, biases, initial, counts, rows, sequences)
    return states if order is None else states.index_select(0, order)


def can_use_kernel(values: Tensor) -> bool:
    return values.device.type == "cpu" and values.dtype == torch.float32


def _plain_scan(
    projected: Tensor,
    weights: Tensor,
    biases: Tensor,
    state: Tensor,
    counts: list[int],
    order: Tensor,
    sequences: Sequences,
) -> Tensor:
    cell_of = torch.repeat_interleave(torch.tensor(counts, device=order.device))
    steps = sequences.pad(projected[order]).unbind(1)
    turns = sequences.pad(cell_of[order, None])[:, :, 0].unbind(1)
    everyone = torch.arange(len(state), device=order.device)
    states = []
    for step, cell in zip(steps, turns, strict=True):
        hidden = (state @ weights.mT + biases[:, None])[cell, everyone]
        (x_r, x_z, x_n), (g_r, g_z, g_n) = step.chunk(3, dim=1), hidden.chunk(3, dim=1)
        candidate = torch.tanh(x_n + torch.sigmoid(x_r + g_r) * g_n)
        state = torch.lerp(candidate, state, torch.sigmoid(x_z + g_z))
        states.append(state)
    return sequences.unpad(torch.stack(states, dim=1))


class _KernelScan(torch.autograd.Function):
    """Its states are in the order of `projected`, where each cell's rows lie together."""

    @staticmethod
    def forward(
        ctx: Any,
        projected: Tensor,
        weights: Tensor,
        biases: Tensor,
        initial: Tensor,
        counts: list[int],
        order: Tensor,
        sequences: Sequences,
    ) -> Tensor:
        layout = _arrays(torch.repeat_interleave(torch.tensor(counts)), order, sequences.offsets)
        after, before, gates = gru_kernel.forward(
            *_arrays(projected, weights.mT, biases), *layout, *_arrays(initial)
        )
        ctx.save_for_backward(weights)
        ctx.recorded = before, gates, layout, counts
        return torch.from_numpy(after)

    @staticmethod
    def backward(ctx: Any, d_after: Tensor) -> tuple[Tensor | None, ...]:
        (weights,) = ctx.saved_tensors
        before, gates, layout, counts = ctx.recorded
        widened = functional.pad(weights, (0, -weights.shape[2] % _VECTOR_WIDTH))
        gradients = gru_kernel.backward(*_arrays(d_after), before, gates, *_arrays(widened), *layout)
        d_projected, d_hidden, d_initial = map(torch.from_numpy, gradients)
        per_cell = list(zip(d_hidden.split(counts), torch.from_numpy(before).split(counts), strict=True))
        d_weights = torch.stack([d_gates.T @ states for d_gates, states in per_cell])
        d_biases = torch.stack([d_gates.sum(0) for d_gates, _ in per_cell])
        return d_projected, d_weights, d_biases, d_initial, None, None, None


def _arrays(*tensors: Tensor) -> list[Any]:
    return [tensor.detach().contiguous().numpy() for tensor in tensors]
