"""Word problems as tensors: a `Batch`, and where each problem's quantities stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from nms.data.batches import Batch, Examples, Sequences
from nms.data.ragged import Ragged
from nms.data.tables import values_of
from nms.data.vocabulary import START, Vocabulary
from nms.data.words.symbols import FIRST_CONSTANT, constants_of
from nms.data.words.tokens import CLAUSE_ENDS
from nms.reading.equations.prefix import MAX_SLOTS, number_of


@dataclass(frozen=True)
class WordBatch(Batch):
    """An expression ends by its own grammar, so END is not among the outputs."""

    places: Tensor  # (problems, most quantities): each quantity's token in the batch, and 0 where there is none
    counts: Tensor  # (problems,)
    values: Tensor  # (problems, symbols): of the constants and the slots, and NaN for other symbols
    spans: Tensor  # (problem tokens,): the stretch of its problem that a token is in. The last is the question.
    cells: Tensor | None  # (2, edges): the tokens of a quantity and of a word in its cell

    @cached_property
    def present(self) -> Tensor:
        """(problems, most quantities)"""
        return torch.arange(self.places.shape[1], device=self.places.device) < self.counts[:, None]


class WordExamples(Examples):
    def __init__(self, table: pa.Table, inputs: Vocabulary, outputs: Vocabulary) -> None:
        super().__init__(table, "tokens", inputs, outputs)
        self._places = Ragged.from_column(table["places"])
        self._values = np.array([_as_float(each) for row in values_of(table["quantities"]) for each in row])
        self._fixed = [np.nan] * FIRST_CONSTANT + [_as_float(constant) for constant in constants_of(outputs)]
        rows = zip(values_of(table["tokens"]), table["places"].to_pylist(), strict=True)
        self._spans = Ragged.from_column(table["tokens"], np.concatenate([_spans(*row) for row in rows]))
        cell_columns = ("cell_quantity", "cell_word") if "cell_word" in table.column_names else ()
        self._cells = [Ragged.from_column(table[name]) for name in cell_columns]

    def batch(self, rows: np.ndarray, device: torch.device) -> WordBatch:
        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(device)

        problems, answers = self._problems.take(rows), self._answers.take(rows)
        inputs = np.roll(answers.values, 1)
        inputs[answers.offsets[:-1][answers.lengths > 0]] = START

        counts = self._places.lengths[rows].clip(max=MAX_SLOTS)
        owner, slot = np.nonzero(np.arange(max(1, counts.max())) < counts[:, None])
        entry = self._places.offsets[rows[owner]] + slot
        places = np.zeros((len(rows), max(1, counts.max())), np.int64)
        places[owner, slot] = problems.offsets[owner] + self._places.values[entry]
        values = np.tile(self._fixed + [np.nan] * MAX_SLOTS, (len(rows), 1))
        values[owner, len(self._fixed) + slot] = self._values[entry]

        cells = [column.take(rows) for column in self._cells]
        edges = [column.values + np.repeat(problems.offsets[:-1], column.lengths) for column in cells]
        return WordBatch(
            problems=Sequences(tensor(problems.values), tensor(problems.offsets)),
            is_formula=tensor(self._is_formula[problems.values]),
            graph=None,
            answer_inputs=Sequences(tensor(inputs), tensor(answers.offsets)),
            answer_outputs=tensor(answers.values),
            places=tensor(places),
            counts=tensor(counts),
            values=tensor(values),
            spans=tensor(self._spans.take(rows).values),
            cells=tensor(np.stack(edges)) if edges else None,
        )


def _as_float(spelling: str) -> float:
    value = number_of(spelling).value
    return float(value) if abs(value) < 1e300 else np.inf


def _spans(tokens: Sequence[str], places: Sequence[int]) -> np.ndarray:
    """The last clause is the question. Before it, a clause with no quantity joins the one that follows."""
    ends = [place + 1 for place, token in enumerate(tokens[:-1]) if token in CLAUSE_ENDS]
    starts = [0]
    for end in ends:
        if end == ends[-1] or any(starts[-1] <= place < end for place in places):
            starts.append(end)
    return np.searchsorted(starts, np.arange(len(tokens)), side="right") - 1
