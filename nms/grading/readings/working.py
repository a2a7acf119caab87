"""A result that is given with its working or its rounding, as in `x = 10/4 = 2.5` and `√13 ≈ 3.61`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from nms.grading.values.meanings import Estimate, Labelled, Meaning, Quantity, in_unit, number_of, same
from nms.reading.expressions import UnreadableError
from nms.reading.statements import spelling
from nms.tex.node import Node


class FalseWorkingError(UnreadableError):
    """Two sides that are said to be equal are not."""


def result_of(sides: Sequence[Node], is_rounded: bool, read: Callable[[Node], Meaning]) -> Meaning:
    """The last side, once the others agree with it. Those that cannot be checked, such as integrals, label it."""
    result, steps, unchecked = read(sides[-1]), [], set()
    for side in sides[:-1]:
        try:
            step = read(side)
        except UnreadableError:
            step = None
        if step is None or type(step) is not type(result) or _letters(step) != _letters(result):
            unchecked.add(spelling(side))
        else:
            steps.append(step)
    if not all(same(step, result) for step in steps) or (is_rounded and not steps):
        result = _rounded(sides[-1], result, steps, is_rounded)
    return Labelled(frozenset(unchecked), result) if unchecked else result


def _letters(meaning: Meaning) -> set[object]:
    return meaning.expression.free_symbols if isinstance(meaning, Quantity) else set()


def _rounded(side: Node, result: Meaning, steps: Sequence[Meaning], is_rounded: bool) -> Meaning:
    """Books write = before a rounded decimal too. They also cut digits off, and go on from rounded steps."""
    estimate = _estimate(side, result) if isinstance(result, Quantity) else None
    if not isinstance(result, Quantity) or estimate is None or not (is_rounded or estimate.place < 1):
        if steps:
            raise FalseWorkingError("The sides are not equal.")
        return result
    exact = [step for step in steps if isinstance(step, Quantity)]
    values = [number_of(in_unit(step, result.unit)) for step in exact]
    if any(value is None or abs(value - estimate.value) >= estimate.place for value in values):
        raise FalseWorkingError("The sides are not equal.")
    if not exact:
        return replace(result, estimate=estimate)
    return Quantity(exact[0].expression, exact[0].unit or result.unit, estimate._replace(stands_alone=False))


def _estimate(side: Node, result: Quantity) -> Estimate | None:
    """The place of its last digit, which a percent sign or a power of ten moves."""
    numbers = [node for node in side.walk() if node.attribute == "number"]
    is_decimal = len(numbers) == 1 or [number.content for number in numbers[1:2]] == ["10"]
    if not is_decimal or "\\" in numbers[0].content or (value := number_of(result.expression)) is None:
        return None
    if any(node.attribute in ("fraction", "root", "function", "constant") for node in side.walk()):
        return None
    digits = Fraction(numbers[0].content)
    scale = abs(value) / digits if digits else 1
    return Estimate(value, Fraction(scale) / 10 ** len(numbers[0].content.partition(".")[2]), stands_alone=True)
