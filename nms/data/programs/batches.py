"""Problems and their candidate programs as tensors."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from nms.data.batches import Batch, Examples, Reading, Sequences
from nms.data.programs.choices import NO_GIVEN, Choices
from nms.data.ragged import offsets_of
from nms.data.tables import values_of
from nms.data.vocabulary import Vocabulary

# How often training has each answer, which tells how easily a program could hit it by luck.
Guesses = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class ProgramBatch(Batch):
    """The fields of the problems' `Choices`, joined so that indices count through the batch."""

    operations: Sequences
    spans: Tensor
    given_features: Tensor
    move_operations: Tensor
    move_givens: Tensor  # counted from 1, and 0 for none
    move_features: Tensor
    candidates: Sequences  # of last moves
    program_features: Tensor
    members: Tensor
    unused: Tensor
    # (candidates,): each program's credit, and for NONE the chance of guessing the answer.
    hits: Tensor


class ProgramExamples(Examples):
    """With `guesses`, the table must have its problems' answers and marks."""

    def __init__(
        self,
        table: pa.Table,
        reading: Reading,
        inputs: Vocabulary,
        outputs: Vocabulary,
        choices: list[Choices],
        guesses: Guesses | None = None,
    ) -> None:
        super().__init__(table, reading, inputs, outputs)
        self.choices = choices
        self.hits = [np.zeros(len(each.last_steps), np.float32) for each in self.choices]
        if guesses is not None:
            total = guesses.total() + 1
            marked = zip(self.hits, self.choices, values_of(table["credit"]), values_of(table["target"]), strict=True)
            for hits, own, credit, target in marked:
                hits[:] = np.array([*credit, max(guesses[tuple(target)], 1) / total])[own.last_steps]

    def batch(self, rows: np.ndarray, device: torch.device) -> ProgramBatch:
        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array.astype(np.int64)).to(device)

        plain = super().batch(rows, device)
        fields = dict(zip(Choices._fields, zip(*(self.choices[row] for row in rows), strict=True), strict=True))
        joined = {name: np.concatenate(arrays) for name, arrays in fields.items()}
        lengths = {name: np.array([len(array) for array in arrays]) for name, arrays in fields.items()}
        starts = {name: offsets_of(counts) for name, counts in lengths.items()}
        starts["tokens"] = plain.problems.offsets.cpu().numpy()

        def shifted(name: str, *targets: str) -> np.ndarray:
            """A field's indices into `targets`, one for each of its columns or one for all."""
            shifts = np.stack([starts[target][:-1] for target in targets], axis=1).repeat(lengths[name], axis=0)
            return joined[name] + (shifts if joined[name].ndim == 2 else shifts[:, 0])

        return ProgramBatch(
            **vars(plain),
            operations=Sequences(tensor(joined["operations"]), tensor(starts["operations"])),
            spans=tensor(shifted("spans", "tokens")),
            given_features=tensor(joined["given_features"]),
            move_operations=tensor(shifted("move_operations", "operations")),
            move_givens=tensor(np.where(joined["move_givens"] == NO_GIVEN, 0, 1 + shifted("move_givens", "spans"))),
            move_features=tensor(joined["move_features"]),
            candidates=Sequences(tensor(shifted("last_moves", "move_features")), tensor(starts["last_moves"])),
            program_features=tensor(joined["program_features"]),
            members=tensor(shifted("members", "last_moves", "move_features")),
            unused=tensor(shifted("unused", "last_moves", "spans")),
            hits=torch.from_numpy(np.concatenate([self.hits[row] for row in rows])).to(device),
        )
