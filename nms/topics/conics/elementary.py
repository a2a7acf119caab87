"""Points, lines and circles, with no other curve."""

import cmath
from collections.abc import Callable
from itertools import combinations, permutations
from typing import Any, NamedTuple

from nms.topics.conics.agenda import Draft, Task, measured
from nms.topics.conics.conic import Conic
from nms.topics.conics.givens import Amount, Given
from nms.topics.conics.measures import Measure
from nms.topics.conics.plane import X_AXIS, Y_AXIS, Line, area, cross, inclination, perimeter, slope
from nms.topics.conics.roots import ZERO

POINT, LINE, NUMBER, ANGLE = "point", "line", "number", "angle"
MAX_GIVENS = 6


class _Construction(NamedTuple):
    name: str
    cost: float
    takes: tuple[str, ...]
    function: Callable[..., Any]
    is_angle: bool = False


def _bisector(first: complex, second: complex) -> Line:
    return Line((first + second) / 2, (second - first) * 1j)


def _circumcircle(first: complex, second: complex, third: complex) -> Conic:
    centre = _bisector(first, second).meet(_bisector(second, third))
    return Conic.circle(centre, abs(first - centre))


def _gap(first: Line, second: Line) -> float:
    if abs(cross(first.direction, second.direction)) > ZERO:
        raise ValueError("the lines are not parallel")
    return first.distance(second.point)


_CONSTRUCTIONS = (
    _Construction("distance between", 0.5, (POINT, POINT), lambda p, q: abs(p - q)),
    _Construction("midpoint of", 0.5, (POINT, POINT), lambda p, q: (p + q) / 2),
    _Construction("slope between", 0.5, (POINT, POINT), lambda p, q: slope(q - p)),
    _Construction("line through", 0.5, (POINT, POINT), lambda p, q: Line(p, q - p)),
    _Construction("perpendicular bisector of", 1.5, (POINT, POINT), _bisector),
    _Construction(
        "circle on the diameter", 1.5, (POINT, POINT), lambda p, q: Conic.circle((p + q) / 2, abs(p - q) / 2)
    ),
    _Construction("area of the triangle", 0.5, (POINT, POINT, POINT), area),
    _Construction("perimeter of the triangle", 1.5, (POINT, POINT, POINT), perimeter),
    _Construction("centroid of", 1.5, (POINT, POINT, POINT), lambda *corners: sum(corners) / 3),
    _Construction("circle through", 1.5, (POINT, POINT, POINT), _circumcircle),
    _Construction("slope of", 0.5, (LINE,), lambda line: slope(line.direction)),
    _Construction("slope perpendicular to", 1.5, (LINE,), lambda line: slope(line.direction * 1j)),
    _Construction("inclination of", 1.5, (LINE,), lambda line: inclination(line.direction), is_angle=True),
    _Construction("x-intercept of", 1, (LINE,), lambda line: line.meet(X_AXIS).real),
    _Construction("y-intercept of", 1, (LINE,), lambda line: line.meet(Y_AXIS).imag),
    _Construction("intersection of", 0.5, (LINE, LINE), Line.meet),
    _Construction("distance between the lines", 0.5, (LINE, LINE), _gap),
    _Construction("distance from the line to the point", 0.5, (LINE, POINT), Line.distance),
    _Construction("parallel through the point", 1, (LINE, POINT), lambda line, p: Line(p, line.direction)),
    _Construction("perpendicular through the point", 1, (LINE, POINT), lambda line, p: Line(p, line.direction * 1j)),
    _Construction("reflection of the point", 1.5, (LINE, POINT), lambda line, p: 2 * line.foot(p) - p),
    _Construction(
        "touching circle about the point", 1.5, (LINE, POINT), lambda line, p: Conic.circle(p, line.distance(p))
    ),
    _Construction("line with the point and slope", 1, (POINT, NUMBER), lambda p, rise: Line(p, complex(1, rise))),
    _Construction("line with the point and inclination", 1, (POINT, ANGLE), lambda p, a: Line(p, cmath.rect(1, a))),
    _Construction("circle with the centre and radius", 1, (POINT, NUMBER), Conic.circle),
)


def constructions(draft: Draft) -> Task:
    givens = [given for given in draft.unused if _kind_of(given)][-MAX_GIVENS:]
    for name, cost, takes, function, is_angle in _CONSTRUCTIONS:
        for chosen in (combinations if len(set(takes)) == 1 else permutations)(givens, len(takes)):
            if tuple(map(_kind_of, chosen)) == takes:
                measure = Measure(name, _spread(function), is_angle=is_angle, uses=chosen)
                yield cost + draft.waste(chosen), measured(draft, measure, [chosen])


def _kind_of(given: Given) -> str | None:
    if isinstance(given.value, Amount) and not given.value.formula.names:
        return ANGLE if given.value.is_angle else NUMBER
    return {complex: POINT, Line: LINE}.get(type(given.value))


def _spread(function: Callable[..., Any]) -> Callable[[tuple[Given, ...]], Any]:
    def of_givens(givens: tuple[Given, ...]) -> Any:
        values = (given.value for given in givens)
        return function(*(value.formula.value({}) if isinstance(value, Amount) else value for value in values))

    return of_givens
