"""The conics that an equation with unknown letters stands for, and those of them that meet a condition."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise, product

from nms.topics.conics.conic import CIRCLE, ELLIPSE, HYPERBOLA, Conic
from nms.topics.conics.equations import Equation, Polynomial, added, letters_of, real_roots, value_of
from nms.topics.conics.roots import GRID, ZERO, roots_of, value_or_nan

Condition = Callable[[Conic], float]  # It holds where this ratio is 1.

# A member picked by this has no exact number of its own, so an exact result is one that all members share.
ARBITRARY = 2 / math.e


@dataclass
class Family:
    """Conics of one kind and direction, picked by up to two numbers in (0, 1). Two are the shape and the size."""

    freedom: int
    member: Callable[..., Conic]

    @classmethod
    def only(cls, conic: Conic) -> "Family":
        return cls(0, lambda: conic)

    @cached_property
    def example(self) -> Conic:
        return self.member(*[ARBITRARY] * self.freedom)

    @cached_property
    def samples(self) -> list[Conic | None]:
        """Its members along `GRID`, where there are any."""
        return [_member_or_none(self, place) for place in GRID]

    def meeting(self, condition: Condition) -> list["Family"]:
        """The parts of this family that meet a condition."""
        if abs(value_or_nan(condition, self.example) - 1) < ZERO:
            return [self]
        if self.freedom == 1:
            return [Family.only(self.member(place)) for place in self._roots(condition)]
        degree = _degree(condition, self.example) if self.freedom else None
        if degree == 0:
            return [Family(1, partial(self.member, shape)) for shape in self._roots(condition)]
        return [] if degree is None else self._sized(condition, degree)

    def _roots(self, condition: Condition) -> list[float]:
        size = [ARBITRARY] * (self.freedom - 1)
        on_grid = [value_or_nan(condition, conic) - 1 if conic else math.nan for conic in self.samples]
        return roots_of(partial(value_or_nan, lambda place: condition(self.member(place, *size)) - 1), on_grid)

    def _sized(self, condition: Condition, degree: int) -> list["Family"]:
        """A condition that grows with a power of the size gives each shape its size."""

        def member(shape: float) -> Conic:
            conic = self.member(shape, ARBITRARY)
            if not (ratio := condition(conic)) > 0:
                raise ValueError("no size fits this shape")
            return conic.scaled(ratio ** (-1 / degree))

        family = Family(1, member)
        if example := _member_or_none(family, ARBITRARY) or next(filter(None, family.samples), None):
            family.example = example  # The arbitrary shape may have no size.
            return [family]
        return []


def standard_central() -> list[Family]:
    return [_central(kind, axis) for kind in (ELLIPSE, HYPERBOLA) for axis in (1, 1j)]


def standard_parabolas() -> list[Family]:
    return [Family(1, partial(_parabola, axis)) for axis in (1, 1j, -1, -1j)]


def families_of(equation: Equation, positives: Sequence[Polynomial]) -> list[Family]:
    """One letter may stand anywhere. Two must be the free coefficients of a conic about the origin."""
    positives = restrictions_on(equation, positives)
    if len(equation.letters) == 1:
        return list(_one_letter(equation, positives))
    if len(equation.letters) > 2 or any(equation.coefficients[2:4]):
        return []
    forms = {}
    for numbers in product((1.7, 0.6, -1.3), (1.1, 0.3, 2.3, -0.7)):
        values = dict(zip(equation.letters, numbers, strict=True))
        with suppress(ArithmeticError, ValueError):
            if allows(positives, values) and (conic := equation.conic(values)).kind != CIRCLE:
                forms[conic.kind, conic.axis] = _central(conic.kind, conic.axis)
    return list(forms.values())


def restrictions_on(equation: Equation, positives: Sequence[Polynomial]) -> list[Polynomial]:
    return [positive for positive in positives if letters_of(positive) <= set(equation.letters)]


def allows(positives: Sequence[Polynomial], values: dict[str, float]) -> bool:
    return all(value_of(positive, values) > ZERO for positive in positives)


def turning_points(equation: Equation, positives: Sequence[Polynomial]) -> list[float]:
    """The values of an equation's one letter at which its kind or direction may change."""
    xx, yy, *_ = equation.coefficients
    return real_roots([*equation.coefficients, added(xx, yy, -1), equation.denominator, *positives])


def between(low: float, high: float, place: float) -> float:
    """The unit interval stretched over any other."""
    if math.isinf(low) and math.isinf(high):
        return 2 * math.tan(math.pi * (place - 0.5))
    if math.isinf(low) or math.isinf(high):
        return high - _size(place) if math.isinf(low) else low + _size(place)
    return low + (high - low) * place


def _one_letter(equation: Equation, positives: Sequence[Polynomial]) -> Iterator[Family]:
    (letter,) = equation.letters

    def member(low: float, high: float, place: float) -> Conic:
        value = between(low, high, place)
        return equation.conic({letter: value})._replace(parameter=value)

    for low, high in pairwise([-math.inf, *turning_points(equation, positives), math.inf]):
        family = Family(1, partial(member, low, high))
        if _member_or_none(family, ARBITRARY) and allows(positives, {letter: family.example.parameter}):
            yield family


def _central(kind: str, axis: complex) -> Family:
    def member(shape: float, size: float) -> Conic:
        a = _size(size)
        return Conic.central(kind, axis, a, a * (shape if kind == ELLIPSE else shape / (1 - shape)))

    return Family(2, member)


def _parabola(axis: complex, size: float) -> Conic:
    return Conic.parabola(axis * _size(size))


def _size(place: float) -> float:
    return 3 * place / (1 - place)


def _member_or_none(family: Family, place: float) -> Conic | None:
    try:
        return family.member(place, *[ARBITRARY] * (family.freedom - 1))
    except (ArithmeticError, ValueError):
        return None


def _degree(condition: Condition, conic: Conic) -> int | None:
    """The power of the conic's size that a condition grows with, if there is one."""
    small, large = value_or_nan(condition, conic), value_or_nan(condition, conic.scaled(3))
    return next((power for power in range(-2, 3) if small and math.isclose(large, small * 3.0**power)), None)
