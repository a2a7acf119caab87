"""The value of a function or an expression at a number."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ZH, IF, IF_ZH, IS_ZH, PLEASE, PLEASE_ZH, THEN, Request
from nms.topics.phrasing.typeset import Rational

_EVALUATE = f"[{FIND}|{FIND} the value of|{PLEASE} evaluate]"


def value_of_call(draw: Draw) -> Request:
    f, x = draw.choice("fffffgghFP"), draw.choice("xxxxxxtn")
    rule, point, value = _rule(draw, x)
    definition, call = f"${f}({x})={rule}$", f"{f}{tex.parentheses(point)}"
    given, given_zh = f"[|||the function] {definition}", f"[|函数]{definition}"
    ways = [
        (f"[{IF}|let] {definition}{THEN} {_EVALUATE} ${call}$", f"{IF_ZH}{given_zh}，{FIND_ZH}${call}$[|的值]"),
        (
            f"{IF} {definition}[,|| then] [what is ${call}$|what's ${call}$|what does ${call}$ equal|${call}=$?]",
            f"{IF_ZH}{given_zh}，[|则|那么]${call}$[|的值]{IS_ZH}",
        ),
        (f"[for|with|i have|] {given}{THEN} {_EVALUATE} ${call}$", f"{given_zh}，{FIND_ZH}[|函数值]${call}$"),
        (f"{_EVALUATE} ${call}$ [if|for|when|where|given|given that] {definition}", f"求${call}$，其中{definition}"),
        (f"{definition}[,|;|] [${call}$|${call}$?|${call}=$?]", f"{given_zh}，[${call}${IS_ZH}|${call}=$?]"),
    ]
    return Request(tex.number(value), ways, "evaluate(_)")


def value_at_point(draw: Draw) -> Request:
    y, x = list(draw.choice(("yx",) * 6 + ("st", "ht", "vt", "yt")))
    rule, point, value = _rule(draw, x)
    name = draw.choice(("", f"{y}=", f"{y}=", f"{draw.function()}({x})="))
    formula, number = f"${name}{rule}$", f"${point}$"
    it = f"[|||the {'function' if name else 'expression'}] {formula}"
    it_zh = f"[|{'函数' if name else '[代数式|式子]'}]{formula}"
    stated = f"[${x}={point}$|${x}={point}$|${x}$ [is|equals|is equal to] {number}]"
    when = f"[[when|when|if|where] {stated}|[at|for|with] ${x}={point}$|at {number}]"
    stated_zh = f"[${x}={point}$|${x}={point}$|${x}$[等于|为|取|是]{number}]"
    when_zh = f"[当|当|在|]{stated_zh}时"
    ways = [
        (f"{_EVALUATE} {it} {when}", f"{when_zh}，{FIND_ZH}{it_zh}的值"),
        (f"[{when}, {_EVALUATE} {it}|[|value of] {it} {when}]", f"{when_zh}，{it_zh}的值{IS_ZH}"),
        (
            f"{it}{THEN} [{FIND} [its|the] value|{PLEASE} evaluate it|what do you get|what is the output] {when}",
            f"{FIND_ZH}{it_zh}[在${x}={point}$处|[当|在]{stated_zh}时]的[值|{'函数' * bool(name)}值]",
        ),
        (
            f"{PLEASE} [plug|substitute|put] [{number}|${x}={point}$] [into|in] {it}",
            f"{PLEASE_ZH}[把|将][{number}|${x}={point}$]代入{it_zh}[|求值|，结果{IS_ZH}]",
        ),
    ]
    if name == f"{y}=":
        wanted, wanted_zh = f"{FIND} [|the value of] ${y}$", f"[{FIND_ZH}${y}$[|的值]|${y}$[|的值]{IS_ZH}]"
        ways += [
            (f"[{IF}|] {formula}{THEN} {wanted} {when}", f"{IF_ZH}{it_zh}，{when_zh}，{wanted_zh}"),
            (f"{wanted} {when} [if|for|given] {formula}", f"{it_zh}[|中]，{when_zh}[|，]{wanted_zh}"),
            (
                f"[{IF}|] {formula}[,| and] ${x}={point}$, [{wanted}|${y}=$?]",
                f"{IF_ZH}{formula}，${x}={point}$，{wanted_zh}",
            ),
        ]
    return Request(tex.number(value), ways, "substitute(_, _)")


def _rule(draw: Draw, x: str) -> tuple[str, str, Rational]:
    """A formula, a point and the value there."""
    at = draw.choice((-4, -3, -2, -1, 0, 1, 2, 2, 3, 3, 4, 5, 6, 10))
    shape, shift, size = draw.integer(0, 11), draw.nonzero(9), draw.integer(3, 7)
    point: Rational = at
    value: Rational
    if shape == 0:
        rule, value = tex.sqrt(tex.shifted(x, size**2 - at)), size
    elif shape == 1 and at > 1:
        rule, value = tex.shifted(tex.power(2, x), shift), 2**at + shift
    elif shape == 2 and at != size:
        rule, value = tex.fraction(tex.shifted(x, shift), tex.shifted(x, -size)), Fraction(at + shift, at - size)
    elif shape == 3:
        rule, value = f"|{tex.shifted(x, shift)}|+{size}", abs(at + shift) + size
    else:
        point = draw.proper_fraction(3) if draw.chance(0.06) else at
        middle = [draw.integer(-5, 5) for _ in range(draw.choice((0, 0, 1, 1, 1, 2)))]
        coefficients = [draw.usually((1, 2, 3), draw.nonzero(6)), *middle, shift]
        rule = draw.polynomial(coefficients, x)
        value = sum(each * point**degree for degree, each in enumerate(reversed(coefficients)))
    # Counts, degrees and coefficients are small too, so many a wrong method would reach a small value.
    is_telling = value not in (0, 1, 2) and abs(value) not in (abs(point), abs(shift))
    return (rule, tex.number(point), value) if is_telling else _rule(draw, x)


TYPES = {value_of_call: 2, value_at_point: 3}
