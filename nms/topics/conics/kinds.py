"""The values that geometry's operations pass along. Each holds its tree, and its exact values if nothing is unknown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from nms.programs.claims import Equation, Relation
from nms.programs.conversions import conversion
from nms.programs.refusals import only, require
from nms.programs.values import Expression, Formula, Number, Numbers, Point, Value
from nms.programs.writing import write
from nms.topics.conics.exact import exact_values
from nms.topics.conics.formulas import from_sympy, read, statements
from nms.topics.conics.trees import THIS, Tree, curve, has_coordinates, has_only_letters, substituted

_SIGNS = {"=": "same", "<": "less", r"\le": "at most", r"\ne": "differ"}


@dataclass(frozen=True)
class Described(Value):
    made: Tree
    words: str
    known: tuple[Value, ...] = ()

    @property
    def parts(self) -> tuple[Any, ...]:
        return tuple(part for each in self.known for part in each.parts)

    def tex(self) -> str:
        return listed(self.known) or self.words

    def can_answer(self) -> bool:
        return bool(self.known) and super().can_answer()


class Spot(Described):
    """A point, or any one of several, such as a focus."""


class Drawn(Described):
    """Something with an equation."""


class Straight(Drawn):
    """A line."""


class Curve(Drawn):
    """A circle or a conic."""


class Outline(Described):
    """A polygon."""

    is_answer = False


class Measure(Described):
    """A number that is not known yet."""

    is_answer = False


class Parametric(Measure):
    """A measure in which only letters are unknown."""


@dataclass(frozen=True)
class Several(Numbers):
    """The values of a measure that depends on a choice, of which a fact may mean any one."""

    made: Tree = ()


class Fact(Described):
    """Its tree is `("all", *facts)`."""

    is_answer = False


class Goal(Described):
    """What is asked, with the facts that bear on it."""

    is_answer = False


def listed(values: Sequence[Value]) -> str:
    r"""Mirror images are written as one, with `\pm`."""
    if len(values) == 2 and not isinstance(values[0], Number):
        first, second = (each.parts for each in values)
        changed = [place for place in (0, 1) if first[place] != second[place]]
        if len(changed) == 1 and first[changed[0]] == -second[changed[0]] and not first[changed[0]].is_Add:
            size = -first[changed[0]] if first[changed[0]].could_extract_minus_sign() else first[changed[0]]
            left, right = (rf"\pm {write(size)}" if place in changed else write(first[place]) for place in (0, 1))
            return f"({left},{right})" if isinstance(values[0], Point) else f"{left}={right}"
    return ", ".join(each.tex() for each in values)


def tree_of(value: Value, sorts: Collection[Any]) -> Tree:
    """Any argument of an operation, with its side conditions."""
    if isinstance(value, Described | Several):
        return value.made
    if isinstance(value, Formula):
        conditions = [fact for each in value.given.conditions for fact in statements(each)]
        tree = ("all", *statements(value.given.tree)) if Fact in sorts else read(value.given.tree, sorts)
        return _provided(tree, conditions)
    conditions = [_fact(each) for each in value.conditions if each.sign != r"\ne" or each.tree]
    if value.tree and any(node.content in ("°", r"\pm") for node in value.tree.walk()):
        return _provided(read(value.tree, sorts), conditions)
    parts = [from_sympy(part) for part in value.parts]
    if isinstance(value, Equation):
        require(has_coordinates(curve(*parts)))
        return _provided(curve(*parts), conditions)
    if isinstance(value, Point):
        require(len(parts) == 2)
        place = ("xy", *parts)
        return _provided(("named", ("point", value.name), place) if value.name else place, conditions)
    return parts[0]


def _fact(relation: Relation) -> Tree:
    require(relation.sign in _SIGNS)
    return (_SIGNS[relation.sign], from_sympy(relation.left), from_sympy(relation.right))


def _provided(tree: Tree, conditions: list[Tree]) -> Tree:
    """Conditions on a curve's x and y keep a part of it."""
    coordinates = {("letter", axis): (f"{axis}_coordinate", THIS) for axis in "xy" if tree[0] == "curve"}
    others = [each for each in conditions if substituted(each, coordinates) == each]
    bounds = [substituted(each, coordinates) for each in conditions if each not in others]
    tree = ("provided", tree, *others) if others else tree
    return ("part", tree, *bounds) if bounds else tree


def _sole(value: Described) -> Value:
    if value.known:
        return only(value.known)
    require(has_only_letters(value.made))
    found = only(exact_values(value.made))
    require(not any(part.has(sympy.Heaviside) for part in found.parts))
    return found


@conversion
def _point(spot: Spot) -> Point:
    return Point(_sole(spot).parts)


@conversion
def _equation(drawn: Drawn) -> Equation:
    return Equation(*_sole(drawn).parts)


@conversion
def _expression(measure: Parametric) -> Expression:
    return Expression(*_sole(measure).parts)
