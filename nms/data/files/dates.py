"""Spots answers that a spreadsheet turned into a date or a time, as it does to `1/2`, `3-4` and `3:4`."""

import re

from nms.data.files.table import SOUND_TO_DAMAGED
from nms.data.problem import Skipped
from nms.errors import NMSError

# As English, German, French, Spanish, Italian and Portuguese spreadsheets shorten them.
_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|mär|mrz|mai|okt|dez|janv|févr|mars|avr|juin|juil|août|déc"
    r"|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|fev|out)\.?"
)
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[+-]\d\d:\d\d)?"
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"(?:\d\d?(?:[-/]|\. ?){_MONTH}(?:[-/ ]\d{{2,4}})?|\d\d {_MONTH}|{_MONTH}[-/ ]\d\d(?:\d\d)?|{_MONTH}-\d"
    rf"|(?:{_YEAR}年)?\d\d?月\d\d?日|{_YEAR}年\d\d?月|\d\d?월 ?\d\d?일"
    rf"|\d{{4}}-\d\d-\d\d|{_YEAR}([/.-])\d\d?\1\d\d?|\d\d?([/.-])\d\d?\2{_YEAR}|\d\d?/\d\d?/\d\d)(?:[ T]{_CLOCK})?",
    re.IGNORECASE,
)
# No ratio is written with a leading zero, so `12:25` passes and `3:04` does not.
_TIME = re.compile(r"(?:\d+:0\d|0\d:\d\d|\d+:\d\d:0\d)(?::00)?(?: ?[AP]M)?")
_ABOUT_DATES = re.compile(
    r"(?i:\b(?:dates?|calendar|birthday|datum|(?:what|which) (?:day|month)|(?:january|february|april|june|july|august"
    r"|september|october|november|december))\b)|\b(?:March|May|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.? \d"
    r"|\d(?:st|nd|rd|th)? (?:of )?(?:March|May)\b|\d{4}-\d\d-\d\d|\d月\d+[日号]"
    r"|几月|几[日号]|日期|生日|哪一?天|月.{0,8}）日"
)
_ABOUT_TIMES = re.compile(
    r"\b(?:time|clock|o'clock|when|noon|midnight|hours?|minutes?|uhr)\b|\b[ap]\.m\b|\d ?[ap]m\b|\d:\d\d"
    r"|[几\d]点|[几\d]时|时[间刻候]|分钟",
    re.IGNORECASE,
)
_CAUSE = "is a date or a time, which a spreadsheet makes of an answer such as 1/2, 3-4 or 3:4"
_PLACES_SHOWN = 10


def turned_into_date(answer: str, text: str) -> bool:
    """Whether an answer looks like a date or a time, though its problem is about neither."""
    if _DATE.fullmatch(answer):
        return not _ABOUT_DATES.search(text)
    return bool(_TIME.fullmatch(answer)) and not _ABOUT_TIMES.search(text)


def skip_dates(found: list[tuple[str, str]], records: int) -> dict[str, Skipped]:
    """Takes places and values. Unless they are rare it refuses, since to skip them rids a bank of its fractions."""
    if records - len(found) >= SOUND_TO_DAMAGED * len(found):
        return {place: Skipped(place, f"{value} {_CAUSE}") for place, value in found}
    (place, value), others = found[0], found[1:]
    listing = "".join(f"\n  {other}: {its_value}" for other, its_value in others[:_PLACES_SHOWN])
    raise NMSError(
        f"{place}: {value} {_CAUSE}. "
        rf"Format the column as text and retype it; if a date is meant, write \text{{{value}}}."
        + (f" The same holds for {len(others):,} more:{listing}" if others else "")
    )
