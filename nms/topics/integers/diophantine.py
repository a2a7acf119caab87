"""Equations in two integers. They are solved by trial, which is a proof where the equation itself sets a bound."""

import math

from sympy import Integer, Poly

from nms.programs.claims import Equation, Solution, System
from nms.programs.methods.bounded import polynomial, substitute, whole
from nms.programs.methods.residues import exact_function
from nms.programs.refusals import only, require
from nms.programs.registry import operation
from nms.programs.values import Expression, Numbers
from nms.programs.work import note_unproved, spend
from nms.topics.integers import congruences
from nms.topics.integers.congruences import GUESSED_REACH, MAX_TRIED, substitutes_back
from nms.topics.integers.divisors import divisors
from nms.topics.integers.sets import IntegerSet

_PAIRS = r"pairs?\b|integers \$ and|\$ are (?:\w+ )?integers|integ\w+ solutions|lattice|整数解"


def _gives_integers(places: Numbers, fraction: Expression) -> bool:
    return all(substitute(fraction.expr, {fraction.letters[0]: place}).is_Integer for place in places.items)


@operation("the integers at which {0} is an integer", cues="an integer|divi[ds]|whole num|整数", check=_gives_integers)
def where_integer(fraction: Expression) -> list[int]:
    """A linear denominator must divide the resultant."""
    top, bottom = (polynomial(part, only(fraction.letters), 6) for part in fraction.expr.as_numer_denom())
    require(bottom.degree() == 1 and top.degree() >= 0 and top.domain.is_ZZ and bottom.domain.is_ZZ)
    slope, shift = map(whole, bottom.all_coeffs())
    places = {(sign * factor - shift) // slope for factor in divisors(whole(top.resultant(bottom))) for sign in (1, -1)}
    return sorted(filter(congruences.where_value(IntegerSet(), fraction, lambda at: at.denominator == 1).has, places))


def _reach(a: Poly, b: Poly, c: Poly, is_positive: bool) -> int | None:
    """A bound on |x| in the integer solutions of a(x) y^2 + b(x) y + c(x) = 0, where one follows."""
    others = [number for number in (*a.coeffs(), *b.coeffs(), *(c - c.TC()).coeffs()) if number]
    if is_positive and len({number > 0 for number in others}) == 1:  # No term can exceed the constant.
        return abs(int(c.TC()))
    if a.is_zero:  # Then b divides the resultant.
        return int(abs(rest) + abs(b.TC())) if b.degree() == 1 and (rest := b.resultant(c)) else None
    if (discriminant := b**2 - 4 * a * c).degree() != 2 or a.degree():
        return None
    p, q, r = map(int, discriminant.all_coeffs())
    if p < 0:  # Further out it is negative.
        return abs(q) + math.isqrt(abs(r)) + 1
    gap = abs(q * q - 4 * p * r)  # If p is a square, this is a difference of two squares, one of them (2px + q)^2.
    return (gap + abs(q)) // p + 1 if gap and math.isqrt(p) ** 2 == p else None


def _near_roots(a: int, b: int, c: int) -> list[int]:
    """Any integer root is among them."""
    require(a or b or c)
    root = math.isqrt(max(b * b - 4 * a * c, 0))
    return sorted({(-b - root) // (2 * a), (-b + root) // (2 * a)}) if a else [-c // b] if b else []


def _pairs(system: System, is_positive: bool) -> Solution:
    """For each first unknown in turn, the second from an equation of degree 2 at most."""
    equations = [relation for relation in system.relations if isinstance(relation, Equation)]
    require(len(system.letters) == 2 and equations and len(equations[0].letters) == 2)
    x, y = system.letters
    in_y = polynomial(equations[0].expr.as_numer_denom()[0], y, 2)
    a, b, c = (polynomial(in_y.nth(power), x, 6) for power in (2, 1, 0))
    require(all(part.domain.is_ZZ for part in (a, b, c)) and in_y.degree() > 0 and in_y.as_expr().has(x))
    proved = _reach(a, b, c, is_positive)
    spend(reach := proved if proved is not None and proved <= MAX_TRIED else GUESSED_REACH)
    holds = congruences.exact_test(congruences.relations_of(system), (x, y))
    parts = [exact_function(part.as_expr(), (x,)) for part in (a, b, c)]
    places = range(1 if is_positive else -reach, reach + 1)
    tried = ((first, second) for first in places for second in _near_roots(*(part((first,)) for part in parts)))
    rows = [row for row in tried if (row[1] > 0 or not is_positive) and holds(*row)]
    if reach != proved:
        note_unproved()
        require(rows and all(abs(first) <= reach // 2 for first, _ in rows))
    return Solution((x, y), tuple(tuple(map(Integer, row)) for row in rows))


@operation("the solutions of {0} in integers", cues=_PAIRS, check=substitutes_back, cost=2)
def integer_pairs(system: System) -> Solution:
    return _pairs(system, is_positive=False)


@operation("the solutions of {0} in positive integers", cues="positive integ|natural|正整数", check=substitutes_back)
def positive_integer_pairs(system: System) -> Solution:
    return _pairs(system, is_positive=True)
