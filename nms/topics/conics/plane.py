"""Points and lines. A point or a vector is a complex number."""

import cmath
import math
from typing import NamedTuple

from nms.topics.conics.exact import fraction_of, number_tex, sum_tex
from nms.topics.conics.roots import ZERO


def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def slope(direction: complex) -> float:
    return direction.imag / direction.real


def inclination(direction: complex) -> float:
    return cmath.phase(direction) % math.pi


def angle(first: complex, vertex: complex, last: complex) -> float:
    return abs(cmath.phase((first - vertex) / (last - vertex)))


def area(first: complex, second: complex, third: complex) -> float:
    return abs(cross(second - first, third - first)) / 2


def perimeter(first: complex, second: complex, third: complex) -> float:
    return abs(first - second) + abs(second - third) + abs(third - first)


class Line(NamedTuple):
    point: complex
    direction: complex

    @classmethod
    def of(cls, x: float, y: float, constant: float) -> "Line":
        """The line with these coefficients, whose sum is zero."""
        return cls(-constant * complex(x, y) / (x * x + y * y), complex(y, -x))

    def foot(self, point: complex) -> complex:
        return self.point + self.direction * ((point - self.point) / self.direction).real

    def distance(self, point: complex) -> float:
        return abs(cross(self.direction, point - self.point)) / abs(self.direction)

    def meet(self, other: "Line") -> complex:
        share = cross(other.point - self.point, other.direction) / cross(self.direction, other.direction)
        return self.point + share * self.direction

    def tex(self) -> str:
        if abs(self.direction.real) < ZERO * abs(self.direction):
            return f"x={number_tex(self.point.real)}"
        rise = slope(self.direction)
        height = self.point.imag - rise * self.point.real
        exact_rise, exact_height = fraction_of(rise), fraction_of(height)
        if exact_rise and exact_height and exact_rise.denominator > 1:
            factor = math.copysign(math.lcm(exact_rise.denominator, exact_height.denominator), rise)
            return sum_tex((rise * factor, "x"), (-factor, "y"), (height * factor, "")) + "=0"
        return "y=" + sum_tex((rise, "x"), (height, ""))


X_AXIS, Y_AXIS = Line(0, 1), Line(0, 1j)
