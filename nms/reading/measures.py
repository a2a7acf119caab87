"""What a story's numbers count or measure, in its own words, and what it asks for."""

import re
from typing import NamedTuple

from nms.reading.givens import Given
from nms.reading.question import Question
from nms.reading.sentences import clauses_of

MONEY = "$"
# Each unit's spellings. A number in one of these units need not be whole.
UNITS = {
    "seconds": "seconds?|secs?|秒钟?",
    "minutes": "minutes?|mins?|分钟",
    "hours": "hours?|hrs?|个?小时",
    "days": "days?|天",
    "weeks": "weeks?|个?星期|周",
    "months": "months?|个月",
    "years": "years?|岁",
    "millimetres": "millimet(?:er|re)s?|mm|毫米",
    "centimetres": "centimet(?:er|re)s?|cm|厘米",
    "decimetres": "decimet(?:er|re)s?|dm|分米",
    "kilometres": "kilomet(?:er|re)s?|km|千米|公里",
    "metres": "met(?:er|re)s?|m|米",
    "inches": "inch(?:es)?|英寸",
    "feet": "feet|foot|ft|英尺",
    "yards": "yards?|yd",
    "miles": "miles?|英里",
    "kilograms": "kilo(?:gram)?s?|kg|千克|公斤",
    "grams": "grams?|g|克",
    "tonnes": "tons?|tonnes?|吨",
    "jin": "斤",
    "ounces": "ounces?|oz",
    "pounds": "pounds?|lbs?|磅",
    "millilitres": "millilit(?:er|re)s?|ml|毫升",
    "litres": "lit(?:er|re)s?|升",
    "gallons": "gallons?",
    "cups": "cups?|quarts?|pints?|(?:tea|table)spoons?",
    "areas": r"(?:square|cubic) [a-z]+|acres?|[平立]方[千分厘毫]?米|公顷|亩",
    "cents": "cents?",
    "jiao": "角(?!形)",
    "dollars": r"dollars?|euros?|\$|[万亿]?元",
    "degrees": "degrees?|度",
}
TERMS = ("years", "months", "weeks", "days")
_ANY_UNIT = "|".join(UNITS.values())
_COUNTERS = "[个只本张支块颗朵条辆件人名棵页台箱盒袋包筐篮瓶枝根双套次份道头匹把间层行排组班位册片粒盆桶场封架艘杯]"
_SKIPPED = "more|fewer|less|extra|other|additional|different|equal"
_NO_NOUN = (
    "a|an|the|and|or|but|of|in|on|at|to|for|from|with|by|than|as|is|are|was|were|be|has|have|had|do|does|did|will|would"
    "|can|could|should|must|each|every|per|apiece|that|which|who|if|so|then|now|left|away|out|off|up|back|into|among|he"
    "|she|they|it|his|her|their|times|old|older|younger|long|wide|tall|high|ago|later|after|before|while|when|there|too"
    "|last|next|this|today|yesterday|daily|altogether|total|together|plus|minus|equals|numbers?|integers?|came|went|got"
    "|how|what|about|over|remain|flew|fit|make|need|cost|[a-z]+ed"
)
_WORD = rf"(?:red|(?!(?:{_NO_NOUN})\b)[a-z-]+)\b"
_PHRASE = rf"(?:(?:{_SKIPPED}) )?((?:{_ANY_UNIT})\b|(?:{_WORD} ?){{1,3}})"
_AFTER = re.compile(rf"[ -]?(?:(?:(?:of )?an? (?=(?:{_ANY_UNIT})\b))?{_PHRASE}|((?:{_ANY_UNIT})(?![a-z])|{_COUNTERS}))")
_PER_AFTER = re.compile(
    rf" ?(?:(?:(?:per|an?|(?:for |in )?(?:each|every)) |/){_PHRASE}|[/每]({_ANY_UNIT}|{_COUNTERS}))"
)
_PER_BEFORE = re.compile(
    rf"(?<!for )(?:each|every) ([a-z]+) (?:[a-z]+ ){{1,3}}\$?$|每({_ANY_UNIT}|{_COUNTERS})[^，\d]*$"
)
_ABBREVIATIONS = {
    r"^ ?mph\b": " miles per hour",
    r"^ ?kph\b": " km per hour",
    r"/h\b": "/hour",
    r"/s\b": "/second",
    "[/每]时|时速": "每小时",
    "[/每]分(?![钟米])": "每分钟",
}
# Beside a speed, these are no marks and no time of day.
_SHORT_TIMES, _PER_TIME = {"^时": "小时", "^分(?![钟米之])": "分钟"}, re.compile("[/每](?:小?时|分(?!米)|秒)|时速")
_ASKED = re.compile(rf"how many {_PHRASE}|(?:多少|几)({_ANY_UNIT}|{_COUNTERS})")
_ASKS_MONEY = re.compile(r"how much (?:more |less )?(?:money|change|profit)|\b(?:cost|price|pay|spend|earn|save|worth)")
_PER = r"(?:%|percent)(?: +(?!compound)\w+){0,2} +(?:per|a|each|every)"
_RATE_FOR = {
    "months": f"{_PER} month|monthly (?:interest|rate)|月利|月息",
    "weeks": f"{_PER} week|weekly (?:interest|rate)|周利",
    "days": f"{_PER} day|daily (?:interest|rate)|日利|日息",
}


class Measure(NamedTuple):
    """`12 pencils`, or with `per` `12 pencils per box`. A bare number has neither."""

    noun: str = ""
    per: str = ""
    is_factor: bool = False  # A share, or so many times. It leaves what it multiplies as it is.

    @property
    def unit(self) -> str:
        return unit_named(self.noun)


def unit_named(noun: str) -> str:
    return next((name for name, spellings in UNITS.items() if re.fullmatch(spellings, noun)), "")


def stem_of(noun: str) -> str:
    """Alike for `box` and `red boxes`."""
    return unit_named(noun) or re.sub(r"(?:ies|es|s|e|y)$", "", noun.rpartition(" ")[2])


def _found(match: re.Match[str] | None) -> str:
    """A noun phrase ends with its first plural."""
    words = "".join(match.groups("")).strip() if match else ""
    return words if unit_named(words) else re.sub(r"(?<=[a-rt-z]s) .*", "", words)


def measure_of(given: Given, question: Question) -> Measure:
    piece, start, end = given.places[0]
    text = "".join(each.text.lower() + " " for each in question.pieces[piece : piece + 2])
    before, after = clauses_of(f"{text[:start]}#")[-1][:-1], text[end:]
    for short, spelt in (_ABBREVIATIONS | (_SHORT_TIMES if _PER_TIME.search(text) else {})).items():
        before, after = (re.sub(short, spelt, each) for each in (before, after))
    if given.tree.content == r"\%":
        return Measure(is_factor=True)
    named = _AFTER.match(after)
    is_share = "/" in given.tex and not unit_named(_found(named))
    if is_share or text[start:end] == "twice" or re.match(" ?(?:times|倍)", after):
        return Measure(is_factor=True)
    is_money = before.rstrip().endswith("$") or given.tree.content == r"\$"
    noun = MONEY if is_money or re.fullmatch("dollars?", _found(named)) else _found(named)
    rest = after if is_money or not named else after[after.index(_found(named)) + len(_found(named)) :]
    return Measure(noun, noun and (_found(_PER_AFTER.match(rest)) or _found(_PER_BEFORE.search(before))))


def asked_measure(question: Question, stated: list[Measure]) -> Measure:
    asking = clauses_of(" ".join(piece.text for piece in question.pieces).lower())[-1]
    if re.search("percent|fraction|ratio|many times|倍|分之|率", asking):
        return Measure(is_factor=True)
    noun = _found(_ASKED.search(asking))
    is_money = not noun and _ASKS_MONEY.search(asking) and any(each.noun == MONEY for each in stated)
    return Measure(MONEY if is_money or re.fullmatch("dollars?", noun) else noun)


def period_of_rate(question: Question) -> str:
    """A rate of interest is yearly unless the question says otherwise."""
    text = " ".join(piece.text for piece in question.pieces).lower()
    return next((period for period, pattern in _RATE_FOR.items() if re.search(pattern, text)), "years")
