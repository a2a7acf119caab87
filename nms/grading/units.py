"""A number and the unit written after it."""

import re

import sympy

from nms.algebra.expressions import UnreadableError, product, to_sympy
from nms.grading.meanings import Quantity
from nms.tex.node import Node
from nms.tex.symbols import usual_spellings
from nms.tex.typed import FUNCTION_NAMES, GREEK_NAMES

_UNIT = re.compile(r"(?:(square|sq\.?|cubic|cu\.?) |(平方|立方))?([^\W\d]+)\.?(?:(?: per |/)([^\W\d]+))?")
# These change the number before them, so they cannot be left out as a unit can.
_NOT_A_UNIT = re.compile(
    "hundred|thousand|illion|dozen|hal[fv]|third|quarter|..th$|squared|cubed|percent|factorial|sqrt|root|twice|doubl"
    "|^(?:pi|no|not|les|fewer|more|plu|minu|over|under|above|below|wrong|false|incorrect|negative|maybe)$"
    "|^[十百千]$|[万亿半成折多不]|以[上下]|分之"
)
_SPELLINGS = usual_spellings(
    {
        "°": "degree deg 度",
        "mm": "millimeter millimetre 毫米",
        "cm": "centimeter centimetre 厘米",
        "m": "meter metre 米",
        "km": "kilometer kilometre 千米 公里",
        "in": "inch inche",
        "ft": "foot feet",
        "g": "gram 克",
        "kg": "kilogram 千克 公斤",
        "s": "sec second 秒",
        "min": "minute 分钟",
        "h": "hr hour 小时",
        "mo": "month",
        "$": "dollar",
        "yuan": "元",
        "th": "st nd rd",
        "rad": "radian",
    }
)
# Words that multiply the number before them by a power of ten.
_SCALES = {"percent": -2, "hundred": 2, "thousand": 3, "万": 4, "million": 6, "亿": 8, "billion": 9}
_CURRENCIES = {"€": "euro", "£": "pound", "¥": "yuan"}
_PRICE = re.compile(r"([€£¥]) ?([0-9][0-9,.]*)|([0-9][0-9,.]*) ?([€£¥])")
_ABBREVIATION = re.compile(r"(?:[kcdm]m|[km]g|m[lL]|ft|in|yd|mi|lbs?|oz|hrs?|min|sec|mph|rad|deg)")
_WORDS_AFTER_A_NUMBER = re.compile(
    r"(?P<number>.*[0-9}])(?P<gap>(?:\s|~|\\[ ,;])*)(?P<upright>\\(?:mathrm|text)\{[~\s]*)?"
    r"(?P<unit>(?:(?:square|cubic|sq) )?[a-zA-Z]+(?:(?:/| per )[a-z]+)?)(?(upright)\})(?P<power>\^\{?[23]\}?)?\.?"
)
_VARIABLE = re.compile(r"(?<![\\a-zA-Z])(?!sqrt)[a-zA-Z](?!.*=)")
_ORDINAL = re.compile(r"[0-9]*(?:1st|2nd|3rd|[0-9]th)")
_UNIT_LETTERS = re.compile("[mgshL](?:/[smh])?")


def with_marked_units(answer: str) -> list[str]:
    r"""The answer with a plain unit put in `\text`. `5 cm` and `5 m` may be products too, but `5 apples` is none."""
    if price := _PRICE.fullmatch(answer):
        return [rf"{price[2] or price[3]}\text{{{_CURRENCIES[price[1] or price[4]]}}}"]
    match = _WORDS_AFTER_A_NUMBER.fullmatch(answer)
    if match is None or _VARIABLE.search(match["number"]):
        return [answer]
    unit, is_set_apart = match["unit"], bool(match["gap"] or match["upright"])
    marked = rf"{match['number']}\text{{{unit.replace('/', ' per ')}}}{match['power'] or ''}"
    if _UNIT_LETTERS.fullmatch(unit):  # Only a space or upright type tells these from variables.
        return [answer, marked] if is_set_apart or "/" in unit else [answer]
    if _ABBREVIATION.fullmatch(unit.partition("/")[0]) or _ORDINAL.fullmatch(answer):
        return [answer, marked]
    is_mathematics = unit in (*GREEK_NAMES, "inf", "infinity") or unit.rstrip("xyABC") in FUNCTION_NAMES
    is_word = len(unit) > 2 and re.search("[aeiou]", unit) and (unit != "".join(sorted(unit)))
    return [marked] if is_word and is_set_apart and not is_mathematics else [answer]


def quantity(node: Node) -> Quantity:
    r"""The value of an expression that may have a unit: `5\text{ cm}^2`, `-30^\circ`, `\$7`."""
    number, unit = _split(node)
    if unit in _SCALES:
        return Quantity(product(to_sympy(number), sympy.Integer(10) ** _SCALES[unit]))
    return Quantity(to_sympy(number), unit)


def _split(node: Node) -> tuple[Node, str]:
    if node.attribute == "script" and node.children[1].content in ("st", "nd", "rd", "th"):
        return node.children[0], "th"
    if node.attribute != "operator" or not node.children:
        return node, ""
    first, last = node.children[0], node.children[-1]
    if node.content in ("°", r"\$"):
        return first, node.content[-1]
    if node.content in ("+", "-"):
        number, unit = _split(last)
        if len(node.children) == 1 or (unit != "°" and unit not in _SCALES):  # These belong to their own term.
            return node._replace(children=(*node.children[:-1], number)), unit
    if node.content == r"\cdot" and last.attribute == "text":
        return first, _unit(last.content, "1")
    if node.content == r"\cdot" and last.content == "^" and last.children[0].attribute == "text":
        return first, _unit(last.children[0].content, last.children[1].content)
    return node, ""


def _unit(words: str, power: str) -> str:
    if words in _SCALES and power == "1":
        return words
    match = _UNIT.fullmatch(words.lower())
    if match is None or _NOT_A_UNIT.search(name := _usual(match[3])):
        raise UnreadableError(f"Cannot read '{words}' as a unit. Give the number alone.")
    if modifier := match[1] or match[2]:
        power = "2" if modifier.startswith(("sq", "平")) else "3"
    return name + (f"^{power}" if power != "1" else "") + (f"/{_usual(match[4])}" if match[4] else "")


def _usual(word: str) -> str:
    singular = word.removesuffix("s") if len(word) > 2 else word
    return _SPELLINGS.get(singular, singular)
