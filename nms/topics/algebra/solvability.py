"""The values of a parameter for which relations have so many solutions.

That number can change only where two roots meet, or one runs off to infinity: at zeros of resultants and of leading
coefficients. So one trial settles each interval between them.
"""

import math
from collections.abc import Callable
from itertools import combinations

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Inclusion, Inequality, System
from nms.programs.methods.bounded import expanded, polynomial
from nms.programs.methods.elimination import is_undefined, restated
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import between, holds, in_order
from nms.programs.methods.reductions import simpler
from nms.programs.methods.regions import integers_in, is_finite, pieced, region_of, united
from nms.programs.methods.roots import candidates
from nms.programs.methods.systems import Facts
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Numbers, Region, Value, X, Y
from nms.topics.algebra.checks import PROBES, has_member, landmarks
from nms.topics.algebra.solving import facts_of, unknowns_of

# Of the solutions, and of the numbers that the facts about the variable alone allow.
Test = Callable[[sympy.Set, sympy.Set], bool]


def _in_two_letters(system: System | Expression) -> tuple[Facts, Symbol, Symbol]:
    """The facts, their variable and their parameter. Of x and y, one is first given in terms of the other."""
    if isinstance(system, Expression):  # It is to be zero.
        system = System((Equation(system.expr, S.Zero, conditions=system.conditions),))
    facts = facts_of(system)
    if len(letters := unknowns_of(facts)) == 3 and {X, Y} <= set(letters):
        slopes = [(fact, each, fact.expr.diff(each)) for each in (Y, X) for fact in facts if isinstance(fact, Equation)]
        require(steady := [row for row in slopes if row[2].is_number and row[2] != 0])
        used, gone, slope = steady[0]
        facts = restated([fact for fact in facts if fact != used], {gone: expanded(gone - used.expr / slope)})
        letters = tuple(letter for letter in letters if letter != gone)
    require(len(letters) == 2 and facts)
    variable = variable_of(sympy.Add(*letters))
    return facts, variable, only(letter for letter in letters if letter != variable)


def _curves(expr: Expr, letters: tuple[Symbol, ...]) -> set[Expr]:
    """Irreducible polynomials, off whose zeros an expression keeps its sign."""
    if expr.is_rational_function(*letters):
        with sympy_may_refuse():
            return {
                each for part in expr.as_numer_denom() for each, _ in sympy.factor_list(expanded(part), *letters)[1]
            }
    require(all(isinstance(call, sympy.Abs) or call.is_number for call in expr.atoms(sympy.Function)))
    require(all(part.exp.is_Rational for part in expr.atoms(sympy.Pow)))
    require((parts := simpler(expr, letters)) is not None)
    inner = [part.args[0] for part in expr.atoms(sympy.Abs, sympy.Pow)]
    return {curve for part in (*(parts or ()), *inner) for curve in _curves(part, letters)}


def _trial(system: System | Expression, test: Test) -> Callable[[Expr], bool]:
    facts, variable, parameter = _in_two_letters(system)
    scope = region_of(tuple(fact for fact in facts if fact.letters == (variable,)), variable)

    def passes(at: Expr) -> bool:
        if not all(holds(fact, {parameter: at}) for fact in facts if variable not in fact.letters):
            return False
        known = restated(facts, {parameter: at})
        return not is_undefined(*(fact.expr for fact in known)) and test(region_of(known, variable), scope)

    return passes


def _as_value(members: sympy.Set) -> Numbers | Region:
    return Numbers(tuple(in_order(members.args))) if is_finite(members) else Region(members)


def _where(system: System | Expression, test: Test) -> Numbers | Region:
    facts, variable, parameter = _in_two_letters(system)
    curves = sympy.ordered({curve for fact in facts for curve in _curves(fact.expr, (variable, parameter))})
    polys = [polynomial(curve, variable, 6) for curve in curves]
    require(len(polys) <= 10 and not any(poly.has(sympy.I, sympy.Float) for poly in polys))
    moving = [poly for poly in polys if poly.degree() > 0]
    changes = [poly.LC() for poly in polys] + [poly.discriminant() for poly in moving]
    changes += [first.resultant(second).as_expr() for first, second in combinations(moving, 2)]
    return _as_value(pieced([at for each in changes for at in candidates(each, parameter, None)], _trial(system, test)))


def _agrees(result: Value, passes: Callable[[Expr], bool]) -> bool:
    """At other values than those that were tried."""
    probes = [*PROBES[::2], *between([*landmarks(result), *between(landmarks(result))])]
    return all(passes(at) == has_member(result, at) for at in probes)


def _condition(name: str, phrase: str, test: Test, cues: str) -> None:
    def check(result: Value, system: System | Expression) -> bool:
        return _agrees(result, _trial(system, test))

    @operation(f"the parameter for which {{0}} {phrase}", cues=cues, check=check, cost=2, name=name)
    def where(system: System | Expression) -> Numbers | Region:
        return _where(system, test)


def _exactly(count: int) -> Test:
    return lambda members, _: is_finite(members) and len(members.args) == count


_condition(
    "with_solutions",
    "has a real solution",
    lambda members, _: members is not S.EmptySet,
    "real (?:root|solution|zero)|has|have|exist|intersect|有.{0,2}[根解]|存在",
)
_condition(
    "with_no_solution", "has no real solution", _exactly(0), r"no\b|not|never|n't|non-? ?real|inconsistent|无|没有|空集"
)
_condition(
    "with_one_solution", "has one real solution", _exactly(1), "one|once|unique|single|tangent|touch|唯一|一个|相切"
)
_condition("with_two_solutions", "has two real solutions", _exactly(2), "two|twice|distinct|两个")
_condition("with_three_solutions", "has three real solutions", _exactly(3), r"three|exactly \$|三个")
_condition(
    "always_true",
    "always holds",
    lambda members, scope: scope - members is S.EmptySet,
    r"all\b|every|any|always|infinitely|恒|任意|一切|无数|解集[为是]",
)


@operation(
    "the integers for which {0} has rational roots", cues="rational|integer|factor|有理|整数", check=EXACT, cost=2
)
def with_rational_roots(stated: System | Expression) -> list[int]:
    """A quadratic's discriminant Ak^2+Bk+C must be a square. If A is one too, that leaves only small values of k."""
    facts, variable, parameter = _in_two_letters(stated)
    equation = only(fact for fact in facts if variable in fact.letters)
    require(isinstance(equation, Equation) and (poly := polynomial(equation.expr, variable, 2)).degree() == 2)
    require((square := polynomial(poly.discriminant(), parameter, 2)).domain.is_ZZ)
    c, b, a = (int(square.nth(at)) for at in range(3))
    bounds = [Inequality(S.Zero, square.as_expr(), r"\le"), Inequality(poly.LC(), S.Zero, r"\ne")]
    if a > 0 and math.isqrt(a) ** 2 == a and b * b != 4 * a * c:
        bounds.append(Inequality((2 * a * parameter + b) ** 2, S(abs(b * b - 4 * a * c) + 1) ** 2 / 4, r"\le"))
    found = integers_in(region_of((*bounds, *(fact for fact in facts if fact != equation)), parameter))
    return [at for at in found if math.isqrt(value := (a * at + b) * at + c) ** 2 == value]


def _includes(inclusion: Inclusion) -> Callable[[Expr], bool]:
    parameter = only(inclusion.letters)

    def passes(at: Expr) -> bool:
        with sympy_may_refuse():
            inner, outer = (side.subs(parameter, at) for side in inclusion.parts)
        is_within = inner - outer is S.EmptySet and (not inclusion.is_equality or outer - inner is S.EmptySet)
        sizes = zip(inclusion.parts, (inner, outer), strict=True)  # A set's listed members differ.
        is_distinct = all(len(before.args) == len(after.args) for before, after in sizes if is_finite(before))
        return is_within and is_distinct and all(holds(each, {parameter: at}) for each in inclusion.conditions)

    return passes


@operation("the parameter for which {0}", check=lambda result, inclusion: _agrees(result, _includes(inclusion)))
def solve_inclusion(inclusion: Inclusion) -> Numbers | Region:
    """It can start or stop holding only where two ends or members meet."""
    parameter, pieces = only(inclusion.letters), [piece for side in inclusion.parts for piece in united(side)]
    require(all(isinstance(piece, sympy.Interval) or is_finite(piece) for piece in pieces))
    ends = [end for piece in pieces for end in piece.args if isinstance(end, Expr) and not end.is_infinite]
    gaps = [first - second for first, second in combinations(ends, 2)] + [each.expr for each in inclusion.conditions]
    require(all(gap.is_polynomial(parameter) for gap in gaps))
    return _as_value(pieced([at for gap in gaps for at in candidates(gap, parameter, None)], _includes(inclusion)))
