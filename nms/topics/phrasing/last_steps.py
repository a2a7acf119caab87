"""One more thing to do with a number that a question has found: double it, square it, add 3."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.surds import Surd

_IT = "[it|it|that|the result|your answer]"


class Step(NamedTuple):
    """`@` is the number: in the sketch, and in `noun`, which names the result. `order` follows a whole question."""

    sketch: str
    apply: Callable[[Surd], Surd]
    noun: Phrase
    order: Phrase

    def of(self, number: Phrase) -> Phrase:
        return self.noun[0].replace("@", number[0]), self.noun[1].replace("@", number[1])


def last_step(draw: Draw, value: Surd) -> Step:
    """One that is defined for the value."""
    n = draw.integer(3, 9)
    times = f"[{n}|{n}|{['three', 'four', 'five', 'six', 'seven', 'eight', 'nine'][n - 3]}]"
    steps = [
        Step("multiply(_, @)", Surd(2).__mul__, ("[twice|twice|two times] @", "@的[2|两]倍"), ("", "")),
        Step("multiply(2, @)", Surd(2).__mul__, ("[double|the double of] @", ""), (f"double {_IT}", "")),
        Step("multiply(_, @)", Surd(Fraction(1, 2)).__mul__, ("[half|half of|one half of] @", "@的一半"), ("", "")),
        Step(
            "multiply(_, @)",
            Surd(n).__mul__,
            (f"{times} times @", f"@的{n}倍"),
            (f"multiply {_IT} by {times}", f"乘[以|上|]{n}"),
        ),
        Step(
            "divide(@, _)",
            Surd(Fraction(1, n)).__mul__,
            ("", f"@除以{n}的[商|结果]"),
            (f"divide {_IT} by {times}", f"除以{n}"),
        ),
        Step("power(@, 2)", lambda x: x * x, ("the square of @", "@的平方"), (f"square {_IT}", "[求它的|取]平方")),
        Step("power(@, 3)", lambda x: x * x * x, ("the cube of @", "@的立方"), (f"cube {_IT}", "[求它的|取]立方")),
        Step(
            "negate(@)",
            Surd.__neg__,
            ("the [opposite|opposite|negative|negation|additive inverse] of @", "@的相反数"),
            (f"[negate {_IT}|change its sign]", "取[它的|]相反数"),
        ),
        Step(
            "absolute(@)",
            abs,
            ("the [absolute value|absolute value|magnitude] of @", "@的绝对值"),
            ("take its absolute value", "取绝对值"),
        ),
        Step(
            "add(@, _)",
            Surd(n).__add__,
            (f"{times} [more than|plus|added to] @", f"@[加上|加]{n}的[和|结果|值]"),
            (f"[add {times}[| to {_IT}]|increase {_IT} by {times}]", f"加[上|]{n}"),
        ),
        Step(
            "subtract(@, _)",
            Surd(-n).__add__,
            (f"{times} less than @", f"@[减去|减]{n}的[差|结果|值]"),
            (f"[subtract {times}[| from {_IT}]|decrease {_IT} by {times}]", f"减[去|]{n}"),
        ),
    ]
    inverse = "the [reciprocal|reciprocal|multiplicative inverse] of @", "@的倒数"
    steps += (
        [Step("reciprocal(@)", Surd.reciprocal, inverse, ("take its reciprocal", "取倒数"))] * 2 * bool(float(value))
    )
    return draw.choice([steps[0], steps[5], *steps])
