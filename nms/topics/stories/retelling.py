"""A story's arithmetic in the story's words, and the checks that its units, signs and wholeness allow."""

import re
from fractions import Fraction
from typing import NamedTuple

from nms.programs.cues import wording_of
from nms.programs.program import Program, Result, walk
from nms.programs.running import RETELLINGS, Computed
from nms.programs.values import Number, Numbers
from nms.reading.measures import MONEY, UNITS, Measure, asked_measure, measure_of, stem_of
from nms.reading.numerals import write_number
from nms.reading.question import Question, is_chinese
from nms.topics.stories.constants import COINS, RATES

_SIGNS = {"add": "+", "subtract": "-", "multiply": "×", "divide": "÷"}
_ROUNDED = {
    "round_up": ("a part needs a whole one, so round up", "不足一个也要算一个，进一"),
    "round_down": ("only whole ones count, so round down", "只算完整的，去尾"),
}
_RATES = {rate.name: Measure(rate.small.replace("dollars", MONEY), rate.large) for rate in RATES + COINS}
_SIGNED = re.compile(
    r"temperature|degree|below|negative|debt|owe|balance|net\b|change in|elevation|number line"
    r"|℃|温度|海拔|记作|数轴|表示的数"
)
_DIVISIBLE = re.compile(r"average|mean|per\b|times|percent|fraction|平均|倍|几分之几")
_ASKS_SEVERAL = re.compile(
    r"each|\band\b|both|numbers|integers|dimensions|ages|respectively|\?.*\?|各|分别|、|和|与|两|2[个数]"
)


class Told(NamedTuple):
    """An amount as a step shows it."""

    value: Fraction
    measure: Measure
    written: str = ""  # If the story has it as a fraction or a percentage.

    def shown(self, is_divided: bool = False) -> str:
        number, (noun, per, _) = self.written or write_number(self.value), self.measure
        number = f"({number})" if is_divided and "/" in number else number
        if noun == MONEY:
            is_in_cents = self.value.denominator > 1 and (100 * self.value).denominator == 1
            number, noun = f"${float(self.value):.2f}" if is_in_cents else f"${number}", ""
        if not (noun + per).isascii():
            return f"{number}{noun}{f'/{per}' * bool(per)}"
        return " ".join(filter(None, (number, noun, per and f"per {per}")))


class _Telling:
    def __init__(self, question: Question, program: Program) -> None:
        self.question = question
        self.converted = [{stem_of(each) for each in _RATES[name][:2]} for name in walk(program) if name in _RATES]
        self.shifts = not {"10", "100", "1000"}.isdisjoint(walk(program))  # As 角 become 元.
        self.lines: list[str] = []
        self.flaws: list[str] = []
        self.is_worded = True  # No operation but those that it has words for.
        self.may_convert = False  # It has a constant, which could be a rate between units.

    def told(self, computed: Computed, asked: Measure | None = None) -> Told | None:
        inputs = [self.told(each) for each in computed.inputs]
        if not (isinstance(computed.value, Number) and computed.value.expr.is_Rational):
            self.is_worded = False
            return None
        value = Fraction(computed.value.expr.p, computed.value.expr.q)
        if not (name := computed.operation.name if computed.operation else ""):
            given = self.question.givens[min(computed.used)]
            written = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r" \1/\2", given.tex).replace("\\", "").strip()
            return Told(value, measure_of(given, self.question), written * bool(re.search("[/%]", written)))
        if not inputs:
            self.may_convert |= value > 2
            rate = _RATES.get(name, Measure(is_factor=True))
            return Told(value, _in_chinese(rate, self.question) if rate.per and is_chinese(self.question) else rate)
        known = [each for each in inputs if each]
        if name in _SIGNS and len(known) == 2:
            derived = self._measure(name, *known)
            if asked and not self.may_convert and _are_of_a_kind(derived.unit, asked.unit):
                self.flaws.append(f"its result is in {derived.noun}, but {asked.noun} are asked for")
            measure = asked if asked and asked != Measure() else derived
            result = Told(value, measure, _as_share(value, known) if measure.is_factor else "")
            first, second = (each.shown(is_divided=name == "divide") for each in known)
            self.lines.append(f"{first} {_SIGNS[name]} {second} = {result.shown()}")
            return result
        result = Told(value, asked or Measure())
        if name in _ROUNDED:
            self.lines.append(f"{_ROUNDED[name][is_chinese(self.question)]}: {result.shown()}")
        else:
            self.is_worded = False
        return result

    def _measure(self, name: str, first: Told, second: Told) -> Measure:
        left, right = first.measure, second.measure
        if left.is_factor and right.is_factor:
            return left
        if name in ("add", "subtract"):
            return self._common(left, right)
        if right.is_factor or (left.is_factor and name == "multiply"):
            return left if right.is_factor else right
        if name == "divide":
            return _quotient(left, right)
        rates = [each for each in (left, right) if each.per]
        for rate, other in ((left, right), (right, left)):
            if rate.per and stem_of(rate.per) == stem_of(other.noun):
                return Measure(rate.noun, other.per)
            if rate.per and other.unit and _are_of_a_kind(stem_of(rate.per), other.unit):
                if {stem_of(rate.per), other.unit} not in self.converted:  # A later step may do it.
                    self.flaws.append(f"it multiplies {other.noun} by an amount per {rate.per}")
                return Measure()
        return Measure(MONEY if MONEY in (left.noun, right.noun) else rates[0].noun if len(rates) == 1 else "")

    def _common(self, left: Measure, right: Measure) -> Measure:
        if left.unit and right.unit and left.unit != right.unit and not self.shifts:
            self.flaws.append(f"it combines {left.noun} and {right.noun}")
        if not (left.noun and right.noun) or left == right:
            return left if left.noun else right
        return Measure(left.noun.rpartition(" ")[2] if stem_of(left.noun) == stem_of(right.noun) else "")


def _quotient(left: Measure, right: Measure) -> Measure:
    is_per_alike = stem_of(left.per) == stem_of(right.per)
    if stem_of(left.noun) == stem_of(right.noun):
        return Measure(_plural(right.per), left.per) if right.per and not is_per_alike else Measure()
    return Measure(left.noun, _singular(right.noun)) if left.noun and is_per_alike else Measure()


def _in_chinese(rate: Measure, question: Question) -> Measure:
    """In the question's words, if it has both."""
    chinese = re.sub("[ -~]", " ", wording_of(question))
    noun, per = (re.search(UNITS.get(stem_of(each), "(?!)"), chinese) for each in rate[:2])
    return Measure(noun[0], per[0].removeprefix("个")) if noun and per else Measure()


def _as_share(value: Fraction, operands: list[Told]) -> str:
    """In the manner of the shares that it comes from."""
    written = "".join(each.written for each in operands)
    return f"{write_number(100 * value)}%" if "%" in written else str(value) if "/" in written else ""


def _are_of_a_kind(first: str, second: str) -> bool:
    """Whether two different units convert into each other."""
    return any({first, second} == {rate.small, stem_of(rate.large)} for rate in RATES)


def _plural(noun: str) -> str:
    if not noun.isascii():
        return noun
    return noun + "es" if re.search("[sx]$|[cs]h$", noun) else re.sub("(?<![aeiou])y$", "ie", noun) + "s"


def _singular(noun: str) -> str:
    return re.sub(r"(?<=[sx])es$|(?<=[cs]h)es$|(?<!s)s$", "", re.sub(r"ies$", "y", noun))


def _flaws_of(values: list[Fraction], asked: Measure, question: Question) -> list[str]:
    wording = wording_of(question)
    is_signed = _SIGNED.search(wording) or any(given.tex.startswith("-") for given in question.givens)
    is_count = asked.noun and not any(re.search(rf"(?<![a-z])(?:{each})$", asked.noun) for each in UNITS.values())
    is_whole = all(re.fullmatch(r"\d+|.*%", given.tex) for given in question.givens if given.kind == "number")
    flaws = {
        "its result is negative": min(values) < 0 and not is_signed,
        f"its result is no whole number of {asked.noun}": is_count
        and is_whole
        and not _DIVISIBLE.search(wording)
        and any(value.denominator > 1 for value in values),
        "it gives more amounts than are asked for": len(values) > 1 and not _ASKS_SEVERAL.search(wording),
    }
    return [flaw for flaw, holds in flaws.items() if holds]


def retold(result: Result, computed: Computed, question: Question) -> Result:
    """Of arithmetic or equations that rest only on numbers, of which some count or measure something."""
    givens, parts = [question.givens[index] for index in result.used], computed.value.parts
    if not isinstance(computed.value, Number | Numbers) or any(given.kind != "number" for given in givens):
        return result
    stated = [measure_of(given, question) for given in givens]
    if not (any(each.noun for each in stated) and parts and all(each.is_Rational for each in parts)):
        return result
    asked, telling = asked_measure(question, stated), _Telling(question, result.program)
    last = telling.told(computed, asked)
    if not (telling.is_worded or "equal" in walk(result.program)):
        return result
    values, measure = [Fraction(each.p, each.q) for each in parts], last.measure if last else asked
    decimals = ", ".join(map(write_number, values))
    has_fractions = not measure.unit and any(re.search("/|frac", each.tex) for each in givens)
    return result._replace(
        answer=result.answer if "/" in decimals or has_fractions or "fraction" in wording_of(question) else decimals,
        steps=tuple(dict.fromkeys(telling.lines)) if telling.is_worded and telling.lines else result.steps,
        unit=measure.noun.replace(MONEY, "dollars")
        + f" per {measure.per}" * bool(measure.per and measure.per.isascii()),
        flaws=(*telling.flaws, *_flaws_of(values, asked, question)) or result.flaws,
    )


RETELLINGS.append(retold)
