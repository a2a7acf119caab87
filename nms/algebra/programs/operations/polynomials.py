"""Coefficients, division and roots of polynomials, and the conditions that fix their parameters."""

from collections.abc import Iterable
from itertools import permutations

import sympy
from sympy import Expr, Poly, Symbol

from nms.algebra.programs.methods.bounded import expanded, polynomial, require, substitute
from nms.algebra.programs.methods.exact import tidy
from nms.algebra.programs.methods.floats import ascending
from nms.algebra.programs.methods.regions import region_of
from nms.algebra.programs.methods.roots import roots
from nms.algebra.programs.registry import operation
from nms.algebra.programs.values import (
    Calculation,
    Equation,
    Expression,
    Function,
    Inequality,
    Point,
    Quantity,
    System,
    Variable,
    X,
    Y,
    letters_of,
)
from nms.algebra.programs.work import remembered

Polynomial = Expression | Function
_USUAL_VARIABLES = sympy.symbols("x z y t n")


def _variable(expr: Expr) -> Symbol:
    """By convention, the letter that is no parameter."""
    letters = letters_of(expr)
    return letters[0] if len(letters) == 1 else next(letter for letter in _USUAL_VARIABLES if letter in letters)


@remembered
def _poly(expr: Expr, least_degree: int = 1) -> Poly:
    poly = polynomial(expr, _variable(expr), 120)
    require(poly.degree() >= least_degree)
    return poly


def _cleared(formula: Polynomial | Equation, least_degree: int = 2) -> Poly:
    require(not (isinstance(formula, Equation) and {X, Y} <= set(formula.letters)))
    return _poly(formula.expr.as_numer_denom()[0], least_degree)


def _all_zero(exprs: Iterable[Expr]) -> System:
    equations = tuple(Equation(expr, sympy.S.Zero) for expr in exprs if expr != 0)
    require(equations and all(equation.letters for equation in equations))
    return System(equations)


@operation("the coefficient of {1} in {0}", most=4, final=True)
def coefficient(formula: Polynomial, monomial: Expression | Variable) -> Expr:
    require(all(factor.as_base_exp()[0].is_Symbol for factor in sympy.Mul.make_args(monomial.expr)))
    terms = (
        term.as_independent(*monomial.letters, as_Add=False) for term in sympy.Add.make_args(expanded(formula.expr))
    )
    found = sympy.Add(*(multiple for multiple, rest in terms if rest == monomial.expr))
    require(found.is_number and found)
    return found


@operation("the constant term of {0}", most=2, final=True)
def constant_term(formula: Polynomial) -> Expr | None:
    return expanded(formula.expr).as_independent(_variable(formula.expr), as_Add=True)[0] or None


@operation("the leading coefficient of {0}", most=2, final=True)
def leading_coefficient(formula: Polynomial) -> Expr:
    return _poly(formula.expr, 2).LC()


@operation("the degree of {0}", most=3, final=True)
def degree(formula: Polynomial) -> Expr:
    return _poly(formula.expr, 2).degree()


@operation("add the coefficients of {0}", most=2, final=True)
def sum_of_coefficients(formula: Polynomial) -> Expr:
    require(formula.expr.is_polynomial())
    return substitute(formula.expr, dict.fromkeys(formula.letters, sympy.S.One))


def _divided(dividend: Polynomial, divisor: Polynomial) -> tuple[Poly, Poly]:
    require(_variable(dividend.expr) == _variable(divisor.expr))
    top, bottom = _poly(dividend.expr, 2), _poly(divisor.expr)
    require(top.degree() > bottom.degree() and (len(dividend.letters) == 1 or top.degree() <= 20))
    return top.div(bottom)  # type: ignore[no-any-return]


@operation("the quotient of {0} by {1}", most=3, final=True)
def polynomial_quotient(dividend: Polynomial, divisor: Polynomial) -> Expr:
    return _divided(dividend, divisor)[0].as_expr()


@operation("the remainder of {0} divided by {1}", most=3, final=True)
def polynomial_remainder(dividend: Polynomial, divisor: Polynomial) -> Expr:
    return _divided(dividend, divisor)[1].as_expr()


@operation("the discriminant of {0}", most=2, final=True)
def discriminant(formula: Polynomial | Equation) -> Expr:
    a, b, c = _cleared(formula).all_coeffs()
    return expanded(b * b - 4 * a * c)


@operation("add the roots of {0}, by its coefficients", most=3)
def sum_of_roots(formula: Polynomial | Equation) -> Expr:
    first, second, *_ = _cleared(formula).all_coeffs()
    return tidy(-second / first)


@operation("multiply the roots of {0}, by its coefficients", most=3)
def product_of_roots(formula: Polynomial | Equation) -> Expr:
    first, *others = _cleared(formula).all_coeffs()
    return tidy((-1) ** len(others) * others[-1] / first)


@operation("evaluate {0} at the roots of {1}", most=4)
def at_roots(target: Expression | Point, formula: Polynomial | Equation) -> list[Expr] | Point:
    """The target's letters stand for the roots, in either order."""
    (letter,) = formula.letters
    found = roots(formula.expr, letter)
    require(len(target.letters) == len(found) > 1 and letter not in target.letters)
    orders = permutations(found) if len(found) == 2 else [tuple(found), tuple(found[::-1])]
    rows = [
        [tidy(substitute(part, dict(zip(target.letters, order, strict=True)))) for part in target.parts]
        for order in orders
    ]
    return Point(tuple(rows[0])) if isinstance(target, Point) else ascending([value for (value,) in rows])


@operation("match the coefficients in {0}", most=3)
def match_coefficients(identity: Equation) -> System:
    require(len(identity.letters) > 1 and not identity.left.is_Symbol and identity.right != 0)
    return _all_zero(_poly(identity.expr.as_numer_denom()[0]).all_coeffs())


@operation("match {0} to the form {1}", most=3)
def match_form(formula: Polynomial | Equation, form: Expression | Equation) -> System:
    letter = _variable(formula.expr)
    require(letter in form.letters and len(form.letters) > len(formula.letters))
    known, wanted = (_poly(each.expr) if isinstance(each, Equation) else None for each in (formula, form))
    if known is not None and wanted is not None and wanted.LC().is_number:  # An equation may be scaled.
        return _all_zero((known.monic() - wanted.monic()).all_coeffs())
    return _all_zero(_poly((formula.expr - form.expr).as_numer_denom()[0], 0).all_coeffs())


@operation("make {1} a factor of {0}", most=3)
def has_factor(dividend: Polynomial, divisor: Polynomial) -> System:
    return _all_zero(_divided(dividend, divisor)[1].all_coeffs())


@operation("make {rest} roots of {0}", most=2)
def has_roots(formula: Polynomial | Equation, *numbers: Quantity | Calculation) -> System:
    """With rational parameters, an irrational or complex root brings its conjugate."""
    poly = _cleared(formula)
    require(len(formula.letters) > 1)
    numbers = tuple(number for number in numbers if number.tree)
    factors = [sympy.minimal_polynomial(number.expr, poly.gen) for number in numbers[: poly.degree()]]
    return _all_zero(each for factor in factors for each in poly.rem(Poly(factor, poly.gen)).all_coeffs())


@operation("make {0} pass through {rest}", most=2)
def graph_through(curve: Equation | Function, *points: Point) -> System:
    expr = curve.expr.subs(curve.variable, X) - Y if isinstance(curve, Function) else curve.expr
    require(expr.has(X) and expr.has(Y))
    return _all_zero(substitute(expr, dict(zip((X, Y), point.coordinates, strict=True))) for point in points)


def _discriminant_in_parameter(expr: Expr) -> tuple[Expr, Symbol]:
    a, b, c = _poly(expr.as_numer_denom()[0], 2).all_coeffs()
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


def _by_discriminant(expr: Expr, sign: int, relation: str) -> sympy.Set:
    value, parameter = _discriminant_in_parameter(expr)
    return region_of((Inequality(sign * value, sympy.S.Zero, relation),), parameter)


@operation("find the parameters for which {0} has real roots", most=2)
def with_real_roots(formula: Polynomial | Equation | Inequality) -> sympy.Set:
    return _by_discriminant(formula.expr, -1, r"\le")


@operation("find the parameters for which {0} has two real roots", most=2)
def with_two_real_roots(formula: Polynomial | Equation) -> sympy.Set:
    return _by_discriminant(formula.expr, -1, "<")


@operation("find the parameters for which {0} never changes sign", most=2)
def without_crossing(formula: Polynomial | Equation | Inequality) -> sympy.Set:
    return _by_discriminant(formula.expr, 1, r"\le" if getattr(formula, "sign", "") == r"\le" else "<")
