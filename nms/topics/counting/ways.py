"""The number of ways to choose, arrange or share things out."""

import re
from collections import Counter
from collections.abc import Callable
from math import comb, factorial, perm, prod

from sympy.functions.combinatorial.numbers import nT, stirling

from nms.programs.methods.bounded import whole
from nms.programs.refusals import TooLarge, require
from nms.programs.values import Formula, Matrix, Point
from nms.topics.arithmetic.operations import exact

_CHOOSING = r"choos|chosen|select|committee|combination|pick|subset|ways|many (?:\w+ )?(?:triang|group|team)|选|组合|取"
_ORDERING = r"arrang|orders?\b(?! to| does| in)|line.?up|permut|in a (?:row|line)|seat|排"
_LINING_UP = f"{_ORDERING}|president|medal|prize|position|repeat|officer"
_PAIRING = "many (?:\\w+ )?(?:pairs|chords)|hands|each other|every other|two of|intersection|握手|两两|单循环"
_FILLING = "(?<!not )distinguishable|repeat|sequences|outcomes|codes|assign|more than on|可重复"
_ALIKE = "indistinguishable|not distinguishable|identical|相同"
_SHARING = f"{_ALIKE}|(?:kinds|types|flavou?rs) of|non-?negative integer"


def require_counts(*counts: int, most: int = 3_000) -> None:
    require(min(counts) >= 0)
    require(max(counts) <= most, TooLarge)


def _of_things(name: str, phrase: str, cues: str, ways: Callable[[int], int]) -> None:
    @exact(f"the ways to {phrase}", cues=cues, cost=2, name=name)
    def count(things: int) -> int:
        require_counts(things, things - 1)
        return ways(things)


def _of_places(name: str, phrase: str, cues: str, ways: Callable[[int, int], int], most: int = 3_000) -> None:
    @exact(f"the ways to {phrase}", cues=cues, cost=2, name=name)
    def count(things: int, places: int) -> int:
        require_counts(things - 1, places - 1, most=most)
        return int(ways(things, places))


_of_things("choose_two", "choose two of {0}", _PAIRING, lambda n: comb(n, 2))
_of_things("arrange_all", "put {0} in order", f"{_ORDERING}|factorial|阶乘", factorial)
_of_things("arrange_in_circle", "seat {0} in a ring", "round table|around a|circular|圆桌", lambda n: factorial(n - 1))
_of_things("thread", "thread {0} on a ring", "bracelet|necklace|key ?chain", lambda n: max(factorial(n - 1) // 2, 1))
_of_places("choose", "choose {1} of {0}", _CHOOSING, comb)
_of_places("arrange", "line up {1} of {0}", _LINING_UP, perm)
_of_places("fill_places", "fill {1} places with any of {0}", _FILLING, pow)
_of_places("share_alike", "share {0} like things among {1}", _SHARING, lambda n, k: comb(n + k - 1, n))
_of_places("share_to_all", "give each of {1} some of {0} like things", "at least one", lambda n, k: comb(n - 1, k - 1))
_of_places("box_alike", "put {0} like things in {1} like boxes", _ALIKE, lambda n, k: nT(n + k, k), 40)
_of_places(
    "box_different",
    "put {0} different things in {1} like boxes",
    f"{_ALIKE}|boxes are not",
    lambda n, k: sum(stirling(n, filled) for filled in range(k + 1)),
    40,
)


@exact("the orders of things alike in groups of {0}", cues=f"{_ALIKE}|arrang|divide.*groups|paths", cost=2)
def arrange_groups(sizes: list[int]) -> int:
    require_counts(*sizes, sum(sizes))
    return factorial(sum(sizes)) // prod(map(factorial, sizes))


@exact("the arrangements of the characters of {0}", cues="letters (?:of|in)|arrang.*(?:word|digits)|anagram|字母")
def arrange_characters(word: Formula) -> int:
    characters = re.sub(r"\\(?:text|math)[a-z]*|\\!|[{},\s]", "", word.given.tex)
    require(characters.isalnum())
    return arrange_groups(list(Counter(characters.lower()).values()))


@exact("how many are in either of {0} and {1}, with {2} in both", cues="both|at least one of|都|既", cost=2)
def in_either(first: int, second: int, shared: int) -> int:
    require(0 <= shared <= min(first, second))
    return first + second - shared


@exact("how many of {0} are in neither of {1} and {2}, with {3} in both", cues="neither|both.*(?:not|n't)|都[不没]")
def in_neither(everyone: int, first: int, second: int, shared: int) -> int:
    require((united := in_either(first, second, shared)) <= everyone)
    return everyone - united


@exact("how many are in both of {0} and {1}, with {2} in either", cues="both|都|既", cost=2)
def in_both(first: int, second: int, united: int) -> int:
    require(max(first, second) <= united <= first + second)
    return first + second - united


@exact("the value of {0}", cues="binomial|combin|permut|evaluate|comput|calculat|组合|排列")
def counted(sign: Matrix | Point) -> int:
    """P(n, k), C(n, k), or a binomial coefficient that is typeset as a column."""
    name = sign.name if isinstance(sign, Point) else "C" * (sign.entries.shape == (2, 1))
    require(name in ("P", "A", "C") and len(sign.parts) == 2)
    things, places = (whole(part, 0, 3_000) for part in sign.parts)
    return comb(things, places) if name == "C" else perm(things, places)
