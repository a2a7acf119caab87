"""The roles that a given can play in fixing a conic. Each is tried, and the words are left to choose among them."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from nms.topics.conics.conic import CIRCLE, ELLIPSE, HYPERBOLA, PARABOLA, Conic
from nms.topics.conics.families import Condition
from nms.topics.conics.givens import Amount, Given, Locator, Relation
from nms.topics.conics.measures import NEVER, Measure
from nms.topics.conics.plane import Line, cross, slope
from nms.topics.conics.properties import PROPERTIES
from nms.topics.conics.roots import ZERO
from nms.topics.conics.scenes import Scene

PASSES_THROUGH = "passes through"


class Role(NamedTuple):
    name: str
    cost: float
    conditions: tuple[Condition, ...]


def _role(name: str, cost: float, *conditions: Condition) -> Role:
    return Role(name, cost, conditions)


# What a problem can state without a number.
SHAPES = {
    HYPERBOLA: (
        _role("the asymptotes are perpendicular", 2, lambda k: k.a / k.b),
        _role("the axes and the focal length are in arithmetic progression", 3, lambda k: (k.a + k.c) / (2 * k.b)),
    ),
    ELLIPSE: (
        _role("the foci and a co-vertex make a right angle", 2.5, lambda k: k.b / k.c),
        _role("the foci and a co-vertex make an equilateral triangle", 2.5, lambda k: k.a / (2 * k.c)),
        _role("a focus and the co-vertices make an equilateral triangle", 3, lambda k: k.a / (2 * k.b)),
        _role("the axes and the focal length are in arithmetic progression", 3, lambda k: (k.a + k.c) / (2 * k.b)),
        _role("the axes and the focal length are in geometric progression", 3, lambda k: k.a * k.c / k.b**2),
    ),
}


def roles_of(given: Given, kind: str, locators: dict[str, Locator]) -> Iterator[Role]:
    """The conditions that a given can put on a conic of this kind."""
    match given.value:
        case Amount() as amount:
            for measure in PROPERTIES[kind]:
                if measure.stated < NEVER and measure.is_angle == amount.is_angle:
                    yield _role(f"{measure.name} is", measure.stated, partial(_stated, measure, amount, locators))
        case Relation(ratio=ratio) if ratio and ratio.names <= locators.keys():
            yield _role("such that", 0, lambda k: ratio.value(Scene(k, locators)))
        case complex() as point:
            yield from _point_roles(point, kind)
        case Line() as line:
            yield from _line_roles(line, kind)
        case Conic(kind=other_kind) as other:
            yield from (_circle_roles if other_kind == CIRCLE else _conic_roles)(other, kind)


def _point_roles(point: complex, kind: str) -> Iterator[Role]:
    yield _role(PASSES_THROUGH, 0.3, lambda k: k.level(point) + 1)
    yield _role("has a focus at", 0, _focus_at(point))
    if kind == PARABOLA:
        yield _role("has its directrix through", 1.5, lambda k: -k.own(point).real / k.c)
    else:
        yield _role("has a vertex at", 1, _vertex_at(point))
    if kind == HYPERBOLA:
        yield _role("has an asymptote through", 0.7, _asymptote_along(point))


def _line_roles(line: Line, kind: str) -> Iterator[Role]:
    def on_axis(conic: Conic) -> complex:
        return line.meet(Line(conic.centre, conic.axis))

    def on_minor_axis(conic: Conic) -> float:
        return abs(line.meet(Line(conic.centre, conic.axis * 1j)) - conic.centre) / conic.b

    def through_focus(conic: Conic) -> float:
        return conic.c / _reach(conic, on_axis(conic))

    def is_directrix(conic: Conic) -> float:
        is_across = abs(cross(line.direction, conic.axis * 1j)) < ZERO
        return _reach(conic, conic.directrix.point) / _reach(conic, on_axis(conic)) if is_across else math.nan

    yield _role("has a focus on", 1, through_focus)
    yield _role("has the directrix", 0.3, is_directrix)
    yield _role("touches", 1.5, partial(_touching, line))
    if kind == ELLIPSE:
        yield _role("has a focus and a co-vertex on", 1.5, through_focus, on_minor_axis)
    if kind == HYPERBOLA:
        is_central = line.distance(0) < ZERO
        yield _role("has an asymptote along", 0 if is_central else 0.5, _asymptote_along(line.direction))
        yield _role(
            "has an asymptote perpendicular to", 2 if is_central else 0.5, _asymptote_along(line.direction * 1j)
        )
        if not is_central:
            yield _role("has a focus on, and an asymptote along", 1.5, through_focus, _asymptote_along(line.direction))


def _conic_roles(other: Conic, kind: str) -> Iterator[Role]:
    if kind == other.kind == PARABOLA:
        return
    for side, focus, vertex in (("", other.focus, other.vertices[0]), ("far ", other.far_focus, other.vertices[-1])):
        if not side or kind == PARABOLA:
            yield _role(f"has a focus at the {side}focus of", 0.5 if side else 0, _focus_at(focus))
            yield _role(f"has a focus at the {side}vertex of", 1.5, _focus_at(vertex))
    if kind == PARABOLA:
        yield _role("shares either focus of", 1.5, lambda k: abs(_focus_at(other.focus)(k)))
        yield _role("shares a directrix with", 2.5, _focus_at(-other.directrix.point))
        yield _role("shares the far directrix of", 2.5, _focus_at(other.directrix.point))
        return
    yield _role("has a vertex at the focus of", 1.5, _vertex_at(other.focus))
    if other.kind == PARABOLA:
        yield _role("shares a directrix with", 2, lambda k: k.a**2 / k.c / _reach(k, other.focus))
        if kind == HYPERBOLA:
            yield _role("has an asymptote that touches", 1.5, lambda k: _touching(k.asymptotes[0], other))
        return
    swapped = _focus_at(other.vertices[0]), _vertex_at(other.focus)
    yield _role("swaps foci and vertices with", 1, *swapped)
    yield _role("has the eccentricity of", 2, lambda k: k.eccentricity / other.eccentricity)
    reciprocal = _focus_at(other.focus), lambda k: k.eccentricity * other.eccentricity
    yield _role("has the foci and the reciprocal eccentricity of", 2, *reciprocal)
    if kind == other.kind == HYPERBOLA:
        yield _role("has the asymptotes of", 0, _asymptote_along(other.asymptotes[0].direction))


def _circle_roles(circle: Conic, kind: str) -> Iterator[Role]:
    yield _role("has a focus at the centre of", 0.7, _focus_at(circle.centre))
    yield _role("passes through the centre of", 2, lambda k: k.level(circle.centre) + 1)
    if kind == PARABOLA:
        yield _role("has a directrix that touches", 0, lambda k: k.directrix.distance(circle.centre) / circle.a)
    if kind == HYPERBOLA:
        touching = _role("has an asymptote that touches", 0, lambda k: _to_asymptote(k, circle.centre) / circle.a)
        yield touching
        yield _role("has a focus at the centre of, and touches", 1, _focus_at(circle.centre), *touching.conditions)


def _stated(measure: Measure, amount: Amount, locators: dict[str, Locator], conic: Conic) -> float:
    return measure.of(conic) / amount.formula.value(Scene(conic, locators) if amount.formula.names else {})


def _reach(conic: Conic, point: complex) -> float:
    """How far along the conic's axis a point lies. Only for a parabola does the side matter."""
    own = conic.own(point)
    if abs(own.imag) > ZERO:
        return math.nan
    return own.real if conic.kind == PARABOLA else abs(own.real)


def _focus_at(point: complex) -> Condition:
    return lambda conic: conic.c / _reach(conic, point)


def _vertex_at(point: complex) -> Condition:
    def condition(conic: Conic) -> float:
        is_minor = conic.kind == ELLIPSE and abs(conic.own(point).real) < ZERO
        return conic.b / abs(conic.own(point)) if is_minor else conic.a / _reach(conic, point)

    return condition


def _asymptote_along(direction: complex) -> Condition:
    return lambda conic: slope(conic.asymptotes[0].direction) / abs(slope(direction))


def _to_asymptote(conic: Conic, point: complex) -> float:
    return min(line.distance(point) for line in conic.asymptotes)


def _touching(line: Line, conic: Conic) -> float:
    """From the normal form ux + vy = w of the line in the conic's own frame."""
    normal = line.direction / conic.axis * 1j
    u, v, w = normal.real, normal.imag, (conic.own(line.point) * normal.conjugate()).real
    if conic.kind == PARABOLA:
        return -conic.c * v**2 / (u * w)
    return ((conic.a * u) ** 2 + (-1 if conic.kind == HYPERBOLA else 1) * (conic.b * v) ** 2) / w**2
