"""The one number that a question makes of some solutions: the larger, their sum, how many they are."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import prod
from typing import NamedTuple

from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.speech import FIND, PLEASE, PLEASE_ZH
from nms.topics.phrasing.surds import Surd


class Summary(NamedTuple):
    """In the wording `#` is one solution and `@` is several. `&` is the equation, and `~` is "of the equation"."""

    sketch: str
    apply: Callable[[list[Surd]], Surd]
    noun: Phrase
    pronoun: Phrase
    question: Phrase = ("", "")
    suits: Callable[[list[Surd]], bool] = bool
    by_vieta: str = ""  # Its sketch for the roots of a polynomial, which count even if they are not real.


def _total(terms: Iterable[Surd]) -> Surd:
    return sum(terms, Surd(0))


def _of_each(sketch: str, each: Callable[[Surd], Surd], name: Phrase) -> Summary:
    return Summary(
        f"total({sketch}(@))",
        lambda roots: _total(map(each, roots)),
        (f"[sum|sum|total] of [the|the|] {name[0]} of {_THE} @", f"[|所有|各]@的{name[1]}[和|之和|的和]"),
        (f"the sum of their {name[0]}", f"它们的{name[1]}[和|之和]"),
        (f"{PLEASE} add [|up] the {name[0]} of the @ ~", ""),
        lambda roots: len(roots) > 1 and (sketch != "reciprocals" or all(map(float, roots))),
        f"total({sketch}(all_roots(_)))" * (sketch != "absolutes"),
    )


_THE = "[the|the|the|all|all the|all of the]"
_LARGER, _LARGEST = "[larger|larger|bigger|greater|higher]", "[largest|largest|greatest|biggest|highest]"
_SMALLER, _SMALLEST = "[smaller|smaller|lesser|lower]", "[smallest|smallest|least|lowest]"

GREATEST = Summary(
    "greatest(@)",
    lambda roots: roots[-1],
    (f"[{_LARGEST}|{_LARGEST}|{_LARGEST} possible|maximum|max] #", "最大[的|]#"),
    (f"the {_LARGEST} [one|of them|]", "[其中|]最大的[|一个]"),
    (f"which [# ~ is [the|] {_LARGEST}|is the {_LARGEST} # ~]", "&的@中，[哪个最大|最大的是[多少|哪个|几]]"),
)
LEAST = Summary(
    "least(@)",
    lambda roots: roots[0],
    (f"[{_SMALLEST}|{_SMALLEST}|{_SMALLEST} possible|minimum|min] #", "最小[的|]#"),
    (f"the {_SMALLEST} [one|of them|]", "[其中|]最小的[|一个]"),
    (f"which [# ~ is [the|] {_SMALLEST}|is the {_SMALLEST} # ~]", "&的@中，[哪个最小|最小的是[多少|哪个|几]]"),
)
LARGER = GREATEST._replace(
    noun=(f"{_LARGER} [#|#|of the [|two] @]", "[较大的|较大|更大的|较大的一个|大的那个]#"),
    pronoun=(f"the {_LARGER} [one|of them|of the two|]", "[其中|]较大的[|一个]"),
    question=(f"which [# ~ is [the|] {_LARGER}|is the {_LARGER} # ~]", "&的@中，[哪个[更|较]大|较大的是[多少|哪个]]"),
    suits=lambda roots: len(roots) == 2,
)
SMALLER = LEAST._replace(
    noun=(f"{_SMALLER} [#|#|of the [|two] @]", "[较小的|较小|更小的|较小的一个|小的那个]#"),
    pronoun=(f"the {_SMALLER} [one|of them|of the two|]", "[其中|]较小的[|一个]"),
    question=(f"which [# ~ is [the|] {_SMALLER}|is the {_SMALLER} # ~]", "&的@中，[哪个[更|较]小|较小的是[多少|哪个]]"),
    suits=lambda roots: len(roots) == 2,
)
SECOND_GREATEST = Summary(
    "nth_greatest(@, 2)",
    lambda roots: roots[-2],
    (f"second[ | |-]{_LARGEST} #", "第二大的#"),
    (f"the second {_LARGEST} [one|]", "第二大的[|一个]"),
    suits=lambda roots: len(roots) > 2,
)
SECOND_LEAST = Summary(
    "nth_least(@, 2)",
    lambda roots: roots[1],
    (f"second[ | |-]{_SMALLEST} #", "第二小的#"),
    (f"the second {_SMALLEST} [one|]", "第二小的[|一个]"),
    suits=lambda roots: len(roots) > 2,
)
MIDDLE = Summary(
    "median(@)",
    lambda roots: roots[1],
    ("[middle #|median of the @]", "@的中位数"),
    ("the middle one", "中间的[|一个]"),
    suits=lambda roots: len(roots) == 3,
)
NEAREST = Summary(
    "nearest_to(@, _)",
    lambda roots: min(roots, key=lambda root: abs(float(root))),
    ("", "[最接近0|离0最近]的#"),
    ("the one [closer|closest|nearer|nearest] to [zero|0]", "最接近0的[|一个]"),
    (f"[{FIND} the # ~ [that is|which is|]|which # ~ is] [closer|closest|nearer|nearest] to [zero|0]", ""),
    lambda roots: len({abs(float(root)) for root in roots}) == len(roots) > 1,
)
COUNT = Summary(
    "count(@)",
    lambda roots: Surd(len(roots)),
    (
        "[number|number|number|total number|count] of [|||distinct|different] @",
        "[||不同的]@[的个数|的个数|个数|的数量]",
    ),
    ("how many there are", "它们的个数"),
    (
        f"[how many [|||distinct|different] @ [does & have|does & have|has & got|are there ~|~ are there|~ exist]"
        f"|how many @ does & have|{PLEASE} count the @ ~]",
        "&[|一共|共]有[几|多少]个[||不同的|不相等的]@",
    ),
    lambda _: True,
)
TOTAL = Summary(
    "total(@)",
    _total,
    (f"[sum|sum|sum|total] of {_THE} @", "[|所有|全部|各]@[之和|的和|的总和]"),
    ("their [sum|sum|total]", "它们的和"),
    (
        f"[{PLEASE} [[add|add up|sum|total] {_THE} @ ~|add [together the @ ~|the @ ~ together]]"
        "|what do the @ ~ [add up|sum] to|what do you get [if|when] you add the @ ~]",
        f"[{PLEASE_ZH}把&的@[相加|加起来]|&的@[相加|加起来][是|等于|得]多少]",
    ),
    by_vieta="sum_of_roots(_)",
)
PRODUCT = Summary(
    "product(@)",
    lambda roots: prod(roots, start=Surd(1)),
    (f"product of {_THE} @", "[|所有|全部|各]@[之积|的积|的乘积]"),
    ("their product", "它们的[积|乘积]"),
    (
        f"[{PLEASE} multiply {_THE} @ ~ [|together]|what do the @ ~ multiply to"
        "|what do you get [if|when] you multiply the @ ~]",
        f"[{PLEASE_ZH}把&的@[相乘|乘起来]|&的@[相乘|乘起来][是|等于|得]多少]",
    ),
    by_vieta="product_of_roots(_)",
)
MEAN = Summary(
    "mean(@)",
    lambda roots: _total(roots) * Surd(Fraction(1, len(roots))),
    (f"[average|average|mean|mean|arithmetic mean] of {_THE} @", "[|所有]@的[平均数|平均值|算术平均数]"),
    ("their [average|mean]", "它们的平均[数|值]"),
    (f"{PLEASE} average the @ ~", ""),
    lambda roots: len(roots) > 1,
    "mean(all_roots(_))",
)
SPREAD = Summary(
    "spread(@)",
    lambda roots: roots[-1] + -roots[0],
    (
        "[[positive|positive|absolute|] difference [between|between|of]|[distance|gap] between] the [|two] @",
        "[|两个]@[之差的绝对值|的差的绝对值|之间的距离]",
    ),
    ("[their positive difference|the [difference|distance] between them]", "它们的差的绝对值"),
    ("[how far apart are the @ ~|by how much do the @ ~ differ]", "&的[|两个]@相差多少"),
    lambda roots: len(roots) == 2,
)
SQUARES = _of_each("squares", lambda root: root * root, ("squares", "平方"))
CUBES = _of_each("cubes", lambda root: root * root * root, ("cubes", "立方"))
RECIPROCALS = _of_each("reciprocals", Surd.reciprocal, ("reciprocals", "倒数"))
ABSOLUTES = _of_each("absolutes", abs, ("absolute values", "绝对值"))

SUMMARIES = [
    *[LARGER, SMALLER, GREATEST, LEAST] * 3,
    *[COUNT, TOTAL, PRODUCT] * 4,
    *[SECOND_GREATEST, SECOND_LEAST] * 3,
]
SUMMARIES += [*[MEAN, SPREAD, SQUARES, RECIPROCALS] * 2, CUBES, ABSOLUTES, MIDDLE, NEAREST]
