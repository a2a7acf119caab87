"""A conic with a figure placed on it, and the names that formulas use for its parts."""

from collections.abc import Mapping
from typing import Any

from nms.topics.conics.conic import PARABOLA, Conic
from nms.topics.conics.formulas import DIRECTRIX
from nms.topics.conics.givens import Locator
from nms.topics.conics.plane import Line


class Scene(dict[str, Any]):
    """The value of each name, worked out when a formula first needs it."""

    __slots__ = ("conic", "ends", "locators", "turns")

    def __init__(
        self, conic: Conic, locators: Mapping[str, Locator], ends: tuple[complex, ...] = (), turns: float = 0
    ) -> None:
        self.conic = conic
        self.locators = locators
        self.ends = ends  # One point, or the two ends of a chord.
        self.turns = turns  # What placed them.

    def __missing__(self, name: str) -> Any:
        self[name] = float("nan")  # For a name that is defined by itself.
        value = self[name] = self.locators[name](self) if name in self.locators else float("nan")
        return value

    @property
    def point(self) -> complex:
        return self.ends[0]

    @property
    def midpoint(self) -> complex:
        return (self.ends[0] + self.ends[1]) / 2

    @property
    def line(self) -> Line:
        """That of the chord, or the one from the focus to the point."""
        start = self.ends[1] if len(self.ends) == 2 else self.conic.focus
        return Line(start, self.ends[0] - start)


def usual_names(kind: str, letter: str | None) -> dict[str, Locator]:
    """What textbooks' notation fixes, with the `letter` of an equation that has one unknown."""
    names: dict[str, Locator] = {
        "O": lambda _: 0j,
        "F": lambda scene: complex(scene.conic.focus),
        DIRECTRIX: lambda scene: scene.conic.axis * 1j,
    }
    if kind == PARABOLA:
        names["p"] = lambda scene: 2 * scene.conic.c
    else:
        names |= {
            "F_{1}": lambda scene: complex(scene.conic.far_focus),
            "F_{2}": lambda scene: complex(scene.conic.focus),
            "a": lambda scene: scene.conic.a,
            "b": lambda scene: scene.conic.b,
            "c": lambda scene: scene.conic.c,
            "e": lambda scene: scene.conic.eccentricity,
        }
    return names | ({letter: lambda scene: scene.conic.parameter} if letter else {})
