"""A trained model on any problems with answers: how many it solves, and how far it can be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from nms.data.problem import Bank, Problem
from nms.data.tasks import TASKS
from nms.errors import NMSError
from nms.reporting.statistics import Estimate, accuracy, share_among
from nms.solver import Solution, Solver

NO_TOPIC = "(no topic)"
ERROR_COLUMNS = ("source", "id", "topic", "question", "key", "outcome", "guess", "confidence", "reason", "reading")
_CHUNK_SIZE = 500


class Attempt(NamedTuple):
    """`verdict` and `reason` are those of the best guess."""

    problem: Problem
    solution: Solution
    verdict: str
    reason: str


class Scores(NamedTuple):
    """A share of no problems is None."""

    solved: Estimate | None
    answered: Estimate | None
    precision: Estimate | None
    best_guess: Estimate | None

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Scores":
        right = np.array([[each.verdict == "right" for each in attempts]], dtype=bool)
        answered = np.array([[bool(each.solution.answer) for each in attempts]], dtype=bool)
        return cls(accuracy(right & answered), accuracy(answered), share_among(right, answered), accuracy(right))


@dataclass(frozen=True)
class Assessment:
    """Of one source. `seen` counts what the model learned from, and is None if it keeps no record of that."""

    source: str
    part: str
    attempts: list[Attempt]
    seen: int | None
    unusable: list[str]

    @property
    def topics(self) -> dict[str, list[Attempt]]:
        topics = defaultdict(list)
        for each in self.attempts:
            topics[each.problem.concept or NO_TOPIC].append(each)
        return {} if list(topics) == [NO_TOPIC] else dict(sorted(topics.items()))

    def summary(self) -> dict[str, Any]:
        facts = {"source": self.source, "part": self.part, "seen": self.seen, "unusable": len(self.unusable)}
        return facts | _figures(self.attempts) | {"topics": {name: _figures(own) for name, own in self.topics.items()}}

    def errors(self) -> list[dict[str, Any]]:
        """Each problem that was not solved: wrong answers first, and the surest first among those."""
        missed = [each for each in self.attempts if not (each.solution.answer and each.verdict == "right")]
        missed.sort(key=lambda each: (not each.solution.answer, -each.solution.confidence))
        rows = []
        for problem, solution, verdict, reason in missed:
            if not solution.answer:
                verdict = "declined, with a right guess" if verdict == "right" else "declined"
                reason = solution.caution or solution.error
            asked = self.source, problem.id, problem.concept or "", problem.text, problem.answer
            given = verdict, solution.guess, round(solution.confidence, 4), reason, solution.reading
            rows.append(dict(zip(ERROR_COLUMNS, (*asked, *given), strict=True)))
        return rows


def assess(solver: Solver, source: str, bank: Bank, part: str | None = None) -> Assessment:
    """On `part` of the bank: by default its test problems if it has any, or else all."""
    task = TASKS[solver.task]
    part = part or ("test" if any(problem.part == "test" for problem in bank.problems) else "all")
    chosen = [problem for problem in bank.problems if part in ("all", problem.part)]
    faults = [task.fault_in(problem) for problem in chosen]
    unusable = [f"{record.place}: {record.reason}" for record in bank.skipped]
    unusable += [f"problem {problem.id}: {fault}" for problem, fault in zip(chosen, faults, strict=True) if fault]
    usable = [problem for problem, fault in zip(chosen, faults, strict=True) if not fault]
    if not usable:
        where = "" if part == "all" else f" in its {part} part"
        raise NMSError(f"{source} has no problem{where} with a text and an answer. `nms inspect` says what it holds.")
    seen = solver.has_seen([problem.text for problem in usable])
    fresh = usable if seen is None else [problem for problem, is_seen in zip(usable, seen, strict=True) if not is_seen]

    attempts = []
    with tqdm(desc=source, total=len(fresh), unit=" problems", leave=False, disable=None) as progress:
        for start in range(0, len(fresh), _CHUNK_SIZE):
            chunk = fresh[start : start + _CHUNK_SIZE]
            answers = task.parse(chunk)["answer"].to_pylist()  # A word problem's may come from its equation.
            solutions = solver.solve([each.text for each in chunk], keep_going=True)
            for problem, key, solution in zip(chunk, answers, solutions, strict=True):
                grade = task.grade(key, solution.guess, problem.text)
                attempts.append(Attempt(problem, solution, grade.verdict, grade.reason))
            progress.update(len(chunk))
    return Assessment(source, part, attempts, None if seen is None else sum(seen), unusable)


def _figures(attempts: Sequence[Attempt]) -> dict[str, Any]:
    scores = Scores.of(attempts)._asdict()
    return {"problems": len(attempts)} | {name: each and each._asdict() for name, each in scores.items()}
