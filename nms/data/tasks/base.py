"""A task owns tokenising, targets, turning a model's output into an answer, and grading."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import pyarrow as pa

from nms.data.problem import Problem
from nms.tex.limits import fault_in_text

if TYPE_CHECKING:
    from nms.grading.grades import Grade

# Stands for a text with nothing to read, such as a drawing alone.
NOTHING = "<nothing>"

# Well above the public sets.
MAX_ANSWER_LENGTH = 1_000

STRINGS = pa.list_(pa.string())
SOURCE_FIELDS = [
    (name, pa.string()) for name in ("id", "text", "answer", "concept", "equation", "part", "annotation", "source")
]
# `tokens` is what a model reads, and `target` what it should write. A task may add columns.
PROBLEM_FIELDS = [*SOURCE_FIELDS, ("fold", pa.int32()), ("tokens", STRINGS), ("target", STRINGS)]
# What a model must not see of a test problem.
SOLUTION_COLUMNS = ("answer", "equation", "annotation", "target")

# A row of the table that `Task.parse` makes.
Row = Mapping[str, Any]


class Answer(NamedTuple):
    """A model's best guess. `text` is empty if it has none.

    A model that computes also gives its `source`, the `candidates` that the programs it ran gave, its `reading` of the
    question, and the letter of a multiple-choice `option`. Its `doubt` is a lower-case clause with no final stop,
    such as "the result is not proved", when the guess must not be given whatever its confidence.
    """

    text: str
    equation: str | None = None
    steps: tuple[str, ...] = ()
    source: str | None = None
    candidates: tuple[str, ...] = ()
    reading: str = ""
    option: str = ""
    doubt: str = ""
    unit: str = ""


# The fields of `Answer` that only a model with programs fills.
PROGRAM_FIELDS = ("steps", "source", "candidates", "reading", "option")


class Task(Protocol):
    # Whether a file must have an answer column, or another column can give the answers.
    needs_answers: bool
    # Whether results have the column `acc_equation`.
    has_equations: bool

    def check_source(self, problems: Sequence[Problem], source: str) -> str | None:
        """Raises if the problems are of another task. May return a remark for the user."""

    def fault_in(self, problem: Problem) -> str | None:
        """Why the problem cannot be scored, if it cannot."""

    def parse(self, problems: Sequence[Problem]) -> pa.Table:
        """A row for each problem, with PROBLEM_FIELDS."""

    def graph(self, texts: Sequence[str]) -> pa.Table:
        """A row for each text, with the structure that some models read."""

    def output_of(self, answer: str) -> list[str]:
        """The output tokens that give this answer to any problem."""

    def answer(self, problem: Row, output: Sequence[str]) -> Answer:
        """What a model's output tokens stand for."""

    def scored_tokens(self, problem: Row, answer: Answer) -> list[str]:
        """What BLEU and ROUGE compare with the problem's `target`."""

    def is_exact(self, gold: str, predicted: str) -> bool:
        """Decides `acc`."""

    def is_equivalent(self, gold: str, predicted: str) -> bool:
        """Decides `acc_equivalent`."""

    def grade(self, gold: str, reply: str, question: str) -> "Grade":
        """Decides `acc_right`. A formula problem's reply may hold more than the answer."""


def source_columns(problem: Problem) -> dict[str, Any]:
    return {name: getattr(problem, name) for name, _ in SOURCE_FIELDS} | {"fold": problem.fold}


def fault_in_lengths(problem: Problem) -> str | None:
    if len(problem.answer or "") > MAX_ANSWER_LENGTH:
        return f"the answer has over {MAX_ANSWER_LENGTH:,} characters"
    return fault_in_text(problem.text)
