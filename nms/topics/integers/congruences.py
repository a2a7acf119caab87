"""The integers that satisfy congruences and other relations."""

import math
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import sympy
from sympy import Expr, Integer, Symbol

from nms.programs.claims import Congruence, Equation, Relation, Solution, System
from nms.programs.methods import precise
from nms.programs.methods.bounded import degree_bound, polynomial
from nms.programs.methods.residues import exact_function
from nms.programs.refusals import MissingData, TooLarge, only, require
from nms.programs.registry import operation
from nms.programs.values import Expression, Numbers, Value
from nms.programs.work import note_unproved, spend
from nms.topics.arithmetic.operations import exact
from nms.topics.integers.selections import compared
from nms.topics.integers.sets import IntegerSet, members

MAX_TRIED = 10_000
GUESSED_REACH = 600

_SIGNS = {"=": operator.eq, "<": operator.lt, r"\le": operator.le, r"\ne": operator.ne}
_BOUNDS = {"=": "==", "<": "<>", r"\le": "≤≥"}  # For a positive slope, and for a negative one.
_SOLVING = "integer|positive|congruen|residue|mod|whole number|natural|整数|同余"


def relations_of(system: System) -> list[Relation]:
    return [*system.relations, *(each for part in (system, *system.relations) for each in part.conditions)]


def exact_test(relations: Sequence[Relation], letters: tuple[Symbol, ...]) -> Callable[..., bool]:
    """Whether all hold at some integers. None does where it has no value."""
    gaps = [(relation, exact_function(relation.expr, letters)) for relation in relations]

    def holds(*point: int) -> bool:
        with suppress(ZeroDivisionError, ValueError):
            return all(_agrees(relation, gap(point)) for relation, gap in gaps)
        return False

    return holds


def _agrees(relation: Relation, gap: Any) -> Any:
    if isinstance(relation, Congruence):  # Modulo 1 it must be whole. Otherwise to divide is to multiply by an inverse.
        return gap.numerator % relation.modulus == 0 if relation.modulus > 1 else gap.denominator == 1
    return _SIGNS[relation.sign](gap, 0)


def substitutes_back(result: Value, *arguments: Any) -> bool:
    """For the first few, in the other arithmetic."""
    system, rows = arguments[-1], result.rows if isinstance(result, Solution) else list(zip(result.parts))
    if isinstance(result, IntegerSet):
        rows = list(zip(filter(result.has, result.within(min(result.high - 20, -20)).candidates()[:40])))
    places = [dict(zip(system.letters, map(Integer, row), strict=True)) for row in rows[:6]]
    return all(precise.holds(relation, place) for place in places for relation in system.relations)


@operation("{0} that satisfy {1}", cues=_SOLVING, check=substitutes_back)
def satisfying(integers: IntegerSet, system: System) -> IntegerSet:
    """What is linear is solved, and the rest is tested."""
    letter = only(system.letters)
    for relation in relations_of(system):
        require(set(relation.letters) <= {letter})
        slope = shift = sympy.S.Zero
        if relation.expr.is_polynomial(letter) and degree_bound(relation.expr, letter) == 1:
            slope, shift = map(polynomial(relation.expr, letter).nth, (1, 0))
        if isinstance(relation, Congruence) and slope and slope.is_Integer and shift.is_Integer:
            integers = integers.solving(int(slope), -int(shift), relation.modulus)
        elif not isinstance(relation, Congruence) and slope and slope.is_comparable and relation.sign in _BOUNDS:
            integers = compared(integers, _BOUNDS[relation.sign][bool(slope < 0)], -shift / slope)
        else:
            integers = integers.where(exact_test([relation], (letter,)), work=20)
    return integers


@operation("the integers that satisfy {0}", cues=_SOLVING, check=substitutes_back)
def integer_solutions(system: System) -> list[int]:
    """Where no bound is given, those that trial finds near zero."""
    if (found := satisfying(IntegerSet(), system)).is_finite:
        return members(found)
    require(any(isinstance(relation, Equation) for relation in system.relations))
    note_unproved()
    near = members(found.within(-GUESSED_REACH // 2, GUESSED_REACH))
    require(near and max(near) < GUESSED_REACH * 0.8)
    return near


def _has_whole_coefficients(expr: Expr) -> bool:
    return bool(expr.is_polynomial()) and all(number.q == 1 for number in expr.atoms(sympy.Rational))


def _residues(system: System) -> tuple[int, list[tuple[int, ...]]]:
    """The period of some polynomial congruences, and their solutions within it."""
    congruences = [each for each in system.relations if isinstance(each, Congruence)]
    require(len(congruences) == len(relations_of(system)) and system.letters)
    require(all(_has_whole_coefficients(each.expr) for each in congruences))
    period = math.lcm(*(each.modulus for each in congruences))
    if len(system.letters) == 1:
        return period, list(zip(members(satisfying(IntegerSet(0, period - 1), system))))
    require(period ** len(system.letters) <= MAX_TRIED, TooLarge)
    spend(period ** len(system.letters) // 2)
    holds = exact_test(congruences, system.letters)
    return period, [row for row in product(range(period), repeat=len(system.letters)) if holds(*row)]


@operation("the residues that satisfy {0}", cues="congruen|residue|mod|同余", check=substitutes_back)
def solve_congruences(system: System) -> Numbers | Solution:
    solution = Solution(system.letters, tuple(tuple(map(Integer, row)) for row in _residues(system)[1]))
    return Numbers(solution.parts) if len(system.letters) == 1 else solution


@exact("the remainder of {0} divided by {1}, given {2}", cues="remainder|residue|余")
def remainder_given(dividend: Expression, divisor: int, system: System) -> int:
    require(divisor > 0 and _has_whole_coefficients(dividend.expr))
    value, (period, rows) = exact_function(dividend.expr, system.letters), _residues(system)
    remainders = {value(row) % divisor for row in rows}
    require(period % divisor == 0 and len(remainders) == 1, MissingData)
    return int(remainders.pop())


@exact("{0} leaves {1} when divided by {2}", cues="remainder.*remainder|余.*余", quiet=True)
def leaving(dividend: Expression, remainder: int, divisor: int) -> Congruence:
    require(divisor > 1)
    return Congruence(dividend.expr, Integer(remainder), modulus=divisor, conditions=dividend.conditions)


@exact("{0} is divisible by {1}", cues="divisible|multiple of|divides|整除", quiet=True)
def divisible(dividend: Expression, divisor: int) -> Congruence:
    return leaving(dividend, 0, divisor)


def where_value(integers: IntegerSet, expression: Expression, holds: Callable[[Any], Any]) -> IntegerSet:
    letters = (only(expression.letters),)
    value, is_allowed = exact_function(expression.expr, letters), exact_test(expression.conditions, letters)

    def passes(number: int) -> bool:
        with suppress(ZeroDivisionError, ValueError):
            return is_allowed(number) and bool(holds(value((number,))))
        return False

    return integers.where(passes, work=20)


@exact("{0} at which {1} is one of {2}", cues=r"\$ (?:is|be|an?) (?:\w+ ){0,2}(?:integer|prime|perfect|multiple)")
def where_value_in(integers: IntegerSet, expression: Expression, values: IntegerSet) -> IntegerSet:
    return where_value(integers, expression, lambda value: value.denominator == 1 and values.has(int(value)))


def _decimals(name: str, cues: str, terminates: bool) -> None:
    @exact(f"{{0}} at which {{1}} is a {name} decimal", cues=cues, name=f"where_{name}")
    def select(integers: IntegerSet, fraction: Expression) -> IntegerSet:
        return where_value(integers, fraction, lambda at: (pow(10, 10**5, at.denominator) == 0) == terminates)


_decimals("terminating", "terminat|有限小数", True)
_decimals("repeating", "repeating|循环小数", False)
