"""TeX for numbers, polynomials, sets and intervals, each in its one canonical spelling."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

Rational = int | Fraction

REALS = r"\mathbb{R}"
BRACKETS = ("()", "[]", "[)", "(]")


class Sign(NamedTuple):
    """One of the four inequality signs."""

    less: bool
    strict: bool

    def __str__(self) -> str:
        if self.strict:
            return "<" if self.less else ">"
        return r"\le " if self.less else r"\ge "

    @property
    def flipped(self) -> "Sign":
        """The sign after swapping the sides, or after multiplying both by a negative number."""
        return Sign(not self.less, self.strict)

    @property
    def negated(self) -> "Sign":
        return Sign(not self.less, not self.strict)

    def divided_by(self, divisor: Rational) -> "Sign":
        return self if divisor > 0 else self.flipped


def fraction(numerator: int | str, denominator: int | str) -> str:
    return rf"\frac{{{numerator}}}{{{denominator}}}"


def over(numerator: int, denominator: str) -> str:
    """A fraction with its sign in front."""
    return term(1 if numerator > 0 else -1, fraction(abs(numerator), denominator))


def number(value: Rational | str) -> str:
    """A rational in lowest terms. What is already TeX passes through."""
    return value if isinstance(value, str) else multiple(value, "")


def multiple(coefficient: Rational, symbol: str) -> str:
    r"""A multiple with the symbol in its numerator, as in -\frac{2\pi}{3}."""
    if coefficient == 0:
        return "0"
    size = abs(coefficient.numerator)
    numerator = symbol if size == 1 and symbol else f"{size}{symbol}"
    body = numerator if coefficient.denominator == 1 else fraction(numerator, coefficient.denominator)
    return f"-{body}" if coefficient.numerator < 0 else body


def pi_times(coefficient: Rational) -> str:
    return multiple(coefficient, r"\pi")


def root(square: Rational, sign: int = 1) -> str:
    """A signed square root, with a square-free radicand and a rational denominator."""
    whole = square.numerator * square.denominator
    if whole == 0:
        return "0"
    outside = outside_root(whole)
    radicand = whole // outside**2
    coefficient = Fraction(outside if sign > 0 else -outside, square.denominator)
    return multiple(coefficient, "" if radicand == 1 else sqrt(radicand))


def outside_root(whole: int) -> int:
    """The largest factor that comes out of a positive number's square root: 2 for 12."""
    return next(size for size in range(isqrt(whole), 0, -1) if whole % size**2 == 0)


def sqrt(radicand: int | str) -> str:
    return rf"\sqrt{{{radicand}}}"


def power(base: int | str, exponent: int | str) -> str:
    return str(base) if exponent == 1 else f"{base}^{{{exponent}}}"


def exponential(base: Rational, exponent: str) -> str:
    return power(number(base) if base > 1 else parentheses(number(base)), exponent)


def indexed(letter: str, index: int | str) -> str:
    return f"{letter}_{{{index}}}"


def sized(delimited: str) -> str:
    """Brackets that grow around a fraction. Only questions use them, so that answers stay short."""
    if r"\frac" not in delimited:
        return delimited
    return rf"\left{delimited[:-1]}\right{delimited[-1]}"


def parentheses(inside: str) -> str:
    return sized(f"({inside})")


def term(coefficient: Rational, symbol: str) -> str:
    r"""A multiple with the symbol after its coefficient, as in -\frac{2}{3}x."""
    if coefficient == 0:
        return "0"
    if symbol and coefficient in (1, -1):
        return symbol if coefficient == 1 else f"-{symbol}"
    return number(coefficient) + symbol


def total(*terms: str) -> str:
    signed = (term if term.startswith("-") else f"+{term}" for term in terms if term != "0")
    return "".join(signed).removeprefix("+") or "0"


def monomials(coefficients: Sequence[Rational], variable: str) -> list[str]:
    """The terms for coefficients that are listed from the highest degree down."""
    degrees = range(len(coefficients) - 1, -1, -1)
    return [
        term(coefficient, power(variable, degree) if degree else "")
        for coefficient, degree in zip(coefficients, degrees, strict=True)
    ]


def polynomial(coefficients: Sequence[Rational], variable: str) -> str:
    return total(*monomials(coefficients, variable))


def shifted(variable: str, shift: int) -> str:
    return total(variable, str(shift))


def factor(zero: int, variable: str) -> str:
    return f"({shifted(variable, -zero)})" if zero else variable


def quotient(numerator: str, denominator: int) -> str:
    return numerator if denominator == 1 else fraction(numerator, denominator)


def pair(first: Rational | str, second: Rational | str) -> str:
    return f"({number(first)},{number(second)})"


def braces(inside: str) -> str:
    return rf"\{{{inside}\}}"


def finite_set(members: Iterable[Rational]) -> str:
    listed = ",".join(number(member) for member in sorted(set(members)))
    return braces(listed) if listed else r"\varnothing"


def interval(low: Rational | str, high: Rational | str, brackets: str) -> str:
    return f"{brackets[0]}{number(low)},{number(high)}{brackets[1]}"


def between(low: Rational | str, high: Rational | str, with_low: bool, with_high: bool) -> str:
    return interval(low, high, ("[" if with_low else "(") + ("]" if with_high else ")"))


def chain(low: Rational | str, variable: str, high: Rational | str, brackets: str) -> str:
    """An interval as a double inequality."""
    above, below = Sign(True, brackets[0] == "("), Sign(True, brackets[1] == ")")
    return f"{number(low)}{above}{variable}{below}{number(high)}"


def ray(sign: Sign, bound: Rational | str) -> str:
    """The solutions of `x sign bound`."""
    if sign.less:
        return interval(r"-\infty", bound, "()" if sign.strict else "(]")
    return interval(bound, r"+\infty", "()" if sign.strict else "[)")


def union(*parts: str) -> str:
    return r"\cup".join(parts)


def outside(low: Rational | str, high: Rational | str, brackets: str) -> str:
    """The real numbers that are not in an interval."""
    return union(ray(Sign(True, brackets[0] == "["), low), ray(Sign(False, brackets[1] == "]"), high))


def by_sign(sign: Sign, low: Rational | str, high: Rational | str) -> str:
    """The solutions of `(x - low)(x - high) sign 0`."""
    if sign.less:
        return interval(low, high, "()" if sign.strict else "[]")
    return outside(low, high, "[]" if sign.strict else "()")


def cases(*rows: str) -> str:
    return r"\begin{cases}" + r"\\ ".join(rows) + r"\end{cases}"
