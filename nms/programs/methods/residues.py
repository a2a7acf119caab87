"""The remainder of a number too large to write out, such as a tower of powers."""

import math
import operator

import sympy

from nms.programs.refusals import require
from nms.tex.node import Node

_LARGE = 10**12
_RING = {"+": operator.add, "-": operator.sub, r"\cdot": operator.mul, r"\times": operator.mul}


def residue(node: Node, modulus: int) -> int:
    require(modulus < _LARGE)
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
    require(node.content in ("+", "^", "!", r"\cdot", r"\times") and node.children)
    first, *others = map(_capped, node.children)
    if node.content == "!":
        return min(math.factorial(min(first, 20)), _LARGE)
    (second,) = others
    return int(min(first ** min(second, 64) if node.content == "^" else _RING[node.content](first, second), _LARGE))
