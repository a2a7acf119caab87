"""A random program over a scene: what is asked, what is stated, and the equation that leads from one to the other."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from nms.errors import NMSError
from nms.reading.equations.arithmetic import Number, Operation, Tree, Unknown, evaluate, unknowns_in
from nms.reading.equations.infix import Equation
from nms.topics.phrasing.draw import Draw
from nms.topics.stories.wording.scenes import Scene

Values = dict[str, Number]

_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {"up": math.ceil, "down": math.floor}
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}
FORWARDS = 0.6  # How often a quantity comes from its own formula, where it could come from another's.


class Plot(NamedTuple):
    asked: list[str]
    questions: list[str]
    stated: set[str]
    hidden: set[str]  # Asked for, or derived on the way.
    backwards: set[str]  # Those of them that come from another quantity's formula.
    equations: list[Equation]  # In the stated quantities' names, with x and y for the unknowns.


def replaced(tree: Tree, by: Callable[[str], Tree]) -> Tree:
    if isinstance(tree, Operation):
        return Operation(tree.sign, replaced(tree.left, by), replaced(tree.right, by))
    return by(tree.name) if isinstance(tree, Unknown) else tree


def drawn_values(scene: Scene, draw: Draw) -> Values:
    values: Values = {}
    for name, each in scene.quantities.items():
        if each.formula is None:
            values[name] = draw.choice(each.choices)
        else:
            exact = Fraction(evaluate(replaced(each.formula, values.__getitem__)))
            values[name] = Number.of(_ROUNDINGS[each.rounding](exact) if each.rounding else exact)
    return values


def _rearranged(formula: Tree, value: Tree, name: str) -> Tree:
    """`formula = value`, for a name that occurs once in the formula."""
    while isinstance(formula, Operation):
        sign, left, right = formula
        if name in unknowns_in(left):
            formula, value = left, Operation(_INVERSE[sign], value, right)
        else:
            formula, value = (
                right,
                Operation(sign, left, value) if sign in "-/" else Operation(_INVERSE[sign], value, left),
            )
    return value


def _ways(scene: Scene, name: str) -> Iterator[tuple[str, Tree]]:
    """Each formula that gives a quantity, with the quantity that it defines."""
    for owner, each in scene.quantities.items():
        if each.formula is not None and owner == name:
            yield owner, each.formula
        elif each.formula is not None and not each.rounding and [*unknowns_in(each.formula)].count(name) == 1:
            yield owner, _rearranged(each.formula, Unknown(owner), name)


def follows(scene: Scene, known: set[str], name: str) -> bool:
    known = set(known)
    while fresh := {
        each
        for each in scene.quantities
        if each not in known and any(known.issuperset(unknowns_in(tree)) for _, tree in _ways(scene, each))
    }:
        known |= fresh
    return name in known


def drawn_plot(scene: Scene, draw: Draw) -> Plot:
    """Raises if the draw leads nowhere."""
    if scene.puzzles and (draw.chance(0.2) or not scene.puzzles[0].questions):
        return _with_unknowns(scene, draw)
    target = draw.choice([name for name, each in scene.quantities.items() if each.questions])
    derived: dict[str, Tree] = {}
    used, backwards, depth = set[str](), set[str](), draw.choice((1, 1, 2, 2, 3, 4))

    def derive(name: str, above: tuple[str, ...]) -> Tree:
        if name in derived:
            return derived[name]
        ways = [way for way in _ways(scene, name) if way[0] not in used and set(above).isdisjoint(unknowns_in(way[1]))]
        choices = scene.quantities[name].choices
        is_share = any(
            each.value < 1 and "." not in each.spelling for each in choices
        )  # Nobody works one out on the way.
        is_deep = len(above) >= depth or is_share or draw.chance(0.75 if choices else 0.25)
        if above and scene.quantities[name].statements and (is_deep or not ways):
            derived[name] = Unknown(name)
        elif ways and (not above or not scene.quantities[name].rounding):
            own = [way for way in ways if way[0] == name]
            owner, tree = own[0] if own and draw.chance(FORWARDS) else draw.choice(ways)
            used.add(owner)
            backwards.update({name} - {owner})
            derived[name] = replaced(tree, lambda other: derive(other, (*above, name)))
        else:
            raise NMSError(f"nothing gives {name}")
        return derived[name]

    stated = set(unknowns_in(tree := derive(target, ())))
    if any(follows(scene, stated - {name}, target) for name in stated):
        raise NMSError("there is a shorter way")
    questions = scene.quantities[target].questions
    return Plot([target], questions, stated, set(derived) - stated, backwards, [Equation(Unknown("x"), tree)])


def _with_unknowns(scene: Scene, draw: Draw) -> Plot:
    unknowns, equations, questions = draw.choice(scene.puzzles)
    asked = unknowns if questions and draw.chance(0.4) else [draw.choice(unknowns)]
    letters = dict(zip(unknowns, "xy", strict=False))
    stated = {name for equation in equations for side in equation for name in unknowns_in(side)} - set(unknowns)
    lettered = [
        Equation(*(replaced(side, lambda name: Unknown(letters.get(name, name))) for side in each))
        for each in equations
    ]
    return Plot(
        asked,
        questions if len(asked) > 1 else scene.quantities[asked[0]].questions,
        stated,
        set(unknowns),
        set(),
        lettered,
    )
