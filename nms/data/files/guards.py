"""Keeps a spreadsheet from taking the text in a CSV's cell for a formula or a date, by an apostrophe before it."""

import re

# Apostrophes that the text itself begins with are counted, so that taking the guard off is exact.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_DATE = re.compile(r"'*\d+(?:[/:-]\d+){1,2}")
_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def guarded(text: str, *, dates: bool = True) -> str:
    """A negative number needs no guard, and stays a number."""
    is_retyped = _FORMULA.match(text) or (dates and _DATE.fullmatch(text))
    return f"'{text}" if is_retyped and not _NUMBER.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text
