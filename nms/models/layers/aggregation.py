"""The weighted sum of messages over edges: by DGL on the CPU where it is installed, else by plain torch."""

import os
from functools import cache
from types import ModuleType

import torch
from torch import Tensor


def weighted_sum(messages: Tensor, senders: Tensor, receivers: Tensor, weights: Tensor, nodes: int) -> Tensor:
    """(nodes, size): edge `e` adds `weights[e] * messages[senders[e]]` to row `receivers[e]`."""
    use_dgl = messages.device.type == "cpu" and len(senders) > 0 and load_dgl() is not None
    return (dgl_sum if use_dgl else torch_sum)(messages, senders, receivers, weights, nodes)


def dgl_sum(messages: Tensor, senders: Tensor, receivers: Tensor, weights: Tensor, nodes: int) -> Tensor:
    dgl = load_dgl()
    assert dgl is not None
    graph = dgl.create_block((senders, receivers), len(messages), nodes)
    return dgl.ops.u_mul_e_sum(graph, messages, weights[:, None])


def torch_sum(messages: Tensor, senders: Tensor, receivers: Tensor, weights: Tensor, nodes: int) -> Tensor:
    sent = messages.index_select(0, senders) * weights[:, None]
    return torch.zeros(nodes, messages.shape[1], dtype=sent.dtype, device=sent.device).index_add_(0, receivers, sent)


@cache
def load_dgl() -> ModuleType | None:
    os.environ["DGLBACKEND"] = "pytorch"  # Without it, DGL writes a settings file into the home folder.
    try:
        import dgl
    except ModuleNotFoundError:
        return None
    return dgl
