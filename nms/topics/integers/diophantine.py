"""Solutions in integers, found by trial within fixed bounds."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product

import sympy
from sympy import Expr

from nms.programs.claims import Congruence, Equation, Inequality, Relation, Solution
from nms.programs.methods.bounded import polynomial, require, whole
from nms.programs.methods.floats import as_function
from nms.programs.methods.polynomials import integer_function
from nms.programs.methods.regions import test_of, window_of
from nms.programs.registry import operation
from nms.programs.values import Expression, Numbers, Quantity, letters_of
from nms.programs.work import remembered

MAX_TRIED = 5_000
MAX_FOUND = 2_000
MAX_COORDINATE = 1_200
MAX_PAIRS = 150


@operation("find the integers that satisfy {all}")
def integer_solutions(*facts: Congruence | Equation | Inequality) -> Numbers | Expr | None:
    """By trial, where algebra has no method. With no bounds given, from 1 upwards."""
    (letter,) = letters_of(*(fact.expr for fact in facts))
    discrete = (sympy.floor, sympy.ceiling, sympy.factorial, sympy.binomial, sympy.core.function.AppliedUndef)
    require(any(type(fact) is Congruence or fact.expr.has(*discrete) for fact in facts))
    window = window_of(facts, letter)
    first, last = (math.floor(window[0]), math.ceil(window[1])) if window else (1, MAX_TRIED)
    require(last - first <= 4 * MAX_TRIED)
    tests = [test_of(fact, (letter,)) for fact in facts]
    trials = (number for number in range(first, last + 1) if all(test([number]) for test in tests))
    found = tuple(map(sympy.Integer, islice(trials, MAX_FOUND)))
    if len(found) <= 1:
        return found[0] if found else None
    # They run on if one more step like the last would pass the end of the trials.
    is_open = (not window and 2 * found[-1] - found[-2] > last) or len(found) == MAX_FOUND
    return Numbers(found[:6] if is_open else found, is_open)


@operation("find the integers at which {0} is an integer", most=2)
def where_integer(fraction: Expression) -> list[int]:
    (letter,) = fraction.letters
    top, bottom = (sympy.Poly(part, letter) for part in fraction.expr.as_numer_denom())
    require(top.degree() <= 4)
    slope, shift = map(whole, bottom.all_coeffs())
    rest = whole(abs(top.eval(sympy.Rational(-shift, slope)) * slope ** top.degree()), 1, 10**9)
    places = [(sign * divisor - shift) // slope for divisor in sympy.divisors(rest) for sign in (1, -1)]
    return sorted({place for place in places if bottom.eval(place) and top.eval(place) % bottom.eval(place) == 0})


@operation("find the integers at which {1} divides {0}", cost=3, most=1)
def where_divisible(dividend: Expression, divisor: Expression) -> list[int]:
    return where_integer(Expression(dividend.expr / divisor.expr))


@operation("find the residues at which {1} divides {0}", cost=3, most=1)
def residues_where_divisible(dividend: Expression, divisor: Quantity) -> list[int]:
    poly, modulus = polynomial(dividend.expr, *dividend.letters), whole(divisor.expr, 3, 1000)
    function = integer_function(poly)
    return [at for at in range(1, modulus + 1) if function(at) % modulus == 0]


@operation("find the residues that satisfy {all}")
def solve_congruences(*facts: Congruence) -> Solution | None:
    letters, (modulus,) = letters_of(*(fact.expr for fact in facts)), {fact.modulus for fact in facts}
    require(len(letters) > 1 and modulus ** len(letters) <= 4 * MAX_TRIED)
    tests = [test_of(fact, letters) for fact in facts]
    rows = [row for row in product(range(modulus), repeat=len(letters)) if all(test(row) for test in tests)]
    return _solution(letters, rows)


def _solution(letters: tuple[sympy.Symbol, ...], rows: Sequence[Sequence[int]]) -> Solution | None:
    require(len(rows) <= MAX_PAIRS)
    return Solution(letters, tuple(tuple(map(sympy.Integer, row)) for row in rows), is_integral=True) if rows else None


@remembered
def _pairs(equation: Equation) -> list[tuple[int, int]]:
    """For each first unknown in turn, the second from an equation of degree 2 at most."""
    first, second = equation.letters
    poly = polynomial(equation.expr.as_numer_denom()[0], second, 2)
    require(poly.as_expr().is_polynomial(first))
    coefficients = [as_function(poly.nth(power), (first,)) for power in (2, 1, 0)]
    places = range(-MAX_COORDINATE, MAX_COORDINATE + 1)
    return [(x, y) for x in places for y in _integer_roots(*(coefficient([x]) for coefficient in coefficients))]


def _integer_roots(a: float, b: float, c: float) -> Iterator[int]:
    if a and (discriminant := b * b - 4 * a * c) >= 0:
        candidates = sorted({(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)})
    else:
        candidates = [-c / b] if b and not a else []
    return (round(root) for root in candidates if abs(root) < 1e6 and abs(root - round(root)) < 1e-9)


def _integer_pairs(equation: Equation, bounds: Sequence[Relation], least: float) -> Solution | None:
    """Only if they seem to be all: none lies in the outer half of what was tried."""
    require(not equation.left.is_Symbol)
    tests = [
        test_of(fact, equation.letters) for fact in (equation, *bounds) if set(fact.letters) <= set(equation.letters)
    ]
    rows = [row for row in _pairs(equation) if min(row) >= least and all(test(row) for test in tests)]
    require(all(abs(x) <= MAX_COORDINATE // 2 for x, _ in rows))
    return _solution(equation.letters, rows)


@operation("solve {all} in integers", most=1)
def integer_pairs(equation: Equation, *bounds: Inequality) -> Solution | None:
    return _integer_pairs(equation, bounds, -math.inf)


@operation("solve {all} in positive integers", most=1)
def positive_integer_pairs(equation: Equation, *bounds: Inequality) -> Solution | None:
    return _integer_pairs(equation, bounds, 1)
