"""A set of integers that may be endless. It is narrowed without being listed, and searched only for an answer."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from nms.programs.conversions import conversion, converted
from nms.programs.refusals import TooLarge, Undefined, require
from nms.programs.values import Numbers, Value
from nms.programs.work import attempt, spend
from nms.topics.arithmetic.operations import exact

MAX_MEMBER = 10**30
MAX_MEMBERS = 3_000
MAX_SCANNED, MAX_SOUGHT = 100_000, 5_000  # Of a finite set, and of an endless one.
_BATCH = 20

_ORDINAL = r"second|third|(?:four|fif|six|seven|eigh|nin|ten|\d)th|\$ (?:th|odd|even|prime)|第"
_LEAST = "least|smallest|minimum|first|next|fewest|lowest|最小|至少"
_GREATEST = "greatest|largest|maximum|biggest|last|highest|最大"


class Test(NamedTuple):
    """`holds(*arguments, number)`, and the work of asking that of a batch of numbers."""

    holds: Callable[..., Any]
    arguments: tuple[Any, ...] = ()
    work: int = 1


@dataclass(frozen=True)
class IntegerSet(Value):
    """The integers from `low` to `high` that are `start` modulo `step` and pass the tests.

    If some are `listed` it has no others, and they may repeat, as the throws of dice do.
    """

    is_answer = False
    low: Any = -math.inf
    high: Any = math.inf
    start: int = 0
    step: int = 1
    tests: tuple[Test, ...] = ()
    listed: tuple[int, ...] | None = None
    space: "IntegerSet | None" = field(default=None, compare=False)  # The first finite set that it was narrowed from.

    def __post_init__(self) -> None:
        ends = (abs(end) for end in (self.low, self.high, self.step))
        require(all(end <= MAX_MEMBER or end == math.inf for end in ends), TooLarge)

    @property
    def is_finite(self) -> bool:
        return bool(self.high - self.low < math.inf)

    def _narrowed(self, **changes: Any) -> "IntegerSet":
        return replace(self, space=self.space or (self if self.is_finite else None), **changes)

    def within(self, low: Any = -math.inf, high: Any = math.inf) -> "IntegerSet":
        return self._narrowed(low=max(self.low, low), high=min(self.high, high))

    def where(self, holds: Callable[..., Any], *arguments: Any, work: int = 1) -> "IntegerSet":
        return self._narrowed(tests=(*self.tests, Test(holds, arguments, work)))

    def solving(self, factor: int, target: int, modulus: int) -> "IntegerSet":
        """Those n with factor * n = target modulo the modulus."""
        require(modulus > 0)
        slope, gap = factor * self.step, target - factor * self.start
        if gap % (common := math.gcd(slope, modulus)):
            return self._narrowed(low=1, high=0)
        period = modulus // common
        steps = gap // common * pow(slope // common, -1, period) % period
        return self._narrowed(start=self.start + steps * self.step, step=self.step * period)

    def has(self, number: int) -> bool:
        require(abs(number) <= MAX_MEMBER, TooLarge)
        is_candidate = self._spans(number) and (self.listed is None or number in self.listed)
        return is_candidate and all(test.holds(*test.arguments, number) for test in self.tests)

    def _spans(self, number: int) -> bool:
        return bool(self.low <= number <= self.high) and (number - self.start) % self.step == 0

    def candidates(self) -> Sequence[int]:
        """Those that the tests are put to, in ascending order. An endless run is cut short."""
        if self.listed is not None:
            spend(len(self.listed) // _BATCH)
            return list(filter(self._spans, self.listed))
        require(self.low > -math.inf or self.high < math.inf)
        low = self.low if self.low > -math.inf else self.high - MAX_SOUGHT * self.step
        high = self.high if self.high < math.inf else self.low + MAX_SOUGHT * self.step
        return range(low + (self.start - low) % self.step, high + 1, self.step)

    def scan(self, downwards: bool = False) -> Iterator[int]:
        """The members in order. It raises rather than stop short of the last."""
        require(self.high < math.inf if downwards else self.low > -math.inf)
        candidates = self.candidates()[:: -1 if downwards else 1]
        for place in range(0, len(candidates[:MAX_SCANNED]), _BATCH):
            spend(max(sum(test.work for test in self.tests), 1))
            passed = iter(candidates[place : place + _BATCH])
            for test in self.tests:
                passed = filter(partial(test.holds, *test.arguments), passed)
            yield from passed
        require(self.is_finite and not candidates[MAX_SCANNED:], TooLarge)

    def tex(self) -> str:
        first: list[int] = []
        with attempt(1_000):
            first.extend(islice((self if self.low > -math.inf else self.within(min(self.high - 30, 0))).scan(), 7))
            if len(first) < 7 and self.is_finite:
                return rf"\{{{', '.join(map(str, first))}\}}"
        shown = [r"\dots"] * (self.low == -math.inf) + [*map(str, first[:4]), r"\dots"]
        return rf"\{{{', '.join(shown)}\}}"


@conversion
def _listed(numbers: Numbers) -> IntegerSet:
    return listing(converted(numbers, (list[int],)))


def listing(numbers: list[int]) -> IntegerSet:
    return IntegerSet(min(numbers, default=1), max(numbers, default=0), listed=tuple(sorted(numbers)))


def _universe(name: str, integers: IntegerSet, cues: str, cost: int = 1) -> None:
    @exact(f"the {name.removeprefix('all_').replace('_', ' ')}", cues=cues, cost=cost, quiet=True, name=name)
    def universe() -> IntegerSet:
        return integers


_universe("positive_integers", IntegerSet(low=1), "integer|positive|number|prime|multiple|perfect|palindr|数", cost=0)
_universe("negative_integers", IntegerSet(high=-1), "(?<!non-)negative|负整数")
_universe("whole_numbers", IntegerSet(low=0), "whole number|non-?negative|residue|自然数|非负")
_universe("all_integers", IntegerSet(), "integer|negative|multiple|整数")


@exact("{0}")
def members(integers: IntegerSet) -> list[int]:
    """No conversion does this, or every operation on numbers would have to try each set."""
    require(integers.is_finite)
    require(count_integers(integers) <= MAX_MEMBERS, TooLarge)
    return list(integers.scan())


@exact("the number of {0}", cues="how many|number of|count|多少|几个|个数")
def count_integers(integers: IntegerSet) -> int:
    require(integers.is_finite)
    require(not (integers.tests and integers.candidates()[MAX_SCANNED:]), TooLarge)
    return sum(1 for _ in integers.scan()) if integers.tests else len(integers.candidates())


def _first(members: Iterator[int], count: int) -> list[int]:
    require(0 < count <= MAX_MEMBERS)
    found = list(islice(members, count))
    require(len(found) == count, Undefined, "there is no such integer")
    return found


@exact("the least of {0}", cues=_LEAST)
def least_integer(integers: IntegerSet) -> int:
    return _first(integers.scan(), 1)[0]


@exact("the greatest of {0}", cues=_GREATEST)
def greatest_integer(integers: IntegerSet) -> int:
    return _first(integers.scan(downwards=True), 1)[0]


@exact("the first {1} of {0}", cues=r"first|\w+ (?:smallest|least)|前")
def first_integers(integers: IntegerSet, count: int) -> list[int]:
    return _first(integers.scan(), count)


@exact(
    "number {1} in order of {0}",
    cues=_ORDINAL,
)
def nth_integer(integers: IntegerSet, place: int) -> int:
    return _first(integers.scan(), place)[-1]
