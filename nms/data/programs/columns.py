"""A search's outcomes as columns of a table of problems."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from nms.data.programs.search import cached_search
from nms.data.tables import side_by_side
from nms.programs import Outcome, Step
from nms.tex.answers import answer_tokens

# A problem has a hundred steps, so few problems are Python objects at a time.
CHUNK_SIZE = 200
OTHER_FORM_CREDIT = 0.125

_STEP = pa.struct(
    [("operation", pa.string()), ("arguments", pa.list_(pa.int32()))]
    + [(name, pa.string()) for name in ("kind", "answer", "line")]
    + [(name, pa.int32()) for name in ("piece", "part", "start", "end")]
)
_SCHEMA = pa.schema([("steps", pa.list_(_STEP)), ("limit", pa.string())])


def with_outcomes(problems: pa.Table, outcomes: Iterable[Outcome]) -> pa.Table:
    """Adds each problem's `steps`, and the `limit` that its search hit."""
    rows = ({"steps": outcome.steps, "limit": outcome.limit} for outcome in outcomes)
    chunks = iter(lambda: list(islice(rows, CHUNK_SIZE)), [])
    batches = [pa.RecordBatch.from_pylist(chunk, _SCHEMA) for chunk in chunks]
    return side_by_side(problems, pa.Table.from_batches(batches, _SCHEMA))


def with_programs(problems: pa.Table, cache: Path) -> pa.Table:
    """`with_outcomes` of a cached search. It reads nothing but the texts."""
    return with_outcomes(problems, cached_search(problems["text"].to_pylist(), cache))


def with_marks(problems: pa.Table) -> pa.Table:
    """Adds `credit`: for each step, 1 if its answer is right, and 0 if it is wrong or in the wrong form.

    Where some step writes the answer just as the key does, other right ones get less, since `acc` counts that form.
    """
    credits = map(_credits, steps_of(problems), problems["answer"].to_pylist(), problems["text"].to_pylist())
    return problems.append_column("credit", pa.array(list(credits), pa.list_(pa.float32())))


def _credits(steps: list[Step], gold: str, question: str) -> list[float]:
    from nms.grading.marking import is_right  # SymPy loads slowly, and only marking needs it.

    right = {step.answer for step in steps if step.answer and is_right(gold, step.answer, question)}
    exact = {answer for answer in right if answer and answer_tokens(answer) == answer_tokens(gold)} or right
    return [1.0 if step.answer in exact else OTHER_FORM_CREDIT if step.answer in right else 0.0 for step in steps]


def steps_of(problems: pa.Table) -> Iterator[list[Step]]:
    for chunk in problems.select(["steps"]).to_batches(CHUNK_SIZE):
        fields = (field.to_pylist() for field in chunk["steps"].flatten().flatten())
        steps = (Step(operation, tuple(arguments), *rest) for operation, arguments, *rest in zip(*fields, strict=True))
        for length in pc.list_value_length(chunk["steps"]).to_pylist():
            yield list(islice(steps, length))


def describe_search(marked: pa.Table) -> str:
    solved = sum(map(any, marked["credit"].to_pylist()))
    limits = Counter(marked["limit"].drop_null().to_pylist())
    hit = ", ".join(f"{name} {count:,}" for name, count in sorted(limits.items())) or "none"
    return f"A program gives the answer of {solved:,} of {len(marked):,} problems. Limits hit: {hit}."
