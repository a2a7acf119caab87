"""Sequences that a question describes in words and bare numbers."""

from dataclasses import dataclass

import sympy
from sympy import Expr, Integer, Symbol

from nms.programs.claims import Equation, System
from nms.programs.givens.unknowns import unknown
from nms.programs.methods.progressions import INDEX
from nms.programs.refusals import require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Term, Value
from nms.topics.sequences.operations import ARITHMETIC, GEOMETRIC, Progression, arithmetic, fits, geometric


@dataclass(frozen=True)
class Clue(Value):
    """The value of a term, a sum or the step."""

    is_answer = False
    name: Symbol
    value: Expr


@operation("the sequence that starts at {0} and adds {1}", cues=ARITHMETIC, check=EXACT)
def arithmetic_from(first: Term, difference: Term) -> Progression:
    return Progression(first.expr + difference.expr * INDEX)


@operation("the sequence that starts at {0} and multiplies by {1}", cues=GEOMETRIC, check=EXACT)
def geometric_from(first: Term, ratio: Term) -> Progression:
    require(ratio.expr != 0)
    return Progression(first.expr * ratio.expr**INDEX)


@operation("term {0} equal to {1}", cues="terms?\\b|项", check=EXACT, quiet=True)
def term_is(place: int, value: Term) -> Clue:
    require(0 < place < 3_000)
    return Clue(unknown("a_", Integer(place)), value.expr)


@operation("the first {0} terms adding up to {1}", cues="first \\S+ terms|项的?和", check=EXACT, quiet=True)
def sum_is(count: int, value: Term) -> Clue:
    require(0 < count < 3_000)
    return Clue(unknown("S_", Integer(count)), value.expr)


@operation("all terms adding up to {0}", cues="infinit|无穷", check=EXACT, quiet=True)
def series_is(value: Term) -> Clue:
    return Clue(unknown("S_", sympy.oo), value.expr)


@operation("the common difference or ratio {0}", cues="common (?:diff|ratio)|公[差比]", check=EXACT, quiet=True)
def step_is(value: Term) -> Clue:
    return Clue(Symbol("d"), value.expr)


def _stated(*clues: Clue) -> System:
    require(len({clue.name for clue in clues}) == len(clues))
    return System(tuple(Equation(clue.name, clue.value) for clue in clues))


def _fits(result: Progression, *clues: Clue) -> bool:
    return fits(result, _stated(*clues))


@operation("the arithmetic sequence with {0} and {1}", cues=ARITHMETIC, check=_fits, symmetric=True)
def arithmetic_with(first: Clue, second: Clue) -> Progression:
    return arithmetic(_stated(first, second))


@operation("the geometric sequence with {0} and {1}", cues=GEOMETRIC, check=_fits, symmetric=True)
def geometric_with(first: Clue, second: Clue) -> Progression:
    return geometric(_stated(first, second))
