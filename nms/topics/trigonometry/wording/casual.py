"""Trigonometric equations with and without an interval, values of special angles, and degrees against radians."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import (
    FIND,
    FIND_ALL,
    FIND_ZH,
    IF_ZH,
    IS_ZH,
    PLEASE,
    PLEASE_ZH,
    Request,
    asking,
    telling,
)
from nms.topics.trigonometry.wording.textbook import COS, SIGNS, SIN, SQUARED_SINES, TAN

_SPECIAL = [angle for angle in range(360) if angle % 30 == 0 or angle % 45 == 0]


def periodic_equation(draw: Draw) -> Request:
    x, equation, angles, period = _equation(draw)
    it = f"${equation}$"
    subject = f"[||the equation|the [trigonometric|trig] equation] {it}", f"[|方程|三角方程]{it}"
    ways = [
        *telling(("solve", "[解|求解]"), subject),
        *draw.sample(asking(("general solution", "[通解|解集]"), subject), 2),
        (
            f"{FIND_ALL} [all|all the|the] [|real] [solutions|roots] [of|to] {it}",
            f"{FIND_ZH}{subject[1]}的[所有|全部][|实数]解",
        ),
        (f"{PLEASE} solve {it} [for [|real|all real] ${x}$|over the reals|in radians]", f"在实数范围内解{subject[1]}"),
    ]
    turns = tex.term(Fraction(period, 180), r"k\pi")
    families = [tex.total(_radians(angle), turns) for angle in angles if angle < period]
    return Request(",".join(families) or r"\varnothing", ways, "solve(facts)")


def equation_on_interval(draw: Draw) -> Request:
    x, equation, angles, _ = _equation(draw)
    (low, high), brackets = (
        draw.choice(((0, 360),) * 3 + ((0, 180), (0, 180), (-180, 180), (0, 90))),
        draw.choice(tex.BRACKETS),
    )
    span = range(low + (brackets[0] == "("), high + (brackets[1] == "]"))
    found = [angle for angle in span if angle % 360 in angles]
    it, within = f"${equation}$", f"${draw.bounds(x, _radians(low), _radians(high), brackets)}$"
    place = f"[for|for|where|with|if|when|given that] {within}"
    if not found and draw.chance(0.8):
        return equation_on_interval(draw)
    if draw.chance(0.2):
        ways = [
            (f"how many [solutions|roots] does {it} have {place}", f"当{within}时，方程{it}有[几|多少]个[解|根]"),
            (f"{FIND} the number of [solutions|roots] of {it} {place}", f"{IF_ZH}{within}，求方程{it}的解的个数"),
        ]
        return Request(str(len(found)), ways, "count(solve(facts))")
    if found and draw.chance(0.25):
        name, name_zh, sketch, angle = draw.choice(
            [
                ("sum of [the|all] solutions", "所有解的和", "total", sum(found)),
                ("[largest|greatest] solution", "最大的解", "greatest", found[-1]),
                ("[smallest|least] solution", "最小的解", "least", found[0]),
            ]
        )
        ways = [(f"{FIND} the {name} of {it} {place}", f"当{within}时，{FIND_ZH}方程{it}的{name_zh}")]
        return Request(_radians(angle), ways, f"{sketch}(solve(facts))")
    ways = [
        *[(f"{PLEASE} solve {it}[,|] {place}", f"{PLEASE_ZH}解方程{it}，[其中|]{within}")] * 2,
        (f"{FIND_ALL} [all|the] [solutions|roots] of {it} {place}", f"当{within}时，{FIND_ZH}方程{it}的[|所有]解"),
        (
            f"{FIND_ALL} [all|the] [angles|values of] ${x}$ with {it} and {within}",
            f"{IF_ZH}{it}，{within}，求[|角]${x}$",
        ),
    ]
    return Request(",".join(map(_radians, found)) or r"\varnothing", ways, "solve(facts)")


def acute_angle(draw: Draw) -> Request:
    x, ratio, angle = (
        draw.choice(("x", "x", r"\theta", r"\alpha")),
        draw.choice((SIN, COS, TAN)),
        draw.choice((30, 45, 60)),
    )
    it, sketch = f"${ratio}{draw.choice((f' {x}', f'({x})'))}={_value(ratio, angle)}$", "acute(solve(facts))"
    unit, unit_zh, answer = "[|, in radians,| in radians]", "[|（用弧度表示）]", _radians(angle)
    if draw.chance(0.4):
        unit, unit_zh, answer, sketch = (
            "[, in degrees,| in degrees]",
            "的度数",
            _degrees(angle),
            f"in_degrees({sketch})",
        )
    ways = [
        (
            f"{FIND} the acute angle [${x}$|]{unit} [with|such that|for which|if] {it}",
            f"{FIND_ZH}满足{it}的锐角${x}${unit_zh}",
        ),
        (
            f"if {it} and ${x}$ is [acute|an acute angle], {FIND} ${x}${unit.replace(',|', '|')}",
            f"{IF_ZH}${x}$[是|为]锐角，{it}，求${x}${unit_zh}",
        ),
    ]
    return Request(answer, ways, sketch)


def value_of_angle(draw: Draw) -> Request:
    ratio, angle = draw.choice((SIN, COS, TAN)), draw.usually((30, 45, 60), draw.choice(_SPECIAL))
    if not (value := _value(ratio, angle)):
        return value_of_angle(draw)
    if draw.chance(0.2):
        it = f"${ratio}({angle})$"
        unit = (
            "[? use degrees| in degrees|, working in degrees|, where the angle is in degrees|. the angle is in degrees]"
        )
        return Request(value, [(f"{FIND} {it}{unit}", f"{FIND_ZH}{it}，用角度制")], "evaluate(_)")
    measure = draw.choice((_degrees(angle), _radians(angle)))
    it = f"${ratio}{draw.choice((f' {measure}', tex.parentheses(measure)))}$"
    ways = [
        (f"{FIND} [|the [|exact] value of] {it}", f"{FIND_ZH}{it}[|的值]"),
        (f"[{PLEASE} evaluate|] {it} [||without a calculator]", f"{it}[|的值]{IS_ZH}"),
    ]
    return Request(value, ways, "evaluate(_)")


def angle_units(draw: Draw) -> Request:
    angle = 15 * draw.integer(1, 24) if draw.chance(0.8) else draw.choice((10, 18, 20, 36, 40, 72, 100, 540))
    if draw.chance():
        it, it_zh, unit, unit_zh = (
            f"${_radians(angle)}$ [||radians|rad]",
            f"${_radians(angle)}$[|弧度]",
            "degree",
            "[角度|度]",
        )
        answer, sketch = _degrees(angle), "in_degrees(_)"
    else:
        it, it_zh = f"[${_degrees(angle)}$|{angle} degrees]", f"[${_degrees(angle)}$|{angle}度]"
        unit, unit_zh, answer, sketch = "radian", "弧度", _radians(angle), "in_radians(_)"
    ways = [
        *[
            (
                f"{PLEASE} [convert|convert|change|turn] {it} [to|into] {unit}s",
                f"{PLEASE_ZH}[把|将]{it_zh}[化为|化成|转换为|换算成]{unit_zh}",
            )
        ]
        * 2,
        (f"[{PLEASE} [express|write]|what is|] [|the angle] {it} in {unit}s", f"用{unit_zh}[|制]表示{it_zh}"),
        (f"[how many {unit}s [is|are in]|{FIND} the {unit} measure of] {it}", f"{it_zh}[等于|是]多少{unit_zh}"),
    ]
    return Request(answer, ways, sketch)


def _equation(draw: Draw) -> tuple[str, str, list[int], int]:
    """The unknown, an equation, its solutions within a turn, and their period, in degrees."""
    x, ratio = draw.choice(("x",) * 5 + ("t", r"\theta")), draw.choice((SIN, SIN, COS, COS, TAN))
    call = draw.choice(("{} " + x, "{} " + x, "{}(" + x + ")")).format
    value = _value(ratio, draw.choice(_SPECIAL))
    if not value:
        return _equation(draw)
    if draw.chance(0.1):
        sign = draw.choice((1, -1))
        equation = draw.choice(
            (f"{call(SIN)}={tex.term(sign, call(COS))}", f"{tex.total(call(SIN), tex.term(-sign, call(COS)))}=0")
        )
        return x, equation, [angle for angle in _SPECIAL if _value(TAN, angle) == str(sign)], 180
    if ratio != TAN and draw.chance(0.12):
        return x, f"{call(ratio)}={draw.choice((1, -1)) * draw.integer(2, 6)}", [], 360
    angles, equation = [angle for angle in _SPECIAL if _value(ratio, angle) == value], f"{call(ratio)}={value}"
    if value.endswith("}{2}") and draw.chance():
        doubled = value.replace(r"\frac{", "").removesuffix("}{2}")
        negated = doubled[1:] if doubled.startswith("-") else f"-{doubled}"
        equation = draw.choice((f"2{call(ratio)}={doubled}", f"{tex.total('2' + call(ratio), negated)}=0"))
    return x, equation, angles, 180 if ratio == TAN or value == "0" else 360


def _value(ratio: str, angle: int) -> str:
    """Empty where the tangent has none."""
    squared_sine = ({0: Fraction(0), 90: Fraction(1)} | SQUARED_SINES)[min(angle % 180, -angle % 180)]
    if ratio == TAN and squared_sine == 1:
        return ""
    square = squared_sine if ratio == SIN else 1 - squared_sine if ratio == COS else squared_sine / (1 - squared_sine)
    return tex.root(square, SIGNS[ratio][angle // 90])


def _radians(angle: int) -> str:
    return tex.pi_times(Fraction(angle, 180))


def _degrees(angle: int) -> str:
    return tex.power(angle, r"\circ")


TYPES = {periodic_equation: 2, equation_on_interval: 1, acute_angle: 1, value_of_angle: 1, angle_units: 1}
