"""The number line, and quantities with a direction."""

import re

from sympy import Expr

from nms.programs.cues import wording_of
from nms.programs.methods.precise import in_order
from nms.programs.refusals import Declined, require
from nms.programs.values import Number, Numbers, Written
from nms.reading.question import Question
from nms.topics.arithmetic.operations import exact, real
from nms.topics.sets.selecting import ordered

_LEFT, _RIGHT = "to the left|left of|negative direction|左|负方向", "to the right|right of|positive direction|右|正方向"


@exact("the numbers at a distance of {1} from {0}", cues="distance|units? (?:away|from)|距离|相距|移动|绝对值")
def at_distance(centre: Number, distance: Number, question: Question) -> list[Expr]:
    is_left, is_right = (bool(re.search(side, wording_of(question))) for side in (_LEFT, _RIGHT))
    require(is_left == is_right, Declined, "the question names one side")
    require(real(distance) >= 0)
    return in_order([real(centre) - distance.expr, centre.expr + distance.expr])


@exact("the distance between {0} and {1}", cues="distance|apart|距离|相距|温差|相差", symmetric=True)
def gap_between(first: Number, second: Number, question: Question) -> Expr:
    is_made_up = any(each.expr != 0 and not each.tree for each in (first, second))
    require(first is not second and not (is_made_up and re.search("origin|原点", wording_of(question))))
    return abs(real(first) - real(second))


@exact("{0} from least to greatest", cues="(?:least|smallest|lowest) to|ascending|increasing order|从小到大|由小到大")
def ascending(numbers: Numbers) -> Numbers:
    return Numbers(tuple(ordered(numbers)))


@exact(
    "{0} from greatest to least", cues="(?:greatest|largest|highest) to|descending|decreasing order|从大到小|由大到小"
)
def descending(numbers: Numbers) -> Numbers:
    return Numbers(tuple(ordered(numbers)[::-1]))


@exact("those of {1} that divide {0}", cues="divisib|整除")
def dividing_it(number: int, divisors: list[int]) -> Written:
    require(all(divisors) and len(divisors) > 1)
    found = ", ".join(str(each) for each in divisors if each != number and number % each == 0)
    return Written(found or r"\text{none}")
