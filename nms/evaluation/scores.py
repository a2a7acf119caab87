"""Grades every row of one split."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nms.config import fold_of
from nms.data.files.predictions import PredictionFile, read_predictions
from nms.data.neighbours import NeighbourIndex
from nms.data.problem import Problem
from nms.data.sources.banks import own_bank
from nms.data.splits import read_parts
from nms.data.tables import read_table, rows_of
from nms.data.tasks import TASKS
from nms.data.tasks.base import PROGRAM_FIELDS, Answer, Row
from nms.errors import NMSError
from nms.evaluation.external import grade_predictions
from nms.evaluation.grading import Grader, summarise
from nms.evaluation.matching import Matching, in_the_way_of, match
from nms.evaluation.tallies import grouped
from nms.storage import digest_of_files, digest_of_value, read_json, write_json, write_json_lines
from nms.study import Cell, Study

# A cell, its graded predictions, and its scores.
_Scored = tuple[Cell, list[dict[str, Any]], dict[str, Any]]


def score_split(study: Study, split: str, folder: Path) -> None:
    """Writes `scores.json`, and each row's graded predictions, into `folder`."""
    train, test = read_parts(study, split, "train", "test", graphs=False)
    cosines = NeighbourIndex(train["tokens"]).nearest(test["tokens"])[1].tolist()
    problems = test.drop_columns("tokens").to_pylist()

    seen, novel_below = _seen(study, split), study.params.evaluate.novel_below

    rows = []
    for kind in (_trained, _external):
        for cell, graded, scores in kind(study, split, problems, cosines):
            if seen:
                graded = [record for record in graded if record["id"] not in seen]
                scores |= summarise(graded, novel_below) | {"n_seen": len(seen)}
            if sources := grouped([record for record in graded if "set" in record], "set"):
                scores["sources"] = {name: summarise(own, novel_below) for name, own in sources.items()}
            write_json_lines(folder / study.graded(cell).name, graded)
            rows.append(vars(cell) | scores)
    sizes = {part: len(set(ids)) for part, ids in read_json(study.split(split)).items()}
    sizes["test"] -= len(seen)
    facts = {"data": digest_of_files(study.problems), "sizes": sizes, "novel_below": novel_below}
    write_json(folder / "scores.json", facts | {"rows": rows})


def _seen(study: Study, split: str) -> set[str]:
    """The test problems that the ready model learned from. No row is scored on them, so that all can be compared."""
    runs = [read_json(study.run(cell) / "predictions.json") for cell in study.cells(split)]
    seen = {name for run in runs for name, is_seen in zip(run["id"], run.get("seen", ()), strict=False) if is_seen}
    if len(seen) == len(runs[0]["id"]):
        raise NMSError(f"The ready model learned from every test problem of split {split}. Take its rows out of grid.")
    return seen


def read_external_files(study: Study) -> dict[str, PredictionFile]:
    """The files of `evaluate.external`, by their rows' names."""
    data = study.params.data
    columns, equations = data.columns.model_dump(exclude_none=True), TASKS[data.task].has_equations
    return {
        name: read_predictions(study.root / path, columns, equations=equations, encoding=data.encoding)
        for name, path in study.params.evaluate.external.items()
    }


def _trained(study: Study, split: str, problems: Sequence[Row], cosines: list[float]) -> Iterator[_Scored]:
    grader = Grader(TASKS[study.params.data.task])
    for cell in study.cells(split):
        predictions = read_json(study.run(cell) / "predictions.json")
        if predictions["id"] != [problem["id"] for problem in problems]:
            raise NMSError(f"{study.run(cell)} answers other problems than split {split} tests. Run `dvc repro`.")
        graded = []
        for number, (problem, cosine) in enumerate(zip(problems, cosines, strict=True)):
            own = {name: column[number] for name, column in predictions.items()}
            answer = Answer(own["answer"], own["equation"], **{key: own[key] for key in PROGRAM_FIELDS if key in own})
            # A run of the first release does not say where its model declines.
            decision = {"answered": not own["caution"], "caution": own["caution"]} if "caution" in own else {}
            graded.append(grader.record(problem, answer, own["confidence"], cosine) | decision)
        scores = summarise(graded, study.params.evaluate.novel_below)
        if (converged := read_json(study.run(cell) / "run.json").get("converged")) is not None:
            scores["converged"] = converged
        yield cell, graded, {"run": digest_of_files(study.run(cell))} | scores


def _external(study: Study, split: str, problems: Sequence[Row], cosines: list[float]) -> Iterator[_Scored]:
    params = study.params
    if not params.evaluate.external:
        return
    bank = [Problem(**row) for row in rows_of(read_table(study.problems, ["id", "text"]))]
    tested = {problem["id"] for problem in problems}
    source_bank = own_bank(params.data, study.root)
    for name, file in read_external_files(study).items():
        file = in_the_way_of(source_bank, file) if source_bank else file
        # Folds have equal sizes, so one fold's answers would pass for every other's.
        matching = _one_each(match(file, bank, tested, order_of_tested=fold_of(split) is None))
        outcome = grade_predictions(
            file, matching, problems, cosines, TASKS[params.data.task], params.evaluate.novel_below
        )
        source = {"run": digest_of_value(outcome.graded), "file": params.evaluate.external[name]}
        scores = source | outcome.scores | {"remarks": outcome.remarks}
        yield Cell(name, split, params.grid.seeds[0]), outcome.graded, scores


def _one_each(matching: Matching) -> Matching:
    """The report's paired tests need one answer a problem."""
    for name, rows in matching.predictions.items():
        if len({(row.answer, row.equation) for row in rows}) > 1:
            raise NMSError(
                f"{rows[-1].place} gives problem {name} a second prediction, and a study's row takes one. "
                "Keep one a problem, or score the samples with `nms score`."
            )
    return replace(matching, predictions={name: rows[:1] for name, rows in matching.predictions.items()})
