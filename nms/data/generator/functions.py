"""Problems on functions and equations."""

from fractions import Fraction

from nms.data.generator import typeset as tex
from nms.data.generator.draw import Draw
from nms.data.generator.typeset import Sign
from nms.data.generator.wording import Draft, all_of, defined, expression_for, value_of


def function_value(draw: Draw) -> Draft:
    f, x, point = draw.function(), draw.variable(), draw.integer(-4, 4)
    a, b, c = draw.nonzero(3), draw.nonzero(5), draw.integer(-6, 6)
    rule = draw.polynomial([a, b, c], x)
    value = Fraction(a * point**2 + b * point + c)
    if draw.chance():
        pole = point + draw.nonzero(5)
        rule = tex.fraction(rule, tex.shifted(x, -pole))
        value /= point - pole
    return Draft(tex.number(value), defined(f, x, rule), value_of(f"{f}({point})"))


def quadratic_roots(draw: Draw) -> Draft:
    f, x = draw.function(), draw.variable()
    roots = draw.ascending(-7, 7, 2)
    left, right = draw.quadratic_sides(draw.choice((1, 1, 1, 2, -1)), roots[0], roots[1], x)
    equation = f"{f}({x})={right}"
    return Draft(
        tex.finite_set(roots),
        defined(f, x, left),
        [
            (f"the solution set of ${equation}$", f"方程${equation}$的解集"),
            (f"the set of all ${x}$ with ${equation}$", f"满足${equation}$的${x}$的集合"),
        ],
        [(f"Find the set of roots of ${left}={right}$.", f"求关于${x}$的方程${left}={right}$的解集。")],
    )


def linear_system(draw: Draw) -> Draft:
    x, y = draw.two_variables()
    solution = draw.integer(-5, 5), draw.integer(-5, 5)
    # Slopes of opposite signs make the solution unique.
    rows = [(draw.integer(1, 4), sign * draw.integer(1, 4)) for sign in draw.shuffled((1, -1))]
    equations = [
        draw.equation(tex.total(tex.term(a, x), tex.term(b, y)), a * solution[0] + b * solution[1])
        for a, b in rows
    ]
    system, unknowns = tex.cases(*equations), tex.pair(x, y)
    return Draft(
        tex.pair(*solution),
        [all_of(*equations), (f"${x}$ and ${y}$ satisfy ${system}$", f"${x}$，${y}$满足${system}$")],
        [(f"the pair ${unknowns}$", f"有序数对${unknowns}$"), all_of(unknowns)],
        [(f"Solve the system ${system}$ for ${unknowns}$.", f"求方程组${system}$的解${unknowns}$。")],
    )


def function_domain(draw: Draw) -> Draft:
    f, x = draw.function(), draw.variable()
    low, high = draw.ascending(-6, 6, 2)
    first, first_is_strict = _needing_positive(draw, tex.shifted(x, -low))
    if high > 0 and draw.chance():
        second, second_is_strict = _needing_positive(draw, f"{high}-{x}")
        domain = tex.interval(
            low, high, ("(" if first_is_strict else "[") + (")" if second_is_strict else "]")
        )
    else:
        second = tex.fraction(draw.integer(1, 3), tex.shifted(x, -high))
        before_pole = tex.interval(low, high, "()" if first_is_strict else "[)")
        domain = tex.union(before_pole, tex.ray(Sign(less=False, strict=True), high))
    rule = draw.choice("+-").join(draw.shuffled((first, second)))
    return Draft(
        domain,
        defined(f, x, rule),
        [(f"the domain of ${f}$", f"${f}({x})$的定义域"), (f"the domain of ${f}({x})$", "该函数的定义域")],
    )


def _needing_positive(draw: Draw, argument: str) -> tuple[str, bool]:
    """A term that is undefined for a negative argument, and whether it is undefined for zero too."""
    enclosed = f"({argument})" if len(argument) > 1 else f" {argument}"
    return draw.choice(
        [
            (tex.sqrt(argument), False),
            (tex.sqrt(argument), False),
            (tex.fraction(1, tex.sqrt(argument)), True),
            (draw.choice((r"\ln", r"\log_{2}")) + enclosed, True),
        ]
    )


def composition(draw: Draw) -> Draft:
    (f, g), x = draw.sample("fgh", 2), draw.variable()
    a, b, c, d = draw.nonzero(3), draw.nonzero(5), draw.integer(1, 3), draw.nonzero(4)
    if draw.chance():
        outer, inner, composed = [a, b], [c, 0, d], [a * c, 0, a * d + b]
    else:
        outer, inner, composed = [1, 0, b], [c, d], [c * c, 2 * c * d, d * d + b]
    rules = f"{f}({x})={draw.polynomial(outer, x)}", f"{g}({x})={draw.polynomial(inner, x)}"
    goal = f"{f}({g}({x}))"
    return Draft(tex.polynomial(composed, x), [all_of(*draw.shuffled(rules))], expression_for(goal))


def parity_value(draw: Draw) -> Draft:
    f, x, point = draw.function(), draw.variable(), draw.nonzero(9)
    value = Fraction(draw.nonzero(7), draw.choice((1, 1, 2, 3)))
    english, chinese, sign = draw.choice((("odd", "奇", -1), ("even", "偶", 1)))
    known = f"{f}({point})={tex.number(value)}"
    return Draft(
        tex.number(sign * value),
        [
            (f"${f}({x})$ is an {english} function and ${known}$", f"${f}({x})$是{chinese}函数，且${known}$"),
            (
                f"${f}({x})$ is {english} on ${tex.REALS}$ with ${known}$",
                f"${f}({x})$是${tex.REALS}$上的{chinese}函数，${known}$",
            ),
        ],
        value_of(f"{f}({-point})"),
    )


def quadratic_range(draw: Draw) -> Draft:
    f, x = draw.function(), draw.variable()
    lead, axis, constant = draw.choice((1, 1, -1, 2)), draw.nonzero(3), draw.integer(-5, 5)
    low, high = draw.ascending(axis - 3, axis + 3, 2)
    values = [lead * point * (point - 2 * axis) + constant for point in range(low, high + 1)]
    definition = f"{f}({x})={draw.polynomial([lead, -2 * lead * axis, constant], x)}"
    domain = draw.bounds(x, low, high, "[]")
    return Draft(
        tex.interval(min(values), max(values), "[]"),
        [
            (f"${definition}$ for ${domain}$", f"函数${definition}$，${domain}$"),
            (f"${definition}$, where ${domain}$", f"${definition}$，其中${domain}$"),
        ],
        [(f"the range of ${f}$", f"${f}({x})$的值域"), (f"the range of ${f}({x})$", "该函数的值域")],
    )


def fixed_point(draw: Draw) -> Draft:
    f, x, base, point = draw.function(), draw.variable(), draw.choice("abc"), draw.choice("PAM")
    shift, lift = draw.nonzero(5), draw.nonzero(5)
    argument = tex.shifted(x, -shift)
    if draw.chance():
        core, answer = tex.power(base, argument), tex.pair(shift, lift + 1)
    else:
        core, answer = tex.indexed(r"\log", base) + f"({argument})", tex.pair(shift + 1, lift)
    graph = f"{f}({x})={draw.total(core, str(lift))}"
    positive, not_one = f"{base}>0", rf"{base}\ne 1"
    return Draft(
        answer,
        [
            (
                f"the graph of ${graph}$ passes through ${point}$ whenever ${positive}$ and ${not_one}$",
                f"${graph}$（${positive}$且${not_one}$）的图象恒过定点${point}$",
            )
        ],
        [(f"the point ${point}$", f"点${point}$的坐标"), ("this fixed point", "该定点的坐标")],
    )


def monotone_interval(draw: Draw) -> Draft:
    f, x = draw.function(), draw.variable()
    lead, axis, lift = draw.choice((1, 1, 2, 3, -1, -2)), draw.nonzero(5), draw.integer(-6, 6)
    distance = tex.shifted(x, -axis)
    rule = draw.choice(
        [
            draw.total(tex.term(lead, tex.power(f"({distance})", 2)), str(lift)),
            draw.total(tex.term(lead, f"|{distance}|"), str(lift)),
            draw.polynomial([lead, -2 * lead * axis, lift], x),
        ]
    )
    english, chinese, rising = draw.choice((("increasing", "递增", True), ("decreasing", "递减", False)))
    return Draft(
        tex.ray(Sign(less=rising != (lead > 0), strict=False), axis),
        defined(f, x, rule),
        [(f"the largest interval on which ${f}$ is {english}", f"${f}({x})$的最大单调{chinese}区间")],
    )


TYPES = [
    function_value,
    quadratic_roots,
    linear_system,
    function_domain,
    composition,
    parity_value,
    quadratic_range,
    fixed_point,
    monotone_interval,
]
