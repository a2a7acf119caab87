"""GRU cells taking turns on one hidden state, over a flat batch of sequences.

One cell is an ordinary GRU, and two are the paper's equation 3. All input projections are one matmul a
cell. Training on the CPU runs the recurrence in a kernel, and all else runs it in plain torch.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.batches import Sequences


def gru_scan(
    cells: Sequence[nn.GRUCell],
    inputs: Sequence[Tensor],
    rows: Tensor,
    sequences: Sequences,
    initial: Tensor | None = None,
) -> Tensor:
    """The state after each token of `sequences`, (tokens, size).

    `inputs[c]` holds the vectors that `cells[c]` reads, and `rows` gives each token's row among all inputs joined.
    """
    if initial is None:
        initial = inputs[0].new_zeros(len(sequences), cells[0].hidden_size)
    if torch.is_inference_mode_enabled():
        return plain_scan(cells, inputs, rows, sequences, initial)
    from nms.models.kernels.gru_function import KernelScan  # Solving neither loads Numba nor compiles.
    from nms.models.kernels.layers import can_use_kernel

    if not can_use_kernel(initial):
        return plain_scan(cells, inputs, rows, sequences, initial)
    per_cell = (each for cell in cells for each in (cell.weight_hh, cell.bias_hh))
    return KernelScan.apply(rows, sequences, [len(x) for x in inputs], initial, _projected(cells, inputs), *per_cell)


def _projected(cells: Sequence[nn.GRUCell], inputs: Sequence[Tensor]) -> Tensor:
    parts = [functional.linear(x, cell.weight_ih, cell.bias_ih) for cell, x in zip(cells, inputs, strict=True)]
    return torch.cat(parts) if len(parts) > 1 else parts[0]


def plain_scan(
    cells: Sequence[nn.GRUCell], inputs: Sequence[Tensor], rows: Tensor, sequences: Sequences, state: Tensor
) -> Tensor:
    cell_of = torch.repeat_interleave(rows.new_tensor([len(x) for x in inputs]))
    steps = sequences.pad(_projected(cells, inputs)[rows]).unbind(1)
    turns = sequences.pad(cell_of[rows, None])[:, :, 0].unbind(1)
    everyone = torch.arange(len(state), device=rows.device)
    states = []
    for step, turn in zip(steps, turns, strict=True):
        hidden = torch.stack([functional.linear(state, cell.weight_hh, cell.bias_hh) for cell in cells])[turn, everyone]
        (x_r, x_z, x_n), (g_r, g_z, g_n) = step.chunk(3, dim=1), hidden.chunk(3, dim=1)
        candidate = torch.tanh(x_n + torch.sigmoid(x_r + g_r) * g_n)
        state = torch.lerp(candidate, state, torch.sigmoid(x_z + g_z))
        states.append(state)
    return sequences.unpad(torch.stack(states, dim=1))
