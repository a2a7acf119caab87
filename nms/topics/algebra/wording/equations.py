"""Quadratic and linear equations in one unknown."""

from fractions import Fraction
from math import gcd, isqrt

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import (
    FIND,
    FIND_ALL,
    FIND_ZH,
    IF,
    IF_ZH,
    IS_ZH,
    PLEASE,
    PLEASE_ZH,
    THEN,
    Request,
    asking,
    telling,
)

Quadratic = tuple[int, int, int]

_ROOTS = ("[|||two|exact] [roots|roots|solutions]", "[根|根|解|解|两个根|两根|所有解]")
_ZEROS = ("[zeros|zeros|zeroes|roots|roots]", "[零点|零点|根]")


def solve_quadratic(draw: Draw) -> Request:
    x, (a, b, c) = _unknown(draw), _quadratic(draw)
    equation = _equation(draw, (a, b, c), x)
    subject = _named(equation, "quadratic")
    kind = ("complex", "复数") if b * b < 4 * a * c else ("real", "实数")
    ways = [
        *_solving(equation, x, "quadratic"),
        *asking(_ROOTS, subject, FIND_ALL),
        draw.choice(asking((f"{kind[0]} [roots|solutions]", f"{kind[1]}[根|解]"), subject, FIND_ALL)),
        (
            f"{PLEASE} [solve|use the quadratic formula to solve] {subject[0]}",
            f"用[公式法|配方法|求根公式]解{subject[1]}",
        ),
    ]
    if draw.chance(0.05):
        ways = asking(
            _ROOTS,
            (f"[a|the] quadratic with $a={a}$, $b={b}$[,| and] $c={c}$", f"$a={a}$，$b={b}$，$c={c}$的一元二次方程"),
            FIND_ALL,
        )
    return Request(_roots(a, b, c), ways)


def quadratic_zeros(draw: Draw) -> Request:
    x, (a, b, c) = draw.choice("xxxxxxt"), _quadratic(draw)
    # A graph is in x and y, and meets the axis at real zeros only.
    is_graph = x == "x" and b * b >= 4 * a * c
    name = draw.choice(("", "", f"{draw.function()}({x})=", "y=" * is_graph))
    formula = f"${name}{draw.polynomial([a, b, c], x)}$"
    subject = f"[||the quadratic|the {'function' if name else 'polynomial'}] {formula}", f"[|函数|二次函数]{formula}"
    ways = asking(_ZEROS, subject if name else (subject[0], f"[|多项式|二次式]{formula}"), FIND_ALL)
    if not name:
        ways.append((f"[when|where|for which ${x}$] is {formula} [|equal to] zero", f"${x}$取何值时，{formula}等于零"))
    elif is_graph:
        crossing = f"where does [|the graph of|the parabola] {formula} [cross|meet|cut|hit] the x-axis"
        ways.append((f"[{crossing}|{FIND_ALL} the x-intercepts of {formula}]", f"{formula}与x轴交点的横坐标{IS_ZH}"))
    return Request(_roots(a, b, c), ways)


def root_property(draw: Draw) -> Request:
    a, low, high = draw.choice((1, 1, 2, 3)), *draw.ascending(-9, 9, 2)
    b, c = -(a * low + high), low * high
    roots = sorted((Fraction(low), Fraction(high, a)))
    goals = {
        sum(roots): ("[sum|sum|total] of [the|both|all] [roots|solutions]", "[两根之和|两根的和|所有解的和|根的和]"),
        roots[0] * roots[1]: ("product of [the|both] [roots|solutions]", "[两根之积|两根的积|所有解的乘积|根的积]"),
        roots[1]: ("[larger|largest|greater|greatest|bigger] [root|solution]", "[较大的|最大的|较大][根|解]"),
        roots[0]: ("[smaller|smallest|lesser|least] [root|solution]", "[较小的|最小的|较小][根|解]"),
        b * b - 4 * a * c: ("discriminant", "[判别式|根的判别式]"),
    }
    # Any of these would let a wrong method reach the answer. There are 2 roots.
    if len({*goals, 2, roots[1] - roots[0]}) < 7:
        return root_property(draw)
    value = draw.choice(list(goals))
    equation = f"{tex.polynomial([a, b, c], _unknown(draw))}=0"
    return Request(tex.number(value), asking(goals[value], _named(equation, "quadratic")))


def solve_linear(draw: Draw) -> Request:
    x, (other, lead), shift, right = _unknown(draw), draw.ascending(1, 9, 2), draw.nonzero(9), draw.nonzero(20)
    left, lift = draw.polynomial([lead, shift], x), shift
    if draw.chance(0.25):
        left, lift = f"{lead}({tex.shifted(x, shift)})", lead * shift
    other *= draw.chance(0.4)
    equation = f"{left}={tex.polynomial([other, right], x)}"
    ways = [*_solving(equation, x, "linear"), draw.choice(asking(("solution", "解"), _named(equation, "linear")))]
    return Request(tex.number(Fraction(right - lift, lead - other)), ways)


def _unknown(draw: Draw) -> str:
    return draw.choice("xxxxxxxxxxytmnz")


def _named(equation: str, kind: str) -> Phrase:
    degree = "二" if kind == "quadratic" else "一"
    return (
        f"[||||the equation|this equation|the {kind} equation{'|the quadratic' * (degree == '二')}] ${equation}$",
        f"[|方程|方程|一元{degree}次方程|这个方程]${equation}$",
    )


def _solving(equation: str, x: str, kind: str) -> list[Phrase]:
    subject, it = _named(equation, kind), f"${equation}$"
    return [
        *telling(("solve", "[解|解|求解]"), subject),
        (f"{PLEASE} solve [{it} for ${x}$|for ${x}$: {it}]", f"{PLEASE_ZH}解[方程|关于${x}$的方程][|：]{it}"),
        (
            f"[{IF}|] {it}{THEN} [{FIND} [|the value of] ${x}$|what can ${x}$ be|${x}=$?]",
            f"{IF_ZH}{it}，[{FIND_ZH}${x}$[|的值]|[|则|那么]${x}$[|的值]{IS_ZH}]",
        ),
        (
            f"[[which|what] [values of ${x}$|numbers] [satisfy {it}|make {it} true]|{FIND} ${x}$ [if|such that] {it}]",
            f"[满足{it}的${x}${IS_ZH}|${x}$[取什么值|为何值]时，{it}[|成立]]",
        ),
        (it, f"{it}[|怎么解|怎么做|，求解]"),
    ]


def _quadratic(draw: Draw) -> Quadratic:
    """Most have two rational roots. The others' are equal, irrational or complex."""
    if draw.chance(0.3):
        a, b, c = draw.choice((1, 1, 1, 2, 3)), draw.integer(-8, 8), draw.nonzero(10)
        return a, b, c
    first, second = draw.nonzero(9), draw.integer(-9, 9)
    second = draw.choice((*[second] * 8, first, -first))
    lead, scale = draw.choice(((1, 1),) * 6 + ((2, 1), (3, 1), (1, 2), (1, -1)))
    return scale * lead, -scale * (lead * first + second), scale * first * second


def _equation(draw: Draw, quadratic: Quadratic, x: str) -> str:
    """In standard form, with terms on both sides, or with a product on the left."""
    a, b, c = quadratic
    shape = draw.choice(("standard",) * 5 + ("constant apart", "square apart", "product"))
    if shape == "constant apart":
        return f"{tex.polynomial([a, b, 0], x)}={-c}"
    if shape == "square apart":
        return f"{tex.polynomial([a, 0, 0], x)}={tex.polynomial([-b, -c], x)}"
    if shape == "product" and a == 1:
        first, second = sorted((shift := draw.integer(-3, 3), -b - shift), key=abs)
        product = (
            tex.power(tex.factor(first, x), 2) if first == second else tex.factor(first, x) + tex.factor(second, x)
        )
        return f"{product}={first * second - c}"
    return f"{tex.polynomial(quadratic, x)}=0"


def _roots(a: int, b: int, c: int) -> str:
    """By the quadratic formula, in ascending order."""
    middle, below, discriminant = -b if a > 0 else b, 2 * abs(a), b * b - 4 * a * c
    size = abs(discriminant)
    if isqrt(size) ** 2 == discriminant:
        roots = sorted({Fraction(middle + sign * isqrt(size), below) for sign in (-1, 1)})
        return ",".join(map(tex.number, roots))
    outside = tex.outside_root(size)
    surd = tex.sqrt(size // outside**2) * (size > outside**2) + "i" * (discriminant < 0)
    common = gcd(middle, outside, below)
    if not middle:
        return ",".join(tex.multiple(Fraction(sign * outside, below), surd) for sign in (-1, 1))
    tops = (tex.total(str(middle // common), tex.term(sign * outside // common, surd)) for sign in (-1, 1))
    return ",".join(tex.quotient(top, below // common) for top in tops)


TYPES = {solve_quadratic: 4, quadratic_zeros: 2, root_property: 3, solve_linear: 1}
