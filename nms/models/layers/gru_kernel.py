"""The GRU's recurrence and its gradient as Numba kernels over unpadded tokens.

Gates are in torch's order: reset r, update z, candidate n. For input projections `x` and `g = W h + b`:

    r = sigmoid(x_r + g_r)    z = sigmoid(x_z + g_z)    n = tanh(x_n + r * g_n)    h' = n + z * (h - n)

Every inner loop runs over contiguous floats and calls nothing, so that LLVM turns it into vector code.
"""

from typing import Any

import numpy as np
from numba import njit

_kernel: Any = njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})
_inlined: Any = njit(inline="always", error_model="numpy", fastmath={"contract"})

_ONE, _TWO = np.float32(1), np.float32(2)


@_inlined
def _exp(x: np.float32) -> np.float32:
    """exp(x) = 2^k exp(r) with |r| < 0.35, to float32 precision. The C library's exp would not vectorise."""
    x = min(max(x, np.float32(-80)), np.float32(80))
    k = np.rint(x * np.float32(1.442695041))
    # ln 2 in two parts, the first exact in a few bits, so that the subtraction loses nothing.
    r = x - k * np.float32(0.693359375) + k * np.float32(2.12194440e-4)
    series = np.float32(1 / 120) + r * (np.float32(1 / 720) + r * np.float32(1 / 5040))
    series = np.float32(1 / 2) + r * (np.float32(1 / 6) + r * (np.float32(1 / 24) + r * series))
    return (_ONE + r * (_ONE + r * series)) * np.int32((np.int32(k) + 127) << 23).view(np.float32)


@_inlined
def _sigmoid(x: np.float32) -> np.float32:
    return _ONE / (_ONE + _exp(-x))


@_inlined
def _add_product(total: np.ndarray, vector: np.ndarray, matrix: np.ndarray) -> None:
    """total += vector @ matrix, four rows a pass to spare loads and stores of `total`."""
    rows, columns = matrix.shape
    for i in range(0, rows - 3, 4):
        a, b, c, d = vector[i], vector[i + 1], vector[i + 2], vector[i + 3]
        for j in range(columns):
            total[j] += a * matrix[i, j] + b * matrix[i + 1, j] + c * matrix[i + 2, j] + d * matrix[i + 3, j]
    for i in range(rows - rows % 4, rows):
        for j in range(columns):
            total[j] += vector[i] * matrix[i, j]


@_kernel
def forward(
    inputs: np.ndarray,  # (tokens, 3 size)
    weights: np.ndarray,  # (cells, size, 3 size)
    biases: np.ndarray,  # (cells, 3 size)
    cell_of: np.ndarray,  # (tokens,)
    order: np.ndarray,  # (tokens,): the rows of `inputs`, as they are read
    offsets: np.ndarray,  # (sequences + 1,): into `order`
    initial: np.ndarray,  # (sequences, size)
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each token's state after it, its state before it, and (r, z, g_n, n) for the gradient."""
    tokens, size = len(inputs), initial.shape[1]
    after = np.empty((tokens, size), np.float32)
    before = np.empty((tokens, size), np.float32)
    gates = np.empty((tokens, 4 * size), np.float32)
    for sequence in range(len(initial)):
        state = initial[sequence]
        for place in range(offsets[sequence], offsets[sequence + 1]):
            token = order[place]
            x, g, bias = inputs[token], gates[token], biases[cell_of[token]]
            for j in range(3 * size):
                g[j] = bias[j]
            _add_product(g, state, weights[cell_of[token]])
            for j in range(2 * size):
                g[j] = _sigmoid(x[j] + g[j])
            x_n, z, g_n, n = x[2 * size :], g[size:], g[2 * size :], g[3 * size :]
            for j in range(size):
                n[j] = _TWO * _sigmoid(_TWO * (x_n[j] + g[j] * g_n[j])) - _ONE
            old, new = before[token], after[token]
            for j in range(size):
                old[j] = state[j]
            for j in range(size):
                new[j] = n[j] + z[j] * (state[j] - n[j])
            state = new
    return after, before, gates


@_kernel
def backward(
    d_after: np.ndarray,  # (tokens, size)
    before: np.ndarray,
    gates: np.ndarray,
    weights: np.ndarray,  # (cells, 3 size, size or more): zero columns may fill up the last vector
    cell_of: np.ndarray,
    order: np.ndarray,
    offsets: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients of the input projections, of each token's `g`, and of the initial states."""
    tokens, size = before.shape
    d_inputs = np.empty((tokens, 3 * size), np.float32)
    d_hidden = np.empty((tokens, 3 * size), np.float32)
    d_initial = np.zeros((len(offsets) - 1, weights.shape[2]), np.float32)
    for sequence in range(len(d_initial)):
        d_state = d_initial[sequence]
        for place in range(offsets[sequence + 1] - 1, offsets[sequence] - 1, -1):
            token = order[place]
            g, d_x, d_g, old, d_new = (
                gates[token],
                d_inputs[token],
                d_hidden[token],
                before[token],
                d_after[token],
            )
            r, z, g_n, n = g, g[size:], g[2 * size :], g[3 * size :]
            d_r, d_z, d_n, d_g_n = d_x, d_x[size:], d_x[2 * size :], d_g[2 * size :]
            for j in range(size):
                d_state[j] += d_new[j]
            for j in range(size):
                d_n[j] = d_state[j] * (_ONE - z[j]) * (_ONE - n[j] * n[j])
            for j in range(size):
                d_z[j] = d_state[j] * (old[j] - n[j]) * z[j] * (_ONE - z[j])
            for j in range(size):
                d_r[j] = d_n[j] * g_n[j] * r[j] * (_ONE - r[j])
            for j in range(2 * size):
                d_g[j] = d_x[j]
            for j in range(size):
                d_g_n[j] = d_n[j] * r[j]
                d_state[j] *= z[j]
            _add_product(d_state, d_g, weights[cell_of[token]])
    return d_inputs, d_hidden, d_initial[:, :size]
