"""Runs programs on one question, and checks their results."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from nms.programs.claims import Relation
from nms.programs.conversions import converted, value_of
from nms.programs.givens.givens import Givens
from nms.programs.presenting import as_asked, require_real_root
from nms.programs.program import Program, Result, Status
from nms.programs.refusals import Declined, Nonexistent, TooLarge, require
from nms.programs.registry import EXACT, UNPROVED, Operation, Worked, all_operations
from nms.programs.values import Formula, Value, in_words
from nms.programs.work import HEAVY, WORK_PER_PROBLEM, WORK_PER_STEP, attempt, limited, meter, start_problem
from nms.programs.working import lines_for
from nms.reading.question import Question

MAX_ANSWER_LENGTH = 400
_PLAIN_VALUES = ("evaluate", "simplify")
_HEAVY_SIGNS = (r"\int", r"\lim")
_BINDINGS = {"plus": 1, "minus": 1, "less": 1, "times": 2, "divided by": 2, "over": 2, "to the power": 3}
_TIGHTEST = 4


class Computed(NamedTuple):
    """A program's value, with all that is needed to explain and to check it."""

    value: Value
    used: frozenset[int]
    operation: Operation | None = None  # None for a given.
    inputs: tuple["Computed", ...] = ()
    arguments: tuple[Any, ...] = ()  # The inputs' values, converted.
    action: str = ""  # Of a given, the step that reading it took.
    written: str = ""  # A given as the question has it.
    is_proved: bool = True

    @property
    def shown(self) -> str:
        """As a later step quotes it."""
        if self.operation and self.operation.quiet:
            return self.phrase([each.shown for each in self.inputs])
        return self.written or self.value.tex()

    @property
    def reading(self) -> str:
        if not self.operation:
            return self.written
        # A relation's sides need no brackets, and other words bind tightest: "the square root of (9 plus 16)".
        first = 0 if isinstance(self.value, Relation) else self._binding
        bounds = [first, *[min(first + 1, _TIGHTEST)] * len(self.inputs)]
        pairs = zip(self.inputs, bounds, strict=False)
        return self.phrase([f"({each.reading})" if each._binding < bound else each.reading for each, bound in pairs])

    @property
    def _binding(self) -> int:
        phrase = self.operation.phrase if self.operation else ""
        return _BINDINGS.get(phrase.removeprefix("{0} ").removesuffix(" {1}"), _TIGHTEST)

    def phrase(self, inputs: list[str]) -> str:
        assert self.operation
        return self.operation.phrase.format(*inputs, rest=", ".join(inputs[len(self.operation.parameters) :]))

    def steps(self, question: Question | None, is_in_relation: bool = False) -> Iterator[str]:
        """Without the question, they are the program's plain steps. A relation shows the sums and products in it."""
        for each in self.inputs:
            yield from each.steps(question, is_in_relation or isinstance(self.value, Relation))
        if is_in_relation and question and self.operation and self.value.tree:
            return
        if (
            self.operation
            and question
            and (lines := lines_for(self.operation.name, self.value, self.arguments, question))
        ):
            yield from lines
        elif self.operation and not self.operation.quiet and self.operation.name != "together":
            yield f"{self.action or self.phrase([each.shown for each in self.inputs])}: {self.value.tex()}"
        elif self.action:
            yield self.action

    def status(self) -> Status:
        """The weakest of its steps'. Raises if a check fails."""
        statuses = {self._own_status(), *(each.status() for each in self.inputs)}
        return "unproved" if "unproved" in statuses else "checked" if "checked" in statuses else "exact"

    def _own_status(self) -> Status:
        check = self.operation.check if self.operation else EXACT
        if not callable(check):
            return "exact" if self.is_proved and check != UNPROVED else "unproved"
        agrees = None
        with attempt():
            agrees = check(self.value, *self.arguments)
        require(agrees is None or agrees, Declined, "the result failed its check")
        return "checked" if agrees and self.is_proved else "unproved"


# Each may put a result into the words of its question. Topics bring them.
RETELLINGS: list[Callable[[Result, Computed, Question], Result]] = []
# Each may offer another program for one whose result has a flaw.
REPAIRS: list[Callable[[Program, Question], Program | None]] = []


class Run:
    """Programs share their parts, so each is computed once. Nothing here limits time: see `pool`."""

    def __init__(self, question: Question, work_per_step: int = WORK_PER_STEP) -> None:
        start_problem()
        self.question, self.givens, self.work_per_step = question, Givens(question), work_per_step
        self._known: dict[Program, Computed | Declined] = {}

    def result(self, program: Program, is_worked: bool = False) -> Result:
        """A search has no use for a teacher's working."""
        try:
            computed = self.computed(program)
            with limited():
                require(computed.value.is_answer)
                answer = computed.value.tex()
                require(len(answer) <= MAX_ANSWER_LENGTH, TooLarge)
                require(computed.value.can_answer(), Declined, "the result has no exact form that it can write")
                reading = computed.reading
            status, used = computed.status(), tuple(sorted(computed.used))
            with limited():
                steps = tuple(dict.fromkeys(computed.steps(self.question if is_worked else None)))
            result = Result(program, status, answer, reading, steps, used)
            result = as_asked(result, computed.value, self.question)
            for retold in RETELLINGS if is_worked else ():
                result = retold(result, computed, self.question)
            return self._repaired(result) if result.flaws else result
        except Declined as refusal:
            return self._verdict(program, refusal) or Result(program, refusal.status, reason=str(refusal))
        except MemoryError:
            return Result(program, "too large")
        except Exception:
            return Result(program, "bug", reason=traceback.format_exc())

    def _repaired(self, flawed: Result) -> Result:
        for program in filter(None, (repair(flawed.program, self.question) for repair in REPAIRS)):
            if (result := self.result(program, is_worked=True)).answer and not result.flaws:
                return result._replace(repaired_from=flawed.program)
        return flawed

    def _verdict(self, program: Program, refusal: Declined) -> Result | None:
        """Only if the very thing that is asked for has no value. Something on the way to it is no answer."""
        if not isinstance(refusal, Nonexistent) or isinstance(program, int):
            return None
        known, verdict = [self._known.get(each) for each in program[1:]], in_words(refusal.verdict)
        if any(each is refusal for each in known):
            if program[0] not in _PLAIN_VALUES or not isinstance(index := program[1], int):
                return None
            reading, used = f"the value of {self.question.givens[index].tex}", {index, *self.givens.definitions(index)}
        else:
            inputs = [self._argument(*each)[0] for each in zip(program[1:], self._parameters(program), strict=True)]
            reading = Computed(verdict, frozenset(), all_operations()[program[0]], tuple(inputs)).reading
            used = {index for each in inputs for index in each.used}
            if any(each.status() == "unproved" for each in inputs):
                return None
        answer = verdict.tex()
        return Result(program, "exact", answer, reading, (f"{refusal}: {answer}",), tuple(sorted(used)))

    @staticmethod
    def _parameters(program: tuple[Any, ...]) -> tuple[tuple[Any, ...], ...]:
        return all_operations()[program[0]].parameters

    def computed(self, program: Program) -> Computed:
        if program not in self._known:
            try:
                self._known[program] = self._given(program) if isinstance(program, int) else self._apply(*program)
            except Declined as refusal:
                self._known[program] = refusal
        if isinstance(known := self._known[program], Declined):
            raise known
        return known

    def _given(self, index: int) -> Computed:
        before = meter.unproved
        is_heavy = any(node.content in _HEAVY_SIGNS for node in self.question.givens[index].tree.walk())
        with limited(self.work_per_step * (HEAVY if is_heavy else 1)):
            value, uses, action = self.givens.read(index)
        if sum(given.kind != "number" for given in self.question.givens) == 1:
            require_real_root(self.question.givens[index], value, self.question)
        written = self.question.givens[index].tex
        return Computed(value, uses | {index}, action=action, written=written, is_proved=meter.unproved == before)

    def _apply(self, name: str, *programs: Program) -> Computed:
        require(name in all_operations(), Declined, f"there is no operation {name}")  # A stored model may be older.
        operation = all_operations()[name]
        require(len(programs) == len(operation.parameters), Declined, f"{name} takes other arguments")
        require(all(0 <= each < len(self.question.givens) for each in programs if isinstance(each, int)))
        taken = [self._argument(*each) for each in zip(programs, operation.parameters, strict=True)]
        if operation.rest:
            taken += self._others(operation.rest, programs)
        inputs, arguments = tuple(each for each, _ in taken), tuple(argument for _, argument in taken)
        before = meter.unproved
        with limited(self.work_per_step * operation.effort):
            returned = operation.function(*arguments, **{"question": self.question} if operation.sees_question else {})
            returned, action = returned if isinstance(returned, Worked) else (returned, "")
            value = value_of(returned)
        used = frozenset[int]().union(*(each.used for each in inputs))
        return Computed(value, used, operation, inputs, arguments, action, is_proved=meter.unproved == before)

    def _argument(self, program: Program, types: tuple[Any, ...]) -> tuple[Computed, Any]:
        """A given is a `Formula` only where it is none of the other types that are wanted."""
        if isinstance(program, int) and Formula in types:
            if others := tuple(kind for kind in types if kind is not Formula):
                with suppress(Declined):
                    return self._argument(program, others)
            given = self.question.givens[program]
            formula = Formula(given, tree=given.tree)
            return Computed(formula, frozenset({program, *given.members}), written=given.tex), formula
        computed = self.computed(program)
        with limited(self.work_per_step):
            return computed, converted(computed.value, types)

    def _others(self, types: tuple[Any, ...], taken: Sequence[Program]) -> Iterator[tuple[Computed, Any]]:
        """Without conversion, or every number in a list would count twice."""
        for index in range(len(self.question.givens)):
            with suppress(Declined):
                if index not in taken and (Formula in types or isinstance(self.computed(index).value, types)):
                    yield self._argument(index, types)


def run_in_turn(question: Question, plans: Sequence[tuple[Program, float]], enough: float) -> Iterator[Result]:
    """Run programs, likeliest first, until the next has under `enough` of the probability of one that answered."""
    run, best = Run(question), 0.0
    for program, probability in plans:
        if probability < enough * best or meter.used > WORK_PER_PROBLEM:
            return
        result = run.result(program, is_worked=True)
        best = max(best, probability if result.answer and not result.flaws else 0.0)
        yield result
