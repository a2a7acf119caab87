"""Place a figure so that its equations hold, and measure it. With freedom to spare, seek invariants and extremes."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import NamedTuple

from nms.topics.conics.agenda import Draft, Effort, Task, measured
from nms.topics.conics.exact import interval_tex, point_tex
from nms.topics.conics.families import ARBITRARY, Family
from nms.topics.conics.figures import BOTH_WAYS, Figure
from nms.topics.conics.givens import Locator
from nms.topics.conics.measures import NEVER, Measure
from nms.topics.conics.roots import ZERO, lowest_of, solutions_of, value_or_nan
from nms.topics.conics.scenes import Scene

Misfit = Callable[[Scene], float | complex]

# A placing is three numbers in (0, 1): the family's first, the figure's turns, and the family's second.
FIRST, TURNS, SECOND = range(3)
_ARBITRARY_TURNS = 1 / (math.pi * math.e)
_EFFORT = (0, 60, 200, 300)  # By the number of unknowns.
_EDGE = 1e-3  # A conic nearer than this to the end of its family is degenerate.


class Sketch(NamedTuple):
    families: Sequence[Family]
    figure: Figure
    locators: dict[str, Locator]
    misfits: tuple[Misfit, ...] = ()

    @property
    def unknowns(self) -> list[int]:
        freedom = self.families[0].freedom
        return [slot for slot, is_free in enumerate((freedom > 0, self.figure.moves, freedom > 1)) if is_free]

    @property
    def slack(self) -> int:
        return len(self.unknowns) - len(self.misfits)

    def scene(self, family: Family, placing: Sequence[float]) -> Scene:
        conic = family.member(*(placing[FIRST], placing[SECOND])[: family.freedom])
        return Scene(conic, self.locators, self.figure.place(conic, placing[TURNS]), placing[TURNS])

    def always_meets(self, misfit: Misfit) -> bool:
        anywhere = (ARBITRARY, _ARBITRARY_TURNS, ARBITRARY)
        return value_or_nan(lambda placing: abs(misfit(self.scene(self.families[0], placing))), anywhere) < ZERO

    def solutions(self, family: Family, unknowns: Sequence[int], turns: float) -> Iterator[Scene]:
        """What is not among the unknowns keeps an arbitrary value. Equations to spare are checked."""

        def scene_at(values: Sequence[float]) -> Scene:
            placing = [ARBITRARY, turns, ARBITRARY]
            for slot, value in zip(unknowns, values, strict=True):
                if slot != TURNS and not _EDGE < value < 1 - _EDGE:
                    raise ValueError("outside the family")
                placing[slot] = value
            return self.scene(family, placing)

        def system(values: Sequence[float]) -> list[float]:
            try:
                scene = scene_at(values)
                return [_scalar(misfit(scene)) for misfit in self.misfits[: len(unknowns)]]
            except (ArithmeticError, ValueError):
                return [math.nan] * len(unknowns)

        for solution in solutions_of(system, len(unknowns)):
            with suppress(ArithmeticError, ValueError):
                scene = scene_at(solution)
                if all(abs(misfit(scene)) < 1e-7 for misfit in self.misfits):
                    yield scene


def answers(draft: Draft, sketch: Sketch, measures: Sequence[Measure], paid: float) -> Task:
    """Each measure where the equations hold. `paid` is the part of its cost that is already counted."""
    unknowns = sketch.unknowns
    is_fixed = sketch.figure.size and not sketch.figure.moves
    ways = list(product(sketch.families, BOTH_WAYS if is_fixed else [_ARBITRARY_TURNS]))
    # With an equation too few, one unknown may not matter: mostly the conic's size.
    spares = [SECOND] if SECOND in unknowns else unknowns
    choices = [[slot for slot in unknowns if slot != spare] for spare in spares] if sketch.slack > 0 else [unknowns]
    for solved in choices:
        yield 0, Effort(_EFFORT[len(solved)] * len(ways))
        if scenes := [scene for family, turns in ways for scene in sketch.solutions(family, solved, turns)]:
            for measure in measures:
                yield measure.asked + draft.waste(measure.uses) - paid, measured(draft, measure, scenes)
    if unknowns == [TURNS] and not sketch.misfits:
        for measure in measures:
            if measure.extreme < NEVER:
                yield measure.extreme + draft.waste(measure.uses) - paid, _extremes(draft, sketch, measure)


def _extremes(draft: Draft, sketch: Sketch, measure: Measure) -> Task:
    conic = sketch.families[0].example

    def scene_at(turns: float) -> Scene:
        return Scene(conic, sketch.locators, sketch.figure.place(conic, turns), turns)

    value = partial(value_or_nan, lambda turns: measure.of(scene_at(turns)))

    if abs(value(0.1) - value(0.37)) < ZERO:
        return
    yield 0, Effort(220)
    bounds = []
    for name, turns in (("least", lowest_of(value)), ("greatest", lowest_of(lambda turns: -value(turns)))):
        with suppress(ArithmeticError, ValueError):
            if turns is not None and (tex := measure.tex(value(turns))) != "0":
                move = draft.answer(f"{name} {measure.name}", tex, measure.uses)
                bounds.append(value(turns))
                yield 0, move
                if sketch.figure.size == 1:
                    yield 1.5, draft._replace(last=move).answer("where", point_tex(scene_at(turns).point), (), "at")
    if len(bounds) == 2 and not measure.is_angle:
        span = interval_tex(bounds[0], bounds[1], has_low=True, has_high=True)
        yield 0.5, draft.answer(f"range of {measure.name}", span, measure.uses)


def _scalar(misfit: float | complex) -> float:
    """The vectors of an equation are mostly parallel by construction, so one component of it is enough."""
    return misfit.real + ARBITRARY * misfit.imag
