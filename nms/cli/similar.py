"""`nms similar`."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nms.cli.banks import Columns, Encoding, TaskChoice, parse_columns, read_named
from nms.cli.output import AsJson, show, show_json, warn
from nms.cli.text import given_or_piped, refuse_unknown_option
from nms.drawing.labels import one_line
from nms.errors import NMSError
from nms.evaluation.wording import counted, some

if TYPE_CHECKING:
    from nms.evaluation.similarity.bank import SearchableBank
    from nms.solver import Solver

_SHOWN = 10
_LONGEST_TEXT = 300
_LONGEST_VALUE = 60


class Measure(StrEnum):
    blend = "blend"
    model = "model"
    tfidf = "tfidf"


_MEASURES = {"blend": "TF-IDF and the model's vectors", "model": "the model's vectors", "tfidf": "TF-IDF"}
_RELATIONS = {"same": "the same as", "other numbers": "other numbers than", "near": "nearly the same as"}


def similar(
    bank: Annotated[str, typer.Option(metavar="FILE", help="A file or folder of problems, or a public set.")],
    text: Annotated[str | None, typer.Argument(help="The problem to match, or - to read standard input.")] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="FOLDER_OR_URI", help="ready, a model or a study.", show_default="as for solve"),
    ] = None,
    top: Annotated[
        int | None, typer.Option(help="How many to list.", show_default=f"{_SHOWN} problems, or all groups")
    ] = None,
    by: Annotated[
        Measure | None, typer.Option(help="What to rank by.", show_default="blend, or tfidf without a model")
    ] = None,
    duplicates: Annotated[bool, typer.Option("--duplicates", help="List the bank's near-duplicate groups.")] = False,
    overlap: Annotated[
        float | None, typer.Option(help="What near problems must share, from 0.5 to 1.", show_default="0.85")
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
    task: TaskChoice = None,
    as_json: AsJson = False,
) -> None:
    """Find the problems of a bank that are most like a given one, or the bank's near-duplicates."""
    refuse_unknown_option(text, "similar")
    if top is not None and top < 1:
        raise NMSError(f"--top {top} would list nothing. Give 1 or more.")
    if duplicates:
        _refuse({"TEXT": text, "--model": model, "--by": by}, "--duplicates, which compares the bank's own texts")
        if overlap is not None and not 0.5 <= overlap <= 1:
            raise NMSError(f"--overlap {overlap:g} is out of range. Give a share from 0.5 to 1.")
        searched = _open(bank, column, encoding)
        found = _groups(searched, task, overlap, top)
    else:
        query = _query(text)
        _refuse({"--overlap": overlap, "--task": task}, "TEXT, only with --duplicates")
        _refuse({"--model": model if by == Measure.tfidf else None}, "--by tfidf, which needs no model")
        solver, note = (None, "") if by == Measure.tfidf else _solver(model, query, needed=by is not None)
        searched = _open(bank, column, encoding)
        if note:
            warn(f"Ranking by TF-IDF alone, as --by tfidf does. {note}", "Note")
        found = _matches(searched, query, solver, (by or Measure.blend) if solver else Measure.tfidf, top or _SHOWN)
    found = {"problems": len(searched.problems), "skipped": [asdict(each) for each in searched.skipped], **found}
    if as_json:
        show_json(found)
    else:
        show(_group_lines(found) if duplicates else _match_lines(found))


def _refuse(options: dict[str, object], reason: str) -> None:
    for name, value in options.items():
        if value is not None:
            raise NMSError(f"{name} does not go with {reason}. Leave it out.")


def _query(text: str | None) -> str:
    from nms.evaluation.similarity.matches import check_query

    if text is None:
        raise NMSError("There is no problem to match. Give its text in quotes, or ask for --duplicates.")
    check_query(text := given_or_piped(text))
    return text


def _open(name: str, column: list[str] | None, encoding: str | None) -> "SearchableBank":
    from nms.evaluation.similarity.bank import SearchableBank
    from nms.evaluation.similarity.cache import BankCache

    cache = BankCache(os.path.realpath(name) if os.path.lexists(name) else name, warn)
    bank = SearchableBank(read_named(name, parse_columns(column), encoding), cache)
    reasons = some([f"{record.place}: {record.reason}" for record in bank.skipped])
    if not bank.problems:
        raise NMSError(f"{name} has no usable problem{f' ({reasons})' if reasons else ''}. `nms inspect` says more.")
    if bank.skipped:
        warn(f"{counted(bank.skipped, 'record')} skipped: {reasons}.")
    return bank


def _solver(model: str | None, query: str, needed: bool) -> "tuple[Solver | None, str]":
    """A model with vectors; or, unless one is `needed`, why there is none. One that is named must at least load."""
    from nms.workflow.loading import load

    solver = None if model is None else load(model)
    try:
        solver = solver or load()
        solver.embed([query])
    except NMSError as error:
        if needed:
            raise
        return None, str(error)
    return solver, ""


def _matches(bank: "SearchableBank", query: str, solver: "Solver | None", by: Measure, top: int) -> dict[str, Any]:
    from nms.evaluation.similarity.matches import matches_in

    return {"by": by.value, "matches": matches_in(bank, query, solver, top, blended=by == Measure.blend)}


def _groups(bank: "SearchableBank", task: str | None, overlap: float | None, top: int | None) -> dict[str, Any]:
    from nms.data.tasks import TASKS
    from nms.evaluation.inspection import task_of
    from nms.evaluation.similarity.duplicates import OVERLAP, find_duplicates

    groups = find_duplicates(bank.problems, bank.terms, TASKS[task or task_of(bank.problems)], overlap or OVERLAP)
    ids = [problem.id for problem in bank.problems]
    counts = {
        "groups": len(groups),
        "grouped": sum(len(group.members) for group in groups),
        "with_conflicts": sum(bool(group.conflicts) for group in groups),
        "with_doubts": sum(bool(group.doubts) for group in groups),
    }
    listed = [
        {
            "members": [
                bank.mention(each.row)
                | {"relation": each.relation, "like": None if each.like is None else ids[each.like]}
                | {"overlap": round(each.overlap, 4)}
                for each in group.members
            ],
            "conflicts": [[ids[row] for row in rows] for rows in group.conflicts],
            "doubts": [[ids[row] for row in rows] for rows in group.doubts],
        }
        for group in groups[:top]
    ]
    return {"counts": counts, "groups": listed}


def _match_lines(found: dict[str, Any]) -> Iterator[str]:
    among = f"{counted(found['problems'], 'problem')}, by {_MEASURES[found['by']]}"
    yield f"The nearest of {among}:" if found["matches"] else f"Nothing is like it among {among}."
    for match in found["matches"]:
        yield ""
        yield from _problem_lines(match, f"{match['score']:.2f}  {match['place']}", " " * 6)


def _group_lines(found: dict[str, Any]) -> Iterator[str]:
    counts = found["counts"]
    if not counts["groups"]:
        yield f"No near-duplicates among {counted(found['problems'], 'problem')}."
        return
    yield (
        f"{counts['grouped']:,} of {found['problems']:,} problems are in {counted(counts['groups'], 'group')}. "
        f"With conflicting answers: {counts['with_conflicts']:,}. With answers to check: {counts['with_doubts']:,}."
    )
    for number, group in enumerate(found["groups"], start=1):
        places = {member["id"]: member["place"] for member in group["members"]}
        parts = [part for part in dict.fromkeys(member["part"] for member in group["members"]) if part]
        yield ""
        yield f"Group {number}: {counted(places, 'problem')}" + (f", across {' and '.join(parts)}" if parts[1:] else "")
        for key, label in ("conflicts", "Conflicting answers"), ("doubts", "Check (same numbers, other answers)"):
            yield from (f"  {label}: {some([places[each] for each in ids])}" for ids in group[key])
        for member in group["members"]:
            relation = f": {_RELATIONS[member['relation']]} {places[member['like']]}" if member["like"] else ""
            yield from _problem_lines(member, f"  {member['place']}{relation}", " " * 4)
    if rest := counts["groups"] - len(found["groups"]):
        yield from ("", f"and {rest:,} more, which a larger --top lists")


def _problem_lines(problem: dict[str, Any], title: str, indent: str) -> Iterator[str]:
    yield title
    yield indent + one_line(problem["text"], _LONGEST_TEXT)
    names = [name for name in ("answer", "equation", "concept") if problem[name]]
    if names:
        yield indent + "   ".join(f"{name}: {one_line(problem[name], _LONGEST_VALUE)}" for name in names)
