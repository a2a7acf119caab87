"""Tokens to numbers and back."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nms.data.ragged import Ragged

# Keeps the variable `a` apart from the word "a".
FORMULA_MARK = "f:"

START, END, UNKNOWN, UNKNOWN_FORMULA = range(4)
SPECIAL_TOKENS = ("<start>", "<end>", "<unknown>", FORMULA_MARK + "<unknown>")


class Vocabulary:
    def __init__(self, tokens: Sequence[str]) -> None:
        """`tokens` begins with SPECIAL_TOKENS."""
        self.tokens = list(tokens)
        self.is_formula = np.array([token.startswith(FORMULA_MARK) for token in tokens])

    @classmethod
    def fit(cls, column: pa.ChunkedArray, min_count: int = 1) -> Self:
        """The tokens that a column of token lists holds `min_count` times, commonest first."""
        counted = pc.value_counts(pc.list_flatten(column)).to_pylist()
        counted.sort(key=lambda entry: (-entry["counts"], entry["values"]))
        common = [entry["values"] for entry in counted if entry["counts"] >= min_count]
        return cls([*SPECIAL_TOKENS, *(token for token in common if token not in SPECIAL_TOKENS)])

    def __len__(self) -> int:
        return len(self.tokens)

    def encode(self, column: pa.ChunkedArray) -> Ragged:
        tokens = pc.list_flatten(column)
        unknown = pc.if_else(pc.starts_with(tokens, FORMULA_MARK), np.int32(UNKNOWN_FORMULA), np.int32(UNKNOWN))
        ids = pc.coalesce(pc.index_in(tokens, pa.array(self.tokens)), unknown)
        return Ragged.from_column(column, ids.to_numpy())

    def decode(self, ids: Iterable[int]) -> list[str]:
        return [self.tokens[index] for index in ids]
