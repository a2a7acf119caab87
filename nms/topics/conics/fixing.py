"""From an equation, or from nothing, to the conics that the givens allow, and on to their properties."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from nms.topics.conics.agenda import Draft, Effort, Task, measured
from nms.topics.conics.conditions import SHAPES, Role, roles_of
from nms.topics.conics.conic import CIRCLE, PARABOLA, Conic
from nms.topics.conics.drawing import Setting, drawings, is_of_figure, readings
from nms.topics.conics.exact import fraction_of
from nms.topics.conics.families import Family
from nms.topics.conics.givens import Amount, Given, Givens, Mention, of_type
from nms.topics.conics.measures import NEVER, Measure
from nms.topics.conics.properties import BORDERLINES, PARAMETER, PROPERTIES
from nms.topics.conics.scenes import Scene, usual_names

_DIRECTIONS = {1: "x-axis", 1j: "y-axis", -1: "negative x-axis", -1j: "negative y-axis"}
_DENOMINATOR_COSTS = ((1, 0), (5, 0.5), (20, 1), (math.inf, 2))  # Each up to a size.


class Origin(NamedTuple):
    """What a search for conics starts from."""

    givens: Givens
    letter: str | None = None  # The equation's one unknown.
    is_known: bool = False  # Whether the problem states the conic in full.
    has_figures: bool = True


def start(draft: Draft, families: Sequence[Family], origin: Origin) -> Task:
    for kind in dict.fromkeys(family.example.kind for family in families):
        members = [family for family in families if family.example.kind == kind]
        opened = draft if len(members) == len(families) else draft.then(f"take the {kind}")
        yield 0, _Fixing(origin, kind).narrow(opened, members, draft.unused)
        if members[0].freedom:
            plain = _Fixing(origin._replace(has_figures=False), kind)
            for role in SHAPES.get(kind, ()):
                yield role.cost, plain.impose(opened, members, role, [], draft.unused)


class _Fixing:
    def __init__(self, origin: Origin, kind: str) -> None:
        self.origin, self.kind = origin, kind
        self.locators = usual_names(kind, origin.letter) | origin.givens.locators

    def narrow(self, draft: Draft, families: list[Family], pending: tuple[Given, ...]) -> Task:
        """Stop here, or let one of the pending givens play one of its roles. Those before it are passed over."""
        yield from self._choose(draft, families)
        for index, given in enumerate(pending):
            # A fixed conic can only confirm a given, and to confirm a number or a curve is mostly a coincidence.
            if families[0].freedom or not isinstance(given.value, Amount | Conic):
                for role in roles_of(given, self.kind, self.locators):
                    yield role.cost, self.impose(draft, families, role, [given], pending[index + 1 :])

    def impose(
        self, draft: Draft, families: list[Family], role: Role, givens: list[Given], pending: tuple[Given, ...]
    ) -> Task:
        for condition in role.conditions:
            yield 0, Effort(sum(8 if family.freedom else 0 for family in families))
            families = [part for family in families for part in family.meeting(condition)]
        if families:
            freedom = min(family.freedom for family in families)
            families = [family for family in families if family.freedom == freedom]
            if not freedom:
                families = [family for family in families if _oddness(family.example) < NEVER]
            if families:
                yield 0, self.narrow(draft.then(role.name, givens), families, pending)

    def _choose(self, draft: Draft, families: list[Family]) -> Task:
        """The words may say on which axis the foci are."""
        axes = dict.fromkeys(family.example.axis for family in families)
        if len(axes) == 1:
            yield 0, self._finish(draft, families)
            return
        yield 0.5, self._finish(draft, families, with_figures=not families[0].freedom)
        if len(axes) == 4:
            for axis in (1, 1j):
                either_way = [family for family in families if family.example.axis in (axis, -axis)]
                opened = draft.then(f"opening either way along the {_DIRECTIONS[axis]}")
                yield 1, self._finish(opened, either_way, with_figures=False)
        for axis in axes:
            chosen = [family for family in families if family.example.axis == axis]
            cost = 0.2 if axis == 1 else 0.7
            yield cost, self._finish(draft.then(f"with a focus on the {_DIRECTIONS[axis]}"), chosen)

    def _finish(self, draft: Draft, families: list[Family], with_figures: bool = True) -> Task:
        freedom, conics = families[0].freedom, [family.example for family in families]
        oddness = 0.0
        if not freedom and not self.origin.is_known:
            oddness = min(map(_oddness, conics))
            with suppress(ArithmeticError):
                draft = draft._replace(subject=" or ".join(dict.fromkeys(conic.tex() for conic in conics)))
        if with_figures and self.origin.has_figures:
            queries = [] if self.origin.is_known else list(self._queries(draft, freedom - 1))
            yield oddness, drawings(draft, Setting(families, self.kind, self.locators, queries))
        if freedom < 2:
            for measure in self._queries(draft, freedom):
                yield oddness + measure.asked + draft.waste(measure.uses), measured(draft, measure, conics)

    def _queries(self, draft: Draft, freedom: int) -> Iterator[Measure]:
        for measure in PROPERTIES[self.kind]:
            if measure.asked < NEVER and not (self.origin.is_known and measure.name == "equation"):
                yield measure._replace(asked=measure.asked / 2) if self.origin.is_known else measure
        for given in of_type(draft.unused, Mention):
            if not is_of_figure(given, self.locators):
                for measure in readings(given):
                    yield measure._replace(of=partial(self._evaluate, measure), extreme=NEVER)
        letters = {given.tex: (given,) for given in of_type(draft.unused, Mention)}
        if self.origin.letter and self.origin.letter not in letters:
            yield PARAMETER
        if freedom > 0 and self.kind not in (PARABOLA, CIRCLE):
            yield from (measure._replace(uses=letters.get("e", ())) for measure in BORDERLINES)

    def _evaluate(self, measure: Measure, conic: Conic) -> float:
        return measure.of(Scene(conic, self.locators))


def _oddness(conic: Conic) -> float:
    """Problems are set with round coefficients, so a conic without them was seldom meant."""
    sizes = (4 * conic.c,) if conic.kind == PARABOLA else (conic.a**2, conic.b**2)
    return max(_roughness(size) for size in sizes)


def _roughness(size: float) -> float:
    if fraction := fraction_of(size):
        return next(cost for largest, cost in _DENOMINATOR_COSTS if fraction.denominator <= largest)
    return 1.5 if fraction_of(size * size) else NEVER
