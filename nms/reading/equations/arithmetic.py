"""Arithmetic as a tree: its exact value, and how it is written."""

import math
import operator
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from nms.errors import NMSError
from nms.reading.numerals import write_number

OPERATORS = ("+", "-", "*", "/", "^")
# About 1,200 digits. It keeps every step prompt.
MAX_BITS = 4096

Value = Fraction | float


class Number(NamedTuple):
    value: Fraction
    spelling: str

    @classmethod
    def of(cls, value: Fraction | int) -> "Number":
        return cls(Fraction(value), write_number(Fraction(value)))


class Unknown(NamedTuple):
    name: str


class Operation(NamedTuple):
    sign: str
    left: "Tree"
    right: "Tree"


Tree = Number | Unknown | Operation

_FUNCTIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_TIGHTNESS = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_PRINTED = {"+": " + ", "-": " - ", "*": " × ", "/": " ÷ ", "^": "^"}


def bits_of(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def unknowns_in(tree: Tree) -> Iterator[str]:
    """One name for each occurrence."""
    if isinstance(tree, Unknown):
        yield tree.name
    elif isinstance(tree, Operation):
        yield from unknowns_in(tree.left)
        yield from unknowns_in(tree.right)


def evaluate(tree: Tree, unknown: Value | None = None) -> Value:
    """Exact, but for a root that is irrational."""
    if isinstance(tree, Number):
        return _bounded(tree.value)
    if isinstance(tree, Unknown):
        if unknown is None:
            raise NMSError(f"{tree.name} has no value")
        return unknown
    left, right = evaluate(tree.left, unknown), evaluate(tree.right, unknown)
    try:
        return _bounded(_power(left, right) if tree.sign == "^" else _FUNCTIONS[tree.sign](left, right))
    except ZeroDivisionError as error:
        raise NMSError("it divides by zero") from error
    except OverflowError as error:
        raise NMSError("a number in it is too large") from error


def write_tree(tree: Tree) -> str:
    """Ordinary notation, with only the brackets that are needed."""
    if not isinstance(tree, Operation):
        return tree.spelling if isinstance(tree, Number) else tree.name
    own = _TIGHTNESS[tree.sign]
    left = _operand(tree.left, own + (tree.sign == "^"))
    return left + _PRINTED[tree.sign] + _operand(tree.right, own + 1)


def _operand(tree: Tree, tightness: int) -> str:
    written = write_tree(tree)
    is_loose = _TIGHTNESS[tree.sign] < tightness if isinstance(tree, Operation) else "/" in written or "-" in written
    return f"({written})" if is_loose else written


def _bounded(value: Value) -> Value:
    is_too_large = bits_of(value) > MAX_BITS if isinstance(value, Fraction) else not math.isfinite(value)
    if is_too_large:
        raise NMSError("a number in it is too large")
    return value


def _power(base: Value, exponent: Value) -> Value:
    if base == exponent == 0:
        raise NMSError("0^0 has no value")
    if base < 0 and not (isinstance(exponent, Fraction) and exponent.denominator % 2):
        raise NMSError("it takes a root of a negative number")
    if base < 0:
        return (-1 if Fraction(exponent).numerator % 2 else 1) * _power(-base, exponent)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        if (bits_of(base) - 1) * abs(exponent) > MAX_BITS:
            raise OverflowError
        top, bottom = (_whole_root(part, exponent.denominator) for part in base.as_integer_ratio())
        if top is not None and bottom is not None:
            return Fraction(top, bottom) ** exponent.numerator
    return float(float(base) ** float(exponent))


def _whole_root(number: int, degree: int) -> int | None:
    if number < 2 or degree == 1:
        return number
    if degree > number.bit_length():
        return None
    root = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == number else None
