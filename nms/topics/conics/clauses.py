"""What a problem can say of a figure without an amount. Each clause is one more equation."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nms.topics.conics.conic import CIRCLE, PARABOLA
from nms.topics.conics.figures import BISECTED, Figure
from nms.topics.conics.givens import Given
from nms.topics.conics.measures import Measure
from nms.topics.conics.plane import Line, cross, dot
from nms.topics.conics.scenes import Scene
from nms.topics.conics.solving import Misfit


class Clause(NamedTuple):
    name: str
    cost: float
    misfit: Misfit
    uses: tuple[Given, ...] = ()
    states: Measure | None = None
    line: str = ""  # How it reads, if not as its name and its givens.


def _subtends_right_angle(scene: Scene, point: complex) -> float:
    return dot(scene.ends[0] - point, scene.ends[1] - point)


def _passes_through(point: complex, scene: Scene) -> float:
    return cross(scene.line.direction, point - scene.point) / abs(scene.line.direction)


def _lies_along(line: Line, scene: Scene) -> float:
    return cross(scene.line.direction, line.direction) / abs(scene.line.direction)


def _lies_on(line: Line, scene: Scene) -> float:
    return cross(scene.point - line.point, line.direction)


_ABOVE_FOCUS = Clause("the point is level with the focus", 2, lambda s: s.conic.own(s.point).real - s.conic.c)
_RIGHT_ANGLED = Clause("the focal angle is right", 2, lambda s: abs(s.point - s.conic.centre) - s.conic.c)
_ON_DIAMETER = (
    Clause("the chord subtends a right angle at the origin", 2.5, lambda s: _subtends_right_angle(s, 0)),
    Clause(
        "the chord subtends a right angle at the far focus", 2.5, lambda s: _subtends_right_angle(s, s.conic.far_focus)
    ),
)
_FOCAL = (
    Clause("the chord passes through the focus", 0.3, lambda s: _passes_through(s.conic.focus, s)),
    Clause("the chord passes through the far focus", 0.5, lambda s: _passes_through(s.conic.far_focus, s)),
)


def clauses_of(figure: Figure, kind: str, givens: Sequence[Given]) -> Iterator[Clause]:
    if figure.size == 1 and kind != CIRCLE:
        yield from (_ABOVE_FOCUS,) if kind == PARABOLA else (_ABOVE_FOCUS, _RIGHT_ANGLED)
    if figure.size == 2:
        yield from _FOCAL if figure.name == BISECTED else _ON_DIAMETER
    for given in givens:
        if figure.size == 1 and isinstance(given.value, Line):
            yield Clause("the point lies on", 1.5, partial(_lies_on, given.value), (given,))
        elif figure.name == BISECTED and isinstance(given.value, Line):
            yield Clause("the chord lies along", 0.3, partial(_lies_along, given.value), (given,))
        elif figure.size == 2 and isinstance(given.value, complex):
            cost = 0.3 if figure.name == BISECTED else 2
            yield Clause("the chord passes through", cost, partial(_passes_through, given.value), (given,))
