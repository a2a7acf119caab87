"""Questions, and the programs that they should get, as tensors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from nms.data.batches import Batch, Examples, Reading, Sequences
from nms.data.ragged import offsets_of
from nms.data.vocabulary import SPECIAL_TOKENS, Vocabulary
from nms.planner.inputs import first_occurrences, inputs_of, tokens_of
from nms.planner.shapes import shape_of
from nms.programs.grammar import Grammar
from nms.programs.program import Program
from nms.reading.question import Question

NOBODY = -1


class Lesson(NamedTuple):
    """A question and its programs, the best first. Their credits say how far each explains the key."""

    question: Question
    key: str
    programs: list[Program]
    credits: list[float]
    used: list[int] | None  # The givens that the best program rests on, or None if it only declines.


@dataclass(frozen=True)
class LinkedBatch(Batch):
    words: Tensor  # (tokens,): the first token that is the same word
    texts: list[list[str]]  # Each problem's tokens.
    states: Tensor | None  # (tokens, size): a frozen pretrained encoder's, if they were stored


@dataclass(frozen=True)
class QuestionBatch(LinkedBatch):
    """Padded with NOBODY. Token numbers count through the batch."""

    mentions: Tensor  # (questions, most mentions, 3)
    traits: Tensor  # (questions, most mentions, TRAITS)
    kinds: Tensor  # (questions, most givens)
    cues: Tensor  # (pairs, 2)


@dataclass(frozen=True)
class LessonBatch(QuestionBatch):
    programs: Sequences  # of symbols
    slots: Tensor  # (symbols,)
    credits: Sequences  # by question, with each program's credit in place of an id
    is_used: Tensor  # (questions, most givens): 1, 0 or NOBODY
    shapes: Tensor  # (questions,): of the keys, or NOBODY


class Linked(Examples):
    def __init__(self, table: pa.Table, reading: Reading, words: Vocabulary) -> None:
        super().__init__(table, reading, words, Vocabulary(SPECIAL_TOKENS))
        self.texts: list[list[str]] = table[reading].to_pylist()
        self.words = list(map(first_occurrences, self.texts))
        self.states: list[np.ndarray] = []

    def batch(self, rows: np.ndarray, device: torch.device) -> LinkedBatch:
        plain = super().batch(rows, device)
        words = [self.words[row] + start for row, start in zip(rows, plain.problems.offsets.tolist(), strict=False)]
        return LinkedBatch(
            **vars(plain),
            words=torch.from_numpy(np.concatenate(words)).to(device),
            texts=[self.texts[row] for row in rows],
            states=torch.from_numpy(np.concatenate([self.states[row] for row in rows])).to(device)
            if self.states
            else None,
        )


class Questions(Linked):
    def __init__(self, questions: Sequence[Question], reading: Reading, words: Vocabulary, grammar: Grammar) -> None:
        super().__init__(tokens_of(questions, reading), reading, words)
        self.inputs = [inputs_of(question, reading, grammar) for question in questions]

    def batch(self, rows: np.ndarray, device: torch.device) -> QuestionBatch:
        plain, inputs = super().batch(rows, device), [self.inputs[row] for row in rows]
        pairs = list(zip(inputs, plain.problems.offsets.tolist(), strict=False))
        cues = np.concatenate([each.cues + np.array([start, 0]) for each, start in pairs])
        return QuestionBatch(
            **vars(plain),
            mentions=_padded([each.mentions + np.array([0, start, start]) for each, start in pairs], device),
            traits=_padded([each.traits for each in inputs], device),
            kinds=_padded([each.kinds for each in inputs], device),
            cues=torch.from_numpy(cues).to(device),
        )


class Lessons(Questions):
    def __init__(self, lessons: Sequence[Lesson], reading: Reading, words: Vocabulary, grammar: Grammar) -> None:
        super().__init__([lesson.question for lesson in lessons], reading, words, grammar)
        self.lessons = lessons
        self.encoded = [[np.array(grammar.encode(each)) for each in lesson.programs] for lesson in lessons]
        self.shapes = np.array([shape_of(lesson.key) if lesson.key else NOBODY for lesson in lessons])
        self.is_used = [
            np.array([NOBODY if used is None else index in used for index in range(len(question.givens))], np.int64)
            for question, *_, used in lessons
        ]

    def batch(self, rows: np.ndarray, device: torch.device) -> LessonBatch:
        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(device)

        programs = [program for row in rows for program in self.encoded[row]]
        symbols, slots = np.concatenate(programs).T.copy()
        credits = [np.array(self.lessons[row].credits, np.float32) for row in rows]
        return LessonBatch(
            **vars(super().batch(rows, device)),
            programs=Sequences(tensor(symbols), tensor(offsets_of(np.array(list(map(len, programs)))))),
            slots=tensor(slots),
            credits=Sequences(tensor(np.concatenate(credits)), tensor(offsets_of(np.array(list(map(len, credits)))))),
            is_used=_padded([self.is_used[row] for row in rows], device),
            shapes=tensor(self.shapes[rows]),
        )


def _padded(arrays: list[np.ndarray], device: torch.device) -> Tensor:
    padded = np.full((len(arrays), max(1, *map(len, arrays)), *arrays[0].shape[1:]), NOBODY)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(padded).to(device)
