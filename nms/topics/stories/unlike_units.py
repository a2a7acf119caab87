"""Finds amounts in unlike units that a program takes for like ones, whichever operations it applies to them."""

import re
from collections import Counter

from nms.programs.cues import wording_of
from nms.programs.program import Result, write_program
from nms.programs.running import RETELLINGS, Computed
from nms.programs.values import Number
from nms.reading.measures import TERMS, Measure, asked_measure, measure_of, period_of_rate, unit_named
from nms.reading.question import Question
from nms.reading.sentences import clauses_of

_LENGTHS = ("millimetres", "centimetres", "decimetres", "metres", "kilometres", "inches", "feet", "yards", "miles")
_LARGE_SUMS = ("万元", "亿元")
_DIMENSIONS = (
    _LENGTHS,
    ("seconds", "minutes", "hours"),
    ("grams", "kilograms", "tonnes", "ounces", "pounds"),
    ("millilitres", "litres", "gallons"),
    ("cents", "dollars", *_LARGE_SUMS),
)
_OF_A_FIGURE = re.compile(r"area|volume|perimeter|hypotenuse|diagonal|third side|面积|体积|周长")
_ASKED_PER = re.compile(r"(?:per |每)(second|minute|hour|秒|分钟|小时)")
_ASKED_IN = re.compile(r"\bin ((?:square |cubic )?[a-z]+)")
_TO_SCALE = re.compile(r"scale|map\b|model|drawing|blueprint|shadow|比例|图|模型|影")


def _may_convert(computed: Computed) -> bool:
    """Any whole constant above 2 could be a rate between units."""
    if not computed.operation:
        return False
    if isinstance(computed.value, Number) and not computed.inputs:
        return bool(computed.value.expr.is_Integer and computed.value.expr > 2)
    return computed.operation.name == "convert" or any(map(_may_convert, computed.inputs))


def _base_of(noun: str) -> str:
    return noun if noun in _LARGE_SUMS else unit_named(re.sub("^(?:square |cubic |[平立]方)", "", noun))


def _uncancelled(stated: list[Measure], asked: str, wording: str) -> list[str]:
    """A unit that occurs once cannot cancel. In a figure, no unit of length does."""
    counts = Counter(_base_of(noun) for each in stated for noun in (each.noun, each.per))
    counts.update(map(_base_of, _ASKED_PER.findall(clauses_of(wording)[-1])))
    for dimension in _DIMENSIONS:
        is_figure = dimension is _LENGTHS and _OF_A_FIGURE.search(wording)
        left = [unit for unit in dimension if unit == asked or counts[unit] == 1 or (is_figure and counts[unit])]
        if len(left) > 1:
            return left
    return []


def with_unlike_units(result: Result, computed: Computed, question: Question) -> Result:
    givens = [question.givens[index] for index in result.used]
    stated, wording = [measure_of(each, question) for each in givens if each.kind == "number"], wording_of(question)
    if not any(each.unit for each in stated) or _TO_SCALE.search(wording) or _may_convert(computed):
        return result
    flaws = []
    nouns = [asked_measure(question, stated).noun, *_ASKED_IN.findall(clauses_of(wording)[-1])]
    if unlike := _uncancelled(stated, next(filter(None, map(_base_of, nouns)), ""), wording):
        flaws.append(f"it does not convert between {unlike[0]} and {unlike[1]}")
    counts_its_term = re.search("interest|compounded", write_program(result.program))  # Those operations do.
    if any(each.is_factor for each in stated) and re.search("interest|利率|利息", wording) and not counts_its_term:
        terms = [each.unit for each in stated if each.unit in TERMS] + ["years"] * bool(re.search(r"\d年", wording))
        period = period_of_rate(question)
        flaws += [f"it takes {term} for {period}" for term in terms if term != period]
    return result._replace(flaws=result.flaws or tuple(flaws))


RETELLINGS.append(with_unlike_units)
