"""The members of a set of integers that have some property."""

import math
from collections.abc import Callable
from typing import Any

import sympy
from sympy import Expr

from nms.programs.refusals import require, sympy_may_refuse
from nms.programs.values import Formula, Number
from nms.topics.arithmetic.operations import exact, real
from nms.topics.integers.divisors import count_divisors, lcm
from nms.topics.integers.sets import IntegerSet

_MULTIPLE = "multiple|divisible|倍数|整除"


def compared(integers: IntegerSet, sign: str, bound: Expr) -> IntegerSet:
    """Those n with `n sign bound`."""
    with sympy_may_refuse():
        floor, ceiling = int(sympy.floor(real(Number(bound)))), int(sympy.ceiling(bound))
    lows, highs = {">": floor + 1, "≥": ceiling, "=": ceiling}, {"<": ceiling - 1, "≤": floor, "=": floor}
    return integers.within(lows.get(sign, -math.inf), highs.get(sign, math.inf))


def _comparison(words: str, sign: str, cues: str) -> None:
    @exact(f"{{0}} {words} {{1}}", cues=cues, name=f"those_{words.replace(' ', '_')}")
    def select(integers: IntegerSet, bound: Number) -> IntegerSet:
        return compared(integers, sign, bound.expr)


_comparison("below", "<", "(?:less|smaller|fewer) than|below|under|before|小于")
_comparison("up to", "≤", r"or equal|at most|up to|not? (?:exceed|more|greater)|or less|first|sided|不超过|不大于|以内")
_comparison("above", ">", "(?:greater|larger|more|bigger) than|above|after|exceeds|大于")
_comparison("from", "≥", "at least|greater than or equal|or (?:more|greater)|not? less|不小于")
_comparison("equal to", "=", r"(?:sum|product|total).*(?:is|of|be|equals?) [\d$]|[和积][为是]")


def _span(name: str, phrase: str, above: str, below: str, cues: str) -> None:
    @exact(f"the integers {phrase}", cues=cues, symmetric=True, name=name)
    def span(first: Number, second: Number) -> IntegerSet:
        low, high = sorted((real(first), real(second)))
        return compared(compared(IntegerSet(), above, low), below, high)


_span("integers_between", "strictly between {0} and {1}", ">", "<", "between|greater than.*less than|之间")
_span("integers_from_to", "from {0} to {1}", "≥", "≤", "inclusive|from|through|numbered|between|到|至")


@exact("{0} with {1} digits", cues=r"-digit|(?:two|three|four|five|six|\d|\$) digit|位数")
def with_digit_count(integers: IntegerSet, count: int) -> IntegerSet:
    require(0 < count <= 18)
    return integers.within(10 ** (count - 1), 10**count - 1)


@exact("the multiples of {1} among {0}", cues=f"{_MULTIPLE}|as (?:a )?factor")
def multiples_of(integers: IntegerSet, divisor: int | list[int]) -> IntegerSet:
    return with_remainder(integers, 0, divisor)


@exact("{0} that leave {1} when divided by {2}", cues="remainder|congruent|more than a multiple|left|mod|余")
def with_remainder(integers: IntegerSet, remainder: int, divisor: int | list[int]) -> IntegerSet:
    return integers.solving(1, remainder, abs(divisor) if isinstance(divisor, int) else lcm(divisor))


@exact("{0} that are {1} less than a multiple of {2}", cues="(?:less than|short of) a multiple")
def short_of_multiple(integers: IntegerSet, gap: int, divisor: int) -> IntegerSet:
    return integers.solving(1, -gap, divisor)


@exact("{0} congruent to {1}", cues="congruent to|equivalent to|同余")
def congruent_to(integers: IntegerSet, residue: Formula) -> IntegerSet:
    tree = residue.given.tree
    require(tree.content == r"\mod" and len(tree.children) == 2 and all(child.is_integer for child in tree.children))
    return with_remainder(integers, *(int(child.content) for child in tree.children))


@exact("{0}, but for {1}", cues=r"but|not\b|neither|except|remov|不是", cost=2)
def excluding(integers: IntegerSet, others: IntegerSet) -> IntegerSet:
    return integers.where(lambda number: not others.has(number), work=_work_of(others))


@exact("{0} together with {1}", cues=r"either|n?or\b(?! equal)|或", symmetric=True)
def either_set(first: IntegerSet, second: IntegerSet) -> IntegerSet:
    require(first.listed is None and second.listed is None)  # Their repeats would be lost.
    both = IntegerSet(min(first.low, second.low), max(first.high, second.high))
    return both.where(lambda number: first.has(number) or second.has(number), work=_work_of(first) + _work_of(second))


def _work_of(integers: IntegerSet) -> int:
    return 3 + sum(test.work for test in integers.tests)


def _kind(name: str, cues: str, holds: Callable[[int], Any], work: int = 1) -> None:
    @exact(f"the {name} among {{0}}", cues=cues, name=name.replace(" ", "_"))
    def select(integers: IntegerSet) -> IntegerSet:
        return integers.where(holds, work=work)


def _having(name: str, phrase: str, cues: str, holds: Callable[[int, int], Any], work: int = 2) -> None:
    @exact(f"{{0}} {phrase}", cues=cues, name=name)
    def select(integers: IntegerSet, argument: int) -> IntegerSet:
        require(0 <= argument < 10**30)
        return integers.where(holds, argument, work=work)


def _digits(number: int) -> list[int]:
    return list(map(int, str(abs(number))))


_kind("odd numbers", "odd|奇数", lambda n: n % 2)
_kind("even numbers", r"even\b|偶数", lambda n: n % 2 == 0)
_kind("primes", r"(?<!relatively )prime(?! factor)|[质素]数", sympy.isprime, 4)
_kind("composites", "composite|not prime|合数", lambda n: n > 1 and not sympy.isprime(n), 4)
_kind("perfect squares", "perfect square|square (?:number|integer)|平方数", lambda n: math.isqrt(abs(n)) ** 2 == n)
_kind("perfect cubes", "perfect cube|cubes|立方数", lambda n: sympy.integer_nthroot(abs(n), 3)[1], 4)
_kind("palindromes", "palindrom|回文", lambda n: str(n) == str(n)[::-1])
_DISTINCT = "(?:distinct|different) digits|digits.*(?:distinct|different)|repeat|重复数字"
_kind("numbers with distinct digits", _DISTINCT, lambda n: len(set(_digits(n))) == len(_digits(n)), 2)

_DIVISOR_COUNT = r"(?:exactly|has|have|with) (?:\S+ ){1,4}(?:divisors|factors)|个[正约因]+数"
_DIGIT_SUM = "sum of (?:\\w+ ){0,2}digits|digits?'? (?:sum|add)|数字之?和"
_having("non_multiples_of", "not divisible by {1}", f"not.*(?:{_MULTIPLE})|不能被", lambda k, n: n % k if k else n)
_having("dividing", "that divide {1}", "(?:divisor|factor)s? of|divides?\\b", lambda k, n: n and k % n == 0)
_having("coprime_to", "coprime to {1}", "relatively prime|co-?prime|互[质素]", lambda k, n: math.gcd(k, n) == 1)
_having("with_digit_sum", "whose digits add up to {1}", _DIGIT_SUM, lambda k, n: sum(_digits(n)) == k)
_having("with_digit_product", "with digit product {1}", "product.*digits", lambda k, n: math.prod(_digits(n)) == k)
_having("containing", "that contain {1}", "contain|at least one|the digit|含", lambda k, n: str(k) in str(n))
_having("not_containing", "with no {1} in them", r"not contain|no\b|without|不含", lambda k, n: str(k) not in str(n))
_having("ending_in", "that end in {1}", "end|(?:units|ones|last) digit|个位", lambda k, n: str(n).endswith(str(k)))
_having("with_divisor_count", "with {1} divisors", _DIVISOR_COUNT, lambda k, n: n and count_divisors(n) == k, 30)
