"""The figures that can be drawn on a conic."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nms.topics.conics.conic import CIRCLE, ELLIPSE, HYPERBOLA, PARABOLA, Conic
from nms.topics.conics.equations import Equation
from nms.topics.conics.families import between
from nms.topics.conics.givens import Amount, Given, Locator
from nms.topics.conics.plane import Line, slope

Ends = tuple[complex, ...]


class Figure(NamedTuple):
    """Nothing, a point or a chord. One that moves goes once round as its turns go from 0 to 1."""

    name: str
    cost: float
    size: int  # Its number of ends.
    moves: bool
    place: Callable[[Conic, float], Ends]
    uses: tuple[Given, ...] = ()

    @property
    def letters(self) -> dict[str, Locator]:
        """The names that it gives a value."""
        equations = [given.value for given in self.uses if isinstance(given.value, Equation)]
        own: dict[str, Locator] = {line.letters[0]: lambda scene: _anywhere(scene.turns) for line in equations}
        return ({"k": lambda scene: slope(scene.line.direction)} if self.size else {}) | own


BISECTED = "the chord with the midpoint"
ALONE = Figure("the conic", 0, 0, False, lambda conic, turns: ())
# A figure that does not move is placed at both of these, since either end may bear either name.
BOTH_WAYS = (0.25, 0.75)


def figures_on(kind: str, givens: Sequence[Given]) -> Iterator[Figure]:
    yield Figure("a point of the curve", 0.3, 1, True, lambda k, turns: (k.point(turns),))
    if kind != CIRCLE:
        yield Figure("a chord through the focus", 0.5, 2, True, lambda k, turns: _chord(k.focus, k, turns))
        yield Figure("the latus rectum", 2, 2, False, lambda k, turns: _chord(k.focus, k, turns))
    if kind in (ELLIPSE, HYPERBOLA):
        yield Figure("a chord through the far focus", 1, 2, True, lambda k, turns: _chord(k.far_focus, k, turns))
        yield Figure("the far latus rectum", 2.5, 2, False, lambda k, turns: _chord(k.far_focus, k, turns))
        yield Figure("a chord through the centre", 2, 2, True, lambda k, turns: _chord(k.centre, k, turns))
    if kind == PARABOLA:
        yield Figure("a chord from the directrix's foot", 2.5, 2, True, lambda k, turns: _chord(k.far_focus, k, turns))
    if kind == HYPERBOLA:
        yield Figure("a point of the focus's branch", 1, 1, True, partial(_on_branch, 0))
        yield Figure("a point of the far branch", 1.5, 1, True, partial(_on_branch, 0.5))
        yield Figure("a point of an asymptote", 2, 1, True, _on_asymptote)
        yield Figure("a line through the focus, between the asymptotes", 2.5, 2, True, _between_asymptotes)
        yield Figure("the perpendicular from the focus, between the asymptotes", 2, 2, False, _across_asymptote)
    for given in givens:
        yield from _figures_from(given, kind)


def _figures_from(given: Given, kind: str) -> Iterator[Figure]:
    match given.value:
        case complex() as point:
            yield Figure("a chord through", 1, 2, True, partial(_chord, point), (given,))
            yield Figure(BISECTED, 0.7, 2, False, partial(_bisected, point), (given,))
        case Line() as line:
            yield Figure("the chord on", 0, 2, False, partial(_cut, line), (given,))
            yield Figure("the asymptotes' segment on", 2, 2, False, partial(_cut_by_asymptotes, line), (given,))
        case Amount(formula, is_angle=False) if not formula.names:
            yield Figure("a chord with the slope", 2, 2, True, partial(_sloping, formula.value({})), (given,))
        case Conic() as other if kind == HYPERBOLA:
            yield Figure("the chord that an asymptote cuts from", 1, 2, False, partial(_asymptote_in, other), (given,))
        case Conic() as other if kind == PARABOLA:
            for name, cut in (
                ("the directrix's chord of", _cut),
                ("the directrix between the asymptotes of", _cut_by_asymptotes),
            ):
                yield Figure(name, 1.5, 2, False, partial(_directrix_in, cut, other), (given,))
        case Equation(letters=(letter,), is_linear=True) as lines:
            yield Figure(
                "a chord on", 0, 2, True, lambda k, turns: k.chord(lines.line({letter: _anywhere(turns)})), (given,)
            )


def _anywhere(turns: float) -> float:
    return between(-math.inf, math.inf, turns)


def _through(point: complex, conic: Conic, turns: float) -> Line:
    return Line(point, conic.axis * cmath.rect(1, math.tau * turns))


def _chord(point: complex, conic: Conic, turns: float) -> Ends:
    return conic.chord(_through(point, conic, turns))


def _ordered(ends: Ends, turns: float) -> Ends:
    return ends if turns < 0.5 else ends[::-1]


def _cut(line: Line, conic: Conic, turns: float) -> Ends:
    return _ordered(conic.chord(line), turns)


def _bisected(midpoint: complex, conic: Conic, turns: float) -> Ends:
    """A chord is parallel to the polar of its midpoint."""
    return _cut(Line(midpoint, conic.polar(midpoint).direction), conic, turns)


def _sloping(rise: float, conic: Conic, turns: float) -> Ends:
    return conic.chord(Line(conic.centre + _anywhere(turns) * 1j, complex(1, rise)))


def _asymptote_in(other: Conic, conic: Conic, turns: float) -> Ends:
    return _cut(max(conic.asymptotes, key=other.discriminant), other, turns)


def _directrix_in(cut: Callable[[Line, Conic, float], Ends], other: Conic, conic: Conic, turns: float) -> Ends:
    return cut(conic.directrix, other, turns)


def _cut_by_asymptotes(line: Line, conic: Conic, turns: float) -> Ends:
    return _ordered(tuple(line.meet(asymptote) for asymptote in conic.asymptotes), turns)


def _between_asymptotes(conic: Conic, turns: float) -> Ends:
    return _cut_by_asymptotes(_through(conic.focus, conic, turns), conic, 0)


def _across_asymptote(conic: Conic, turns: float) -> Ends:
    return _cut_by_asymptotes(Line(conic.focus, conic.asymptotes[0].direction * 1j), conic, turns)


def _on_branch(vertex: float, conic: Conic, turns: float) -> Ends:
    return (conic.point(vertex + (turns % 1 - 0.5) / 2),)


def _on_asymptote(conic: Conic, turns: float) -> Ends:
    return (conic.centre + conic.asymptotes[0].direction * _anywhere(turns),)
