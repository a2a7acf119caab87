"""`nms solve`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nms.cli.banks import Columns, Encoding, parse_columns, read_named, settings_as_options
from nms.cli.output import AsJson, Force, show, show_json, warn
from nms.cli.startup import quick_start, without_optional_imports
from nms.cli.text import given_or_piped, refuse_unknown_option
from nms.data.problem import Question
from nms.drawing.labels import one_line
from nms.errors import NMSError
from nms.evaluation.wording import counted

if TYPE_CHECKING:
    from nms.solver import Solver

_CHUNK_SIZE = 1000
_FEW = 100
_ERRORS_SHOWN = 5

Row = dict[str, Any]


def solve(
    text: Annotated[str | None, typer.Argument(help="A problem, in single quotes; or - for standard input.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="A file or folder of problems, which needs no answers; or a public set.")
    ] = None,
    guess: Annotated[bool, typer.Option("--guess", help="Give the model's best try even where it declines.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the answers to a .csv, .tsv, .xlsx, .jsonl or .json file.")
    ] = None,
    force: Force = False,
    model: Annotated[
        str | None,
        typer.Option(
            help="ready, a model's or a study's folder, or an MLflow address.",
            show_default="the study's champion, or else ready",
        ),
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Answer a problem, or a file of them, with a trained model. It declines where it is not sure."""
    refuse_unknown_option(text, "solve")
    if (text is None) == (file is None):
        raise NMSError("Give either a problem in single quotes, or --file with a file of problems.")
    if not file and (column or encoding):
        raise NMSError("--column and --encoding describe a file of problems. Name it with --file.")
    if out:
        from nms.data.files.writing import check_destination, write_rows
        from nms.destination import Destination

        check_destination(Destination(out, force), file)
    questions = _from_file(file, column, encoding) if file else [_from_text(text or "")]

    is_short = len(questions) <= _FEW
    with quick_start() if is_short else nullcontext():
        from nms.workflow.loading import load

        solver = load(model)
        with without_optional_imports() if is_short else nullcontext():
            rows = list(_solved(questions, solver, guess))
    if not file and rows[0]["error"]:
        raise NMSError(rows[0]["error"])
    if file:
        _warn_of_errors(rows)
    if out:
        write_rows(Destination(out, force), rows)
        _show_summary(rows, out, as_json)
    elif as_json:
        show_json(rows if file else rows[0])
    elif file:
        show(line for row in rows for line in (f"{row['id']}: {one_line(row['text'], 100)}", *_lines(row, "  ")))
    else:
        show(_lines(rows[0]))


def _from_text(text: str) -> Question:
    return Question("1", given_or_piped(text), "")


def _from_file(file: Path, column: list[str] | None, encoding: str | None) -> list[Question]:
    from nms.data.files.questions import read_questions

    if not os.path.lexists(file):  # A public set's test problems, with the ids that `nms score` knows.
        problems = read_named(str(file), {}, None).problems
        tested = [problem for problem in problems if problem.part == "test"] or problems
        return [Question(problem.id, problem.text, problem.id) for problem in tested]
    with settings_as_options():
        questions, left_out = read_questions(file, parse_columns(column), encoding=encoding)
    for each in left_out:
        warn(f"Left out {each.place}: {each.reason}.")
    return questions


def _solved(questions: Sequence[Question], solver: "Solver", guess: bool) -> Iterator[Row]:
    from tqdm import tqdm

    from nms.solver import Solution

    with tqdm(total=len(questions), unit=" problems", leave=False, disable=len(questions) == 1 or None) as progress:
        for start in range(0, len(questions), _CHUNK_SIZE):
            chunk = questions[start : start + _CHUNK_SIZE]
            texts = [each.text for each in chunk if not each.fault]
            solutions = iter(solver.solve(texts, guess=guess, keep_going=True))
            for each in chunk:
                solution = Solution.failed(f"{each.place}: {each.fault}.") if each.fault else next(solutions)
                # With this column, `nms score` grades the equations too.
                equation = {"equation": "".join(solution.steps)} if solver.task == "word" else {}
                rounded = {"confidence": round(solution.confidence, 4)}
                yield {"id": each.id, "text": each.text} | vars(solution) | rounded | equation
            progress.update(len(chunk))


def _lines(row: Row, indent: str = "") -> list[str]:
    lines = []
    if row["answer"]:
        lines += [
            f"Answer:     {row['answer']} {row['unit']}".rstrip()
            + (f"  (option {row['option']})" if row["option"] else "")
        ]
        lines += [f"Confidence: {row['confidence']:.2f}", f"Source:     {row['source']}"]
        lines += [row["reading"] and f"Reading:    {row['reading']}"]
        lines += [f"{'' if number else 'Steps:':<12}{step}" for number, step in enumerate(row["steps"])]
    elif row["guess"]:
        lines += ["The model declines. Add --guess to see its best try."]
    return [indent + line for line in (*lines, row["caution"], row["error"] and f"Error: {row['error']}") if line]


def _warn_of_errors(rows: Sequence[Row]) -> None:
    if errors := [f"{row['id']}: {row['error']}" if row["id"] else row["error"] for row in rows if row["error"]]:
        rest = [f"and {len(errors) - _ERRORS_SHOWN:,} more"] if len(errors) > _ERRORS_SHOWN else []
        warn("\n  ".join([f"{counted(errors, 'row')} could not be tried.", *errors[:_ERRORS_SHOWN], *rest]))


def _show_summary(rows: Sequence[Row], out: Path, as_json: bool) -> None:
    answered = sum(bool(row["answer"]) for row in rows)
    guesses = sum(bool(row["answer"] and row["caution"]) for row in rows)
    errors = sum(bool(row["error"]) for row in rows)
    if as_json:
        show_json({"out": str(out), "rows": len(rows), "answered": answered, "guesses": guesses, "errors": errors})
        return
    counts = {
        "answered": answered - guesses,
        "only guessed (see the caution column)": guesses,
        "declined (see the caution column)": len(rows) - answered - errors,
        "with an error": errors,
    }
    parts = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    show([f"Wrote {counted(rows, 'row')} to {out}: {parts}."])
