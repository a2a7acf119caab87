"""Turns a word problem's equation into programs, by finding where each of its numbers comes from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import islice, product

from nms.errors import NMSError
from nms.programs.cues import cues_in
from nms.programs.program import Program, Result, walk
from nms.programs.refusals import Declined
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.search import TRANSLATORS
from nms.programs.values import Number as Amount
from nms.reading.equations.arithmetic import Number, Operation, Tree, Unknown, evaluate, unknowns_in
from nms.reading.equations.infix import Equation, read_equation
from nms.reading.equations.solving import isolate, without_result
from nms.topics.stories.constants import COINS, RATES, ROUGH_PI, Rate

MOST_READINGS, KEPT = 48, 3

_OPERATIONS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "^": "power"}
_UNKNOWNS = (("unknown",), ("other_unknown",))
_ONE: Program = ("1",)
_ROUNDINGS = ("round_up", "round_down", "to_nearest_whole", "to_nearest_tenth", "to_nearest_hundredth")


class _Origins:
    """Where a value may come from in one question."""

    def __init__(self, run: Run) -> None:
        self.givens: defaultdict[Fraction, list[Program]] = defaultdict(list)
        self.shares: set[Fraction] = set()  # Those that are written as a fraction or a percentage.
        for index, given in enumerate(run.question.givens):
            with suppress(Declined):
                if isinstance(amount := run.computed(index).value, Amount) and amount.expr.is_Rational:
                    self.givens[value := Fraction(amount.expr.p, amount.expr.q)].append(index)
                    self.shares |= {value} if given.tree.attribute != "number" else set()
        cues = {rate.name: all_operations()[rate.name].cues for rate in RATES + COINS}
        cued = {cue.operation for cue in cues_in(run.question, cues)}
        self.rates = [rate for rate in RATES + COINS if rate.name in cued]
        self.sizes = {rate.size for rate in self.rates}

    def of(self, value: Fraction) -> list[Program]:
        """From the first of these that has any: the text, a unit's rate, a share's rest, a constant, a short sum."""
        stated = self.givens.get(value, [])
        return (
            [_ONE] * (value == 1) + stated
            or _named(self.rates, value)
            or list(self._from_shares(value))
            or self._constant(value)
            or list(islice(self._from_two(value), 1))
        )

    def _from_shares(self, value: Fraction) -> Iterator[Program]:
        for share in sorted(self.shares):
            given = self.givens[share][0]
            ways: dict[Fraction, Program] = {1 - share: ("subtract", _ONE, given), 1 + share: ("add", _ONE, given)}
            ways |= {100 * share: ("multiply", given, ("100",)), share: given}
            yield from [ways[value]] if value in ways else []

    def _constant(self, value: Fraction) -> list[Program]:
        if str(value) in all_operations():
            return [(str(value),)]
        if value == ROUGH_PI:
            return [("rough_pi",)]
        if value.numerator == 1 and (bottom := self.of(1 / value)):
            return [("divide", _ONE, bottom[0])]
        return _named([rate for rate in RATES if rate.small in ("minutes", "hours")], value)

    def _from_two(self, value: Fraction) -> Iterator[Program]:
        known = [(each, own[0]) for each, own in self.givens.items()] + [(Fraction(1), _ONE), (Fraction(2), ("2",))]
        for sign, (first, left), (second, right) in product("+*-/", known, known):
            with suppress(NMSError):
                if left != right and evaluate(Operation(sign, Number.of(first), Number.of(second))) == value:
                    yield _OPERATIONS[sign], left, right

    def programs(self, tree: Tree, unknowns: dict[str, Program]) -> list[Program]:
        if isinstance(tree, Unknown):
            return [unknowns[tree.name]]
        if isinstance(tree, Number):
            return self.of(tree.value)
        sign, left, right = tree
        if sign in "*/" and isinstance(right, Number) and right.value == 1 and 1 not in self.givens:
            return self.programs(left, unknowns)
        if (value := self._one_given(tree)) is not None:
            return self.givens[value]
        if isinstance(right, Number) and sign in "*/" and right.value not in {0, *self.givens, *self.sizes}:
            inverse = 1 / right.value  # Half of it, where the equation divides by 2, and the other way round.
            if inverse in self.shares or (sign == "*" and inverse.denominator == 1 and inverse != 1):
                sign, right = "*" if sign == "/" else "/", Number.of(inverse)
        pairs = product(self.programs(left, unknowns), self.programs(right, unknowns))
        return [(_OPERATIONS[sign], *pair) for pair in islice(pairs, MOST_READINGS)]

    def with_percentages(self, tree: Tree) -> Tree:
        """An equation may write 25% as 25, and scale by a hundred anywhere else."""
        if not isinstance(tree, Operation):
            is_percent = isinstance(tree, Number) and tree.value not in self.givens and tree.value / 100 in self.shares
            return Number.of(tree.value / 100) if isinstance(tree, Number) and is_percent else tree
        sign, left, right = tree
        for kept, other in ((left, right), (right, left))[: 1 + (sign == "*")]:
            if isinstance(other, Number) and (sign, other.value) in (("*", Fraction(1, 100)), ("/", 100)):
                return self.with_percentages(kept)
        return Operation(sign, self.with_percentages(left), self.with_percentages(right))

    def _one_given(self, tree: Operation) -> Fraction | None:
        """The value of `3/4`, `25/100` or `1+1/2`, if the text has it as one number."""
        parts = [part for side in tree[1:] for part in (side[1:] if isinstance(side, Operation) else [side])]
        numbers = [part.value for part in parts if isinstance(part, Number)]
        if len(numbers) == len(parts) and (value := Fraction(evaluate(tree))) in self.shares:
            return None if all(number in self.givens for number in numbers) and tree.sign != "/" else value
        return None


def _named(rates: list[Rate], value: Fraction) -> list[Program]:
    return [(rate.name,) for rate in islice((each for each in rates if each.size == value), 1)]


def _in_reading_order(program: Program) -> Program:
    """Of a sum's or a product's two sides, the one that the text mentions first. The planner then has one to learn."""
    if isinstance(program, int):
        return program
    name, *arguments = program[0], *map(_in_reading_order, program[1:])
    if name in ("add", "multiply"):
        arguments.sort(key=lambda side: min((each for each in walk(side) if isinstance(each, int)), default=99))
    return (name, *arguments)


def _readings(equations: Sequence[Equation], origins: _Origins) -> list[Program]:
    """Arithmetic, where one unknown occurs once. Otherwise the equations themselves."""
    names = [name for equation in equations for side in equation for name in unknowns_in(side)]
    if len(names) == len(equations) == 1 and (tree := isolate(equations[0])):
        found = origins.programs(tree, {})
    elif 0 < len(set(names)) <= len(_UNKNOWNS):
        unknowns: dict[str, Program] = dict(zip(sorted(set(names)), _UNKNOWNS, strict=False))
        sides = [product(*(origins.programs(side, unknowns) for side in equation)) for equation in equations]
        systems = product(*([("equal", *pair) for pair in islice(own, MOST_READINGS)] for own in sides))
        found = [reduce(lambda *two: ("both", *two), own) for own in islice(systems, MOST_READINGS)]
    else:
        found = []

    def givens_used(program: Program) -> int:
        return len({each for each in walk(program) if isinstance(each, int)})

    return sorted(dict.fromkeys(map(_in_reading_order, found)), key=givens_used, reverse=True)[:KEPT]


def _finishes(program: Program) -> list[Program]:
    """The last step is not in the equation: which unknown or root is wanted, a percentage, or rounding."""
    if isinstance(program, int) or program[0] not in ("equal", "both"):
        plain = [("evaluate", program) if isinstance(program, int) or len(program) == 1 else program]
    else:
        solved, asked = ("amounts", program), [("find", each, program) for each in _UNKNOWNS]
        plain = [solved, *(asked if program[0] == "both" else [("solve", program)])]
        plain += [("greatest", solved), ("least", solved)]
    return [*plain, *((name, each) for name in ("as_percent", *_ROUNDINGS) for each in plain[:1] + plain[-2:])]


def translate(run: Run, content: str, right: Callable[[Result], bool]) -> list[Result]:
    with suppress(NMSError):
        written, origins = tuple(read_equation(without_result(each)) for each in content.split(";")), _Origins(run)
        scaled = tuple(Equation(*map(origins.with_percentages, each)) for each in written)
        for equations in dict.fromkeys((scaled, written)):
            for finished in zip(*map(_finishes, _readings(equations, origins)), strict=False):
                if right(run.result(finished[0])):
                    return [result for result in map(run.result, finished) if right(result)]
    return []


TRANSLATORS["equation"] = translate
