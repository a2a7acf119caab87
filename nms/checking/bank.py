"""Checks every record of a bank, on several threads."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from nms.checking.findings import Finding, suspects_first
from nms.checking.journal import Journal
from nms.checking.keys import SURE, checked, stem_of
from nms.checking.neighbours import identity_of, with_conflicting_copies, with_shifted_rows
from nms.data.files.bank import FileBank
from nms.data.problem import Bank, Problem, Skipped
from nms.data.tasks import TASKS
from nms.data.tasks.base import fault_in_lengths
from nms.evaluation.bank_statistics import place_of, with_answer
from nms.solver import Solution, Solver

CHUNK_SIZE = 32  # A thread plans this many, and then has one worker run them while the next thread plans.


def check_bank(
    bank: Bank,
    solver: Solver,
    threads: int,
    on_progress: Callable[[int], object] = int,
    journal: Journal | None = None,
) -> list[Finding]:
    """A finding for each record, suspects first. `on_progress` hears how many more are done, and may raise."""
    findings = [_unchecked(problem, bank) for problem in bank.problems]
    rows = [row for row, each in enumerate(findings) if not each.reason]
    identities: list[Hashable] = [None] * len(findings)
    waiting = []
    for row in rows:
        recalled = journal and journal.recalled(findings[row])
        findings[row] = recalled or findings[row]
        if recalled:
            identities[row] = identity_of(recalled.question)
        else:
            waiting.append(row)
    on_progress(len(findings) - len(waiting))

    chunks = [waiting[start : start + CHUNK_SIZE] for start in range(0, len(waiting), CHUNK_SIZE)]
    for chunk, done in zip(
        chunks, _in_parallel([[findings[row] for row in each] for each in chunks], solver, threads), strict=True
    ):
        for row, finding in zip(chunk, done, strict=True):
            findings[row], identities[row] = finding, identity_of(finding.question)
        if journal:
            journal.note(done)
        on_progress(len(chunk))
    findings = with_conflicting_copies(list(with_shifted_rows(findings)), identities)
    return suspects_first([*findings, *(_skipped(record, bank) for record in bank.skipped)])


def _unchecked(problem: Problem, bank: Bank) -> Finding:
    """With a reason if it cannot be tried."""
    fault = fault_in_lengths(problem) or ("it needs a picture" if problem.needs_picture else "")
    key = (problem if fault else with_answer(problem, TASKS["word"])).answer or ""
    fault = fault or ("" if key else "it has no key")
    reason = fault and f"{fault[0].upper()}{fault[1:]}."
    return Finding(id=problem.id, question=problem.text, key=key, reason=reason, place=place_of(problem, bank))


def _skipped(record: Skipped, bank: Bank) -> Finding:
    if isinstance(bank, FileBank) and (problem := bank.without_their_option.get(record.place)):
        found = replace(_unchecked(problem, bank), place=record.place, reason="The key names no option.")
        return replace(found, verdict="differs", method="options", confidence=SURE)
    return Finding(id="", reason=f"The record was not read: {record.reason}.", place=record.place)


def _in_parallel(chunks: Sequence[list[Finding]], solver: Solver, threads: int) -> Iterator[list[Finding]]:
    """In order. Few are begun ahead, so that an interruption has little to wait for."""

    def check(problems: list[Finding]) -> list[Finding]:
        solutions = solver.solve([stem_of(each.question) for each in problems], guess=True, keep_going=True)
        return [_checked_or_failed(*each) for each in zip(problems, solutions, strict=True)]

    executor, pending = ThreadPoolExecutor(threads), deque[Future[list[Finding]]]()
    try:
        for chunk in chunks:
            pending.append(executor.submit(check, chunk))
            if len(pending) > 4 * threads:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)
    finally:
        executor.shutdown(cancel_futures=True)


def _checked_or_failed(problem: Finding, solution: Solution) -> Finding:
    """One problem must not cost a long check its other findings."""
    try:
        return checked(problem, solution)
    except Exception as error:
        return replace(problem, reason=f"The check failed: {error!r}.")
