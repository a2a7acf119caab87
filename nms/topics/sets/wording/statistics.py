"""The mean, median, mode and other summaries of a list of numbers."""

from fractions import Fraction
from statistics import median, mode

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.numerals import listed
from nms.topics.phrasing.speech import Request, asking
from nms.topics.phrasing.typeset import Rational


def list_summary(draw: Draw) -> Request:
    numbers = draw.sample(range(draw.choice((1, 1, 1, -9)), draw.choice((15, 30, 100))), draw.integer(3, 7))
    name = draw.choice(("mean",) * 3 + ("median",) * 3 + ("mode", "spread", "total"))
    if name == "mode" or draw.chance(0.2):
        numbers = draw.shuffled([*numbers, numbers[0]])
    goals: dict[str, tuple[Rational, Phrase]] = {
        "mean": (Fraction(sum(numbers), len(numbers)), ("[mean|mean|average|average|arithmetic mean]", "平均[数|值]")),
        "median": (median(map(Fraction, numbers)), ("median [|||value]", "中位数")),
        "mode": (mode(numbers), ("mode", "众数")),
        "spread": (max(numbers) - min(numbers), ("range", "极差")),
        "total": (sum(numbers), ("[sum|total]", "[和|总和]")),
    }
    (value, goal), (them, them_zh) = goals[name], listed(numbers)
    subject = (
        f"[|||the numbers|the [data|data set|list|values|scores]|these numbers:] {them}",
        f"[|数据|一组数据|这组数]{them_zh}",
    )
    return Request(tex.number(value), asking(goal, subject), f"{name}(_)")


TYPES = {list_summary: 2}
