"""Derivatives, integrals and limits, in words and in signs."""

from collections.abc import Sequence
from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import (
    FIND,
    FIND_ZH,
    IF_ZH,
    IS_ZH,
    PLEASE,
    PLEASE_ZH,
    Request,
    asking,
    given_that,
    telling,
)
from nms.topics.phrasing.typeset import Rational

_WORK_OUT = f"[{FIND}|{PLEASE} [evaluate|evaluate|simplify]]"
# Each function beside its derivative, and the derivative's sign.
_KNOWN = [(r"\sin(@)", r"\cos(@)", 1), (r"\cos(@)", r"\sin(@)", -1), ("e^{@}", "e^{@}", 1)]


def differentiation(draw: Draw) -> Request:
    x, order = draw.choice("xxxxxt"), draw.choice((1, 1, 2))
    coefficients = derived = _coefficients(draw, draw.integer(order + 1, 4))
    for _ in range(order):
        derived = [each * (len(derived) - 1 - place) for place, each in enumerate(derived[:-1])]
    rule, answer, point = tex.polynomial(coefficients, x), tex.polynomial(derived, x), draw.integer(-4, 6)
    has_point = draw.chance(0.3)
    if order == 1 and not has_point and draw.chance(0.25):
        (function, derivative, sign), scale = draw.choice(_KNOWN), draw.integer(1, 4)
        rule = tex.total(rule, function.replace("@", tex.term(scale, x)))
        answer = tex.total(answer, tex.term(sign * scale, derivative.replace("@", tex.term(scale, x))))
    answer = tex.number(_at(derived, point)) if has_point else answer
    if draw.chance(0.2):
        primed = "f" + "'" * order + f"({point if has_point else x})"
        if order == 1 and not has_point and draw.chance():
            written = f"${tex.fraction('d', f'd{x}')}({rule})$"
            return Request(answer, [(f"{_WORK_OUT} {written}", f"[求|计算|化简]{written}")], "simplify(_)")
        ways = given_that((f"$f({x})={rule}$",) * 2, (f"${primed}$",) * 2)
        return Request(answer, ways, "evaluate(_)" if has_point else "simplify(_)")
    it, it_zh = subject = _named(draw, rule, x)
    goal = (
        ("[|||first] derivative", "[导数|导数|导函数|一阶导数]")
        if order == 1
        else ("second derivative", "二阶导[数|数|函数]")
    )
    sketch = "derivative(_)" if order == 1 else "nth_derivative(_, 2)"
    if has_point:
        at, at_zh = f"[at|at|when] ${x}={point}$", f"在${x}={point}$处的"
        ways = [
            (
                f"[{FIND}|{PLEASE} evaluate|{FIND} the value of] the {goal[0]} of {it} {at}",
                f"{FIND_ZH}{it_zh}{at_zh}{goal[1]}",
            )
        ] * 2
        if order == 1:
            slope = "[slope of the tangent [|line] to|gradient of|[|instantaneous] rate of change of]"
            ways.append((f"{FIND} the {slope} {it} {at}", f"{it_zh}{at_zh}[切线的斜率|导数值]{IS_ZH}"))
        return Request(answer, ways, f"derivative_at({'_' if order == 1 else 'derivative(_)'}, _)")
    ways = asking(goal, subject)
    if order == 1:
        ways += [
            *telling(("differentiate", "求导："), subject),
            (f"{PLEASE} differentiate {it} with respect to ${x}$", f"{PLEASE_ZH}对{it_zh}求导"),
        ]
    return Request(answer, ways, sketch)


def integration(draw: Draw) -> Request:
    x, coefficients = draw.choice("xxxxxt"), _coefficients(draw, draw.integer(1, 3))
    raised = [*(Fraction(each, len(coefficients) - place) for place, each in enumerate(coefficients)), Fraction(0)]
    rule, (low, high), in_signs = tex.polynomial(coefficients, x), draw.ascending(-2, 5, 2), draw.chance(0.25)
    it = f"${rule}$"
    if draw.chance():
        answer, written = tex.polynomial(raised, x) + "+C", rf"$\int ({rule})\,d{x}$"
        goal = "[antiderivative|antiderivative|indefinite integral|integral|primitive]", "[不定积分|原函数]"
        ways = [
            *telling(("integrate", "求积分："), (it, it))[:2] * 2,
            *asking(goal, _named(draw, rule, x))[:3],
            (
                f"[{FIND} an antiderivative of {it}|{PLEASE} integrate {it} with respect to ${x}$]",
                f"对{it}[积分|求不定积分]",
            ),
        ]
        sketch = "antiderivative(_)"
    else:
        answer, written = (
            tex.number(_at(raised, high) - _at(raised, low)),
            rf"$\int_{{{low}}}^{{{high}}}({rule})\,d{x}$",
        )
        span, span_zh = f"[from {low} to {high}|from {low} to {high}|between {low} and {high}]", f"从{low}到{high}"
        ways = [
            (f"{PLEASE} integrate {it} {span}", f"{PLEASE_ZH}对{it}{span_zh}积分"),
            (
                f"[{FIND}|{PLEASE} evaluate] the [|definite] integral of {it} {span}",
                f"{FIND_ZH}{it}{span_zh}的[|定]积分",
            ),
        ]
        sketch = "integral(_, _, _)"
    if in_signs:
        return Request(
            answer, [(f"{_WORK_OUT} [|the integral] {written}", f"{FIND_ZH}[|积分]{written}")], "evaluate(_)"
        )
    return Request(answer, ways, sketch)


def taking_limit(draw: Draw) -> Request:
    (point, other), (a, b) = draw.sample([*range(-7, 0), *range(1, 8)], 2), draw.sample(range(2, 8), 2)
    other, line = draw.choice((other, -point)), [a, draw.nonzero(9)]
    options: list[tuple[str, str, Rational]] = [
        *[
            (
                tex.fraction(tex.polynomial([1, -point - other, point * other], "x"), tex.shifted("x", -point)),
                str(point),
                point - other,
            )
        ]
        * 3,
        (tex.fraction(rf"\sin({a}x)", f"{b}x"), "0", Fraction(a, b)),
        (tex.fraction(tex.polynomial(line, "x"), tex.polynomial([b, other], "x")), r"\infty", Fraction(a, b)),
        (f"({tex.polynomial([1, *line], 'x')})", str(point), _at([1, *line], point)),
    ]
    rule, target, value = draw.choice(options)
    if draw.chance(0.35) or target == r"\infty":
        written = rf"$\lim_{{x\to {target}}}{rule}$"
        return Request(
            tex.number(value), [(f"{_WORK_OUT} [|the limit] {written}", f"{FIND_ZH}[|极限]{written}")], "evaluate(_)"
        )
    nearing, nearing_zh = (
        f"[as|as|when] $x$ [approaches|approaches|tends to|goes to] {target}",
        f"当$x$[趋于|趋近于|趋向于]{target}时",
    )
    ways = [
        *[(f"[{FIND}|{PLEASE} evaluate|] the limit of ${rule}$ {nearing}", f"{nearing_zh}，{FIND_ZH}${rule}$的极限")]
        * 2,
        (
            f"{nearing}, what [does ${rule}$ [approach|tend to]|is the limit of ${rule}$]",
            f"{IF_ZH}${rule}$，{nearing_zh}的极限{IS_ZH}",
        ),
    ]
    return Request(tex.number(value), ways, "limit(_, _)")


def _coefficients(draw: Draw, degree: int) -> list[int]:
    is_bare = draw.chance(0.2)
    return [draw.usually((1, 2, 3), draw.nonzero(7)), *(0 if is_bare else draw.integer(-9, 9) for _ in range(degree))]


def _at(coefficients: Sequence[Rational], point: int) -> Rational:
    return sum(each * point**degree for degree, each in enumerate(reversed(coefficients)))


def _named(draw: Draw, rule: str, x: str) -> Phrase:
    name = draw.choice(("", "", "y=", f"{draw.function()}({x})="))
    return f"[|||the function] ${name}{rule}$", f"[|函数]${name}{rule}$"


TYPES = {differentiation: 3, integration: 2, taking_limit: 1}
