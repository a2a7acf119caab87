"""Grades another system's answers, for `nms score` and for a study's table alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from nms.algebra.equations import solve_equation
from nms.algebra.numerals import write_number
from nms.algebra.quantities import find_quantities
from nms.data.files.choices import resolve_like
from nms.data.files.dates import turned_into_date
from nms.data.files.decimals import Commas, asks_for_several, with_points
from nms.data.files.predictions import Prediction, PredictionFile
from nms.data.tasks.base import Answer, Row, Task
from nms.errors import NMSError
from nms.evaluation.bank_statistics import has_decimal_comma
from nms.evaluation.grading import Grader, summarise
from nms.evaluation.matching import Matching
from nms.evaluation.wording import counted, some
from nms.grading.equivalence import equivalent

# Of a word problem, these compare equations.
_EQUATION_METRICS = ("acc_equation", "bleu", "rouge")


@dataclass(frozen=True)
class Outcome:
    scores: dict[str, Any]
    graded: list[dict[str, Any]]
    missing: list[str]  # the ids of the problems with no prediction, or an empty one
    remarks: list[str]


def grade_predictions(
    file: PredictionFile,
    matching: Matching,
    problems: Sequence[Row],
    cosines: Sequence[float | None],
    task: Task,
    novel_below: float,
) -> Outcome:
    """`problems` are the tested ones as `task.parse` gives them, each with its cosine to the training problems."""
    if not any(problem["id"] in matching.predictions for problem in problems):
        raise NMSError(
            f"{file.name} answers none of the {counted(problems, 'test problem')} "
            f"({some([problem['id'] for problem in problems])}). Add predictions for them."
        )
    rows = [matching.predictions.get(problem["id"], Prediction(file.name)) for problem in problems]
    answers = [_answer(row, problem, task) for row, problem in zip(rows, problems, strict=True)]
    grader = Grader(task)
    graded = [
        grader.record(problem, answer, None, cosine)
        for problem, answer, cosine in zip(problems, answers, cosines, strict=True)
    ]
    missing = [each["id"] for each, row in zip(graded, rows, strict=True) if not (row.answer or row.equation)]
    scores: dict[str, Any] = summarise(graded, novel_below)
    if task.has_equations and "equation" not in file.columns and not any(answer.equation for answer in answers):
        scores |= dict.fromkeys(_EQUATION_METRICS)
    scores |= {"n_missing": len(missing), "matched_by": matching.matched_by}
    return Outcome(scores, graded, missing, matching.remarks + _remarks(file, graded))


def _answer(row: Prediction, problem: Row, task: Task) -> Answer:
    row = replace(row, answer=_with_decimals(row, problem), equation=with_points(row.equation, row.commas))
    text = resolve_like(problem["answer"], row.answer, problem["text"])
    if not task.has_equations:
        return Answer(text)
    if row.equation:
        return Answer(text or _solution(row.equation), row.equation)
    # The prediction is an equation, and not just `x = 5`.
    if "=" in text and len(find_quantities(text)) > 1 and (solution := _solution(text)):
        return Answer(solution, text)
    return Answer(text)


def _with_decimals(row: Prediction, problem: Row) -> str:
    """Where its own file leaves a prediction's comma open, the key settles it."""
    key, decimal = problem["answer"], with_points(row.answer)
    if decimal == row.answer or row.commas is Commas.LISTS:
        return row.answer
    if row.commas.are_decimal and has_decimal_comma(key) and not asks_for_several(problem["text"]):
        raise NMSError(
            f"{row.place}: {row.answer} seems to have a decimal comma, but the key {key} of problem {problem['id']} is "
            "read as a list. In both files, write a decimal as 2.5, and a list as 2, 5 with a space."
        )
    if row.commas is Commas.DECIMAL:
        # A point before three digits may be the key's own, from a system that ignores the file's custom.
        return row.answer if "," not in row.answer and equivalent(key, row.answer) else decimal
    readings = (decimal, row.answer) if row.commas.are_decimal else (row.answer, decimal)
    return next((reading for reading in readings if equivalent(key, reading)), readings[0])


def _solution(equation: str) -> str:
    try:
        return write_number(solve_equation(equation))
    except NMSError:
        return ""


def _remarks(file: PredictionFile, graded: list[dict[str, Any]]) -> list[str]:
    """Why answers may have been marked wrong through no fault of the system."""
    wrong = [row for row in graded if not row["equivalent"]]
    causes = {
        "a prediction that a spreadsheet may have turned into a date": lambda row: turned_into_date(
            row["predicted"], row["text"]
        ),
        "a decimal comma, which is read as a list (write 3.5)": lambda row: (
            has_decimal_comma(row["answer"]) != has_decimal_comma(row["predicted"])
            and row["answer"].replace(",", ".") == row["predicted"].replace(",", ".")
        ),
        "an equation that cannot be solved": lambda row: row.get("predicted_equation") and not row["predicted"],
    }
    remarks = [
        f"Marked {counted(ids, 'problem')} wrong for {cause}: {some(ids)}."
        for cause, holds in causes.items()
        if (ids := [row["id"] for row in wrong if holds(row)])
    ]
    if file.unreadable:
        records = [f"{record.place}: {record.reason}" for record in file.unreadable]
        remarks.append(f"Could not read {counted(records, 'record')}: {some(records)}.")
    return remarks
