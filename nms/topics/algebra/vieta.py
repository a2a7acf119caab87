"""All the roots of a polynomial together, complex and repeated ones included."""

import math
from itertools import combinations, islice, permutations

import numpy as np
import sympy
from sympy import Expr, Poly, Symbol

from nms.programs.claims import Inequality
from nms.programs.methods.algebraic import named, polynomial_roots
from nms.programs.methods.bounded import expanded, polynomial, substitute
from nms.programs.methods.elimination import plugged
from nms.programs.methods.exact import tidy
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import digits_of, holds, in_order, mp, samples, summed, value_at
from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Number, Numbers, Point, Value, X, Y
from nms.topics.algebra.parameters import Stated, has_roots, with_parameters

_ROOTS = "(?:root|zero|solution|value)"


def _poly(formula: Stated) -> Poly:
    """The numerator, without the factors whose roots lie outside the domain."""
    require(formula.letters and not {X, Y} <= set(formula.letters))
    letter = variable_of(formula.expr)
    top, bottom = formula.expr.as_numer_denom()
    bounds = [each for each in formula.conditions if letter in each.letters]
    require(all(each.sign == r"\ne" for each in bounds))
    poly = polynomial(top, letter, 120)
    for excluded in (bottom, *(each.expr.as_numer_denom()[0] for each in bounds)):
        while poly and (common := poly.gcd(polynomial(excluded, letter))).degree() > 0:
            poly = poly.quo(common)
    require(poly.degree() > 0)
    return poly


@operation(
    "the sum of all roots of {0}", cues=rf"(?:sum|add|total|average|mean).*{_ROOTS}|{_ROOTS}.*sum|根.?.?和", check=EXACT
)
def sum_of_roots(formula: Stated) -> Expr:
    terms = _poly(formula).all_coeffs()
    return tidy(-terms[1] / terms[0])


@operation(
    "the product of all roots of {0}", cues=rf"(?:product|multipl).*{_ROOTS}|{_ROOTS}.*product|根.?.?.?积", check=EXACT
)
def product_of_roots(formula: Stated) -> Expr:
    terms = _poly(formula).all_coeffs()
    return tidy((-1) ** (len(terms) - 1) * terms[-1] / terms[0])


def _multiplies_back(result: Numbers, formula: Stated) -> bool:
    poly, at = _poly(formula), mp.mpf(3) / 7
    value = digits_of(poly.LC()) * mp.fprod(at - digits_of(root) for root in result.items)
    return bool(abs(value - value_at(poly.as_expr(), {poly.gen: at}, True)) <= 1e-30 * (1 + abs(value)))


@operation("all roots of {0}, with repeats", cues="roots|zeros|zeroes|multiplicit|根|零点", check=_multiplies_back)
def all_roots(formula: Stated) -> Numbers:
    found = polynomial_roots(_poly(formula).as_expr(), only(formula.letters), True)
    return Numbers(tuple(sorted(found, key=lambda root: (digits_of(root).real, digits_of(root).imag))))


def _complete(result: Numbers, formula: Stated, known: Numbers | Number) -> bool:
    return _multiplies_back(Numbers(result.items + known.parts), _having(formula, known))


def _having(formula: Stated, known: Numbers | Number) -> Stated:
    return with_parameters(formula, has_roots(formula, known)) if len(formula.letters) > 1 else formula


@operation(
    "the roots of {0} besides {1}", cues="other|another|second|third|remaining|also|另一|其他|其余", check=_complete
)
def other_roots(formula: Stated, known: Numbers | Number) -> Numbers:
    """The known ones fix any parameters."""
    found = list(all_roots(_having(formula, known)).items)
    for root in map(named, known.parts):
        require(root in found)
        found.remove(root)
    require(found)
    return Numbers(tuple(found))


@operation(
    "the monic polynomial with the roots {0}", cues="monic|whose (?:roots|zeros)|with (?:roots|zeros)|为根", check=EXACT
)
def with_roots(found: Numbers) -> Expression:
    require(1 < len(found.items) <= 8 and not found.letters and not found.is_open)
    sums = (sympy.Add(*map(sympy.prod, combinations(found.items, at))) for at in range(len(found.items) + 1))
    return Expression(
        sympy.Add(*((-1) ** at * named(each) * X ** (len(found.items) - at) for at, each in enumerate(sums)))
    )


def _names(target: Value, formula: Stated) -> list[Symbol]:
    return [letter for letter in target.letters if letter not in formula.letters]


def _agrees_in_floats(result: Value, target: Value, formula: Stated, *_: Inequality) -> bool | None:
    """With the roots that NumPy finds as eigenvalues."""
    poly, names = _poly(formula), _names(target, formula)
    place = next(samples([letter for letter in formula.letters if letter != poly.gen]))
    found = np.roots([complex(value_at(term, place, True) or 0) for term in poly.all_coeffs()]).tolist()
    left = [value_at(part, place, True) for part in result.parts]
    for order in islice(permutations(map(mp.mpmathify, found), len(names)), 120):
        values = [value_at(part, {**place, **dict(zip(names, order, strict=True))}, True) for part in target.parts]
        left = [
            each for each in left if not any(v is not None and abs(v - each) < 1e-5 * (1 + abs(each)) for v in values)
        ]
        if not left:
            return True
    return None


@operation("{0} at the roots of {1}", cues="root|zero|solution|根|解|零点", check=_agrees_in_floats)
def at_roots(target: Expression | Point, formula: Stated, *order: Inequality) -> Numbers | Point | Expression:
    """The target's own letters stand for the roots, in each order that the inequalities allow."""
    poly, names = _poly(formula), _names(target, formula)
    require(poly.gen not in target.letters and 0 < len(names) <= poly.degree())
    require(all(set(each.letters) <= set(names) for each in order))
    if len(formula.letters) > 1:
        require(not order and len(names) == poly.degree() <= 4)
        return Expression(_by_coefficients(only(target.parts), names, poly))
    found = polynomial_roots(poly.as_expr(), poly.gen, True)
    is_symmetric = len(names) == len(found) and not order and _is_symmetric(target, names)
    require(is_symmetric or math.perm(len(found), len(names)) <= 120)
    rows: dict[tuple[str, ...], tuple[Expr, ...]] = {}
    for chosen in [found] if is_symmetric else permutations(found, len(names)):
        place = dict(zip(names, chosen, strict=True))
        if all(holds(each, place, True) for each in order):
            values = [value_at(part, place, True) for part in target.parts]
            require(None not in values, Undefined, f"{target.tex()} is undefined at the roots")
            if (key := tuple(mp.nstr(value, 40) for value in values)) not in rows:
                rows[key] = tuple(named(plugged(part, place)) for part in target.parts)
    require(rows)
    return (
        Point(only(rows.values()))
        if isinstance(target, Point)
        else Numbers(tuple(in_order(row[0] for row in rows.values())))
    )


def _is_symmetric(target: Value, names: list[Symbol]) -> bool:
    """A swap and a rotation make every order."""
    place = next(samples(names))
    values = list(place.values())
    orders = (dict(zip(names, each, strict=True)) for each in (values[1::-1] + values[2:], values[1:] + values[:1]))
    pairs = [(value_at(part, place, True), value_at(part, each, True)) for each in orders for part in target.parts]
    return all(None not in pair and not summed([pair[0], -pair[1]]) for pair in pairs)


def _by_coefficients(target: Expr, names: list[Symbol], poly: Poly) -> Expr:
    require(target.is_rational_function(*names))
    parts = []
    for part in target.as_numer_denom():
        symmetric, rest, sums = sympy.symmetrize(expanded(part), *names, formal=True)
        require(rest == 0)
        known = {name: (-1) ** at * poly.nth(len(names) - at) / poly.LC() for at, (name, _) in enumerate(sums, 1)}
        parts.append(substitute(symmetric, known))
    require(parts[1] != 0)
    return tidy(parts[0] / parts[1])
