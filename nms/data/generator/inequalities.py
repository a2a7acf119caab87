"""Problems on solving inequalities, and on the bounds that they give."""

from fractions import Fraction

from nms.data.generator import typeset as tex
from nms.data.generator.draw import Draw
from nms.data.generator.typeset import Sign
from nms.data.generator.wording import Draft, all_of, defined, range_of


def linear_inequality(draw: Draw) -> Draft:
    x, sign = draw.variable(), draw.sign()
    a, c = draw.sample((-3, -2, -1, 1, 2, 3, 4, 5), 2)
    b, d = draw.nonzero(7), draw.integer(-7, 7)
    answer = tex.ray(sign.divided_by(a - c), Fraction(d - b, a - c))
    return _solve(draw, x, draw.polynomial([a, b], x), sign, draw.polynomial([c, d], x), answer)


def quadratic_inequality(draw: Draw) -> Draft:
    x, sign, lead = draw.variable(), draw.sign(), draw.choice((1, 1, 1, 2, -1))
    low, high = draw.ascending(-6, 6, 2)
    left, right = draw.quadratic_sides(lead, low, high, x)
    return _solve(draw, x, left, sign, right, tex.by_sign(sign.divided_by(lead), low, high))


def absolute_inequality(draw: Draw) -> Draft:
    x, sign = draw.variable(), draw.sign()
    slope, shift, radius = draw.choice((1, 1, 2, 3)), draw.nonzero(5), draw.integer(1, 7)
    answer = tex.by_sign(sign, Fraction(-shift - radius, slope), Fraction(-shift + radius, slope))
    return _solve(draw, x, f"|{draw.polynomial([slope, shift], x)}|", sign, str(radius), answer)


def rational_inequality(draw: Draw) -> Draft:
    x, sign = draw.variable(), draw.sign()
    zero, pole = draw.sample(range(-6, 7), 2)
    low, high = sorted((zero, pole))
    # The zero is a solution unless the sign is strict; the pole never is.
    low_solves, high_solves = (end == zero and not sign.strict for end in (low, high))
    if sign.less:
        answer = tex.interval(low, high, ("[" if low_solves else "(") + ("]" if high_solves else ")"))
    else:
        answer = tex.union(
            tex.ray(Sign(True, not low_solves), low), tex.ray(Sign(False, not high_solves), high)
        )
    quotient = tex.fraction(tex.shifted(x, -zero), tex.shifted(x, -pole))
    return _solve(draw, x, quotient, sign, "0", answer)


def exponential_inequality(draw: Draw) -> Draft:
    x, sign, shift, exponent = draw.variable(), draw.sign(), draw.nonzero(4), draw.integer(-2, 3)
    base = Fraction(draw.choice((2, 2, 3, 5))) ** draw.choice((1, 1, -1))
    printed_base = tex.number(base) if base > 1 else tex.parentheses(tex.number(base))
    left = tex.power(printed_base, tex.shifted(x, shift))
    answer = tex.ray(sign.divided_by(base - 1), exponent - shift)
    return _solve(draw, x, left, sign, tex.number(base**exponent), answer)


def logarithmic_inequality(draw: Draw) -> Draft:
    x, sign, shift = draw.variable(), draw.sign(), draw.nonzero(6)
    base, exponent = draw.choice((2, 2, 3, 4, 5)), draw.integer(0, 2)
    bound = base**exponent - shift
    answer = tex.interval(-shift, bound, "()" if sign.strict else "(]") if sign.less else tex.ray(sign, bound)
    left = tex.indexed(r"\log", base) + f"({draw.polynomial([1, shift], x)})"
    return _solve(draw, x, left, sign, str(exponent), answer)


def mean_inequality(draw: Draw) -> Draft:
    x, y = draw.two_variables()
    a, b, product = draw.integer(1, 4), draw.integer(1, 9), draw.integer(1, 6)
    if draw.chance():
        givens = [
            all_of(f"{x}>0", f"{y}>0", f"{x}{y}={product}"),
            (
                f"positive numbers ${x}$ and ${y}$ satisfy ${x}{y}={product}$",
                f"正数${x}$，${y}$满足${x}{y}={product}$",
            ),
        ]
        second, smallest = tex.term(b, y), tex.root(4 * a * b * product)
    else:
        givens = [all_of(f"{x}>0"), (f"${x}$ is a positive number", f"${x}$为正数")]
        second, smallest = tex.fraction(b, x), tex.root(4 * a * b)
    target = draw.total(tex.term(a, x), second)
    return Draft(
        smallest,
        givens,
        [
            (f"the minimum of ${target}$", f"${target}$的最小值"),
            (f"the least value of ${target}$", f"${target}$能取到的最小值"),
        ],
    )


def always_positive(draw: Draw) -> Draft:
    x, m, sign = draw.variable(), draw.parameter(), Sign(less=False, strict=draw.chance())
    lead = draw.choice((1, 1, 2, 3))
    square = tex.term(lead, tex.power(x, 2))
    # Either way, the discriminant must be negative, or at most zero.
    if draw.chance():
        constant = draw.integer(1, 9)
        left = f"{square}{draw.choice('+-')}{m}{x}+{constant}"
        answer = tex.by_sign(sign.flipped, tex.root(4 * lead * constant, -1), tex.root(4 * lead * constant))
    else:
        linear = draw.nonzero(6)
        left = tex.total(square, tex.term(linear, x), m)
        answer = tex.ray(sign, Fraction(linear**2, 4 * lead))
    claim, real = f"{left}{sign}0", rf"{x}\in {tex.REALS}"
    return Draft(
        answer,
        [
            (f"${claim}$ for all ${real}$", f"${claim}$对任意${real}$恒成立"),
            (f"${claim}$ holds for every real ${x}$", f"不等式${claim}$对一切实数${x}$都成立"),
        ],
        range_of(m),
    )


def combination_range(draw: Draw) -> Draft:
    x, y = draw.two_variables()
    a, b, brackets = draw.integer(1, 3), draw.nonzero(3), draw.choice(("()", "[]"))
    (x_low, x_high), (y_low, y_high) = draw.ascending(-4, 5, 2), draw.ascending(-4, 5, 2)
    least, greatest = sorted((b * y_low, b * y_high))
    return Draft(
        tex.interval(a * x_low + least, a * x_high + greatest, brackets),
        [all_of(tex.chain(x_low, x, x_high, brackets), tex.chain(y_low, y, y_high, brackets))],
        range_of(tex.total(tex.term(a, x), tex.term(b, y))),
    )


def _solve(draw: Draw, x: str, left: str, sign: Sign, right: str, answer: str) -> Draft:
    """The ways to ask for the solutions of `left sign right`."""
    if draw.chance():
        f = draw.function()
        claim = f"{f}({x}){sign}{right}"
        goals = [
            (f"the solution set of ${claim}$", f"不等式${claim}$的解集"),
            (f"the set of all ${x}$ with ${claim}$", f"满足${claim}$的${x}$的取值范围"),
        ]
        return Draft(answer, defined(f, x, left), goals)
    claim = draw.inequality(left, sign, right)
    return Draft(
        answer,
        [
            (f"${x}$ satisfies ${claim}$", f"${x}$满足${claim}$"),
            (f"${x}$ is a real number with ${claim}$", f"实数${x}$满足不等式${claim}$"),
        ],
        range_of(x),
        [
            (f"Solve the inequality ${claim}$ for ${x}$.", f"解关于${x}$的不等式${claim}$。"),
            (f"For which real ${x}$ does ${claim}$ hold?", f"求不等式${claim}$的解集。"),
        ],
    )


TYPES = [
    linear_inequality,
    quadratic_inequality,
    absolute_inequality,
    rational_inequality,
    exponential_inequality,
    logarithmic_inequality,
    mean_inequality,
    always_positive,
    combination_range,
]
