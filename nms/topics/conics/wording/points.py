"""What two points give: a distance, a midpoint or a slope."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ZH, IF_ZH, IS_ZH, Request


def two_points(draw: Draw) -> Request:
    x, y = draw.integer(-9, 9), draw.integer(-9, 9)
    run, rise = (
        draw.choice(((3, 4), (-4, 3), (6, -8), (5, 12))) if draw.chance(0.4) else (draw.nonzero(9), draw.integer(-9, 9))
    )
    names = draw.choice((("", ""),) * 3 + (("A", "B"), ("P", "Q")))
    a, b = f"${names[0]}{tex.pair(x, y)}$", f"${names[1]}{tex.pair(x + run, y + rise)}$"
    both, both_zh = f"[||the points] {a} and {b}", f"[点|]{a}[与|和][点|]{b}"
    segment = f"the [|line] segment [[joining|connecting|between|with endpoints] {a} and {b}|from {a} to {b}]"
    length = f"the distance [between {both}|between {both}|from {a} to {b}]|the length of {segment}"
    middle = tex.pair(x + Fraction(run, 2), y + Fraction(rise, 2))
    name, answer, goal, goal_zh = draw.choice(
        [
            *[("distance", tex.root(run**2 + rise**2), f"[{length}]", "[之间的|间的|的]距离")] * 2,
            ("midpoint", middle, f"the midpoint [of {both}|between {both}|of {segment}]", "[的|连线的]中点[|坐标]"),
            (
                "slope",
                tex.number(Fraction(rise, run)),
                f"the [slope|slope|gradient] of the line [through|passing through|joining] {both}",
                "[所在直线|连线]的斜率",
            ),
        ]
    )
    ways = [
        (f"{FIND} {goal}", f"{FIND_ZH}{both_zh}{goal_zh}"),
        (f"[{FIND}|] {goal}", f"[{both_zh}|{IF_ZH}{a}，{b}，则两点]{goal_zh}{IS_ZH}"),
    ]
    if name == "distance":
        ways.append((f"how far [apart are {both}|is {a} from {b}]", f"{both_zh}相距多远"))
    return Request(answer, ways, "slope(line_through(_, _))" if name == "slope" else f"{name}(_, _)")


TYPES = {two_points: 2}
