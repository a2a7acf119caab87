"""Sets of real numbers as wholes."""

import re

import sympy
from sympy import Expr

from nms.programs.cues import wording_of
from nms.programs.methods.exact import tidy
from nms.programs.methods.precise import in_order, is_real
from nms.programs.methods.regions import pieces_of
from nms.programs.program import Result
from nms.programs.refusals import Declined, TooLarge, require
from nms.programs.registry import EXACT, operation
from nms.programs.running import RETELLINGS, Computed
from nms.programs.values import Numbers, Point, Region
from nms.reading.question import Question
from nms.topics.sets.selecting import listed


def _pieces(collection: Region | Numbers) -> list[sympy.Set]:
    if isinstance(collection, Region):
        return pieces_of(collection.members)
    require(len(collection.items) <= 24 and all(map(is_real, listed(collection))))
    return [sympy.FiniteSet(item) for item in collection.items]


@operation("the real numbers outside {0}", cues=r"not|n't|no\b|never|complement|except|fail|false|补集|不", check=EXACT)
def complement(collection: Region | Numbers) -> sympy.Set:
    return sympy.Interval(-sympy.oo, sympy.oo) - sympy.Union(*_pieces(collection))


@operation("the union of {0} and {1}", cues=r"or\b|union|either|并集|或", check=EXACT, symmetric=True)
def union(first: Region | Numbers, second: Region | Numbers) -> sympy.Set:
    return sympy.Union(*_pieces(first), *_pieces(second))


@operation("the open interval {0}", cues="interval|区间", check=EXACT, quiet=True)
def open_interval(pair: Point) -> sympy.Set:
    require(len(pair.coordinates) == 2 and not pair.letters and all(map(is_real, pair.coordinates)))
    return sympy.Interval.open(*pair.coordinates)


@operation("the ends of {0}", cues="end|interval|bound|form|largest|smallest|greatest|least|端点", check=EXACT)
def ends(region: Region) -> list[Expr]:
    return in_order(end for piece in _pieces(region) for end in (piece.inf, piece.sup) if end.is_finite)


@operation("the total length of {0}", cues="length|width|long|长度", check=EXACT)
def total_length(region: Region) -> Expr:
    lengths = [piece.sup - piece.inf for piece in _pieces(region)]
    require(all(length.is_finite for length in lengths))
    return tidy(sympy.Add(*lengths))


def _subsets(numbers: Numbers) -> int:
    require(len(numbers.items) <= 200, TooLarge)
    require(not numbers.is_open)
    return int(2 ** len(set(numbers.items)))


@operation("the number of subsets of {0}", cues="subset|power set|子集", check=EXACT)
def count_subsets(numbers: Numbers) -> int:
    return _subsets(numbers)


@operation("the number of subsets of {0} but one", cues="proper|non-? ?empty|真子集|非空", check=EXACT)
def count_proper_subsets(numbers: Numbers) -> int:
    """Or of those that are not empty."""
    return _subsets(numbers) - 1


_PROPER = r"\bproper\b|真子集"
_NOT_EMPTY = r"no[nt][- ]?empty|at least one (?:element|member)|非空"
_SOME_ONLY = r"subsets?\b[^.?]*\b(?:contain|consist|element|member|whose)|improper|含.*子集|子集.*含"


def _unless_other_subsets_are_asked_for(result: Result, computed: Computed, question: Question) -> Result:
    """The words "proper" and "non-empty" each leave out one subset, and a condition leaves out more."""
    counting = computed.inputs[0] if computed.operation and computed.operation.name == "subtract" else computed
    is_count = counting.operation and counting.operation.name in ("count_subsets", "count_proper_subsets")
    if is_count and counting.used == computed.used:
        wording = wording_of(question)
        count = _subsets(counting.arguments[0]) - sum(bool(re.search(each, wording)) for each in (_PROPER, _NOT_EMPTY))
        ignores_condition = not counting.inputs[0].operation and re.search(_SOME_ONLY, re.sub(_NOT_EMPTY, "", wording))
        is_asked = result.answer == str(count) and not ignores_condition
        require(is_asked, Declined, "it counts other subsets than are asked for")
    return result


RETELLINGS.append(_unless_other_subsets_are_asked_for)
