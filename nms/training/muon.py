"""Muon (Jordan et al., 2024): a layer's matrix moves along its momentum with all singular values made equal."""

from itertools import groupby

import torch
from torch import Tensor, nn

from nms.training.bfloat16 import has_bfloat16_cpu

MOMENTUM = 0.95
# Narrower matrices, such as a score's single row, are left to Adam.
_NARROWEST = 16
# Five rounds of this odd polynomial bring singular values near 1.
_POLYNOMIAL, _ROUNDS = (3.4445, -4.775, 2.0315), 5
# Makes a step as large as Adam's usually is, so that one learning rate serves both.
_ADAM_SIZE = 0.2


def layer_matrices(network: nn.Module) -> list[nn.Parameter]:
    """Those of one shape stand together."""
    layers = (module for module in network.modules() if isinstance(module, nn.Linear | nn.GRUCell))
    matrices = [each for layer in layers for each in layer.parameters() if each.dim() == 2]
    return sorted((each for each in matrices if min(each.shape) >= _NARROWEST), key=lambda each: each.shape)


def muon_directions(gradient: Tensor, momentum: Tensor, matrices: list[nn.Parameter]) -> Tensor:
    """`gradient`, `momentum` and the result are `matrices` as one flat vector. Updates `momentum`."""
    directions = gradient.lerp(momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
    start = 0
    for shape, same in groupby(matrix.shape for matrix in matrices):
        end = start + len(list(same)) * shape.numel()
        stack = directions[start:end].view(-1, *shape)
        stack.copy_(orthogonalised(stack)).mul_(_ADAM_SIZE * max(shape) ** 0.5)
        start = end
    return directions


def orthogonalised(stack: Tensor) -> Tensor:
    """(matrices, rows, columns): about U V^T, for each matrix U S V^T."""
    if stack.shape[1] > stack.shape[2]:
        return orthogonalised(stack.mT.contiguous()).mT
    # The iteration is rough by design, so it can use the quickest type.
    is_quick = stack.is_cuda or has_bfloat16_cpu()
    x = (stack / (stack.norm(dim=(1, 2), keepdim=True) + 1e-7)).to(torch.bfloat16 if is_quick else stack.dtype)
    linear, cubic, quintic = _POLYNOMIAL
    for _ in range(_ROUNDS):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return x
