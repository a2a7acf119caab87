"""What a bank of problems is like: the NMS paper's Table 1, concepts, answers and duplicates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from nms.data.files.bank import FileBank
from nms.data.problem import Bank, Problem
from nms.data.tasks.base import Task
from nms.reading.labels import without_furniture
from nms.tex.answers import answer_tokens
from nms.tex.segments import segment
from nms.tex.tokens import word_tokens
from nms.tex.tree import parse_formula

# `1,250` has a comma between thousands, and `1, 2`, `1,2,3` and `(1,2)` are lists. A unit may follow.
_DECIMAL_COMMA = re.compile(
    r"(?:[^\W\d]\w{0,3}\s*[=≈]\s*)?[-+−€]?\s*(?![1-9]\d{0,2},\d{3}(?!\d))(?:\d+|\d{1,3}(?:[. ]\d{3})+),\d++"
    r"(?:(?:[\s%°€]|[ckmd]?[mgl]\b|\\(?:[%, ]|text|mathrm)|\^\{?\\circ)[^\d,()\[\]]*+(?:(?<=\^)\d|(?<=\^\{)\d\}+)?)?"
)


class Size(NamedTuple):
    """One problem's words, formulas and formula tokens. A formula's tokens are its nodes in the graph."""

    words: int
    formulas: int
    formula_tokens: int


@dataclass(frozen=True)
class Statistics:
    """Means over problems, in tokens. As in the paper, `formula_length` is of all a problem's formulas together."""

    problem_length: float | None
    answer_length: float | None
    formula_number: float | None
    formula_length: float | None
    formula_share: float | None  # in percent


def size_of(text: str) -> Size:
    pieces = segment(text)
    nodes = [sum(1 for _ in parse_formula(piece).walk()) for piece, is_formula in pieces if is_formula]
    return Size(sum(len(word_tokens(piece)) for piece, is_formula in pieces if not is_formula), len(nodes), sum(nodes))


def statistics_of(problems: Sequence[Problem], sizes: Sequence[Size] = ()) -> Statistics:
    """A caller that has the problems' `sizes` spares parsing them again."""
    sizes = sizes or [size_of(problem.text) for problem in problems]
    return Statistics(
        problem_length=_mean(size.words + size.formula_tokens for size in sizes),
        answer_length=_mean(len(answer_tokens(problem.answer)) for problem in problems if problem.answer),
        formula_number=_mean(size.formulas for size in sizes),
        formula_length=_mean(size.formula_tokens for size in sizes),
        formula_share=_mean(100 * size.formula_tokens / max(size.words + size.formula_tokens, 1) for size in sizes),
    )


def count_concepts(problems: Iterable[Problem]) -> dict[str, int]:
    """The commonest first."""
    return dict(Counter(problem.concept for problem in problems if problem.concept).most_common())


def commonest_answers(problems: Iterable[Problem], most: int) -> dict[str, int]:
    """Answers that are an exact match of each other count as one, under their commonest spelling."""
    spellings: dict[tuple[str, ...], str] = {}
    counts: Counter[str] = Counter()
    for answer, count in Counter(problem.answer for problem in problems if problem.answer).most_common():
        counts[spellings.setdefault(tuple(answer_tokens(answer)), answer)] += count
    return dict(counts.most_common(most))


def text_key(text: str) -> str:
    """Texts that differ only in white space are one text, as they are to the splits."""
    return "".join(text.split())


def duplicates_in(problems: Iterable[Problem]) -> list[list[Problem]]:
    """Each group of problems that have one text, but for an item number and marks."""
    groups = defaultdict(list)
    for problem in problems:
        groups[text_key(without_furniture(problem.text))].append(problem)
    return [group for group in groups.values() if len(group) > 1]


def place_of(problem: Problem, bank: Bank) -> str:
    """Such as `bank.csv, line 7`. A public set's problems have only their ids."""
    places = bank.places if isinstance(bank, FileBank) else {}
    return places.get(problem.id, f"problem {problem.id}")


def with_answer(problem: Problem, task: Task) -> Problem:
    """A word problem's equation gives its answer."""
    if problem.answer or not problem.equation:
        return problem
    return replace(problem, answer=task.parse([problem])["answer"][0].as_py())


def answers_conflict(group: Iterable[Problem], task: Task) -> bool:
    answers = dict.fromkeys(problem.answer for problem in group if problem.answer)
    return not all(task.is_equivalent(*pair) for pair in combinations(answers, 2))


def has_decimal_comma(answer: str) -> bool:
    """Whether an answer looks like `3,5`, `x = 1250,5` or `0,75 m`. The grader reads such a comma as a list's."""
    return _DECIMAL_COMMA.fullmatch(answer.strip("$ ")) is not None


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(fmean(listed), 2) if listed else None
