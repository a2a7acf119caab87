"""Problems on angles, sinusoids and triangles."""

from fractions import Fraction
from math import gcd

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Draft, all_of, defined, defined_on_reals, range_of, value_of
from nms.topics.phrasing.draw import Draw

SIN, COS, TAN = RATIOS = (r"\sin", r"\cos", r"\tan")
SQUARED_SINES = {30: Fraction(1, 4), 45: Fraction(1, 2), 60: Fraction(3, 4)}
# Quadrants count from 0 here, anticlockwise.
SIGNS = {SIN: (1, 1, -1, -1), COS: (1, -1, -1, 1), TAN: (1, -1, 1, -1)}


def special_value(draw: Draw) -> Draft:
    ratio, angle = draw.choice(RATIOS), _angle_letter(draw)
    quadrant = draw.usually((0, 1), draw.integer(-2, 4))
    degrees, value = _special_angle(draw, ratio, quadrant)
    if draw.chance():
        f, x = draw.function(), draw.variable()
        phase = draw.choice((30, 60, -30, -60) if degrees % 30 == 0 else (45, -45))
        rule = ratio + tex.parentheses(tex.total(x, _measure(phase, in_radians=True)))
        point = _measure(degrees - phase, in_radians=True)
        return Draft(value, defined(f, x, rule), value_of(f + tex.parentheses(point)), "evaluate(_)")
    measure = _measure(degrees, in_radians=draw.chance(0.6))
    givens = [all_of(f"{angle}={measure}"), (f"the angle ${angle}={measure}$", f"角${angle}={measure}$")]
    return Draft(value, givens, value_of(f"{ratio} {angle}"), "find(_, facts)")


def special_angle(draw: Draw) -> Draft:
    ratio, angle = draw.choice(RATIOS), _angle_letter(draw)
    quadrant = draw.usually((0, 0, 1), draw.integer(-1, 3))
    degrees, value = _special_angle(draw, ratio, quadrant)
    facts = draw.equation(f"{ratio} {angle}", value), _in_quadrant(draw, angle, quadrant)
    return Draft(_measure(degrees, in_radians=True), [all_of(*draw.shuffled(facts))], value_of(angle), "find(_, facts)")


def sinusoid_period(draw: Draw) -> Draft:
    f, x, ratio = draw.function(), draw.variable(), draw.choice((SIN, SIN, COS, COS, TAN))
    frequency = draw.usually((Fraction(2), Fraction(3), Fraction(3)), _frequency(draw))
    rule = _sinusoid(draw, ratio, draw.integer(1, 4), frequency, draw.integer(-3, 3), x)
    return Draft(
        tex.pi_times((1 if ratio == TAN else 2) / frequency),
        defined(f, x, rule),
        [
            (f"the least positive period of ${f}$", f"${f}({x})$的最小正周期"),
            (f"the fundamental period $T$ of ${f}({x})$", "它的最小正周期$T$"),
        ],
        "period(_)",
    )


def sinusoid_range(draw: Draw) -> Draft:
    f, x = draw.function(), draw.variable()
    amplitude, lift = draw.usually(((2, 1), (2, 1), (3, -1)), (draw.nonzero(4), draw.integer(-3, 3)))
    rule = _sinusoid(draw, draw.choice((SIN, COS)), amplitude, _frequency(draw), lift, x)
    return Draft(
        tex.interval(lift - abs(amplitude), lift + abs(amplitude), "[]"),
        defined_on_reals(f, x, rule),
        [
            (f"the range of ${f}$", f"${f}({x})$的值域"),
            (f"the range of ${f}({x})$", "该函数的值域"),
        ],
        "range(_)",
    )


def quadrant_from_signs(draw: Draw) -> Draft:
    angle, turn_start = _angle_letter(draw), draw.choice((0, 0, -2))
    quadrant = turn_start + draw.integer(0, 3)
    first, second = draw.sample(RATIOS, 2)
    signs = SIGNS[first][quadrant], SIGNS[second][quadrant]
    facts = [f"{first} {angle}{'>' if signs[0] > 0 else '<'}0"]
    if draw.chance(0.7):
        facts.append(f"{second} {angle}{'>' if signs[1] > 0 else '<'}0")
    else:
        facts.append(f"{first} {angle}{second} {angle}{'>' if signs[0] == signs[1] else '<'}0")
    start, end = (tex.pi_times(Fraction(turn_start + quarters, 2)) for quarters in (0, 4))
    turn = draw.bounds(angle, start, end, draw.choice(("()", "[)")))
    answer = tex.interval(*_quadrant_ends(quadrant), "()")
    return Draft(answer, [all_of(turn, *facts), all_of(*facts, turn)], range_of(angle), "solve(facts)")


def ratio_from_ratio(draw: Draw) -> Draft:
    angle, quadrant = _angle_letter(draw), draw.usually((0, 1), draw.integer(-1, 3))
    size = draw.proper_fraction(7)
    known, wanted = draw.sample(RATIOS, 2)
    squared_sine = {SIN: size**2, COS: 1 - size**2, TAN: size**2 / (1 + size**2)}[known]
    fact = f"{known} {angle}={_ratio_value(known, squared_sine, quadrant)}"
    givens = [all_of(*draw.shuffled((fact, _in_quadrant(draw, angle, quadrant))))]
    return Draft(_ratio_value(wanted, squared_sine, quadrant), givens, value_of(f"{wanted} {angle}"), "find(_, facts)")


def angle_sum(draw: Draw) -> Draft:
    angles = draw.choice(((r"\alpha", r"\beta"), (r"\alpha", r"\beta"), (r"\theta", r"\varphi"), ("x", "y")))
    facts, points = [], []
    for angle in angles:
        *legs, hypotenuse = draw.choice(((3, 4, 5), (3, 4, 5), (5, 12, 13), (8, 15, 17)))
        quadrant, known = draw.integer(-1, 1), draw.choice((SIN, COS))
        point = {
            ratio: Fraction(SIGNS[ratio][quadrant] * leg, hypotenuse)
            for ratio, leg in zip((SIN, COS), draw.shuffled(legs), strict=True)
        }
        facts += [f"{known} {angle}={tex.number(point[known])}", _in_quadrant(draw, angle, quadrant)]
        points.append(point)
    (first, second), wanted, sign = points, draw.choice((SIN, COS)), draw.choice((1, -1))
    if wanted == SIN:
        value = first[SIN] * second[COS] + sign * first[COS] * second[SIN]
    else:
        value = first[COS] * second[COS] - sign * first[SIN] * second[SIN]
    goal = f"{wanted}({tex.total(angles[0], tex.term(sign, angles[1]))})"
    return Draft(tex.number(value), [all_of(*facts)], value_of(goal), "find(_, facts)")


def terminal_point(draw: Draw) -> Draft:
    angle, ratio = _angle_letter(draw), draw.choice(RATIOS)
    run, rise = draw.usually(((1, 2), (2, 1)), draw.coprime(4))
    quadrant, squared_sine = draw.integer(0, 3), Fraction(rise**2, run**2 + rise**2)
    if draw.chance(0.6):
        coordinates = tex.pair(*(_ratio_value(axis, squared_sine, quadrant) for axis in (COS, SIN)))
        english, chinese = "meets the unit circle at", "与单位圆交于"
    else:
        coordinates = tex.pair(SIGNS[COS][quadrant] * run, SIGNS[SIN][quadrant] * rise)
        english, chinese = "passes through", "经过"
    point = draw.choice("PAM") + tex.sized(coordinates)
    return Draft(
        _ratio_value(ratio, squared_sine, quadrant),
        [
            (
                f"the terminal side of ${angle}$, in standard position, {english} ${point}$",
                f"角${angle}$的终边{chinese}点${point}$",
            ),
            (
                f"${angle}$ is in standard position and its terminal side {english} ${point}$",
                f"角${angle}$以$Ox$为始边，终边{chinese}点${point}$",
            ),
        ],
        value_of(f"{ratio} {angle}"),
        "at_angle_of_point(_, _)",
    )


def homogeneous_quotient(draw: Draw) -> Draft:
    angle, tangent = _angle_letter(draw), Fraction(draw.nonzero(3), draw.choice((1, 1, 2, 3)))
    degree, (a, b), c = draw.integer(1, 2), draw.coprime(3), draw.integer(1, 3)
    b *= draw.choice((1, -1))
    slope = tangent**degree
    # The denominator must not vanish, nor be a multiple of the numerator.
    d = draw.choice(
        [d for d in (-4, -3, -2, -1, 1, 2, 3, 4) if gcd(c, d) == 1 and c * slope + d != 0 and a * d != b * c]
    )
    sine, cosine = (f"{tex.power(ratio, degree)} {angle}" for ratio in (SIN, COS))
    top, bottom = (draw.total(tex.term(p, sine), tex.term(q, cosine)) for p, q in ((a, b), (c, d)))
    fact = f"{TAN} {angle}={tex.number(tangent)}"
    givens = [all_of(fact), (f"the angle ${angle}$ satisfies ${fact}$", f"角${angle}$满足${fact}$")]
    return Draft(
        tex.number((a * slope + b) / (c * slope + d)), givens, value_of(tex.fraction(top, bottom)), "find(_, facts)"
    )


def law_of_cosines(draw: Draw) -> Draft:
    triangle = draw.choice(("ABC", "ABC", "DEF", "PQR"))
    corner, *ends = draw.shuffled(triangle)
    first, second = draw.integer(1, 7), draw.integer(1, 7)
    sides = ["".join(sorted(corner + end)) for end in ends]
    cosine = Fraction(draw.choice((1, -1)), draw.choice((2, 2, 3, 4)))
    angle = f"{COS} {corner}={tex.number(cosine)}"
    if cosine.denominator == 2:
        angle = rf"\angle {corner}={_measure(60 if cosine > 0 else 120, in_radians=draw.chance())}"
    english, chinese = all_of(f"{sides[0]}={first}", f"{sides[1]}={second}", angle)
    name, wanted = rf"\triangle {triangle}", "".join(sorted(ends))
    return Draft(
        tex.root(first**2 + second**2 - 2 * cosine * first * second),
        [(f"${name}$ has {english}", f"${name}$中，{chinese}")],
        [all_of(wanted), (f"the length of ${wanted}$", f"边${wanted}$的长")],
        "in_triangle(triangle(facts), _)",
    )


def _angle_letter(draw: Draw) -> str:
    return draw.choice((r"\alpha", r"\alpha", r"\theta", r"\theta", r"\beta", r"\varphi", r"\gamma"))


def _measure(degrees: int, in_radians: bool) -> str:
    return tex.pi_times(Fraction(degrees, 180)) if in_radians else tex.power(degrees, r"\circ")


def _ratio_value(ratio: str, squared_sine: Fraction, quadrant: int) -> str:
    squared_cosine = 1 - squared_sine
    square = {SIN: squared_sine, COS: squared_cosine, TAN: squared_sine / squared_cosine}[ratio]
    return tex.root(square, SIGNS[ratio][quadrant % 4])


def _special_angle(draw: Draw, ratio: str, quadrant: int) -> tuple[int, str]:
    """An angle in degrees, and its value under the ratio."""
    past_axis = draw.choice(list(SQUARED_SINES))
    reference = 90 - past_axis if quadrant % 2 else past_axis
    return 90 * quadrant + past_axis, _ratio_value(ratio, SQUARED_SINES[reference], quadrant)


def _quadrant_ends(quadrant: int) -> tuple[str, str]:
    return tex.pi_times(Fraction(quadrant, 2)), tex.pi_times(Fraction(quadrant + 1, 2))


def _in_quadrant(draw: Draw, angle: str, quadrant: int) -> str:
    return draw.bounds(angle, *_quadrant_ends(quadrant), "()")


def _frequency(draw: Draw) -> Fraction:
    return Fraction(draw.integer(1, 6)) if draw.chance(0.7) else draw.proper_fraction(4)


def _sinusoid(draw: Draw, ratio: str, amplitude: int, frequency: Fraction, lift: int, x: str) -> str:
    phase = tex.pi_times(Fraction(draw.choice((1, -1)), draw.choice((3, 4, 6))))
    argument = tex.parentheses(tex.total(tex.term(frequency, x), phase))
    if draw.chance(0.1):
        argument = f" {tex.multiple(frequency, x)}"
    return draw.total(tex.term(amplitude, ratio + argument), str(lift))


TYPES = [
    special_value,
    special_angle,
    sinusoid_period,
    sinusoid_range,
    quadrant_from_signs,
    ratio_from_ratio,
    angle_sum,
    terminal_point,
    homogeneous_quotient,
    law_of_cosines,
]
