"""Quick exact arithmetic on ints: the remainder of a tower of powers, and an expression's value at integers."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr, Symbol

from nms.programs.refusals import TooLarge, require
from nms.tex.node import Node

_LARGE = 10**12
_MAX_BITS = 20_000
_RING = {"+": operator.add, "-": operator.sub, r"\cdot": operator.mul, r"\times": operator.mul}


def residue(node: Node, modulus: int) -> int:
    require(modulus < _LARGE, TooLarge)
    if node.is_integer:
        return int(node.content) % modulus
    if node.content == "^":
        base, exponent = node.children
        if (times := _capped(exponent)) == _LARGE:  # Euler's theorem, in the form that needs no coprime base.
            cycle = int(sympy.totient(modulus))
            times = residue(exponent, cycle) + cycle * modulus.bit_length()
        return pow(residue(base, modulus), times, modulus)
    if node.content == "!" and _capped(*node.children) >= modulus:
        return 0
    require(node.content in _RING and len(node.children) == 2)
    return int(_RING[node.content](*(residue(child, modulus) for child in node.children)) % modulus)


def _capped(node: Node) -> int:
    """The value of sums, products and powers of whole numbers, or `_LARGE` if it is no less."""
    if node.is_integer:
        return min(int(node.content), _LARGE)
    if node.content == "!" and node.children and node.children[0].content != "!":
        return min(math.factorial(min(_capped(node.children[0]), 20)), _LARGE)
    require(node.content in ("+", "^", r"\cdot", r"\times") and len(node.children) == 2)
    first, second = map(_capped, node.children)
    return int(min(first ** min(second, 64) if node.content == "^" else _RING[node.content](first, second), _LARGE))


def _whole(number: Fraction | int, most: float = math.inf) -> int:
    require(number.denominator == 1)
    require(abs(number.numerator) <= most, TooLarge)
    return int(number)


def _power(base: Fraction | int, exponent: Fraction | int) -> Any:
    times = _whole(exponent, _MAX_BITS // max(abs(base.numerator), base.denominator).bit_length())
    return (base if times >= 0 else Fraction(base)) ** times


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Add": lambda *terms: sum(terms),
    "Mul": lambda *factors: math.prod(factors),
    "Pow": _power,
    "Abs": abs,
    "Mod": operator.mod,
    "floor": math.floor,
    "ceiling": math.ceil,
    "factorial": lambda number: math.factorial(_whole(number, 1_000)),
    "binomial": lambda top, bottom: math.comb(_whole(top, 5_000), _whole(bottom)),
    "gcd": lambda *numbers: math.gcd(*map(_whole, numbers)),
    "lcm": lambda *numbers: math.lcm(*map(_whole, numbers)),
}


def exact_function(expr: Expr, letters: tuple[Symbol, ...]) -> Callable[[Sequence[int]], Any]:
    """Its value is an int or a `Fraction`. Where it has none, it raises `ZeroDivisionError` or `ValueError`."""
    if expr in letters:
        return operator.itemgetter(letters.index(expr))
    if expr.is_Rational:
        value = expr.p if expr.q == 1 else Fraction(expr.p, expr.q)
        return lambda _: value
    require(type(expr).__name__ in _FUNCTIONS)
    function, parts = _FUNCTIONS[type(expr).__name__], [exact_function(part, letters) for part in expr.args]
    return lambda point: function(*[part(point) for part in parts])
