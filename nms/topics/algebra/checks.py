"""Solutions tried again: put back into the facts, probed beside, and counted by Sturm's theorem."""

from collections.abc import Iterator, Sequence
from typing import Any

import sympy
from sympy import Expr, Rational, S, Symbol

from nms.programs.claims import Equation, Relation, Solution, System
from nms.programs.methods.numeric import sampled_points
from nms.programs.methods.precise import Place, between, digits_of, holds, mp, samples, summed, value_at
from nms.programs.methods.regions import contains, pieces_of
from nms.programs.methods.systems import Facts, Row, bearing_on, is_complex, values_of, with_conditions
from nms.programs.values import Expression, Numbers, Region, Value, Variable, Written, letters_of
from nms.programs.work import attempt
from nms.topics.sets.periodic import Periodic

PROBES = [Rational(top, 2) for top in (-13, -6, -4, -2, -1, 0, 1, 2, 4, 6, 8, 11, 20)]


def has_member(result: Value, number: Expr) -> bool:
    if isinstance(result, Region):
        return contains(result.members, number)
    if isinstance(result, Periodic):
        turns = (summed([digits_of(number), -digits_of(at)]) / digits_of(result.period) for at in result.offsets)
        return contains(result.within, number) and any(not summed([turn, -mp.nint(turn)]) for turn in turns)
    return any(not summed([digits_of(number), -digits_of(item)]) for item in result.parts)


def landmarks(result: Value) -> list[Expr]:
    """Its members or its ends."""
    if isinstance(result, Region):
        return [end for piece in pieces_of(result.members) for end in (piece.inf, piece.sup) if end.is_finite]
    if isinstance(result, Periodic):
        return [offset + turn * result.period for offset in result.offsets for turn in (-1, 0, 3)]
    return list(result.parts[:24])


def is_solved(result: Value, system: System) -> bool | None:
    facts = with_conditions((*system.relations, *system.conditions))
    letters, over_complex = letters_of(*(part for fact in facts for part in fact.parts)), is_complex(facts)

    def satisfies(*row: Expr) -> bool:
        return all(holds(fact, dict(zip(letters, row, strict=True)), over_complex) for fact in facts)

    if isinstance(result, Written) or (isinstance(result, Solution) and not result.rows):
        basis = sympy.groebner([fact.expr for fact in facts], *letters) if _are_linear(facts, letters) else None
        return (
            (basis.exprs == [1]) == isinstance(result, Solution)
            if basis
            else not any(satisfies(*[at] * len(letters)) for at in PROBES)
        )
    if isinstance(result, Solution):
        return all(satisfies(*row) for row in result.rows)
    marks = landmarks(result)
    probes = [*marks, *PROBES, *([] if over_complex else between(marks))]
    if any(satisfies(at) != has_member(result, at) for at in probes):
        return False
    if len(facts) == 1 and isinstance(facts[0], Equation) and (poly := _rational_poly(facts[0].expr, letters[0])):
        return bool(poly.sqf_part().count_roots() == len(result.parts))
    return True


def _are_linear(facts: Sequence[Relation], letters: Sequence[Symbol]) -> bool:
    polys = (fact.expr.as_poly(*letters) if isinstance(fact, Equation) else None for fact in facts)
    return all(poly is not None and poly.is_linear for poly in polys)


def _rational_poly(expr: Expr, letter: Symbol) -> sympy.Poly | None:
    poly = expr.as_poly(letter)
    return poly if poly is not None and poly.degree() > 0 and (poly.domain.is_ZZ or poly.domain.is_QQ) else None


def vanishes_at(result: Value, formula: Expression) -> bool | None:
    return is_solved(result, System((Equation(formula.expr, S.Zero, conditions=formula.conditions),)))


def are_roots(result: Numbers, system: System) -> bool:
    facts = with_conditions(system.relations)
    letter = letters_of(*(part for fact in facts for part in fact.parts))[0]
    poly = _rational_poly(facts[0].expr, letter) if len(facts) == 1 else None
    is_whole = poly is None or poly.sqf_part().degree() == len(result.items)
    return is_whole and all(holds(fact, {letter: root}, True) for fact in facts for root in result.items)


def is_implied(result: Value, target: Value, system: System) -> bool | None:
    """The target takes each value at a point where all the facts hold."""
    facts = bearing_on(target.letters, (*system.relations, *system.conditions))
    letters = letters_of(*target.parts, *(part for fact in facts for part in fact.parts))
    if (
        isinstance(target, Variable)
        and letters == target.letters
        and not any(part.has(sympy.I) for part in result.parts)
    ):
        return is_solved(result, System(facts))
    width = len(target.parts)
    rows = {result.parts[start : start + width] for start in range(0, len(result.parts), width)}
    for point, over_complex in _witnesses(letters, facts):
        values = [value_at(part, point, over_complex) for part in target.parts]
        rows = {row for row in rows if not all(map(_is_near, values, (value_at(each, point, True) for each in row)))}
        if not rows:
            return True
    return None


def _is_near(first: Any, second: Any) -> bool:
    return first is not None and second is not None and bool(abs(first - second) <= 1e-7 * (1 + abs(second)))


def apart(fact: Relation) -> list[Relation]:
    """Absolute values, square roots and squares that add up to zero are each zero."""
    terms = [term.as_coeff_Mul() for term in sympy.Add.make_args(fact.expr)]
    are_sizes = all(isinstance(each, sympy.Abs) or (each.is_Pow and each.exp in (2, S.Half)) for _, each in terms)
    is_real = not fact.expr.has(sympy.I) and not fact.expr.is_polynomial()
    if (
        fact.sign != "="
        or len(fact.letters) < 2
        or not (is_real and are_sizes and len({each > 0 for each, _ in terms}) == 1)
    ):
        return [fact]
    return [Equation(each.args[0], S.Zero, conditions=fact.conditions) for _, each in terms]


def _witnesses(letters: tuple[Symbol, ...], facts: Facts) -> Iterator[tuple[Place, bool]]:
    """Points at which the facts hold, real ones first."""
    for over_complex in (is_complex(facts), True):
        rows: list[Row] = []
        with attempt(10_000):
            rows = values_of(
                letters, tuple(each for fact in facts for each in apart(fact)), over_complex and not is_complex(facts)
            )
        for row in rows:
            for place in samples(letters_of(*row)):
                point = {**place, **dict(zip(letters, (value_at(each, place, True) for each in row), strict=True))}
                if None not in point.values() and all(holds(fact, point, over_complex) for fact in facts):
                    yield point, over_complex
        for found in sampled_points(letters, facts, over_complex):
            yield dict(zip(letters, map(mp.mpmathify, found), strict=True)), over_complex


def rearranges(result: Numbers, system: System, unknown: Variable) -> bool | None:
    equations = [fact for fact in bearing_on(unknown.letters, system.relations) if isinstance(fact, Equation)]
    if len(equations) > 1:
        return is_implied(result, unknown, system)
    places = list(samples([letter for letter in equations[0].letters if letter != unknown.expr]))
    tried = ([{**place, unknown.expr: value_at(root, place, True)} for place in places] for root in result.items)
    return all(any(None not in at.values() and holds(equations[0], at, True) for at in each) for each in tried)
