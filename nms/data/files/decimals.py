"""Tells from a whole file whether `2,5` is a number or a list, and writes such numbers with a point."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from nms.errors import NMSError

# One comma between digits, which is in no longer list and no index. Points may group the thousands before it.
_PAIR = r"(?<![\d.^_])(?<!\d,)(?<!_\{)(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+),\d++(?![.,]\d|,-|,\s*(?:\.\.|…|\\[lc]?dots))"
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![.,]?\d)"
_ITEM = r"\s*[-+−]?\s*(?:[\d.]+|[A-Za-z]|\\infty|∞|\\[dt]?frac\{?\d+\}?\{?\d+\}?|\d+/\d+)\s*"
# A point, an interval, a set or arguments. As a factor or a base, `(-2,5)` is one number.
_TUPLE = (
    r"(?<![·⋅*×:])(?<![·⋅*×] )(?<!\\cdot)(?<!\\cdot )"
    rf"(?:[(\[\]]|\\\{{|(?<![\w}}^\]])\{{){_ITEM}(?:,{_ITEM})+(?:\\right)?(?:[)\]\[]|\\?\}})(?![\^²³])"
)
# `\(` and `\[` open a formula, and no tuple.
_NUMBER = re.compile(rf"\\[(\[]|\\[A-Za-z]+\{{|{_TUPLE}|(?P<pair>{_PAIR})|(?P<grouped>{_GROUPED})")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_NO_LIST = re.compile(r"\d+,0\d+|\d+(?:\.\d{3})+,\d+")
_ODD_LIST = re.compile(r"-?(?:\d*[1-46-9],[2-9]0|0,\d{3,}|\d,\d{4,})")
_UNIT = re.compile(r"(?:\s|\\[, ]|\\(?:text|mathrm)\{)*(?:\\?%|[€°]|(?:[ckmd]?[mgl]|h|min|Euro?|EUR|Liter|Meter)\b)")
_OPERATOR = r"\s*(?:[+*·⋅×÷]|\\cdot|\\times)\s*"
_POINT = re.compile(
    rf"(?!{_GROUPED})(?<![\d.])\d+\.\d++(?!\.\d)|\d\{{,\}}\d|(?<!\d)[1-9]\d{{0,2}},000(?!\d)|,\d{{3}},\d{{3}}"
)
_TIGHT_LIST = re.compile(r"\d,-\d|\d,\d+,\d")
_BRACKETED = re.compile(r"(?<!\\)[(\[][^()\[\];|]*[)\]]|\\\{[^;|]*?\\\}")
_ASKS_FOR_SEVERAL = re.compile(
    r"(?i)[a-z)](?:\^\{?[2-9]|[²³])[^=]*=|\)\s*\(.*=|\|.*\|\s*=|\b(?:roots|solutions|zeros|zeroes|values|numbers|integers"
    r"|factors|divisors|primes|terms|dimensions|coordinates|intercepts|list|all|both|two|nullstellen|lösungen|alle)\b"
)
# Evidence this many times as frequent makes the rest slips, or section numbers.
_OUTWEIGHS = 10
_PLACES_SHOWN = 10


class Commas(Enum):
    """What a file shows of its commas between digits."""

    DECIMAL = auto()  # Some can only be decimal, and little speaks against it.
    LIKELY_DECIMAL = auto()  # Semicolons separate the cells, as where decimals have commas.
    DOUBTFUL = auto()
    UNTOLD = auto()
    LISTS = auto()  # Or thousands.

    @property
    def are_decimal(self) -> bool:
        return self in (Commas.DECIMAL, Commas.LIKELY_DECIMAL)


def commas_in(records: Iterable[tuple[str, Sequence[str]]], separator: str) -> Commas:
    """From each record's question and its answers or options."""
    sure = against = 0
    unsure: list[str] = []
    may_be_roots = has_lists = False
    for question, answers in records:
        several = asks_for_several(question) if any("," in answer for answer in answers) else False
        for text in (question, *answers):
            is_answer = text is not question
            pairs = _open_pairs(text)
            told = [_is_decimal(pair, may_list=several and is_answer) for pair in pairs]
            sure += any(told)
            unsure += [pair[0] for pair, is_told in zip(pairs, told, strict=True) if not is_told]
            listed = _BRACKETED.sub("", text) if is_answer and "," in text else ""
            against += bool(_POINT.search(text) or _TIGHT_LIST.search(listed))
            may_be_roots |= is_answer and several and not all(told)
            has_lists |= bool(re.search(r"\d, +-?\d", listed))
    if sure and sure >= _OUTWEIGHS * against:
        # One odd cell in an ordinary bank must not turn its pairs of roots into decimals.
        return Commas.DOUBTFUL if may_be_roots and sure == 1 and separator != ";" else Commas.DECIMAL
    if separator == ";":
        only_thousands = all(map(_THOUSANDS.fullmatch, unsure))
        if against and not sure and only_thousands:
            return Commas.LISTS
        return Commas.DOUBTFUL if against or may_be_roots or has_lists or only_thousands else Commas.LIKELY_DECIMAL
    if against:
        return Commas.LISTS if against >= _OUTWEIGHS * sure else Commas.DOUBTFUL
    return Commas.UNTOLD


def asks_for_several(question: str) -> bool:
    return _ASKS_FOR_SEVERAL.search(question) is not None


def with_points(text: str, commas: Commas = Commas.DECIMAL) -> str:
    """In a doubtful file, only the numbers that speak for themselves are rewritten."""

    def rewritten(number: re.Match[str]) -> str:
        if number["pair"] and (commas.are_decimal or _is_decimal(number)):
            return number[0].replace(".", "").replace(",", ".")
        return number[0].replace(".", "") if commas.are_decimal and _is_grouped(number) else number[0]

    return text if commas in (Commas.UNTOLD, Commas.LISTS) else _NUMBER.sub(rewritten, text)


def is_doubtful(answer: str, commas: Commas) -> bool:
    """Whether the answer still has a number with two readings after `with_points`."""
    if commas.are_decimal:
        return any(number["grouped"] and not _is_grouped(number) for number in _NUMBER.finditer(answer))
    return commas is Commas.DOUBTFUL and not all(map(_is_decimal, _open_pairs(answer)))


def refuse_doubtful(found: Sequence[tuple[str, str]]) -> None:
    """Takes places and values."""
    if not found:
        return
    (place, value), others = found[0], found[1:]
    listing = "".join(f"\n  {other}: {its_value}" for other, its_value in others[:_PLACES_SHOWN])
    cause = (
        "the file does not settle whether a comma is a decimal one. Write a decimal as 2.5, a list as 2, 5 with a space"
        if _open_pairs(value)
        else "the file's other decimals have a comma. Write a decimal with a comma too"
    )
    raise NMSError(
        f"{place}: {value} is ambiguous, since {cause}, and thousands as 1234."
        + (f" The same holds for {len(others):,} more:{listing}" if others else "")
    )


def _open_pairs(text: str) -> list[re.Match[str]]:
    """Those outside brackets, where a comma more often parts coordinates."""
    if not re.search(r"\d,\d", text):
        return []
    return [number for number in _NUMBER.finditer(_BRACKETED.sub("()", text)) if number["pair"]]


def _is_decimal(pair: re.Match[str], may_list: bool = False) -> bool:
    """Whether it would be odd as a list and as thousands. With `may_list`, its question asks for several values."""
    if _NO_LIST.fullmatch(pair[0]) and not _THOUSANDS.fullmatch(pair[0]):
        return True
    if may_list or _THOUSANDS.fullmatch(pair[0]) or re.match(r"(?:19|20)\d\d,", pair[0]):  # "In 2013,44% said"
        return False
    before, after = pair.string[max(pair.start() - 10, 0) : pair.start()], pair.string[pair.end() :]
    # With an operator on both sides, it may be a sequence: 1*2,2*3,3*4.
    is_factor = re.search(r"[*·⋅×÷] *\Z", before)
    is_operand = not re.match(_OPERATOR, after) if is_factor else re.match(_OPERATOR + r"\d+,\d", after)
    return bool(is_operand or _UNIT.match(after) or _ODD_LIST.fullmatch(pair.string))


def _is_grouped(number: re.Match[str]) -> bool:
    """`1.500` and `1.234.567` are thousands, but `1.414` may be a decimal that was typed the other way."""
    return bool(number["grouped"]) and (number[0].endswith("0") or number[0].count(".") > 1)
