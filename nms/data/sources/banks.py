"""`data.source` to a bank of usable problems."""

import os
from collections import Counter
from pathlib import Path

from nms.config import DataParams, suggestion
from nms.data.files import read_bank
from nms.data.generator import generate
from nms.data.problem import Bank, Skipped
from nms.data.sources import PUBLIC_SETS
from nms.data.tasks import TASKS
from nms.errors import NMSError


def load_bank(data: DataParams, study_root: Path) -> Bank:
    """Every record of the source, as a problem that the task can score or as a skipped one."""
    source = _read_source(data, study_root)
    bank = Bank(skipped=source.skipped)
    for problem in source.problems:
        if reason := TASKS[data.task].fault_in(problem):
            bank.skipped.append(Skipped(f"{data.source}, problem {problem.id}", reason))
        else:
            bank.problems.append(problem)
    return bank


def own_bank(data: DataParams, study_root: Path) -> Bank | None:
    """The source as it is read, if it is the user's own file."""
    return _read_source(data, study_root) if Path(data.source).parts[:1] == ("data",) else None


def describe(bank: Bank, source: str) -> str:
    lines = [f"{source}: {len(bank.problems):,} problems read, {len(bank.skipped):,} records skipped."]
    first_place = {record.reason: record.place for record in reversed(bank.skipped)}
    for reason, count in Counter(record.reason for record in bank.skipped).most_common(10):
        lines.append(f"  {count:,} x {reason} (first: {first_place[reason]})")
    if pictures := [problem.id for problem in bank.problems if problem.needs_picture]:
        lines.append(f"  {len(pictures):,} problems seem to need a picture, which no model sees (first: {pictures[0]})")
    return "\n".join(lines)


def require_enough(bank: Bank, data: DataParams) -> None:
    if not bank.problems:
        raise NMSError(f"{data.source} holds no usable problem. Each needs a text and an answer.")
    share = len(bank.skipped) / (len(bank.skipped) + len(bank.problems))
    if share > data.max_skipped:
        raise NMSError(
            f"{share:.1%} of {data.source} is unusable, and data.max_skipped allows {data.max_skipped:.1%}. "
            "Mend the records listed in artifacts/skipped.jsonl, or allow more."
        )


def _read_source(data: DataParams, study_root: Path) -> Bank:
    if data.source == "generated":
        return Bank(generate(data.size, data.seed))
    if data.source in PUBLIC_SETS:
        return PUBLIC_SETS[data.source]()
    path = Path(data.source)
    if path.parts[:1] == ("data",) and ".." not in path.parts:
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
            f"data.source is {data.source}, but DVC sees changes only under the study's data/ folder. "
            f"Put the file there and write data/{path.name}."
        )
    hint = suggestion(data.source, ["generated", *PUBLIC_SETS])
    raise NMSError(f"data.source is {data.source}, which is no known set and no file under data/. {hint}")
