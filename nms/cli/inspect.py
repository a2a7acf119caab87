"""`nms inspect`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from nms.cli.banks import Columns, Encoding, TaskChoice, parse_columns, read_named
from nms.cli.output import AsJson, show, show_json
from nms.drawing.labels import one_line
from nms.evaluation.wording import counted, some

_SHOWN = 10
_LONGEST_VALUE = 60
_TASKS = {
    "formula": "formula (models write the answer itself)",
    "word": "word (models write an equation, which is solved)",
}
_COUNTS = {
    "unusable": "Unusable in a run",
    "need_picture": "Need a picture",
    "duplicates": "Repeated texts",
    "conflicts": "With conflicting answers",
}
_STATISTICS = {
    "problem_length": "tokens in a problem",
    "answer_length": "tokens in an answer",
    "formula_number": "formulas in a problem",
    "formula_length": "formula tokens in a problem",
    "formula_share": "% of a problem's tokens are in formulas",
}


def inspect(
    file: Annotated[str, typer.Argument(help="A file or folder of problems, or a public set such as conic10k.")],
    column: Columns = None,
    encoding: Encoding = None,
    task: TaskChoice = None,
    everything: Annotated[bool, typer.Option("--all", help=f"List every finding, not the first {_SHOWN}.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show how a bank of problems is read, what it holds, and what is wrong with it."""
    from nms.evaluation.inspection import inspect_bank, task_of

    bank = read_named(file, parse_columns(column), encoding)
    findings = inspect_bank(bank, task.value if task else task_of(bank.problems))
    if as_json:
        show_json(findings)
        return
    lines = list(_summary(file, findings))
    for title, entries in (*_contents(findings, everything), *_faults(findings)):
        if entries:
            shown = entries if everything else entries[:_SHOWN]
            lines += ["", title, *(f"  {entry}" for entry in shown)]
            lines += [f"  and {len(entries) - _SHOWN:,} more, which --all lists"] if shown != entries else []
    show(lines)


def _summary(name: str, findings: dict[str, Any]) -> Iterator[str]:
    yield f"{name}: {counted(findings['problems'], 'problem')} read, {counted(findings['skipped'], 'record')} skipped."
    yield f"Task: {_TASKS[findings['task']]}"
    if findings["parts"]:
        yield "Split: " + ", ".join(f"{count:,} {part}" for part, count in findings["parts"].items())
    if not findings["answered"]:
        yield "No answers: training and scoring need them. If a column holds them, name it with --column answer=NAME."
    yield " ".join(f"{label}: {len(findings[key]):,}." for key, label in _COUNTS.items())


def _contents(findings: dict[str, Any], everything: bool) -> Iterator[tuple[str, list[str]]]:
    for layout in findings["columns"] if everything else findings["columns"][:_SHOWN]:
        roles = layout["fields"] | ({"(ignored)": layout["ignored"]} if layout["ignored"] else {})
        lines = [f"{role:<10} {name if isinstance(name, str) else ', '.join(name)}" for role, name in roles.items()]
        yield f"Columns of {some(layout['tables'])}", lines
    means = findings["statistics"]
    yield "Means", [f"{means[key]:7.2f}  {label}" for key, label in _STATISTICS.items() if means[key] is not None]
    for title, key, total in (
        ("Concepts", "concepts", "problems"),
        ("Commonest answers", "commonest_answers", "answered"),
    ):
        yield title, [f"{n:7,}  {n / findings[total]:6.1%}  {_short(value)}" for value, n in findings[key].items()]


def _faults(findings: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for title, key in (("Skipped", "skipped"), ("Read, but a run would skip them", "unusable")):
        yield title, [f"{record['place']}: {record['reason']}" for record in findings[key]]
    yield "Seem to need a picture, which no model sees", [each["place"] for each in findings["need_picture"]]
    yield (
        "Answers that look like decimal commas. The file does not show that 3,5 is a number: write 3.5 or 3, 5",
        [f"{each['place']}: {_short(each['answer'])}" for each in findings["decimal_commas"]],
    )
    yield "Duplicates", [_places(group) for group in findings["duplicates"]]
    yield "Duplicates with conflicting answers", [_answers(group) for group in findings["conflicts"]]


def _places(group: Sequence[dict[str, Any]]) -> str:
    parts = [part for part in dict.fromkeys(each["part"] for each in group) if part]
    return some([each["place"] for each in group]) + (f" (across {' and '.join(parts)})" if len(parts) > 1 else "")


def _answers(group: Sequence[dict[str, Any]]) -> str:
    first_places: dict[str, str] = {}
    for each in group:
        first_places.setdefault(each["answer"], each["place"])
    return some([f"{place} has {_short(answer)}" for answer, place in first_places.items() if answer])


def _short(value: str) -> str:
    return one_line(value, _LONGEST_VALUE)
