"""The attention decoder's recurrence under teacher forcing, which `AttentionDecoder.step` states in plain torch.

A row is one token of an answer. The GRU's gates are as in `gru.py`.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from nms.data.batches import Sequences
from nms.models.kernels.layers import Linear, arrays, empty, linear, linear_backward, spent
from nms.models.kernels.parts import (
    ONE,
    ZERO,
    add_product,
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


class Decoding(NamedTuple):
    from_state: Linear  # gives the GRU's `g`, and then the query
    from_glimpse: Linear  # gives the glimpse's part of the GRU's `x`, which then becomes (r, z, n)
    weights: np.ndarray  # (rows, longest problem): of the attention
    problem_offsets: np.ndarray
    answer_offsets: np.ndarray
    keys: np.ndarray  # (problem tokens, size)
    values: np.ndarray  # (problem tokens, memory size)
    score: np.ndarray  # (size,)


class AttentionScan(torch.autograd.Function):
    """The state and the glimpse at each answer token, joined: (rows, size + memory size).

    After the layouts come the keys, the values, the score's vector, the initial states, each row's own part of the
    GRU's `x`, and a weight and a bias for each layer of `Decoding`.
    """

    @staticmethod
    def forward(ctx: Any, problems: Sequences, answers: Sequences, *trained: Tensor) -> Tensor:
        keys, values, score, initial, from_tokens, state_weight, state_bias, glimpse_weight, glimpse_bias = trained
        rows = len(from_tokens)
        ctx.records = Decoding(
            Linear.of(state_weight, state_bias, rows),
            Linear.of(glimpse_weight, glimpse_bias, rows),
            empty(rows, problems.mask.shape[1]),
            *arrays(problems.offsets, answers.offsets, keys, values, score),
        )
        ctx.shapes = [each.shape for each in (keys, values, score, initial)]
        features = initial.new_empty(rows, initial.shape[1] + values.shape[1])
        _forward(ctx.records, *arrays(initial, from_tokens, features))
        return features

    @staticmethod
    def backward(ctx: Any, d_features: Tensor) -> tuple[Tensor | None, ...]:
        decoding = spent(ctx)
        d_inputs = [torch.zeros(shape) for shape in ctx.shapes]
        _backward(decoding, *arrays(d_features.clone(), *d_inputs), empty(decoding.weights.shape[1]))
        d_from_tokens = torch.from_numpy(decoding.from_glimpse.outputs)
        return (
            None,
            None,
            *d_inputs,
            d_from_tokens,
            *decoding.from_state.gradients(),
            *decoding.from_glimpse.gradients(),
        )


@kernel
def _forward(decoding: Decoding, initial: np.ndarray, from_tokens: np.ndarray, features: np.ndarray) -> None:
    from_state, from_glimpse, all_weights, problem_offsets, answer_offsets, all_keys, all_values, score = decoding
    size = len(score)
    for problem in range(len(initial)):
        first, end = problem_offsets[problem], problem_offsets[problem + 1]
        keys, values, h = all_keys[first:end], all_values[first:end], initial[problem]
        for row in range(answer_offsets[problem], answer_offsets[problem + 1]):
            copy(from_state.inputs[row], h, size)
            linear(from_state, row)
            g, weights, glimpse = from_state.outputs[row], all_weights[row, : end - first], from_glimpse.inputs[row]
            for token in range(len(keys)):
                weights[token] = _energy(score, g[3 * size :], keys[token])
            softmax(weights)
            clear(glimpse)
            add_product(glimpse, weights, values)
            copy(features[row, size:], glimpse, len(glimpse))

            linear(from_glimpse, row)
            r, new = from_glimpse.outputs[row], features[row]
            z, n, g_n = r[size:], r[2 * size :], g[2 * size :]
            add_scaled(r, ONE, from_tokens[row])
            for j in range(2 * size):  # r, and then z
                r[j] = sigmoid(r[j] + g[j])
            for j in range(size):
                n[j] = tanh(n[j] + r[j] * g_n[j])
            for j in range(size):
                new[j] = n[j] + z[j] * (h[j] - n[j])
            h = new


@kernel
def _backward(
    decoding: Decoding,
    d_features: np.ndarray,  # overwritten
    d_keys: np.ndarray,  # zeros, as are the next three
    d_values: np.ndarray,
    d_score: np.ndarray,
    d_initial: np.ndarray,
    d_weights: np.ndarray,  # scratch space
) -> None:
    from_state, from_glimpse, all_weights, problem_offsets, answer_offsets, keys, values, score = decoding
    size = len(score)
    for problem in range(len(d_initial)):
        first, end, d_h = problem_offsets[problem], problem_offsets[problem + 1], d_initial[problem]
        for row in range(answer_offsets[problem + 1] - 1, answer_offsets[problem] - 1, -1):
            x, g, h = from_glimpse.outputs[row], from_state.outputs[row], from_state.inputs[row]
            add_scaled(d_h, ONE, d_features[row])
            for j in range(size):
                r, z, n, g_n = x[j], x[size + j], x[2 * size + j], g[2 * size + j]
                d_n = x[2 * size + j] = d_h[j] * (ONE - z) * (ONE - n * n)
                x[j] = g[j] = d_n * g_n * r * (ONE - r)
                x[size + j] = g[size + j] = d_h[j] * (h[j] - n) * z * (ONE - z)
                g[2 * size + j] = d_n * r
                d_h[j] *= z

            weights = all_weights[row, : end - first]
            d_query, d_glimpse = d_features[row, :size], d_features[row, size:]
            linear_backward(from_glimpse, row, d_glimpse)
            for token in range(first, end):
                d_weights[token - first] = dot(d_glimpse, values[token])
                add_scaled(d_values[token], weights[token - first], d_glimpse)
            softmax_backward(weights, d_weights)
            clear(d_query)
            query = g[3 * size :]
            for token in range(first, end):
                _energy_backward(score, query, keys[token], d_weights[token - first], d_score, d_query, d_keys[token])
            copy(query, d_query, size)
            linear_backward(from_state, row, d_h)


@part
def _energy(score: np.ndarray, query: np.ndarray, key: np.ndarray) -> np.float32:
    total = ZERO
    for j in range(len(score)):
        total += score[j] * tanh(query[j] + key[j])
    return total


@part
def _energy_backward(
    score: np.ndarray,
    query: np.ndarray,
    key: np.ndarray,
    d_energy: np.float32,
    d_score: np.ndarray,
    d_query: np.ndarray,
    d_key: np.ndarray,
) -> None:
    """Adds to the three gradients."""
    for j in range(len(score)):
        squashed = tanh(query[j] + key[j])
        d_sum = d_energy * score[j] * (ONE - squashed * squashed)
        d_score[j] += d_energy * squashed
        d_query[j] += d_sum
        d_key[j] += d_sum
