"""Geometry is written once, for any scalar: an exact SymPy number, a float, or a step on a tape that NumPy replays."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from nms.programs.work import spend

Scalar = Any
Floats = NDArray[np.float64]


class Tape:
    """A computation on unknowns, recorded without repeats, to be run on many rows of values at once."""

    def __init__(self) -> None:
        self.slots: list[Any] = []
        self.steps: list[tuple[int, Callable[..., Any], list[int]]] = []
        self._recorded: dict[tuple[Any, ...], Traced] = {}

    def unknown(self) -> "Traced":
        self.slots.append(None)
        return Traced(self, len(self.slots) - 1)

    def slot_of(self, scalar: Scalar) -> int:
        if isinstance(scalar, Traced):
            return scalar.slot
        self.slots.append(np.array(float(scalar)))
        return len(self.slots) - 1

    def record(self, function: Callable[..., Any], *operands: Scalar) -> "Traced":
        if (key := (function, *operands)) not in self._recorded:
            self._recorded[key] = self.unknown()
            self.steps.append((self._recorded[key].slot, function, [self.slot_of(each) for each in operands]))
        return self._recorded[key]

    def compiled(self, inputs: Sequence["Traced"], outputs: Sequence[Scalar]) -> Callable[[Floats], Floats]:
        """(inputs, rows) -> (outputs, rows), by those steps alone that the outputs need."""
        wanted = [self.slot_of(each) for each in outputs]
        needed, steps = set(wanted), []
        for step in reversed(self.steps):
            if step[0] in needed:
                needed.update(step[2])
                steps.append(step)
        steps.reverse()

        def run(columns: Floats) -> Floats:
            spend(5 + len(steps) * (400 + columns.shape[1]) // 4000)
            slots = self.slots.copy()
            for unknown, column in zip(inputs, columns, strict=True):
                slots[unknown.slot] = column
            for slot, function, operands in steps:
                slots[slot] = function(*[slots[each] for each in operands])
            results = np.empty((len(wanted), columns.shape[1]))
            for row, slot in enumerate(wanted):
                results[row] = slots[slot]
            return results

        return run


class Traced:
    __array_ufunc__ = None  # So that a NumPy float on the left defers to this class.

    def __init__(self, tape: Tape, slot: int) -> None:
        self.tape, self.slot = tape, slot

    def __add__(self, other: Scalar) -> Scalar:
        return self if other == 0 else self.tape.record(np.add, self, other)

    def __sub__(self, other: Scalar) -> Scalar:
        return self if other == 0 else np.float64(0) if other is self else self.tape.record(np.subtract, self, other)

    def __rsub__(self, other: Scalar) -> Scalar:
        return self.tape.record(np.subtract, other, self)

    def __mul__(self, other: Scalar) -> Scalar:
        return self if other == 1 else np.float64(0) if other == 0 else self.tape.record(np.multiply, self, other)

    def __truediv__(self, other: Scalar) -> Scalar:
        return self if other == 1 else self.tape.record(np.divide, self, other)

    def __rtruediv__(self, other: Scalar) -> Scalar:
        return np.float64(0) if other == 0 else self.tape.record(np.divide, other, self)

    def __neg__(self) -> Scalar:
        return self.tape.record(np.negative, self)

    def __abs__(self) -> Scalar:
        return self.tape.record(np.abs, self)

    __radd__, __rmul__ = __add__, __mul__


def _for_any_scalar(numeric: Callable[..., Any], exact: Callable[..., Any]) -> Callable[..., Scalar]:
    def apply(*operands: Scalar) -> Scalar:
        for operand in operands:
            if isinstance(operand, Traced):
                return operand.tape.record(numeric, *operands)
        return exact(*operands) if isinstance(operands[0], sympy.Basic) else np.float64(numeric(*operands))

    return apply


def exact_sign(number: sympy.Expr) -> int | None:
    """None if it has letters, or is no real number."""
    if not number.is_Rational:
        number = number.evalf(30, chop=True) if number.is_number else sympy.nan
    return (1 if number > 0 else -1 if number < 0 else 0) if number.is_Rational or number.is_Float else None


def _exact_pick(test: sympy.Expr, positive: Scalar, otherwise: Scalar) -> Scalar:
    if (sign := exact_sign(test)) is not None:
        return sympy.sympify(positive if sign > 0 else otherwise)
    if test.is_extended_nonnegative:  # Zero only by coincidence.
        return sympy.sympify(positive)
    return otherwise + sympy.Heaviside(test, 0, evaluate=False) * (positive - otherwise)


_pick = _for_any_scalar(lambda test, positive, otherwise: np.where(test > 0, positive, otherwise), _exact_pick)


def pick(test: Scalar, positive: Scalar, otherwise: Scalar) -> Scalar:
    """`positive if test > 0 else otherwise`."""
    if isinstance(test, float):
        chosen = positive if test > 0 else otherwise
        return np.float64(chosen) if isinstance(chosen, int) else chosen
    return _pick(test, positive, otherwise)


sqrt = _for_any_scalar(np.sqrt, sympy.sqrt)
sin = _for_any_scalar(np.sin, sympy.sin)
cos = _for_any_scalar(np.cos, sympy.cos)
exp = _for_any_scalar(np.exp, sympy.exp)
sinh = _for_any_scalar(np.sinh, sympy.sinh)
atan2 = _for_any_scalar(np.arctan2, sympy.atan2)
