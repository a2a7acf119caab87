"""Some of the numbers in a list or a set."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cmp_to_key

import sympy
from sympy import Expr, Interval, S, oo, pi

from nms.programs.cues import wording_of
from nms.programs.methods.precise import compare, digits_of, is_real
from nms.programs.methods.regions import contains, pieces_of
from nms.programs.refusals import Declined, Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Numbers, Region
from nms.reading.question import Question
from nms.topics.sets.periodic import Periodic, repeated

Collection = Numbers | Region | Periodic

LEAST = r"least|smalle|minim|lowe|lesser|first|最小|较小"
GREATEST = r"great|large|maxim|bigge|highe|最大|较大"


def listed(numbers: Numbers) -> tuple[Expr, ...]:
    """The items of a list that ends, and has no letters."""
    require(not numbers.is_open and not numbers.letters)
    return numbers.items


def real(number: Number) -> Expr:
    require(number.expr.is_number and is_real(number.expr) and number.expr.is_extended_real is not False)
    return number.expr


def ordered(numbers: Numbers) -> list[Expr]:
    """Ascending, with repeats."""
    require(all(map(is_real, listed(numbers))))
    return sorted(numbers.items, key=cmp_to_key(compare))


def _kept(numbers: Numbers, test: Callable[[Expr], bool]) -> Numbers:
    return replace(numbers, items=tuple(filter(test, listed(numbers))), tree=None)


def _within(collection: Collection, members: sympy.Set) -> Collection:
    if isinstance(collection, Numbers):
        return _kept(collection, lambda item: is_real(item) and contains(members, item))
    if isinstance(collection, Periodic):
        return repeated(list(collection.offsets), collection.period, collection.within & members)
    return Region(sympy.Union(*(piece & members for piece in pieces_of(collection.members))))


def _selection(name: str, adjective: str, members: sympy.Set, cues: str) -> None:
    @operation(f"the {adjective} ones of {{0}}", cues=cues, check=EXACT, name=name)
    def select(collection: Collection, question: Question) -> Collection:
        kept = _within(collection, members)
        if isinstance(kept, Numbers) and re.search("[正负]分数", wording_of(question)):
            require(not any(each.is_Integer for each in kept.parts), Declined, "an integer is no fraction here")
        return kept


_selection("positive", "positive", Interval.open(0, oo), "positive|natural|counting number|whole number|正")
_selection("negative", "negative", Interval.open(-oo, 0), "negative|below zero|less than zero|负")
_selection("nonnegative", "non-negative", Interval(0, oo), "non-? ?negative|not negative|natural|whole|非负|自然数")
_selection("nonpositive", "non-positive", Interval(-oo, 0), "non-? ?positive|not positive|n't positive|非正|不是正")
_selection("acute", "acute", Interval.open(0, pi / 2), "acute|first quadrant|锐角|第一象限")
_selection("obtuse", "obtuse", Interval.open(pi / 2, pi), "obtuse|second quadrant|钝角|第二象限")
_selection("in_one_turn", r"first turn's", Interval.Ropen(0, 2 * pi), "turn|revolution|unit circle|principal|一周")


@operation(
    "the nonzero ones of {0}", cues="non-? ?zero|not zero|other than|non-?trivial|quadratic|非零|不为", check=EXACT
)
def nonzero(collection: Collection) -> Collection:
    if isinstance(collection, Numbers):
        return _kept(collection, lambda item: bool(digits_of(item)))
    return _within(collection, Interval.open(-oo, 0) | Interval.open(0, oo))


@operation(
    "those of {0} above {1}", cues="greater than|more than|larger than|above|exceed|over|between|大于", check=EXACT
)
def above(collection: Collection, bound: Number) -> Collection:
    return _within(collection, Interval.open(real(bound), oo))


@operation("those of {0} below {1}", cues="less than|smaller than|fewer than|below|under|between|小于", check=EXACT)
def below(collection: Collection, bound: Number) -> Collection:
    return _within(collection, Interval.open(-oo, real(bound)))


@operation(
    "those of {0} from {1} on", cues="at least|no less|not less|or equal|or more|inclusive|不小于|至少", check=EXACT
)
def not_below(collection: Collection, bound: Number) -> Collection:
    return _within(collection, Interval(real(bound), oo))


@operation(
    "those of {0} up to {1}", cues="at most|no more|not exceed|or equal|up to|inclusive|不大于|不超过", check=EXACT
)
def not_above(collection: Collection, bound: Number) -> Collection:
    return _within(collection, Interval(-oo, real(bound)))


@operation("those of {0} in {1}", cues=r"interval|in \$|on \$|common|both|intersect|区间|交集|公共", check=EXACT)
def lying_in(collection: Collection, region: Region) -> Collection:
    pieces_of(region.members)
    return _within(collection, region.members)


@operation("the integers among {0}", cues="integ(?:er|ral)|whole|natural|整数|自然数", check=EXACT)
def integers(collection: Numbers | Region) -> Numbers | Periodic:
    if isinstance(collection, Region):
        return repeated([S.Zero], S.One, collection.members)
    return _kept(collection, lambda item: item.is_Integer)


@operation("the non-integers among {0}", cues="non-? ?integ|not an? (?:integer|whole)|fractional|非整数", check=EXACT)
def non_integers(numbers: Numbers) -> Numbers:
    return _kept(numbers, lambda item: not item.is_Integer)


@operation("the rational ones of {0}", cues="rational|有理", check=EXACT)
def rationals(numbers: Numbers) -> Numbers:
    return _kept(numbers, lambda item: item.is_Rational)


@operation("the irrational ones of {0}", cues="irrational|not rational|无理", check=EXACT)
def irrationals(numbers: Numbers) -> Numbers:
    return _kept(numbers, lambda item: is_real(item) and not item.is_Rational)


@operation("the nonreal ones of {0}", cues="non-? ?real|not real|imaginary|虚", check=EXACT)
def nonreal(numbers: Numbers) -> Numbers:
    return _kept(numbers, lambda item: not is_real(item))


@operation("the different ones of {0}", cues="distinct|different|possible|不同", check=EXACT)
def distinct(numbers: Numbers) -> Numbers:
    return Numbers(tuple(dict.fromkeys(listed(numbers))))


def _from_end(collection: Collection, side: int, place: int) -> Expr:
    require(1 <= place <= 1_000)
    if isinstance(collection, Region) and not isinstance(collection.members, sympy.FiniteSet):
        pieces = pieces_of(collection.members)
        require(pieces and place == 1)
        end = pieces[0].inf if side > 0 else pieces[-1].sup
        require(end.is_finite and contains(collection.members, end), Undefined, "the set does not reach its bound")
        return end
    if isinstance(collection, Periodic):
        items = collection.from_end(side, place)
    else:
        items = ordered(collection if isinstance(collection, Numbers) else Numbers(collection.members.args))
    require(place <= len(items), Undefined, "there are too few numbers to choose from")
    return items[::side][place - 1]


@operation("the least of {0}", cues=LEAST, check=EXACT)
def least(collection: Collection) -> Number:
    return Number(_from_end(collection, 1, 1))


@operation("the greatest of {0}", cues=GREATEST, check=EXACT)
def greatest(collection: Collection) -> Number:
    return Number(_from_end(collection, -1, 1))


@operation(
    "number {1} from the least of {0}", cues=rf"(?:nd|rd|th|second|third|[a-z]+th|\$)[ -](?:{LEAST})|第.小", check=EXACT
)
def nth_least(collection: Collection, place: int) -> Number:
    return Number(_from_end(collection, 1, place))


@operation(
    "number {1} from the greatest of {0}",
    cues=rf"(?:nd|rd|th|second|third|[a-z]+th|\$)[ -](?:{GREATEST})|第.大",
    check=EXACT,
)
def nth_greatest(collection: Collection, place: int) -> Number:
    return Number(_from_end(collection, -1, place))


@operation("the one of {0} farthest from {1}", cues="f[au]rthe|absolute value|magnitude|绝对值|最远", check=EXACT)
def farthest_from(numbers: Numbers, target: Number) -> Number:
    return _by_distance(numbers, target, max)


@operation("the one of {0} nearest to {1}", cues="close|near|absolute value|magnitude|绝对值|接近", check=EXACT)
def nearest_to(numbers: Numbers, target: Number) -> Number:
    return _by_distance(numbers, target, min)


def _by_distance(numbers: Numbers, target: Number, extreme: Callable[[Iterable[float]], float]) -> Number:
    gaps = {item: float(abs(digits_of(item) - digits_of(target.expr))) for item in listed(numbers)}
    return Number(only(item for item, gap in gaps.items() if gap == extreme(gaps.values())))
