"""The values of a letter for which a curve is of some kind, or meets a line in some way."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, pairwise

from nms.topics.conics.agenda import Draft, Effort, Move, Task
from nms.topics.conics.conic import CIRCLE, ELLIPSE, HYPERBOLA, Conic
from nms.topics.conics.equations import Equation, Polynomial
from nms.topics.conics.exact import interval_tex, number_tex, set_tex
from nms.topics.conics.families import ARBITRARY, allows, between, restrictions_on, turning_points
from nms.topics.conics.givens import Given
from nms.topics.conics.plane import Line
from nms.topics.conics.roots import ZERO, roots_of, value_or_nan

Pair = Callable[[float], tuple[Conic, Line]]

_KINDS: tuple[tuple[str, float, Callable[[Conic], bool]], ...] = (
    ("an ellipse", 0, lambda k: k.kind == ELLIPSE),
    ("an ellipse with foci on the x-axis", 0, lambda k: k.kind == ELLIPSE and k.axis == 1),
    ("an ellipse with foci on the y-axis", 0, lambda k: k.kind == ELLIPSE and k.axis == 1j),
    ("a hyperbola", 0, lambda k: k.kind == HYPERBOLA),
    ("a hyperbola with foci on the x-axis", 0.5, lambda k: k.kind == HYPERBOLA and k.axis == 1),
    ("a hyperbola with foci on the y-axis", 0.5, lambda k: k.kind == HYPERBOLA and k.axis == 1j),
    ("a circle", 1, lambda k: k.kind == CIRCLE),
)


def _common_points(conic: Conic, line: Line) -> int:
    square, linear, _ = conic.along(line)
    if abs(square) < 1e-11:
        return abs(linear) > ZERO
    discriminant = conic.discriminant(line)
    return 1 if abs(discriminant) < ZERO else 2 * (discriminant > 0)


def _sides(conic: Conic, line: Line) -> list[bool]:
    """For each end of the chord, whether it is on the focus's branch of a hyperbola."""
    is_cut = conic.kind == HYPERBOLA and _common_points(conic, line) == 2
    return [conic.own(end).real > 0 for end in conic.chord(line)] if is_cut else []


_MEETINGS: tuple[tuple[str, float, Callable[[Conic, Line], bool]], ...] = (
    ("two common points", 0.5, lambda k, line: _common_points(k, line) == 2),
    ("one common point", 0.5, lambda k, line: _common_points(k, line) == 1),
    ("no common point", 1, lambda k, line: _common_points(k, line) == 0),
    ("a common point", 1, lambda k, line: _common_points(k, line) > 0),
    ("one common point at most", 2, lambda k, line: _common_points(k, line) < 2),
    ("a point of contact", 1, lambda k, line: abs(k.discriminant(line)) < ZERO),
    ("two points on the focus's branch", 1, lambda k, line: _sides(k, line) == [True, True]),
    ("two points on the far branch", 1.5, lambda k, line: _sides(k, line) == [False, False]),
    ("a point on each branch", 1.5, lambda k, line: len(set(_sides(k, line))) == 2),
)


def kinds(draft: Draft, curve: Given, positives: Sequence[Polynomial]) -> Task:
    equation = curve.value
    cuts = turning_points(equation, restrictions_on(equation, positives))
    for name, cost, test in _KINDS:
        tex = _where(lambda value: test(equation.conic(_values(equation, positives, value))), cuts)  # noqa: B023
        yield from _answer(draft, cost, f"makes {name}", [curve], equation, tex)


def meetings(draft: Draft, curve: Given, line: Given, positives: Sequence[Polynomial]) -> Task:
    """One of the two has an unknown letter."""
    equation = curve.value if isinstance(curve.value, Equation) else line.value

    def pair(value: float) -> tuple[Conic, Line]:
        values = _values(equation, positives, value)
        return (equation.conic(values), line.value) if equation is curve.value else (curve.value, equation.line(values))

    yield 0, Effort(300)
    cuts = _changes(pair, turning_points(equation, restrictions_on(equation, positives)))
    for name, cost, test in _MEETINGS:
        tex = _where(lambda value: test(*pair(value)), cuts)  # noqa: B023
        yield from _answer(draft, cost, f"gives {name}", [curve, line], equation, tex)


def _answer(
    draft: Draft, cost: float, name: str, curves: list[Given], equation: Equation, tex: str
) -> Iterator[tuple[float, Move]]:
    (letter,) = equation.letters
    used = [*curves, *(given for given in draft.unused if given.tex == letter)]
    if tex:
        shown = f"the {letter} that {name}, in {' and '.join(curve.tex for curve in curves)}"
        yield cost + draft.waste(used), draft.answer(name, tex, used, shown)


def _values(equation: Equation, positives: Sequence[Polynomial], value: float) -> dict[str, float]:
    values = {equation.letters[0]: value}
    is_degenerate = any(0 < abs(coefficient) < 1e-11 for coefficient in equation.at(values))
    if is_degenerate or not allows(restrictions_on(equation, positives), values):
        raise ValueError("the letter may not have this value")
    return values


def _changes(pair: Pair, cuts: list[float]) -> list[float]:
    """The cuts, with the values at which the line becomes a tangent or parallel to an asymptote."""

    def sign(test: Callable[[Conic, Line], float], low: float, high: float, place: float) -> float:
        return value_or_nan(lambda value: test(*pair(value)), between(low, high, place))

    found = {round(cut, 7): cut for cut in cuts}
    for low, high in pairwise([-math.inf, *cuts, math.inf]):
        for test in (Conic.discriminant, lambda conic, line: conic.along(line)[0]):
            roots = (between(low, high, place) for place in roots_of(partial(sign, test, low, high)))
            found = {round(root, 7): root for root in roots} | found
    return sorted(found.values())


def _where(holds: Callable[[float], bool], cuts: Sequence[float]) -> str:
    """The set on which a test holds, given every value at which it may change. Empty if that is all or nothing."""
    pieces = []
    for low, high in pairwise([-math.inf, *cuts, math.inf]):
        pieces += [(low, high, between(low, high, ARBITRARY)), (high, high, high)]
    runs = [list(run) for is_in, run in groupby(pieces[:-1], lambda piece: value_or_nan(holds, piece[2]) == 1) if is_in]
    bounds = [(run[0][0], run[-1][1], run[0][0] == run[0][1], run[-1][0] == run[-1][1]) for run in runs]
    with suppress(ArithmeticError):
        if bounds and all(low == high for low, high, *_ in bounds):
            return set_tex([number_tex(low) for low, *_ in bounds])
        return r"\cup".join(interval_tex(*bound) for bound in bounds if bound[:2] != (-math.inf, math.inf))
    return ""
