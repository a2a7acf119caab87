"""Circles, rectangles and right triangles, from their measures."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ZH, IF_ZH, IS_ZH, THEN, Request

_AREA = ("area", "面积")
_IS = "[为|是|等于|]"


def circle_measure(draw: Draw) -> Request:
    size, (unit, unit_zh) = draw.usually((1, 1, 2, 3, 4, 5, 6, 10), draw.integer(1, 30)), _unit(draw)
    known, known_zh, radius = draw.choice(
        [("radius", "半径", Fraction(size))] * 2 + [("diameter", "直径", Fraction(size, 2))]
    )
    facts = f"[{known}|{known}|a {known} of] {size}{unit}", f"{known_zh}{_IS}{size}{unit_zh}"
    circle = f"with_{known}(a_circle, _)"
    if draw.chance(0.55):
        return Request(tex.pi_times(radius**2), _measuring(("circle", "圆"), facts, _AREA), f"area_of({circle})")
    round_it = "[circumference|circumference|circumference|perimeter]", "周长"
    return Request(tex.pi_times(2 * radius), _measuring(("circle", "圆"), facts, round_it), f"perimeter_of({circle})")


def rectangle_measure(draw: Draw) -> Request:
    (width, length), (unit, unit_zh) = draw.ascending(1, 20, 2), _unit(draw)
    a, b, a_zh, b_zh = (f"{side}{each}" for each in (unit, unit_zh) for side in (length, width))
    figure, sketch = ("rectangle", "[长方形|矩形]"), "with_side(with_side(a_rectangle, _), _)"
    facts = (
        f"[length {a} and [width|width|breadth] {b}|a length of {a} and a width of {b}"
        f"|sides [|of] {b} and {a}|width {b} and height {a}]",
        f"长{_IS}{a_zh}[，|、]宽{_IS}{b_zh}",
    )
    if draw.chance(0.25):
        figure, sketch, width = ("square", "正方形"), "with_side(a_square, _)", length
        facts = f"[side|side length|sides of length] {a}", f"边长{_IS}{a_zh}"
    if draw.chance(0.55):
        return Request(str(length * width), _measuring(figure, facts, _AREA), f"area_of({sketch})")
    return Request(
        str(2 * (length + width)), _measuring(figure, facts, ("perimeter", "周长")), f"perimeter_of({sketch})"
    )


def right_triangle(draw: Draw) -> Request:
    scale, triple = draw.integer(1, 5), draw.choice(((3, 4), (3, 4), (5, 12), (8, 15), (7, 24)))
    a, b = draw.shuffled([scale * leg for leg in triple]) if draw.chance(0.7) else draw.ascending(1, 12, 2)
    figure, hypotenuse = ("[right|right|right-angled] triangle", "直角三角形"), tex.root(a * a + b * b)
    if draw.chance(0.7):
        legs = (
            f"[legs|legs|legs of [length|lengths]|shorter sides] {a} and {b}",
            f"两[|条]直角边[|长][|分别][为|是]{a}和{b}",
        )
        goal = "[||length of the] hypotenuse", "斜边[|长|的长]"
        return Request(
            hypotenuse, _measuring(figure, legs, goal), "hypotenuse_of(with_leg(with_leg(a_right_triangle, _), _))"
        )
    facts = (
        f"hypotenuse ${hypotenuse}$ and [one|a] leg [|of length] {a}",
        f"斜边{_IS}${hypotenuse}$，一条直角边{_IS}{a}",
    )
    return Request(
        str(b),
        _measuring(figure, facts, ("[other|remaining|missing] [leg|side]", "另一条直角边[|的长]")),
        "leg_of(with_hypotenuse(with_leg(a_right_triangle, _), _))",
    )


def _unit(draw: Draw) -> Phrase:
    return draw.usually(
        [("", "")], draw.choice([(" cm", "厘米"), (" cm", "cm"), (" m", "米"), (" inches", "分米"), (" feet", "米")])
    )


def _measuring(figure: Phrase, facts: Phrase, goal: Phrase) -> list[Phrase]:
    (kind, kind_zh), (has, has_zh), (what, what_zh) = figure, facts, goal
    return [
        *[
            (
                f"{FIND} the {what} of [a|a|the] {kind} [with|with|of|that has] {has}",
                f"{FIND_ZH}{has_zh}的{kind_zh}的{what_zh}",
            )
        ]
        * 2,
        (
            f"a {kind} has {has}{THEN} {FIND} [its|the] {what}",
            f"{IF_ZH}[一个|]{kind_zh}的{has_zh}，{FIND_ZH}[它的|其|]{what_zh}",
        ),
        (
            f"[{what} of a {kind} with {has}|{kind}, {has}, {what}]",
            f"[一个|]{kind_zh}的{has_zh}，[它的|则|]{what_zh}{IS_ZH}",
        ),
    ]


TYPES = {circle_measure: 2, rectangle_measure: 1, right_triangle: 1}
