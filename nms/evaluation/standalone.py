"""Scores a file of predictions against a bank, outside a study."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from nms.config import EvaluateParams
from nms.data.files.predictions import PredictionFile
from nms.data.problem import Bank, Problem
from nms.data.tables import in_chunks
from nms.data.tasks.base import Task
from nms.errors import NMSError
from nms.evaluation.external import Outcome, grade_predictions
from nms.evaluation.matching import in_the_way_of, match
from nms.evaluation.wording import counted, some
from nms.storage import read_json
from nms.tex.limits import fault_in_text


def score_file(
    gold: Bank,
    file: PredictionFile,
    task: Task,
    *,
    train: Sequence[Problem] | None = None,
    only_listed: bool = False,
    novel_below: float | None = None,
) -> Outcome:
    """Over the bank's test problems if it has a split, or else over all; with `only_listed`, over the file's."""
    tested = [problem for problem in gold.problems if problem.part == "test"] or gold.problems
    matching = match(in_the_way_of(gold, file), gold.problems, {problem.id for problem in tested})
    if only_listed:
        tested = [problem for problem in gold.problems if problem.id in matching.predictions]
    ids = {problem.id for problem in tested}

    left_out = [f"{record.place}: {record.reason}" for record in gold.skipped]
    faults = {problem.id: fault for problem in tested if (fault := task.fault_in(problem))}
    left_out += [f"problem {name}: {fault}" for name, fault in faults.items()]
    if len(faults) == len(tested):
        raise NMSError(f"No gold problem can be scored ({some(left_out)}). Each needs a text and an answer.")
    remarks = [f"Left out {counted(left_out, 'gold record')}: {some(left_out)}."] if left_out else []
    if gold.skipped and matching.matched_by == "order":
        remarks.append("The order holds only if gold records that could not be read have no prediction. Add ids.")
    if others := [name for name in matching.predictions if name not in ids]:
        remarks.append(f"Left out {counted(others, 'prediction')} for problems outside the test part: {some(others)}.")

    table = _parsed([problem for problem in tested if problem.id not in faults], task)
    problems = table.drop_columns("tokens").to_pylist()
    samples = [matching.predictions.get(problem["id"]) for problem in problems]
    cosines = [rows[0].cosine if rows else None for rows in samples]
    if train is not None or None in cosines:
        own = [problem for problem in gold.problems if problem.part == "train" and problem.id not in ids]
        cosines = _cosines(own if train is None else train, table, task)
    threshold = EvaluateParams().novel_below if novel_below is None else novel_below
    outcome = grade_predictions(file, matching, problems, cosines, task, threshold)
    return replace(outcome, remarks=remarks + outcome.remarks)


def training_problems(bank: Bank, name: str) -> list[Problem]:
    """A bank's training part, or all of it if it has no split."""
    if problems := [problem for problem in bank.problems if problem.part in (None, "train")]:
        return problems
    raise NMSError(f"{name} has a split, but no problem in its train part. Name the training problems.")


def threshold_of_study(path: Path, file: PredictionFile) -> float | None:
    """`evaluate.novel_below` if the file is a study's own and whole, and so lists exactly its test problems."""
    beside = path.parent / "scores.json"
    if "cosine" not in file.columns or not beside.is_file():
        return None
    try:
        scores = read_json(beside)
    except NMSError:
        return None
    is_whole = scores["sizes"]["test"] == len(file.rows)
    return scores.get("novel_below", EvaluateParams().novel_below) if is_whole else None


def _parsed(problems: Sequence[Problem], task: Task) -> pa.Table:
    return pa.concat_tables(in_chunks(task.parse, problems))


def _cosines(train: Sequence[Problem], tested: pa.Table, task: Task) -> list[float | None]:
    train = [problem for problem in train if not fault_in_text(problem.text)]
    if not train:
        return [None] * len(tested)
    from nms.data.neighbours import NeighbourIndex  # Numba and scikit-learn load slowly.

    return NeighbourIndex(_parsed(train, task)["tokens"]).nearest(tested["tokens"])[1].tolist()
