"""Problems on solving inequalities, and on the bounds that they give."""

from fractions import Fraction
from math import isqrt, lcm

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Draft, all_of, named_sides, range_of
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.typeset import Sign

SLOPES = sorted({Fraction(top, bottom) for top in (1, 2, 3) for bottom in (1, 2, 3)})


def linear_inequality(draw: Draw) -> Draft:
    x, sign = draw.variable(), draw.sign()
    slopes = draw.sample(SLOPES, 2)
    offsets = [Fraction(draw.nonzero(5), slope.denominator) for slope in slopes]
    left, right = (_linear(draw, x, slope, offset) for slope, offset in zip(slopes, offsets, strict=True))
    gap = slopes[0] - slopes[1]
    return _solve(draw, x, left, sign, right, tex.ray(sign.divided_by(gap), (offsets[1] - offsets[0]) / gap))


def inequality_system(draw: Draw) -> Draft:
    x, (low, high) = draw.variable(), draw.ascending(-5, 6, 2)
    above, below = Sign(less=False, strict=draw.chance()), Sign(less=True, strict=draw.chance())
    rows = []
    for sign, bound in draw.shuffled([(above, low), (below, high)]):
        first, second = draw.sample(SLOPES, 2)
        offset = Fraction(draw.nonzero(5), first.denominator)
        # The two lines cross at the bound.
        right = _linear(draw, x, second, offset + (first - second) * bound)
        rows.append(f"{_linear(draw, x, first, offset)}{sign.divided_by(first - second)}{right}")
    system = tex.cases(*rows)
    return Draft(
        tex.between(low, high, not above.strict, not below.strict),
        [(f"${x}$ satisfies ${system}$", f"实数${x}$满足${system}$")],
        range_of(x),
        "solve(facts)",
        [(f"Solve the system ${system}$ for ${x}$.", f"解关于${x}$的不等式组${system}$。")],
    )


def quadratic_inequality(draw: Draw) -> Draft:
    x, sign, lead = draw.variable(), draw.sign(), draw.choice((1, 1, 1, 2, -1))
    low, high = draw.usually(([-1, 2], [-1, 3]), draw.ascending(-6, 6, 2))
    left, right = draw.quadratic_sides(lead, low, high, x)
    return _solve(draw, x, left, sign, right, tex.by_sign(sign.divided_by(lead), low, high))


def absolute_inequality(draw: Draw) -> Draft:
    x, sign, slope, shift = draw.variable(), draw.sign(), draw.integer(1, 3), draw.nonzero(5)
    left = f"|{draw.polynomial([slope, shift], x)}|"
    other = draw.nonzero(5)
    if slope > 1 and slope * other != shift and draw.chance():
        right = f"|{tex.shifted(x, other)}|"
        ends = [Fraction(other - shift, slope - 1), Fraction(-other - shift, slope + 1)]
    else:
        radius, lift = draw.integer(1, 7), draw.integer(-4, 4)
        left, right = draw.total(left, str(lift)), str(radius + lift)
        ends = [Fraction(-shift - radius, slope), Fraction(-shift + radius, slope)]
    return _solve(draw, x, left, sign, right, tex.by_sign(sign, min(ends), max(ends)))


def rational_inequality(draw: Draw) -> Draft:
    x, sign = draw.variable(), draw.sign()
    zero, pole = draw.sample(range(-6, 7), 2)
    low, high = sorted((zero, pole))
    # The zero is a solution unless the sign is strict; the pole never is.
    low_solves, high_solves = (end == zero and not sign.strict for end in (low, high))
    if sign.less:
        answer = tex.between(low, high, low_solves, high_solves)
    else:
        answer = tex.union(tex.ray(Sign(True, not low_solves), low), tex.ray(Sign(False, not high_solves), high))
    level = draw.choice((0, 0, 1, 2))
    numerator = draw.polynomial([1 + level, -zero - level * pole], x)
    return _solve(draw, x, tex.fraction(numerator, tex.shifted(x, -pole)), sign, str(level), answer)


def exponential_inequality(draw: Draw) -> Draft:
    x, sign, prime = draw.variable(), draw.sign(), Fraction(draw.choice((2, 2, 3, 5)))
    # Both bases are powers of one prime, so the exponents can be compared.
    p, q = draw.sample((-1, 1, 2), 2)
    first, second = draw.nonzero(4), draw.nonzero(4)
    left, right = (tex.exponential(prime**k, tex.shifted(x, shift)) for k, shift in ((p, first), (q, second)))
    answer = tex.ray(sign.divided_by(p - q), Fraction(q * second - p * first, p - q))
    return _solve(draw, x, left, sign, right, answer)


def logarithmic_inequality(draw: Draw) -> Draft:
    x, sign, low = draw.variable(), draw.sign(), draw.nonzero(4)
    high = max(low, 0) + draw.integer(1, 5)
    logarithm = tex.indexed(r"\log", draw.choice((2, 2, 3, 5)))
    left, right = f"{logarithm}({tex.shifted(x, -low)})", f"{logarithm}({high}-{x})"
    middle = Fraction(low + high, 2)
    if sign.less:
        answer = tex.between(low, middle, False, not sign.strict)
    else:
        answer = tex.between(middle, high, not sign.strict, False)
    return _solve(draw, x, left, sign, right, answer)


def mean_inequality(draw: Draw) -> Draft:
    x, y = draw.two_variables()
    (a, b), p, q = draw.coprime(4), draw.integer(1, 4), draw.integer(1, 4)
    target, reciprocals = tex.total(tex.term(a, x), tex.term(b, y)), f"{tex.over(p, x)}+{tex.over(q, y)}"
    if draw.chance(0.3):
        fixed, smallest = draw.equation(f"{x}{y}", p * q), tex.root(4 * a * b * p * q)
    else:
        # The product of the two sums is ap + bq, plus two terms whose own product is abpq.
        whole, square = a * p + b * q, 4 * a * b * p * q
        is_rational = isqrt(square) ** 2 == square
        smallest = str(whole + isqrt(square)) if is_rational else f"{whole}+{tex.root(square)}"
        target, other = draw.shuffled((target, reciprocals))
        fixed = f"{other}=1"
    return Draft(
        smallest,
        [
            all_of(f"{x}>0", f"{y}>0", fixed),
            (f"positive numbers ${x}$ and ${y}$ satisfy ${fixed}$", f"正数${x}$，${y}$满足${fixed}$"),
        ],
        [
            (f"the minimum of ${target}$", f"${target}$的最小值"),
            (f"the least value of ${target}$", f"${target}$能取到的最小值"),
        ],
        "minimum(for_positive(subject_to(_, facts)))",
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
    named = f"{draw.function()}({x})"
    return Draft(
        answer,
        [
            (
                f"${named}={left}$ satisfies ${named}{sign}0$ for all ${real}$",
                f"函数${named}={left}$对任意${real}$都有${named}{sign}0$",
            ),
            (f"${claim}$ for all ${real}$", f"${claim}$对任意${real}$恒成立"),
            (f"${claim}$ holds for every real ${x}$", f"不等式${claim}$对一切实数${x}$都成立"),
        ],
        range_of(m),
        "always_true(_)",
    )


def combination_range(draw: Draw) -> Draft:
    x, y = draw.two_variables()
    a, b, brackets = draw.integer(1, 3), draw.nonzero(3), draw.choice(("()", "[]"))
    (low, high), (other_low, other_high) = draw.ascending(-4, 5, 2), draw.ascending(-4, 5, 2)
    # The goal is a * first + b * second.
    first, second, weights = x, y, (a, b)
    if a != abs(b) and draw.chance(0.8):
        first, second, weights = f"{x}+{y}", f"{x}-{y}", (a + b, a - b)
    least, greatest = sorted((b * other_low, b * other_high))
    return Draft(
        tex.interval(a * low + least, a * high + greatest, brackets),
        [all_of(tex.chain(low, first, high, brackets), tex.chain(other_low, second, other_high, brackets))],
        range_of(tex.total(tex.term(weights[0], x), tex.term(weights[1], y))),
        "range(subject_to(_, facts))",
    )


def _linear(draw: Draw, x: str, slope: Fraction, offset: Fraction) -> str:
    """slope * x + offset, over one denominator."""
    denominator = lcm(slope.denominator, offset.denominator)
    return tex.quotient(draw.polynomial([slope * denominator, offset * denominator], x), denominator)


def _solve(draw: Draw, x: str, left: str, sign: Sign, right: str, answer: str) -> Draft:
    """The ways to ask for the solutions of `left sign right`."""
    if draw.chance(0.7):
        givens, named_left, named_right = named_sides(draw, x, left, right)
        claim = f"{named_left}{sign}{named_right}"
        goals = [
            (f"the solution set of ${claim}$", f"不等式${claim}$的解集"),
            (f"the set of all ${x}$ with ${claim}$", f"满足${claim}$的${x}$的取值范围"),
        ]
        return Draft(answer, givens, goals, "solve(facts)")
    claim = draw.inequality(left, sign, right)
    return Draft(
        answer,
        [
            (f"${x}$ satisfies ${claim}$", f"${x}$满足${claim}$"),
            (f"${x}$ is a real number with ${claim}$", f"实数${x}$满足不等式${claim}$"),
        ],
        range_of(x),
        "solve(facts)",
        [
            (f"Solve the inequality ${claim}$ for ${x}$.", f"解关于${x}$的不等式${claim}$。"),
            (f"For which real ${x}$ does ${claim}$ hold?", f"求不等式${claim}$的解集。"),
        ],
    )


TYPES = [
    linear_inequality,
    inequality_system,
    quadratic_inequality,
    absolute_inequality,
    rational_inequality,
    exponential_inequality,
    logarithmic_inequality,
    mean_inequality,
    always_positive,
    combination_range,
]
