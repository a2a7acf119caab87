"""Dimensional analysis of a story's program: puts in the conversions that it leaves out, and finds wrong ones."""

import re
from collections import Counter
from collections.abc import Iterator

from nms.programs.cues import wording_of
from nms.programs.program import Program, Result, walk
from nms.programs.running import REPAIRS, RETELLINGS, Computed
from nms.reading.measures import Measure, measure_of, stem_of
from nms.reading.question import Question
from nms.topics.stories.constants import RATES
from nms.topics.stories.unlike_units import LENGTHS, TO_SCALE, asked_units, base_of, may_convert

Powers = Counter[str]  # Of units: metres per second is {metres: 1, seconds: -1}.

# Each unit holds an exact number of the one before. A month has no such number of days, nor a working day of hours.
_LADDERS = (
    ("millimetres", "centimetres", "decimetres", "metres", "kilometres"),
    ("inches", "feet", "yards"),
    ("feet", "miles"),
    ("seconds", "minutes", "hours"),
    ("days", "weeks"),
    ("months", "years"),
    ("grams", "kilograms", "tonnes"),
    ("ounces", "pounds"),
    ("millilitres", "litres"),
    ("cents", "dollars"),
)
_RATES = {(rate.small, stem_of(rate.large)): rate.name for rate in RATES}
_RAISED_UNIT = re.compile(r"(?:m|in|ft|yd|mi)[ }]*[\^²³]|m[23]")  # A measure takes m² for m.
_POWERS = {name: Counter({small: 1, large: -1}) for (small, large), name in _RATES.items()}


def _powers_in(measure: Measure) -> Powers:
    powers = Powers()
    for noun, sign in ((measure.noun, 1), (measure.per, -1)):
        powers[base_of(noun)] += sign * (
            2 if re.match("square|平方", noun) else 3 if re.match("cubic|立方", noun) else 1
        )
    return powers


def _stated(program: Program, question: Question) -> dict[int, Powers]:
    numbers = (each for each in walk(program) if isinstance(each, int) and question.givens[each].kind == "number")
    return {index: _powers_in(measure_of(question.givens[index], question)) for index in numbers}


def _on(ladder: tuple[str, ...], powers: Powers) -> dict[str, int]:
    return {unit: powers[unit] for unit in ladder if powers[unit]}


def _powers_of(program: Program, stated: dict[int, Powers], ladder: tuple[str, ...]) -> dict[str, int] | None:
    """None unless it is arithmetic whose sums are of like amounts."""
    if isinstance(program, int) or len(program) == 1:
        own = stated.get(program) if isinstance(program, int) else _POWERS.get(program[0])
        return None if own is None and "unknown" in str(program) else _on(ladder, own or Powers())
    name, inputs = program[0], [_powers_of(each, stated, ladder) for each in program[1:]]
    first, last = inputs[0], inputs[-1]
    if first is None or last is None:
        return None
    if name in ("multiply", "divide"):
        sign = 1 if name == "multiply" else -1
        return _on(ladder, Counter({unit: first.get(unit, 0) + sign * last.get(unit, 0) for unit in ladder}))
    return first if name in ("add", "subtract", "round_up", "round_down") and first == last else None


def _rates_up(ladder: tuple[str, ...], small: str, large: str) -> Iterator[str]:
    """The fewest rates that lead from one unit to the other."""
    while small != large:
        step = next(unit for unit in ladder[ladder.index(large) :: -1] if (small, unit) in _RATES)
        yield _RATES[small, step]
        small = step


def _in_unit(program: Program, powers: dict[str, int], ladder: tuple[str, ...], wanted: str) -> Program:
    for unit, power in powers.items():
        small, large = sorted((unit, wanted), key=ladder.index)
        rates = [*_rates_up(ladder, small, large)][:: 1 if unit == small else -1]
        for rate in rates:
            for _ in range(abs(power)):
                program = ("multiply" if (unit == large) == (power > 0) else "divide", program, (rate,))
    return program


def _substituted(program: Program, givens: dict[int, Program]) -> Program:
    if isinstance(program, int):
        return givens.get(program, program)
    return (program[0], *(_substituted(each, givens) for each in program[1:]))


def with_conversions(program: Program, question: Question) -> Program | None:
    """Its amounts in the unit that is asked for, or else in the smallest, if the result then has the right unit."""
    is_raised = _RAISED_UNIT.search("".join(piece.text for piece in question.pieces))
    if may_convert(program) or is_raised or TO_SCALE.search(wording_of(question)):
        return None
    stated = _stated(program, question)
    asked = _powers_in(asked_units(question, [measure_of(question.givens[each], question) for each in stated]))
    givens: dict[int, Program] = {index: index for index in stated}
    for ladder in _LADDERS:
        wanted = _on(ladder, asked)
        units = [unit for unit in ladder if any(each[unit] for each in (asked, *stated.values()))]
        if len(units) < 2:
            continue
        for index, powers in stated.items():
            givens[index] = _in_unit(givens[index], _on(ladder, powers), ladder, next(iter(wanted), units[0]))
        found = _powers_of(_substituted(program, givens), stated, ladder)
        # Any formula holds in one unit throughout, but a bare number could be in another.
        is_in_one_unit = len(wanted) == 1 and all(_on(ladder, each) for each in stated.values())
        if not (is_in_one_unit if found is None else found == wanted):
            return None
    converted = _substituted(program, givens)
    return None if converted == program else converted


def with_inverted_rates(result: Result, computed: Computed, question: Question) -> Result:
    """Hours divided by minutes per hour leave square hours per minute."""
    names = set(walk(result.program))
    for small, large in (pair for pair, name in _RATES.items() if name in names and not result.flaws):
        left = _powers_of(result.program, _stated(result.program, question), (small, large)) or {}
        has_squares = any(abs(power) > 1 for power in left.values())
        if has_squares and (len(left) > 1 or small not in LENGTHS):
            return result._replace(flaws=(f"it converts between {small} and {large} the wrong way round",))
    return result


REPAIRS.append(with_conversions)
RETELLINGS.append(with_inverted_rates)
