"""The kinds of thing that an answer can be, and when two of them are the same."""

from dataclasses import dataclass
from typing import TypeAlias

from sympy import Expr

from nms.algebra.expressions import radians
from nms.grading.identities import are_identical, are_proportional


@dataclass(frozen=True)
class Quantity:
    expression: Expr
    unit: str = ""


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
    family: str = ""  # Another subject that it answers for, as the root x_1 does for x.


@dataclass(frozen=True)
class Either:
    """An answer that says the same in several ways, any of which may be matched."""

    ways: tuple["Meaning", ...]


Meaning: TypeAlias = Quantity | Literal | Ordered | Unordered | Comparison | Claim | Either

INFINITY, MINUS_INFINITY = Literal("∞"), Literal("-∞")


def same(first: Meaning, second: Meaning) -> bool:
    """Whether two answers say the same. The order of the arguments never matters."""
    match first, second:
        case (Either() as either, other) | (other, Either() as either):
            return any(same(way, other) for way in either.ways)
        case Claim(), Claim() if first.subject in (second.subject, second.family) or first.family == second.subject:
            return same(first.value, second.value)
        case Claim(), Claim():
            return bool(first.statement and second.statement and same(first.statement, second.statement))
        case (Claim() as claim, other) | (other, Claim() as claim):
            return same(claim.value, other) or bool(claim.statement and same(claim.statement, other))
        case Quantity(), Quantity():
            return _same_quantity(first, second)
        case Comparison(), Comparison() if first.sign == second.sign:
            return are_proportional(first.expression, second.expression, positively=first.sign in ("<", r"\le"))
        case Ordered(), Ordered() if len(first.items) == len(second.items):
            is_alike = first.kind == second.kind or {first.kind, second.kind} in ({"()", "point"}, {"()", "open"})
            return is_alike and all(map(same, first.items, second.items))
        case Unordered(), Unordered():
            return _same_members(first, second)
        case Literal(), Literal():
            return first == second
    return False


def _same_quantity(first: Quantity, second: Quantity) -> bool:
    """A unit may be left out, but not exchanged."""
    if first.unit and second.unit and first.unit != second.unit:
        return False
    if are_identical(first.expression, second.expression):
        return True
    plain, angle = sorted((first, second), key=lambda quantity: quantity.unit)
    return (plain.unit, angle.unit) == ("", "°") and are_identical(plain.expression, radians(angle.expression))


def _same_members(first: Unordered, second: Unordered) -> bool:
    kinds = {first.kind, second.kind}
    if len(kinds) > 1 and kinds not in ({"solutions", "set"}, {"solutions", "system"}):
        return False
    counts_repeats = first.kind == second.kind == "solutions"
    if counts_repeats and len(first.items) != len(second.items):
        return False
    matches = []
    for item in first.items:
        matches.append([same(item, other) for other in second.items])
        if not any(matches[-1]):
            return False
    column_counts = [sum(column) for column in zip(*matches, strict=True)]
    if len(column_counts) != len(second.items) or not all(column_counts):
        return False
    # A value that occurs twice on one side must occur twice on the other.
    return not counts_repeats or all(
        sum(row) == column_counts[column] for row in matches for column, is_match in enumerate(row) if is_match
    )
