"""Least values in several letters, proved by convexity."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Relation
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.precise import compare, digits_of, holds, is_real, mp, value_at
from nms.programs.methods.samples import agree
from nms.programs.methods.systems import values_of
from nms.programs.values import letters_of
from nms.programs.work import attempt, meter

Conditions = tuple[Relation, ...]


class Extremum(NamedTuple):
    value: Expr
    places: list[dict[Symbol, Expr]]  # Empty if it is only approached, or was found by descent.
    is_reached: bool


def _stationary(target: Expr, conditions: Conditions) -> Iterator[tuple[dict[Symbol, Expr], dict[Relation, Expr]]]:
    """The points that meet the Karush-Kuhn-Tucker conditions, each with its multipliers."""
    letters = letters_of(target, *(condition.expr for condition in conditions))
    equations = [each for each in conditions if each.sign == "="]
    bounds = [each for each in conditions if each.sign in ("<", r"\le")]
    is_scale_free = not equations and agree(target, target.xreplace({each: 2 * each for each in letters}))
    sizes = range(min(len(letters) - len(equations), len(bounds)) + 1)
    for active in islice((subset for size in sizes for subset in combinations(bounds, size)), 40):
        weights = {each: Symbol(f"_m{place}") for place, each in enumerate((*equations, *active))}
        lagrangian = target + sum(weight * each.expr for each, weight in weights.items())
        gaps = [
            *map(lagrangian.diff, letters),
            *(each.expr for each in weights),
            *[letters[0] - 1] * bool(is_scale_free),
        ]
        if any(gap.is_number and gap != 0 for gap in gaps):
            continue
        system, unknowns = tuple(Equation(gap, S.Zero) for gap in gaps if gap != 0), (*letters, *weights.values())
        rows, unproved = [], meter.unproved
        with attempt(6_000):
            rows = values_of(unknowns, system)
        meter.unproved = unproved  # However a point was found, it is verified.
        for row in rows:
            at = {
                name: substitute(value, dict.fromkeys(unknowns, S.One))
                for name, value in zip(unknowns, row, strict=True)
            }
            closed = (replace(each, sign=r"\le") if each.sign == "<" else each for each in conditions)
            is_feasible = all(map(is_real, at.values())) and all(holds(each, at) for each in (*system, *closed))
            if is_feasible and all(compare(at[weights[each]], S.Zero) >= 0 for each in active):
                yield {each: at[each] for each in letters}, {each: at[weight] for each, weight in weights.items()}


def _is_convex(lagrangian: Expr, letters: tuple[Symbol, ...]) -> bool:
    """Whether it is a quadratic that never curves down."""
    hessian = [[expanded(lagrangian.diff(row, column)) for column in letters] for row in letters]
    is_quadratic = all(entry.is_number for row in hessian for entry in row)
    return is_quadratic and min(mp.eigsy(mp.matrix([[*map(digits_of, row)] for row in hessian]))[0]) > -1e-40


def _is_log_convex(gap: Expr) -> bool:
    """Whether `gap <= 0` says that a sum of monomials is at most one monomial, as in the inequality of the means."""
    signs = []
    for side in gap.as_numer_denom():
        terms = [term.as_independent(*gap.free_symbols, as_Add=False) for term in sympy.Add.make_args(expanded(side))]
        powers = (factor.as_base_exp() for _, monomial in terms for factor in sympy.Mul.make_args(monomial))
        if not all(base.is_Atom and exponent.is_Rational for base, exponent in powers):
            return False
        sums = {monomial: sum(size for size, own in terms if own == monomial) for _, monomial in terms}
        signs.append(sum(compare(size, S.Zero) < 0 for size in sums.values()))
    return signs[0] <= 1 and not signs[1]


def certified_least(target: Expr, conditions: Conditions) -> Extremum | None:
    """A stationary point of a convex problem is its least. It may be convex in the letters, or in their logarithms."""
    letters = letters_of(target, *(condition.expr for condition in conditions))
    positive = [each for each in conditions if each.left == 0 and each.right.is_Symbol and each.sign in ("<", r"\le")]
    is_positive = {each.right for each in positive} == set(letters)
    parts = (target, *(each.expr for each in conditions if each.sign != r"\ne"))
    is_quadratic = all(part.is_polynomial() and sympy.total_degree(expanded(part)) <= 2 for part in parts)
    if not (is_quadratic or (is_positive and target.is_algebraic_expr())) or len(letters) > 5:
        return None
    for at, weights in _stationary(target, tuple(each for each in conditions if is_quadratic or each not in positive)):
        if value_at(target, at) is None or not all(holds(each, at) for each in positive if not is_quadratic):
            continue
        value = tidy(substitute(target, at))
        gaps = [target - value, *(weight * each.expr for each, weight in weights.items() if weight != 0)]
        is_inner = is_positive and all(compare(each, S.Zero) > 0 for each in at.values())
        if (is_quadratic and _is_convex(sum(gaps), letters)) or (is_inner and all(map(_is_log_convex, gaps))):
            is_reached = not any(each.sign == "<" and weight != 0 for each, weight in weights.items())
            return Extremum(value, [at] * is_reached, is_reached)
    return None
