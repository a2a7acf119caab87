"""A vector for each symbol that an expression may hold. A quantity's is the encoder's state at its token."""

import torch
from torch import Tensor, nn

from nms.data.words.symbols import FIRST_CONSTANT, FIRST_OPERATOR
from nms.models.network import Memory
from nms.reading.equations.prefix import MAX_SLOTS


def is_operator(ids: Tensor) -> Tensor:
    return (ids >= FIRST_OPERATOR) & (ids < FIRST_CONSTANT)


class SymbolTable(nn.Module):
    def __init__(self, symbols: int, size: int) -> None:
        super().__init__()
        self.fixed = nn.Parameter(torch.randn(symbols - MAX_SLOTS, size) / 2)

    def forward(self, memory: Memory) -> Tensor:
        """(problems, symbols, size), with as many slots as the batch has quantities"""
        quantities = memory.quantities.states
        return torch.cat([self.fixed.expand(len(quantities), -1, -1), quantities], dim=1)


def vectors_of(table: Tensor, owners: Tensor, ids: Tensor) -> Tensor:
    """`table[owners, ids]`, with a quicker gradient."""
    return table.flatten(0, 1).index_select(0, owners * table.shape[1] + ids)


def owners_of(beams: Tensor, problems: Tensor) -> Tensor:
    """In a search, each problem's beams stand together."""
    return torch.arange(len(beams), device=beams.device) // (len(beams) // len(problems))
