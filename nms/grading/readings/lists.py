"""Several values or statements given as one answer."""

from dataclasses import replace

from nms.grading.values.meanings import Claim, Either, Meaning, Ordered, Quantity, Unordered
from nms.grading.values.ranges import EMPTY, intersection, union

_COORDINATES = (["x", "y"], ["x", "y", "z"])


def collected(kind: str, items: tuple[Meaning, ...]) -> Meaning:
    """Values of one unknown, ranges of one unknown, or statements about several. `kind` is as in `Unordered`."""
    claims = [item for item in items if isinstance(item, Claim)]
    subjects = {claim.subject for claim in claims}
    families = {subject.partition("_")[0] for subject in subjects}
    has_range = any(map(_is_range, claims))
    if len(families) > 1 or (has_range and (len(subjects) > 1 or len(claims) < len(items))):
        return _about_several(kind, items)
    if has_range:
        return _one_range(kind, claims)
    if len(subjects) > 1:  # The roots x_1 and x_2 are both values of x.
        items = tuple(replace(item, family=min(families)) if isinstance(item, Claim) else item for item in items)
    elif claims and items[0] is claims[0]:  # In `k = 3, 5`, both values are k's.
        items = tuple(Claim(claims[0].subject, item) if isinstance(item, Quantity) else item for item in items)
    return Unordered(kind, items)


def _is_range(claim: Claim) -> bool:
    return isinstance(claim.value, Ordered | Unordered) and claim.statement is not None


def _statements(kind: str, items: tuple[Meaning, ...]) -> Unordered:
    return Unordered(kind, tuple((item.statement or item) if isinstance(item, Claim) else item for item in items))


def _about_several(kind: str, items: tuple[Meaning, ...]) -> Meaning:
    """As statements, so that `x = 1, y = 2` cannot pass for the list `2, 1`. It is also the point (1, 2)."""
    values = {item.subject: item.value for item in items if isinstance(item, Claim) and not _is_range(item)}
    if kind == "set" or len(values) < len(items) or sorted(values) not in _COORDINATES:
        return _statements(kind, items)
    return Either((_statements(kind, items), Ordered("point", tuple(values[name] for name in sorted(values)))))


def _one_range(kind: str, claims: list[Claim]) -> Meaning:
    """A comma between ranges means "and" if both can hold at once, and "or" if they cannot."""
    ranges = [claim.value for claim in claims]
    common = None if kind == "set" else intersection(ranges)
    statements = _statements(kind, tuple(claims))
    if common is not None and common != EMPTY:
        return Claim(claims[0].subject, common, statements)
    return statements if kind == "system" else Claim(claims[0].subject, union(ranges), statements)
