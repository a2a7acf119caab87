"""All that `nms inspect` finds in a bank, as plain data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from nms.data.files.bank import FileBank
from nms.data.problem import Bank, Problem
from nms.data.tasks import TASKS
from nms.data.tasks.base import fault_in_lengths
from nms.evaluation.bank_statistics import (
    answers_conflict,
    commonest_answers,
    count_concepts,
    duplicates_in,
    has_decimal_comma,
    place_of,
    statistics_of,
    with_answer,
)

COMMONEST = 10


def task_of(problems: Sequence[Problem]) -> str:
    """A bank with equations holds word problems."""
    return "word" if any(problem.equation for problem in problems) else "formula"


def inspect_bank(bank: Bank, task_name: str) -> dict[str, Any]:
    """`docs/reference/commands.md` describes the keys."""
    task = TASKS[task_name]

    def mention(problem: Problem, *fields: str) -> dict[str, Any]:
        return {"id": problem.id, "place": place_of(problem, bank)} | {name: getattr(problem, name) for name in fields}

    # A bank with no answers at all is one to solve, and only the limits apply to it.
    has_answers = any(problem.answer or problem.equation for problem in bank.problems)
    fault_in = task.fault_in if has_answers else fault_in_lengths
    faults = {problem.id: fault for problem in bank.problems if (fault := fault_in(problem))}
    problems = [problem if problem.id in faults else with_answer(problem, task) for problem in bank.problems]
    within_limits = [problem for problem in problems if problem.id not in faults or not fault_in_lengths(problem)]
    duplicates = duplicates_in(within_limits)
    return {
        "problems": len(problems),
        "answered": sum(bool(problem.answer) for problem in problems),
        "task": task_name,
        "columns": _columns(bank) if isinstance(bank, FileBank) else [],
        "parts": dict(Counter(problem.part for problem in problems if problem.part)),
        "skipped": [asdict(record) for record in bank.skipped],
        "unusable": [mention(problem) | {"reason": faults[problem.id]} for problem in problems if problem.id in faults],
        "statistics": asdict(statistics_of(within_limits)),
        "concepts": count_concepts(problems),
        "commonest_answers": commonest_answers(within_limits, COMMONEST),
        "need_picture": [mention(problem) for problem in problems if problem.needs_picture],
        "decimal_commas": [mention(each, "answer") for each in within_limits if has_decimal_comma(each.answer or "")],
        "duplicates": [[mention(problem, "part") for problem in group] for group in duplicates],
        "conflicts": [
            [mention(problem, "answer") for problem in group] for group in duplicates if answers_conflict(group, task)
        ],
    }


def _columns(bank: FileBank) -> list[dict[str, Any]]:
    """One entry for all the tables that are laid out alike."""
    entries: dict[str, dict[str, Any]] = {}
    for name, (layout, ignored) in bank.layouts.items():
        entry = {"fields": layout.fields | ({"options": layout.options} if layout.options else {}), "ignored": ignored}
        entries.setdefault(repr(entry), {"tables": [], **entry})["tables"].append(name)
    return list(entries.values())
