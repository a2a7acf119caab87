"""Counting and finding multiples and primes between a problem's quantities."""

import sympy

from nms.programs.methods.bounded import require, whole
from nms.programs.values import Quantity
from nms.topics.arithmetic.operations import arithmetic


def _step_and_bound(step: Quantity, bound: Quantity) -> tuple[int, int]:
    size = whole(step.expr, 3)
    require(abs(whole(bound.expr)) > 3 * size and bound.expr % size)
    return size, whole(bound.expr)


@arithmetic("the greatest multiple of {0} below {1}", most=2)
def multiple_below(step: Quantity, bound: Quantity) -> int:
    size, limit = _step_and_bound(step, bound)
    return limit // size * size


@arithmetic("the least multiple of {0} above {1}", most=2)
def multiple_above(step: Quantity, bound: Quantity) -> int:
    return multiple_below(step, bound) + whole(step.expr)


@arithmetic("count the multiples of {0} up to {1}", most=2)
def count_multiples(step: Quantity, bound: Quantity) -> int:
    size, limit = _step_and_bound(step, bound)
    return limit // size


@arithmetic("count the multiples of {0} between {1} and {2}", most=2)
def count_multiples_between(step: Quantity, low: Quantity, high: Quantity) -> int:
    size, first = whole(step.expr, 2), whole(low.expr, step.expr + 1)
    return (whole(high.expr, first + 3 * size) - 1) // size - first // size


def _with_digits(step: Quantity, digits: Quantity) -> range:
    count = whole(digits.expr, 2, 6)
    size = whole(step.expr, count + 1, 10 ** (count - 1) * 4)
    return range(-(-(10 ** (count - 1)) // size) * size, 10**count, size)


@arithmetic("the least multiple of {0} with {1} digits", most=1)
def least_multiple_with_digits(step: Quantity, digits: Quantity) -> int:
    return _with_digits(step, digits)[0]


@arithmetic("the greatest multiple of {0} with {1} digits", most=1)
def greatest_multiple_with_digits(step: Quantity, digits: Quantity) -> int:
    return _with_digits(step, digits)[-1]


@arithmetic("count the multiples of {0} with {1} digits", most=1)
def count_multiples_with_digits(step: Quantity, digits: Quantity) -> int:
    return len(_with_digits(step, digits))


def _primes_between(low: Quantity, high: Quantity) -> list[int]:
    first = whole(low.expr, 10)
    return list(sympy.primerange(first + 1, whole(high.expr, first + 5, min(first + 100, 10**6))))


@arithmetic("count the primes between {0} and {1}", most=1)
def count_primes_between(low: Quantity, high: Quantity) -> int:
    return len(_primes_between(low, high))


@arithmetic("add the primes between {0} and {1}", most=1)
def sum_of_primes_between(low: Quantity, high: Quantity) -> int:
    return sum(_primes_between(low, high))
