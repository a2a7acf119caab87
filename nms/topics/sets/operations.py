"""Summaries of several numbers, and of sets of real numbers."""

import math
from collections import Counter
from collections.abc import Sequence

import sympy
from sympy import Expr

from nms.programs.claims import Inclusion
from nms.programs.methods.bounded import require, whole
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import approximate, is_real
from nms.programs.methods.regions import integer_spans, integers_in, pieced, united
from nms.programs.methods.roots import real_roots
from nms.programs.registry import operation
from nms.programs.values import Numbers, Point, Region


def _members(collection: Numbers | Region) -> Sequence[Expr]:
    if isinstance(collection, Region):
        require(isinstance(collection.members, sympy.FiniteSet) and not collection.letters)
        return tuple(sympy.ordered(collection.members.args))
    require(not collection.is_open and not collection.letters)
    return collection.items


def _sorted(items: Sequence[Expr]) -> list[Expr]:
    return sorted(
        (item for item in items if is_real(item)),
        key=lambda item: item.p if item.is_Integer else approximate(item).real,
    )


@operation("count {0}", final=True)
def count(collection: Numbers | Region) -> int:
    return len(_members(collection))


@operation("add {0}")
def total(collection: Numbers | Region) -> Expr:
    return tidy(sympy.Add(*_members(collection)))


@operation("multiply {0}", cost=2, most=6, final=True)
def product(collection: Numbers | Region) -> Expr:
    require(len(_members(collection)) <= 12)
    return tidy(sympy.Mul(*_members(collection)))


@operation("the least of {0}")
def least(numbers: Numbers) -> Expr:
    return _sorted(numbers.items)[0]


@operation("the greatest of {0}")
def greatest(numbers: Numbers) -> Expr:
    return _sorted(_members(numbers))[-1]


@operation("the least positive of {0}", cost=2, most=4)
def least_positive(numbers: Numbers) -> Expr | None:
    items = _sorted(numbers.items)
    return next(item for item in items if float(item) > 0) if len(items) > 2 and float(items[0]) <= 0 else None


@operation("the greatest less the least of {0}", cost=3, most=4, final=True)
def spread(numbers: Numbers) -> Expr:
    items = _sorted(_members(numbers))
    return tidy(items[-1] - items[0])


@operation("the mean of {0}", cost=3, most=3, final=True)
def mean(collection: Numbers | Region) -> Expr:
    return total(collection) / len(_members(collection))


@operation("the median of {0}", cost=3, most=2, final=True)
def median(collection: Numbers | Region) -> Expr:
    items = _sorted(_members(collection))
    require(len(items) > 2)
    return (items[len(items) // 2] + items[(len(items) - 1) // 2]) / 2


@operation("the mode of {0}", cost=3, most=2, final=True)
def mode(numbers: Numbers) -> Expr | None:
    (commonest, times), (_, runner_up) = Counter(_members(numbers)).most_common(2)
    return commonest if times > runner_up else None


@operation("add the squares of {0}", cost=3, most=3, final=True)
def sum_of_squares(numbers: Numbers) -> Expr:
    require(len(numbers.items) <= 4)
    return tidy(sympy.Add(*(item**2 for item in _members(numbers))))


@operation("add the coordinates of {0}", most=4, final=True)
def sum_of_coordinates(point: Point) -> Expr:
    require(not point.is_given and not point.letters)
    return tidy(sympy.Add(*point.coordinates))


@operation("count the subsets of {0}", most=2, final=True)
def count_subsets(region: Region) -> int:
    return int(2 ** whole(sympy.Integer(len(_members(region))), most=64))


@operation("the integers in {0}", most=3)
def integers(region: Region) -> Numbers:
    require(not isinstance(region.members, sympy.FiniteSet))
    return _listed(integers_in(region.members))


@operation("the positive integers in {0}", most=3)
def positive_integers(region: Region) -> Numbers:
    require(not isinstance(region.members, sympy.FiniteSet) and integer_spans(region.members)[0][0] <= 0)
    return _listed(integers_in(region.members & sympy.Interval(1, sympy.oo)))


def _listed(numbers: list[int]) -> Numbers:
    require(numbers)
    return Numbers(tuple(map(sympy.Integer, numbers)))


@operation("the least integer in {0}", most=3, final=True)
def least_integer(region: Region) -> int | None:
    spans = integer_spans(region.members)
    return int(spans[0][0]) if spans[-1][1] == math.inf else None


@operation("the greatest integer in {0}", most=3, final=True)
def greatest_integer(region: Region) -> int | None:
    spans = integer_spans(region.members)
    return int(spans[-1][1]) if spans[0][0] == -math.inf else None


@operation("the ends of {0}", cost=3, most=3)
def ends(region: Region) -> list[Expr]:
    require(not isinstance(region.members, sympy.FiniteSet))
    pieces = region.members.atoms(sympy.Interval)
    return _sorted(list({end for piece in pieces for end in (piece.start, piece.end) if end.is_finite}))


@operation("the positive ones of {0}", most=2)
def positive_ones(numbers: Numbers) -> Numbers | None:
    kept = tuple(item for item in _sorted(_members(numbers)) if float(item) > 0)
    return Numbers(kept) if 1 < len(kept) < len(numbers.items) and not numbers.is_given else None


@operation("find the parameter for which {0}", most=1, final=True)
def solve_inclusion(inclusion: Inclusion) -> sympy.Set | list[Expr]:
    """It can start or stop holding only where an end or a member of one set meets one of the other."""
    (parameter,) = inclusion.letters
    inner, outer = (
        [end for piece in united(side) for end in piece.args if isinstance(end, Expr) and end.is_finite is not False]
        for side in inclusion.parts
    )
    gaps = [first - second for first in inner for second in outer]
    places = [root for gap in gaps if gap.has(parameter) for root in real_roots(gap, parameter)]

    def holds(at: float) -> bool:
        small, large = (side.subs(parameter, sympy.Rational(at).limit_denominator()) for side in inclusion.parts)
        return not small - large and not (inclusion.is_equality and large - small)

    members = pieced(places, holds)
    return members if members.measure else _sorted([point for piece in united(members) for point in piece.args])


@operation("the rational ones of {0}", most=2, final=True)
def rational_ones(numbers: Numbers) -> list[Expr]:
    kept = [item for item in _members(numbers) if item.is_Rational]
    return kept if len(kept) < len(numbers.items) else []
