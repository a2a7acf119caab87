"""Problems as tensors. A batch is flat: nothing is padded until a layer asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from nms.data.ragged import Ragged
from nms.data.vocabulary import END, START, Vocabulary

# Batches are cut from pools of this many, sorted by length: little padding, yet new company every epoch.
POOL_BATCHES = 20

# The column of tokens that a model reads: with formulas as raw TeX, or as graph nodes.
Reading = Literal["tokens", "graph"]


@dataclass(frozen=True)
class Sequences:
    """Sequence `i` is `ids[offsets[i]:offsets[i + 1]]`, and is never empty."""

    ids: Tensor
    offsets: Tensor

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Tensor:
        return self.offsets.diff()

    @cached_property
    def mask(self) -> Tensor:
        """(sequences, longest): where a token stands."""
        return torch.arange(int(self.lengths.max()), device=self.ids.device) < self.lengths[:, None]

    @cached_property
    def owners(self) -> Tensor:
        """(tokens,): each token's sequence."""
        return torch.repeat_interleave(self.lengths)

    @cached_property
    def positions(self) -> Tensor:
        """(tokens,): each token's place in its sequence."""
        return torch.arange(len(self.ids), device=self.ids.device) - self.offsets[self.owners]

    @cached_property
    def mirrored(self) -> Tensor:
        """(tokens,): the token that takes each one's place when its sequence is reversed."""
        return self.offsets[self.owners + 1] - 1 - self.positions

    @cached_property
    def _padded_places(self) -> Tensor:
        return self.owners * self.mask.shape[1] + self.positions

    def pad(self, values: Tensor) -> Tensor:
        """(tokens, size) -> (sequences, longest, size), zero where no token stands"""
        padded = values.new_zeros(self.mask.numel(), values.shape[1])
        return padded.index_copy_(0, self._padded_places, values).unflatten(0, self.mask.shape)

    def unpad(self, padded: Tensor) -> Tensor:
        """(sequences, longest, size) -> (tokens, size)"""
        return padded.flatten(0, 1).index_select(0, self._padded_places)

    def mean(self, values: Tensor) -> Tensor:
        return self.pad(values).sum(1) / self.lengths[:, None]

    def first(self, values: Tensor) -> Tensor:
        return values.index_select(0, self.offsets[:-1])

    def last(self, values: Tensor) -> Tensor:
        return values.index_select(0, self.offsets[1:] - 1)


@dataclass(frozen=True)
class GraphBatch:
    """The problems' formula graphs as one graph. Its nodes are the batch's formula tokens, in order."""

    attribute: Tensor  # (nodes,)
    role: Tensor  # (nodes,)
    sender: Tensor  # (edges,)
    receiver: Tensor  # (edges,)
    relation: Tensor  # (edges,)


@dataclass(frozen=True)
class Batch:
    problems: Sequences
    is_formula: Tensor  # (problem tokens,)
    graph: GraphBatch | None
    # For teacher forcing: START and the answer go in, the answer and END come out.
    answer_inputs: Sequences
    answer_outputs: Tensor


class Examples:
    """A table of problems, encoded once into flat arrays from which batches are cut."""

    def __init__(self, table: pa.Table, reading: Reading, inputs: Vocabulary, outputs: Vocabulary) -> None:
        self._is_formula = inputs.is_formula
        self._problems = inputs.encode(table[reading])
        no_answers = Ragged(np.empty(0), np.zeros(len(table) + 1, dtype=np.int64))
        self._answers = outputs.encode(table["target"]) if "target" in table.column_names else no_answers
        graph_columns = ("attribute", "role", "sender", "receiver", "relation") if reading == "graph" else ()
        self._graphs = {name: Ragged.from_column(table[name]) for name in graph_columns}

    def __len__(self) -> int:
        return len(self._problems)

    def shuffled(self, batch_size: int, random: np.random.Generator) -> list[np.ndarray]:
        """An epoch's batches, as row numbers."""
        lengths = self._problems.lengths
        batches: list[np.ndarray] = []
        for pool in _cut(random.permutation(len(self)), batch_size * POOL_BATCHES):
            batches += _cut(pool[np.argsort(lengths[pool], kind="stable")], batch_size)
        return [batches[index] for index in random.permutation(len(batches))]

    def by_length(self, max_tokens: int) -> Iterator[np.ndarray]:
        """Batches for inference, as row numbers. Each pads to `max_tokens` at most, or is a single problem."""
        lengths = self._problems.lengths
        order = np.argsort(-lengths, kind="stable")
        while len(order):
            rows, order = np.split(order, [max(1, max_tokens // lengths[order[0]])])
            yield rows

    def batch(self, rows: np.ndarray, device: torch.device) -> Batch:
        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(device)

        problems, answers = self._problems.take(rows), self._answers.take(rows)
        graph = {name: tensor(array) for name, array in self._joined_graphs(rows).items()}
        return Batch(
            problems=Sequences(tensor(problems.values), tensor(problems.offsets)),
            is_formula=tensor(self._is_formula[problems.values]),
            graph=GraphBatch(**graph) if graph else None,
            answer_inputs=Sequences(
                tensor(np.insert(answers.values, answers.offsets[:-1], START)),
                tensor(answers.offsets + np.arange(len(rows) + 1)),
            ),
            answer_outputs=tensor(np.insert(answers.values, answers.offsets[1:], END)),
        )

    def _joined_graphs(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        columns = {name: column.take(rows) for name, column in self._graphs.items()}
        joined = {name: column.values for name, column in columns.items()}
        if joined:
            first_node = np.repeat(columns["role"].offsets[:-1], columns["sender"].lengths)
            joined["sender"] += first_node
            joined["receiver"] += first_node
        return joined


def _cut(rows: np.ndarray, size: int) -> list[np.ndarray]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
