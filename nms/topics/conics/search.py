"""The search over a problem's geometry, and its programs as steps."""

import re
from collections.abc import Iterable, Iterator, Sequence

from nms.programs.steps import Step
from nms.topics.conics.agenda import Draft, Move, Task, cheapest_answers
from nms.topics.conics.conic import CIRCLE, Conic
from nms.topics.conics.elementary import constructions
from nms.topics.conics.equations import Equation
from nms.topics.conics.families import Family, families_of, standard_central, standard_parabolas
from nms.topics.conics.fixing import Origin, start
from nms.topics.conics.givens import Amount, Given, Givens, of_type
from nms.topics.conics.plane import Line
from nms.topics.conics.ranges import kinds, meetings
from nms.topics.conics.reading import read_geometry

MAX_GIVENS = 12
KIND = "geometry"


def with_conic_steps(text: str, steps: Iterable[Step]) -> Iterator[Step]:
    """A problem's other steps as they come, and then those of its geometry."""
    earlier = []
    for step in steps:
        earlier.append(step)
        yield step
    yield from conic_steps(text, earlier)


def conic_steps(text: str, earlier: Sequence[Step]) -> Iterator[Step]:
    """The steps that follow `earlier`, which must hold the problem's givens. Cheapest programs come first."""
    places: dict[Move, int] = {}

    def steps_to(move: Move) -> Iterator[Step]:
        if move.previous and move.previous not in places:
            yield from steps_to(move.previous)
        arguments = [places[move.previous]] if move.previous else []
        arguments += [home for given in move.givens for home in _homes(given, earlier)]
        places[move] = len(earlier) + len(places)
        name = "conic_" + re.sub(r"\W+", "_", move.operation.lower())
        yield Step(name, tuple(dict.fromkeys(arguments)), KIND, move.answer, move.line)

    direct = set()
    for answer in cheapest_answers(_beginnings(read_geometry(text))):
        moves = list(answer.history())
        result = answer.operation, answer.answer, frozenset(given for move in moves for given in move.givens)
        if len(moves) == 2:
            direct.add(result)
        elif result in direct:  # Such as the eccentricity of a conic that has the eccentricity of the given one.
            continue
        if answer not in places:
            yield from steps_to(answer)


def _homes(given: Given, steps: Sequence[Step]) -> list[int]:
    piece, character = given.place
    return [index for index, step in enumerate(steps) if step.piece == piece and step.start <= character < step.end]


def _beginnings(givens: Givens) -> Iterator[Task]:
    if len(givens.items) > MAX_GIVENS:
        return
    draft = Draft(tuple(givens.items))
    conics, equations = of_type(givens.items, Conic), of_type(givens.items, Equation)
    curves = [given for given in equations if not given.value.is_linear]
    yield constructions(draft)
    for conic in conics:
        yield start(_about(draft, conic), [Family.only(conic.value)], Origin(givens, is_known=True))
        for line in equations:
            if line.value.is_linear and len(line.value.letters) == 1:
                yield meetings(draft, conic, line, givens.positives)
    for curve in curves:
        letter = curve.value.letters[0] if len(curve.value.letters) == 1 else None
        yield start(_about(draft, curve), families_of(curve.value, givens.positives), Origin(givens, letter))
        if letter:
            yield kinds(draft, curve, givens.positives)
            yield from (meetings(draft, curve, line, givens.positives) for line in of_type(givens.items, Line))
    if curves:
        return
    if any(conic.value.kind != CIRCLE for conic in conics):
        # A second conic is defined by the first, and any figure is on the first.
        yield _unstated(draft, Origin(givens, has_figures=False))
    elif conics or _may_describe_a_conic(givens):
        yield _unstated(draft, Origin(givens))


def _may_describe_a_conic(givens: Givens) -> bool:
    """A point, an axis or a line is there; or just two amounts, of which one could be an eccentricity."""
    amounts = of_type(givens.items, Amount)
    is_pair = len(amounts) == len(givens.items) == 2 and not all(given.tex.isdecimal() for given in amounts)
    return givens.is_all_geometry and (is_pair or givens.names_the_plane or bool(of_type(givens.items, Line)))


def _about(draft: Draft, curve: Given) -> Draft:
    return draft.then("take the curve", [curve], f"take the curve {curve.tex}")._replace(subject=curve.tex)


def _unstated(draft: Draft, origin: Origin) -> Task:
    """A conic that has no equation in the problem stands about the origin, along the axes."""
    for name, families in (("central conic", standard_central()), ("parabola", standard_parabolas())):
        opened = draft.then(f"take a standard {name}")._replace(subject="the conic")
        yield 0 if origin.has_figures else 0.7, start(opened, families, origin)
