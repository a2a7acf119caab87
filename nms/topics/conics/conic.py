"""A conic whose axes are parallel to the coordinate axes."""

import cmath
import math
from typing import NamedTuple

from nms.topics.conics.exact import number_tex, sum_tex
from nms.topics.conics.plane import Line
from nms.topics.conics.roots import ZERO

CIRCLE, ELLIPSE, HYPERBOLA, PARABOLA = "circle", "ellipse", "hyperbola", "parabola"


class Conic(NamedTuple):
    """In its own frame it is x²/a² ± y²/b² = 1, or y² = 4cx with `centre` as the vertex and NaN for a and b."""

    kind: str
    centre: complex
    axis: complex  # The unit vector towards the right or upper focus.
    a: float
    b: float
    c: float
    parameter: float = math.nan  # The value that picks it from an equation with one unknown letter.

    @classmethod
    def central(cls, kind: str, axis: complex, a: float, b: float, centre: complex = 0) -> "Conic":
        return cls(kind, centre, axis, a, b, math.hypot(a, b) if kind == HYPERBOLA else math.sqrt(a * a - b * b))

    @classmethod
    def circle(cls, centre: complex, radius: float) -> "Conic":
        return cls.central(CIRCLE, 1, radius, radius, centre)

    @classmethod
    def parabola(cls, to_focus: complex, vertex: complex = 0) -> "Conic":
        return cls(PARABOLA, vertex, to_focus / abs(to_focus), math.nan, math.nan, abs(to_focus))

    @classmethod
    def of(cls, xx: float, yy: float, x: float, y: float, constant: float) -> "Conic":
        """The conic with these coefficients, whose sum is zero. Raises ValueError if it is empty or degenerate."""
        if xx and yy:
            centre = complex(-x / (2 * xx), -y / (2 * yy))
            level = xx * centre.real**2 + yy * centre.imag**2 - constant
            wide, tall = level / xx, level / yy
            major, minor = max(wide, tall), min(wide, tall)
            if major > ZERO:
                kind = HYPERBOLA if minor < 0 else CIRCLE if major - minor < ZERO * major else ELLIPSE
                axis = 1 if wide >= tall else 1j
                return cls.central(kind, axis, math.sqrt(major), math.sqrt(abs(minor)), centre)
        elif yy and x:
            return cls.parabola(-x / (4 * yy), complex((y * y / (4 * yy) - constant) / x, -y / (2 * yy)))
        elif xx and y:
            return cls.parabola(-1j * y / (4 * xx), complex(-x / (2 * xx), (x * x / (4 * xx) - constant) / y))
        raise ValueError("not a conic")

    @property
    def eccentricity(self) -> float:
        return 1.0 if self.kind == PARABOLA else self.c / self.a

    @property
    def semi_latus(self) -> float:
        return 2 * self.c if self.kind == PARABOLA else self.b**2 / self.a

    @property
    def focus(self) -> complex:
        return self.centre + self.axis * self.c

    @property
    def far_focus(self) -> complex:
        """The left or lower focus; for a parabola, where its directrix meets its axis."""
        return self.centre - self.axis * self.c

    @property
    def vertices(self) -> tuple[complex, ...]:
        return (self.centre,) if self.kind == PARABOLA else (self.at(self.a), self.at(-self.a))

    @property
    def directrix(self) -> Line:
        """The one that belongs to `focus`."""
        return Line(self.at(-self.c if self.kind == PARABOLA else self.a**2 / self.c), self.axis * 1j)

    @property
    def asymptotes(self) -> tuple[Line, Line]:
        if self.kind != HYPERBOLA:
            raise ValueError("only a hyperbola has asymptotes")
        along = self.axis * complex(self.a, self.b)
        rising = complex(abs(along.real), abs(along.imag))
        return Line(self.centre, rising), Line(self.centre, rising.conjugate())

    def at(self, own: complex) -> complex:
        """The point with these coordinates in the conic's own frame."""
        return self.centre + self.axis * own

    def own(self, point: complex) -> complex:
        return (point - self.centre) / self.axis

    def scaled(self, factor: float) -> "Conic":
        return Conic(self.kind, self.centre, self.axis, self.a * factor, self.b * factor, self.c * factor)

    def point(self, turns: float) -> complex:
        """A point that goes round once as `turns` goes from 0 to 1, starting at a vertex."""
        if self.kind == PARABOLA:
            tangent = math.tan(math.pi * turns)
            return self.at(self.c * complex(4 * tangent**2, 4 * tangent))
        unit = cmath.rect(1, math.tau * turns)
        if self.kind == HYPERBOLA:
            return self.at(complex(self.a, self.b * unit.imag) / unit.real)
        return self.at(complex(self.a * unit.real, self.b * unit.imag))

    def along(self, line: Line) -> tuple[float, float, float]:
        """The equation at `line.point + t * line.direction`, as the coefficients of t², t and 1."""
        start, step = self.own(line.point), line.direction / self.axis
        xx, yy, x, constant = self._own_coefficients()
        return (
            xx * step.real**2 + yy * step.imag**2,
            2 * (xx * start.real * step.real + yy * start.imag * step.imag) + x * step.real,
            xx * start.real**2 + yy * start.imag**2 + x * start.real + constant,
        )

    def level(self, point: complex) -> float:
        """Zero on the curve, and negative on the side of an ellipse's or a parabola's focus."""
        return self.along(Line(point, 1))[2]

    def discriminant(self, line: Line) -> float:
        """Positive if the line cuts a chord, and zero if it is a tangent."""
        square, linear, constant = self.along(line)
        return linear**2 - 4 * square * constant

    def chord(self, line: Line) -> tuple[complex, complex]:
        """Its ends, the one further along the line first. Raises an error if the line cuts none."""
        square, linear, constant = self.along(line)
        if abs(square) < 1e-14:
            raise ValueError("the line meets the conic once at most")
        middle, half = -linear / (2 * square), math.sqrt(linear**2 - 4 * square * constant) / abs(2 * square)
        return line.point + (middle + half) * line.direction, line.point + (middle - half) * line.direction

    def polar(self, point: complex) -> Line:
        """The tangent at a point of the curve; for a point outside, the line through its two points of contact."""
        own = self.own(point)
        xx, yy, x, constant = self._own_coefficients()
        line = Line.of(xx * own.real + x / 2, yy * own.imag, x * own.real / 2 + constant)
        return Line(self.at(line.point), self.axis * line.direction)

    def tex(self) -> str:
        x, y = sum_tex((1, "x"), (-self.centre.real, "")), sum_tex((1, "y"), (-self.centre.imag, ""))
        x, y = (side if len(side) == 1 else f"({side})" for side in (x, y))
        if self.kind == CIRCLE:
            return f"{x}^2+{y}^2={number_tex(self.a**2)}"
        along, across = (x, y) if self.axis.real else (y, x)
        if self.kind == PARABOLA:
            return f"{across}^2={sum_tex((4 * self.c * (self.axis.real + self.axis.imag), along))}"
        first, second = _square_over(along, self.a**2), _square_over(across, self.b**2)
        return f"{first}{'-' if self.kind == HYPERBOLA else '+'}{second}=1"

    def _own_coefficients(self) -> tuple[float, float, float, float]:
        """Those of x², y², x and 1."""
        if self.kind == PARABOLA:
            return 0, 1, -4 * self.c, 0
        return self.a**-2, (-1 if self.kind == HYPERBOLA else 1) * self.b**-2, 0, -1


def _square_over(base: str, denominator: float) -> str:
    written = number_tex(denominator)
    return f"{base}^2" if written == "1" else rf"\frac{{{base}^2}}{{{written}}}"
