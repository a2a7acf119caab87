"""Checks by value: formulas are compared to many digits, at seeded points of either sign and of several sizes."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Relation
from nms.programs.methods.precise import Place, holds, mp, value_at
from nms.programs.values import letters_of

_SIZES = (1, 3, 9, 1, 0.2, 40, 400)


def sample_places(letters: Sequence[Symbol], conditions: Sequence[Relation] = ()) -> Iterator[Place]:
    """Those that meet the conditions. Each pattern of signs has its turn, and the last places are whole numbers."""
    letters = letters_of(*letters, *(condition.expr for condition in conditions))
    generator = random.Random(0)
    for turn in range(64 if letters else 1):
        size, signs = _SIZES[turn % len(_SIZES)], 0 if turn % 3 == 2 else turn - turn // 3
        values = [(-1) ** (signs >> bit) * size * generator.uniform(0.2, 1) for bit in range(len(letters))]
        place = {letter: mp.mpf(at if turn < 48 else round(at)) for letter, at in zip(letters, values, strict=True)}
        if all(holds(condition, place) for condition in conditions):
            yield place


def is_close(first: Any, second: Any, tolerance: float = 1e-30) -> bool:
    return second is not None and bool(first == second or abs(first - second) <= tolerance * abs(first) + 1e-44)


def agree(original: Expr, result: Expr, conditions: Sequence[Relation] = ()) -> bool | None:
    """Whether a result has the original's value wherever that has one. None if no such point was found."""
    if original == result:
        return True
    letters, is_complex = letters_of(original, result), original.is_number or original.has(sympy.I)
    tolerance = 1e-11 if original.has(sympy.Float) else 1e-30
    values = ((value_at(original, place, is_complex), place) for place in sample_places(letters, conditions))
    defined = islice(((value, place) for value, place in values if value is not None), 4 + 2 * len(letters))
    verdicts = [is_close(value, value_at(result, place, is_complex), tolerance) for value, place in defined]
    return all(verdicts) if verdicts else None
