"""Draw a figure on a conic, give its parts the problem's names, and let the amounts state its measures."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from nms.topics.conics.agenda import Draft, Effort, Task
from nms.topics.conics.clauses import Clause, clauses_of
from nms.topics.conics.conditions import PASSES_THROUGH
from nms.topics.conics.conic import Conic
from nms.topics.conics.families import Family
from nms.topics.conics.figures import ALONE, Figure, figures_on
from nms.topics.conics.givens import Amount, Given, Locator, Mention, Relation, of_type
from nms.topics.conics.measures import NEVER, Measure
from nms.topics.conics.metrics import measures_of
from nms.topics.conics.parts import Part, parts_of
from nms.topics.conics.plane import Line
from nms.topics.conics.scenes import Scene
from nms.topics.conics.solving import Misfit, Sketch, answers

MAX_NAMES = 4
UNNAMED_END = 1.0  # The cost of an end that bears none of the problem's names.


class Setting(NamedTuple):
    families: Sequence[Family]
    kind: str
    locators: dict[str, Locator]
    properties: Sequence[Measure]  # Those of the conic that are still worth asking for.


def drawings(draft: Draft, setting: Setting) -> Task:
    named = [name for given in draft.unused if given.weight for name in given.points]
    free = [name for name in dict.fromkeys(named) if name not in setting.locators]
    if len(free) > MAX_NAMES or (setting.families[0].freedom and not draft.waste()):
        return
    yield from _figures(draft, setting, free)
    # Without a fixed point or curve, a figure's mirror image is as good, and either focus may be F.
    has_landmark = any(isinstance(given.value, complex | Line | Conic) for given in draft.unused)
    if has_landmark and "F" in named and "F_{1}" in setting.locators:
        mirrored = setting._replace(locators=setting.locators | {"F": setting.locators["F_{1}"]})
        yield 0.3, _figures(draft.then("let F be the far focus"), mirrored, free)


def _figures(draft: Draft, setting: Setting, names: list[str]) -> Task:
    for figure in (ALONE, *figures_on(setting.kind, draft.unused)):
        line = " ".join(["take", figure.name, *(given.tex for given in figure.uses)])
        drawn = draft if figure is ALONE else draft.then(figure.name, figure.uses, line)
        yield figure.cost + 0.5 * setting.families[0].freedom, _casts(drawn, setting, figure, names)


def _casts(draft: Draft, setting: Setting, figure: Figure, names: list[str]) -> Task:
    """Each way to make the named points different parts of the figure."""
    yield 0, Effort(2)
    parts = parts_of(figure, setting.kind, draft.unused)
    ends, others = parts[: figure.size], parts[figure.size :]
    for count in range(max(len(names) - (2 if figure.size else 3), 0), min(figure.size, len(names)) + 1):
        for at_ends in combinations(names, count):
            rest = [name for name in names if name not in at_ends]
            for chosen in permutations(others, len(rest)):
                cast = dict(zip([*at_ends, *rest], [*ends[:count], *chosen], strict=True))
                cost = sum(part.cost for part in chosen) + UNNAMED_END * (figure.size - count) * bool(names)
                yield cost, _sketch(draft, setting, figure, cast)
    if names and not any(given.points for given in of_type(draft.unused, Relation)):
        yield UNNAMED_END, _sketch(draft, setting, figure, {})


def _sketch(draft: Draft, setting: Setting, figure: Figure, cast: dict[str, Part]) -> Task:
    yield 0, Effort(6)
    locators = figure.letters | setting.locators | {name: part.locate for name, part in cast.items()}
    readable = [given for given in draft.unused if given.names and given.names <= locators.keys()]
    for name, part in cast.items():
        if part.cost:
            line = " ".join(["let", name, "be", part.name, *(given.tex for given in part.uses)])
            draft = draft.then(part.name, part.uses, line)
    named = {name for given in readable if given.weight for name in given.names}
    if points := [given for given in draft.unused if given.name in named]:
        draft = draft.then("with", points)
    sketch = Sketch(setting.families, figure, locators)
    if relations := of_type(readable, Relation):
        draft = draft.then("such that", relations)
        misfits = (given.value.misfit.value for given in relations)
        sketch = sketch._replace(misfits=tuple(misfit for misfit in misfits if not sketch.always_meets(misfit)))
    measures = [
        measure
        for given in of_type(readable, Mention)
        if is_of_figure(given, setting.locators)
        for measure in readings(given)
    ]
    measures += measures_of(figure.size, setting.kind, [*draft.unused, *_used_points(draft)])
    properties = [_of_conic(measure) for measure in setting.properties if setting.families[0].freedom]
    clauses = [*_statements(measures, of_type(draft.unused, Amount)), *clauses_of(figure, setting.kind, draft.unused)]
    yield from _state(draft._replace(subject=""), sketch, measures, properties, clauses)


def _state(
    draft: Draft, sketch: Sketch, measures: list[Measure], properties: list[Measure], clauses: list[Clause]
) -> Task:
    """Ask now, or add one of the clauses. Only an equation can teach anything about the conic."""
    asked = [measure for measure in measures if min(measure.asked, measure.extreme) < NEVER]
    asked += properties if sketch.misfits else []
    if asked and sketch.slack <= 1:
        floor = min(draft.waste(measure.uses) + min(measure.asked, measure.extreme) for measure in asked)
        yield floor, answers(draft, sketch, asked, floor)
    if sketch.slack > 0:
        for index, clause in enumerate(clauses):
            yield clause.cost, _with_clause(draft, sketch, measures, properties, clauses[index:])


def _with_clause(
    draft: Draft, sketch: Sketch, measures: list[Measure], properties: list[Measure], clauses: list[Clause]
) -> Task:
    yield 0, Effort(2)
    clause, *later = clauses
    # Nothing is stated twice, and what is stated is no longer a question.
    later = [other for other in later if not set(other.uses) & set(clause.uses)]
    later = [other for other in later if not (other.states and other.states is clause.states)]
    measures = [measure for measure in measures if measure is not clause.states]
    tighter = sketch._replace(misfits=(*sketch.misfits, clause.misfit))
    yield from _state(draft.then(clause.name, clause.uses, clause.line), tighter, measures, properties, later)


def _statements(measures: Sequence[Measure], amounts: Sequence[Given]) -> Iterator[Clause]:
    """That a measure has the value of an amount, which comes after any formula that names the measure."""
    for amount, measure in product(amounts, measures):
        is_before = all(given.place < amount.place for given in of_type(measure.uses, Mention))
        if measure.stated < NEVER and measure.is_angle == amount.value.is_angle and is_before:
            line = " ".join([measure.name, *(given.tex for given in measure.uses), "is", amount.tex])
            misfit = _stating(measure, amount.value)
            yield Clause(f"{measure.name} is", measure.stated, misfit, (*measure.uses, amount), measure, line)


def is_of_figure(mention: Given, locators: dict[str, Locator]) -> bool:
    """Whether it needs more than the conic and its usual names."""
    return not mention.names <= locators.keys() or bool(mention.points)


def _stating(measure: Measure, amount: Amount) -> Misfit:
    return lambda scene: measure.of(scene) - amount.formula.value(scene)


def readings(given: Given) -> Iterator[Measure]:
    cost = 0 if given.weight else 1
    for name, formula in given.value.readings.items():
        yield Measure(f"{name} of", formula.value, cost, cost, cost + 0.5, given.value.is_angle, (given,))


def _used_points(draft: Draft) -> list[Given]:
    """A point that fixed the conic may be measured from as well."""
    moves = draft.last.history() if draft.last else ()
    return [point for move in moves if move.operation == PASSES_THROUGH for point in of_type(move.givens, complex)]


def _of_conic(measure: Measure) -> Measure:
    return measure._replace(of=partial(_apply_to_conic, measure), stated=NEVER, working=None)


def _apply_to_conic(measure: Measure, scene: Scene) -> object:
    return measure.of(scene.conic)
