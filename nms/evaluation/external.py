"""Grades another system's answers, for `nms score` and for a study's table alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

from nms.data.files.dates import turned_into_date
from nms.data.files.decimals import with_points
from nms.data.files.predictions import Prediction, PredictionFile
from nms.data.tasks.base import Answer, Row, Task
from nms.errors import NMSError
from nms.evaluation.bank_statistics import has_decimal_comma
from nms.evaluation.grading import Grader, summarise
from nms.evaluation.matching import Matching
from nms.evaluation.responses import read_response, unless_spoilt
from nms.evaluation.wording import counted, some
from nms.grading.grades import Grade
from nms.reading.equations.solving import solve_equation
from nms.reading.numerals import write_number
from nms.reading.quantities import find_quantities

# Of a word problem, these compare equations.
_EQUATION_METRICS = ("acc_equation", "bleu", "rouge")


@dataclass(frozen=True)
class Outcome:
    scores: dict[str, Any]
    graded: list[dict[str, Any]]  # each sample, or an empty one for a problem with none
    missing: list[str]  # the ids of the problems with no prediction, or only empty ones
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
    grader = Grader(task)
    graded, missing = [], []
    for problem, cosine in zip(problems, cosines, strict=True):
        samples = matching.predictions.get(problem["id"], [Prediction(file.name)])
        missing += [problem["id"]] * all(row.is_empty for row in samples)
        for row in samples:
            answer, reply = _answer(row, problem, task)
            record = grader.record(problem, answer, None, cosine, reply)
            record["answered"] = not (row.is_empty or row.declined)
            graded.append(
                record | vars(unless_spoilt(Grade(record["verdict"], record["reason"]), row, problem["text"]))
            )
    if all(each["verdict"] == "unreadable" for each in graded):
        raise NMSError(_none_readable(file, graded))
    scores: dict[str, Any] = summarise(graded, novel_below)
    if task.has_equations and "equation" not in file.columns and not any(each["predicted_equation"] for each in graded):
        scores |= dict.fromkeys(_EQUATION_METRICS)
    scores |= {"n_missing": len(missing), "matched_by": matching.matched_by}
    return Outcome(scores, graded, missing, matching.all_remarks() + _remarks(file, graded))


def _answer(row: Prediction, problem: Row, task: Task) -> tuple[Answer, str]:
    """With the reply that it comes from. A word problem is graded by its number alone."""
    reply, text = read_response(row, problem["id"], problem["answer"], problem["text"])
    if not task.has_equations:
        return Answer(text), reply
    if equation := with_points(row.equation, row.commas):
        return Answer(text or _solution(equation), equation), ""
    # The prediction is an equation, and not just `x = 5`.
    for said in (text, reply):
        if "=" in said and len(find_quantities(said)) > 1 and (solution := _solution(said)):
            return Answer(solution, said), ""
    return Answer(text), ""


def _none_readable(file: PredictionFile, graded: list[dict[str, Any]]) -> str:
    column = file.columns.get("prediction") or file.columns["equation"]
    if first := next((each for each in graded if each["predicted"]), None):
        cause = f"problem {first['id']} has {shorten(repr(first['predicted']), 60)}: {first['reason'].rstrip('.')}"
    elif file.unreadable:
        cause = f"{file.unreadable[0].place}: {file.unreadable[0].reason}"
    else:
        cause = "it is empty, or gives no final answer"
    return (
        f"No prediction in the column {column} of {file.name} can be read ({cause}). "
        "Fill in the answers, or give `nms score` another column with --column prediction=NAME."
    )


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
        if (ids := list(dict.fromkeys(row["id"] for row in wrong if holds(row))))
    ]
    if file.unreadable:
        records = [f"{record.place}: {record.reason}" for record in file.unreadable]
        remarks.append(f"Could not read {counted(records, 'record')}: {some(records)}.")
    return remarks
