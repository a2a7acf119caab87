"""Exact arithmetic with one square root, which is all that the roots of a generated equation need."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.typeset import Rational


@dataclass(frozen=True)
class Surd:
    """`rational + multiple * sqrt(radicand)`. The radicand is square-free, and negative for a complex number."""

    rational: Rational
    multiple: Rational = 0
    radicand: int = 0

    def __add__(self, other: "Surd") -> "Surd":
        return Surd(self.rational + other.rational, self.multiple + other.multiple, self.radicand or other.radicand)

    def __mul__(self, other: "Surd") -> "Surd":
        radicand = self.radicand or other.radicand
        rational = self.rational * other.rational + self.multiple * other.multiple * radicand
        return Surd(rational, self.rational * other.multiple + self.multiple * other.rational, radicand)

    def __neg__(self) -> "Surd":
        return self * Surd(-1)

    def __abs__(self) -> "Surd":
        return -self if float(self) < 0 else self

    def __float__(self) -> float:
        return float(self.rational + self.multiple * abs(self.radicand) ** 0.5)

    def __str__(self) -> str:
        if not self.multiple:
            return tex.number(self.rational)
        symbol = tex.sqrt(abs(self.radicand)) * (self.radicand != -1) + "i" * (self.radicand < 0)
        if not self.rational:
            return tex.multiple(self.multiple, symbol)
        below = lcm(self.rational.denominator, self.multiple.denominator)
        return tex.quotient(tex.total(str(self.rational * below), tex.term(self.multiple * below, symbol)), below)

    @property
    def is_integer(self) -> bool:
        return not self.multiple and self.rational.denominator == 1

    def reciprocal(self) -> "Surd":
        norm = Fraction(self.rational**2 - self.multiple**2 * self.radicand)
        return Surd(self.rational / norm, -self.multiple / norm, self.radicand)


def quadratic_roots(a: int, b: int, c: int) -> list[Surd]:
    """By the quadratic formula, in ascending order. A repeated root comes once."""
    middle, discriminant = Fraction(-b, 2 * a), b * b - 4 * a * c
    if not discriminant:
        return [Surd(middle)]
    outside = tex.outside_root(abs(discriminant))
    reach, radicand = Fraction(outside, 2 * abs(a)), discriminant // outside**2
    return [Surd(middle + step) if radicand == 1 else Surd(middle, step, radicand) for step in (-reach, reach)]
