"""Converts between units exactly, with Pint."""

import threading
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import sympy
from sympy import Expr

from nms.reading.expressions import difference, product, radians

_FURTHER = ("dollar = [dollars]", "cent = dollar / 100", "yuan = [yuans]", "jiao = yuan / 10", "jin = 500 * gram")
_ONE_AT_A_TIME = threading.Lock()  # A registry fills its caches as it works.


def converted(value: Expr, unit: str, into: str) -> Expr | None:
    """None if the two do not measure the same thing."""
    if unit == into:
        return value
    if {unit, into} == {"°", "rad"}:  # Pint's pi is a decimal.
        return radians(value) if unit == "°" else product(value, 180 / sympy.pi)
    if (line := _line_between(unit, into)) is None:
        return None
    scale, offset = (sympy.Rational(number.numerator, number.denominator) for number in line)
    return difference(product(value, scale), -offset) if offset else product(value, scale)


@lru_cache(maxsize=1024)
def _line_between(unit: str, into: str) -> tuple[Fraction, Fraction] | None:
    """The scale, and the offset that temperatures have."""
    with _ONE_AT_A_TIME:
        registry = _registry()
        try:
            if registry.Unit(unit).dimensionless:  # Such as a count or a turn, which are no multiples of each other.
                return None
            zero, one = (Fraction(registry.Quantity(Fraction(size), unit).to(into).magnitude) for size in (0, 1))
        except Exception:  # Its parser raises errors of many kinds for words that are no units.
            return None
    return one - zero, zero


@cache
def _registry() -> Any:
    import pint  # It takes a moment, and most answers have no two units.

    registry: Any = pint.UnitRegistry(non_int_type=Fraction, on_redefinition="ignore")
    for definition in _FURTHER:
        registry.define(definition)
    return registry
