"""Linear layers and layer norms inside a kernel. Each is used once for every row, and keeps a record of that use."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from nms.models.kernels.parts import ONE, ZERO, add_product, add_scaled, copy, dot, part

_EPSILON = np.float32(1e-5)  # torch's


def can_use_kernel(values: Tensor) -> bool:
    return values.device.type == "cpu" and values.dtype == torch.float32


def arrays(*tensors: Tensor) -> list[np.ndarray]:
    """Arrays that share the memory of contiguous tensors."""
    return [tensor.detach().contiguous().numpy() for tensor in tensors]


def empty(*shape: int) -> np.ndarray:
    return np.empty(shape, np.float32)


class Linear(NamedTuple):
    weight: np.ndarray  # (out, in)
    transposed: np.ndarray  # (in, out)
    bias: np.ndarray  # (out,)
    inputs: np.ndarray  # (rows, in): written by the caller
    outputs: np.ndarray  # (rows, out): on the way back, the caller overwrites them with their gradient

    @staticmethod
    def of(weight: Tensor, bias: Tensor, rows: int) -> "Linear":
        return Linear._make([*arrays(weight, weight.T, bias), empty(rows, weight.shape[1]), empty(rows, len(weight))])

    def gradients(self) -> tuple[Tensor, Tensor]:
        """Of the weight and the bias, for all rows in one matmul."""
        d_outputs = torch.from_numpy(self.outputs)
        return d_outputs.T @ torch.from_numpy(self.inputs), d_outputs.sum(0)


@part
def linear(layer: Linear, row: int) -> None:
    outputs = layer.outputs[row]
    copy(outputs, layer.bias, len(outputs))
    add_product(outputs, layer.inputs[row], layer.transposed)


@part
def linear_backward(layer: Linear, row: int, d_inputs: np.ndarray) -> None:
    """Adds to `d_inputs`."""
    add_product(d_inputs, layer.outputs[row], layer.weight)


class Norm(NamedTuple):
    gain: np.ndarray  # (size,)
    bias: np.ndarray  # (size,)
    d_gain: np.ndarray
    d_bias: np.ndarray
    normed: np.ndarray  # (rows, size): before the gain and the bias
    scales: np.ndarray  # (rows,): one over the standard deviation

    @staticmethod
    def of(gain: Tensor, bias: Tensor, rows: int) -> "Norm":
        vectors = arrays(gain, bias, torch.zeros_like(gain), torch.zeros_like(bias))
        return Norm._make([*vectors, empty(rows, len(gain)), empty(rows)])

    def gradients(self) -> tuple[Tensor, Tensor]:
        return torch.from_numpy(self.d_gain), torch.from_numpy(self.d_bias)


@part
def norm(layer: Norm, row: int, inputs: np.ndarray, outputs: np.ndarray) -> None:
    normed, size, total = layer.normed[row], len(inputs), ZERO
    for j in range(size):
        total += inputs[j]
    for j in range(size):
        normed[j] = inputs[j] - total / np.float32(size)
    scale = layer.scales[row] = ONE / np.sqrt(dot(normed, normed) / np.float32(size) + _EPSILON)
    for j in range(size):
        normed[j] *= scale
    for j in range(size):
        outputs[j] = normed[j] * layer.gain[j] + layer.bias[j]


@part
def norm_backward(layer: Norm, row: int, d_outputs: np.ndarray, d_inputs: np.ndarray) -> None:
    normed, size, scale = layer.normed[row], len(d_outputs), layer.scales[row]
    add_scaled(layer.d_bias, ONE, d_outputs)
    for j in range(size):
        layer.d_gain[j] += d_outputs[j] * normed[j]
    mean = dot(d_outputs, layer.gain) / np.float32(size)
    for j in range(size):
        d_inputs[j] = d_outputs[j] * layer.gain[j]
    along = dot(d_inputs, normed) / np.float32(size)
    for j in range(size):
        d_inputs[j] = scale * (d_inputs[j] - mean - along * normed[j])


def spent(ctx: Any) -> Any:
    """The records that a forward pass left in `ctx.records`, which the backward pass overwrites."""
    records, ctx.records = ctx.records, None
    if records is None:
        raise RuntimeError("A kernel's gradient can be taken only once.")
    return records
