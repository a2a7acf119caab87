"""Finds programs for a training problem, whose key is known. Solving needs no search: the planner writes programs.

A problem's annotation may give its program, or the sketches of problems like it. Otherwise operations are
composed by type, cheapest first, and those that the wording suggests are cheaper.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any, NamedTuple, cast

from nms.grading.marking import is_right
from nms.programs.conversions import routes
from nms.programs.cues import cues_in
from nms.programs.program import DECLINE, HOLE, Found, Program, Result, parse_program, walk
from nms.programs.refusals import Declined, Nonexistent
from nms.programs.registry import Operation, all_operations
from nms.programs.running import Computed, Run
from nms.programs.sieve import can_be_computed, may_be
from nms.programs.values import Formula, Number
from nms.programs.work import meter
from nms.reading.question import Question

MAX_COST = 7
UNCUED_COST = 3  # What an operation costs more if it has cues, and none occurs.
MAX_TRIES = 40  # Of one operation, at one cost.
MAX_PROGRAMS = 1_200
MAX_FILLINGS = 60
WORK_PER_TRY, WORK_PER_SEARCH = 8_000, 24_000
WORK_FOR_UNCUED = 3_000  # Where the wording has cues, what is hit later without them is mostly luck.

# Runs the programs that an annotation in some data set's own language stands for. It is told which results are right.
Translator = Callable[[Run, str, Callable[[Result], bool]], list[Result]]
TRANSLATORS: dict[str, Translator] = {}


def find_programs(question: Question, text: str, key: str, annotation: str) -> Iterator[Found]:
    """Programs that give the key, and any that met a bug. `annotation` is empty, or `language: content`."""
    all_operations()  # Topics bring their translators.
    language, _, content = annotation.partition(": ")
    if question.parts or content == DECLINE[0]:
        return
    run = Run(question)

    def right(result: Result) -> bool:
        return bool(result.answer) and is_right(key, result.answer, text)

    if language == "program":  # A drill has no key: its answer is whatever its program gives.
        yield from [Found(result, True) for result in [run.result(parse_program(content))] if result.answer]
        return
    if language == "sketch":
        results = map(run.result, fillings(run, parse_program(content)))
        found = [Found(result, True) for result in results if right(result) or result.status == "bug"]
    else:
        found = [
            Found(result, True)
            for result in (TRANSLATORS[language](run, content, right) if language in TRANSLATORS else [])
        ]
    yield from found
    if not found and language == "like":
        sketches = map(parse_program, content.split("; "))
        found = [Found(each) for each in _hits_of(sketches, Run(question, WORK_PER_TRY), key, right)]
        yield from found
    is_story = language == "equation" and all(given.kind in ("number", "list") for given in question.givens)
    is_settled = is_story or any(each.is_true or _needed(question) <= set(each.result.used) for each in found)
    if not is_settled and can_be_computed(key):
        yield from map(Found, _Enumeration(Run(question, WORK_PER_TRY)).hits(key, right))


def _hits_of(sketches: Iterable[Program], run: Run, key: str, right: Callable[[Result], bool]) -> Iterator[Result]:
    """The sketches are those of the lessons that are worded most like the problem."""
    for sketch in sketches:
        for program in fillings(run, sketch) if meter.used < WORK_PER_SEARCH else ():
            pointers = [each for each in walk(program) if isinstance(each, int)]
            if len(pointers) - len(set(pointers)) > max(len(pointers) - len(run.question.givens), 0):
                break
            with suppress(Exception):
                if not may_be(run.computed(program).value, key):
                    continue
            if right(result := run.result(program)):
                yield result


def _needed(question: Question) -> set[int]:
    return {index for index, given in enumerate(question.givens) if given.kind not in ("name", "list")}


def fillings(run: Run, sketch: Program) -> list[Program]:
    """The programs with a given in each hole. A given fills two holes only if there are too few."""

    def filled(part: Program) -> list[Program]:
        if isinstance(part, int):
            return list(range(len(run.question.givens))) if part == HOLE else [part]
        programs = ((part[0], *arguments) for arguments in product(*map(filled, part[1:])))
        return list(islice(filter(runs, programs), MAX_FILLINGS))

    def runs(program: Program) -> bool:
        try:
            run.computed(program)
        except Exception as error:  # A bug stays in, to be reported with the program's result.
            return isinstance(error, Nonexistent) or not isinstance(error, Declined)
        return True

    return sorted(filled(sketch), key=lambda program: -len(set(walk(program))))


class _Entry(NamedTuple):
    program: Program
    used: frozenset[int]
    is_number: bool


class _Enumeration:
    def __init__(self, run: Run) -> None:
        self.run, self.tried = run, 0
        self.needed = _needed(run.question)
        self.numbers = {index for index, given in enumerate(run.question.givens) if given.kind == "number"}
        operations = [each for each in all_operations().values() if each.cost is not None]
        self.cued = {cue.operation for cue in cues_in(run.question, {each.name: each.cues for each in operations})}
        self.prices = [(each, self._price(each)) for each in operations]
        self.prices.sort(key=lambda pair: pair[0].name not in self.cued)
        self.entries: defaultdict[tuple[Any, int], list[_Entry]] = defaultdict(list)  # By a type served, and cost.
        self.routes_to: Counter[Hashable] = Counter()
        for index in reversed(range(len(run.question.givens))):  # What is asked comes last.
            self.entries[Formula, 0].append(_Entry(index, frozenset({index}), False))
            with suppress(Exception):
                self._keep(index, run.computed(index), 0)

    def _price(self, operation: Operation) -> int:
        return (operation.cost or 0) + UNCUED_COST * (bool(operation.cues) and operation.name not in self.cued)

    def hits(self, key: str, right: Callable[[Result], bool]) -> Iterator[Result]:
        """It goes on a little after the first, which may be a lucky one."""
        last = MAX_COST
        for cost in range(MAX_COST + 1):
            for operation, program in self._programs(cost) if cost <= last else ():
                try:
                    computed = self.run.computed(program)
                    self._keep(program, computed, cost)
                    is_candidate = not operation.quiet and may_be(computed.value, key)
                except Exception as error:
                    is_verdict = isinstance(error, Nonexistent) and is_right(key, error.verdict)
                    if not isinstance(error, Declined) or (is_verdict and right(self.run.result(program))):
                        yield self.run.result(program)
                    continue
                if is_candidate and (right(result := self.run.result(program)) or result.status == "bug"):
                    last = min(last, cost + (1 if self.needed <= computed.used else 2))
                    yield result

    def _programs(self, cost: int) -> Iterator[tuple[Operation, Program]]:
        for operation, price in self.prices:
            if price <= cost and (price == operation.cost or meter.used < WORK_FOR_UNCUED or not self.cued):
                for arguments in list(islice(self._arguments(operation, cost - price, ()), MAX_TRIES)):
                    self.tried += 1
                    if self.tried > MAX_PROGRAMS or meter.used > WORK_PER_SEARCH:
                        return
                    yield operation, (operation.name, *(entry.program for entry in arguments))

    def _arguments(self, operation: Operation, budget: int, chosen: tuple[_Entry, ...]) -> Iterator[tuple[_Entry, ...]]:
        """Each way to spend the budget exactly, most of it on the first argument first."""
        if len(chosen) == len(operation.parameters):
            if not budget and not (chosen and self._is_guesswork(operation, chosen)):
                yield chosen
            return
        is_last = len(chosen) == len(operation.parameters) - 1
        for cost in reversed(range(budget if is_last else 0, budget + 1)):
            pools = (self.entries.get((kind, cost), ()) for kind in operation.parameters[len(chosen)])
            for entry in {entry.program: entry for pool in pools for entry in pool}.values():
                if not any(self._clashes(entry, other, operation) for other in chosen):
                    yield from self._arguments(operation, budget - cost, (*chosen, entry))

    def _is_guesswork(self, operation: Operation, chosen: tuple[_Entry, ...]) -> bool:
        """Uncued reckoning with bare numbers is worth a try only if the question gives little else."""
        used = frozenset[int]().union(*(entry.used for entry in chosen))
        is_blind = operation.cues and operation.name not in self.cued and all(entry.is_number for entry in chosen)
        return not used or bool(is_blind and len(self.needed - used) > 1)

    def _clashes(self, entry: _Entry, earlier: _Entry, operation: Operation) -> bool:
        """Most lucky programs reckon with one number twice."""
        is_repeated = entry == earlier or not self.numbers.isdisjoint(entry.used & earlier.used)
        return is_repeated or (operation.symmetric and _order(entry) < _order(earlier))

    def _keep(self, program: Program, computed: Computed, cost: int) -> None:
        """A value that was reached before is built on again only by way of an operation that the wording suggests."""
        reached = computed.value, computed.used
        self.routes_to[reached] += 1
        is_suggested = isinstance(program, tuple) and program[0] in self.cued
        if self.routes_to[reached] <= (3 if is_suggested else 1):
            entry = _Entry(program, computed.used, isinstance(computed.value, Number))
            for kind in routes(cast(Hashable, type(computed.value))):
                self.entries[kind, cost].append(entry)


def _order(entry: _Entry) -> tuple[int, str]:
    return min(entry.used, default=-1), repr(entry.program)
