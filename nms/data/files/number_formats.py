"""Spells a workbook's numbers, dates and times as its cells display them. openpyxl gives only the stored value."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# Quoted text, an escaped character, padding, a bracketed colour, condition or currency, or one character.
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|[Ee][+-]|.', re.IGNORECASE | re.DOTALL)
_FRACTION = re.compile(r"([#0?,]+ +)?[#0?]+ */ *([#0?]+|\d+)")
_STORED_DIGITS = 15
# A number with more digits was computed, and its format says how to round it. One with fewer was typed.
_TYPED_DIGITS = 12
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed_number(value: float, number_format: str) -> str:
    """As the cell shows it, but with every typed digit, and a minus sign in place of brackets or red ink."""
    number = Decimal(value) if isinstance(value, int) else Decimal(f"{value:.{_STORED_DIGITS}g}")
    before, pattern, after = _split(number_format)
    size = abs(number).scaleb(2 * (before + after).count("\0"))
    if fraction := _FRACTION.fullmatch(pattern):
        digits = _as_fraction(size, mixed=bool(fraction[1]), denominator=fraction[2])
    elif "e" in pattern.lower() and pattern.lower() != "general":
        digits = _as_scientific(size, pattern)
    elif re.fullmatch(r"[#0?,]*\.?[#0?]*", pattern) and pattern:
        digits = _as_decimal(size, pattern)
    else:
        digits = f"{size.normalize(_WIDE):f}"
    return ("-" if number < 0 else "") + f"{before}{digits}{after}".replace("\0", "%").strip()


def displayed_moment(value: date | time | timedelta, number_format: str) -> str:
    """A date in ISO form, since its display depends on the reader's country, and a time as it is shown."""
    if isinstance(value, date):
        return str(value).removesuffix(" 00:00:00")
    since_midnight = value if isinstance(value, timedelta) else datetime.combine(date.min, value) - datetime.min
    minutes, seconds = divmod(round(since_midnight.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    suffix = f":{seconds:02}" if seconds or "s" in number_format.lower() else ""
    if "AM/PM" in number_format.upper():
        hours, suffix = (hours - 1) % 12 + 1, suffix + (" AM" if hours % 24 < 12 else " PM")
    return f"{hours}:{minutes:02}{suffix}"


def _split(number_format: str) -> tuple[str, str, str]:
    """The text before the digits, their pattern, and the text after. A NUL stands for a `%` that scales."""
    tokens = _TOKEN.findall(number_format)
    tokens = tokens[: tokens.index(";")] if ";" in tokens else tokens
    places = [place for place, token in enumerate(tokens) if re.fullmatch(r"(?i)[\d#?.@]|General", token)]
    if not places:
        return "", "", ""
    start, end = places[0], places[-1] + 1
    if tokens[end : end + 1] == [","]:  # It divides the display by 1,000, which would hide digits.
        return "", "", ""
    pattern = "".join(token.removeprefix("\\") for token in tokens[start:end])
    return "".join(map(_literal, tokens[:start])), pattern, "".join(map(_literal, tokens[end:]))


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency and its country, as in `[$€-407]`.
        return token[2:-1].partition("-")[0]
    if token[0] in "_*[":
        return ""
    return "\0" if token == "%" else token.strip('"').removeprefix("\\")


def _rounded(size: Decimal, pattern: str) -> Decimal:
    decimals = pattern.partition(".")[2]
    if len(size.normalize(_WIDE).as_tuple().digits) > _TYPED_DIGITS:
        size = size.quantize(Decimal(1).scaleb(-len(decimals)), context=_WIDE)
    needed = -min(int(size.normalize(_WIDE).as_tuple().exponent), 0)
    return size.quantize(Decimal(1).scaleb(-max(needed, decimals.count("0"))), context=_WIDE)


def _as_decimal(size: Decimal, pattern: str) -> str:
    whole_pattern = pattern.partition(".")[0]
    whole, point, decimals = format(_rounded(size, pattern), ",f" if "," in whole_pattern else "f").partition(".")
    return whole.zfill(whole_pattern.count("0")) + point + decimals


def _as_scientific(size: Decimal, pattern: str) -> str:
    mantissa_pattern, _, exponent_pattern = pattern.upper().partition("E")
    exponent = size.adjusted() if size else 0
    return f"{_rounded(size.scaleb(-exponent), mantissa_pattern):f}E{exponent:+0{len(exponent_pattern)}}"


def _as_fraction(size: Decimal, mixed: bool, denominator: str) -> str:
    """Spreadsheets show the nearest fraction that fits, 3/7 for 5/12. This gives the true one, or else decimals."""
    exact = Fraction(size)
    fixed = int(denominator) if denominator.isdigit() else 0
    nearest = exact.limit_denominator(10_000)
    if abs(nearest - exact) > exact / 10**_TYPED_DIGITS:
        return f"{size.normalize(_WIDE):f}"
    below = fixed if fixed and fixed % nearest.denominator == 0 else nearest.denominator
    above = int(nearest * below)
    whole, rest = divmod(above, below)
    if rest == 0:
        return str(whole)
    return f"{whole} {rest}/{below}" if mixed and whole else f"{above}/{below}"
