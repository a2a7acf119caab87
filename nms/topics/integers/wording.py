"""Greatest common divisors and least common multiples, also of numbers that divide one another."""

from math import gcd, lcm

from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.numerals import listed
from nms.topics.phrasing.speech import FIND, FIND_ZH, IS_ZH, Request, asking

_DIVISOR = (
    "[[greatest|greatest|highest|largest] common [divisor|factor]|greatest common divisor|[gcd|GCD|gcf|GCF|hcf|HCF]]"
)
_MULTIPLE = "[[least|least|lowest|smallest] common multiple|least common multiple|[lcm|LCM]]"


def common_divisor_or_multiple(draw: Draw) -> Request:
    common, factors = draw.integer(1, 12), draw.ascending(2, 12, draw.choice((2, 2, 2, 3)))
    if common > 1 and draw.chance(0.3):
        factors[0] = 1
    numbers = [common * factor for factor in (factors if draw.chance(0.7) else draw.shuffled(factors))]
    them, them_zh = listed(numbers)
    if draw.chance():
        name, value, goal = "gcd", gcd(*numbers), (_DIVISOR, "最大公[约|因]数")
        spelled = (
            f"the [largest|greatest] [number|integer] that divides [|each of] {them}",
            f"能同时整除{them_zh}的最大整数",
        )
    else:
        name, value, goal = "lcm", lcm(*numbers), (_MULTIPLE, "最小公倍数")
        spelled = (
            f"the [smallest|least] positive [number|integer] [that is|] divisible by {them}",
            f"能同时被{them_zh}整除的最小正整数",
        )
    direct, terse = (asking(goal, (f"[|||the numbers] {them}", them_zh))[which] for which in (1, 4))
    ways = [*[(f"{FIND} the {goal[0]} of {them}", f"{FIND_ZH}{them_zh}的{goal[1]}")] * 3, direct, direct, terse]
    ways.append((f"{FIND} {spelled[0]}", spelled[1] + IS_ZH))
    return Request(str(value), ways, f"{name}({'pair(_, _)' if len(numbers) == 2 else '_'})")


TYPES = {common_divisor_or_multiple: 3}
