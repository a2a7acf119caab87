"""Problems spelt in the tokens of answers, so that a decoder can copy a number a digit at a time."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch

from nms.data.batches import Batch, Examples, Reading, Sequences
from nms.data.ragged import Ragged
from nms.data.tasks.base import STRINGS
from nms.data.vocabulary import FORMULA_MARK, Vocabulary


@dataclass(frozen=True)
class SpeltBatch(Batch):
    spellings: Sequences  # One for each of the problems' tokens.


class SpeltExamples(Examples):
    """A number is spelt from its text, and so can be copied even where the encoder reads it as unknown."""

    def __init__(self, table: pa.Table, reading: Reading, inputs: Vocabulary, outputs: Vocabulary) -> None:
        super().__init__(table, reading, inputs, outputs)
        tokens = pc.list_flatten(table[reading])
        distinct = tokens.unique()
        self._tokens = Ragged.from_column(table[reading], pc.index_in(tokens, distinct).to_numpy())
        self._spellings = outputs.encode(pa.chunked_array([list(map(_spelt, distinct.to_pylist()))], STRINGS))

    def batch(self, rows: np.ndarray, device: torch.device) -> SpeltBatch:
        spelt = self._spellings.take(self._tokens.take(rows).values)
        spellings = Sequences(*(torch.from_numpy(each).to(device) for each in (spelt.values, spelt.offsets)))
        return SpeltBatch(**vars(super().batch(rows, device)), spellings=spellings)


def _spelt(token: str) -> list[str]:
    text = token.removeprefix(FORMULA_MARK)
    return list(text) if text[:1].isdigit() else [text]
