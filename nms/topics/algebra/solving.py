"""Equations, systems and inequalities, and what they imply about another expression."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Congruence, Equation, Inequality, Relation, Solution, System
from nms.programs.methods.algebraic import named
from nms.programs.methods.angles import is_periodic, period_of, waves_in
from nms.programs.methods.bounded import substitute
from nms.programs.methods.elimination import plugged
from nms.programs.methods.exact import tidy
from nms.programs.methods.precise import compare, holds, in_order
from nms.programs.methods.regions import is_finite, region_of, window_of
from nms.programs.methods.roots import roots
from nms.programs.methods.systems import Facts, Row, bearing_on, is_complex, values_of, with_conditions
from nms.programs.refusals import Declined, MissingData, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, Worked, operation
from nms.programs.values import Expression, Matrix, Numbers, Point, Region, Variable, Written, letters_of
from nms.programs.work import meter
from nms.programs.writing import write_all
from nms.topics.algebra.checks import apart, are_roots, is_implied, is_solved, rearranges, vanishes_at
from nms.topics.sets.periodic import Periodic, repeated

Solved = Numbers | Region | Periodic
Target = Expression | Point | Matrix


@contextmanager
def _seeking() -> Iterator[list[object]]:
    """To find nothing by a method that proves nothing is not to show that there is no solution."""
    before, found = meter.unproved, list[object]()
    yield found
    require(found or meter.unproved == before)


def solutions(facts: Facts, letter: Symbol) -> Solved:
    """Of relations in one unknown."""
    with _seeking() as found:
        solved = _solutions(facts, letter)
        found += [part for part in solved.parts if part is not S.EmptySet]
    return solved


def _solutions(facts: Facts, letter: Symbol) -> Solved:
    if is_complex(facts):
        return _column(_settled(values_of((letter,), facts), (letter,)))
    if whole := [fact for fact in facts if isinstance(fact, Congruence)]:
        members = region_of(tuple(fact for fact in facts if fact not in whole), letter)
        if is_finite(members):
            return Numbers(
                tuple(at for at in in_order(members.args) if all(holds(each, {letter: at}) for each in whole))
            )
        require(all(each.expr.is_polynomial() and each.expr.as_poly(letter).domain.is_ZZ for each in whole))
        require(any(each.left == letter or each.modulus > 1 for each in whole))
        require((period := math.lcm(*(each.modulus for each in whole))) <= 1_000)
        residues = [at for at in map(sympy.Integer, range(period)) if all(holds(each, {letter: at}) for each in whole)]
        return repeated(residues, sympy.Integer(period), members)
    waves = tuple(fact for fact in facts if waves_in(fact.expr, letter))
    if waves and not window_of(facts, letter) and all(is_periodic(fact.expr, letter) for fact in waves):
        return _general(waves, region_of(tuple(fact for fact in facts if fact not in waves), letter), letter)
    members = region_of(facts, letter)
    is_list = is_finite(members) and (members.args or any(isinstance(fact, Equation) for fact in facts))
    return Numbers(tuple(in_order(members.args))) if is_list else Region(members)


def _general(waves: Facts, within: sympy.Set, letter: Symbol) -> Solved:
    """One period's solutions, repeated with the least period that they allow."""
    period = period_of([fact.expr for fact in waves], letter)
    members = region_of((*waves, Inequality(S.Zero, letter, r"\le"), Inequality(letter, period, "<")), letter)
    if members == sympy.Interval.Ropen(0, period):
        return Region(within)
    require(is_finite(members))
    offsets = in_order(members.args)
    for size in range(1, len(offsets)):
        step = period * size / len(offsets)
        if not len(offsets) % size and not any(map(compare, (at + step for at in offsets), offsets[size:])):
            return repeated(offsets[:size], step, within)
    return repeated(offsets, period, within)


def _column(rows: list[Row]) -> Numbers:
    return Numbers(tuple(in_order(row[0] for row in rows)))


def _settled(rows: list[Row], wanted: Row, allowed: tuple[Symbol, ...] = ()) -> list[Row]:
    is_settled = set(letters_of(*(value for row in rows for value in row))) <= set(allowed)
    require(is_settled, MissingData, f"the facts do not determine {write_all(wanted)}")
    return rows


def facts_of(system: System) -> Facts:
    return with_conditions((*(each for fact in system.relations for each in apart(fact)), *system.conditions))


def unknowns_of(facts: Facts) -> tuple[Symbol, ...]:
    return letters_of(*(part for fact in facts for part in fact.parts))


@operation("the solutions of {0}", check=is_solved)
def solve(system: System) -> Numbers | Region | Periodic | Solution | Written | Worked:
    facts = facts_of(system)
    require(letters := unknowns_of(facts))
    if len(letters) == 1:
        solved = solutions(facts, letters[0])
        if isinstance(solved, Numbers) and len(facts) > 1 and _is_plain(first := facts[0]):
            rejected = [at for at in in_order(region_of((first,), letters[0]).args) if at not in solved.items]
            return Worked(solved, f"solve {system.tex()}, rejecting {write_all(rejected)}") if rejected else solved
        return solved
    with _seeking() as rows:
        rows += (found := values_of(letters, facts))
    is_linear = len(facts) > 1 and all(_is_plain(fact) and fact.expr.as_poly(*letters).is_linear for fact in facts)
    if is_linear and letters_of(*(value for row in found for value in row)) and len(facts) >= len(letters):
        return Written(r"\text{infinitely many solutions}")
    return Solution(letters, tuple(_settled(found, letters)))


def _satisfy_for_any(result: Point, system: System) -> bool:
    values = dict(zip(system.letters, result.parts, strict=True))
    return all(tidy(substitute(fact.expr, values)) == 0 for fact in system.relations)


@operation(
    "the general solution of {0}",
    cues="general solution|dependent|parametri|free variable|in terms of|all solutions|通解",
    check=_satisfy_for_any,
)
def solve_in_general(system: System) -> Point:
    """Of a linear system. The last unknowns are the free ones."""
    require(len(system.letters) > 1 and all(isinstance(fact, Equation) for fact in system.relations))
    with sympy_may_refuse():
        return Point(tuple(only(sympy.linsolve([fact.expr for fact in system.relations], system.letters))))


def _is_plain(fact: Relation) -> bool:
    is_polynomial = fact.expr.is_polynomial() and not fact.expr.has(sympy.I)
    return isinstance(fact, Equation) and bool(is_polynomial) and not sympy.expand(fact.expr).is_number


@operation(
    "the complex solutions of {0}",
    cues=r"complex|imaginary|non-? ?real|roots|all (?:the )?solutions|复数|虚",
    check=are_roots,
)
def solve_complex(system: System) -> Numbers:
    facts = facts_of(system)
    letter = only(unknowns_of(facts))
    require(all(fact.expr.is_rational_function() for fact in facts))
    return _column(_settled(values_of((letter,), facts, True), (letter,)))


@operation(
    "{1} from {0}", cues=r"for \$|for [a-z]\b|terms of|subject|express|isolate|rearrang|表示|关于", check=rearranges
)
def solve_for(system: System, unknown: Variable) -> Numbers:
    """In terms of the other letters, wherever that is defined."""
    facts = bearing_on(unknown.letters, facts_of(system))
    require(len(letters := unknowns_of(facts)) > 1)
    equations = [fact for fact in facts if isinstance(fact, Equation)]
    if len(equations) == 1 and all(fact.sign != "<" or fact not in system.relations for fact in facts):
        require(not waves_in(equations[0].expr, unknown.expr))
        rows = [(root,) for root in roots(equations[0].expr, unknown.expr)]
    else:
        rows = values_of(unknown.parts, facts, False, tuple(each for each in letters if each != unknown.expr))
    require(rows and not any(value.has(unknown.expr) for (value,) in rows))
    return _column(rows)


@operation(
    "{0} in terms of {1}, given {2}",
    cues="terms of|function of|表示",
    check=lambda result, target, _, system: is_implied(result, target, system),
)
def in_terms_of(target: Expression, kept: Variable, system: System) -> Numbers:
    rows = values_of(target.parts, bearing_on(target.letters, facts_of(system)), False, kept.letters)
    require(rows and not target.expr.free_symbols <= {kept.expr})
    return _column(_settled(rows, target.parts, kept.letters))


@operation("the zeros of {0}", cues=r"zero|root|intercept|vanish|axis|零点|根|等于零", check=vanishes_at)
def zeros(formula: Expression) -> Numbers | Region | Periodic:
    facts = with_conditions([Equation(formula.expr, S.Zero, conditions=formula.conditions)])
    return solutions(facts, only(unknowns_of(facts)))


@operation("{0} given {1}", check=is_implied)
def find(target: Target, system: System) -> Numbers | Region | Periodic | Expression | Point | Matrix | Solution:
    """Facts that no real numbers satisfy, such as x+1/x=1, are about complex ones."""
    facts = _about(target, system)
    if isinstance(target, Variable) and unknowns_of(facts) == target.letters:
        return solutions(facts, target.expr)
    if len(letters := unknowns_of(facts)) == 1 and not any(isinstance(fact, Equation) for fact in facts):
        solved = solutions(facts, letters[0])
        require(isinstance(solved, Numbers), MissingData, f"the facts do not determine {target.tex()}")
        facts = (Equation(sympy.Mul(*(letters[0] - at for at in solved.parts)), S.Zero),)
    rows = values_of(target.parts, facts)
    if not rows and not isinstance(target, Variable) and all(fact.expr.is_rational_function() for fact in facts):
        rows = values_of(target.parts, facts, True)
    return _shaped(target, rows, facts)


@operation("{0} given {1} over the complex numbers", cues="complex|non-? ?real|复数", check=is_implied)
def find_complex(target: Target, system: System) -> Numbers | Expression | Point | Matrix | Solution:
    facts = _about(target, system)
    return _shaped(target, values_of(target.parts, facts, True), facts)


def _about(target: Target, system: System) -> Facts:
    require(target.letters)
    stated = bearing_on(target.letters, facts_of(system))
    require(stated, MissingData, f"nothing is said about {write_all(target.letters)}")
    own = (fact for fact in target.conditions if set(fact.letters) <= set(unknowns_of(stated)))
    return with_conditions((*stated, *own))


def _shaped(target: Target, rows: list[Row], facts: Facts) -> Numbers | Expression | Point | Matrix | Solution:
    """A formula may keep its variable, as ax+b does once a and b are known."""
    require(rows, Declined, "the facts cannot all hold")
    variables = tuple(letter for letter in target.letters if letter not in unknowns_of(facts) and letter.name in "xtnz")
    _settled(rows, target.parts, variables)
    if isinstance(target, Point):
        require(len(rows) == 1 or target.parts == tuple(each for each in target.parts if each.is_Symbol))
        return Point(rows[0]) if len(rows) == 1 else Solution(target.parts, tuple(rows))
    if isinstance(target, Matrix):
        return Matrix(sympy.ImmutableMatrix(*target.entries.shape, only(rows)))
    return Expression(rows[0][0]) if len(rows) == 1 and letters_of(*rows[0]) else _column(rows)


@operation("{0} at each of {1}", cues="value|each|possible|值", check=EXACT)
def at_each(target: Expression, found: Numbers | Solution) -> list[Expr]:
    """The different values that it takes."""
    if isinstance(found, Numbers):
        require(not found.is_open and len(found.items) > 1)
        found = Solution((only(target.letters),), tuple((item,) for item in found.items))
    require(target.letters and set(target.letters) <= set(found.unknowns) and len(found.rows) <= 200)
    return in_order(named(plugged(target.expr, dict(zip(found.unknowns, row, strict=True)))) for row in found.rows)


@operation("{0} in order", cues="ordered|pair|triple|point|coordinates|坐标", check=EXACT)
def as_tuple(solution: Solution) -> Point:
    return Point(only(solution.rows))
