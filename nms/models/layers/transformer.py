"""The sublayers of the Transformer's encoder and decoder."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.batches import Sequences
from nms.models.layers.dropout import Dropout


class Shape(NamedTuple):
    width: int
    heads: int
    feedforward_size: int
    dropout: float


def sinusoids(positions: Tensor, width: int) -> Tensor:
    """(tokens,) -> (tokens, width)"""
    frequencies = 10_000 ** -(torch.arange(0, width, 2, device=positions.device) / width)
    angles = torch.arange(int(positions.max()) + 1, device=positions.device)[:, None] * frequencies
    return torch.cat([angles.sin(), angles.cos()], dim=-1).index_select(0, positions)


class Attention(nn.Module):
    """Pre-norm multi-head attention. Keys and values are made apart from it, so that they can be cached."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.norm = nn.LayerNorm(shape.width)
        self.query = nn.Linear(shape.width, shape.width)
        self.key_value = nn.Linear(shape.width, 2 * shape.width)
        self.output = nn.Linear(shape.width, shape.width)
        self.dropout = Dropout(shape.dropout)

    def forward(
        self,
        normed: Tensor,
        layout: Sequences | None,
        keys_values: Tensor,
        mask: Tensor | None,
        causal: bool = False,
    ) -> Tensor:
        """(tokens, width) -> (tokens, width), attending to `keys_values`: (batch, length, 2 width).

        `layout` groups the tokens into that batch; without it, each entry has equally many. `mask` is
        (batch, length), or (batch, heads, tokens, length) and then may be a bias.
        """
        queries = self.query(normed)
        queries = layout.pad(queries) if layout else queries.unflatten(0, (len(keys_values), -1))
        query, key, value = [
            part.unflatten(2, (self.heads, -1)).transpose(1, 2) for part in (queries, *keys_values.chunk(2, -1))
        ]
        visible = mask[:, None, None] if mask is not None and mask.dim() == 2 else mask
        mixed = functional.scaled_dot_product_attention(query, key, value, attn_mask=visible, is_causal=causal)
        mixed = mixed.transpose(1, 2).flatten(2)
        return self.dropout(self.output(layout.unpad(mixed) if layout else mixed.flatten(0, 1)))


class FeedForward(nn.Sequential):
    def __init__(self, shape: Shape) -> None:
        super().__init__(
            nn.LayerNorm(shape.width),
            nn.Linear(shape.width, shape.feedforward_size),
            nn.ReLU(inplace=True),
            nn.Linear(shape.feedforward_size, shape.width),
            Dropout(shape.dropout),
        )
