"""Random choices of numbers, letters and formula shapes that are the same on every Python version."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from random import Random
from typing import TypeVar

from nms.topics.phrasing import typeset
from nms.topics.phrasing.typeset import Rational, Sign

Item = TypeVar("Item")


class Draw:
    """A seeded stream of choices.

    All of them come from `Random.random`, the only method whose sequence Python promises to keep.
    """

    def __init__(self, seed: str) -> None:
        self._uniform = Random(seed).random

    def chance(self, probability: float = 0.5) -> bool:
        return self._uniform() < probability

    def integer(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + int(self._uniform() * (high - low + 1))

    def nonzero(self, limit: int) -> int:
        return self.choice((-1, 1)) * self.integer(1, limit)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self._uniform() * len(items))]

    def usually(self, favourites: Sequence[Item], other: Item) -> Item:
        """Exercises keep returning to a few classic values, which a small model can learn first."""
        return self.choice(favourites) if self.chance(0.7) else other

    def sample(self, items: Sequence[Item], size: int) -> list[Item]:
        pool = list(items)
        return [pool.pop(self.integer(0, len(pool) - 1)) for _ in range(size)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))

    def ascending(self, low: int, high: int, size: int) -> list[int]:
        """Distinct integers, in order."""
        return sorted(self.sample(range(low, high + 1), size))

    def coprime(self, limit: int) -> tuple[int, int]:
        first, second = self.integer(1, limit), self.integer(1, limit)
        common = gcd(first, second)
        return first // common, second // common

    def proper_fraction(self, largest_denominator: int) -> Fraction:
        denominator = self.integer(2, largest_denominator)
        return Fraction(self.integer(1, denominator - 1), denominator)

    def variable(self) -> str:
        return self.choice("xxxxxttu")

    def two_variables(self) -> list[str]:
        return list(self.choice(("xy", "xy", "ab", "mn", "st", "uv")))

    def parameter(self) -> str:
        return self.choice("amkbp")

    def function(self) -> str:
        return self.choice("fffgghF")

    def sign(self) -> Sign:
        return Sign(less=self.chance(), strict=self.chance())

    def total(self, *terms: str) -> str:
        """A sum whose terms are sometimes reversed, unless that would put a minus sign first."""
        present = [term for term in terms if term != "0"]
        if present and not present[-1].startswith("-") and self.chance(0.3):
            present.reverse()
        return typeset.total(*present)

    def polynomial(self, coefficients: Sequence[Rational], variable: str) -> str:
        return self.total(*typeset.monomials(coefficients, variable))

    def equation(self, left: str, right: Rational | str) -> str:
        right = typeset.number(right)
        return f"{right}={left}" if right != "0" and self.chance(0.1) else f"{left}={right}"

    def inequality(self, left: str, sign: Sign, right: Rational | str) -> str:
        right = typeset.number(right)
        if right != "0" and self.chance(0.15):
            return f"{right}{sign.flipped}{left}"
        return f"{left}{sign}{right}"

    def bounds(self, variable: str, low: Rational | str, high: Rational | str, brackets: str) -> str:
        """That a variable lies in an interval, as a membership or as a chain of inequalities."""
        if self.chance():
            return rf"{variable}\in {typeset.sized(typeset.interval(low, high, brackets))}"
        return typeset.chain(low, variable, high, brackets)

    def quadratic_sides(self, lead: int, first: int, second: int, variable: str) -> tuple[str, str]:
        """Two sides whose difference is lead * (variable - first) * (variable - second)."""
        linear, constant = -lead * (first + second), lead * first * second
        shape = self.choice(("expanded", "expanded", "factored", "constant apart", "spread", "spread"))
        if shape == "factored":
            # A bare variable goes first: x(x-1), never (x-1)x.
            factors = [typeset.factor(root, variable) for root in sorted((first, second), key=abs)]
            return typeset.term(lead, "".join(factors)), "0"
        if shape == "constant apart":
            return typeset.polynomial([lead, linear, 0], variable), str(-constant)
        if shape == "spread" and linear != 0:
            slope, lift = self.nonzero(3), self.nonzero(5)
            left = self.polynomial([lead, linear + slope, constant + lift], variable)
            return left, self.polynomial([slope, lift], variable)
        return self.polynomial([lead, linear, constant], variable), "0"
