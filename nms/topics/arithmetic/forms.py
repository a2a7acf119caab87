"""A number in the form that is asked for: rounded, as a decimal, a percentage, a mixed number or a ratio."""

import math
from dataclasses import dataclass
from fractions import Fraction

import sympy
from sympy import Expr

from nms.grading.values.rounding import Precision, rounded
from nms.programs.refusals import TooLarge, require
from nms.programs.values import MAX_LISTED, Number, Numbers, Point, Written
from nms.programs.writing import write
from nms.tex.writer import to_tex
from nms.topics.arithmetic.operations import exact, quotient, real, tree_of
from nms.topics.trigonometry.angles import Degrees

MAX_PLACES = 60


@dataclass(frozen=True)
class Percentage(Written):
    percent: Expr


Roundable = Numbers | Number | Percentage | Point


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


def _rounded(value: Roundable, precision: Precision) -> Written:
    if isinstance(value, Degrees):
        return Written(rf"{_rounded(Number(value.expr), precision).text}^\circ")
    if isinstance(value, Point):
        return Written(f"({_rounded(Numbers(value.parts), precision).text.replace(' ', '')})")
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
    def to_nearest(value: Roundable) -> Written:
        return _rounded(value, Precision(Fraction(10) ** exponent))


_rounding("ten thousandth", -4, "ten.thousandth|(?:four|4) (?:decimal|places)|万分位|四位小数")
_rounding("thousandth", -3, "nearest thousandth|(?:three|3) (?:decimal|places)|千分位|三位小数")
_rounding("hundredth", -2, r"nearest (?:hundredth|cent\b|penny)|(?:two|2) (?:decimal|places)|interest|百分位|两位小数")
_rounding("tenth", -1, "nearest tenth|(?:one|1) decimal|十分位|一位小数")
_rounding("whole", 0, r"(?:nearest|closest) (?!ten|hundred|thousand|million|cent\b|penny)|个位|(?:保留|精确到)整数")
_rounding("ten", 1, r"nearest tens?\b(?!.thou)|到十位")
_rounding("hundred", 2, r"nearest hundreds?\b(?!.thou)|到百位")
_rounding("thousand", 3, r"nearest thousands?\b|到千位")
_rounding("ten thousand", 4, r"nearest ten.thousands?\b|到万位")
_rounding("hundred thousand", 5, r"nearest hundred.thousands?\b|到十万位")
_rounding("million", 6, r"nearest millions?\b|到百万位")


@exact("{0} to the nearest multiple of {1}", cues="nearest|closest|精确到", cost=2)
def to_nearest_multiple(number: Number, step: Number) -> Written:
    count = _rounded(Number(quotient(number.expr, step.expr)), Precision(Fraction(1)))
    return Written(_decimal(int(count.text) * fraction_of(step)))


@exact("{0} to {1} decimal places", cues="decimal places|places|位小数")
def to_places(value: Roundable, places: int) -> Written:
    require(0 <= places <= MAX_PLACES)
    return _rounded(value, Precision(Fraction(1, 10**places)))


@exact("{0} to {1} significant figures", cues="significant|有效数字")
def to_figures(value: Roundable, figures: int) -> Written:
    require(0 < figures <= MAX_PLACES)
    return _rounded(value, Precision(figures=figures))


@exact("{0} rounded down", cues=r"down|(?:greatest|largest|maximum|most) (?:\w+ )?(?:integer|number)|整数部分", cost=2)
def round_down(number: Number) -> Expr:
    return sympy.floor(real(number))


@exact("{0} rounded up", cues=r"round\w* up|(?:least|smallest|minimum|fewest) (?:\w+ )?(?:integer|number)|至少", cost=2)
def round_up(number: Number) -> Expr:
    return sympy.ceiling(real(number))


@exact(
    "the whole numbers on either side of {0}", cues="between (?:which |what )?two consecutive|哪两个(?:相邻的?)?整数"
)
def between_integers(number: Number) -> Written:
    require(not real(number).is_Integer)
    return Written(f"{sympy.floor(number.expr)}<{to_tex(tree_of(number))}<{sympy.ceiling(number.expr)}")


@exact("the quotient and remainder of {0}", cues="remainder|check by multiplying|long division|余")
def quotient_and_remainder(division: Number) -> Written:
    tree = division.tree
    require(tree and tree.content in (r"\div", r"\frac", "/") and all(side.is_integer for side in tree.children))
    assert tree
    whole, rest = divmod(int(tree.children[0].content), int(tree.children[1].content))
    return Written(rf"{whole}\text{{ R }}{rest}" if rest else str(whole))


@exact("{0} over their least common denominator", cues="equivalent fraction|通分")
def over_common_denominator(fractions: Numbers) -> Written:
    require(all(each.is_Rational for each in fractions.items) and not fractions.is_open)
    require((bottom := math.lcm(*(each.q for each in fractions.items))) > 1)
    return Written(
        ", ".join("-" * bool(each < 0) + rf"\frac{{{abs(each) * bottom}}}{{{bottom}}}" for each in fractions.items)
    )


@exact("the ratio of {0} to {1} in lowest terms", cues=r"ratio\b|最简整数比|之比|比是")
def simplest_ratio(first: Number, second: Number) -> Written:
    ratio = fraction_of(Number(quotient(first.expr, second.expr)))
    return Written(f"{ratio.numerator}:{ratio.denominator}")


@exact("{0} with pi as 3.14", cues=r"approximate|3\.14|use \$ for|取")
def with_rough_pi(number: Number) -> Written:
    require(number.expr.has(sympy.pi))
    value = Number(number.expr.xreplace({sympy.pi: sympy.Rational(314, 100)}))
    return (
        as_decimal(value)
        if 10**4 % fraction_of(value).denominator == 0
        else _rounded(value, Precision(Fraction(1, 100)))
    )
