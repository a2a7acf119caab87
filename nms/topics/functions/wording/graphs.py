"""What a line or a parabola is asked for: intercepts, a vertex, an extreme value or its place, x for a given y."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ALL, FIND_ZH, IF, IF_ZH, IS_ZH, PLEASE, THEN, Request, asking


def parabola_extreme(draw: Draw) -> Request:
    a, b, c = draw.choice((1, 1, 1, 2, 3, -1, -1, -2)), draw.nonzero(12), draw.integer(-40, 20)
    place, value = Fraction(-b, 2 * a), c - Fraction(b * b, 4 * a)
    rule = tex.polynomial([a, b, c], "x")
    if draw.chance(0.15) and place.denominator == 1:
        rule = tex.total(tex.term(a, tex.power(tex.factor(int(place), "x"), 2)), str(value))
    if draw.chance(0.3):
        vertex = "[vertex|vertex|turning point|turning point|coordinates of the vertex]", "顶点[|坐标|的坐标]"
        subject = _named(draw.choice(("y=", "y=", "f(x)=")), rule, ("parabola", "[抛物线|二次函数]"))
        return Request(tex.pair(place, value), asking(vertex, subject), "turning_point(_)")
    it, it_zh = subject = _named(draw.choice(("", "", "y=", "f(x)=")), rule, ("quadratic", "二次函数"))
    name, most, way, way_zh = (
        ("min", "least", "[smallest|least|lowest]", "小")
        if a > 0
        else ("max", "greatest", "[largest|greatest|highest]", "大")
    )
    extreme = f"[{name}imum|{name}imum value|{name}imum value|{way} [|possible] value|{name}]"
    if draw.chance():
        ways = [
            *asking((extreme, f"最{way_zh}值"), subject),
            (f"{PLEASE} {name}imi[z|s]e {it}", f"{it_zh}最{way_zh}是多少"),
        ]
        return Request(tex.number(value), ways, f"{name}imum(_)")
    which = "[at|for] [what|which] [|value of] $x$"
    reach = f"[reach|attain|take|have] its {extreme}"
    ways = [
        (
            f"{which} is {it} [{way}|{way}|a {name}imum|{name}imi[z|s]ed]",
            f"[当|]$x$[取何值|为何值|等于多少]时，{it_zh}[最{way_zh}|取得最{way_zh}值]",
        ),
        (f"[{which}|where] does {it} {reach}", f"{it_zh}在[何处|哪里]取[得|到]最{way_zh}值"),
        (
            f"{FIND} the [|value of] $x$ [that {name}imi[z|s]es {it}|[at|for] which {it} is {way}]",
            f"{FIND_ZH}使{it_zh}最{way_zh}的$x$[|的值]",
        ),
    ]
    return Request(tex.number(place), ways, f"where_{most}(_)")


def axis_intercept(draw: Draw) -> Request:
    lead, (first, second) = draw.nonzero(4), draw.sample([*range(-9, 0), *range(1, 10)], 2)
    coefficients, zeros, kind = [lead, -lead * first], [first], ("line", "[直线|一次函数]")
    if draw.chance(0.6):
        coefficients, zeros, kind = (
            [1, -first - second, first * second],
            sorted((first, second)),
            ("parabola", "抛物线"),
        )
    it, it_zh = subject = _named(draw.choice(("y=", "y=", "f(x)=")), tex.polynomial(coefficients, "x"), kind)
    axis = draw.choice("xy")
    goal = (
        f"{axis}[-|-|-| ]intercept{'s' * (axis == 'x' and len(zeros) > 1)}",
        f"[图象|]与{axis}轴交点的{'横' if axis == 'x' else '纵'}坐标",
    )
    crossing = f"where does {it} [cross|meet|cut|hit|intersect] the {axis}-axis", f"{it_zh}在{axis}轴上的截距{IS_ZH}"
    ways = [*asking(goal, subject, FIND_ALL if axis == "x" else FIND), crossing]
    if axis == "y":
        return Request(str(coefficients[-1]), ways, "y_intercept(_)")
    return Request(",".join(map(str, zeros)), ways, "x_intercepts(_)")


def input_for_output(draw: Draw) -> Request:
    slope, shift, place = draw.choice((1, 1, 1, -1)) * draw.integer(2, 9), draw.nonzero(12), draw.integer(-9, 12)
    rule, value, answer = draw.polynomial([slope, shift], "x"), slope * place + shift, str(place)
    if place > 0 and draw.chance(0.25):
        rule, value, answer = tex.polynomial([1, 0, shift], "x"), place**2 + shift, f"{-place},{place}"
    name, wanted = draw.choice(("y", "y", "y", "f(x)")), f"[{FIND} [|the value of] $x$|what is $x$]"
    definition, stated, stated_zh, sketch = (
        f"${name}={rule}$",
        f"${name}={value}$",
        f"${name}={value}$",
        "find(_, facts)",
    )
    if name == "y" and draw.chance():
        stated, stated_zh = f"$y$ [is|is|equals|is equal to] {value}", f"$y$[等于|为|是|的值为]{value}"
        sketch = "find(_, both(_, equal(_, _)))"
    ways = [
        (
            f"[{IF}|for|for|] {definition}{THEN} {wanted} [when|when|if|such that] {stated}",
            f"{IF_ZH}{definition}，当{stated_zh}时，求$x$[|的值]",
        ),
        (f"[{IF}|] {definition} and {stated}, {wanted}", f"{IF_ZH}{definition}，[若|且]{stated_zh}，则$x${IS_ZH}"),
        (
            f"{wanted} [when|if] {stated}, [given|where] {definition}",
            f"[在|对于]函数{definition}，{stated_zh}时$x${IS_ZH}",
        ),
    ]
    return Request(answer, ways, sketch)


def _named(name: str, rule: str, kind: Phrase) -> Phrase:
    if not name:
        return f"[|||the expression] ${rule}$", f"[||代数式]${rule}$"
    return f"[|||the function|the {kind[0]}|the [graph of|curve]] ${name}{rule}$", f"[|函数|{kind[1]}]${name}{rule}$"


TYPES = {parabola_extreme: 3, axis_intercept: 2, input_for_output: 1}
