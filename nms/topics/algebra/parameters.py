"""Conditions that fix the parameters of a formula: identities, factors, roots and points."""

import math
from collections.abc import Iterable

import sympy
from sympy import Expr, Poly, Rational, S, Symbol

from nms.programs.claims import Equation, Inequality, Relation, System
from nms.programs.methods.angles import waves_in
from nms.programs.methods.bounded import expanded, polynomial, substitute
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.systems import bearing_on, values_of
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Function, Number, Numbers, Point, Term, X, Y, letters_of
from nms.topics.algebra.checks import is_implied
from nms.topics.algebra.solving import facts_of

Stated = Equation | Expression
_ROOT = "root|zero|solution|根|解|零点"


def _all_zero(exprs: Iterable[Expr], facts: Iterable[Relation], *variables: Symbol) -> System:
    """The facts that are about the parameters alone still hold."""
    equations = tuple(Equation(expr, S.Zero) for expr in exprs if expr != 0)
    require(
        letters_of(*(each.expr for each in equations))
        and not any(each.expr.has(S.NaN, S.ComplexInfinity) for each in equations)
    )
    return System((*equations, *(fact for fact in facts if not set(fact.letters) & set(variables))))


def _with_parameters(formula: Stated) -> Poly:
    require(len(formula.letters) > 1)
    return polynomial(formula.expr.as_numer_denom()[0], variable_of(formula.expr), 120)


def _vanishing(expr: Expr, letter: Symbol) -> list[Expr]:
    """What must be zero for an expression to be zero at every value of a letter."""
    top, count = expr.as_numer_denom()[0], len(expr.free_symbols) + 1
    if top.is_polynomial(letter):
        return list(polynomial(top, letter).all_coeffs())
    if not waves_in(expr, letter):
        return [substitute(top, {letter: sympy.Integer(at)}) for at in range(1, count)]
    require(all(wave.args[0].diff(letter) in range(-9, 10) for wave in waves_in(expr, letter)))
    opened = sympy.expand_trig(expr)  # At twice these angles' arctangents, every ratio is rational.
    return [sympy.expand_trig(opened.subs(letter, 2 * sympy.atan(Rational(1, at + 2)))) for at in range(count)]


@operation(
    "{0} for every value of the variable",
    cues="all|every|any|identi|constant|coefficient|such that|so that|partial|written|form|恒|任意|常数",
    check=EXACT,
)
def identity(system: System) -> System:
    equations = [fact for fact in system.relations if isinstance(fact, Equation)]
    require(equations and len(system.letters) > 1)
    shared = {letter for each in equations for letter in each.left.free_symbols & each.right.free_symbols}
    variables = (X, Y) if {X, Y} <= shared else (only(shared) if len(shared) == 1 else variable_of(equations[0].expr),)
    bounds = [set(fact.letters) for fact in system.relations if fact not in equations]
    require(all(each <= set(variables) or each.isdisjoint(variables) for each in bounds))
    exprs = [fact.expr for fact in equations if fact.expr.has(*variables)]
    for letter in variables:
        exprs = [each for expr in exprs for each in _vanishing(expr, letter)]
    return _all_zero(exprs, facts_of(system), *variables)


@operation("{0} has the roots of {1}", cues="same|equivalent|form|written|相同|同解", check=EXACT, symmetric=True)
def same_roots(first: Stated, second: Stated) -> System:
    letter = only(set(first.letters) & set(second.letters))
    one, other = (polynomial(each.expr, letter) for each in (first, second))
    require(one.degree() == other.degree())
    gaps = (expanded(a * other.LC() - b * one.LC()) for a, b in zip(one.all_coeffs(), other.all_coeffs(), strict=True))
    return _all_zero(gaps, [Inequality(each.LC(), S.Zero, r"\ne") for each in (one, other)])


@operation("{0} divided by {1} leaves {2}", cues="remainder|余", check=EXACT)
def has_remainder(dividend: Expression, divisor: Expression, remainder: Term) -> System:
    letter = variable_of(divisor.expr)
    top, bottom = polynomial(dividend.expr - remainder.expr, letter, 120), polynomial(divisor.expr, letter)
    require(len(letters_of(top, bottom)) > 1 and 0 < bottom.degree() <= top.degree())
    require(top.degree() <= 20 or len(divisor.letters) == 1)
    return _all_zero(top.rem(bottom).all_coeffs(), dividend.conditions + divisor.conditions, letter)


@operation("{1} is a factor of {0}", cues="factor|divisible|divides|multiple|因式|整除", check=EXACT)
def has_factor(dividend: Expression, divisor: Expression) -> System:
    return has_remainder(dividend, divisor, Term(S.Zero))


@operation("{0} has the roots {1}", cues=_ROOT, check=EXACT)
def has_roots(formula: Stated, known: Numbers | Term | Equation) -> System:
    """A root that is listed twice is a double one."""
    require(len(formula.letters) > 1)
    letter = variable_of(formula.expr)
    require(not isinstance(known, Equation) or known.left == letter)
    found = known.parts[1:] if isinstance(known, Equation) else known.parts
    require(0 < len(found) <= 8 and letter not in letters_of(*found))
    if len(found) == 1:
        return _all_zero([substitute(formula.expr, {letter: found[0]})], formula.conditions, letter)
    poly = _with_parameters(formula)
    return has_factor(
        Expression(poly.as_expr(), conditions=formula.conditions), Expression(sympy.Mul(*(letter - at for at in found)))
    )


@operation(
    "{0} has the root {1} and its conjugates", cues="rational|integer|real (?:number|coeff)|有理|实系数", check=EXACT
)
def has_conjugate_roots(formula: Stated, root: Number) -> System:
    """As it must, if its coefficients are rational."""
    poly = _with_parameters(formula)
    require(root.expr.is_algebraic and not root.expr.is_Rational and not root.expr.has(sympy.Function))
    require(math.prod(part.exp.as_numer_denom()[1] for part in root.expr.atoms(sympy.Pow)) <= 6)
    with sympy_may_refuse():
        factor = sympy.minimal_polynomial(root.expr, poly.gen)
    return has_factor(Expression(poly.as_expr(), conditions=formula.conditions), Expression(factor))


@operation(
    "{0} has a double root",
    cues=r"one|double|repeated|equal|unique|single|square|tangent|touch|重根|相等|完全平方",
    check=EXACT,
)
def has_double_root(formula: Stated) -> System:
    poly = _with_parameters(formula)
    require(2 <= poly.degree() <= 4)
    return _all_zero([poly.discriminant()], (Inequality(poly.LC(), S.Zero, r"\ne"), *formula.conditions), poly.gen)


def _graph(curve: Relation | Function) -> Expr:
    expr = substitute(curve.expr, {curve.variable: X}) - Y if isinstance(curve, Function) else curve.expr
    require(isinstance(curve, Equation | Function) and expr.has(X) and expr.has(Y))
    return expr


def _at(expr: Expr, point: Point) -> Expr:
    require(len(point.coordinates) == 2)
    return substitute(expr, dict(zip((X, Y), point.coordinates, strict=True)))


@operation("{0} passes through {rest}", cues=r"through|point|lies?\b|contain|on the|intersect|meet|过|在", check=EXACT)
def graph_through(graphs: System | Function, *points: Point) -> System:
    """A point such as (a,b) that only names the parameters is not on it."""
    stated = [point for point in points if not all(part.is_Symbol for part in point.parts)]
    curves = (
        [graphs] if isinstance(graphs, Function) else [each for each in graphs.relations if {X, Y} & set(each.letters)]
    )
    facts = graphs.conditions if isinstance(graphs, Function) else facts_of(graphs)
    return _all_zero((_at(_graph(curve), point) for curve in curves for point in stated), facts, X, Y)


@operation("{0} has its vertex at {1}", cues="vertex|turning|minimum|maximum|顶点", check=EXACT)
def has_vertex(curve: Equation | Function, vertex: Point) -> System:
    expr = _graph(curve)
    squared = only(letter for letter in (X, Y) if polynomial(expr, letter).degree() == 2)
    return _all_zero([_at(expr, vertex), _at(expr.diff(squared), vertex)], curve.conditions, X, Y)


def _is_filled(result: Equation, formula: Stated, system: System) -> bool | None:
    return is_implied(Expression(result.expr), Expression(formula.expr), system)


@operation("{0} given {1}", cues="equation|root|solution|方程|根|解析式", check=_is_filled)
def with_parameters(formula: Stated, system: System) -> Equation:
    """An expression is set equal to zero, so that it can be solved."""
    sides = formula.parts if isinstance(formula, Equation) else (formula.expr, S.Zero)
    require(len(formula.letters) > 1 and variable_of(formula.expr) not in system.letters)
    left, right = only(values_of(sides, bearing_on(formula.letters, facts_of(system))))
    require(not set(letters_of(left, right)) & set(system.letters))
    return Equation(
        left,
        right,
        conditions=tuple(each for each in formula.conditions if not set(each.letters) & set(system.letters)),
    )


@operation("the quadratic equation with {0}", cues="quadratic|coefficients|二次", check=EXACT, quiet=True)
def quadratic(system: System) -> Equation:
    known = {
        fact.left.name: fact.right for fact in system.relations if isinstance(fact, Equation) and fact.is_assignment
    }
    require(sorted(known) == ["a", "b", "c"] and len(system.relations) == 3)
    return Equation(known["a"] * X**2 + known["b"] * X + known["c"], S.Zero)
