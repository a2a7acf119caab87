"""A system's unknowns eliminated one by one. Every solution lies on some branch, which may hold other points too."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Relation
from nms.programs.methods.algebraic import named
from nms.programs.methods.angles import waves_in
from nms.programs.methods.bounded import degree_bound, expanded, polynomial, substitute
from nms.programs.methods.precise import holds, value_at
from nms.programs.methods.reductions import simpler, square_root
from nms.programs.methods.roots import Window, real_roots, roots
from nms.programs.refusals import Declined, TooLarge, require
from nms.programs.values import letters_of
from nms.programs.work import attempt, spend

MAX_BRANCHES = 64
MAX_SOLUTIONS = 24  # By Bézout's bound. Beyond it a Gröbner basis is slow.

Assignment = dict[Symbol, Expr]


class Branch(NamedTuple):
    """Some unknowns in terms of the others, and the expressions that must still be zero."""

    values: Assignment
    remaining: tuple[Expr, ...]


def plugged(expr: Expr, values: Assignment) -> Expr:
    """With the values put in. What cancels is exactly zero, and a division by that is NaN."""
    values = {letter: value for letter, value in values.items() if expr.has(letter)}
    if expr.is_Atom or letters_of(*values.values()) or all(value.is_Rational for value in values.values()):
        return substitute(expr, values)
    if not (others := [letter for letter in letters_of(expr) if letter not in values]):
        value = value_at(expr, values, True)
        return S.NaN if value is None else substitute(expr, values) if value else S.Zero
    if expr.is_Add and expr.is_polynomial(*others):
        terms = sympy.Poly(expanded(expr), *others).terms()
        return sympy.Add(*(plugged(term, values) * sympy.Mul(*map(pow, others, counts)) for counts, term in terms))
    return substitute(expr, {part: plugged(part, values) for part in expr.args if isinstance(part, Expr)} | values)


def restated(facts: Sequence[Relation], values: Assignment) -> tuple[Relation, ...]:
    return tuple(replace(fact, left=plugged(fact.left, values), right=plugged(fact.right, values)) for fact in facts)


def is_undefined(*exprs: Expr) -> bool:
    return any(expr.has(S.NaN, S.ComplexInfinity) for expr in exprs)


@dataclass(frozen=True)
class Elimination:
    """Each method trades the equations for branches, or declines."""

    is_complex: bool
    windows: Mapping[Symbol, Window]  # Where to look for an angle.
    last: tuple[Symbol, ...]  # The letters that others should be given in terms of.

    def branches(self, equations: Sequence[Expr], bounds: Sequence[Relation], values: Assignment) -> list[Branch]:
        if is_undefined(*equations, *values.values(), *(part for bound in bounds for part in bound.parts)):
            return []
        equations = list(dict.fromkeys(map(_cleared, equations)))
        if any(value_at(expr, {}, True) != 0 for expr in equations if expr.is_number):
            return []
        if not all(holds(bound, {}, self.is_complex) for bound in bounds if not bound.letters):
            return []
        equations = sorted((expr for expr in equations if not expr.is_number), key=lambda expr: len(expr.free_symbols))
        bounds = [bound for bound in bounds if bound.letters]
        if (step := self._step(equations)) is None:
            return [Branch(values, tuple(equations))]
        found: list[Branch] = []
        for new, remaining in step:
            known = {letter: plugged(value, new) for letter, value in values.items()} | new
            found += self.branches([plugged(expr, new) for expr in remaining], restated(bounds, new), known)
            require(len(found) <= MAX_BRANCHES, TooLarge)
        return found

    def _step(self, equations: list[Expr]) -> list[Branch] | None:
        for method in (self._linear, self._lone, self._cases, self._quadratic, self._fraction, self._basis):
            for expr in equations[:1] if method == self._basis else equations:
                with attempt(12_000):
                    return method(expr, tuple(other for other in equations if other is not expr))
        return None

    def _slopes(self, expr: Expr, others: tuple[Expr, ...]) -> list[tuple[Symbol, Expr]]:
        """The letters in which it is linear. `y` is given in terms of `x`."""
        require(len(expr.free_symbols) == 1 or not expr.has(sympy.Float) or not others)
        letters = [letter for letter in reversed(letters_of(expr)) if letter not in self.last] or letters_of(expr)
        linear = [letter for letter in letters if expr.is_polynomial(letter) and degree_bound(expr, letter) == 1]
        return [(letter, slope) for letter in linear if (slope := expr.diff(letter)) != 0]

    def _linear(self, expr: Expr, others: tuple[Expr, ...]) -> list[Branch]:
        steady = [(letter, slope) for letter, slope in self._slopes(expr, others) if slope.is_number]
        require(steady and value_at(steady[0][1], {}, True))
        letter, slope = steady[0]
        return [Branch({letter: named(-substitute(expr, {letter: S.Zero}) / slope)}, others)]

    def _lone(self, expr: Expr, others: tuple[Expr, ...]) -> list[Branch]:
        letter, *more = letters_of(expr)
        require(not more)
        if self.is_complex:
            require(expr.is_rational_function())
            return [Branch({letter: root}, others) for root in roots(expr, letter)]
        window = self.windows.get(letter)
        require(window or not waves_in(expr, letter))
        return [Branch({letter: root}, others) for root in real_roots(expr, letter, window)]

    def _cases(self, expr: Expr, others: tuple[Expr, ...]) -> list[Branch]:
        require(expr.is_rational_function() or not self.is_complex)
        parts = simpler(expr, letters_of(expr))
        if parts is None:
            raise Declined
        return [Branch({}, (part, *others)) for part in dict.fromkeys(parts)]

    def _quadratic(self, expr: Expr, others: tuple[Expr, ...]) -> list[Branch]:
        """Where the discriminant is a square, or over the reals can only be zero."""
        letter, (a, b, c) = _as_quadratic(expr)
        discriminant = expanded(b * b - 4 * a * c)
        if not self.is_complex and _is_never_positive(discriminant):
            return [Branch({letter: named(-b / (2 * a))}, (discriminant, *others))]
        if (radical := square_root(discriminant)) is None:
            raise Declined
        return [Branch({letter: expanded((-b + sign * radical) / (2 * a))}, others) for sign in (1, -1)]

    def _fraction(self, expr: Expr, others: tuple[Expr, ...]) -> list[Branch]:
        """Either the slope can be divided by, or it vanishes with the rest."""
        require(slopes := self._slopes(expr, others))
        letter, slope = min(slopes, key=lambda pair: sympy.count_ops(pair[1]))
        rest = substitute(expr, {letter: S.Zero})
        return [Branch({letter: named(-rest / slope)}, others), Branch({}, (slope, rest, *others))]

    def _basis(self, expr: Expr, others: tuple[Expr, ...]) -> list[Branch]:
        equations, letters = (expr, *others), letters_of(expr, *others)
        require(1 < len(letters) <= min(4, len(equations)))
        basis = groebner(equations)
        require(basis.is_zero_dimensional or basis.exprs == [1])
        return [Branch({}, tuple(basis.fglm("lex").exprs if basis.is_zero_dimensional else basis.exprs))]


def groebner(equations: Sequence[Expr]) -> sympy.GroebnerBasis:
    """The meter cannot see inside it, so only small systems with rational coefficients are let in."""
    letters = letters_of(*equations)
    require(len(letters) <= 6 and all(expr.is_polynomial(*letters) for expr in equations))
    polys = [sympy.Poly(expr, *letters) for expr in equations]
    require(all(poly.domain.is_ZZ or poly.domain.is_QQ for poly in polys))
    require((size := math.prod(poly.total_degree() for poly in polys)) <= MAX_SOLUTIONS)
    spend(100 * size)
    return sympy.groebner(polys, *letters, order="grevlex", field=True)


def _cleared(expr: Expr) -> Expr:
    if not expr.is_number and expr.is_rational_function():
        with attempt(4_000):
            return expanded(expr.as_numer_denom()[0])
    return expr


def _as_quadratic(expr: Expr) -> tuple[Symbol, list[Expr]]:
    """In the first letter whose square has a number for its coefficient."""
    require(expr.is_polynomial() and not expr.has(sympy.Float))
    for letter in letters_of(expr):
        if (
            degree_bound(expr, letter) == 2
            and len(terms := polynomial(expr, letter).all_coeffs()) == 3
            and terms[0].is_number
        ):
            return letter, terms
    raise Declined


def _is_never_positive(expr: Expr) -> bool:
    if expr.is_number:
        return bool(expr.is_nonpositive)
    with attempt():
        _, (a, b, c) = _as_quadratic(expr)
        return bool(a.is_negative) and _is_never_positive(expanded(b * b - 4 * a * c))
    return False
