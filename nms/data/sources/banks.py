"""`data.source` to a bank of usable problems."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from nms.config import DataParams, suggestion
from nms.data.files import read_bank
from nms.data.generator import BASIC_TYPES, generate
from nms.data.problem import Bank, Problem, Skipped
from nms.data.sources import PUBLIC_SETS
from nms.data.structure import structure_problems
from nms.data.tasks import TASKS
from nms.errors import NMSError
from nms.tex.answers import answer_tokens

_TOO_LONG = "the answer has more tokens than data.longest_answer"
GENERATED: dict[str, Callable[[int, int], list[Problem]]] = {
    "generated": generate,
    "generated-basic": partial(generate, types=BASIC_TYPES),
    "generated-structure": structure_problems,
}


def load_bank(name: str, data: DataParams, study_root: Path) -> Bank:
    """Every record of a source, as a problem that the task can score or as a skipped one.

    Among several sources, a problem keeps the name of its own, which also leads its id.
    """
    source = read_source(name, data, study_root)
    bank = Bank(skipped=source.skipped)
    for problem in source.problems:
        if reason := TASKS[data.task].fault_in(problem):
            bank.skipped.append(Skipped(f"{name}, problem {problem.id}", reason))
        elif data.longest_answer and len(answer_tokens(problem.answer or "")) > data.longest_answer:
            bank.skipped.append(Skipped(f"{name}, problem {problem.id}", _TOO_LONG))
        elif isinstance(data.source, str):
            bank.problems.append(problem)
        else:
            bank.problems.append(replace(problem, id=f"{name}:{problem.id}", source=name))
    return bank


def own_bank(data: DataParams, study_root: Path) -> Bank | None:
    """The source as it is read, if it is the user's own file."""
    is_file = isinstance(data.source, str) and _is_file(data.source)
    return read_source(data.names[0], data, study_root) if is_file else None


def _is_file(name: str) -> bool:
    return Path(name).parts[:1] == ("data",)


def describe(bank: Bank, source: str) -> str:
    lines = [f"{source}: {len(bank.problems):,} problems read, {len(bank.skipped):,} records skipped."]
    first_place = {record.reason: record.place for record in reversed(bank.skipped)}
    for reason, count in Counter(record.reason for record in bank.skipped).most_common(10):
        lines.append(f"  {count:,} x {reason} (first: {first_place[reason]})")
    if pictures := [problem.id for problem in bank.problems if problem.needs_picture]:
        lines.append(f"  {len(pictures):,} problems seem to need a picture, which no model sees (first: {pictures[0]})")
    return "\n".join(lines)


def require_enough(bank: Bank, name: str, data: DataParams) -> None:
    if not bank.problems:
        raise NMSError(f"{name} holds no usable problem. Each needs a text and an answer.")
    share = sum(record.reason != _TOO_LONG for record in bank.skipped) / (len(bank.skipped) + len(bank.problems))
    if share > data.max_skipped and name not in PUBLIC_SETS:  # Nobody can mend those.
        raise NMSError(
            f"{share:.1%} of {name} is unusable, and data.max_skipped allows {data.max_skipped:.1%}. "
            "Mend the records listed in artifacts/skipped.jsonl, or allow more."
        )


def read_source(name: str, data: DataParams, study_root: Path) -> Bank:
    if name in GENERATED:
        return Bank(GENERATED[name](data.size, data.seed))
    if name in PUBLIC_SETS:
        return PUBLIC_SETS[name]()
    path = Path(name)
    if _is_file(name) and ".." not in path.parts:
        if "DVC_EXP_NAME" in os.environ and not (study_root / path).exists():
            raise NMSError(
                f"{path} does not exist in this experiment. A queued one sees only tracked files: "
                f"run `dvc add {path}` and `git add {path}.dvc` first."
            )
        columns = data.columns.model_dump(exclude_none=True)
        return read_bank(
            study_root / path, columns, need_answers=TASKS[data.task].needs_answers, encoding=data.encoding
        )
    if path.suffix:
        raise NMSError(
            f"data.source names {name}, but DVC sees changes only under the study's data/ folder. "
            f"Put the file there and write data/{path.name}."
        )
    hint = suggestion(name, [*GENERATED, *PUBLIC_SETS])
    raise NMSError(f"data.source names {name}, which is no known set and no file under data/. {hint}")
