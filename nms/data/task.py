"""A task owns tokenising, targets, turning a model's output into an answer, and grading."""

from collections.abc import Sequence
from typing import Literal, Protocol

import pyarrow as pa

from nms.data.problem import Problem
from nms.tex.answers import answer_tokens, join_tokens
from nms.tex.graph import ATTRIBUTES, RELATIONS, ROLES, graph_of
from nms.tex.segments import segment
from nms.tex.tokens import tex_tokens, word_tokens

# A problem's two token sequences, named as their columns: formulas as raw TeX, or as graph nodes.
Reading = Literal["tex", "graph"]
READINGS: tuple[Reading, ...] = ("tex", "graph")

# Keeps the variable `a` apart from the word "a".
FORMULA_MARK = "f:"
# Stands for a text with nothing to read, such as a drawing alone.
NOTHING = "<nothing>"

# Well above the public sets, and low enough for 16-bit node numbers.
MAX_TEXT_LENGTH = 10_000
MAX_ANSWER_LENGTH = 1_000

_TOKENS = pa.list_(pa.string())
PROBLEM_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("id", "text", "answer", "concept", "part")]
    + [("tex", _TOKENS), ("target", _TOKENS)]
)
GRAPH_SCHEMA = pa.schema(
    [("graph", _TOKENS)]
    + [(name, pa.list_(pa.uint8())) for name in ("attribute", "role", "relation")]
    + [(name, pa.list_(pa.uint16())) for name in ("sender", "receiver")]
)

_ATTRIBUTE_IDS, _ROLE_IDS, _RELATION_IDS = (
    {name: index for index, name in enumerate(names)} for names in (ATTRIBUTES, ROLES, RELATIONS)
)


class Task(Protocol):
    def fault_in(self, problem: Problem) -> str | None:
        """Why the problem cannot be trained on or scored, if it cannot."""

    def parse(self, problems: Sequence[Problem]) -> pa.Table:
        """A row of PROBLEM_SCHEMA for each problem."""

    def graph(self, texts: Sequence[str]) -> pa.Table:
        """A row of GRAPH_SCHEMA for each text."""

    def answer(self, output: Sequence[str]) -> str:
        """The answer that a model's output tokens stand for."""

    def is_exact(self, gold: str, predicted: str) -> bool:
        """Decides `acc`."""

    def is_equivalent(self, gold: str, predicted: str) -> bool:
        """Decides `acc_equivalent`."""


class FormulaTask:
    """Problems with TeX formulas. A model writes the answer itself, token by token."""

    def fault_in(self, problem: Problem) -> str | None:
        if len(problem.text) > MAX_TEXT_LENGTH:
            return f"the text has over {MAX_TEXT_LENGTH:,} characters"
        if len(problem.answer or "") > MAX_ANSWER_LENGTH:
            return f"the answer has over {MAX_ANSWER_LENGTH:,} characters"
        return None if answer_tokens(problem.answer or "") else "the answer is empty"

    def parse(self, problems: Sequence[Problem]) -> pa.Table:
        rows = [
            {
                "id": problem.id,
                "text": problem.text,
                "answer": problem.answer,
                "concept": problem.concept,
                "part": problem.part,
                "tex": _tex_reading(problem.text),
                "target": answer_tokens(problem.answer or ""),
            }
            for problem in problems
        ]
        return pa.Table.from_pylist(rows, PROBLEM_SCHEMA)

    def graph(self, texts: Sequence[str]) -> pa.Table:
        return pa.Table.from_pylist([_graph_row(text) for text in texts], GRAPH_SCHEMA)

    def answer(self, output: Sequence[str]) -> str:
        return join_tokens(list(output))

    def is_exact(self, gold: str, predicted: str) -> bool:
        return answer_tokens(gold) == answer_tokens(predicted)

    def is_equivalent(self, gold: str, predicted: str) -> bool:
        from nms.algebra.equivalence import equivalent  # SymPy loads slowly, and only grading needs it.

        return equivalent(gold, predicted)


TASKS: dict[str, Task] = {"formula": FormulaTask()}


def _tex_reading(text: str) -> list[str]:
    tokens: list[str] = []
    for piece, is_formula in segment(text):
        tokens += [FORMULA_MARK + token for token in tex_tokens(piece)] if is_formula else word_tokens(piece)
    return tokens or [NOTHING]


def _graph_row(text: str) -> dict[str, Sequence[str] | Sequence[int]]:
    segments = segment(text)
    graph = graph_of([piece for piece, is_formula in segments if is_formula])
    sizes = iter(graph.sizes)
    tokens: list[str] = []
    start = 0
    for piece, is_formula in segments:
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
