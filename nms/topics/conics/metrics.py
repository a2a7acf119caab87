"""What can be measured in a figure on a conic, alone or against a given point, line or circle."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from nms.topics.conics.conic import CIRCLE, HYPERBOLA, PARABOLA, Conic
from nms.topics.conics.givens import Given
from nms.topics.conics.measures import Measure
from nms.topics.conics.plane import Line, angle, area, inclination, slope
from nms.topics.conics.scenes import Scene


def _radius(scene: Scene) -> float:
    return abs(scene.point - scene.conic.focus)


def _far_radius(scene: Scene) -> float:
    return abs(scene.point - scene.conic.far_focus)


def _depth(scene: Scene, point: complex) -> float:
    """The distance from the line across the axis at the centre, or at a parabola's vertex."""
    return abs(scene.conic.own(point).real)


def _height(scene: Scene) -> float:
    return abs(scene.conic.own(scene.point).imag)


def _to_far_directrix(scene: Scene) -> float:
    return _far_radius(scene) / scene.conic.eccentricity


_POINT = (
    Measure("focal radius", _radius, asked=0.5, stated=0.3, extreme=2),
    Measure("coordinates", lambda s: s.point, asked=1.5),
    Measure("abscissa", lambda s: s.point.real, asked=1.5, stated=1.2),
    Measure("ordinate", lambda s: s.point.imag, asked=1.5, stated=1.5),
    Measure("distance from the axis", _height, asked=1.5, stated=1.7),
    Measure("distance from the centre or vertex", lambda s: abs(s.point - s.conic.centre), asked=2, stated=2),
    Measure("slope of the focal radius", lambda s: slope(s.line.direction), asked=2.5, stated=2),
    Measure("inclination of the focal radius", lambda s: inclination(s.line.direction), 3, 1.5, is_angle=True),
)
_POINT_OF_PARABOLA = (
    *_POINT,
    Measure("distance from the tangent at the vertex", lambda s: _depth(s, s.point), asked=1, stated=1),
    Measure("tangent", lambda s: s.conic.polar(s.point), asked=3),
)
_POINT_OF_CENTRAL = (
    *_POINT,
    Measure("far focal radius", _far_radius, asked=0.5, stated=1),
    Measure("distance from the directrix", lambda s: s.conic.directrix.distance(s.point), asked=2, stated=2),
    Measure("distance from the far directrix", _to_far_directrix, asked=2),
    Measure("distance from the centre to the focal radius's midpoint", lambda s: _far_radius(s) / 2, 2, 2.5),
    Measure("area of the focal triangle", lambda s: s.conic.c * _height(s), asked=2, stated=2),
    Measure("focal angle", lambda s: angle(s.conic.focus, s.point, s.conic.far_focus), 3, 1.5, is_angle=True),
    Measure("product of the focal radii", lambda s: _radius(s) * _far_radius(s), asked=3, stated=3, extreme=2.5),
)
_CHORD = (
    Measure("length", lambda s: abs(s.line.direction), asked=0.7, stated=1),
    Measure("equation", lambda s: s.line, asked=0.7),
    Measure("slope", lambda s: slope(s.line.direction), asked=1, stated=0.3),
    Measure("inclination", lambda s: inclination(s.line.direction), asked=2, stated=0, is_angle=True),
    Measure("midpoint", lambda s: s.midpoint, asked=2),
    Measure("abscissa of the midpoint", lambda s: s.midpoint.real, asked=2, stated=1),
    Measure("ordinate of the midpoint", lambda s: s.midpoint.imag, asked=2.5, stated=1.5),
    Measure("sum of the ends' abscissae", lambda s: 2 * s.midpoint.real, stated=2),
    Measure("slope from the centre to the midpoint", lambda s: slope(s.midpoint - s.conic.centre), 3, 2),
    Measure("area of the triangle with the centre or vertex", lambda s: area(s.conic.centre, *s.ends), 2.5, 2.5),
    Measure("one end", lambda s: s.point, asked=2.5),
)
_CHORD_OF_PARABOLA = (
    *_CHORD,
    Measure("distance from the midpoint to the directrix", lambda s: s.conic.directrix.distance(s.midpoint), 2, 1.5),
    Measure("distance from the midpoint to the tangent at the vertex", lambda s: _depth(s, s.midpoint), 2, 2),
)


def measures_of(size: int, kind: str, givens: Sequence[Given]) -> list[Measure]:
    """For a figure with this many ends."""
    if size == 2:
        return list(_CHORD_OF_PARABOLA if kind == PARABOLA else _CHORD)
    against = _from_point if size else _from_conic
    measures = [measure._replace(uses=(given,)) for given in givens for measure in against(given.value, kind)]
    if size:
        measures += _POINT_OF_PARABOLA if kind == PARABOLA else _POINT_OF_CENTRAL
        measures += map(_sum_of_distances, combinations([given for given in givens if _is_target(given.value)], 2))
    return measures


def _gap(point: complex, other: complex | Line | Conic, side: int = -1) -> float:
    """The distance to a point, a line, or the near or the far side of a circle."""
    if isinstance(other, Conic):
        return abs(point - other.centre) + side * other.a
    return other.distance(point) if isinstance(other, Line) else abs(point - other)


def _is_target(value: object) -> bool:
    return isinstance(value, complex | Line) or _is_circle(value)


def _is_circle(value: object) -> bool:
    return isinstance(value, Conic) and value.kind == CIRCLE


def _from_conic(other: complex | Line | Conic, kind: str) -> Iterator[Measure]:
    if isinstance(other, complex | Line):
        yield Measure("distance from the focus to", lambda s: _gap(s.conic.focus, other), asked=0.7, stated=0.7)
    if isinstance(other, complex):
        yield Measure("tangent or polar at", lambda s: s.conic.polar(other), asked=2)
        if kind == PARABOLA:
            yield Measure("distance from the directrix to", lambda s: _gap(other, s.conic.directrix), 1.5, 1.5)
        if kind == HYPERBOLA:
            yield Measure("distance from an asymptote to", lambda s: _gap(other, s.conic.asymptotes[0]), 1.5, 1.5)
    if isinstance(other, Conic) and kind == HYPERBOLA:
        yield Measure(
            "distance from an asymptote to the focus of", lambda s: _gap(other.focus, s.conic.asymptotes[0]), 1, 1
        )


def _from_point(other: complex | Line | Conic, kind: str) -> Iterator[Measure]:
    if not _is_target(other):
        return
    yield Measure("distance to", lambda s: _gap(s.point, other), asked=2, stated=2.5, extreme=0.7)
    yield Measure("focal radius plus the distance to", lambda s: _radius(s) + _gap(s.point, other), extreme=1)
    if kind == PARABOLA:
        name = "distance from the tangent at the vertex plus that to"
        yield Measure(name, lambda s: _depth(s, s.point) + _gap(s.point, other), extreme=1.2)
    if _is_circle(other):
        yield Measure("distance to the far side of", lambda s: _gap(s.point, other, 1), extreme=1.5)


def _sum_of_distances(pair: tuple[Given, ...]) -> Measure:
    name = "sum of the distances to"
    return Measure(name, lambda s: sum(_gap(s.point, given.value) for given in pair), extreme=1, uses=pair)
