"""The number of ways to choose, arrange or share things out."""

import math
import re
from collections import Counter

from sympy.functions.combinatorial.numbers import nT, stirling

from nms.programs.refusals import TooLarge, require
from nms.programs.values import Formula
from nms.topics.arithmetic.operations import exact

MAX_THINGS = 3_000
MAX_SHARED_OUT = 60

_CHOOSING = "choos|chosen|select|committee|combination|pick|subsets|teams?\\b|triangles|determine[ds]|选|组合|取"
_ARRANGING = "arrang|order(?! to)|line.?up|permut|in a (?:row|line)|seat|排"
_ALIKE = "indistinguishable|not distinguishable|identical|相同"


def require_counts(*counts: int, most: int = MAX_THINGS) -> None:
    require(min(counts, default=-1) >= 0)
    require(max(counts) <= most, TooLarge)


@exact("the ways to choose {1} of {0}", cues=_CHOOSING)
def choose(pool: int, taken: int) -> int:
    require_counts(pool, taken)
    return math.comb(pool, taken)


@exact(
    "the number of pairs among {0}", cues="pairs|hands|each other|every other|two of|chords|intersect|握手|两两|单循环"
)
def count_pairs(pool: int) -> int:
    return choose(pool, 2)


@exact("the ways to line up {1} of {0}", cues=f"{_ARRANGING}|president|medal|prize|position|repeat|officer")
def arrange(pool: int, taken: int) -> int:
    require_counts(pool, taken)
    return math.perm(pool, taken)


@exact("the ways to put {0} in order", cues=f"{_ARRANGING}|factorial|阶乘")
def arrange_all(count: int) -> int:
    return arrange(count, count)


@exact("the ways to seat {0} round a table", cues="(?:round|circular) table|around a|in a circle|圆桌|围成")
def arrange_in_circle(count: int) -> int:
    return arrange_all(count - 1)


@exact("the ways to put {0} on a ring that can be turned over", cues="bracelet|necklace|keychain|key ring|reflection")
def arrange_on_ring(count: int) -> int:
    return max(arrange_in_circle(count) // 2, 1)


@exact("the orders of things alike in groups of {0}", cues=f"{_ARRANGING}|{_ALIKE}|groups|paths|steps", cost=2)
def arrange_groups(sizes: list[int]) -> int:
    require_counts(*sizes, sum(sizes))
    return math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))


@exact("the arrangements of the characters of {0}", cues="letters (?:of|in)|arrang.*(?:word|digits)|anagram|字母")
def arrange_characters(word: Formula) -> int:
    characters = re.sub(r"\\(?:text|math)[a-z]*|\\!|[{},\s]", "", word.given.tex)
    require(characters.isalnum())
    return arrange_groups(list(Counter(characters.lower()).values()))


@exact(
    "the ways to fill {1} places with any of {0}", cues="distinguishable|repeat|sequences|outcomes|codes|assign|可重复"
)
def fill_places(options: int, places: int) -> int:
    require_counts(options, places)
    return int(options**places)


@exact("the ways to put {0} like things in {1} different boxes", cues=f"{_ALIKE}|(?:kinds|types|flavou?rs) of|non-?neg")
def share_alike(things: int, boxes: int) -> int:
    return choose(things + boxes - 1, things)


@exact("the ways to put {0} like things in {1} different boxes, none empty", cues="at least one|empty|至少一")
def share_alike_to_all(things: int, boxes: int) -> int:
    return choose(things - 1, boxes - 1)


@exact("the ways to put {0} like things in {1} like boxes", cues=f"{_ALIKE}|partition")
def partition_alike(things: int, boxes: int) -> int:
    require_counts(things, boxes, most=MAX_SHARED_OUT)
    return int(nT(things + boxes, boxes))


@exact("the ways to put {0} different things in {1} like boxes", cues=f"{_ALIKE}|boxes are not|partition")
def partition_different(things: int, boxes: int) -> int:
    require_counts(things, boxes, most=MAX_SHARED_OUT)
    return sum(int(stirling(things, filled)) for filled in range(boxes + 1))


@exact("how many are in either of {0} and {1}, with {2} in both", cues="both|neither|at least one of|都|既", cost=2)
def in_either(first: int, second: int, shared: int) -> int:
    require(0 <= shared <= min(first, second))
    return first + second - shared


@exact("how many are in both of {0} and {1}, with {2} in either", cues="both|都|既", cost=2)
def in_both(first: int, second: int, united: int) -> int:
    require(max(first, second) <= united <= first + second)
    return first + second - united
