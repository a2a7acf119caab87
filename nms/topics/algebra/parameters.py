"""Conditions that fix the parameters of a formula: identities, factors, roots and points."""

import math
from collections.abc import Iterable

import sympy
from sympy import Expr, Poly, Symbol

from nms.programs.claims import Equation, Inequality, System
from nms.programs.methods.bounded import expanded, polynomial, require, substitute
from nms.programs.methods.exact import DIGITS
from nms.programs.methods.graphs import graph_of
from nms.programs.methods.polynomials import (
    Polynomial,
    as_poly,
    divided,
    integer_function,
    numerator_poly,
    variable_of,
)
from nms.programs.methods.regions import region_of
from nms.programs.methods.roots import roots
from nms.programs.methods.systems import values_of
from nms.programs.registry import operation
from nms.programs.values import Constant, Expression, Function, Number, Point, X, Y


def _all_zero(exprs: Iterable[Expr]) -> System:
    equations = tuple(Equation(expr, sympy.S.Zero) for expr in exprs if expr != 0)
    require(equations and all(equation.letters for equation in equations))
    return System(equations)


def _vanishing(expr: Expr, letter: Symbol) -> list[Expr]:
    """What must be zero for an expression to be zero at every value of a letter."""
    numerator = expr.as_numer_denom()[0]
    if numerator.is_polynomial(letter):
        return polynomial(numerator, letter).all_coeffs()
    places = (sympy.Rational(2 * step + 3, 11) for step in range(len(expr.free_symbols)))
    return [substitute(expr, {letter: place}).evalf(DIGITS) for place in places]


@operation("match the coefficients in {0}", most=3)
def match_coefficients(identity: Equation, *facts: Equation) -> System:
    require(len(identity.letters) > 1 and not identity.left.is_Symbol and identity.right != 0)
    letter = variable_of(identity.expr)
    return _all_zero([*_vanishing(identity.expr, letter), *(fact.expr for fact in facts if letter not in fact.letters)])


@operation("match {0} to the form {1}", most=3)
def match_form(formula: Polynomial | Equation, form: Expression | Equation) -> System:
    letter = variable_of(formula.expr)
    require(letter in form.letters and len(form.letters) > len(formula.letters))
    known, wanted = (as_poly(each.expr) if isinstance(each, Equation) else None for each in (formula, form))
    if known is not None and wanted is not None and wanted.LC().is_number:  # An equation may be scaled.
        return _all_zero((known.monic() - wanted.monic()).all_coeffs())
    return _all_zero(_vanishing(formula.expr - form.expr, letter))


def _surd_terms(expr: Expr) -> list[tuple[Expr, Expr, Expr]]:
    """Each term's unit (1, i or pi), radicand and coefficient, those without a root first."""
    terms = []
    for term in sympy.Add.make_args(expr):
        factors = sympy.Mul.make_args(term)
        unit = sympy.Mul(*(factor for factor in factors if factor in (sympy.I, sympy.pi)))
        root = sympy.Mul(*(factor for factor in factors if factor.is_Pow and not factor.exp.is_Integer))
        terms.append((unit, root.as_base_exp()[0], term / (unit * root)))
    return sorted(terms, key=lambda term: (str(term[0]), term[1] != 1, sympy.default_sort_key(term[1])))


@operation("match {0} to the form {1}", most=3)
def match_number(number: Number, form: Expression) -> System:
    r"""As when an answer is to be written `a+b\sqrt{c}`."""
    require(not number.expr.is_Rational and len(form.letters) > 1)
    (top, bottom), (form_top, form_bottom) = number.expr.as_numer_denom(), form.expr.as_numer_denom()
    gaps = [] if form_bottom == 1 else [form_bottom - bottom]
    for wanted, known in zip(_surd_terms(form_top), _surd_terms(top if gaps else number.expr), strict=True):
        gaps += [left - right for left, right in zip(wanted, known, strict=True)]
    return _all_zero(gaps)


@operation("make {1} a factor of {0}", most=3)
def has_factor(dividend: Polynomial, divisor: Polynomial) -> System:
    return _all_zero(divided(dividend, divisor)[1].all_coeffs())


@operation("make {rest} roots of {0}", most=2)
def has_roots(formula: Polynomial | Equation, *numbers: Constant | Equation) -> System:
    """With rational parameters, an irrational or complex root brings its conjugate."""
    poly = numerator_poly(formula)
    require(len(formula.letters) > 1)
    stated = [each for each in numbers if not isinstance(each, Equation) or each.left == poly.gen]
    known = [
        each.right if isinstance(each, Equation) else each.expr for each in stated if each.is_given or len(stated) == 1
    ]
    require(0 < len(known) <= poly.degree())
    require(all(root.is_number and len(root.atoms(sympy.Pow)) < 3 for root in known))
    factors = [sympy.minimal_polynomial(root, poly.gen) for root in known]
    return _all_zero(each for factor in factors for each in poly.rem(Poly(factor, poly.gen)).all_coeffs())


@operation("make {0} pass through {rest}", most=2)
def graph_through(curve: Equation | Function, *points: Point) -> System:
    expr = curve.expr.subs(curve.variable, X) - Y if isinstance(curve, Function) else curve.expr
    require(expr.has(X) and expr.has(Y))
    return _all_zero(substitute(expr, dict(zip((X, Y), point.coordinates, strict=True))) for point in points)


@operation("give {0} the vertex {1}, and make it pass through {2}", most=2)
def with_vertex(curve: Equation | Function, vertex: Point, point: Point) -> System:
    expr, letter = graph_of(curve)
    a, b, _ = polynomial(expr, letter).all_coeffs()
    heights = [substitute(expr, {letter: x}) - y for x, y in (vertex.coordinates, point.coordinates)]
    return _all_zero([2 * a * vertex.coordinates[0] + b, *heights])


@operation("solve {0} given {1}", most=2)
def roots_given(formula: Polynomial | Equation, system: System) -> list[Expr]:
    poly = numerator_poly(formula)
    require(len(formula.letters) > 1 and poly.gen not in system.letters)
    ((settled,),) = values_of((poly.as_expr(),), system.relations)
    require(settled.free_symbols == {poly.gen})
    return roots(settled, poly.gen)


def _discriminant_in_parameter(expr: Expr) -> tuple[Expr, Symbol]:
    a, b, c = as_poly(expr.as_numer_denom()[0], 2).all_coeffs()
    value = expanded(b * b - 4 * a * c)
    (parameter,) = value.free_symbols
    return value, parameter


@operation("find the parameter for which {0} has a double root", most=2)
def double_root(formula: Polynomial | Equation) -> list[Expr]:
    return roots(*_discriminant_in_parameter(formula.expr))


@operation("find the parameter for which {0} and {1} meet just once", most=2, symmetric=True)
def meet_once(first: Equation, second: Equation) -> list[Expr]:
    explicit, other = (first, second) if first.expr.diff(Y).is_number else (second, first)
    (height,) = roots(explicit.expr, Y)
    return roots(*_discriminant_in_parameter(substitute(other.expr, {Y: height})))


@operation("find the integers for which {0} has rational roots", cost=3, most=1)
def with_rational_roots(formula: Polynomial | Equation) -> list[int]:
    """Only if they seem to be finitely many, or are so among the positive integers."""
    value, parameter = _discriminant_in_parameter(formula.expr)
    discriminant = integer_function(Poly(value, parameter))
    values = {at: discriminant(at) for at in range(-600, 600) if at}
    found = [at for at, square in values.items() if square >= 0 and math.isqrt(square) ** 2 == square]
    require(found[-1] < 300)
    return found if found[0] > -300 else [at for at in found if at > 0]


def _by_discriminant(expr: Expr, sign: int, relation: str) -> sympy.Set:
    value, parameter = _discriminant_in_parameter(expr)
    return region_of((Inequality(sign * value, sympy.S.Zero, relation),), parameter)


@operation("find the parameters for which {0} has real roots", cost=3, most=2)
def with_real_roots(formula: Polynomial | Equation | Inequality) -> sympy.Set:
    return _by_discriminant(formula.expr, -1, r"\le")


@operation("find the parameters for which {0} has two real roots", cost=3, most=2)
def with_two_real_roots(formula: Polynomial | Equation) -> sympy.Set:
    return _by_discriminant(formula.expr, -1, "<")


@operation("find the parameters for which {0} never changes sign", cost=3, most=2)
def without_crossing(formula: Polynomial | Equation | Inequality) -> sympy.Set:
    return _by_discriminant(formula.expr, 1, r"\le" if getattr(formula, "sign", "") == r"\le" else "<")
