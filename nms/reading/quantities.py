"""The quantities in a word problem's text, in English or Chinese."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from nms.errors import NMSError
from nms.reading.numerals import DECIMAL, VULGAR_FRACTIONS, decimal_value, plain_signs, vulgar_value, write_number

Kind = Literal["integer", "decimal", "fraction", "percent"]

_NOT_ZERO = r"0*[1-9]\d*"
_FRACTION = "|".join(
    [
        rf"\(\s*\d+\s*/\s*{_NOT_ZERO}\s*\)",
        rf"(?<!\d/)\d+/{_NOT_ZERO}(?![./]?\d)",  # A date has two slashes.
        rf"\\[dt]?frac\s*\{{\s*\d+\s*\}}\s*\{{\s*{_NOT_ZERO}\s*\}}",
        rf"{_NOT_ZERO}分之\d+",
        f"[{VULGAR_FRACTIONS}]",
    ]
)
_QUANTITY = re.compile(
    rf"""
    (?P<unit>(?<![A-Za-z])(?:[mcdhk]?m|ft|in|yd|mi)(?:\^[23]|\^\{{[23]\}}|[23])(?![./]?\d))
    |(?P<hundredths>百分之)?
    (?:(?:(?P<whole>\d+)(?:\ (?!\()|\ ?又\ ?|\ and\ a\ |(?!\d)))?(?P<fraction>{_FRACTION})|(?P<decimal>{DECIMAL}))
    (?P<percent>\ ?(?:\\?%|‰|[Pp]er\ ?cent\b))?
    """,
    re.VERBOSE,
)
_SIGN = re.compile(r"(?<![A-Za-z℃℉°])-[$€£¥]?\Z")
_OPERAND_END = re.compile(r"[\d)%]\s*\Z")
_CONTEXT = 8


class Quantity(NamedTuple):
    value: Fraction
    kind: Kind
    start: int
    end: int

    @property
    def spelling(self) -> str:
        """One spelling for each kind and value, which an equation can hold."""
        if self.kind == "percent" and "/" not in (hundredths := write_number(100 * self.value)):
            return hundredths + "%"
        if self.kind == "fraction" and self.value.denominator > 1:
            return f"{write_number(Fraction(self.value.numerator))}/{write_number(Fraction(self.value.denominator))}"
        return write_number(self.value)


def find_quantities(text: str) -> list[Fraction]:
    """The value of every number that is written in digits, in reading order. 25% is 1/4."""
    if not isinstance(text, str):
        raise NMSError(f"A problem must be text, and this is {type(text).__name__}.")
    return [quantity.value for quantity in locate_quantities(text)]


def locate_quantities(text: str) -> list[Quantity]:
    text = plain_signs(text)
    found: list[Quantity] = []
    position = 0
    while match := _QUANTITY.search(text, position):
        position = match.end()
        if match["unit"]:
            continue
        if match["whole"] and _fraction_value(match["fraction"]) >= 1:  # `4 3/2` is two numbers.
            position = match.end("whole")
            quantity = Quantity(decimal_value(match["whole"]), "integer", match.start(), position)
        elif _is_division(match["fraction"]):
            position = text.index("/", match.start())
            quantity = Quantity(
                decimal_value(text[match.start("fraction") : position]), "integer", match.start(), position
            )
        else:
            quantity = _unsigned(match)
        found.append(_signed(quantity, text, found[-1].end if found else None))
    return found


def _is_division(written: str | None) -> bool:
    """Nobody writes a fraction as `168/6` or `639/25`."""
    if not written or not re.fullmatch(r"\d+/\d+", written):
        return False
    value = _fraction_value(written)
    return value >= 10 or (value.denominator == 1 and value > 1)


def _unsigned(match: re.Match[str]) -> Quantity:
    kind: Kind
    if match["fraction"]:
        value, kind = decimal_value(match["whole"] or "0") + _fraction_value(match["fraction"]), "fraction"
    else:
        value = decimal_value(match["decimal"])
        kind = "integer" if value.denominator == 1 else "decimal"
    if share := match["percent"] or match["hundredths"]:
        value, kind = value / (1000 if "‰" in share else 100), "percent"
    return Quantity(value, kind, *match.span())


def _fraction_value(written: str) -> Fraction:
    if written in VULGAR_FRACTIONS:
        return vulgar_value(written)
    first, second = map(decimal_value, re.findall(r"\d+", written))
    return second / first if "分之" in written else first / second


def _signed(quantity: Quantity, text: str, last_end: int | None) -> Quantity:
    """A dash is a sign unless it joins two things: `19-6`, `3米-5米`, `grade-6`."""
    nearby = max(0, quantity.start - _CONTEXT)
    sign = _SIGN.search(text, nearby, quantity.start)
    if not sign or _OPERAND_END.search(text, nearby, sign.start()):
        return quantity
    unit = "" if last_end is None else text[last_end : sign.start()]
    if unit.strip().isalpha() and not unit.endswith(" ") and text.startswith(unit, quantity.end):
        return quantity
    return quantity._replace(value=-quantity.value, start=sign.start())
