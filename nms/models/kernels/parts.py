"""What kernels are made of: loops over contiguous floats that call nothing, so that LLVM turns them into vector code.

Numba's cache sees a change only in a kernel's own file. After a change here, delete this folder's `__pycache__`.
"""

from typing import Any

import numpy as np
from numba import njit

from nms.compiling import compiled

ZERO, ONE, TWO = np.float32(0), np.float32(1), np.float32(2)

# Sums vectorise only if they may be reordered; the order is fixed at compilation. The kernels allocate nothing,
# which lets them do without Numba's reference counting (`_nrt`), a quarter of their time.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}}
kernel: Any = compiled(_nrt=False, **_OPTIONS)
inlined: Any = njit(inline="always", **_OPTIONS)
# Compiled once and then inlined by LLVM, which takes far less time than inlining by Numba. A kernel calls only parts:
# a call to another kernel runs other machine code once it is cached, and so changes the last digits of a result.
part: Any = njit(forceinline=True, **{"_nrt": False, **_OPTIONS})


@inlined
def exp(x: np.float32) -> np.float32:
    """exp(x) = 2^k exp(r) with |r| < 0.35. The C library's would not vectorise."""
    x = min(max(x, np.float32(-80)), np.float32(80))
    k = np.rint(x * np.float32(1 / np.log(2)))
    r = x - k * np.float32(np.log(2))
    series = np.float32(1 / 24) + r * (np.float32(1 / 120) + r * np.float32(1 / 720))
    series = ONE + r * (ONE + r * (np.float32(1 / 2) + r * (np.float32(1 / 6) + r * series)))
    return series * np.int32((np.int32(k) + 127) << 23).view(np.float32)


@inlined
def sigmoid(x: np.float32) -> np.float32:
    return ONE / (ONE + exp(-x))


@part
def tanh(x: np.float32) -> np.float32:
    return TWO * sigmoid(TWO * x) - ONE


@inlined
def copy(target: np.ndarray, source: np.ndarray, count: int) -> None:
    for j in range(count):
        target[j] = source[j]


@inlined
def add(target: np.ndarray, source: np.ndarray, count: int) -> None:
    for j in range(count):
        target[j] += source[j]


@part
def clear(target: np.ndarray) -> None:
    for j in range(len(target)):
        target[j] = ZERO


@part
def add_scaled(target: np.ndarray, factor: np.float32, source: np.ndarray) -> None:
    for j in range(len(target)):
        target[j] += factor * source[j]


@part
def dot(left: np.ndarray, right: np.ndarray) -> np.float32:
    total = ZERO
    for j in range(len(left)):
        total += left[j] * right[j]
    return total


@part
def add_product(total: np.ndarray, vector: np.ndarray, matrix: np.ndarray) -> None:
    """total += vector @ matrix, four rows at a time."""
    blocks = len(matrix) // 4
    for block in range(blocks):
        i = 4 * block
        a, b, c, d = vector[i], vector[i + 1], vector[i + 2], vector[i + 3]
        for j in range(len(total)):
            total[j] += a * matrix[i, j] + b * matrix[i + 1, j] + c * matrix[i + 2, j] + d * matrix[i + 3, j]
    for i in range(4 * blocks, len(matrix)):
        add_scaled(total, vector[i], matrix[i])


@part
def softmax(scores: np.ndarray) -> None:
    """In place."""
    highest, total = scores[0], ZERO
    for j in range(len(scores)):
        highest = max(highest, scores[j])
    for j in range(len(scores)):
        scores[j] = exp(scores[j] - highest)
        total += scores[j]
    for j in range(len(scores)):
        scores[j] /= total


@part
def softmax_backward(weights: np.ndarray, gradient: np.ndarray) -> None:
    """Turns the weights' gradient into their scores'."""
    mean = dot(weights, gradient)
    for j in range(len(weights)):
        gradient[j] = weights[j] * (gradient[j] - mean)
