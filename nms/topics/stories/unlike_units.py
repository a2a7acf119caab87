"""Finds amounts in unlike units that a program takes for like ones, whichever operations it applies to them."""

import re
from collections import Counter

from nms.programs.cues import wording_of
from nms.programs.program import Program, Result, walk, write_program
from nms.programs.running import RETELLINGS, Computed
from nms.reading.measures import TERMS, Measure, asked_measure, measure_of, period_of_rate, unit_named
from nms.reading.question import Question
from nms.reading.sentences import clauses_of
from nms.topics.stories.constants import RATES

LENGTHS = ("millimetres", "centimetres", "decimetres", "metres", "kilometres", "inches", "feet", "yards", "miles")
_LARGE_SUMS, _LAND = ("万元", "亿元"), ("公顷", "亩")
_EDGES = {"litres": "decimetres", "millilitres": "centimetres"}  # Of a cube that holds one.
_DIMENSIONS = (
    LENGTHS + _LAND,
    ("seconds", "minutes", "hours"),
    ("grams", "kilograms", "tonnes", "jin", "ounces", "pounds"),
    ("millilitres", "litres", "gallons"),
    ("cents", "jiao", "dollars", *_LARGE_SUMS),
)
_CONVERTERS = {"convert", *(rate.name for rate in RATES)}
_OF_A_FIGURE = re.compile(r"area|volume|perimeter|hypotenuse|diagonal|third side|面积|体积|周长")
_OF_A_SOLID = re.compile(r"cubic|wide|deep|宽|深|底面|棱长|立方")
_ASKED_PER = re.compile(r"(?:per |每)(second|minute|hour|秒|分钟|小时)")
_ASKED_IN = re.compile(r"\bin ((?:square |cubic )?[a-z]+)")
_DAILY = re.compile(r"(?:each|every|per|a) day|daily|每天|每日|一天")
_FOR_A_WEEK = re.compile(r"(?:in|for) (?:a|one) (?:whole |full )?week|[一两每]个?(?:星期|周)")
TO_SCALE = re.compile(r"scale|map\b|model|drawing|blueprint|shadow|比例|图|模型|影")


def may_convert(program: Program) -> bool:
    """Any whole constant above 2 could be a rate between units."""
    names = {name for name in walk(program) if isinstance(name, str)}
    return not names.isdisjoint(_CONVERTERS) or any(name.isdigit() and int(name) > 2 for name in names)


def base_of(noun: str) -> str:
    return noun if noun in _LARGE_SUMS + _LAND else unit_named(re.sub("^(?:square |cubic |[平立]方)", "", noun))


def asked_units(question: Question, stated: list[Measure]) -> Measure:
    asking = clauses_of(wording_of(question))[-1]
    nouns = [asked_measure(question, stated).noun, *_ASKED_IN.findall(asking)]
    return Measure(next(filter(base_of, nouns), ""), next(iter(_ASKED_PER.findall(asking)), ""))


def _uncancelled(stated: list[Measure], asked: Measure, wording: str) -> list[str]:
    """A unit that occurs once cannot cancel. In a figure, no unit of length does."""
    counts = Counter(base_of(noun) for each in stated for noun in (each.noun, each.per))
    counts[base_of(asked.per)] += 1
    wanted = base_of(asked.noun)
    held = [edge for unit, edge in _EDGES.items() if (counts[unit] or unit == wanted) and _OF_A_SOLID.search(wording)]
    counts.update(held)
    for dimension in _DIMENSIONS:
        is_figure = "metres" in dimension and (held or _OF_A_FIGURE.search(wording))
        left = [unit for unit in dimension if unit == wanted or counts[unit] == 1 or (is_figure and counts[unit])]
        if len(left) > 1:
            return left
    return []


def with_unlike_units(result: Result, computed: Computed, question: Question) -> Result:
    givens = [question.givens[index] for index in result.used]
    stated, wording = [measure_of(each, question) for each in givens if each.kind == "number"], wording_of(question)
    if not any(each.noun for each in stated) or TO_SCALE.search(wording) or may_convert(result.program):
        return result
    flaws = []
    if _DAILY.search(wording) and _FOR_A_WEEK.search(wording) and "days" not in (each.unit for each in stated):
        flaws.append("it does not count the days of the week")
    if unlike := _uncancelled(stated, asked_units(question, stated), wording):
        flaws.append(f"it does not convert between {unlike[0]} and {unlike[1]}")
    counts_its_term = re.search("interest|compounded", write_program(result.program))  # Those operations do.
    if any(each.is_factor for each in stated) and re.search("interest|利率|利息", wording) and not counts_its_term:
        terms = [each.unit for each in stated if each.unit in TERMS] + ["years"] * bool(re.search(r"\d年", wording))
        period = period_of_rate(question)
        flaws += [f"it takes {term} for {period}" for term in terms if term != period]
    return result._replace(flaws=result.flaws or tuple(flaws))


RETELLINGS.append(with_unlike_units)
