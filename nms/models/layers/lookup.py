"""Token vectors without repeats."""

from typing import NamedTuple, Self

import torch
from torch import Tensor, nn


class Lookup(NamedTuple):
    """Token `i` has the vector `vectors[rows[i]]`.

    A batch has some ten times fewer distinct tokens than tokens, so whatever depends on a token alone, such as
    a GRU's input projection, is done on `vectors`. Dropout there gives a token one mask throughout its batch.
    """

    vectors: Tensor  # (distinct tokens, size)
    rows: Tensor  # (tokens,)

    @classmethod
    def of(cls, vectors: Tensor) -> Self:
        """Each token has a vector of its own."""
        return cls(vectors, torch.arange(len(vectors), device=vectors.device))


def look_up(embedding: nn.Module, ids: Tensor, dropout: nn.Module | None = None) -> Lookup:
    distinct, rows = ids.unique(return_inverse=True)
    vectors = embedding(distinct)
    return Lookup(dropout(vectors) if dropout else vectors, rows)
