"""Counts and examples in remarks."""

from collections.abc import Sequence, Sized

_EXAMPLES = 5


def counted(items: Sized | int, noun: str) -> str:
    count = items if isinstance(items, int) else len(items)
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(items: Sequence[str]) -> str:
    """The first few. Places hold commas, so semicolons part them."""
    separator = "; " if any("," in item for item in items[:_EXAMPLES]) else ", "
    rest = f" and {len(items) - _EXAMPLES:,} more" if len(items) > _EXAMPLES else ""
    return separator.join(items[:_EXAMPLES]) + rest
