"""The integers that satisfy congruences, equations and inequalities."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import sympy
from sympy import Poly, Symbol

from nms.programs.claims import Congruence, Equation, Relation, Solution, System
from nms.programs.methods.bounded import degree_bound, polynomial, substitute, whole
from nms.programs.methods.residues import exact_function
from nms.programs.refusals import MissingData, TooLarge, only, require
from nms.programs.registry import operation
from nms.programs.values import Expression, Number, Numbers, Value, letters_of
from nms.programs.work import note_unproved, spend
from nms.topics.arithmetic.operations import exact
from nms.topics.integers import selections
from nms.topics.integers.divisors import divisors
from nms.topics.integers.sets import IntegerSet, members

MAX_TRIED = 10_000
GUESSED_REACH = 600

_SIGNS = {"=": operator.eq, "<": operator.lt, r"\le": operator.le, r"\ne": operator.ne}
_SOLVING = r"integer|congruen|residue|mod|whole number|natural|整数|同余"
_PAIRS = r"pairs?\b|integers \$ and|\$ are (?:\w+ )?integers|integ\w+ solutions|lattice|整数解"


def _with_conditions(system: System) -> list[Relation]:
    return [*system.relations, *(each for part in (system, *system.relations) for each in part.conditions)]


def _test(relations: Sequence[Relation], letters: tuple[Symbol, ...]) -> Callable[..., bool]:
    """Whether all hold at some integers. None does where it has no value."""
    gaps = [(relation, exact_function(relation.expr, letters)) for relation in relations]

    def holds(*point: int) -> bool:
        with suppress(ZeroDivisionError, ValueError):
            return all(_agrees(relation, gap(point)) for relation, gap in gaps)
        return False

    return holds


def _agrees(relation: Relation, gap: Any) -> bool:
    require(isinstance(relation, Congruence) or relation.sign in _SIGNS)
    if isinstance(relation, Congruence):  # A fraction stands for a product with an inverse.
        return bool(gap.numerator % relation.modulus == 0)
    return bool(_SIGNS[relation.sign](gap, 0))


def _substitutes_back(result: Value, *arguments: Any) -> bool:
    """By SymPy, for the first few."""
    system = arguments[-1]
    if isinstance(result, IntegerSet):
        rows: Any = [
            (number,) for number in result.within(max(result.low, -50)).candidates()[:20] if result.has(number)
        ]
    else:
        rows = result.rows if isinstance(result, Solution) else [(part,) for part in result.parts]
    points = [dict(zip(system.letters, map(sympy.Integer, row), strict=True)) for row in rows[:8]]
    gaps = [(relation, substitute(relation.expr, point)) for point in points for relation in system.relations]
    return all(_agrees(relation, gap.replace(*_NAMED)) for relation, gap in gaps)


_NAMED = lambda part: type(part).__name__ in ("gcd", "lcm"), lambda part: getattr(sympy, part.name)(*part.args)


@operation("{0} that satisfy {1}", cues=_SOLVING, check=_substitutes_back)
def satisfying(integers: IntegerSet, system: System) -> IntegerSet:
    letter = only(system.letters)
    for relation in sorted(_with_conditions(system), key=lambda each: isinstance(each, Congruence)):
        require(set(relation.letters) <= {letter})
        slope = shift = sympy.S.Zero
        if relation.expr.is_polynomial(letter) and degree_bound(relation.expr, letter) == 1:
            slope, shift = map(polynomial(relation.expr, letter).nth, (1, 0))
        if isinstance(relation, Congruence) and slope and slope.is_Integer and shift.is_Integer:
            integers = integers.solving(int(slope), -int(shift), relation.modulus)
        elif not isinstance(relation, Congruence) and slope.is_comparable and slope and relation.sign != r"\ne":
            for narrow in _BOUNDS[relation.sign, bool(slope > 0)]:
                integers = narrow(integers, Number(-shift / slope))
        else:
            integers = integers.where(_test([relation], (letter,)), work=20)
    return integers


_BOUNDS = {
    ("<", True): [selections.those_below],
    ("<", False): [selections.those_above],
    (r"\le", True): [selections.those_up_to],
    (r"\le", False): [selections.those_from],
    **dict.fromkeys([("=", True), ("=", False)], [selections.those_up_to, selections.those_from]),
}


@operation("the integers that satisfy {0}", cues=_SOLVING, check=_substitutes_back)
def integer_solutions(system: System) -> list[int]:
    """Where no bound is given, those that trial finds near zero."""
    found = satisfying(IntegerSet(), system)
    if found.is_finite:
        return members(found)
    require(any(isinstance(relation, Equation) for relation in system.relations))
    note_unproved()
    near = members(found.within(-GUESSED_REACH // 2, GUESSED_REACH))
    require(near and max(near) < GUESSED_REACH * 0.8)
    return near


def _residues(system: System) -> tuple[int, list[tuple[int, ...]]]:
    """The period of some polynomial congruences, and their solutions within it."""
    congruences = [each for each in system.relations if isinstance(each, Congruence) and each.expr.is_polynomial()]
    require(system.letters and len(congruences) == len(_with_conditions(system)))
    require(all(number.q == 1 for each in congruences for number in each.expr.atoms(sympy.Rational)))
    period = math.lcm(*(each.modulus for each in congruences))
    if len(system.letters) == 1:
        return period, [(number,) for number in members(satisfying(IntegerSet(0, period - 1), system))]
    require(period ** len(system.letters) <= MAX_TRIED, TooLarge)
    spend(period ** len(system.letters))
    holds = _test(congruences, system.letters)
    return period, [row for row in product(range(period), repeat=len(system.letters)) if holds(*row)]


def _solution(letters: tuple[Symbol, ...], rows: Sequence[Sequence[int]]) -> Solution:
    return Solution(letters, tuple(tuple(map(sympy.Integer, row)) for row in rows))


@operation("the residues that satisfy {0}", cues="congruen|residue|mod|同余", check=_substitutes_back)
def solve_congruences(system: System) -> Numbers | Solution:
    solution = _solution(system.letters, _residues(system)[1])
    return Numbers(solution.parts) if len(system.letters) == 1 else solution


@exact("the remainder of {0} divided by {1}, given {2}", cues="remainder|residue|余")
def remainder_given(dividend: Expression, divisor: int, system: System) -> int:
    require(divisor > 0 and set(dividend.letters) <= set(system.letters) and dividend.expr.is_polynomial())
    require(all(number.q == 1 for number in dividend.expr.atoms(sympy.Rational)))
    (period, rows), value = _residues(system), exact_function(dividend.expr, system.letters)
    remainders = {value(row) % divisor for row in rows}
    require(period % divisor == 0 and len(remainders) == 1, MissingData)
    return int(remainders.pop())


@exact("{0} is divisible by {1}", cues="divisible|multiple|divides|整除", quiet=True)
def divisible(dividend: Expression, divisor: int) -> Congruence:
    require(divisor > 0)
    return Congruence(dividend.expr, sympy.S.Zero, modulus=divisor, conditions=dividend.conditions)


def _where_value(integers: IntegerSet, expression: Expression, holds: Callable[[Any], Any]) -> IntegerSet:
    letters = (only(expression.letters),)
    value, is_allowed = exact_function(expression.expr, letters), _test(expression.conditions, letters)

    def passes(number: int) -> bool:
        with suppress(ZeroDivisionError, ValueError):
            return is_allowed(number) and bool(holds(value((number,))))
        return False

    return integers.where(passes, work=20)


@exact("{0} at which {1} is one of {2}", cues=r"\$ (?:is|be|an?) (?:an? )?(?:\w+ )?(?:integer|prime|perfect|multiple)")
def where_value_in(integers: IntegerSet, expression: Expression, values: IntegerSet) -> IntegerSet:
    return _where_value(integers, expression, lambda value: value.denominator == 1 and values.has(int(value)))


def _decimals(name: str, cues: str, terminates: bool) -> None:
    @exact(f"{{0}} at which {{1}} is a {name} decimal", cues=cues, name=f"where_{name}")
    def select(integers: IntegerSet, fraction: Expression) -> IntegerSet:
        return _where_value(integers, fraction, lambda at: (pow(10, 10**5, at.denominator) == 0) == terminates)


_decimals("terminating", "terminat|有限小数", True)
_decimals("repeating", "repeating|循环小数", False)


def _gives_integers(places: Numbers, fraction: Expression) -> bool:
    return all(substitute(fraction.expr, {fraction.letters[0]: place}).is_Integer for place in places.items)


@operation(
    "the integers at which {0} is an integer", cues="an integer|divi[ds]|whole number|整数", check=_gives_integers
)
def where_integer(fraction: Expression) -> list[int]:
    """A linear denominator must divide what is left over from the numerator."""
    letter = only(letters_of(fraction.expr))
    top, bottom = (polynomial(part, letter, 6) for part in fraction.expr.as_numer_denom())
    require(bottom.degree() == 1 and top.domain.is_ZZ and bottom.domain.is_ZZ)
    slope, shift = map(whole, bottom.all_coeffs())
    factors = divisors(whole(top.resultant(bottom)))
    places = {(sign * factor - shift) // slope for factor in factors for sign in (1, -1)}
    return sorted(filter(_where_value(IntegerSet(), fraction, lambda value: value.denominator == 1).has, places))


def _reach(a: Poly, b: Poly, c: Poly, is_positive: bool) -> int | None:
    """A bound on |x| in the integer solutions of a(x) y^2 + b(x) y + c(x) = 0, where one follows."""
    others = [number for number in (*a.coeffs(), *b.coeffs(), *(c - c.TC()).coeffs()) if number]
    if is_positive and len({number > 0 for number in others}) == 1:  # No term can exceed the constant.
        return abs(int(c.TC()))
    if a.is_zero:  # Then b divides the resultant.
        return int(abs(rest) + abs(b.TC())) if b.degree() == 1 and (rest := b.resultant(c)) else None
    if (square := b**2 - 4 * a * c).degree() != 2:
        return None
    p, q, r = map(int, square.all_coeffs())
    if p < 0:  # Further out it is negative.
        return abs(q) + math.isqrt(abs(r)) + 1
    gap = abs(q * q - 4 * p * r)  # If p is a square, so is this a difference of two squares.
    return (gap + abs(q)) // p + 1 if gap and math.isqrt(p) ** 2 == p and a.degree() == 0 else None


def _integer_roots(a: int, b: int, c: int) -> Iterator[int]:
    require(a or b or c)
    if not a:
        return iter([-c // b] if b else [])
    root = math.isqrt(max(b * b - 4 * a * c, 0))
    return iter(sorted({(-b - root) // (2 * a), (-b + root) // (2 * a)}))


def _pairs(system: System, is_positive: bool) -> Solution:
    """For each first unknown in turn, the second from an equation of degree 2 at most."""
    equations = [relation for relation in system.relations if isinstance(relation, Equation)]
    require(len(system.letters) == 2 and equations)
    x, y = system.letters
    in_y = polynomial(equations[0].expr.as_numer_denom()[0], y, 2)
    a, b, c = (polynomial(in_y.nth(power), x, 6) for power in (2, 1, 0))
    require(all(part.domain.is_ZZ for part in (a, b, c)) and in_y.degree() > 0)
    proved = _reach(a, b, c, is_positive)
    reach = proved if proved is not None and proved <= MAX_TRIED else GUESSED_REACH
    spend(reach)
    holds, parts = _test(_with_conditions(system), (x, y)), [exact_function(p.as_expr(), (x,)) for p in (a, b, c)]
    places = range(1 if is_positive else -reach, reach + 1)
    tried = ((first, second) for first in places for second in _integer_roots(*(part((first,)) for part in parts)))
    rows = [row for row in tried if (row[1] > 0 or not is_positive) and holds(*row)]
    if reach != proved:
        note_unproved()
        require(rows and all(abs(first) <= reach // 2 for first, _ in rows))
    return _solution((x, y), rows)


@operation("the solutions of {0} in integers", cues=_PAIRS, check=_substitutes_back, cost=2)
def integer_pairs(system: System) -> Solution:
    return _pairs(system, is_positive=False)


@operation("the solutions of {0} in positive integers", cues="positive integ|natural|正整数", check=_substitutes_back)
def positive_integer_pairs(system: System) -> Solution:
    return _pairs(system, is_positive=True)
