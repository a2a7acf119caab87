"""The GRU kernel as a function that torch can differentiate."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nms.data.batches import Sequences
from nms.data.ragged import offsets_of
from nms.models.kernels import gru as gru_kernel
from nms.models.kernels.layers import arrays


class KernelScan(torch.autograd.Function):
    """`projected` holds every cell's input projections, `counts` of each. Then come each cell's weight and bias."""

    @staticmethod
    def forward(
        ctx: Any,
        rows: Tensor,
        sequences: Sequences,
        counts: list[int],
        initial: Tensor,
        projected: Tensor,
        *per_cell: Tensor,
    ) -> Tensor:
        weights, biases = per_cell[::2], per_cell[1::2]
        tokens, size = len(rows), initial.shape[1]
        plan = _plan(weights, counts, rows, sequences)
        after, before = initial.new_empty(tokens, size), initial.new_empty(tokens, size)
        gates = initial.new_empty(tokens, 4 * size)
        states = initial.clone(memory_format=torch.contiguous_format)
        gru_kernel.forward(plan, *arrays(projected, torch.stack(biases), states, after, before, gates))
        ctx.save_for_backward(before, gates)
        ctx.plan, ctx.counts, ctx.sequences = plan, counts, len(sequences)
        return after

    @staticmethod
    def backward(ctx: Any, d_after: Tensor) -> tuple[Tensor | None, ...]:
        before, gates = ctx.saved_tensors
        counts, size = ctx.counts, before.shape[1]
        d_projected = before.new_zeros(sum(counts), 3 * size)
        d_biases, d_initial = before.new_zeros(len(counts), 3 * size), before.new_zeros(ctx.sequences, size)
        gru_kernel.backward(ctx.plan, *arrays(before, gates, d_after, d_projected, d_biases, d_initial))
        torch.autograd.graph.increment_version(gates)  # A second backward pass must fail, since these are spent.

        slots = np.bincount(ctx.plan.cell_of, minlength=len(counts)).tolist()
        parts = zip(gates[:, : 3 * size].split(slots), before.split(slots), d_biases, strict=True)
        per_cell = [each for d_g, states, d_bias in parts for each in ((states.T @ d_g).T, d_bias)]
        return None, None, None, d_initial, d_projected, *per_cell


def _plan(weights: Sequence[Tensor], counts: list[int], rows: Tensor, sequences: Sequences) -> gru_kernel.Plan:
    width, size = weights[0].shape
    shape = len(weights), size + -size % gru_kernel.ROW_BLOCK, width + -width % gru_kernel.COLUMN_BLOCK
    filled = weights[0].new_zeros(shape)
    for cell, weight in enumerate(weights):
        filled[cell, :size, :width] = weight.T
    weight_array, offsets, sequence_of, row_of = arrays(filled, sequences.offsets, sequences.owners, rows)
    cell_of = np.repeat(np.arange(len(counts)), counts)[row_of]
    pairs, slot_of = np.full((len(row_of), 2), gru_kernel.NOBODY), np.empty_like(row_of)
    scratch = (np.zeros((2, length), np.float32) for length in filled.shape[1:])
    plan = gru_kernel.Plan(weight_array, pairs, cell_of, sequence_of, row_of, slot_of, *scratch)
    first_slots = offsets_of(np.bincount(cell_of, minlength=len(counts)))[:-1]
    return plan._replace(pairs=pairs[: gru_kernel.pair_up(plan, offsets, np.diff(offsets).max(), first_slots)])
