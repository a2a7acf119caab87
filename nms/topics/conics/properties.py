"""The properties of one conic. One that a kind of conic lacks is NaN or raises an error."""

import math
from collections.abc import Callable

from nms.topics.conics.conic import CIRCLE, ELLIPSE, HYPERBOLA, PARABOLA, Conic
from nms.topics.conics.exact import interval_tex, number_tex, point_tex, set_tex, sum_tex
from nms.topics.conics.measures import Measure
from nms.topics.conics.plane import inclination, slope


def _mirrored(conic: Conic, *offsets: complex) -> str:
    """The points on either side of the centre, at these offsets in the conic's own frame."""
    if conic.centre:
        return set_tex([point_tex(conic.at(sign * offset)) for offset in offsets for sign in (1, -1)])
    points = (conic.axis * offset for offset in offsets)
    return ",".join((r"(\pm {},0)" if point.real else r"(0,\pm {})").format(number_tex(abs(point))) for point in points)


def _asymptotes(conic: Conic) -> str:
    if conic.centre:
        return set_tex([line.tex() for line in conic.asymptotes])
    return rf"y=\pm {sum_tex((_asymptote_slope(conic), 'x'))}"


def _directrices(conic: Conic) -> str:
    if conic.centre:
        return set_tex([conic.directrix.tex(), conic._replace(axis=-conic.axis).directrix.tex()])
    return conic.directrix.tex().replace("=", r"=\pm ")


def _asymptote_slope(conic: Conic) -> float:
    return slope(conic.asymptotes[0].direction)


def _asymptote_inclination(index: int) -> Callable[[Conic], float]:
    return lambda conic: inclination(conic.asymptotes[index].direction)


def _asymptote_angle(conic: Conic) -> float:
    return 2 * math.atan(min(conic.a / conic.b, conic.b / conic.a))


def _c_over_a(conic: Conic) -> str:
    return f"c/a with a={number_tex(conic.a)}, b={number_tex(conic.b)}, c={number_tex(conic.c)}"


def _beyond(*, is_above: bool, is_closed: bool) -> Callable[[Conic], str]:
    """The eccentricities on one side of a borderline conic's."""

    def interval(conic: Conic) -> str:
        low, high = (0, 1) if conic.kind == ELLIPSE else (1, math.inf)
        if is_above:
            return interval_tex(conic.eccentricity, high, is_closed, False)
        return interval_tex(low, conic.eccentricity, False, is_closed)

    return interval


_EQUATION = Measure("equation", lambda k: k, asked=0)
_CENTRAL = (
    _EQUATION,
    Measure("eccentricity", lambda k: k.eccentricity, asked=0, stated=0, working=_c_over_a),
    Measure("focal length", lambda k: 2 * k.c, asked=1, stated=0.5),
    Measure("major or real axis", lambda k: 2 * k.a, asked=1, stated=0.5),
    Measure("minor or imaginary axis", lambda k: 2 * k.b, asked=1.5, stated=1),
    Measure("foci", lambda k: _mirrored(k, k.c), asked=1.5),
    Measure("focus", lambda k: complex(k.focus), asked=2.5),
    Measure("far focus", lambda k: complex(k.far_focus), asked=3),
    Measure("vertices", lambda k: _mirrored(k, k.a), asked=3),
    Measure("centre", lambda k: complex(k.centre) or math.nan, asked=1),
    Measure("directrices", _directrices, asked=2.5),
    Measure("semi-major or real semi-axis", lambda k: k.a, asked=2.5, stated=1.5),
    Measure("half the focal length", lambda k: k.c, asked=3, stated=2.5),
    Measure("latus rectum", lambda k: 2 * k.semi_latus, asked=2.5, stated=2),
    Measure("least focal radius", lambda k: abs(k.a - k.c), asked=2.5, stated=2),
    Measure("distance from a focus to the far vertex", lambda k: k.a + k.c, asked=2.5, stated=2),
    Measure("distance between the directrices", lambda k: 2 * k.a**2 / k.c, asked=3, stated=2.5),
    Measure("distance from focus to directrix", lambda k: k.b**2 / k.c, asked=3, stated=2.5),
    Measure("ratio of the axes", lambda k: k.a / k.b, stated=1.5),
    Measure("ratio of focal length to minor axis", lambda k: k.c / k.b, stated=2.5),
    Measure("ratio of semi-minor axis to focal length", lambda k: k.b / (2 * k.c), stated=2.5),
)
PROPERTIES: dict[str, tuple[Measure, ...]] = {
    ELLIPSE: (
        *_CENTRAL,
        Measure("semi-minor axis", lambda k: k.b, asked=3, stated=2.5),
        Measure("all four vertices", lambda k: _mirrored(k, k.a, k.b * 1j), asked=3),
        Measure("perimeter of a focal triangle", lambda k: 2 * (k.a + k.c), asked=2.5, stated=2),
        Measure("perimeter of a focal chord and the far focus", lambda k: 4 * k.a, asked=2.5, stated=2),
        Measure("greatest area of a focal triangle", lambda k: k.b * k.c, asked=3, stated=3),
        Measure("area", lambda k: sum_tex((k.a * k.b, r"\pi")), asked=3),
        Measure("widest focal angle", lambda k: 2 * math.atan2(k.c, k.b), asked=3, stated=1.5, is_angle=True),
    ),
    HYPERBOLA: (
        *_CENTRAL,
        Measure("asymptotes", _asymptotes, asked=0),
        Measure("rising asymptote", lambda k: k.asymptotes[0], asked=3),
        Measure("slope of an asymptote", _asymptote_slope, asked=3, stated=1),
        Measure("distance from focus to asymptote", lambda k: k.b, asked=1, stated=1),
        Measure("distance from vertex to asymptote", lambda k: k.a * k.b / k.c, asked=2.5, stated=2),
        Measure("angle between the asymptotes", _asymptote_angle, asked=2, stated=1, is_angle=True),
        Measure("inclination of an asymptote", _asymptote_inclination(0), asked=2.5, stated=0.5, is_angle=True),
        Measure("inclination of the falling asymptote", _asymptote_inclination(1), asked=4, stated=1, is_angle=True),
        Measure("circle about the focus that touches the asymptotes", lambda k: Conic.circle(k.focus, k.b), asked=3),
    ),
    PARABOLA: (
        _EQUATION,
        Measure("focus", lambda k: complex(k.focus), asked=0.5),
        Measure("directrix", lambda k: k.directrix, asked=0.5),
        Measure("vertex", lambda k: complex(k.centre) or math.nan, asked=0.5),
        Measure("distance from focus to directrix", lambda k: 2 * k.c, asked=1, stated=0.5),
        Measure("distance from focus to vertex", lambda k: k.c, asked=2.5, stated=1.5),
        Measure("latus rectum", lambda k: 4 * k.c, asked=2, stated=1.5),
        Measure("circle about the focus that touches the directrix", lambda k: Conic.circle(k.focus, 2 * k.c), asked=3),
        Measure("circle about the focus through the vertex", lambda k: Conic.circle(k.focus, k.c), asked=3.5),
    ),
    CIRCLE: (
        _EQUATION,
        Measure("centre", lambda k: complex(k.centre), asked=1),
        Measure("radius", lambda k: k.a, asked=1, stated=1),
        Measure("area", lambda k: sum_tex((k.a**2, r"\pi")), asked=2),
        Measure("circumference", lambda k: sum_tex((2 * k.a, r"\pi")), asked=2.5),
    ),
}
PARAMETER = Measure("parameter", lambda k: k.parameter, asked=0.5)
BORDERLINES = (
    Measure("lesser eccentricities", _beyond(is_above=False, is_closed=False), asked=2),
    Measure("this and lesser eccentricities", _beyond(is_above=False, is_closed=True), asked=2),
    Measure("greater eccentricities", _beyond(is_above=True, is_closed=False), asked=2),
    Measure("this and greater eccentricities", _beyond(is_above=True, is_closed=True), asked=2),
)
