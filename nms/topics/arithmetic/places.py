"""Place value, and the names of numbers."""

import re
from decimal import Decimal

from nms.programs.refusals import only, require
from nms.programs.values import Number, Written, in_words
from nms.reading.prose import SMALL_NUMBERS, TENS
from nms.topics.arithmetic.forms import as_decimal
from nms.topics.arithmetic.operations import exact

_GROUPS = ("", "thousand", "million", "billion", "trillion")
_WHOLE_PLACES = [f"{size} {group}".strip() or "one" for group in _GROUPS for size in ("", "ten", "hundred")]
_CHINESE_PLACES = dict(enumerate(("个", "十", "百", "千", "万", "十万", "百万", "千万", "亿")))
_CHINESE_PLACES |= {-1: "十分", -2: "百分", -3: "千分", -4: "万分"}
_LOWEST = -6


def _place_name(power: int) -> str:
    """In the singular."""
    require(_LOWEST <= power < len(_WHOLE_PLACES))
    return _WHOLE_PLACES[power] if power >= 0 else _WHOLE_PLACES[-power].replace(" ", "-") + "th"


def _digits(number: Number) -> dict[int, int]:
    """By their power of ten, with any zeros that it was written with."""
    is_numeral = number.tree and number.tree.attribute == "number"
    text = number.tree.content if number.tree and is_numeral else as_decimal(number).text.lstrip("-")
    require(re.fullmatch(r"[0-9]*\.?[0-9]+", text))
    whole = text.partition(".")[0]
    return {len(whole) - 1 - place: int(digit) for place, digit in enumerate(text.replace(".", ""))}


def _power_of(digit: int, number: Number) -> int:
    return only(power for power, each in _digits(number).items() if each == digit)


@exact("the place of the digit {0} in {1}", cues="place value|(?:what|which) place|数位|哪一位")
def place_of_digit(digit: int, number: Number) -> Written:
    return in_words(f"{_place_name(_power_of(digit, number))}s")


@exact("what the digit {0} is worth in {1}", cues="value of the (?:digit)?|worth|represent|stand for|表示")
def value_of_digit(digit: int, number: Number) -> Written:
    return Written(f"{Decimal(digit).scaleb(_power_of(digit, number)):f}")


def _digit_in_place(power: int) -> None:
    name = _place_name(power)
    cues = rf"(?<!ten.)(?<!hundred.){re.sub('[- ]', '.', name)}s?'? (?:place|digit|column)|{_CHINESE_PLACES[power]}位上"

    @exact(f"the digit in the {name}s place of {{0}}", cues=cues, name=f"digit_in_{re.sub('[- ]', '_', name)}s")
    def digit(number: Number) -> int:
        return _digits(number).get(power, 0)


for _power in (-3, -2, -1, 3, 4, 5, 6):  # The units, tens and hundreds are in `integers`.
    _digit_in_place(_power)


@exact("{0} in expanded form", cues="expanded (?:form|notation)")
def expanded_form(number: Number) -> Written:
    require(number.expr.is_positive)
    return Written("+".join(f"{Decimal(digit).scaleb(power):f}" for power, digit in _digits(number).items() if digit))


def _under_a_thousand(number: int) -> str:
    hundreds, rest = divmod(number, 100)
    tens = SMALL_NUMBERS[rest] if rest < 20 else TENS[rest // 10 - 2] + f"-{SMALL_NUMBERS[rest % 10]}" * bool(rest % 10)
    return " ".join([f"{SMALL_NUMBERS[hundreds]} hundred"] * bool(hundreds) + [tens] * bool(rest))


def _whole_name(number: int) -> str:
    require(number < 1000 ** len(_GROUPS))
    groups = [(number // 1000**place % 1000, group) for place, group in enumerate(_GROUPS)]
    return ", ".join(f"{_under_a_thousand(size)} {group}".strip() for size, group in groups[::-1] if size) or "zero"


@exact("{0} in words", cues=r"(?:in|to|using) words|name (?:the|each) (?:whole )?(?:number|decimal)|spell|word form")
def number_name(number: Number) -> Written:
    digits = _digits(number)
    whole = sum(digit * 10**power for power, digit in digits.items() if power >= 0)
    part = sum(digit * 10 ** (power - min(digits)) for power, digit in digits.items() if power < 0)
    names = [_whole_name(whole)] * bool(whole or not part)
    names += [f"{_whole_name(part)} {_place_name(min(digits))}{'s' * (part > 1)}"] if part else []
    return in_words("negative " * bool(number.expr < 0) + " and ".join(names))
