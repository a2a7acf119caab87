"""The numbers in prose, in digits or in English words."""

import re
from fractions import Fraction

from nms.reading.quantities import locate_quantities
from nms.tex.characters import fold_width

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SMALL += " seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINAL_VALUES = {word: value for value, word in enumerate(_ORDINALS.split(), 3)}
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_PARTS = _ORDINAL_VALUES | {"half": 2, "quarter": 4}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
_ALONE: dict[str, int | Fraction] = {} | _ORDINAL_VALUES | _SCALES | {"twice": 2, "half": Fraction(1, 2)}

_IN_WORDS = re.compile(
    rf"""\b(?:(?P<count>{"|".join(_VALUES)})(?:-(?P<units>{"|".join(_SMALL.split()[1:10])}))?
    (?:[- ](?:(?P<part>{"|".join(_PARTS)})s?|(?P<scale>{"|".join(_SCALES)})))?|(?P<alone>{"|".join(_ALONE)}))\b""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_FRACTION = re.compile(r"(-?)(?:([0-9]+)/([0-9]+)|([0-9]+)分之([0-9]+))")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")


def numbers_in(prose: str) -> list[tuple[str, tuple[int, int]]]:
    """Each number as TeX, and its characters, in reading order."""
    found = [(number.value, (number.start, number.end)) for number in locate_quantities(prose)]
    found += [(_value(match), match.span()) for match in _IN_WORDS.finditer(prose)]
    return [(_as_written(prose[slice(*span)], value), span) for value, span in sorted(found, key=lambda each: each[1])]


def _as_written(characters: str, number: Fraction) -> str:
    """Its value alone would make 18/24 read as 3/4."""
    characters = fold_width(characters)
    if terms := _FRACTION.fullmatch(characters):
        return f"{terms[1]}{terms[2] or terms[5]}/{terms[3] or terms[4]}"
    return characters if _DECIMAL.fullmatch(characters) else str(number)


def _value(match: re.Match[str]) -> Fraction:
    words = {name: word.lower() for name, word in match.groupdict("").items()}
    if words["alone"]:
        return Fraction(_ALONE[words["alone"]])
    count = _VALUES[words["count"]] + _VALUES.get(words["units"], 0)
    return Fraction(count * _SCALES.get(words["scale"], 1), _PARTS.get(words["part"], 1))
