"""Numbers as people write them in word problems and equations, and as NMS writes them back."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

# `12,150,7` is a list, so grouped digits must have no other group of digits beside them.
_GROUPED = r"(?<!\d,)[1-9]\d{0,2}(?:(?:,|\{,\})\d{3})+(?!,?\d)"
DECIMAL = rf"(?:(?:{_GROUPED}|\d+)(?:\.\d+)?|(?<![A-Za-z\d.)%])\.\d+)"
VULGAR_FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"

_FULL_WIDTH = "０１２３４５６７８９％（）［］｛｝＋－＊／＝＾＄ｘＸ"
_PLAIN = str.maketrans(_FULL_WIDTH + "−﹣⁄∕\xa0\u3000", unicodedata.normalize("NFKC", _FULL_WIDTH) + "--//  ")
_LONGEST_DENOMINATOR = 10**6


def plain_signs(text: str) -> str:
    """Full-width digits and signs as ASCII. Every character keeps its place."""
    letters = list(text.translate(_PLAIN))
    for place in range(1, len(letters) - 1):
        # Elsewhere the full-width point ends a sentence.
        if letters[place] == "．" and letters[place - 1].isdecimal() and letters[place + 1].isdecimal():
            letters[place] = "."
    return "".join(letters)


def decimal_value(digits: str) -> Fraction:
    """Goes through `Decimal`, which has no limit on the number of digits."""
    return Fraction(Decimal(digits.replace("{,}", "").replace(",", "")))


def vulgar_value(character: str) -> Fraction:
    return Fraction(unicodedata.numeric(character)).limit_denominator(10)


def write_number(value: Fraction | float) -> str:
    """A decimal if one is exact, else a fraction. An irrational or unwieldy value gets ten places."""
    if isinstance(value, Fraction):
        places = value.denominator.bit_length()
        if 10**places % value.denominator == 0:
            return _with_places(value, places)
        if value.denominator <= _LONGEST_DENOMINATOR:
            return f"{Decimal(value.numerator)}/{value.denominator}"
    return _with_places(Fraction(value), 10)


def _with_places(value: Fraction, places: int) -> str:
    sign, digits, _ = Decimal(round(value * 10**places)).as_tuple()
    return f"{Decimal((sign, digits, -places)):f}".rstrip("0").rstrip(".")


def tex_of_key(key: str) -> str:
    """Math23K and Ape210K write a fraction as `((7)/(15))` or `(7/15)`, with any whole part before it."""
    return re.sub(r"\(\(?([0-9]+)\)?/\(?([0-9]+)\)?\)", r"\\frac{\1}{\2}", key)
