"""An equation in x and y, as coefficients that are polynomials in its other letters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import prod
from typing import NamedTuple

import numpy as np

from nms.reading.expressions import UnreadableError, is_name, spelling
from nms.tex.node import Node
from nms.topics.conics.conic import Conic
from nms.topics.conics.formulas import constant_of
from nms.topics.conics.plane import Line

Monomial = tuple[str, ...]  # Its letters in order, each as often as its power.
Polynomial = dict[Monomial, float]

MAX_TERMS = 40
MAX_DEGREE = 10
_TERMS = (("x", "x"), ("y", "y"), ("x",), ("y",), ())
_ONE: Polynomial = {(): 1.0}


class Equation(NamedTuple):
    coefficients: tuple[Polynomial, ...]  # Of x², y², x, y and 1, with the sum equal to zero.
    denominator: Polynomial  # What was cleared from it.
    letters: tuple[str, ...]

    @property
    def is_linear(self) -> bool:
        return not any(self.coefficients[:2])

    def at(self, values: Mapping[str, float]) -> list[float]:
        if not value_of(self.denominator, values):
            raise ZeroDivisionError
        return [value_of(coefficient, values) for coefficient in self.coefficients]

    def conic(self, values: Mapping[str, float]) -> Conic:
        return Conic.of(*self.at(values))

    def line(self, values: Mapping[str, float]) -> Line:
        return Line.of(*self.at(values)[2:])


def read_equation(relation: Node) -> Equation:
    """A line or a conic with no xy term. `±` is read as `+`."""
    numerator, denominator = read_difference(relation)
    coefficients: dict[Monomial, Polynomial] = {term: {} for term in _TERMS}
    for monomial, factor in numerator.items():
        term = tuple(letter for letter in monomial if letter in ("x", "y"))
        if term not in coefficients:
            raise UnreadableError("The equation is of no line and of no conic along the axes.")
        coefficients[term][tuple(letter for letter in monomial if letter not in term)] = factor
    if not letters_of(numerator) & {"x", "y"} or letters_of(denominator) & {"x", "y"}:
        raise UnreadableError("The equation is no polynomial in x and y.")
    return Equation(tuple(coefficients.values()), denominator, tuple(sorted(letters_of(numerator) - {"x", "y"})))


def read_difference(relation: Node) -> tuple[Polynomial, Polynomial]:
    """The left side less the right, as a numerator and a denominator."""
    return _quotient(Node("operator", "-", children=relation.children))


def letters_of(polynomial: Polynomial) -> set[str]:
    return {letter for monomial in polynomial for letter in monomial}


def value_of(polynomial: Polynomial, values: Mapping[str, float]) -> float:
    return sum([prod(map(values.__getitem__, monomial), start=factor) for monomial, factor in polynomial.items()])


def real_roots(polynomials: Iterable[Polynomial]) -> list[float]:
    """The distinct real roots of polynomials in one letter, in order."""
    found: list[float] = []
    for polynomial in polynomials:
        by_power = {len(monomial): factor for monomial, factor in polynomial.items()}
        if degree := max(by_power, default=0):
            roots = np.roots([by_power.get(power, 0) for power in range(degree, -1, -1)])
            # Rounding splits a double root into two, evenly about the true one.
            means = (roots[abs(roots - root) < 1e-5].mean() for root in roots)
            found += [round(float(mean.real), 13) for mean in means if abs(mean.imag) < 1e-9]
    found.sort()
    return [root for index, root in enumerate(found) if not index or root - found[index - 1] > 1e-7]


def added(first: Polynomial, second: Polynomial, sign: float = 1) -> Polynomial:
    total = {monomial: first.get(monomial, 0) + sign * second.get(monomial, 0) for monomial in first | second}
    return {monomial: factor for monomial, factor in total.items() if abs(factor) > 1e-13}


def multiplied(first: Polynomial, second: Polynomial) -> Polynomial:
    product: Polynomial = defaultdict(float)
    for left, left_factor in first.items():
        for right, right_factor in second.items():
            product[tuple(sorted(left + right))] += left_factor * right_factor
    if len(product) > MAX_TERMS or any(
        len(term) > MAX_DEGREE or not abs(size) < 1e30 for term, size in product.items()
    ):
        raise UnreadableError("The equation is too large.")
    return dict(product)


def _quotient(node: Node) -> tuple[Polynomial, Polynomial]:
    if is_name(node) and node.attribute != "application":
        return {(spelling(node),): 1.0}, _ONE
    if not any(part.attribute == "variable" for part in node.walk()):
        return {(): constant_of(node)}, _ONE
    if node.content == "^" and node.children[1].content in ("1", "2", "3", "4"):
        top, bottom = base_top, base_bottom = _quotient(node.children[0])
        for _ in range(1, int(node.children[1].content)):
            top, bottom = multiplied(top, base_top), multiplied(bottom, base_bottom)
        return top, bottom
    match node.content, [_quotient(child) for child in node.children]:
        case "+" | r"\pm" | "-", [(top, bottom)]:
            return added({}, top, -1 if node.content == "-" else 1), bottom
        case "+" | r"\pm" | "-", [(top, bottom), (other_top, other_bottom)]:
            if bottom != other_bottom:
                top, other_top = multiplied(top, other_bottom), multiplied(other_top, bottom)
                bottom = multiplied(bottom, other_bottom)
            return added(top, other_top, -1 if node.content == "-" else 1), bottom
        case r"\cdot" | r"\times", [(top, bottom), (other_top, other_bottom)]:
            return multiplied(top, other_top), multiplied(bottom, other_bottom)
        case r"\frac" | "/", [(top, bottom), (other_top, other_bottom)]:
            return multiplied(top, other_bottom), multiplied(bottom, other_top)
    raise UnreadableError(f"{node.content} has no place in a polynomial.")
