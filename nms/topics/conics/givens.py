"""What a problem can state about a figure in the plane."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nms.topics.conics.equations import Polynomial
from nms.topics.conics.formulas import Formula, is_point

Locator = Callable[[Any], Any]  # From a scene to the value of a name.
Place = tuple[int, int]  # A piece of the text, and a character of it.


class Amount(NamedTuple):
    """A number, or a multiple of a conic's own lengths, such as `4a`."""

    formula: Formula
    is_angle: bool


class Relation(NamedTuple):
    misfit: Formula
    ratio: Formula | None = None  # Of an equation's two sides.


class Mention(NamedTuple):
    """A length, an angle or a triangle that stands alone: it is either asked for or stated by a later amount."""

    readings: dict[str, Formula]
    is_angle: bool


@dataclass(eq=False)
class Given:
    value: Any  # An Amount, a point, a Line, a Conic, an Equation with unknown letters, a Relation or a Mention.
    place: Place
    tex: str
    weight: float = 3  # What a program pays for leaving it unused.
    name: str = ""  # A point's own.
    names: frozenset[str] = frozenset()  # Those that a relation or a mention depends on.

    @property
    def points(self) -> list[str]:
        return sorted(filter(is_point, self.names))


@dataclass
class Givens:
    items: list[Given] = field(default_factory=list)
    positives: list[Polynomial] = field(default_factory=list)  # What the stated inequalities make positive.
    locators: dict[str, Locator] = field(default_factory=dict)  # Of the points and coordinates that have names.
    names_the_plane: bool = False  # Whether any formula is a point or an axis.
    is_all_geometry: bool = True  # Whether every formula could be read as geometry.


def of_type(givens: Iterable[Given], kind: type) -> list[Given]:
    return [given for given in givens if isinstance(given.value, kind)]
