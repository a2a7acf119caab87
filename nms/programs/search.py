"""Compose operations over a problem's givens, by type, cheapest programs first."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nms.programs.claims import Equation
from nms.programs.givens.givens import Given, read_givens
from nms.programs.givens.scope import filled_in
from nms.programs.registry import Operation, Worked, all_operations
from nms.programs.steps import GIVEN, Step
from nms.programs.values import Function, Matrix, Point, Quantity, Value, value_of
from nms.programs.work import WORK_PER_PROBLEM, attempt, meter, start_problem
from nms.programs.writing import write_all
from nms.topics.conics.search import with_conic_steps

MAX_COST = 4
MAX_CANDIDATES = 300
MAX_TRIES = 150  # Of one operation, at one cost.
MAX_UNUSED_QUANTITIES = 2
MAX_ANSWER_LENGTH = 200
APPLY = "apply"


class _Found(NamedTuple):
    """A step that later ones may take as an argument."""

    step: int
    value: Value
    shown: str
    cost: int = 0
    lineage: frozenset[str] = frozenset()  # The operations behind it.
    is_given: bool = False


class _Result(NamedTuple):
    value: Value
    shown: str
    answer: str | None
    action: str


def search(text: str, operations: Sequence[Operation] | None = None) -> Iterator[Step]:
    """A problem's steps as they are found, in this process and with no limit on time. Prefer `find_programs`."""
    start_problem()
    steps = _Search().run(read_givens(text), all_operations() if operations is None else operations)
    return with_conic_steps(text, steps) if operations is None else steps


class _Search:
    def __init__(self) -> None:
        self.count = self.candidates = 0
        self.has_algebra = False
        self.found: dict[type, list[_Found]] = {}
        self.uses: Counter[str] = Counter()
        self.results: dict[Hashable, _Result | None] = {}

    def run(self, givens: Sequence[Given], operations: Sequence[Operation]) -> Iterator[Step]:
        yield from self._state(givens)
        for cost in range(MAX_COST + 1):
            for operation in operations:
                for arguments in list(islice(self._choices(operation, cost), MAX_TRIES)):
                    if self.candidates >= MAX_CANDIDATES or meter.used > WORK_PER_PROBLEM:
                        return
                    if self.uses[operation.name] < operation.most:
                        yield from self._try(operation, arguments, cost)

    def _state(self, givens: Sequence[Given]) -> Iterator[Step]:
        """The givens, and then the reading of each that uses a definition."""
        for given in givens:
            yield Step(GIVEN, (), given.value.kind, None, f"given {given.shown}", *given.place)
        self.count = len(givens)
        self.has_algebra = any(isinstance(given.value, Equation | Function | Point | Matrix) for given in givens)
        for index, given in enumerate(givens):
            if not given.definitions:
                self._keep(_Found(index, given.value, given.shown, is_given=True))
                continue
            definitions = ", ".join(givens[used].shown for used in given.definitions)
            filled = filled_in(given.value.tree, givens[given.definitions[0]].value.tree)
            line = f"apply {definitions} to {given.shown}: {filled or given.value.tex()}"
            yield Step(APPLY, (index, *given.definitions), given.value.kind, None, line)
            self._keep(_Found(self.count, given.value, filled or given.shown, is_given=True))
            self.count += 1

    def _keep(self, found: _Found) -> None:
        self.found.setdefault(type(found.value), []).append(found)

    def _of_types(self, types: tuple[type, ...]) -> list[_Found]:
        return sorted((found for kind in types for found in self.found.get(kind, ())), key=lambda found: found.step)

    def _choices(self, operation: Operation, cost: int) -> Iterator[tuple[_Found, ...]]:
        """The arguments with which a program costs exactly this. No operation builds on itself."""
        budget = cost - operation.cost
        if budget < 0 or (cost and not operation.cost) or self.uses[operation.name] >= operation.most:
            return
        pools = [
            [found for found in self._of_types(types) if found.cost <= budget and operation.name not in found.lineage]
            for types in operation.parameters
        ]
        if not all(pools):
            return
        rest = [found for found in self._of_types(operation.rest) if found.is_given]
        if pools and not operation.symmetric:  # Questions come last, so a capped operation starts there.
            pools[0].reverse()
        for chosen in _spending(pools, budget, (), operation.symmetric):
            arguments = (*chosen, *(found for found in rest if all(found is not other for other in chosen)))
            if arguments and not self._is_guesswork(arguments):
                yield arguments

    def _is_guesswork(self, arguments: tuple[_Found, ...]) -> bool:
        """Bare numbers can answer only a problem that states little else."""
        if any(type(found.value) is not Quantity for found in arguments):
            return False
        return self.has_algebra or len(self.found[Quantity]) > len(arguments) + MAX_UNUSED_QUANTITIES

    def _try(self, operation: Operation, arguments: tuple[_Found, ...], cost: int) -> Iterator[Step]:
        values = tuple(argument.value for argument in arguments)
        key = operation.name, tuple((value, value.tree) for value in values)
        if key not in self.results:
            self.results[key] = _result(operation, values)
        if (result := self.results[key]) is None:
            return
        shown = [argument.shown for argument in arguments]
        letters = write_all(values[0].letters) if "{letters}" in operation.line else ""
        action = operation.line.format(*shown, all=", ".join(shown), rest=", ".join(shown[1:]), letters=letters)
        line = f"{result.action or action}: {result.shown}"
        yield Step(operation.name, tuple(found.step for found in arguments), result.value.kind, result.answer, line)
        if not operation.final:
            lineage = frozenset({operation.name}).union(*(argument.lineage for argument in arguments))
            self._keep(_Found(self.count, result.value, result.shown, cost, lineage))
        self.count += 1
        self.candidates += result.answer is not None
        self.uses[operation.name] += 1


def _spending(
    pools: list[list[_Found]], budget: int, chosen: tuple[_Found, ...], ascending: bool
) -> Iterator[tuple[_Found, ...]]:
    """Each way to take a different step from every pool, at a total cost of `budget`."""
    if len(chosen) == len(pools):
        if not budget:
            yield chosen
        return
    for found in pools[len(chosen)]:
        is_free = all(other.step < found.step if ascending else other.step != found.step for other in chosen)
        if is_free and found.cost <= budget:
            yield from _spending(pools, budget - found.cost, (*chosen, found), ascending)


def _result(operation: Operation, values: tuple[Value, ...]) -> _Result | None:
    with attempt():
        returned = operation.function(*values)
        returned, action = returned if isinstance(returned, Worked) else (returned, "")
        if returned is not None and not (isinstance(returned, list) and not returned):
            value = value_of(returned)
            shown = value.tex()
            is_answer = len(shown) <= MAX_ANSWER_LENGTH and value.can_answer()
            return _Result(value, shown, shown if is_answer else None, action)
    return None
