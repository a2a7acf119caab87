"""A number and the unit written after it."""

import re

from nms.algebra.expressions import UnreadableError, to_sympy
from nms.algebra.meanings import Quantity
from nms.tex.node import Node

_UNIT = re.compile(r"(?:(square|sq\.?|cubic|cu\.?) |(平方|立方))?([^\W\d]+)\.?(?:(?: per |/)([^\W\d]+))?")
# These change the number before them, so they cannot be left out as a unit can.
_NOT_A_UNIT = re.compile(
    "hundred|thousand|illion|dozen|half|third|quarter|th$|squared|cubed|percent|factorial|^(?:pi|no|not)$"
    "|^[十百千]$|[万亿半成折多不]|以[上下]|分之"
)
_SPELLINGS = {
    other: usual
    for usual, others in {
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
    }.items()
    for other in others.split()
}


def quantity(node: Node) -> Quantity:
    r"""The value of an expression that may have a unit: `5\text{ cm}^2`, `-30^\circ`, `\$7`."""
    number, unit = _split(node)
    return Quantity(to_sympy(number), unit)


def _split(node: Node) -> tuple[Node, str]:
    if node.attribute != "operator" or not node.children:
        return node, ""
    first, last = node.children[0], node.children[-1]
    if node.content in ("°", r"\$"):
        return first, node.content[-1]
    if node.content in ("+", "-"):
        number, unit = _split(last)
        if len(node.children) == 1 or unit != "°":  # In a sum, the degree sign belongs to its own term.
            return node._replace(children=(*node.children[:-1], number)), unit
    if node.content == r"\cdot" and last.attribute == "text":
        return first, _unit(last.content, "1")
    if node.content == r"\cdot" and last.content == "^" and last.children[0].attribute == "text":
        return first, _unit(last.children[0].content, last.children[1].content)
    return node, ""


def _unit(words: str, power: str) -> str:
    match = _UNIT.fullmatch(words.lower())
    if match is None or _NOT_A_UNIT.search(name := _usual(match[3])):
        raise UnreadableError(f"Cannot read '{words}' as a unit. Give the number alone.")
    if modifier := match[1] or match[2]:
        power = "2" if modifier.startswith(("sq", "平")) else "3"
    return name + (f"^{power}" if power != "1" else "") + (f"/{_usual(match[4])}" if match[4] else "")


def _usual(word: str) -> str:
    singular = word.removesuffix("s") if len(word) > 2 else word
    return _SPELLINGS.get(singular, singular)
