"""Problems on angles, sinusoids and triangles."""

from fractions import Fraction

from nms.data.generator import typeset as tex
from nms.data.generator.draw import Draw
from nms.data.generator.wording import Draft, all_of, defined, range_of, value_of

SIN, COS, TAN = RATIOS = (r"\sin", r"\cos", r"\tan")
SQUARED_SINES = {30: Fraction(1, 4), 45: Fraction(1, 2), 60: Fraction(3, 4)}
# Quadrants count from 0 here, anticlockwise.
SIGNS = {SIN: (1, 1, -1, -1), COS: (1, -1, -1, 1), TAN: (1, -1, 1, -1)}


def special_value(draw: Draw) -> Draft:
    ratio, angle = draw.choice(RATIOS), _angle_letter(draw)
    quadrant = draw.choice((-2, -1, 0, 0, 1, 1, 2, 3, 4))
    degrees, value = _special_angle(draw, ratio, quadrant)
    measure = _measure(degrees, in_radians=draw.chance(0.6))
    f, x = draw.function(), draw.variable()
    if draw.chance():
        return Draft(value, defined(f, x, f"{ratio} {x}"), value_of(f + tex.parentheses(measure)))
    givens = [all_of(f"{angle}={measure}"), (f"the angle ${angle}$ is ${measure}$", f"角${angle}={measure}$")]
    return Draft(value, givens, value_of(f"{ratio} {angle}"))


def special_angle(draw: Draw) -> Draft:
    ratio, angle, quadrant = draw.choice(RATIOS), _angle_letter(draw), draw.integer(-1, 3)
    degrees, value = _special_angle(draw, ratio, quadrant)
    facts = draw.equation(f"{ratio} {angle}", value), _in_quadrant(draw, angle, quadrant)
    return Draft(_measure(degrees, in_radians=True), [all_of(*draw.shuffled(facts))], value_of(angle))


def sinusoid_period(draw: Draw) -> Draft:
    f, x, ratio = draw.function(), draw.variable(), draw.choice((SIN, SIN, COS, COS, TAN))
    frequency = Fraction(draw.integer(1, 8)) if draw.chance(0.8) else draw.proper_fraction(4)
    rule = _sinusoid(draw, ratio, draw.integer(1, 4), frequency, draw.integer(-3, 3), x)
    return Draft(
        tex.pi_times((1 if ratio == TAN else 2) / frequency),
        defined(f, x, rule),
        [
            (f"the least positive period of ${f}$", f"${f}({x})$的最小正周期"),
            (f"the fundamental period $T$ of ${f}({x})$", "它的最小正周期$T$"),
        ],
    )


def sinusoid_range(draw: Draw) -> Draft:
    f, x, amplitude, lift = draw.function(), draw.variable(), draw.nonzero(4), draw.integer(-3, 3)
    rule = _sinusoid(draw, draw.choice((SIN, COS)), amplitude, Fraction(draw.integer(1, 4)), lift, x)
    return Draft(
        tex.interval(lift - abs(amplitude), lift + abs(amplitude), "[]"),
        defined(f, x, rule),
        [
            (f"the range of ${f}$", f"${f}({x})$的值域"),
            (f"the range of ${f}$ on ${tex.REALS}$", "该函数的值域"),
        ],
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
    return Draft(answer, [all_of(turn, *facts), all_of(*facts, turn)], range_of(angle))


def ratio_from_ratio(draw: Draw) -> Draft:
    angle, quadrant, size = _angle_letter(draw), draw.integer(-1, 3), draw.proper_fraction(7)
    known, wanted = draw.sample(RATIOS, 2)
    squared_sine = {SIN: size**2, COS: 1 - size**2, TAN: size**2 / (1 + size**2)}[known]
    fact = f"{known} {angle}={_ratio_value(known, squared_sine, quadrant)}"
    givens = [all_of(*draw.shuffled((fact, _in_quadrant(draw, angle, quadrant))))]
    return Draft(_ratio_value(wanted, squared_sine, quadrant), givens, value_of(f"{wanted} {angle}"))


def terminal_point(draw: Draw) -> Draft:
    angle, ratio, x, y = _angle_letter(draw), draw.choice(RATIOS), draw.nonzero(4), draw.nonzero(4)
    quadrant = (0 if x > 0 else 1) if y > 0 else (3 if x > 0 else 2)
    point = draw.choice("PAM") + tex.pair(x, y)
    return Draft(
        _ratio_value(ratio, Fraction(y * y, x * x + y * y), quadrant),
        [
            (
                f"the terminal side of ${angle}$, in standard position, passes through ${point}$",
                f"角${angle}$的终边经过点${point}$",
            ),
            (
                f"${point}$ is on the terminal side of an angle ${angle}$ in standard position",
                f"点${point}$在角${angle}$的终边上",
            ),
        ],
        value_of(f"{ratio} {angle}"),
    )


def homogeneous_quotient(draw: Draw) -> Draft:
    angle, tangent = _angle_letter(draw), draw.nonzero(4)
    a, b, c = draw.integer(1, 3), draw.nonzero(3), draw.integer(1, 3)
    # The denominator must not vanish, nor be a multiple of the numerator.
    d = draw.choice([d for d in (-3, -2, -1, 1, 2, 3) if c * tangent + d != 0 and a * d != b * c])
    top, bottom = (
        draw.total(tex.term(sines, f"{SIN} {angle}"), tex.term(cosines, f"{COS} {angle}"))
        for sines, cosines in ((a, b), (c, d))
    )
    answer = tex.number(Fraction(a * tangent + b, c * tangent + d))
    fact = f"{TAN} {angle}={tangent}"
    givens = [all_of(fact), (f"the angle ${angle}$ satisfies ${fact}$", f"角${angle}$满足${fact}$")]
    return Draft(answer, givens, value_of(tex.fraction(top, bottom)))


def law_of_cosines(draw: Draw) -> Draft:
    triangle = draw.choice(("ABC", "ABC", "DEF", "PQR"))
    corner, *ends = draw.shuffled(triangle)
    first, second = draw.integer(1, 7), draw.integer(1, 7)
    degrees, twice_cosine = draw.choice(((60, 1), (120, -1)))
    sides = ["".join(sorted(corner + end)) for end in ends]
    angle = rf"\angle {corner}={_measure(degrees, in_radians=draw.chance())}"
    english, chinese = all_of(f"{sides[0]}={first}", f"{sides[1]}={second}", angle)
    name, wanted = rf"\triangle {triangle}", "".join(sorted(ends))
    return Draft(
        tex.root(first**2 + second**2 - twice_cosine * first * second),
        [(f"${name}$ has {english}", f"${name}$中，{chinese}")],
        [all_of(wanted), (f"the length of ${wanted}$", f"边${wanted}$的长")],
    )


def _angle_letter(draw: Draw) -> str:
    return draw.choice((r"\alpha", r"\alpha", r"\theta", r"\theta", r"\beta", r"\varphi", r"\gamma", "x"))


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


def _sinusoid(draw: Draw, ratio: str, amplitude: int, frequency: Fraction, lift: int, x: str) -> str:
    phase = tex.pi_times(Fraction(draw.choice((1, -1)), draw.choice((3, 4, 6))))
    argument = tex.parentheses(tex.total(tex.term(frequency, x), phase))
    if draw.chance(0.2):
        argument = f" {tex.multiple(frequency, x)}"
    return draw.total(tex.term(amplitude, ratio + argument), str(lift))


TYPES = [
    special_value,
    special_angle,
    sinusoid_period,
    sinusoid_range,
    quadrant_from_signs,
    ratio_from_ratio,
    terminal_point,
    homogeneous_quotient,
    law_of_cosines,
]
