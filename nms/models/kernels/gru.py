"""The GRU's recurrence and its gradient as Numba kernels over unpadded tokens.

Gates are in torch's order: reset r, update z, candidate n. For input projections `x` and `g = W h + b`:

    r = sigmoid(x_r + g_r)    z = sigmoid(x_z + g_z)    n = tanh(x_n + r * g_n)    h' = n + z * (h - n)

Fetching `W` is what costs most, so tokens go in pairs that share a step and a cell, and so one fetch.
"""

from typing import NamedTuple

import numpy as np

from nms.models.kernels.parts import ONE, add, copy, inlined, kernel, sigmoid, tanh

# Weights are filled up with zeros to multiples of these, so that no loop over them has a slow remainder.
ROW_BLOCK, COLUMN_BLOCK = 4, 32
NOBODY = -1  # The partner of a token that has none.


class Plan(NamedTuple):
    """Who is read when, and by which cell."""

    weights: np.ndarray  # (cells, size, 3 size), filled up
    pairs: np.ndarray  # (pairs, 2): tokens, step by step
    cell_of: np.ndarray  # (tokens,)
    sequence_of: np.ndarray  # (tokens,)
    row_of: np.ndarray  # (tokens,): each token's row of the inputs, which tokens may share
    slot_of: np.ndarray  # (tokens,): each token's own row of the records, where a cell's tokens lie together
    narrow: np.ndarray  # (2, size), filled up: scratch space for a pair's `h`
    wide: np.ndarray  # (2, 3 size), filled up: scratch space for a pair's `g`


@inlined
def _add_products(totals: np.ndarray, vectors: np.ndarray, matrix: np.ndarray) -> None:
    """totals += vectors @ matrix, for two vectors."""
    for i in range(0, len(matrix), ROW_BLOCK):
        a0, a1, a2, a3 = vectors[0, i], vectors[0, i + 1], vectors[0, i + 2], vectors[0, i + 3]
        b0, b1, b2, b3 = vectors[1, i], vectors[1, i + 1], vectors[1, i + 2], vectors[1, i + 3]
        for j in range(matrix.shape[1]):
            w0, w1, w2, w3 = matrix[i, j], matrix[i + 1, j], matrix[i + 2, j], matrix[i + 3, j]
            totals[0, j] += a0 * w0 + a1 * w1 + a2 * w2 + a3 * w3
            totals[1, j] += b0 * w0 + b1 * w1 + b2 * w2 + b3 * w3


@inlined
def _transposed_products(results: np.ndarray, vectors: np.ndarray, matrix: np.ndarray) -> None:
    """results = vectors @ matrix.T, for two vectors."""
    for i in range(0, len(matrix), ROW_BLOCK):
        a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = np.float32(0)
        for j in range(matrix.shape[1]):
            w0, w1, w2, w3 = matrix[i, j], matrix[i + 1, j], matrix[i + 2, j], matrix[i + 3, j]
            a, b = vectors[0, j], vectors[1, j]
            a0, a1, a2, a3 = a0 + a * w0, a1 + a * w1, a2 + a * w2, a3 + a * w3
            b0, b1, b2, b3 = b0 + b * w0, b1 + b * w1, b2 + b * w2, b3 + b * w3
        results[0, i], results[0, i + 1], results[0, i + 2], results[0, i + 3] = a0, a1, a2, a3
        results[1, i], results[1, i + 1], results[1, i + 2], results[1, i + 3] = b0, b1, b2, b3


@kernel
def pair_up(plan: Plan, offsets: np.ndarray, steps: int, next_slot: np.ndarray) -> int:
    """Fills in the slots, from each cell's first, and the pairs, which come as NOBODY. Returns how many there are."""
    place = 0
    for step in range(steps):
        for cell in range(len(next_slot)):
            for sequence in range(len(offsets) - 1):
                token = offsets[sequence] + step
                if token < offsets[sequence + 1] and plan.cell_of[token] == cell:
                    plan.pairs[place // 2, place % 2], plan.slot_of[token] = token, next_slot[cell]
                    next_slot[cell] += 1
                    place += 1
            place += place % 2
    return place // 2


@kernel
def forward(
    plan: Plan,
    inputs: np.ndarray,  # (rows, 3 size)
    biases: np.ndarray,  # (cells, 3 size)
    states: np.ndarray,  # (sequences, size): the initial ones, which are overwritten
    after: np.ndarray,  # (tokens, size): filled with the state after each token
    before: np.ndarray,  # (slots, size): filled with the state before it, for the gradient
    gates: np.ndarray,  # (slots, 4 size): filled with (r, z, g_n, n), for the gradient
) -> None:
    weights, pairs, cell_of, sequence_of, row_of, slot_of, both_h, both_g = plan
    size = states.shape[1]
    for pair in range(len(pairs)):
        cell, members = cell_of[pairs[pair, 0]], 1 if pairs[pair, 1] == NOBODY else 2
        for k in range(members):
            copy(both_h[k], states[sequence_of[pairs[pair, k]]], size)
            copy(both_g[k], biases[cell], 3 * size)
        _add_products(both_g, both_h, weights[cell])
        for k in range(members):
            token = pairs[pair, k]
            x, g, h, r = inputs[row_of[token]], both_g[k], states[sequence_of[token]], gates[slot_of[token]]
            x_n, z, g_n, n = x[2 * size :], r[size:], r[2 * size :], r[3 * size :]
            copy(before[slot_of[token]], h, size)
            for j in range(2 * size):  # r, and then z
                r[j] = sigmoid(x[j] + g[j])
            copy(g_n, g[2 * size :], size)
            for j in range(size):
                n[j] = tanh(x_n[j] + r[j] * g_n[j])
            for j in range(size):
                h[j] = n[j] + z[j] * (h[j] - n[j])
            copy(after[token], h, size)


@kernel
def backward(
    plan: Plan,
    before: np.ndarray,
    gates: np.ndarray,  # each slot's first 3 size are overwritten with the gradient of its `g`, while in the cache
    d_after: np.ndarray,
    d_inputs: np.ndarray,  # (rows, 3 size): zeros, which become the gradient of each row's `x`
    d_biases: np.ndarray,  # zeros, which become the biases' gradient
    d_states: np.ndarray,  # zeros, which become the initial states' gradient
) -> None:
    weights, pairs, cell_of, sequence_of, row_of, slot_of, both_d_h, both_d_g = plan
    size = before.shape[1]
    for pair in range(len(pairs) - 1, -1, -1):
        cell, members = cell_of[pairs[pair, 0]], 1 if pairs[pair, 1] == NOBODY else 2
        for k in range(members):
            token = pairs[pair, k]
            r, h, d_new = gates[slot_of[token]], before[slot_of[token]], d_after[token]
            z, g_n, n = r[size:], r[2 * size :], r[3 * size :]
            d_x, d_g, d_h, d_bias = d_inputs[row_of[token]], both_d_g[k], d_states[sequence_of[token]], d_biases[cell]
            d_r, d_z, d_g_n, d_n = d_g, d_g[size:], d_g[2 * size :], both_d_h[k]
            add(d_h, d_new, size)
            for j in range(size):
                d_n[j] = d_h[j] * (ONE - z[j]) * (ONE - n[j] * n[j])
            for j in range(size):
                d_z[j] = d_h[j] * (h[j] - n[j]) * z[j] * (ONE - z[j])
            for j in range(size):
                d_r[j] = d_n[j] * g_n[j] * r[j] * (ONE - r[j])
            for j in range(size):
                d_g_n[j] = d_n[j] * r[j]
            add(d_bias, d_g, 3 * size)
            add(d_x, d_g, 2 * size)
            add(d_x[2 * size :], d_n, size)
        _transposed_products(both_d_h, both_d_g, weights[cell])
        for k in range(members):
            token = pairs[pair, k]
            d_h, z = d_states[sequence_of[token]], gates[slot_of[token], size:]
            for j in range(size):
                d_h[j] = d_h[j] * z[j] + both_d_h[k, j]
            copy(gates[slot_of[token]], both_d_g[k], 3 * size)
