"""One problem's candidate programs, as small arrays of indices.

A *move* is an operation on certain givens. Programs share their moves, so each is scored once.
Candidate 0 is no program at all: it has the move NONE, and leaves no given unused.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from nms.data.batches import Reading
from nms.data.programs import features
from nms.data.programs.columns import steps_of
from nms.data.programs.features import GIVEN_FEATURES, PROGRAM_FEATURES, STEP_FEATURES
from nms.programs import Step
from nms.tex.segments import segment
from nms.tex.tokens import tex_tokens, word_tokens
from nms.tex.tree import parse_formula

NONE = "<none>"
UNKNOWN_FEATURE = 1  # NONE is feature 0.
NO_GIVEN = -1
# A move's vector takes in this many of its givens, each by its place among the arguments.
PLACES = 3

# Its features, and the given at each place.
_Move = tuple[tuple[str, ...], tuple[int, ...]]


class Choices(NamedTuple):
    operations: np.ndarray  # (operations,): each one's feature
    spans: np.ndarray  # (givens, 2): the first and the last token
    given_features: np.ndarray  # (givens, GIVEN_FEATURES)
    move_operations: np.ndarray  # (moves,)
    move_givens: np.ndarray  # (moves, PLACES)
    move_features: np.ndarray  # (moves, STEP_FEATURES)
    last_moves: np.ndarray  # (candidates,)
    last_steps: np.ndarray  # (candidates,)
    answers: np.ndarray  # (candidates,): the first candidate with the same answer
    program_features: np.ndarray  # (candidates, PROGRAM_FEATURES)
    members: np.ndarray  # (pairs, 2): a candidate, and a move of its program
    unused: np.ndarray  # (pairs, 2): a candidate, and a given that its program leaves out


def choices_in(problems: pa.Table, reading: Reading, number_of: Callable[[str], int]) -> list[Choices]:
    """`number_of` turns a feature's name into its number."""
    pairs = zip(problems["text"].to_pylist(), steps_of(problems), strict=True)
    return [choices_of(text, steps, reading, number_of) for text, steps in pairs]


def choices_of(text: str, steps: Sequence[Step], reading: Reading, number_of: Callable[[str], int]) -> Choices:
    givens = [step for step in steps if step.is_given]  # They come first.
    stems = features.stems_of(text)
    stated = {step.line.removeprefix("given ") for step in givens}
    moves: dict[_Move, int] = {((NONE,) * STEP_FEATURES, (NO_GIVEN,) * PLACES): 0}
    candidates = [(0, -1, 0)]  # Each one's last move, its last step, and the first candidate with its answer.
    first_with_answer: dict[str, int] = {}
    described: list[tuple[str, ...]] = [(NONE,) * PROGRAM_FEATURES]
    members = [(0, 0)]
    unused: list[tuple[int, int]] = []
    found_by: Counter[str] = Counter()
    moves_behind: defaultdict[int, set[int]] = defaultdict(set)
    givens_behind: defaultdict[int, set[int]] = defaultdict(set, {index: {index} for index in range(len(givens))})

    for index, step in enumerate(steps[len(givens) :], start=len(givens)):
        places = [_given_behind(argument, steps) for argument in step.arguments] + [NO_GIVEN] * PLACES
        move = moves.setdefault((features.of_step(step, steps, stems), tuple(places[:PLACES])), len(moves))
        moves_behind[index] = {move}.union(*(moves_behind[argument] for argument in step.arguments))
        givens_behind[index] = set().union(*(givens_behind[argument] for argument in step.arguments))
        if step.answer is None:
            continue
        candidate = len(candidates)
        candidates.append((move, index, first_with_answer.setdefault(step.answer.replace(" ", ""), candidate)))
        rank, length = found_by[features.search_of(step)], len(moves_behind[index])
        found_by[features.search_of(step)] += 1
        left_out = [each for each in range(len(givens)) if each not in givens_behind[index]]
        facts_left_out = sum(givens[each].kind != "variable" for each in left_out)
        described.append(features.of_program(step, rank, length, facts_left_out, step.answer in stated))
        members += [(candidate, each) for each in sorted(moves_behind[index])]
        unused += [(candidate, each) for each in left_out]

    def numbered(rows: Sequence[Sequence[str]], width: int) -> np.ndarray:
        return _array([[number_of(name) for name in row] for row in rows], width)

    move_features = numbered([names for names, _ in moves], STEP_FEATURES)
    operations, move_operations = np.unique(move_features[:, 0], return_inverse=True)
    last_moves, last_steps, same_answers = _array(candidates, 3).T
    return Choices(
        operations=operations,
        spans=_array(token_spans(text, givens, reading), 2),
        given_features=numbered(list(map(features.of_given, givens)), GIVEN_FEATURES),
        move_operations=move_operations,
        move_givens=_array([places for _, places in moves], PLACES),
        move_features=move_features,
        last_moves=last_moves,
        last_steps=last_steps,
        answers=same_answers,
        program_features=numbered(described, PROGRAM_FEATURES),
        members=_array(members, 2),
        unused=_array(unused, 2),
    )


def token_spans(text: str, givens: Sequence[Step], reading: Reading) -> list[tuple[int, int]]:
    """Each given's first and last token, as the formula task cuts the text."""
    pieces = segment(text) if givens else []
    starts = [0, *accumulate(_length(*piece, reading) for piece in pieces)]
    spans = []
    for given in givens:
        (piece, is_formula), first, end = pieces[given.piece], starts[given.piece], starts[given.piece + 1]
        if not is_formula:
            first, end = (first + len(word_tokens(piece[:edge])) for edge in (given.start, given.end))
        last = max(min(end, starts[-1]) - 1, 0)
        spans.append((min(first, last), last))
    return spans


def _length(piece: str, is_formula: bool, reading: Reading) -> int:
    if not is_formula:
        return len(word_tokens(piece))
    return sum(1 for _ in parse_formula(piece).walk()) if reading == "graph" else len(tex_tokens(piece))


def _given_behind(index: int, steps: Sequence[Step]) -> int:
    """A given that is read under a definition stands where the given does."""
    step = steps[index]
    if step.is_given:
        return index
    return step.arguments[0] if step.operation == "apply" else NO_GIVEN


def _array(rows: Sequence[Sequence[int]], width: int) -> np.ndarray:
    return np.array(rows, dtype=np.int32).reshape(len(rows), width)
