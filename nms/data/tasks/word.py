"""Word problems. A model writes an expression over the problem's quantities, which is then worked out exactly."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from nms.data.problem import Problem
from nms.data.tasks.base import NOTHING, PROBLEM_FIELDS, STRINGS, Answer, Row, fault_in_lengths, source_columns
from nms.data.words.cells import quantity_cells
from nms.data.words.parser import parse_dependencies
from nms.data.words.tokens import read_words
from nms.errors import NMSError
from nms.reading.equations.arithmetic import Value, evaluate, write_tree
from nms.reading.equations.prefix import from_prefix, to_prefix
from nms.reading.equations.solving import solve_equation, without_result
from nms.reading.numerals import write_number
from nms.reading.quantities import find_quantities

if TYPE_CHECKING:
    from nms.grading.grades import Grade

# Published work grades so, because gold answers are often rounded.
TOLERANCE = Fraction(1, 10_000)

_PLACES = pa.list_(pa.int32())
# `places` gives each quantity's token. `target` is empty if the equation is none that a model could write.
PROBLEM_SCHEMA = pa.schema([*PROBLEM_FIELDS, ("quantities", STRINGS), ("places", _PLACES)])
# A token's head, its relation to it and its part of speech; and the edges of the quantity cell graph.
GRAPH_SCHEMA = pa.schema(
    [("head", _PLACES), ("label", STRINGS), ("tag", STRINGS), ("cell_quantity", _PLACES), ("cell_word", _PLACES)]
)


class WordTask:
    needs_answers = False
    has_equations = True

    def check_source(self, problems: Sequence[Problem], source: str) -> str | None:
        if not any(problem.equation for problem in problems):
            raise NMSError(
                f"{source} has no equation column, so it is a formula task, and data.task is word. Name the column "
                "with data.columns.equation, or make a formula study with `nms init DIR --data FILE`."
            )
        doubts = [(problem.id, doubt) for problem in problems if (doubt := self._doubt_about(problem))]
        first = {doubt: problem_id for problem_id, doubt in reversed(doubts)}
        counts = Counter(doubt for _, doubt in doubts)
        return "\n".join(f"  {count:,} x {doubt} (first: {first[doubt]})" for doubt, count in counts.items()) or None

    def fault_in(self, problem: Problem) -> str | None:
        if fault := fault_in_lengths(problem):
            return fault
        if problem.answer:
            return "the answer is not one number" if value_of(problem.answer) is None else None
        return None if _answer_of(problem) else "there is no answer, and no equation that gives one"

    def parse(self, problems: Sequence[Problem]) -> pa.Table:
        return pa.Table.from_pylist([_problem_row(problem) for problem in problems], PROBLEM_SCHEMA)

    def graph(self, texts: Sequence[str]) -> pa.Table:
        readings = [read_words(text) for text in texts]
        parses = parse_dependencies([reading.words or [NOTHING] for reading in readings])
        rows = []
        for reading, parse in zip(readings, parses, strict=True):
            cells = quantity_cells(reading.tokens, reading.places, parse)
            edges = {"cell_quantity": [edge[0] for edge in cells], "cell_word": [edge[1] for edge in cells]}
            rows.append({"head": parse.heads, "label": parse.labels, "tag": parse.tags, **edges})
        return pa.Table.from_pylist(rows, GRAPH_SCHEMA)

    def output_of(self, answer: str) -> list[str]:
        return [] if (value := value_of(answer)) is None else [write_number(value)]

    def answer(self, problem: Row, output: Sequence[str]) -> Answer:
        try:
            expression = from_prefix(output, problem["quantities"])
            return Answer(write_number(evaluate(expression)), f"x = {write_tree(expression)}")
        except NMSError:
            return Answer("")

    def scored_tokens(self, problem: Row, answer: Answer) -> list[str]:
        return _target(answer.equation, problem["quantities"])

    def is_exact(self, gold: str, predicted: str) -> bool:
        right, given = value_of(gold), value_of(predicted)
        return right is not None and given is not None and abs(Fraction(right) - Fraction(given)) < TOLERANCE

    def is_equivalent(self, gold: str, predicted: str) -> bool:
        return self.is_exact(gold, predicted)

    def grade(self, gold: str, reply: str, question: str) -> "Grade":
        """Right is what `acc` counts. The grader only says what is amiss with the rest."""
        from nms.grading.grades import Grade
        from nms.grading.verdicts import grade  # SymPy loads slowly, and only grading needs it.

        if self.is_exact(gold, reply):
            return Grade("right", "This is the right number.")
        if (graded := grade(gold, reply, question)).verdict != "right":
            return graded
        if value_of(reply) is None:
            return Grade("wrong form", "Give the answer as one plain number.")
        return Grade("wrong", f"This is not within {float(TOLERANCE)} of the answer.")

    def _doubt_about(self, problem: Problem) -> str | None:
        row = _problem_row(problem)
        if not row["target"]:
            return "no equation that a model could write: such a problem is tested, but not learned from"
        if not self.is_exact(row["answer"], self.answer(row, row["target"]).text):
            return "the equation does not give the answer: the equation is learned, and the answer is graded"
        return None


def value_of(answer: str) -> Value | None:
    """The number in `8`, `25%`, `((5)/(8))`, `x = 8` or `8 apples`."""
    with suppress(NMSError):
        return solve_equation(answer)
    quantities = find_quantities(answer)
    # The one quantity of `\sqrt{2}` or `3\pi` is not its value.
    is_plain = not set(answer.replace("\\frac", "").replace("\\%", "").replace("\\$", "")) & set("\\^√π")
    return quantities[0] if len(quantities) == 1 and is_plain else None


def _answer_of(problem: Problem) -> str | None:
    with suppress(NMSError):
        return problem.answer or write_number(solve_equation(without_result(problem.equation or "")))
    return None


def _target(equation: str | None, quantities: Sequence[str]) -> list[str]:
    with suppress(NMSError):
        return to_prefix(without_result(equation or ""), quantities)
    return []


def _problem_row(problem: Problem) -> dict[str, Any]:
    reading = read_words(problem.text)
    return source_columns(problem) | {
        "answer": _answer_of(problem),
        "tokens": reading.tokens or [NOTHING],
        "target": _target(problem.equation, reading.quantities),
        "quantities": reading.quantities,
        "places": reading.places,
    }
