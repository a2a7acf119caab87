"""A number and the unit written after it."""

import re

import sympy

from nms.grading.values.conversion import converted
from nms.grading.values.meanings import Quantity
from nms.reading.expressions import UnreadableError, difference, product, quotient, to_sympy
from nms.tex.node import Node
from nms.tex.symbols import CHINESE, usual_spellings
from nms.tex.typed import FUNCTION_NAMES, GREEK_NAMES

# These change the number before them, so they cannot be left out as a unit can.
_NOT_A_UNIT = re.compile(
    "hundred|thousand|illion|dozen|hal[fv]|third|quarter|..th$|squared|cubed|percent|factorial|sqrt|root|twice|doubl"
    "|^(?:pi|no|not|les|fewer|more|plu|minu|over|under|above|below|wrong|false|incorrect|negative|maybe)$"
    "|^(?:or|and|time|is|are|if|but|than|then|so|as|of|to|at|with|when|where|for|least|most|left|right|[a-z])$"
    "|^[十百千]$|[万亿半成折多不或是的在为]|以[上下]|分之"
)
# As Pint names them.
_SPELLINGS = usual_spellings(
    {
        "°": "degree deg 度",
        "mm": "millimeter millimetre 毫米",
        "cm": "centimeter centimetre 厘米",
        "dm": "分米",
        "m": "m meter metre 米",
        "km": "kilometer kilometre 千米 公里",
        "in": "inch inche",
        "ft": "foot feet",
        "hectare": "公顷",
        "L": "l liter litre 升",
        "mL": "ml 毫升",
        "g": "g gram 克",
        "kg": "kilogram 千克 公斤",
        "jin": "斤",
        "tonne": "吨",
        "s": "s sec second 秒",
        "min": "minute 分钟",
        "h": "h hr hour 小时 时",
        "day": "天",
        "month": "mo month",
        "degC": "degc celsius 摄氏度",
        "degF": "degf fahrenheit",
        "dollar": "$ usd",
        "cent": "¢",
        "yuan": "元",
        "jiao": "角",
        "th": "st nd rd th",
        "rad": "radian 弧度",
        **{symbol: symbol.lower() for symbol in ("kJ", "kW", "kWh", "Hz", "Pa")},
    }
)
# Words that multiply the number before them by a power of ten.
_SCALES = {"percent": -2, "hundred": 2, "thousand": 3, "万": 4, "million": 6, "亿": 8, "billion": 9}
_POWERS = {"square": 2, "sq": 2, "平方": 2, "cubic": 3, "cu": 3, "立方": 3, "squared": -2, "cubed": -3}
_PIECE = re.compile(rf"平方|立方|每|/|\^\{{?[1-4]\}}?|[万亿]|(?:(?![平立]方|每)[{CHINESE}])+|[^\W\d]+|[^\s.·*-]")
_MOST_WORDS = 4

_CURRENCIES = {"€": "euro", "£": "pound", "¥": "yuan", "¢": "cent"}
_PRICE = re.compile(r"([€£¥]) ?([0-9][0-9,.]*)|([0-9][0-9,.]*) ?([€£¥¢])")
_ABBREVIATION = re.compile(
    r"[kcdm]m|[km]g|m[lL]|ft|in|yds?|mi|lbs?|oz|hrs?|mins?|secs?|mph|kph|rad|deg|gal|qts?|kWh?|Hz"
)
# In full, since a lone letter in \text is a variable.
_LETTER_UNITS = {name[0]: name for name in ("meter", "gram", "second", "hour", "Liter", "Newton", "Joule", "Watt")}
_UNIT_WORD = r"(?!(?:and|or)\b)[a-zA-Z]++(?:\^\{?[23]\}?)?"
_WORDS_AFTER_A_NUMBER = re.compile(
    r"(?:(?<=[0-9}π])|(?<=pi)|(?<=\))(?= ))(?P<gap>(?:\s|~|\\[ ,;]){0,8}+)(?P<upright>\\(?:mathrm|text)\{[~\s]*)?"
    rf"(?P<unit>{_UNIT_WORD}(?:(?:\.? ?/ ?|\. ?|[ ·-]){_UNIT_WORD}){{0,4}})\.?"
    r"(?(upright)\s*\})(?P<power>\^\{?[23]\}?)?"
    r"(?=\.?\s*(?:\Z|[,;}≈=]|\\approx|\\text\{(?:and|or)\}|(?<=[\s}])[0-9]))"
)
_VARIABLE = re.compile(r"\\(?:text|mathrm)\{[^{}]*\}|\\[a-zA-Z]+|[a-zA-Z]{2,}|[0-9] [mh] |([a-df-zA-Z])")
_ORDINAL = re.compile(r"[0-9]*(?:1st|2nd|3rd|[0-9]th)")
_AND_A_SMALLER_UNIT = re.compile(
    r"(\\text\{[a-zA-Z]+\}|小时|[时米元吨])\.?\s*(?:\\text\{and\})?\s*(?=[0-9.]+\s*(\S+)\Z)"
)


def with_marked_units(answer: str) -> list[str]:
    r"""The answer with its plain units put in `\text`. `5 cm` and `5 m` may be products too, but `5 apples` is none."""
    if price := _PRICE.fullmatch(answer):
        return [rf"{price[2] or price[3]}\text{{{_CURRENCIES[price[1] or price[4]]}}}"]
    may_be_product = []

    def marked(match: re.Match[str]) -> str:
        if (is_sure := _is_surely_a_unit(match)) is None:
            return match[0]
        may_be_product.append(not is_sure)
        words = re.sub(r"\A[a-zA-Z]\b", lambda letter: _LETTER_UNITS.get(letter[0], letter[0]), match["unit"])
        return rf"\text{{{re.sub('[{}]', '', words).replace('/', ' per ')}}}{match['power'] or ''}"

    def added(match: re.Match[str]) -> str:
        """As in 2 hours and 24 minutes, but not in 3 cm and 4 cm."""
        is_smaller = match[1].replace(" ", "") not in "".join(match.string[match.end() :].split()) and re.match(
            rf"\\text|[{CHINESE}]", match[2]
        )
        return f"{match[1]}+" if is_smaller else match[0]

    with_units = _WORDS_AFTER_A_NUMBER.sub(marked, answer)
    spellings = [answer, with_units] if may_be_product and all(may_be_product) else [with_units]
    return [*spellings, _AND_A_SMALLER_UNIT.sub(added, with_units)]


def _is_surely_a_unit(match: re.Match[str]) -> bool | None:
    """False if the letters may be variables too, and None if they are."""
    number = re.split("[=≈,;]|approx", match.string[: match.start()])[-1]
    words, is_set_apart = re.findall("[a-zA-Z]+", match["unit"]), bool(match["gap"] or match["upright"])
    if any(_VARIABLE.findall(number)) and "/" not in match["unit"]:
        return None
    first = words[0]
    if first in (*GREEK_NAMES, "inf", "infinity") or (first.rstrip("xyABC") in FUNCTION_NAMES - {"sec", "min"}):
        return None
    if is_set_apart and any(_is_word(word) or word in _POWERS for word in words):
        return True
    if first in _LETTER_UNITS:  # Only a space or upright type tells these from variables.
        is_unit = all(word in _LETTER_UNITS or _ABBREVIATION.fullmatch(word) for word in words)
        return False if is_unit and (is_set_apart or "/" in match["unit"]) else None
    return False if _ABBREVIATION.fullmatch(first) or _ORDINAL.fullmatch(match.string) else None


def _is_word(letters: str) -> bool:
    return len(letters) > 2 and bool(re.search("[aeiou]", letters)) and letters != "".join(sorted(letters))


def quantity(node: Node) -> Quantity:
    r"""The value of an expression that may have a unit: `5\text{ cm}^2`, `\$7`, `2\text{h}+5\text{min}`."""
    if node.content in ("+", r"\frac", "/") and len(node.children) == 2 and all(map(_has_words, node.children)):
        first, second = map(quantity, node.children)
        if node.content != "+":
            return Quantity(quotient(first.expression, second.expression), f"{first.unit}/{second.unit}")
        if (larger := converted(first.expression, first.unit, second.unit)) is None:
            raise UnreadableError(f"Cannot add {first.unit} and {second.unit}.")
        return Quantity(difference(larger, product(sympy.S.NegativeOne, second.expression)), second.unit)
    number, words = number_and_unit(node)
    scale, unit = _unit(words)
    return Quantity(product(to_sympy(number), sympy.Integer(10) ** scale) if scale else to_sympy(number), unit)


def _has_words(node: Node) -> bool:
    return node.attribute == "operator" and any(
        each.attribute == "text" or each.content == r"\$" for each in node.walk()
    )


def number_and_unit(node: Node) -> tuple[Node, str]:
    """The unit as it is written."""
    if node.attribute == "script" and node.children[1].content in ("st", "nd", "rd", "th"):
        return node.children[0], "th"
    if node.attribute != "operator" or not node.children:
        return node, ""
    first, last = node.children[0], node.children[-1]
    if node.content in ("°", r"\$"):
        number, words = number_and_unit(first)
        return number, {"°": "degree", r"\$": "dollar"}[node.content] if not words else f"{words} dollar"
    if node.content == r"\cdot" and last.attribute == "text":
        return first, last.content
    if node.content == r"\cdot" and last.content == "^" and last.children[0].attribute == "text":
        return first, f"{last.children[0].content}^{last.children[1].content}"
    if node.content in ("+", "-", r"\times", r"\cdot", "/", "*"):
        number, words = number_and_unit(last)
        # A degree or a scale belongs to its own term.
        if words and (len(node.children) == 1 or (last.content != "°" and words not in _SCALES)):
            return node._replace(children=(*node.children[:-1], number)), words
    return node, ""


def unit_named(words: str) -> str:
    """Empty if they name none."""
    try:
        return _unit(re.sub(r"(?<=[a-z])([23])", r"^\1", words))[1]
    except UnreadableError:
        return ""


def _unit(words: str) -> tuple[int, str]:
    """A power of ten, and the unit in Pint's notation. A noun, such as apple, is a unit that equals only itself."""
    scale, power, unit = 0, 1, ""
    pieces = _PIECE.findall(re.sub(r"degrees? (?=celsius|fahrenheit)", "", words.lower()))
    for piece in pieces:
        if piece in _SCALES and not unit:
            scale += _SCALES[piece]
        elif piece in ("per", "/", "每") or (piece in ("a", "an") and unit):
            unit += "/"
        elif _POWERS.get(piece, 0) > 0:
            power = _POWERS[piece]
        elif unit[-1:].isalpha() and (piece in _POWERS or piece[0] == "^"):
            unit += f"**{-_POWERS[piece] if piece in _POWERS else piece.strip('^{}')}"
        else:
            singular = piece.removesuffix("s") if len(piece) > 2 and piece not in _SPELLINGS else piece
            if singular not in _SPELLINGS and (_NOT_A_UNIT.search(singular) or not singular.isalpha()):
                raise UnreadableError(f"Cannot read '{words}' as a unit. Give the number alone.")
            name = _SPELLINGS.get(singular, singular) + (f"**{power}" if power > 1 else "")
            unit, power = unit + "*" * (unit[-1:] not in ("", "/")) + name, 1
    if unit.count("*") - 2 * unit.count("**") >= _MOST_WORDS:
        raise UnreadableError(f"Cannot read '{words}' as a unit. Give the number alone.")
    return scale, unit if power == 1 else f"{unit}*square"
