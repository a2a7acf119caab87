"""Mixed precision for any network: linear layers multiply in bfloat16, and all else stays in float32."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

FEWEST_ROWS = 256  # Below that, converting costs more than it saves.


def has_bfloat16_cpu() -> bool:
    """Without such instructions the type is emulated, and far slower than float32."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class HalfProducts(TorchFunctionMode):
    """Unlike `torch.autocast`, it hands on no bfloat16, which the kernels cannot read and CPU attention is slow in."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Sequence[Any] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if func is functional.linear and len(args) == 3 and args[0].dim() == 2 and len(args[0]) >= FEWEST_ROWS:
            return _HalfLinear.apply(*args)
        return func(*args, **kwargs or {})


class _HalfLinear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        halves = _halved(inputs), weight.bfloat16()
        ctx.save_for_backward(*halves)
        return functional.linear(*halves, None if bias is None else bias.bfloat16())[: len(inputs)].float()

    @staticmethod
    def backward(ctx: Any, d_outputs: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        (inputs, weight), halved = ctx.saved_tensors, _halved(d_outputs)
        d_bias = d_outputs.sum(0) if ctx.needs_input_grad[2] else None
        return (halved @ weight)[: len(d_outputs)].float(), (halved.T @ inputs).float(), d_bias


def _halved(rows: Tensor) -> Tensor:
    """Filled up with zeros to one of four lengths in each doubling, since oneDNN compiles code for every new shape."""
    step = 2 ** (len(rows).bit_length() - 3)
    filled = rows.new_empty(len(rows) + -len(rows) % step, rows.shape[1], dtype=torch.bfloat16)
    filled[: len(rows)], filled[len(rows) :] = rows, 0
    return filled
