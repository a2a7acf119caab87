"""Sequences given by their first terms, by a general term, or by relations between terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Equation, System
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import polynomial, power, require, substitute, whole
from nms.programs.methods.exact import tidy
from nms.programs.methods.progressions import INDEX, general_term, infinite_sum, position_of, term_at
from nms.programs.methods.roots import real_roots
from nms.programs.methods.systems import values_of
from nms.programs.registry import operation
from nms.programs.values import Expression, Function, Numbers, Quantity, Value, Variable

N = Symbol("n")
_FIRST, _STEP = Symbol("_a"), Symbol("_d")


@dataclass(frozen=True)
class Progression(Value):
    """A sequence by its term at `INDEX`, which counts from 0."""

    term: Expr

    @property
    def parts(self) -> tuple[Expr, ...]:
        return (self.at(N),)

    def at(self, place: Expr) -> Expr:
        return term_at(self.term, place - 1)

    def total(self, count: Expr) -> Expr:
        if count.is_Integer:
            if count > 200 and self.term.is_polynomial(INDEX):
                return substitute(self.total(N), {N: count})
            return sympy.Add(*(self.at(sympy.Integer(place + 1)) for place in range(whole(count, 1, 200))))
        if self.term.is_polynomial(INDEX):
            places = range(1, polynomial(self.term, INDEX, 4).degree() + 3)
            return sympy.interpolate([self.total(sympy.Integer(place)) for place in places], count)
        first, ratio = self.at(sympy.S.One), _ratio(self)
        return first * (power(ratio, count) - 1) / (ratio - 1)


def _ratio(sequence: Progression) -> Expr:
    (ratio,) = {tidy(after / before) for before, after in pairwise(sequence.at(sympy.Integer(k)) for k in (1, 2, 3))}
    return ratio


@operation("continue {0}", most=2)
def continue_list(terms: Numbers) -> Progression:
    require(len(terms.items) >= 3 and (terms.is_given or terms.is_open) and not terms.letters)
    return Progression(general_term(terms.items[:8]))


@operation("work out the first terms from {all}")
def unroll(*facts: Equation) -> Numbers:
    """From the first term, and any equation between one term and the next."""
    (start,), (law,) = ([fact for fact in facts if len(unknown_calls(fact.expr)) == count] for count in (1, 2))
    calls = unknown_calls(law.expr)
    earlier, later = sorted(calls, key=lambda letter: calls[letter].argument.as_coeff_Add()[0])
    require(calls[later].argument - calls[earlier].argument == 1)
    require(unknown_calls(start.left)[start.left].argument == 1)
    terms = [start.right]
    for _ in range(5):
        terms.append(real_roots(substitute(law.expr, {earlier: terms[-1]}), later)[-1])
    return Numbers(tuple(terms), is_open=True)


@operation("the terms of {0}", most=2)
def from_general_term(sequence: Function) -> Progression:
    require(sequence.name.endswith("_"))
    return Progression(substitute(sequence.expr, {sequence.variable: INDEX + 1}))


@operation("the terms whose partial sums are {0}", most=1)
def from_partial_sums(sums: Function) -> Progression:
    require(sums.name.endswith("_"))
    later, earlier = (substitute(sums.expr, {sums.variable: INDEX + shift}) for shift in (1, 0))
    return Progression(tidy(later - earlier))


def _in_terms_of(sequence: Progression, expr: Expr) -> Expr:
    """By convention a small letter with an index is a term, and a capital a sum of terms."""
    meanings = {
        letter: sequence.total(call.argument) if call.head.isupper() else sequence.at(call.argument)
        for letter, call in unknown_calls(expr).items()
        if call.head.endswith("_")
    }
    require(meanings)
    return substitute(expr, meanings)


def _fitted(term: Expr, facts: Sequence[Equation]) -> Progression:
    equations = tuple(Equation(_in_terms_of(Progression(term), fact.expr), sympy.S.Zero) for fact in facts)
    first, step = max(values_of((_FIRST, _STEP), equations), key=lambda row: (row[1].is_positive is True, str(row)))
    return Progression(substitute(term, {_FIRST: first, _STEP: step}))


@operation("the arithmetic sequence with {all}")
def fit_arithmetic(*facts: Equation) -> Progression:
    return _fitted(_FIRST + _STEP * INDEX, facts)


@operation("the geometric sequence with {all}")
def fit_geometric(*facts: Equation) -> Progression:
    require(len(facts) > 1)
    return _fitted(_FIRST * _STEP**INDEX, facts)


@operation("find {1} in the sequence {0}", most=6, final=True)
def find_in_sequence(sequence: Progression, target: Variable | Expression) -> Expr:
    value = tidy(_in_terms_of(sequence, target.expr))
    require(not value.has(_FIRST, _STEP))
    return value


@operation("term {1} of {0}", most=6, final=True)
def nth_term(sequence: Progression, place: Quantity) -> Expr:
    return tidy(sequence.at(sympy.Integer(whole(place.expr, 4))))


@operation("add the first {1} terms of {0}", most=6, final=True)
def partial_sum(sequence: Progression, count: Quantity | Variable) -> Expr:
    require(count.expr.is_Integer or len(str(count.expr)) == 1)
    return tidy(sequence.total(count.expr))


@operation("add all the terms of {0}", most=2)
def series_sum(sequence: Progression) -> Expr:
    return tidy(infinite_sum(sequence.term, 0))


@operation("the place of {1} in {0}", most=2, final=True)
def place_in_sequence(sequence: Progression, term: Quantity) -> int | None:
    return place + 1 if (place := position_of(sequence.term, term.expr)) > 3 else None


@operation("the common difference or ratio of {0}", most=3, final=True)
def common_step(sequence: Progression) -> Expr:
    slope = sequence.term.diff(INDEX)
    return slope if slope.is_number else _ratio(sequence)


def _keeps_step(terms: Numbers, gap: Callable[[Expr, Expr, Expr], Expr]) -> System:
    require(terms.letters and 3 <= len(terms.items) <= 6)
    triples = zip(terms.items, terms.items[1:], terms.items[2:], strict=False)
    return System(tuple(Equation(gap(*triple), sympy.S.Zero) for triple in triples))


@operation("make {0} arithmetic", most=1)
def make_arithmetic(terms: Numbers) -> System:
    return _keeps_step(terms, lambda before, term, after: before + after - 2 * term)


@operation("make {0} geometric", most=1)
def make_geometric(terms: Numbers) -> System:
    return _keeps_step(terms, lambda before, term, after: before * after - term**2)


def _between(sequence: Progression, low: int, high: int) -> range:
    """The terms of an arithmetic sequence of integers, run both ways, from `low` up to but not including `high`."""
    step = abs(whole(sequence.term.diff(INDEX)))
    return range(low + (whole(sequence.at(sympy.S.One)) - low) % step, high, step)


@operation("the terms of {0} with {1} digits", most=1)
def terms_with_digits(sequence: Progression, digits: Quantity) -> Numbers:
    count = whole(digits.expr, 2, 4)
    terms = _between(sequence, 10 ** (count - 1), 10**count)
    require(0 < len(terms) <= 2_000)
    return Numbers(tuple(map(sympy.Integer, terms)))


@operation("the greatest negative term of {0}", most=1, final=True)
def greatest_negative_term(sequence: Progression) -> int:
    return _between(sequence, -(10**9), 0)[-1]
