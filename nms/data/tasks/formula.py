"""Problems with TeX formulas. A model writes the answer itself, token by token."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyarrow as pa

from nms.data.problem import Problem
from nms.data.tasks.base import NOTHING, PROBLEM_FIELDS, STRINGS, Answer, Row, fault_in_lengths, source_columns
from nms.data.vocabulary import FORMULA_MARK
from nms.tex.answers import answer_tokens, join_tokens
from nms.tex.graph import ATTRIBUTES, RELATIONS, ROLES, graph_of
from nms.tex.segments import Segment, segment
from nms.tex.tokens import tex_tokens, word_tokens

if TYPE_CHECKING:
    from nms.grading.grades import Grade

# `tokens` has formulas as raw TeX, and `graph` has them as nodes.
PROBLEM_SCHEMA = pa.schema(PROBLEM_FIELDS)
GRAPH_SCHEMA = pa.schema(
    [("graph", STRINGS)]
    + [(name, pa.list_(pa.uint8())) for name in ("attribute", "role", "relation")]
    + [(name, pa.list_(pa.uint16())) for name in ("sender", "receiver")]
)

_ATTRIBUTE_IDS, _ROLE_IDS, _RELATION_IDS = (
    {name: index for index, name in enumerate(names)} for names in (ATTRIBUTES, ROLES, RELATIONS)
)


class FormulaTask:
    needs_answers = True
    has_equations = False

    def check_source(self, problems: Sequence[Problem], source: str) -> str | None:
        return None

    def fault_in(self, problem: Problem) -> str | None:
        return fault_in_lengths(problem) or (None if answer_tokens(problem.answer or "") else "the answer is empty")

    def parse(self, problems: Sequence[Problem]) -> pa.Table:
        rows = [
            source_columns(problem)
            | {"annotation": problem.annotation or (problem.equation and f"equation: {problem.equation}")}
            | {"tokens": tex_reading(segment(problem.text)), "target": answer_tokens(problem.answer or "")}
            for problem in problems
        ]
        return pa.Table.from_pylist(rows, PROBLEM_SCHEMA)

    def graph(self, texts: Sequence[str]) -> pa.Table:
        return pa.Table.from_pylist([graph_row(segment(text)) for text in texts], GRAPH_SCHEMA)

    def output_of(self, answer: str) -> list[str]:
        return answer_tokens(answer)

    def answer(self, problem: Row, output: Sequence[str]) -> Answer:
        return Answer(join_tokens(output))

    def scored_tokens(self, problem: Row, answer: Answer) -> list[str]:
        return answer_tokens(answer.text)

    def is_exact(self, gold: str, predicted: str) -> bool:
        return answer_tokens(gold) == answer_tokens(predicted)

    def is_equivalent(self, gold: str, predicted: str) -> bool:
        from nms.grading.equivalence import equivalent  # SymPy loads slowly, and only grading needs it.

        return equivalent(gold, predicted)

    def grade(self, gold: str, reply: str, question: str) -> "Grade":
        from nms.grading.verdicts import grade

        return grade(gold, reply, question)


def tex_reading(pieces: Sequence[Segment]) -> list[str]:
    """The `tokens` column of a text that is cut into these pieces."""
    tokens: list[str] = []
    for piece, is_formula in pieces:
        tokens += [FORMULA_MARK + token for token in tex_tokens(piece)] if is_formula else word_tokens(piece)
    return tokens or [NOTHING]


def graph_row(pieces: Sequence[Segment]) -> dict[str, Sequence[str] | Sequence[int]]:
    """The row of `GRAPH_SCHEMA` of a text that is cut into these pieces."""
    graph = graph_of([piece for piece, is_formula in pieces if is_formula])
    sizes = iter(graph.sizes)
    tokens: list[str] = []
    start = 0
    for piece, is_formula in pieces:
        if is_formula:
            end = start + next(sizes)
            tokens += [FORMULA_MARK + node.content for node in graph.nodes[start:end]]
            start = end
        else:
            tokens += word_tokens(piece)
    return {
        "graph": tokens or [NOTHING],
        "attribute": [_ATTRIBUTE_IDS[node.attribute] for node in graph.nodes],
        "role": [_ROLE_IDS[node.role] for node in graph.nodes],
        "sender": [edge[0] for edge in graph.edges],
        "receiver": [edge[1] for edge in graph.edges],
        "relation": [_RELATION_IDS[edge[2]] for edge in graph.edges],
    }
