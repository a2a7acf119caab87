"""Things that can be measured. Each may be what a problem asks, and a numeric one may be what an amount states."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from nms.topics.conics.conic import Conic
from nms.topics.conics.exact import angle_tex, number_tex, point_tex
from nms.topics.conics.givens import Given
from nms.topics.conics.plane import Line

NEVER = math.inf


class Measure(NamedTuple):
    """The costs say how unusual each use is. They order the search, which keeps the cheapest programs."""

    name: str
    of: Callable[[Any], Any]
    asked: float = NEVER
    stated: float = NEVER
    extreme: float = NEVER  # The cost of asking for its least or greatest value.
    is_angle: bool = False
    uses: tuple[Given, ...] = ()
    working: Callable[[Any], str] | None = None  # What its line shows on the way.

    def tex(self, value: float | complex | Line | Conic | str) -> str:
        """Raises `InexactError` unless the value can be written exactly."""
        if isinstance(value, Line | Conic):
            return value.tex()
        if isinstance(value, complex):
            return point_tex(value)
        if isinstance(value, str):
            return value
        return angle_tex(value) if self.is_angle else number_tex(value)
