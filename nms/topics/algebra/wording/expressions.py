"""Fractions to reduce or work out, and polynomials to expand or factor."""

from operator import add, mul, sub, truediv

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ZH, IS_ZH, PLEASE, PLEASE_ZH, Request, asking, telling

_OPERATIONS = [("+", add), ("+", add), ("-", sub), (r"\times ", mul), (r"\div ", truediv)]
_SIMPLEST = "[|its] [lowest terms|simplest form|simplest terms|reduced form]"


def reduce_fraction(draw: Draw) -> Request:
    value, common = draw.proper_fraction(13), draw.usually((2, 3, 4, 5, 6), draw.integer(7, 25))
    value = draw.choice((value,) * 6 + (1 / value, -value, 1 / value + draw.integer(0, 12)))
    top, bottom = value.numerator * common, value.denominator * common
    written = f"${tex.over(top, str(bottom))}$"
    if top > 0 and draw.chance(0.06):
        ways = _reducing((f"[|the fraction] {top} over {bottom}", ""), "")
        return Request(tex.number(value), [(english, "") for english, _ in ways], "divide(_, _)")
    spoken = written, f"{bottom}分之{top}" if top > 0 and draw.chance(0.1) else written
    subject = f"[|||the fraction|this fraction] {spoken[0]}", f"[||分数]{spoken[1]}"
    return Request(
        tex.number(value), [*_reducing(subject, "分数"), (spoken[0], f"{spoken[1]}[|约分|化简]")], "evaluate(_)"
    )


def fraction_arithmetic(draw: Draw) -> Request:
    (sign, operation), first, second = draw.choice(_OPERATIONS), draw.proper_fraction(9), draw.proper_fraction(12)
    formula, value = f"{tex.number(first)}{sign}{tex.number(second)}", operation(first, second)
    if operation is add and draw.chance(0.2):
        a, b = f"${tex.number(first)}$", f"${tex.number(second)}$"
        adding = f"[{PLEASE} add|{FIND} the sum of] {a} and {b}", f"[{FIND_ZH}{a}与{b}的和|{a}加{b}{IS_ZH}]"
        return Request(tex.number(value), [adding], "add(_, _)")
    if draw.chance(0.15):
        third = draw.proper_fraction(6)
        formula, value = f"{formula}-{tex.number(third)}", value - third
    it = f"${formula}$"
    ways = [
        *telling(("[simplify|simplify|calculate|evaluate|work out|compute]", "[计算|计算|化简|算]"), (it, it)),
        (f"[what is|what's|how much is] {it} [||as a fraction|in {_SIMPLEST}]", f"{it}[|的结果|的值]{IS_ZH}"),
        (f"{PLEASE} [write|express] {it} as a [single|simplified|] fraction", f"{FIND_ZH}{it}，结果化成最简分数"),
        (f"[{it}|${formula}=$?]", f"[{it}等于|${formula}=$?]"),
    ]
    return Request(tex.number(value), ways, "evaluate(_)")


def algebraic_fraction(draw: Draw) -> Request:
    x, (shared, above, below) = draw.choice("xxxxxxaty"), draw.sample([*range(-6, 0), *range(1, 7)], 3)
    above = draw.choice((above, above, 0, -shared if -shared != below else above))
    top, bottom = _with_zeros(shared, above, x), _with_zeros(shared, below, x)
    simple_top, simple_bottom = tex.shifted(x, -above), tex.shifted(x, -below)
    size, other, common = *draw.sample((2, 3, 5, 7), 2), draw.integer(2, 6)
    monomials = f"{size * common}{tex.power(x, 2)}", f"{other * common}{x}"
    formula, answer = draw.choice(
        [
            (tex.fraction(top, tex.shifted(x, -shared)), simple_top),
            (tex.fraction(top, tex.shifted(x, -shared)), simple_top),
            (tex.fraction(top, bottom), tex.fraction(simple_top, simple_bottom)),
            (tex.fraction(top, bottom), tex.fraction(simple_top, simple_bottom)),
            (tex.fraction(tex.polynomial([size, -size * shared], x), bottom), tex.fraction(size, simple_bottom)),
            (tex.fraction(*monomials), tex.fraction(f"{size}{x}", other)),
            (
                f"{tex.fraction(1, x)}+{tex.fraction(size, simple_bottom)}",
                tex.fraction(tex.polynomial([size + 1, -below], x), _with_zeros(0, below, x)),
            ),
        ]
    )
    subject = f"[|||the [fraction|expression|rational expression]] ${formula}$", f"[||分式]${formula}$"
    return Request(answer, _reducing(subject, "分式"), "simplify(_)")


def expand_product(draw: Draw) -> Request:
    x, lead, first = draw.choice("xxxxxaty"), draw.choice((1, 1, 2, 3)), draw.nonzero(7)
    left, second = f"({tex.polynomial([lead, first], x)})", draw.integer(-7, 7)
    formula = f"{left}({tex.shifted(x, second)})" if second else f"{x}{left}"
    coefficients = [lead, lead * second + first, first * second]
    if draw.chance(0.25) or (lead, first) == (1, second):
        formula, coefficients = tex.power(left, 2), [lead**2, 2 * lead * first, first**2]
    verb = "[expand|expand|multiply out|expand and simplify|simplify]", "[展开|展开|化简|计算]"
    subject = f"[||the expression|the product] ${formula}$", f"[||式子]${formula}$"
    ways = [*telling(verb, subject), draw.choice(asking(("[expansion|expanded form]", "展开式"), subject))]
    return Request(tex.polynomial(coefficients, x), ways, "expand(_)")


def factor_quadratic(draw: Draw) -> Request:
    x, lead, zeros = draw.choice("xxxxxaty"), draw.choice((1, 1, 1, 2, 3)), draw.sample(range(-9, 10), 2)
    formula = tex.polynomial([lead, -lead * sum(zeros), lead * zeros[0] * zeros[1]], x)
    verb = "[factor|factor|factorise|factorize|fully factor]", "[因式分解|分解因式|分解]"
    subject = f"[||the quadratic|the polynomial|the expression] ${formula}$", f"[||多项式]${formula}$"
    ways = [
        *telling(verb, subject),
        (
            f"[{PLEASE} write {subject[0]} as a product|{FIND} the factored form of {subject[0]}]",
            f"把{subject[1]}{verb[1]}",
        ),
    ]
    zeros.sort(key=lambda zero: (zero != 0, -zero))
    return Request(tex.term(lead, "".join(tex.factor(zero, x) for zero in zeros)), ways, "factor(_)")


def _with_zeros(first: int, second: int, x: str) -> str:
    return tex.polynomial([1, -first - second, first * second], x)


def _reducing(subject: Phrase, kind_zh: str) -> list[Phrase]:
    it, it_zh = subject
    return [
        *telling(("[simplify|simplify|simplify|reduce|reduce|cancel|cancel down]", "[化简|约分]"), subject),
        (
            f"{PLEASE} [[write|express|put|give] {it} in|[reduce|simplify|bring] {it} to] {_SIMPLEST}",
            f"{PLEASE_ZH}[把|将]{it_zh}[化成|化为|约成|写成]最简[{kind_zh}|形式]",
        ),
        (
            f"[what is|what's|] {it} [simplified|reduced|in {_SIMPLEST}]",
            f"{it_zh}[约分|化简][后|的结果|以后|]{IS_ZH}",
        ),
        (
            f"[what does {it} [simplify|reduce] to|{FIND} the simplest form of {it}|{PLEASE} simplify {it} fully]",
            f"[{PLEASE_ZH}[把|将]{it_zh}[约分|化简|约到最简]|{it_zh}的最简[{kind_zh}|形式]{IS_ZH}]",
        ),
    ]


TYPES = {reduce_fraction: 2, fraction_arithmetic: 1, algebraic_fraction: 2, expand_product: 1, factor_quadratic: 1}
