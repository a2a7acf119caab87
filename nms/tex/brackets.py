"""Pairs the brackets and joins the digits of one level of a formula, ready for precedence parsing."""

from nms.tex.layout import Group, Item, name_of
from nms.tex.symbols import (
    CONNECTIVE_WORDS,
    CONNECTIVES,
    DIGITS,
    LETTERS,
    PRODUCT_OPERATORS,
    RELATION_SIGNS,
    SET_OPERATORS,
    SIGNS,
)

# Round and square brackets close each other, as in a half-open interval.
_CLOSERS = {
    "(": (")", "]"),
    "[": (")", "]"),
    r"\{": (r"\}",),
    r"\langle": (r"\rangle",),
    r"\lfloor": (r"\rfloor",),
    r"\lceil": (r"\rceil",),
}
_BARS = ("|", r"\|")
BRACKETS = frozenset(opener + closer for opener, closers in _CLOSERS.items() for closer in closers) | {
    bar + bar for bar in _BARS
}
_INFIX = CONNECTIVES | RELATION_SIGNS | SIGNS | SET_OPERATORS | PRODUCT_OPERATORS | {",", ";", ":"}


def pair_brackets(items: list[Item]) -> list[Item]:
    """Each pair of brackets becomes a group named after both, such as `[)`. The rest stay as they are."""
    result: list[Item] = []
    opened: list[tuple[str, int]] = []
    for item in _join_connectives(_join_numbers(items)):
        if opened and item in _CLOSERS[opened[-1][0]]:
            opener, start = opened.pop()
            result[start:] = [Group(opener + name_of(item), (_pair_bars(result[start + 1 :]),))]
            continue
        if isinstance(item, str) and item in _CLOSERS:
            opened.append((item, len(result)))
        result.append(item)
    return _pair_bars(result)


def is_number(token: str) -> bool:
    return token[:1] in DIGITS


def _join_connectives(items: list[Item]) -> list[Item]:
    """Connectives as their signs, without a comma before them: `2, 3, and 4` is `2, 3 and 4`."""
    result: list[Item] = []
    for item in items:
        if isinstance(item, str) and item in CONNECTIVE_WORDS:
            item = CONNECTIVE_WORDS[item]
            if result[-1:] == [","]:
                result.pop()
        result.append(item)
    return result


def _join_numbers(items: list[Item]) -> list[Item]:
    result: list[Item] = []
    position = 0
    while position < len(items):
        number, end = _number_at(items, position)
        result.append(number or items[position])
        position = max(end, position + 1)
    return result


def _number_at(items: list[Item], position: int) -> tuple[str, int]:
    r"""The number that starts here, if any, and its end: `12`, `12.5`, `.5` or `0.1\overline{6}`."""
    whole = _digits_at(items, position)
    point = position + len(whole)
    if point == len(items) or items[point] != ".":
        return whole, point
    decimals = _digits_at(items, point + 1)
    end = point + 1 + len(decimals)
    accent = items[end] if end < len(items) else ""
    if isinstance(accent, Group) and accent.name in (r"\overline", r"\dot"):
        period = _digits_at(accent.parts[0], 0)
        if period and len(period) == len(accent.parts[0]):
            return rf"{whole or 0}.{decimals}\overline{{{period}}}", end + 1
    return (f"{whole or 0}.{decimals}", end) if decimals else (whole, point)


def _digits_at(items: list[Item], position: int) -> str:
    digits = ""
    while position < len(items) and isinstance(digit := items[position], str) and digit in DIGITS:
        digits += digit
        position += 1
    return digits


def _pair_bars(items: list[Item]) -> list[Item]:
    """A bar opens and closes alike, so its neighbours and the number of bars to come must decide."""
    if "|" not in items and r"\|" not in items:
        return items
    if items.count("|") == 2 and 0 < (first := items.index("|")) < len(items) - 2 and items[first + 1] == "|":
        return [*items[:first], r"\parallel", *items[first + 2 :]]
    to_come = {bar: items.count(bar) for bar in _BARS}
    result: list[Item] = []
    opened: list[int] = []
    for item, following in zip(items, [*items[1:], ""], strict=True):
        if isinstance(item, str) and item in _BARS:
            to_come[item] -= 1
            after_operand = bool(result) and name_of(result[-1]) not in _INFIX and result[-1] not in _BARS
            if opened and result[opened[-1]] == item and after_operand:
                # In |2|x|-1| the second bar opens: nobody takes the absolute value of a bare 2.
                is_coefficient = len(result) == opened[-1] + 2 and is_number(name_of(result[-1]))
                if not (is_coefficient and to_come[item] > len(opened) and name_of(following) in LETTERS):
                    start = opened.pop()
                    result[start:] = [Group(item + item, (result[start + 1 :],))]
                    continue
            if not after_operand or (to_come[item] - len(opened)) % 2:
                opened.append(len(result))
        result.append(item)
    return result
