"""The parts of a figure that a named point may be."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nms.topics.conics.conic import CIRCLE, HYPERBOLA, PARABOLA, Conic
from nms.topics.conics.figures import Figure
from nms.topics.conics.givens import Given, Locator
from nms.topics.conics.plane import Y_AXIS, Line
from nms.topics.conics.scenes import Scene


class Part(NamedTuple):
    name: str
    cost: float
    locate: Locator
    uses: tuple[Given, ...] = ()


def parts_of(figure: Figure, kind: str, givens: Sequence[Given]) -> list[Part]:
    """The figure's ends, then the points that can be constructed from it."""
    parts = [Part("the moving point", 0, _end(0))] if figure.size == 1 else []
    if figure.size == 2:
        parts = [Part("one end", 0, _end(0)), Part("the other end", 0, _end(1))]
        parts.append(Part("the midpoint", 0.7, lambda scene: scene.midpoint))
    if figure.size and kind != CIRCLE:
        parts.append(Part("where the line meets the y-axis", 2, lambda scene: scene.line.meet(Y_AXIS)))
    if kind == PARABOLA:
        parts.append(Part("the directrix's foot", 1.2, lambda scene: complex(scene.conic.far_focus)))
        if figure.size:
            parts += [
                Part("where the line meets the directrix", 1.2, lambda s: s.line.meet(s.conic.directrix)),
                Part("the projection on the directrix", 1.2, lambda s: s.conic.directrix.foot(s.point)),
                Part(
                    "the projection on the tangent at the vertex",
                    1.7,
                    lambda s: s.conic.polar(s.conic.centre).foot(s.point),
                ),
            ]
    elif kind != CIRCLE:
        cost = 1.3 if figure.size else 0.7
        parts += [
            Part("the vertex", cost, lambda scene: complex(scene.conic.vertices[0])),
            Part("the far vertex", cost, lambda scene: complex(scene.conic.vertices[1])),
            Part("the co-vertex", cost, lambda scene: scene.conic.at(scene.conic.b * 1j)),
            Part("the lower co-vertex", cost + 0.7, lambda scene: scene.conic.at(scene.conic.b * -1j)),
        ]
        if figure.size == 1:
            parts += [
                Part("the midpoint towards the focus", 2, lambda s: (s.point + s.conic.focus) / 2),
                Part("the midpoint towards the far focus", 2, lambda s: (s.point + s.conic.far_focus) / 2),
            ]
    if kind == HYPERBOLA and not figure.size:
        parts.append(Part("the focus's projection on an asymptote", 1, _foot_on_asymptote))
    return parts + [part for given in givens for part in _parts_from(given, figure)]


def _parts_from(given: Given, figure: Figure) -> Iterator[Part]:
    match given.value:
        case complex() as point if not given.name:
            yield Part("the point", 0.1, lambda _: point, (given,))
        case Line() as line if figure.size == 1:
            yield Part("the projection on", 0.5, lambda scene: line.foot(scene.point), (given,))
        case Conic() as circle if circle.kind == CIRCLE and figure.size == 1:
            yield Part("the nearest point of", 0.3, partial(_on_circle, circle, 1), (given,))
            yield Part("the furthest point of", 0.6, partial(_on_circle, circle, -1), (given,))
            yield Part("the centre of", 1, lambda _: circle.centre, (given,))


def _end(index: int) -> Locator:
    return lambda scene: scene.ends[index]


def _on_circle(circle: Conic, side: int, scene: Scene) -> complex:
    outwards = scene.point - circle.centre
    return circle.centre + side * circle.a * outwards / abs(outwards)


def _foot_on_asymptote(scene: Scene) -> complex:
    return scene.conic.asymptotes[0].foot(scene.conic.focus)
