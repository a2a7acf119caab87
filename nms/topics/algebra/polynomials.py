"""Coefficients, division and roots of polynomials."""

from itertools import permutations

import sympy
from sympy import Expr

from nms.programs.claims import Equation
from nms.programs.methods.bounded import degree_bound, expanded, require, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import ascending, is_real
from nms.programs.methods.polynomials import Polynomial, as_poly, divided, numerator_poly, variable_of
from nms.programs.methods.roots import roots
from nms.programs.registry import operation
from nms.programs.values import Calculation, Expression, Point, Rewritten, Variable


@operation("the coefficient of {1} in {0}", most=4, final=True)
def coefficient(formula: Polynomial | Rewritten, monomial: Expression | Variable) -> Expr:
    require(all(factor.as_base_exp()[0].is_Symbol for factor in sympy.Mul.make_args(monomial.expr)))
    require((len(formula.letters) == 1 or not monomial.expr.is_Symbol) and expanded(formula.expr).is_Add)
    terms = (
        term.as_independent(*monomial.letters, as_Add=False) for term in sympy.Add.make_args(expanded(formula.expr))
    )
    found = sympy.Add(*(multiple for multiple, rest in terms if rest == monomial.expr))
    require(found.is_number and found)
    return found


@operation("the constant term of {0}", most=2, final=True)
def constant_term(formula: Polynomial) -> Expr | None:
    return expanded(formula.expr).as_independent(variable_of(formula.expr), as_Add=True)[0] or None


@operation("the leading coefficient of {0}", most=2, final=True)
def leading_coefficient(formula: Polynomial) -> Expr:
    return as_poly(formula.expr, 2).LC()


@operation("the degree of {0}", most=3, final=True)
def degree(formula: Polynomial) -> Expr:
    return as_poly(formula.expr, 2).degree()


@operation("add the coefficients of {0}", most=2, final=True)
def sum_of_coefficients(formula: Polynomial) -> Expr:
    require(formula.expr.is_polynomial() and max(degree_bound(formula.expr, each) for each in formula.letters) > 1)
    return substitute(formula.expr, dict.fromkeys(formula.letters, sympy.S.One))


@operation("the quotient of {0} by {1}", most=3, final=True)
def polynomial_quotient(dividend: Polynomial, divisor: Polynomial) -> Expr:
    return divided(dividend, divisor)[0].as_expr()


@operation("the remainder of {0} divided by {1}", most=3, final=True)
def polynomial_remainder(dividend: Polynomial, divisor: Polynomial) -> Expr:
    return divided(dividend, divisor)[1].as_expr()


@operation("the discriminant of {0}", most=2, final=True)
def discriminant(formula: Polynomial | Equation) -> Expr:
    a, b, c = numerator_poly(formula).all_coeffs()
    return expanded(b * b - 4 * a * c)


@operation("add the roots of {0}, by its coefficients", most=3)
def sum_of_roots(formula: Polynomial | Equation) -> Expr:
    first, second, *_ = numerator_poly(formula).all_coeffs()
    return tidy(-second / first)


@operation("multiply the roots of {0}, by its coefficients", most=3)
def product_of_roots(formula: Polynomial | Equation) -> Expr:
    first, *others = numerator_poly(formula).all_coeffs()
    return tidy((-1) ** len(others) * others[-1] / first)


@operation("evaluate {0} at the roots of {1}", most=4)
def at_roots(target: Expression | Point, formula: Polynomial | Equation) -> list[Expr] | Point:
    """The target's letters stand for the roots, in either order. A lone letter is a nonreal root if there is any."""
    (letter,) = formula.letters
    found = roots(formula.expr, letter)
    require(letter not in target.letters and len(found) > 1)
    if len(target.letters) == 1 and isinstance(target, Expression):
        chosen = [root for root in found if not is_real(root)] or found
        return ascending([tidy(substitute(target.expr, {target.letters[0]: root})) for root in chosen])
    require(len(target.letters) == len(found))
    orders = permutations(found) if len(found) == 2 else [tuple(found), tuple(found[::-1])]
    rows = [
        [tidy(substitute(part, dict(zip(target.letters, order, strict=True)))) for part in target.parts]
        for order in orders
    ]
    return Point(tuple(rows[0])) if isinstance(target, Point) else ascending([value for (value,) in rows])


def _are_alike(first: Expression | Calculation, second: Expression | Calculation) -> bool:
    """Two sums in the same letters, or two numbers of which one is complex."""
    if not first.letters and not second.letters:
        return bool((first.expr * second.expr).has(sympy.I))
    return first.letters == second.letters and all(
        each.expr.is_Add and each.expr.is_polynomial() for each in (first, second)
    )


@operation("multiply {0} by {1}", most=1, symmetric=True)
def multiply_formulas(first: Expression | Calculation, second: Expression | Calculation) -> Expr | None:
    return expanded(first.expr * second.expr) if _are_alike(first, second) else None


@operation("add {0} and {1}", most=1, symmetric=True, final=True)
def add_formulas(first: Expression | Calculation, second: Expression | Calculation) -> Expr | None:
    return expanded(first.expr + second.expr) if _are_alike(first, second) else None


@operation("subtract {1} from {0}", most=2, final=True)
def subtract_formulas(first: Expression | Calculation, second: Expression | Calculation) -> Expr | None:
    return expanded(first.expr - second.expr) if _are_alike(first, second) else None
