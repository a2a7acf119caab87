"""Sequences known by their first terms, and infinite sums."""

from collections.abc import Sequence
from itertools import accumulate, islice, pairwise
from typing import Any

import mpmath
import sympy
from sympy import Expr, Symbol

from nms.programs.methods.bounded import binomial, expanded, substitute, whole
from nms.programs.methods.exact import DIGITS, from_digits, tidy
from nms.programs.methods.floats import approximate, as_function
from nms.programs.methods.precise import mp, value_at
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import Declined, Nonexistent, Undefined, only, require, sympy_may_refuse
from nms.programs.work import attempt, note_unproved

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
        return whole(only(real_roots(term - value, INDEX)[-1:]), 0)
    require(term.free_symbols == {INDEX} and value.is_number)
    function, size = as_function(term, (INDEX,), True), approximate(value)
    close = (index for index in range(1000) if abs(function([index]) - size) <= 1e-9 * abs(size))
    return only(islice((index for index in close if tidy(term_at(term, sympy.Integer(index)) - value) == 0), 1))


def ratio_of(term: Expr) -> Expr:
    """What its powers multiply a term by at each step."""
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(term))
    return sympy.Mul(*(base ** exponent.diff(INDEX) for base, exponent in powers if exponent.has(INDEX)))


def infinite_sum(term: Expr, first: int) -> Expr:
    """Exact for a geometric series times a polynomial. Any other is summed to 50 digits, and must come out simple."""
    ratio = ratio_of(term)
    if ratio != 1 and not ratio.has(INDEX, sympy.Derivative) and ratio != 0:
        row = [tidy(term_at(term, sympy.Integer(first + step)) / ratio**step) for step in range(6)]
        total = sympy.S.Zero
        for order in range(4):
            total += row[0] * ratio**order / (1 - ratio) ** (order + 1)
            row = [tidy(after - before) for before, after in pairwise(row)]
            if not any(row):
                if ratio.is_number and abs(approximate(ratio)) >= 1:
                    raise Nonexistent("the terms of the series do not tend to 0", "diverges")
                return total
    require(term.free_symbols == {INDEX})
    limit = _limit_of_sums(term, first)
    with attempt(10_000), sympy_may_refuse():
        require(tidy(sympy.summation(term, (INDEX, first, sympy.oo))) == limit)
        return limit
    note_unproved()
    return limit


def _limit_of_sums(term: Expr, first: int) -> Expr:
    terms: list[Any] = []
    with mp.workdps(200):
        for index in range(first, first + (130 if term.is_rational_function(INDEX) else 420)):
            terms.append(value_at(term, {INDEX: mp.mpf(index)}))
            require(terms[-1] is not None, Undefined, "a term is undefined")
            if len(terms) > 3 and 0 < max(map(abs, terms[-3:])) < 1e-52:
                total = mp.fsum(terms)
                break
        else:  # The tail falls off as a power, which Richardson's extrapolation removes.
            require(abs(terms[-1]) < 0.45 * abs(terms[len(terms) // 2]))
            total = mp.richardson([mp.zero, *accumulate(terms[:130])])[0]
    with mpmath.workdps(DIGITS):
        require(not total.imag and (limit := from_digits(mpmath.mpf(total.real._mpf_))) is not None)
    return limit
