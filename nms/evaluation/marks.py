"""Marks a class's answers, and sums them up by pupil and by problem."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from nms.data.files.predictions import Prediction, PredictionFile
from nms.data.problem import Bank, Problem
from nms.data.tasks import TASKS
from nms.errors import NMSError
from nms.evaluation.bank_statistics import with_answer
from nms.evaluation.matching import Matching, match
from nms.evaluation.responses import read_response, unless_spoilt
from nms.evaluation.samples import Graded
from nms.evaluation.tallies import count_verdicts, grouped, share_right, tally_problem
from nms.evaluation.wording import counted, some
from nms.grading.equivalence import equivalent
from nms.grading.verdicts import grade

# In place of a verdict, where there is no key to mark an answer by.
NOT_MARKED = "not marked"
_NO_NAME = "(no name)"


@dataclass(frozen=True)
class Marks:
    """`docs/reference/commands.md` describes the rows."""

    totals: dict[str, int]
    answers: list[dict[str, Any]]
    pupils: list[dict[str, Any]]
    problems: list[dict[str, Any]]
    remarks: list[str]


def mark_class(bank: Bank, file: PredictionFile) -> Marks:
    problems = {problem.id: with_answer(problem, TASKS["word"]) for problem in bank.problems}
    matching = _matched(file, bank.problems)
    has_pupils = any(row.pupil for row in file.rows)
    rows = [(row, problems.get(name)) for name, own in matching.predictions.items() for row in own]
    rows += [(row, None) for row in matching.strays]
    graded = list(_graded(sorted(rows, key=lambda pair: pair[0].position), has_pupils))
    marked = [each for each in graded if each["verdict"] != NOT_MARKED]
    if not marked:
        raise NMSError(f"No problem that {file.name} answers has a key ({some([*matching.predictions])}). Add them.")

    by_problem = grouped(marked, "id")
    asked = [name for name in problems if name in by_problem]
    # A footer or a broken record is no nameless pupil.
    by_pupil = grouped((each for each in graded if each["id"] or each["pupil"] != _NO_NAME), "pupil")
    pupils = [_tally_pupil(name, own, asked) for name, own in by_pupil.items() if has_pupils]
    left_out = Counter(name for pupil in pupils for name in pupil["left_out"])
    tallies = [tally_problem(by_problem[name], equivalent) for name in asked]
    for tally in tallies if has_pupils else ():
        tally |= {"missing": left_out[tally["id"]], "commonest_wrong": tally.pop("commonest_wrong")}
    totals = count_verdicts(graded) | {"not_marked": len(graded) - len(marked), "missing": left_out.total()}
    remarks = matching.remarks + _remarks(bank, graded, pupils)
    return Marks(totals, [_answer_row(each, has_pupils) for each in graded], pupils, tallies, remarks)


def _matched(file: PredictionFile, problems: Sequence[Problem]) -> Matching:
    """A class may have been set any part of the bank, so only ids that are all off by one are refused as shifted."""
    ids = [problem.id for problem in problems]
    if any(row.id for row in file.rows):
        return match(file, problems, ids if _are_off_by_one({row.id for row in file.rows}, ids) else ())
    if not any(row.pupil for row in file.rows):
        return match(file, problems, ids)
    # With no problem named, each pupil answers the bank in its order.
    own_rows: dict[str, list[Prediction]] = defaultdict(list)
    predictions: dict[str, list[Prediction]] = defaultdict(list)
    for row in file.rows:
        own_rows[row.pupil] += row.each()
    for number, (pupil, rows) in enumerate(own_rows.items()):
        own = replace(file, name=f"{file.name}: {pupil or _NO_NAME}", rows=rows, gaps=())
        for name, found in match(own, problems, ids).predictions.items():
            predictions[name] += [replace(row, position=number) for row in found]
    return Matching("order", predictions, ["No column names the problem, so answers were taken in the bank's order."])


def _are_off_by_one(given: Collection[str], known: Collection[str]) -> bool:
    numbers = [int(name) for name in given if name.isdecimal() and len(name) < 20]
    return any({str(number + step) for number in numbers} == set(known) for step in (-1, 1))


def _graded(rows: Sequence[tuple[Prediction, Problem | None]], has_pupils: bool) -> Iterator[Graded]:
    attempts: Counter[tuple[str, str]] = Counter()
    grade_once = cache(grade)
    for row, problem in rows:
        name, pupil = problem.id if problem else row.id, row.pupil or _NO_NAME * has_pupils
        attempts[pupil, name] += 1
        given = {"pupil": pupil, "id": name, "attempt": attempts[pupil, name], "typed": row.answer, "place": row.place}
        given |= {"answer": problem and problem.answer, "text": problem and problem.text}
        if not problem or not problem.answer:
            unknown = (
                f"The bank has no problem {name}."
                if name
                else f"This names no problem{': ' * bool(row.fault)}{row.fault}."
            )
            yield given | {
                "verdict": NOT_MARKED,
                "reason": "The bank has no key for this problem." if problem else unknown,
            }
            continue
        reply, answer = read_response(row, problem.id, problem.answer, problem.text)
        as_typed = grade_once(problem.answer, reply, problem.text)
        result = unless_spoilt(as_typed, row, problem.text)
        yield given | {"concept": problem.concept, "predicted": answer, "spoilt": result != as_typed} | vars(result)


def _answer_row(graded: Graded, has_pupils: bool) -> dict[str, Any]:
    return ({"pupil": graded["pupil"]} if has_pupils else {}) | {
        "id": graded["id"],
        "answer": graded["typed"],
        "key": graded["answer"],
        "verdict": graded["verdict"],
        "reason": graded["reason"],
        "attempt": graded["attempt"],
        "question": graded["text"],
        "place": graded["place"],
    }


def _tally_pupil(pupil: str, graded: Sequence[Graded], asked: Sequence[str]) -> dict[str, Any]:
    """Each problem weighs the same, so a second attempt earns no second mark."""
    attempts = grouped((each for each in graded if each["verdict"] != NOT_MARKED), "id")
    score = sum(map(share_right, attempts.values()))
    left_out = [name for name in asked if name not in attempts]
    return {
        "pupil": pupil,
        "score": round(score, 2),
        "out_of": len(asked),
        "percent_right": round(100 * score / len(asked), 1),
        **count_verdicts(graded),
        "not_marked": sum(each["verdict"] == NOT_MARKED for each in graded),
        "missing": len(left_out),
        "left_out": left_out,
        "repeated": [name for name, own in attempts.items() if len(own) > 1],
    }


def _remarks(bank: Bank, graded: Sequence[Graded], pupils: Sequence[dict[str, Any]]) -> list[str]:
    def places(chosen: Iterator[Graded]) -> list[str]:
        return [f"{each['place']} ({each['id']})" if each["id"] else each["place"] for each in chosen]

    answered = {each["id"] for each in graded}
    findings = {
        ("Could not read {} of the bank", "record"): [f"{each.place}: {each.reason}" for each in bank.skipped],
        ("Did not mark {}, for want of the problem or its key in the bank", "answer"): places(
            each for each in graded if each["verdict"] == NOT_MARKED
        ),
        ("{} may have been spoilt by a spreadsheet or an export, and must be retyped", "answer"): places(
            each for each in graded if each.get("spoilt")
        ),
        ("Took the mean of repeated attempts for {}", "pupil"): [each["pupil"] for each in pupils if each["repeated"]],
        ("Did not count {} that nobody answered", "problem"): [
            each.id for each in bank.problems if each.id not in answered
        ],
    }
    return [f"{what.format(counted(found, noun))}: {some(found)}." for (what, noun), found in findings.items() if found]
