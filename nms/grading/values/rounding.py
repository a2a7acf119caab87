"""The place that a question rounds to, and which numbers are near enough then."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from nms.grading.values.meanings import Quantity, in_unit, number_of, same_quantity

_COUNTS = dict(zip("one two three four five six seven eight".split(), range(1, 9), strict=True))  # noqa: SIM905
_COUNTS |= dict(zip("一二三四五六七八", range(1, 9), strict=True)) | {"两": 2}
_COUNT = rf"([0-9]{{1,2}}|{'|'.join(_COUNTS)})"
_DECIMALS = re.compile(
    rf"{_COUNT}[ -]?(?:decimal (?:place|digit)|d\.? ?p\b|digits after)|\bto {_COUNT} (?:decimals?|places)\b"
    rf"|(?:保留|精确到|取){_COUNT}位小数|(?:保留|精确)到?小数点后第?{_COUNT}位"
)
_FIGURES = re.compile(rf"{_COUNT} ?(?:sig(?:nificant|\.)? (?:fig|digit)|s\.? ?f\b|[位个]有效数字)")
# Longer names first. Each has its power of ten.
_PLACES = {
    "hundred[ -]thousandth": -5,
    "ten[ -]thousandth|万分位": -4,
    "thousandth|千分位": -3,
    "hundredth|cent\\b|penny|百分位": -2,
    "tenth|十分位": -1,
    "million|百万位": 6,
    "hundred[ -]thousand|十万位": 5,
    "ten[ -]thousand|万位": 4,
    "thousand|千位": 3,
    "hundred|百位": 2,
    r"tens?\b|十位": 1,
    "whole|integer|ones?\\b|unit|degree|dollar|percent|year|month|week|day|hour|minute|second|square|cubic|[ckm]m\\b"
    "|(?:centi|kilo|milli)?(?:met|gram|lit)|kg|foot|inch|mile|yard|pound|gallon|person|个位|整数": 0,
}
_NEAREST = re.compile(r"(?:nearest|精确到|四舍五入到|保留到?)(?:第| )?\\?[($]*(?P<place>.{1,40})")


class Precision(NamedTuple):
    """A `place` such as 1/100, or else a number of significant `figures`."""

    place: Fraction | None = None
    figures: int = 0

    def place_of(self, value: Fraction) -> Fraction:
        if self.place is not None or not value:
            return self.place or Fraction(1)
        size = len(str(abs(value.numerator) * 10**100 // value.denominator)) - 100
        return Fraction(10) ** (size - self.figures)


def precision_in(words: str) -> Precision | None:
    for pattern in (_FIGURES, _DECIMALS):
        if found := pattern.search(words):
            count = int(_COUNTS.get(word := "".join(found.groups("")), word))
            return Precision(figures=count) if pattern is _FIGURES else Precision(Fraction(1, 10**count))
    if found := _NEAREST.search(words):
        if number := re.match(r"(?:0\.0*1|10*)(?![.0-9]*[0-9])", found["place"].replace(",000", "000")):
            return Precision(Fraction(number[0]))
        power = next((power for names, power in _PLACES.items() if re.match(names, found["place"])), None)
        return None if power is None else Precision(Fraction(10) ** power)
    return None


def rounded(value: Fraction, place: Fraction) -> Fraction:
    """Halves go away from zero, as at school."""
    return (-1 if value < 0 else 1) * math.floor(abs(value) / place + Fraction(1, 2)) * place


@dataclass(frozen=True)
class Nearness:
    """Compares a key's number with an answer's. `scale` is 1/100 where the place is that of a percentage."""

    asked: Precision | None = None
    scale: Fraction = Fraction(1)

    def is_right(self, key: Quantity, given: Quantity) -> bool:
        if same_quantity(replace(key, estimate=None), replace(given, estimate=None)):
            first, second = key.estimate, given.estimate
            return not (first and second and first.place == second.place and first.value != second.value)
        if not (self.asked or key.estimate or given.estimate) or (values := _values(key, given)) is None:
            return False
        if given.estimate and given.is_exact and key.is_exact and key.estimate:  # Both show an exact value.
            return False
        exact, value = values
        shown = [value, *([given.estimate.value] if given.estimate and given.unit in ("", key.unit) else [])]
        right = [exact, *([key.estimate.value] if key.estimate else [])]
        if self.asked:
            return any(each in (*right, self._rounded(exact)) for each in shown)
        if key.estimate and key.is_exact:  # The key's own rounding, or a finer one.
            right += [rounded(exact, key.estimate.place / 10**finer) for finer in range(16)]
        elif key.estimate:
            shown.append(rounded(value, key.estimate.place))
        return any(each in right for each in shown)

    def is_rounded_elsewhere(self, key: Quantity, given: Quantity) -> bool:
        """Whether the number is right but has too many digits, or too few of an exact key's."""
        if self.is_right(key, given):
            return True
        return bool(self.asked and (values := _values(key, given)) and len(set(map(self._rounded, values))) == 1)

    def _rounded(self, value: Fraction) -> Fraction:
        assert self.asked
        return rounded(value, self.asked.place_of(value) * (self.scale if self.asked.place else 1))


def is_a_rounding(key: Quantity, given: Quantity) -> bool:
    """Whether the answer is a decimal, and the key to as many places."""
    if (values := _values(key, given)) is None:
        return False
    exact, value = values
    places = next((count for count in range(16) if 10**count % value.denominator == 0), 0)
    return places > 0 and value == rounded(exact, Fraction(1, 10**places))


def _values(key: Quantity, given: Quantity) -> tuple[Fraction, Fraction] | None:
    first, second = number_of(key.expression), number_of(in_unit(given, key.unit))
    if first is None or second is None or max(abs(first), abs(second)) > 10**100:
        return None
    return first, second
