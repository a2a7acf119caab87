"""Tells a cell with several answers from one answer in square brackets, such as the interval `[1, 3]`."""

import ast
import json
import re
import warnings
from contextlib import suppress

_ITEM = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[-+]?[\d.]++(?:[eE][-+]?\d+)?|null|None|NaN|nan""", re.DOTALL
)
# NumPy prints a list with no commas, which Python would read as one long string.
_SPELT = re.compile(rf"\s*\[\s*(?:(?:{_ITEM.pattern})[\s,]*+)++\]\s*", re.DOTALL)


def answers_in(cell: object) -> list[object]:
    """The items of a list, or of a text that spells one with strings in it. Any other cell is one answer."""
    if isinstance(cell, list):
        return cell or [None]
    if not isinstance(cell, str) or not _SPELT.fullmatch(cell):
        return [cell]
    items = _ITEM.findall(cell)
    return [*map(_value, items)] if any(item[0] in "'\"" for item in items) else [cell]


def _value(item: str) -> object:
    if item[0] not in "'\"":
        return None if item.isalpha() else item
    with suppress(ValueError):
        return json.loads(item, strict=False)
    # Unescaped TeX such as `\sqrt` draws a warning, and stays as it is.
    with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(item)
    return item[1:-1]
