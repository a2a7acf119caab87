"""Problems on functions and equations."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import (
    Draft,
    all_of,
    both_defined,
    defined,
    defined_on_reals,
    expression_for,
    named_sides,
    value_of,
)
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.typeset import Sign


def function_value(draw: Draw) -> Draft:
    f, x, point = draw.function(), draw.variable(), draw.integer(-4, 4)
    a, b, c = draw.nonzero(3), draw.nonzero(5), draw.integer(-6, 6)
    rule = draw.polynomial([a, b, c], x)
    value = Fraction(a * point**2 + b * point + c)
    if draw.chance(0.7):
        pole, residue = point + draw.nonzero(5), draw.nonzero(5)
        rule = tex.total(rule, tex.over(residue, tex.shifted(x, -pole)))
        value += Fraction(residue, point - pole)
    return Draft(tex.number(value), defined(f, x, rule), value_of(f"{f}({point})"), "evaluate(_)")


def piecewise_value(draw: Draw) -> Draft:
    f, x, cut, side = draw.function(), draw.variable(), draw.integer(-2, 2), draw.sign()
    lead, lift, slope, offset = draw.choice((1, -1)), draw.nonzero(5), draw.nonzero(3), draw.nonzero(5)

    def apply(point: int) -> int:
        on_first_piece = not side.strict if point == cut else (point < cut) == side.less
        return lead * point**2 + lift if on_first_piece else slope * point + offset

    rule = tex.cases(
        f"{draw.polynomial([lead, 0, lift], x)},&{x}{side}{cut}",
        f"{draw.polynomial([slope, offset], x)},&{x}{side.negated}{cut}",
    )
    start = draw.integer(-3, 3)
    return Draft(str(apply(apply(start))), defined(f, x, rule), value_of(f"{f}({f}({start}))"), "evaluate(_)")


def quadratic_roots(draw: Draw) -> Draft:
    x, roots = draw.variable(), draw.ascending(-7, 7, 2)
    left, right = draw.quadratic_sides(draw.choice((1, 1, 1, 2, -1)), roots[0], roots[1], x)
    givens, named_left, named_right = named_sides(draw, x, left, right)
    equation = f"{named_left}={named_right}"
    return Draft(
        tex.finite_set(roots),
        givens,
        [
            (f"the solution set of ${equation}$", f"方程${equation}$的解集"),
            (f"the set of all ${x}$ with ${equation}$", f"满足${equation}$的${x}$的集合"),
        ],
        "solve(facts)",
        [(f"Find the set of roots of ${left}={right}$.", f"求关于${x}$的方程${left}={right}$的解集。")],
    )


def linear_system(draw: Draw) -> Draft:
    x, y = draw.two_variables()
    solution = draw.integer(-5, 5), draw.integer(-5, 5)
    # Slopes of opposite signs make the solution unique.
    (a, b), (c, d) = draw.coprime(5), draw.coprime(5)
    denominator = draw.integer(1, 3)
    rows = draw.shuffled([(Fraction(a), Fraction(b)), (Fraction(c, denominator), Fraction(-d, denominator))])
    equations = [
        draw.equation(tex.total(tex.term(p, x), tex.term(q, y)), p * solution[0] + q * solution[1]) for p, q in rows
    ]
    system, unknowns = tex.cases(*equations), tex.pair(x, y)
    return Draft(
        tex.pair(*solution),
        [
            all_of(*equations),
            all_of(system),
            (f"${x}$ and ${y}$ satisfy ${system}$", f"${x}$，${y}$满足${system}$"),
        ],
        [(f"the pair ${unknowns}$", f"有序数对${unknowns}$"), all_of(unknowns)],
        "as_tuple(solve(facts))",
        [(f"Solve the system ${system}$ for ${unknowns}$.", f"求方程组${system}$的解${unknowns}$。")],
    )


def function_domain(draw: Draw) -> Draft:
    f, x = draw.function(), draw.variable()
    low, pole, high = draw.ascending(-6, 6, 3)
    reciprocal = tex.over(draw.integer(1, 3), tex.shifted(x, -pole))
    if draw.chance():
        first, closed = _restricting(draw, draw.polynomial([-1, low + high, -low * high], x))
        second = reciprocal
        domain = tex.union(tex.between(low, pole, closed, False), tex.between(pole, high, False, closed))
    elif high > 0 and draw.chance():
        first, with_low = _restricting(draw, tex.shifted(x, -low))
        second, with_high = _restricting(draw, f"{high}-{x}")
        domain = tex.between(low, high, with_low, with_high)
    else:
        first, with_low = _restricting(draw, tex.shifted(x, -low))
        second = reciprocal
        domain = tex.union(tex.between(low, pole, with_low, False), tex.ray(Sign(False, True), pole))
    return Draft(
        domain,
        defined(f, x, draw.choice("+-").join(draw.shuffled((first, second)))),
        [(f"the domain of ${f}$", f"${f}({x})$的定义域"), (f"the domain of ${f}({x})$", "该函数的定义域")],
        "domain(_)",
    )


def _restricting(draw: Draw, argument: str) -> tuple[str, bool]:
    """A term that is undefined for a negative argument, and whether it is defined for zero."""
    enclosed = f"({argument})" if len(argument) > 1 else f" {argument}"
    return draw.choice(
        [
            (tex.sqrt(argument), True),
            (tex.sqrt(argument), True),
            (tex.fraction(1, tex.sqrt(argument)), False),
            (draw.choice((r"\ln", r"\log_{2}")) + enclosed, False),
        ]
    )


def composition(draw: Draw) -> Draft:
    x, slope, offset = draw.variable(), draw.choice((1, 2, 2, 3, -1, -2)), draw.nonzero(4)
    a, b, c = draw.choice((1, 1, 2, -1)), draw.integer(-3, 3), draw.nonzero(5)
    givens, f, g = both_defined(draw, x, draw.polynomial([a, b, c], x), draw.polynomial([slope, offset], x))
    if draw.chance():
        goal, composed = f"{g}({f}({x}))", [slope * a, slope * b, slope * c + offset]
    else:
        goal = f"{f}({g}({x}))"
        composed = [a * slope**2, slope * (2 * a * offset + b), a * offset**2 + b * offset + c]
    return Draft(tex.polynomial(composed, x), givens, expression_for(goal), "expand(_)")


def parity_value(draw: Draw) -> Draft:
    f, x, point = draw.function(), draw.variable(), draw.nonzero(4)
    value = draw.usually((Fraction(3, 2),), Fraction(draw.nonzero(5), draw.integer(1, 3)))
    english, chinese, sign = draw.choice((("odd", "奇", -1), ("even", "偶", 1)))
    facts, wanted = [f"{f}({point})={tex.number(value)}"], -point
    if draw.chance(0.7):
        # A period that divided twice the point would force an odd function to vanish there.
        period = 2 * abs(point) + draw.integer(1, 3)
        facts.insert(0, f"{f}({x}+{period})={f}({x})")
        wanted += period * draw.integer(1, 2)
    english_facts, chinese_facts = all_of(*facts)
    return Draft(
        tex.number(sign * value),
        [
            (
                f"${f}({x})$ is an {english} function with {english_facts}",
                f"{chinese}函数${f}({x})$满足{chinese_facts}",
            ),
            (
                f"an {english} function ${f}({x})$ on ${tex.REALS}$ satisfies {english_facts}",
                f"${f}({x})$是${tex.REALS}$上的{chinese}函数，且{chinese_facts}",
            ),
        ],
        value_of(f"{f}({wanted})"),
        f"instantiate(_, {english}_function(facts))",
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
        "range(subject_to(_, facts))",
    )


def fixed_point(draw: Draw) -> Draft:
    f, x, base, point = draw.function(), draw.variable(), draw.choice("abc"), draw.choice("PAM")
    scale, slope = draw.integer(1, 3), draw.integer(1, 2)
    shift, lift = draw.usually((-1,), draw.nonzero(4)), draw.usually((1, 2), draw.nonzero(5))
    argument = tex.polynomial([slope, shift], x)
    if draw.chance():
        core, answer = tex.power(base, argument), tex.pair(Fraction(-shift, slope), lift + scale)
    else:
        core, answer = tex.indexed(r"\log", base) + f"({argument})", tex.pair(Fraction(1 - shift, slope), lift)
    graph = f"{f}({x})={draw.total(tex.term(scale, core), str(lift))}"
    positive, not_one = f"{base}>0", rf"{base}\ne 1"
    return Draft(
        answer,
        [
            (
                f"the graph of ${graph}$ (${positive}$, ${not_one}$) passes through a fixed point ${point}$",
                f"${graph}$（${positive}$且${not_one}$）的图象恒过定点${point}$",
            )
        ],
        [(f"the point ${point}$", f"点${point}$的坐标"), ("this point", "该定点的坐标")],
        "common_point(_)",
    )


def monotone_interval(draw: Draw) -> Draft:
    f, x = draw.function(), draw.variable()
    lead = draw.choice((1, 1, 2, 3, -1, -2))
    axis, lift = draw.usually((1,), draw.nonzero(5)), draw.integer(-6, 6)
    distance = tex.shifted(x, -axis)
    rule = draw.choice(
        [
            draw.total(tex.term(lead, tex.power(f"({distance})", 2)), str(lift)),
            draw.total(tex.term(lead, f"|{distance}|"), str(lift)),
            draw.polynomial([lead, -2 * lead * axis, lift], x),
        ]
    )
    opens_up = lead > 0
    if draw.chance(0.6):
        base = Fraction(draw.choice((2, 3, 5))) ** draw.choice((1, -1))
        rule, opens_up = tex.exponential(base, rule), opens_up == (base > 1)
    english, chinese, rising = draw.choice((("increasing", "递增", True), ("decreasing", "递减", False)))
    return Draft(
        tex.ray(Sign(less=rising != opens_up, strict=False), axis),
        defined_on_reals(f, x, rule),
        [(f"the largest interval on which ${f}$ is {english}", f"${f}({x})$的最大单调{chinese}区间")],
        f"{english}_on(_)",
    )


TYPES = [
    function_value,
    piecewise_value,
    quadratic_roots,
    linear_system,
    function_domain,
    composition,
    parity_value,
    quadratic_range,
    fixed_point,
    monotone_interval,
]
