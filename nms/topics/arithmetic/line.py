"""The number line, and quantities with a direction."""

from sympy import Expr

from nms.programs.methods.precise import in_order
from nms.programs.refusals import require
from nms.programs.values import Number, Numbers, Written
from nms.topics.arithmetic.operations import exact, real
from nms.topics.sets.selecting import ordered


@exact("the numbers at a distance of {1} from {0}", cues="distance|units? (?:away|from)|距离|相距|移动|绝对值")
def at_distance(centre: Number, distance: Number) -> list[Expr]:
    require(real(distance) >= 0)
    return in_order([real(centre) - distance.expr, centre.expr + distance.expr])


@exact("the distance between {0} and {1}", cues="distance|apart|距离|相距|温差|相差", symmetric=True)
def gap_between(first: Number, second: Number) -> Expr:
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
