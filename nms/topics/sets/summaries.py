"""One number for a whole list, and a list made from another."""

from collections import Counter
from collections.abc import Callable

import sympy
from sympy import Expr

from nms.programs.claims import Solution
from nms.programs.methods.bounded import MAX_BITS, power
from nms.programs.methods.exact import tidy
from nms.programs.refusals import TooLarge, Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Numbers, Point
from nms.topics.sets.selecting import listed, ordered


def _items(numbers: Numbers) -> tuple[Expr, ...]:
    require(not numbers.is_open)
    return numbers.items


def _some(numbers: Numbers) -> Numbers:
    require(numbers.items, Undefined, "there are no numbers to work with")
    return numbers


@operation("the number of {0}", cues="how many|number of|count|多少|几个|个数", check=EXACT)
def count(collection: Numbers | Solution) -> int:
    return len(collection.rows if isinstance(collection, Solution) else listed(collection))


@operation("the sum of {0}", cues="sum|total|add|altogether|和", check=EXACT)
def total(numbers: Numbers) -> Expr:
    return tidy(sympy.Add(*_items(numbers)))


@operation("the product of {0}", cues="product|multipl[yi]|积", check=EXACT)
def product(numbers: Numbers) -> Expr:
    items = _items(numbers)
    require(sum(item.p.bit_length() if item.is_Integer else 2_000 for item in items) <= MAX_BITS, TooLarge)
    return tidy(sympy.Mul(*items))


@operation("the mean of {0}", cues="mean|average|平均", check=EXACT)
def mean(numbers: Numbers) -> Expr:
    return tidy(sympy.Add(*_items(_some(numbers))) / len(numbers.items))


@operation("the median of {0}", cues="median|middle|中位数", check=EXACT)
def median(numbers: Numbers) -> Number:
    items = ordered(_some(numbers))
    return Number(tidy((items[len(items) // 2] + items[(len(items) - 1) // 2]) / 2))


@operation("the mode of {0}", cues=r"modes?\b|modal|most (?:often|common|frequent)|众数", check=EXACT)
def mode(numbers: Numbers) -> Numbers:
    times = Counter(listed(_some(numbers)))
    most = max(times.values())
    require(most > 1, Undefined, "no number occurs more than once")
    return Numbers(tuple(item for item in times if times[item] == most))


@operation(
    "the greatest less the least of {0}",
    cues="range|(?:positive |absolute )?differ|apart|distance|spread|极差|之差|的差",
    check=EXACT,
)
def spread(numbers: Numbers) -> Number:
    items = ordered(_some(numbers))
    return Number(tidy(items[-1] - items[0]))


@operation("the population variance of {0}", cues="variance|standard deviation|方差|标准差", check=EXACT)
def variance(numbers: Numbers) -> Number:
    items, centre = ordered(numbers), mean(numbers)
    return Number(tidy(sympy.Add(*((item - centre) ** 2 for item in items)) / len(items)))


@operation("the numbers in {0}", cues="coordinates|unknowns|variables|two numbers|坐标", check=EXACT)
def entries(row: Point | Solution) -> Numbers:
    return Numbers(row.coordinates if isinstance(row, Point) else only(row.rows))


def _mapping(name: str, plural: str, function: Callable[[Expr], Expr], cues: str) -> None:
    @operation(f"the {plural} of {{0}}", cues=cues, check=EXACT, name=name)
    def each(numbers: Numbers) -> list[Expr]:
        return [tidy(function(item)) for item in _items(numbers)]


_mapping("squares", "squares", lambda item: power(item, sympy.Integer(2)), "squares|平方")
_mapping("cubes", "cubes", lambda item: power(item, sympy.Integer(3)), "cubes|立方")
_mapping("reciprocals", "reciprocals", lambda item: 1 / item, "reciprocal|inverses|倒数")
_mapping("absolutes", "absolute values", sympy.Abs, "absolute value|magnitude|modul[iu]|绝对值")
