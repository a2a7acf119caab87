"""`nms grade`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nms.cli.banks import Encoding, parse_columns, read_named, settings_as_options
from nms.cli.output import AsJson, Force, aligned, show, show_json, warn
from nms.drawing.labels import one_line
from nms.evaluation.wording import counted

if TYPE_CHECKING:
    from nms.evaluation.marks import Marks

_ROWS_SHOWN = 40
_WRONG_SHOWN = 3
_COUNTS = ("right", "wrong_form", "wrong", "unreadable")


def grade(
    bank: Annotated[str, typer.Argument(help="The problems with their keys: a file, a folder or a public set.")],
    answers: Annotated[
        Path, typer.Argument(help="The answers of pupils or of a model: a row an answer, a pupil or a problem.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="Write the marks to a .xlsx, .csv, .tsv, .jsonl or .json file.")
    ] = None,
    force: Force = False,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD=NAME",
            help="Name a column of ANSWERS (pupil, problem, response) or of BANK (id, text, answer).",
        ),
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Mark many answers to each problem, and sum them up by pupil and by problem."""
    from nms.data.files.class_answers import FIELDS, read_class_answers
    from nms.data.files.writing import check_tables, write_tables
    from nms.destination import Destination
    from nms.evaluation.marks import mark_class
    from nms.evaluation.matching import in_the_way_of
    from nms.evaluation.tallies import for_file

    columns = parse_columns(column, [*FIELDS, "prediction"])
    if "prediction" in columns:  # As `nms score` calls it.
        columns.setdefault("response", columns.pop("prediction"))
    own_columns = {field: str(columns.pop(field)) for field in FIELDS if field in columns}
    if out:
        check_tables(Destination(out, force), ("answers", "pupils", "problems"), Path(bank), answers)
    problems = read_named(bank, columns, encoding, need_answers=True)
    with settings_as_options():
        read = read_class_answers(answers, problems.problems, own_columns, encoding)
    marks = mark_class(problems, in_the_way_of(problems, read.file))

    written: list[Path] = []
    if out:
        tables = {"answers": marks.answers, "pupils": marks.pupils, "problems": for_file(marks.problems, out)}
        written = write_tables(Destination(out, force), tables)
    remarks = read.remarks + marks.remarks
    for remark in remarks:
        warn(remark)
    if as_json:
        show_json(vars(marks) | {"remarks": remarks, "layouts": read.layouts, "written": [*map(str, written)]})
        return
    layouts = "; ".join(dict.fromkeys(read.layouts.values()))
    last = (
        f"Wrote {', '.join(map(str, written))}."
        if out
        else "For each answer's verdict and reason, add --out marks.xlsx."
    )
    show([f"{read.file.name} against {bank}, read as {layouts}", *_summary(marks), "", last])


def _summary(marks: "Marks") -> Iterator[str]:
    from nms.evaluation.tallies import wrong_answer_lines

    totals = dict(marks.totals)
    answers, missing = totals.pop("answers"), totals.pop("missing")
    counts = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in totals.items() if count)
    yield (
        f"{counted(answers, 'answer')} to {counted(marks.problems, 'problem')}: {counts}."
        + f" Left out: {missing:,}." * bool(missing)
    )
    pupils = [
        {
            "pupil": one_line(each["pupil"], 30),
            "score": f"{each['score']:g}/{each['out_of']}",
            "%": each["percent_right"],
        }
        | {name.replace("_", " "): each[name] for name in (*_COUNTS, "missing")}
        for each in marks.pupils
    ]
    problems = [
        {"problem": one_line(each["id"], 20), "key": one_line(each["key"], 20), "%": each["percent_right"]}
        | {name.replace("_", " "): each[name] for name in _COUNTS}
        | {"commonest wrong answers": one_line("; ".join(wrong_answer_lines(each)[:_WRONG_SHOWN]), 60)}
        for each in marks.problems
    ]
    for rows in filter(None, (pupils, problems)):
        yield ""
        yield from aligned(rows, _ROWS_SHOWN)
