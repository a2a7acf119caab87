"""Equations in one unknown: to solve, over the reals unless they say otherwise, to rearrange, or to go on from."""

from fractions import Fraction

from nms.topics.algebra.wording import solved
from nms.topics.algebra.wording.solved import QUADRATIC, quadratic_equation, unknown
from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.last_steps import last_step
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
    given_that,
    telling,
)
from nms.topics.phrasing.surds import Surd, quadratic_roots

_SOLVE = ("solve", "[解|解|求解]")
_ROOTS = ("[|||two|exact] [roots|roots|solutions]", "[根|根|解|解|两个根|两根|所有解]")
_EQUATION = ("equation", "方程")


def solve_quadratic(draw: Draw) -> Request:
    x, (a, b, c) = unknown(draw), _quadratic(draw)
    equation, answer = quadratic_equation(draw, a, b, c, x), _listed(quadratic_roots(a, b, c) * (b * b >= 4 * a * c))
    if draw.chance(0.08) and b * b >= 4 * a * c:
        letters = f"[a|the] quadratic with $a={a}$, $b={b}$[,| and] $c={c}$", f"$a={a}$，$b={b}$，$c={c}$的一元二次方程"
        return Request(answer, asking(_ROOTS, letters, FIND_ALL), "solve(quadratic(facts))")
    if draw.chance(0.2):
        it, it_zh = _named(equation, QUADRATIC)
        method = "[by factoring|by factorising|by completing the square|[using|with] the quadratic formula]"
        ways = [
            (
                f"{PLEASE} [solve {it} {method}|use the quadratic formula to solve {it}]",
                f"用[公式法|配方法|求根公式|因式分解法]解{it_zh}",
            )
        ]
        return Request(answer, ways, "solve(facts)")
    return _solving(draw, answer, equation, x, QUADRATIC)


def complex_roots(draw: Draw) -> Request:
    x, a, b = draw.choice("xxxzz"), draw.choice((1, 1, 1, 2)), draw.integer(-6, 6)
    c = b * b // 4 + draw.integer(1, 16) if draw.chance(0.85) else draw.nonzero(9)
    it, it_zh = subject = _named(quadratic_equation(draw, a, b, c, x), QUADRATIC)
    field = "[over|in] [the complex numbers|complex numbers|the complex [plane|field]]"
    ways = [
        *asking(("complex [roots|solutions]", "复数[根|解]"), subject, FIND_ALL),
        *[(f"{PLEASE} solve {it} {field}", f"在复数[范围|集|域][内|中][解|求解]{it_zh}")] * 3,
        (
            f"{PLEASE} solve {it}[, including|, allowing|. include] [complex|imaginary] roots",
            f"解{it_zh}，包括[复数|虚]根",
        ),
        (f"{FIND_ALL} all [the|] roots of {it}, real or complex", f"求{it_zh}在复数范围内的[根|解]"),
    ]
    return Request(_listed(quadratic_roots(a, b, c)), ways, "solve_complex(facts)")


def by_vieta(draw: Draw) -> Request:
    """The roots may have names, and may be equal or not real."""
    x, (a, b, c) = draw.choice("xxxxt"), _quadratic(draw)
    equation, total, product = f"{tex.polynomial([a, b, c], x)}=0", Fraction(-b, a), Fraction(c, a)
    subject = _named(equation, QUADRATIC)
    if draw.chance(0.35) or b * b < 4 * a * c:
        name, name_zh, value = draw.choice((("sum", "和", total), ("product", "积", product)))
        goal = f"{name} of [the|both|the two] roots", f"两[|个]根[之|的]{name_zh}"
        return Request(tex.number(value), asking(goal, subject), f"{name}_of_roots(_)")
    p, q = draw.choice(
        (("x_{1}", "x_{2}"), ("x_{1}", "x_{2}"), (r"\alpha", r"\beta"), ("r", "s"), ("m", "n"), ("p", "q"))
    )
    formulas = {
        f"{p}+{q}": total,
        f"{p}{q}": product,
        f"{tex.power(p, 2)}+{tex.power(q, 2)}": total**2 - 2 * product,
        tex.power(f"({p}-{q})", 2): total**2 - 4 * product,
        f"({p}+1)({q}+1)": product + total + 1,
    } | ({f"{tex.fraction(1, p)}+{tex.fraction(1, q)}": total / product} if product else {})
    formula = draw.choice(list(formulas))
    facts = (
        f"[${p}$ and ${q}$ are the [|two] [roots|solutions] of {subject[0]}"
        f"|{subject[0]} has [the|] roots ${p}$ and ${q}$]",
        f"[${p}$，${q}$是{subject[1]}的两[|个]根|{subject[1]}的两根[|分别]为${p}$，${q}$]",
    )
    ways = given_that(facts, (f"[|the value of] ${formula}$", f"${formula}$[|的值]"))
    ways.append((f"let ${p}$ and ${q}$ be the roots of {subject[0]}. {FIND} ${formula}$", ""))
    return Request(tex.number(formulas[formula]), ways, "at_roots(_, _)")


def quadratic_discriminant(draw: Draw) -> Request:
    a, b, c = _quadratic(draw)
    subject = _named(tex.polynomial([a, b, c], unknown(draw)) + "=0" * draw.chance(0.7), ("quadratic", ""))
    return Request(str(b * b - 4 * a * c), asking(("discriminant", "[|根的]判别式[|的值]"), subject), "discriminant(_)")


def solve_linear(draw: Draw) -> Request:
    """Also those that every number solves, or none."""
    x, lead, shift, other = unknown(draw), draw.integer(2, 9), draw.nonzero(9), draw.integer(1, 4)
    if draw.chance(0.6):
        equation = solved.linear(draw, x)
        return _solving(draw, _listed(equation.roots), equation.formula, x, equation.kind)
    left, coefficients = draw.choice(
        [
            (f"{lead}({tex.shifted(x, shift)})", [lead, lead * shift]),
            (f"{lead}({tex.shifted(x, shift)})+{tex.term(other, x)}", [lead + other, lead * shift]),
            (tex.total(tex.term(lead, x), str(shift), tex.term(other, x)), [lead + other, shift]),
            (tex.power(tex.factor(shift, x), 2), [1, -2 * shift, shift**2]),
        ]
    )
    miss = draw.nonzero(6) * draw.chance()
    right = draw.polynomial([*coefficients[:-1], coefficients[-1] + miss], x)
    return _solving(draw, r"\varnothing" if miss else tex.REALS, f"{left}={right}", x, _EQUATION)


def step_after_solving(draw: Draw) -> Request:
    """Something of x, and not x itself."""
    x, slope, shift = unknown(draw), draw.integer(1, 5), draw.nonzero(9)
    equation = solved.linear(draw, x)
    (root,), fact = equation.roots, (f"${equation.formula}$",) * 2
    if draw.chance(0.3):
        formula, value = draw.choice(
            [
                (tex.polynomial([slope, shift], x), Surd(slope) * root + Surd(shift)),
                (tex.polynomial([1, 0, shift], x), root * root + Surd(shift)),
                (tex.term(slope + 1, x), Surd(slope + 1) * root),
            ]
        )
        return Request(
            str(value), given_that(fact, (f"[|the value of] ${formula}$", f"${formula}$[|的值]")), "find(_, facts)"
        )
    step = last_step(draw, root)
    ways = given_that(fact, step.of((f"[||the value of] ${x}$", f"${x}$")))
    order, order_zh = step.order
    ways.append(
        (
            order and f"{IF} {fact[0]}, find ${x}$[, then| and] {order}",
            order_zh and f"已知{fact[0]}，求出${x}$，再{order_zh}",
        )
    )
    return Request(str(step.apply(root)), ways, step.sketch.replace("@", "find(_, facts)"))


def solve_for_letter(draw: Draw) -> Request:
    (a, b), c, (x, y) = draw.sample(range(1, 8), 2), draw.nonzero(24), draw.shuffled(draw.two_variables())
    b *= draw.choice((1, -1))
    line = tex.polynomial([Fraction(-a, b), Fraction(c, b)], x)
    whole, first, second = list(draw.choice(("Fma", "VIR", "dvt", "Alw", "pmv", "yxk")))
    equation, wanted, other, answer = draw.choice(
        [
            *[(f"{tex.total(*(tex.term(k, n) for n, k in sorted([(x, a), (y, b)])))}={c}", y, x, line)] * 3,
            (f"{x}={tex.polynomial([b, c], y)}", y, x, tex.polynomial([Fraction(1, b), Fraction(-c, b)], x)),
            (f"{whole}={first}{second}", second, "", tex.fraction(whole, first)),
            (f"{whole}={a + 1}{first}+{second}", first, "", tex.fraction(f"{whole}-{second}", a + 1)),
        ]
    )
    it, y = f"${equation}$", f"${wanted}$"
    ways = [
        *[(f"{PLEASE} solve [|the equation|the formula] {it} for {y}", f"[从|由]{it}[中|]解出{y}")] * 2,
        (f"{PLEASE} solve for {y}[:| in] {it}", f"解关于{y}的方程{it}"),
        (f"{PLEASE} [make {y} the subject of|isolate {y} in] [|the formula] {it}", f"{IF_ZH}{it}，{PLEASE_ZH}解出{y}"),
        (
            f"{PLEASE} rearrange {it} [for {y}|to make {y} the subject|to [get|give] {y}]",
            f"把{it}变形，写出{y}的表达式",
        ),
    ]
    if other:
        in_terms = f"[express|write|find|give] {y} in terms of ${other}$"
        ways += [
            (f"[{IF}|] {it}{THEN} {in_terms}", f"{IF_ZH}{it}，用[${other}$|含${other}$的[式子|代数式]]表示{y}")
        ] * 2
    return Request(answer, ways, "solve_for(facts, _)")


def _listed(roots: list[Surd]) -> str:
    return ",".join(map(str, roots)) or r"\varnothing"


def _named(equation: str, kind: Phrase) -> Phrase:
    return (
        f"[||||the {kind[0]}|the {kind[0]}|this {kind[0]}|the {kind[0]} below:] ${equation}$",
        f"[|{kind[1]}|{kind[1]}]${equation}$",
    )


def _solving(draw: Draw, answer: str, equation: str, x: str, kind: Phrase) -> Request:
    """A question that names the unknown is about that letter, which the equation might lack."""
    subject, it = _named(equation, kind), f"${equation}$"
    if draw.chance(0.35):
        ways = [
            (f"{PLEASE} solve [{it} for ${x}$|for ${x}$: {it}]", f"{PLEASE_ZH}解关于${x}$的方程[|：]{it}"),
            (f"{PLEASE} solve {it} for [|real] ${x}$", f"{it}，[解出|求]${x}$"),
            (
                f"[{IF}|] {it}{THEN} [{FIND} [|the value of] ${x}$|what can ${x}$ be|${x}=$?]",
                f"{IF_ZH}{it}，[{FIND_ZH}${x}$[|的值]|[|则|那么]${x}$[|的值]{IS_ZH}]",
            ),
            (
                f"[[which|what] values of ${x}$ [satisfy {it}|make {it} true]|{FIND} ${x}$ [if|such that] {it}]",
                f"[满足{it}的${x}${IS_ZH}|${x}$[取什么值|为何值]时，{it}[|成立]]",
            ),
        ]
        return Request(answer, ways, "find(_, facts)")
    ways = [
        *telling(_SOLVE, subject) * 2,
        *draw.sample(asking(_ROOTS if kind is QUADRATIC else ("[solution|solution set]", "解[|集]"), subject), 3),
        (it, f"{it}[|怎么解|怎么做|，求解]"),
        (
            f"{PLEASE} solve {subject[0]} [over|over|in] [the real numbers|the reals|real numbers]",
            f"在实数范围内解{subject[1]}",
        ),
    ]
    return Request(answer, ways, "solve(facts)")


def _quadratic(draw: Draw) -> tuple[int, int, int]:
    """Most have two rational roots. The others' are equal, irrational or not real."""
    if draw.chance(0.3):
        return draw.choice((1, 1, 1, 2, 3)), draw.integer(-8, 8), draw.nonzero(10)
    first, second = draw.nonzero(9), draw.integer(-9, 9)
    second = draw.choice((*[second] * 8, first, -first))
    lead, scale = draw.choice(((1, 1),) * 6 + ((2, 1), (3, 1), (1, 2), (1, -1)))
    return scale * lead, -scale * (lead * first + second), scale * first * second


TYPES = {
    solve_quadratic: 3,
    complex_roots: 1,
    by_vieta: 1,
    quadratic_discriminant: 1,
    solve_linear: 3,
    step_after_solving: 2,
    solve_for_letter: 2,
}
