"""Fits a new study to the user's own problem bank."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import pyarrow as pa

from nms.config import DataParams, SplitParams
from nms.data.files import read_bank
from nms.data.files.bank import FileBank
from nms.data.files.columns import Chosen
from nms.data.problem import Problem, Skipped
from nms.data.sources.banks import describe
from nms.data.splits import make_split
from nms.data.tasks import TASKS
from nms.data.words.parser import has_parsers
from nms.errors import NMSError
from nms.evaluation.inspection import task_of
from nms.workflow.project.data_files import JOINED
from nms.workflow.project.fitting import SMALL, settings_for

_SAMPLE_SIZE = 200
_SEEDS_TRIED = 50


class Choice(NamedTuple):
    study: str
    changes: dict[str, Any]  # to that study's parameters
    findings: str
    size: int = 0  # of the usable problems
    tokens: float = 0.0  # their mean length


def choose_study(bank_path: Path, columns: Chosen, encoding: str | None, study: str | None = None) -> Choice:
    """A `study` that is named keeps its own settings. Otherwise they are fitted to the bank."""
    task, bank, reason = _read(bank_path, columns, encoding)
    _require_every_link(bank_path, bank)
    problems = bank.problems
    changes = {} if study else settings_for(task, len(problems), has_parsers())
    data = changes.setdefault("data", {})
    data |= {"source": f"data/{bank_path.resolve().name}", "columns": dict(columns), "encoding": encoding}
    findings = [describe(bank, bank_path.name), reason]

    if (skipped := len(bank.skipped) / (len(bank.skipped) + len(problems))) > DataParams().max_skipped:
        data["max_skipped"] = math.ceil(100 * skipped) / 100
        findings.append(f"{skipped:.0%} of it is skipped, and data.max_skipped is set to allow that.")
    parts = {problem.part for problem in problems}
    if None not in parts and {"train", "test"} <= parts:
        changes.setdefault("split", {})["names"] = ["official"]
        findings.append("Its own split is used.")
    elif parts != {None}:
        findings.append("Its own split is not used, since it lacks train or test, or a place for every problem.")

    seed = 0 if study else _seed_that_fills_every_part(problems, changes["split"])
    if seed is None:
        findings.append("It is too small to give training, validation and test problems. Add some before `nms run`.")
    elif len(problems) < SMALL:
        findings.append("With so few problems, expect weak models and noisy scores. Some thousands do much better.")
    if seed:
        changes["split"]["seed"] = seed

    sample = problems[:: max(1, len(problems) // _SAMPLE_SIZE)]
    tokens = fmean(map(len, TASKS[task].parse(sample)["tokens"].to_pylist()))
    study = study or {"formula": "default", "word": "words"}[task]
    return Choice(study, changes, "\n".join(findings), len(problems), tokens)


def _read(path: Path, columns: Chosen, encoding: str | None) -> tuple[str, FileBank, str]:
    """The task, the bank as a run of that task reads it, and why it is that task."""
    found = read_bank(path, columns, need_answers=False, encoding=encoding)
    reason = "It has no equation column"
    if task_of(found.problems) == "word":
        bank = _usable(found, "word")
        if "equation" in columns or 2 * len(bank.problems) >= sum(bool(problem.answer) for problem in found.problems):
            does = "models write an equation, which is solved"
            return "word", _not_empty(bank, path), f"It has an equation column, so it is a word task: {does}."
        reason = "Most of its answers are not one number"
    bank = _usable(read_bank(path, columns, encoding=encoding), "formula")
    return "formula", _not_empty(bank, path), f"{reason}, so it is a formula task: models give the answer itself."


def _require_every_link(path: Path, bank: FileBank) -> None:
    """A folder may pass over a file, but one that was named on the command line must give problems."""
    places = list(bank.places.values())
    for link in filter(Path.is_symlink, path.iterdir() if path.name == JOINED and path.is_dir() else ()):
        name = f"{path.name}/{link.name}"
        if not any(place.startswith(name) for place in places):
            reasons = (record.reason for record in bank.skipped if record.place.startswith(name))
            reason = next(reasons, "a folder of banks passes over files of such a name")
            raise NMSError(f"{link.resolve()} gives no problem: {reason}. Mend it, or leave it out.")


def _usable(found: FileBank, task: str) -> FileBank:
    faults = [(problem, TASKS[task].fault_in(problem)) for problem in found.problems]
    skipped = [Skipped(found.places[problem.id], fault) for problem, fault in faults if fault]
    return replace(found, problems=[each for each, fault in faults if not fault], skipped=found.skipped + skipped)


def _not_empty(bank: FileBank, path: Path) -> FileBank:
    if not bank.problems:
        raise NMSError(f"{describe(bank, path.name)}\nMend these, so that it holds problems to learn from.")
    return bank


def _seed_that_fills_every_part(problems: Sequence[Problem], split: dict[str, Any]) -> int | None:
    """Problems are placed by a hash, which may leave a small bank no validation or test problem."""
    table = pa.table({name: [getattr(each, name) for each in problems] for name in ("id", "text", "part")})
    for seed in range(_SEEDS_TRIED):
        try:
            make_split(table, str(split["names"][0]), SplitParams(seed=seed, validation=split["validation"]))
        except NMSError:
            continue
        return seed
    return None
