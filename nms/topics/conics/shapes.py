"""Points, lines, polygons and upright conics. A curve's `level` is zero at just its own points."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from nms.topics.conics.scalars import Scalar, cos, pick, sin, sinh, sqrt


@dataclass(frozen=True)
class Vec:
    """A point or a vector."""

    x: Scalar
    y: Scalar

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: Scalar) -> "Vec":
        return Vec(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: Scalar) -> "Vec":
        return Vec(self.x / divisor, self.y / divisor)

    def __abs__(self) -> Scalar:
        return sqrt(self.dot(self))

    def dot(self, other: "Vec") -> Scalar:
        return self.x * other.x + self.y * other.y

    def cross(self, other: "Vec") -> Scalar:
        return self.x * other.y - self.y * other.x

    @property
    def turned(self) -> "Vec":
        """By a right angle, anticlockwise."""
        return Vec(-self.y, self.x)


@dataclass(frozen=True)
class Line:
    """If it `has_ends`, they are `start` and `start + direction`."""

    start: Vec
    direction: Vec
    has_ends: bool = False

    def level(self, point: Vec) -> Scalar:
        return self.direction.cross(point - self.start)

    def at(self, steps: Scalar) -> Vec:
        return self.start + self.direction * steps

    def crossing(self, other: "Line") -> Vec:
        return self.at(other.level(self.start) / self.direction.cross(other.direction))


@dataclass(frozen=True)
class Central:
    """(x - h)²/p + (y - k)²/q = 1: a circle, an ellipse or a hyperbola."""

    centre: Vec
    p: Scalar
    q: Scalar

    @property
    def is_circle(self) -> bool:
        return bool(self.p == self.q)

    @cached_property
    def axis(self) -> Vec:
        """The unit vector along which the foci lie."""
        return Vec(pick(self.p - self.q, 1, 0), pick(self.p - self.q, 0, 1))

    @cached_property
    def major_square(self) -> Scalar:
        return pick(self.p - self.q, self.p, self.q)

    @cached_property
    def minor_square(self) -> Scalar:
        """Negative for a hyperbola."""
        return pick(self.p - self.q, self.q, self.p)

    @property
    def a(self) -> Scalar:
        return sqrt(self.major_square)

    @property
    def b(self) -> Scalar:
        return sqrt(abs(self.minor_square))

    @property
    def c(self) -> Scalar:
        return sqrt(self.major_square - self.minor_square)

    def bend(self, step: Vec) -> Scalar:
        """The quadratic part of the level."""
        return step.x * step.x / self.p + step.y * step.y / self.q

    def level(self, point: Vec) -> Scalar:
        return self.bend(point - self.centre) - 1

    def gradient(self, point: Vec) -> Vec:
        return Vec((point.x - self.centre.x) / self.p, (point.y - self.centre.y) / self.q) * 2

    def point(self, place: Scalar, branch: Scalar) -> Vec:
        height = pick(self.minor_square, sin(place), sinh(place))
        reach = pick(self.minor_square, cos(place), sqrt(1 + height * height)) * branch
        return self.centre + self.axis * (self.a * reach) + self.axis.turned * (self.b * height)


@dataclass(frozen=True)
class Parabola:
    """Its focus is `reach` steps from the vertex along `axis`, which is (1, 0) or (0, 1)."""

    vertex: Vec
    axis: Vec
    reach: Scalar

    def bend(self, step: Vec) -> Scalar:
        return self.axis.cross(step) * self.axis.cross(step)

    def level(self, point: Vec) -> Scalar:
        return self.bend(point - self.vertex) - 4 * self.reach * self.axis.dot(point - self.vertex)

    def gradient(self, point: Vec) -> Vec:
        return self.axis.turned * (2 * self.axis.cross(point - self.vertex)) - self.axis * (4 * self.reach)

    def point(self, place: Scalar) -> Vec:
        height = sinh(place)
        return self.vertex + (self.axis * (height * height) + self.axis.turned * (2 * height)) * self.reach


@dataclass(frozen=True)
class Implicit:
    """Any other curve."""

    level: Callable[[Vec], Scalar]


@dataclass(frozen=True)
class Polygon:
    corners: tuple[Vec, ...]

    @property
    def sides(self) -> list[tuple[Vec, Vec]]:
        return list(zip(self.corners, (*self.corners[1:], self.corners[0]), strict=True))

    @property
    def signed_area(self) -> Scalar:
        return sum(start.cross(end) for start, end in self.sides) / 2


Conic = Central | Parabola
AnyCurve = Line | Central | Parabola | Implicit


def quadratic_along(line: Line, conic: Conic) -> tuple[Scalar, Scalar, Scalar, Scalar]:
    """The conic's level along the line as a t² + b t + c, and then the discriminant."""
    a, b, c = conic.bend(line.direction), conic.gradient(line.start).dot(line.direction), conic.level(line.start)
    return a, b, c, b * b - 4 * a * c


def common_point(line: Line, conic: Conic, side: Scalar) -> Vec:
    """One of the two, by a formula that still gives the only one when the other is at infinity."""
    a, b, c, discriminant = quadratic_along(line, conic)
    root = side * sqrt(discriminant)
    return line.at(pick(side * b, 2 * c, root - b) / pick(side * b, -b - root, 2 * a))
