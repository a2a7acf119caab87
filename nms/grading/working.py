"""A result that is given with its working or its rounding, as in `x = 10/4 = 2.5` and `√13 ≈ 3.61`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from nms.algebra.expressions import UnreadableError
from nms.grading.meanings import Estimate, Meaning, Quantity, in_unit, number_of, same
from nms.grading.units import quantity
from nms.tex.node import Node


class FalseWorkingError(UnreadableError):
    """Two sides that are said to be equal are not."""


def result_of(sides: Sequence[Node], is_rounded: bool, read: Callable[[Node], Meaning]) -> Meaning:
    """The last side, once the others agree with it. Those in other letters cannot be checked, and are passed over."""
    result, earlier = read(sides[-1]), []
    for side in sides[:-1]:
        with suppress(UnreadableError):
            earlier.append(read(side))
    if not isinstance(result, Quantity):
        return result
    letters = result.expression.free_symbols
    steps = [each for each in earlier if isinstance(each, Quantity) and each.expression.free_symbols == letters]
    if all(same(step, result) for step in steps) and not (is_rounded and not steps):
        return result
    if (estimate := _estimate(sides[-1], result)) is None:
        if steps:
            raise FalseWorkingError("The sides are not equal.")
        return result
    # Books cut digits off as well as round them, and go on from rounded steps.
    values = [number_of(in_unit(step, result.unit)) for step in steps]
    if any(value is None or abs(value - estimate.value) >= estimate.place for value in values):
        raise FalseWorkingError("The sides are not equal.")
    if not steps:
        return replace(result, estimate=estimate)
    return Quantity(steps[0].expression, steps[0].unit or result.unit, estimate._replace(stands_alone=False))


def _estimate(side: Node, result: Quantity) -> Estimate | None:
    """The place of its last digit, which a percent sign or a power of ten moves."""
    numbers = [node for node in side.walk() if node.attribute == "number"]
    if not numbers or (value := number_of(result.expression)) is None or "\\" in numbers[0].content:
        return None
    if any(node.attribute in ("fraction", "root", "function", "constant") or node.content == "/" for node in side.walk()):
        return None
    digits = Fraction(numbers[0].content)
    scale = abs(number_of(quantity(side).expression) or 0) / digits if digits else 1
    return Estimate(value, Fraction(scale) / 10 ** len(numbers[0].content.partition(".")[2]), stands_alone=True)
