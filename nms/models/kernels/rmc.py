"""The relational memory core's recurrence, which `RelationalMemoryEncoder.step` states in plain torch.

A row is one slot at one token: `token * slots + slot`.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from nms.models.kernels.layers import Linear, Norm, arrays, empty, linear, linear_backward, norm, norm_backward, spent
from nms.models.kernels.parts import (
    ONE,
    ZERO,
    add_scaled,
    clear,
    copy,
    dot,
    kernel,
    part,
    sigmoid,
    softmax,
    softmax_backward,
    tanh,
)


class Core(NamedTuple):
    projection: Linear
    projection_norm: Norm
    attended_norm: Norm
    mlp_first: Linear
    mlp_second: Linear
    mlp_norm: Norm
    gates: Linear


class Record(NamedTuple):
    projections: np.ndarray  # (tokens, slots + 1, 3 size): the queries, keys and values of the slots and the token
    weights: np.ndarray  # (rows, heads, slots + 1): of the attention
    candidates: np.ndarray  # (rows, size)


class MemoryScan(torch.autograd.Function):
    """The memory after each token, (tokens, slots * size).

    `projections` and `gates` are those of the distinct tokens, and `distinct` picks each token's. `start` is the
    memory before a token that `is_first`. The parameters are a weight and a bias for each layer of `Core`.
    """

    @staticmethod
    def forward(ctx: Any, heads: int, start: Tensor, is_first: Tensor, distinct: Tensor, *trained: Tensor) -> Tensor:
        projections, gates, *parameters = trained
        tokens, (slots, size) = len(distinct), start.shape
        rows = tokens * slots
        pairs = zip(parameters[::2], parameters[1::2], strict=True)
        layers: list[Any] = [(Linear if weight.dim() == 2 else Norm).of(weight, bias, rows) for weight, bias in pairs]
        record = Record(empty(tokens, slots + 1, 3 * size), empty(rows, heads, slots + 1), empty(rows, size))
        after = start.new_empty(tokens, slots, size)
        ctx.records = Core(*layers), record, *arrays(is_first, distinct)
        ctx.save_for_backward(projections, gates)
        _forward(*ctx.records, *arrays(projections, gates, start, after))
        return after.flatten(1)

    @staticmethod
    def backward(ctx: Any, d_after: Tensor) -> tuple[Tensor | None, ...]:
        core, record, *layout = spent(ctx)
        d_tokens = [torch.zeros(each.shape) for each in ctx.saved_tensors]
        d_memory = torch.zeros(record.projections.shape[1] - 1, record.candidates.shape[1])
        scratch = empty(*record.projections.shape[1:]), empty(len(d_memory) + 1), empty(2, d_memory.shape[1])
        _backward(core, record, *layout, *arrays(d_after.unflatten(1, d_memory.shape), *d_tokens, d_memory), *scratch)
        return None, None, None, None, *d_tokens, *(each for layer in core for each in layer.gradients())


@kernel
def _forward(
    core: Core,
    record: Record,
    is_first: np.ndarray,
    distinct: np.ndarray,
    token_projections: np.ndarray,
    token_gates: np.ndarray,
    start: np.ndarray,
    after: np.ndarray,
) -> None:
    slots, size = start.shape
    for token in range(len(after)):
        memory, projections = start if is_first[token] else after[token - 1], record.projections[token]
        copy(projections[slots], token_projections[distinct[token]], 3 * size)
        for slot in range(slots):
            row = token * slots + slot
            copy(core.projection.inputs[row], memory[slot], size)
            linear(core.projection, row)
            norm(core.projection_norm, row, core.projection.outputs[row], projections[slot])
        for slot in range(slots):
            row, old, new = token * slots + slot, memory[slot], after[token, slot]
            copy(new, old, size)
            _attend(projections, slot, record.weights[row], new)
            proposal, hidden = core.mlp_first.inputs[row], core.mlp_second.inputs[row]
            norm(core.attended_norm, row, new, proposal)
            linear(core.mlp_first, row)
            unrectified, revised = core.mlp_first.outputs[row], core.mlp_second.outputs[row]
            for j in range(size):
                hidden[j] = max(unrectified[j], ZERO)
            linear(core.mlp_second, row)
            add_scaled(revised, ONE, proposal)
            norm(core.mlp_norm, row, revised, new)

            candidate, squashed = record.candidates[row], core.gates.inputs[row]
            _squash(candidate, new)
            _squash(squashed, old)
            linear(core.gates, row)
            gates, from_token = core.gates.outputs[row], token_gates[distinct[token]]
            for j in range(2 * size):
                gates[j] = sigmoid(gates[j] + from_token[j])
            write, keep = gates, gates[size:]
            for j in range(size):
                new[j] = keep[j] * old[j] + write[j] * candidate[j]


@kernel
def _backward(
    core: Core,
    record: Record,
    is_first: np.ndarray,
    distinct: np.ndarray,
    d_after: np.ndarray,
    d_token_projections: np.ndarray,  # zeros, as are the next two
    d_token_gates: np.ndarray,
    d_memory: np.ndarray,
    d_projections: np.ndarray,  # scratch space, as are the next two
    d_weights: np.ndarray,
    d_vectors: np.ndarray,
) -> None:
    slots, size = d_memory.shape
    d_a, d_b = d_vectors[0], d_vectors[1]
    for token in range(len(d_after) - 1, -1, -1):
        for source in range(slots + 1):
            clear(d_projections[source])
        for slot in range(slots):
            row, d_slot = token * slots + slot, d_memory[slot]
            old, candidate, squashed = core.projection.inputs[row], record.candidates[row], core.gates.inputs[row]
            write, keep = core.gates.outputs[row], core.gates.outputs[row, size:]
            add_scaled(d_slot, ONE, d_after[token, slot])
            for j in range(size):
                d_a[j] = d_slot[j] * write[j] * (ONE - candidate[j] * candidate[j])
                write[j] *= (ONE - write[j]) * d_slot[j] * candidate[j]
            for j in range(size):
                d_slot[j] *= keep[j]
                keep[j] = (ONE - keep[j]) * d_slot[j] * old[j]
            add_scaled(d_token_gates[distinct[token]], ONE, core.gates.outputs[row])
            clear(d_b)
            linear_backward(core.gates, row, d_b)
            for j in range(size):
                d_slot[j] += d_b[j] * (ONE - squashed[j] * squashed[j])

            d_first, d_second = core.mlp_first.outputs[row], core.mlp_second.outputs[row]
            norm_backward(core.mlp_norm, row, d_a, d_second)
            clear(d_b)
            linear_backward(core.mlp_second, row, d_b)
            for j in range(size):
                d_first[j] = d_b[j] * np.float32(d_first[j] > 0)
            copy(d_a, d_second, size)
            linear_backward(core.mlp_first, row, d_a)
            norm_backward(core.attended_norm, row, d_a, d_b)
            add_scaled(d_slot, ONE, d_b)
            _attend_backward(record.projections[token], slot, record.weights[row], d_b, d_projections, d_weights)

        add_scaled(d_token_projections[distinct[token]], ONE, d_projections[slots])
        for slot in range(slots):
            row = token * slots + slot
            norm_backward(core.projection_norm, row, d_projections[slot], core.projection.outputs[row])
            linear_backward(core.projection, row, d_memory[slot])
            if is_first[token]:
                clear(d_memory[slot])


@part
def _squash(target: np.ndarray, source: np.ndarray) -> None:
    for j in range(len(target)):
        target[j] = tanh(source[j])


@part
def _attend(projections: np.ndarray, slot: int, weights: np.ndarray, total: np.ndarray) -> None:
    """Adds what the slot attends to onto `total`."""
    size, width = len(total), len(total) // len(weights)
    scale = ONE / np.sqrt(np.float32(width))
    for head in range(len(weights)):
        query, key, value = head * width, head * width + size, head * width + 2 * size
        for source in range(len(projections)):
            weights[head, source] = scale * dot(projections[slot, query : query + width], projections[source, key:])
        softmax(weights[head])
        for source in range(len(projections)):
            add_scaled(total[query : query + width], weights[head, source], projections[source, value:])


@part
def _attend_backward(
    projections: np.ndarray,
    slot: int,
    weights: np.ndarray,
    d_total: np.ndarray,
    d_projections: np.ndarray,
    d_weights: np.ndarray,
) -> None:
    """Adds to `d_projections`."""
    size, width = len(d_total), len(d_total) // len(weights)
    scale = ONE / np.sqrt(np.float32(width))
    for head in range(len(weights)):
        query, key, value = head * width, head * width + size, head * width + 2 * size
        d_head = d_total[query : query + width]
        for source in range(len(projections)):
            d_weights[source] = dot(d_head, projections[source, value:])
            add_scaled(d_projections[source, value : value + width], weights[head, source], d_head)
        softmax_backward(weights[head], d_weights)
        for source in range(len(projections)):
            d_score = scale * d_weights[source]
            add_scaled(d_projections[slot, query : query + width], d_score, projections[source, key:])
            add_scaled(d_projections[source, key : key + width], d_score, projections[slot, query:])
