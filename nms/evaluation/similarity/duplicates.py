"""A bank's near-duplicates: the same problem again, with other numbers, or with a few terms changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from nms.data.problem import Problem
from nms.data.ragged import Ragged
from nms.data.tasks.base import MAX_ANSWER_LENGTH, Task
from nms.evaluation.bank_statistics import answers_conflict, text_key, with_answer
from nms.evaluation.similarity.leaders import find_leaders
from nms.evaluation.similarity.ngrams import Terms, pair_sets

# Chosen on validation problems: see docs/guides/similar.md.
OVERLAP = 0.85
# Below this many terms, a problem with a picture is mostly that picture: "In the diagram, what is x?"
FEWEST_TERMS_WITH_PICTURE = 15

Relation = Literal["first", "same", "other numbers", "near"]
_RELATIONS: tuple[Relation, ...] = ("same", "other numbers", "near")


@dataclass(frozen=True)
class Member:
    """`relation` is to the earlier row `like`, and `overlap` is with the group's first."""

    row: int
    relation: Relation
    like: int | None
    overlap: float


@dataclass(frozen=True)
class Group:
    """`conflicts` lists copies of one problem whose answers differ, and `doubts` near ones with the same numbers."""

    members: list[Member]
    conflicts: list[list[int]]
    doubts: list[list[int]]


def find_duplicates(problems: Sequence[Problem], terms: Terms, task: Task, overlap: float = OVERLAP) -> list[Group]:
    """Groups with conflicts first, then those with doubts, each in the bank's order."""
    originals, variants = _earliest_alike(problems, terms)
    compared = np.array([row for row in sorted(set(variants)) if _is_told_by_text(problems, terms, row)], np.int64)
    followed, shares = find_leaders(pair_sets(terms.pattern.take(compared)), overlap)
    leaders, overlaps = np.arange(len(problems)), np.ones(len(problems))
    leaders[compared], overlaps[compared] = compared[followed], shares
    leader_of, overlap_of = leaders[variants].tolist(), overlaps[variants].tolist()

    def member(row: int) -> Member:
        for relation, like in zip(_RELATIONS, (originals[row], variants[row], leader_of[row]), strict=True):
            if like != row:
                return Member(row, relation, like, overlap_of[row])
        return Member(row, "first", None, 1.0)

    def disagree(rows: list[int]) -> bool:
        return answers_conflict([_gradable(problems[row], task) for row in rows], task)

    def group(rows: list[int]) -> Group:
        copies = _repeats(rows, originals.__getitem__)
        versions = [row for row in rows if originals[row] == row and not problems[row].needs_picture]
        same_numbers = _repeats(versions, lambda row: _numbers(terms, row))
        near = [alike for alike in same_numbers if len({variants[row] for row in alike}) > 1]
        return Group([*map(member, rows)], [*filter(disagree, copies)], [*filter(disagree, near)])

    groups = map(group, _repeats(range(len(problems)), leader_of.__getitem__))
    return sorted(groups, key=lambda each: (not each.conflicts, not each.doubts))


def _earliest_alike(problems: Sequence[Problem], terms: Terms) -> tuple[list[int], list[int]]:
    """For each row, the first that is the same problem, and the first that is it with any numbers."""
    firsts: dict[str | bytes, int] = {}
    patterns: dict[bytes, int] = {}
    originals: list[int] = []
    variants: list[int] = []
    for row, problem in enumerate(problems):
        # What `nms inspect` calls a duplicate is always one.
        original = variant = firsts.setdefault(text_key(problem.text), row)
        if original != row:
            original, variant = originals[original], variants[original]
        elif _is_told_by_text(problems, terms, row):
            # A picture may hold other numbers.
            original = row if problem.needs_picture else firsts.setdefault(terms.identity[row], row)
            variant = patterns.setdefault(_row(terms.pattern, row).tobytes(), row)
            variant = variant if original == row else variants[original]
        originals.append(original)
        variants.append(variant)
    return originals, variants


def _is_told_by_text(problems: Sequence[Problem], terms: Terms, row: int) -> bool:
    return len(_row(terms.pattern, row)) >= (FEWEST_TERMS_WITH_PICTURE if problems[row].needs_picture else 1)


def _row(rows: Ragged, row: int) -> np.ndarray:
    return rows.values[rows.offsets[row] : rows.offsets[row + 1]]


def _numbers(terms: Terms, row: int) -> bytes:
    own = _row(terms.terms, row)
    return own[own != _row(terms.pattern, row)].tobytes()


def _repeats(rows: Iterable[int], key: Callable[[int], Hashable]) -> list[list[int]]:
    by_key = defaultdict(list)
    for row in rows:
        by_key[key(row)].append(row)
    return [alike for alike in by_key.values() if len(alike) > 1]


def _gradable(problem: Problem, task: Task) -> Problem:
    """An answer beyond the limit is none that can be graded."""
    if len(problem.answer or "") > MAX_ANSWER_LENGTH:
        return replace(problem, answer=None)
    return with_answer(problem, task)
