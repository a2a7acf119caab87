"""A number in the form that is asked for: rounded, as a decimal, a percentage, a mixed number or a ratio."""

from dataclasses import dataclass
from fractions import Fraction

import sympy
from sympy import Expr

from nms.grading.values.rounding import Precision, rounded
from nms.programs.refusals import TooLarge, require
from nms.programs.values import MAX_LISTED, Number, Numbers, Written
from nms.programs.writing import write
from nms.topics.arithmetic.operations import exact, quotient, real

MAX_PLACES = 60


@dataclass(frozen=True)
class Percentage(Written):
    percent: Expr


def fraction_of(number: Number) -> Fraction:
    require(number.expr.is_Rational)
    require(max(abs(number.expr.p), number.expr.q) < 10**MAX_PLACES, TooLarge)
    return Fraction(number.expr.p, number.expr.q)


def _with_places(value: Fraction, places: int) -> str:
    whole, rest = divmod(int(abs(value) * 10**places), 10**places)
    return "-" * (value < 0) + str(whole) + (f".{rest:0{places}}" if places else "")


def _decimal(value: Fraction) -> str:
    """By long division, with a bar over the digits that repeat."""
    rests = [abs(value.numerator) % value.denominator]
    while rests[-1] and rests[-1] not in rests[:-1]:
        require(len(rests) <= MAX_PLACES, TooLarge)
        rests.append(rests[-1] * 10 % value.denominator)
    text, period = _with_places(value, len(rests) - 1), len(rests) - 1 - rests.index(rests[-1])
    return rf"{text[:-period]}\overline{{{text[-period:]}}}" if period else text


@exact("{0} as a decimal", cues="(?:as|to|in|into) (?:an? )?(?:\\w+ )?decimal|standard (?:form|notation)|小数")
def as_decimal(number: Number) -> Written:
    return Written(_decimal(fraction_of(number)))


@exact("{0} as a percentage", cues="(?:what|a|to|the|in) percent|百分")
def as_percent(share: Number) -> Percentage:
    percent = 100 * real(share)
    is_decimal = percent.is_Rational and 10**12 % percent.q == 0
    return Percentage(rf"{as_decimal(Number(percent)).text if is_decimal else write(percent)}\%", percent)


@exact("{0} as a mixed number", cues="mixed|带分数")
def as_mixed_number(number: Number) -> Written:
    whole, rest = divmod(abs(value := fraction_of(number)), 1)
    return Written("-" * (value < 0) + f"{whole}{write(sympy.Rational(rest))}" if whole and rest else number.tex())


@exact("{0} in scientific notation", cues="scientific|standard (?:index )?form|科学[记计]数")
def in_scientific_notation(number: Number) -> Written:
    place = Precision(figures=1).place_of(value := fraction_of(number))
    exponent = len(str(place.numerator)) - len(str(place.denominator))
    return Written(rf"{_decimal(value / place)}\times10^{{{exponent}}}")


def _rounded(value: Numbers | Number | Percentage, precision: Precision) -> Written:
    if isinstance(value, Percentage):
        return Written(rf"{_rounded(Number(value.percent), precision).text}\%")
    if isinstance(value, Numbers):
        require(0 < len(value.items) <= MAX_LISTED and not value.is_open)
        return Written(", ".join(_rounded(Number(item), precision).text for item in value.items))
    close = value.expr if value.expr.is_Rational else real(value).evalf(2 * MAX_PLACES)
    require(abs(close) < 10**MAX_PLACES, TooLarge)
    place = precision.place_of(fraction := Fraction(*map(int, sympy.Rational(close).as_numer_denom())))
    return Written(_with_places(rounded(fraction, place), len(str(place.denominator)) - 1))


def _rounding(place: str, exponent: int, cues: str) -> None:
    @exact(f"{{0}} to the nearest {place}", cues=cues, name=f"to_nearest_{place.replace(' ', '_')}")
    def to_nearest(value: Numbers | Number | Percentage) -> Written:
        return _rounded(value, Precision(Fraction(10) ** exponent))


_rounding("ten thousandth", -4, "ten.thousandth|(?:four|4) (?:decimal|places)|万分位|四位小数")
_rounding("thousandth", -3, "nearest thousandth|(?:three|3) (?:decimal|places)|千分位|三位小数")
_rounding("hundredth", -2, r"nearest (?:hundredth|cent\b|penny)|(?:two|2) (?:decimal|places)|interest|百分位|两位小数")
_rounding("tenth", -1, "nearest tenth|(?:one|1) decimal|十分位|一位小数")
_rounding("whole", 0, r"(?:nearest|closest) (?!ten|hundred|thousand|cent\b)|个位|(?:保留|精确到)整数")
_rounding("ten", 1, r"nearest tens?\b|到十位")
_rounding("hundred", 2, r"nearest hundreds?\b|到百位")
_rounding("thousand", 3, r"nearest thousands?\b|到千位")


@exact("{0} to the nearest multiple of {1}", cues="nearest|closest|精确到", cost=2)
def to_nearest_multiple(number: Number, step: Number) -> Written:
    count = _rounded(Number(quotient(number.expr, step.expr)), Precision(Fraction(1)))
    return Written(_decimal(int(count.text) * fraction_of(step)))


@exact("{0} to {1} decimal places", cues="decimal places|places|位小数")
def to_places(value: Numbers | Number | Percentage, places: int) -> Written:
    require(0 <= places <= MAX_PLACES)
    return _rounded(value, Precision(Fraction(1, 10**places)))


@exact("{0} to {1} significant figures", cues="significant|有效数字")
def to_figures(value: Numbers | Number | Percentage, figures: int) -> Written:
    require(0 < figures <= MAX_PLACES)
    return _rounded(value, Precision(figures=figures))


@exact("{0} rounded down", cues=r"down|(?:greatest|largest|maximum|most) (?:\w+ )?(?:integer|number)|整数部分", cost=2)
def round_down(number: Number) -> Expr:
    return sympy.floor(real(number))


@exact("{0} rounded up", cues=r"round\w* up|(?:least|smallest|minimum|fewest) (?:\w+ )?(?:integer|number)|至少", cost=2)
def round_up(number: Number) -> Expr:
    return sympy.ceiling(real(number))
