"""Sequences known by their first terms, and infinite sums."""

import math
from collections.abc import Sequence
from itertools import pairwise

import mpmath
import sympy
from sympy import Expr, Symbol

from nms.programs.methods.bounded import binomial, expanded, substitute, whole
from nms.programs.methods.exact import recognise, tidy
from nms.programs.methods.floats import approximate, as_function
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import Declined, require

INDEX = Symbol("_k")  # The first term's is 0.


def general_term(terms: Sequence[Expr], prefer_ratio: bool = False) -> Expr:
    """The term at `INDEX` of the simplest kind of sequence that starts so, from arithmetic to alternating."""
    require(len(terms) >= 2)
    steps = [after - before for before, after in pairwise(terms)]
    if len(set(steps)) == 1 and not (prefer_ratio and steps[0]):
        return terms[0] + steps[0] * INDEX
    if all(terms) and len(ratios := {tidy(after / before) for before, after in pairwise(terms)}) == 1:
        return terms[0] * ratios.pop() ** INDEX
    require(not prefer_ratio)
    if len(terms) >= 4 and len({after - before for before, after in pairwise(steps)}) == 1:
        return expanded(terms[0] + steps[0] * INDEX + (steps[1] - steps[0]) * binomial(INDEX, sympy.Integer(2)))
    if len(terms) >= 5 and all(steps) and len(ratios := {after / before for before, after in pairwise(steps)}) == 1:
        ratio = ratios.pop()
        return terms[0] + steps[0] * (ratio**INDEX - 1) / (ratio - 1)
    if all(terms) and len({1 / after - 1 / before for before, after in pairwise(terms)}) == 1:
        return tidy(1 / general_term([1 / term for term in terms]))
    turned = [term * (-1) ** index for index, term in enumerate(terms)]
    if len({after - before for before, after in pairwise(turned)}) == 1:
        return (-1) ** INDEX * general_term(turned)
    raise Declined


def term_at(term: Expr, index: Expr) -> Expr:
    return substitute(term, {INDEX: index})


def position_of(term: Expr, value: Expr) -> int:
    """The index at which a general term has a value."""
    if term.is_polynomial(INDEX):
        return whole(real_roots(term - value, INDEX)[-1], 0)
    function, size = as_function(term, (INDEX,), True), approximate(value)
    for index in range(1000):
        if abs(function([index]) - size) <= 1e-9 * abs(size):
            return index
    raise Declined


def infinite_sum(term: Expr, first: int) -> Expr:
    """Exact for a geometric series times a polynomial. Any other is summed in floats, and must come out simple."""
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(term))
    ratio = sympy.Mul(*(base ** exponent.diff(INDEX) for base, exponent in powers if exponent.has(INDEX)))
    if ratio != 1 and not ratio.has(INDEX):
        row = [tidy(term_at(term, sympy.Integer(first + step)) / ratio**step) for step in range(6)]
        total = sympy.S.Zero
        for order in range(4):
            total += row[0] * ratio**order / (1 - ratio) ** (order + 1)
            row = [tidy(after - before) for before, after in pairwise(row)]
            if not any(row):
                require(not ratio.is_number or abs(approximate(ratio)) < 1)
                return total
    require(term.free_symbols == {INDEX})
    limit = recognise(_limit_of_sums(term, first), 1e-10)
    if limit is None:
        raise Declined
    return limit


def _limit_of_sums(term: Expr, first: int) -> float:
    function = as_function(term, (INDEX,))
    terms = [function([float(index)]) for index in range(first, first + 4096)]
    finite = next((count for count, value in enumerate(terms) if not math.isfinite(value)), len(terms))
    if finite and abs(terms[finite - 1]) < 1e-17 and not term.is_rational_function(INDEX):
        return math.fsum(terms[:finite])
    require(finite == len(terms) and abs(terms[-1]) < 0.3 * abs(terms[2047]))
    sums = [mpmath.mpf(math.fsum(terms[: 64 << doubling])) for doubling in range(7)]
    for order in range(1, len(sums)):  # Richardson's extrapolation, since the tail falls off as a power.
        sums = [(2**order * finer - coarser) / (2**order - 1) for coarser, finer in pairwise(sums)]
    return float(sums[0])
