"""The kinds of thing that an answer can be, and when two of them are the same."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeAlias

from sympy import Expr

from nms.grading.values.conversion import converted
from nms.grading.values.identities import are_identical, are_proportional
from nms.reading.expressions import radians
from nms.reading.numerics import NoValueError, evaluate, is_real


class Estimate(NamedTuple):
    """A rounded value, the place of its last digit, and whether it came without the exact one."""

    value: Fraction
    place: Fraction
    stands_alone: bool


@dataclass(frozen=True)
class Quantity:
    expression: Expr
    unit: str = ""
    estimate: Estimate | None = None

    @property
    def is_exact(self) -> bool:
        return not (self.estimate and self.estimate.stands_alone)


@dataclass(frozen=True)
class Literal:
    """Words, an infinity or the like: equal only to itself."""

    text: str


@dataclass(frozen=True)
class Ordered:
    """A point, an interval or a matrix. `kind` is its brackets, or "point" or "open" for one meaning of `()`."""

    kind: str
    items: tuple["Meaning", ...]


@dataclass(frozen=True)
class Unordered:
    """A "set" (or), a "system" (and), a "union", or "solutions", whose commas may mean "or" or "and"."""

    kind: str
    items: tuple["Meaning", ...]


@dataclass(frozen=True)
class Comparison:
    r"""`expression sign 0`, where the sign is `=`, `\ne`, `<` or `\le`."""

    sign: str
    expression: Expr


@dataclass(frozen=True)
class Claim:
    """A statement that gives its subject a value or a range: `x = 5`, `1 < x < 2`."""

    subject: str
    value: "Meaning"
    statement: "Meaning | None" = None
    family: str = ""  # Another subject that it answers for, as the root x_1 does for x, and dy/dx for y'.


@dataclass(frozen=True)
class Either:
    """An answer that says the same in several ways, any of which may be matched."""

    ways: tuple["Meaning", ...]


@dataclass(frozen=True)
class Labelled:
    """A value that words name: `range: [0, 4]`. Another label must have its words, or only some of them."""

    label: frozenset[str]
    value: "Meaning"


Meaning: TypeAlias = Quantity | Literal | Ordered | Unordered | Comparison | Claim | Either | Labelled
Alike: TypeAlias = Callable[[Quantity, Quantity], bool]

_ALIKE_KINDS = ({"()", "point"}, {"()", "open"}, {";", "division"})

INFINITY, MINUS_INFINITY = Literal("∞"), Literal("-∞")


def same_quantity(first: Quantity, second: Quantity) -> bool:
    """A unit may be left out or converted, but not exchanged."""
    if first.is_exact != second.is_exact or (converted_value := in_unit(second, first.unit)) is None:
        return False
    if are_identical(first.expression, converted_value):
        return True
    plain, angle = sorted((first, second), key=lambda quantity: quantity.unit)
    return (plain.unit, angle.unit) == ("", "°") and are_identical(plain.expression, radians(angle.expression))


def same(first: Meaning, second: Meaning, alike: Alike = same_quantity) -> bool:
    """Whether two answers say the same. The order of the two matters only if it does to `alike`."""
    equal = partial(same, alike=alike)
    match first, second:
        case Either(), _:
            return any(equal(way, second) for way in first.ways)
        case _, Either():
            return any(equal(first, way) for way in second.ways)
        case Labelled(), Labelled():
            return (first.label <= second.label or second.label <= first.label) and equal(first.value, second.value)
        case Labelled(), _:
            return equal(first.value, second)
        case _, Labelled():
            return equal(first, second.value)
        case Claim(), Claim() if first.subject in (second.subject, second.family) or first.family == second.subject:
            return equal(first.value, second.value)
        case Claim(), Claim():
            return bool(first.statement and second.statement and equal(first.statement, second.statement))
        case Claim(), _:
            return equal(first.value, second) or bool(first.statement and equal(first.statement, second))
        case _, Claim():
            return equal(first, second.value) or bool(second.statement and equal(first, second.statement))
        case Quantity(), Quantity():
            return alike(first, second)
        case Comparison(), Comparison() if first.sign == second.sign:
            return are_proportional(first.expression, second.expression, positively=first.sign in ("<", r"\le"))
        case Ordered(), Ordered() if len(first.items) == len(second.items):
            is_alike = first.kind == second.kind or {first.kind, second.kind} in _ALIKE_KINDS
            return is_alike and all(map(equal, first.items, second.items))
        case Unordered(), Unordered():
            return _same_members(first, second, equal)
        case Literal(), Literal():
            return first == second
    return False


def bare(meaning: Meaning) -> Meaning:
    """Without its name or label, and in the first of its ways."""
    while isinstance(meaning, Claim | Labelled | Either):
        meaning = meaning.ways[0] if isinstance(meaning, Either) else meaning.value
    return meaning


def in_unit(quantity: Quantity, unit: str) -> Expr | None:
    return converted(quantity.expression, quantity.unit, unit) if quantity.unit and unit else quantity.expression


def number_of(expression: Expr | None) -> Fraction | None:
    """A real constant: exactly if it is rational, and else to 60 places."""
    if expression is None or expression.free_symbols:
        return None
    try:
        value = evaluate(expression, {})
    except NoValueError:
        return None
    if isinstance(value, Fraction):
        return value
    return Fraction(int(value * 10**60), 10**60) if is_real(value) else None


def _same_members(first: Unordered, second: Unordered, equal: Callable[[Meaning, Meaning], bool]) -> bool:
    kinds = {first.kind, second.kind}
    if len(kinds) > 1 and kinds not in ({"solutions", "set"}, {"solutions", "system"}):
        return False
    counts_repeats = first.kind == second.kind == "solutions"
    if counts_repeats and len(first.items) != len(second.items):
        return False
    matches = []
    for item in first.items:
        matches.append([equal(item, other) for other in second.items])
        if not any(matches[-1]):
            return False
    column_counts = [sum(column) for column in zip(*matches, strict=True)]
    if len(column_counts) != len(second.items) or not all(column_counts):
        return False
    # A value that occurs twice on one side must occur twice on the other.
    return not counts_repeats or all(
        sum(row) == column_counts[column] for row in matches for column, is_match in enumerate(row) if is_match
    )
