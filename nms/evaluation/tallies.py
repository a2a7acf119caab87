"""Sums up graded answers by problem, for `nms grade` and `nms score` alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, get_args

from nms.evaluation.samples import Equivalence, Graded, commonest_wrong
from nms.grading.grades import Verdict

VERDICTS: tuple[str, ...] = get_args(Verdict)
_COMMONEST = 5


def grouped(graded: Iterable[Graded], field: str) -> dict[Any, list[Graded]]:
    groups = defaultdict(list)
    for each in graded:
        groups[each[field]].append(each)
    return dict(groups)


def count_verdicts(graded: Sequence[Graded]) -> dict[str, int]:
    counts = Counter(each["verdict"] for each in graded)
    return {"answers": len(graded)} | {verdict.replace(" ", "_"): counts[verdict] for verdict in VERDICTS}


def share_right(graded: Sequence[Graded]) -> float:
    return sum(each["verdict"] == "right" for each in graded) / len(graded)


def tally_problem(samples: Sequence[Graded], equivalent: Equivalence) -> dict[str, Any]:
    first = samples[0]
    return {
        "id": first["id"],
        "topic": first["concept"],
        "question": first["text"],
        "key": first["answer"],
        **count_verdicts(samples),
        "percent_right": round(100 * share_right(samples), 1),
        "commonest_wrong": commonest_wrong(samples, equivalent, _COMMONEST),
    }


def wrong_answer_lines(problem: dict[str, Any]) -> list[str]:
    return [
        f"{each['answer']} ({each['count']}×{', wrong form' * (each['verdict'] == 'wrong form')})"
        for each in problem["commonest_wrong"]
    ]


def for_file(problems: Sequence[dict[str, Any]], path: Path) -> Sequence[dict[str, Any]]:
    """Only JSON can hold objects within a row."""
    if path.suffix.lower() in (".json", ".jsonl"):
        return problems
    return [problem | {"commonest_wrong": wrong_answer_lines(problem)} for problem in problems]
