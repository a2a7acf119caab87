"""The roots of one equation in one unknown."""

import math
from collections.abc import Callable
from itertools import pairwise

import sympy
from sympy import Expr, Symbol

from nms.programs.methods.bounded import logarithm, polynomial, power, substitute
from nms.programs.methods.exact import DIGITS, recognise, tidy
from nms.programs.methods.floats import approximate, as_function, ascending, is_real
from nms.programs.refusals import require
from nms.programs.work import attempt, remembered

MAX_DEGREE = 16
MAX_CASES = 32
TRIGONOMETRIC = sympy.functions.elementary.trigonometric.TrigonometricFunction

_U = Symbol("_u")
_FAR = [12 * 1.08**step for step in range(1, 200)]
_NEAR = [0.04 * 0.7**step for step in range(1, 25)]
_HALF_LINE = sorted([*_NEAR, *(step / 24 for step in range(1, 289)), *_FAR])
LINE = [*(-place for place in reversed(_HALF_LINE)), 0.0, *_HALF_LINE]


@remembered
def roots(expr: Expr, letter: Symbol) -> list[Expr]:
    """All complex roots of a rational equation, the real ones of any other, and one turn's of a periodic one.

    A root with no simple form is a float.
    """
    require(expr.has(letter))
    if expr.is_rational_function(letter):
        found = _polynomial_roots(polynomial(expr.as_numer_denom()[0], letter, MAX_DEGREE))
        if expr.is_polynomial(letter):
            return ascending(found)
    else:
        found = _other_roots(expr, letter)
    return ascending([root for root in found if _satisfies(expr, letter, root)])


def real_roots(expr: Expr, letter: Symbol) -> list[Expr]:
    return [root for root in roots(expr, letter) if not root.is_number or is_real(root)]


def _polynomial_roots(poly: sympy.Poly) -> list[Expr]:
    if poly.degree() <= 1:
        return [tidy(-poly.nth(0) / poly.nth(1))] if poly.degree() == 1 else []
    found: list[Expr] = []
    can_factor = poly.domain.is_Exact and not poly.domain.is_EX
    factors = [factor for factor, _ in poly.factor_list()[1]] if can_factor else [poly]
    for factor in factors:
        if factor.degree() == 1:
            found += _polynomial_roots(factor)
        elif factor.degree() == 2:
            a, b, c = factor.all_coeffs()
            root = sympy.sqrt(tidy(b * b - 4 * a * c))
            found += [tidy((-b + sign * root) / (2 * a)) for sign in (-1, 1)]
        else:
            require(not factor.free_symbols - {factor.gen} and (factor.degree() <= 4 or not factor.domain.is_EX))
            found += [_simplest(root, factor) for root in factor.nroots(n=DIGITS + 10, maxsteps=80)]
    return found


def _simplest(root: Expr, factor: sympy.Poly) -> Expr:
    if factor.length() == 2 and root.is_real:
        size = power(abs(factor.nth(0) / factor.LC()), sympy.Rational(1, factor.degree()))
        return size if root > 0 else -size
    return tidy(root) if factor.degree() <= 4 or factor.length() == 2 else root


def _other_roots(expr: Expr, letter: Symbol) -> list[Expr]:
    if cases := _cases(expr, letter):
        require(len(expr.atoms(sympy.Abs)) <= math.log2(MAX_CASES))
        return [root for case in cases if case.has(letter) for root in roots(case, letter)]
    with attempt(4_000):
        return _through_kernel(expr, letter)
    require(expr.free_symbols == {letter})
    return scanned_roots(expr, letter, (0, 2 * math.pi - 1e-9) if is_periodic(expr, letter) else None)


def _cases(expr: Expr, letter: Symbol) -> list[Expr]:
    """The expression with one absolute value or piecewise part replaced by each thing that it may be."""
    for part in sympy.preorder_traversal(expr):
        if isinstance(part, sympy.Abs) and part.has(letter) and not part.has(sympy.I):
            return [substitute(expr, {part: sign * part.args[0]}) for sign in (1, -1)]
        if isinstance(part, sympy.Piecewise):
            return [substitute(expr, {part: branch.expr}) for branch in part.args]
    return []


def _kernels(expr: Expr, letter: Symbol) -> set[Expr]:
    if not expr.has(letter):
        return set()
    if expr.is_Add or expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer):
        return {kernel for argument in expr.args for kernel in _kernels(argument, letter)}
    return {expr}


def _through_kernel(expr: Expr, letter: Symbol) -> list[Expr]:
    """Solve for the one root, power or logarithm that holds the unknown, and then undo that."""
    kernels = _kernels(expr, letter)
    (kernel,) = kernels - {letter}
    inner, undo = _inverse(kernel, letter)
    outer = substitute(expr, {kernel: _U})
    if letter in kernels:
        require(kernel.is_Pow and kernel.exp.is_Rational)
        (in_terms_of_u,) = roots(inner - undo(_U), letter)
        outer = substitute(outer, {letter: in_terms_of_u})
    values = [undo(value) for value in real_roots(outer, _U)]
    return [root for value in values if not value.is_number or value.is_real for root in roots(inner - value, letter)]


def _inverse(kernel: Expr, letter: Symbol) -> tuple[Expr, Callable[[Expr], Expr]]:
    if isinstance(kernel, sympy.log):
        return kernel.args[0], lambda value: tidy(power(sympy.E, value))
    base, exponent = kernel.as_base_exp()
    if not base.has(letter):
        return exponent, lambda value: logarithm(value, base)
    require(kernel.is_Pow and not exponent.has(letter))
    return base, lambda value: power(value, 1 / exponent)


def _satisfies(expr: Expr, letter: Symbol, root: Expr) -> bool:
    if not root.is_number or expr.free_symbols != {letter}:
        return not substitute(expr, {letter: root}).has(sympy.nan, sympy.zoo)
    if expr.is_rational_function(letter):
        return abs(approximate(substitute(expr.as_numer_denom()[1], {letter: root}))) > 1e-30
    if not is_real(root):
        return False
    place = approximate(root).real
    terms = [as_function(term, (letter,))([place]) for term in sympy.Add.make_args(expr)]
    if any(map(math.isnan, map(abs, terms))):  # Rounding may have crossed the edge of the domain.
        return root.is_Rational and not expr.has(sympy.log) and _is_real_zero(expr, letter, root)
    return bool(abs(sum(terms)) <= 1e-7 * max(1e-2, *map(abs, terms)))


def _is_real_zero(expr: Expr, letter: Symbol, root: Expr) -> bool:
    parts = (substitute(part, {letter: root}) for part in expr.atoms(sympy.Pow))
    return substitute(expr, {letter: root}) == 0 and all(part.is_real for part in parts)


def is_periodic(expr: Expr, letter: Symbol) -> bool:
    return not expr.xreplace(dict.fromkeys(expr.atoms(TRIGONOMETRIC), _U)).has(letter) or all(
        isinstance(kernel, TRIGONOMETRIC) for kernel in _kernels(expr, letter)
    )


def scanned_roots(expr: Expr, letter: Symbol, window: tuple[float, float] | None) -> list[Expr]:
    """Roots located on a grid, by a change of sign or a dip to zero, and named by their digits."""
    compiled = as_function(expr, (letter,))
    low, high = window or (-math.inf, math.inf)
    grid = [low + (high - low) * step / 720 for step in range(-1, 722)] if window else LINE
    values = [compiled([place]) for place in grid]
    exact = [place for place, value in zip(grid, values, strict=True) if value == 0 and abs(place) < 100]
    require(len(exact) <= 24)
    found = [recognise(place) for place in exact]
    for (left, before), (right, after) in pairwise(zip(grid, values, strict=True)):
        if before * after < 0 or math.isnan(before) != math.isnan(after):
            place = _bisect(lambda at: compiled([at]), left, right)
            if abs(compiled([place])) < 1e-6 * max(1, min(abs(before), abs(after))):
                found.append(sympy.Float(place) if (root := recognise(place, 1e-12)) is None else root)
    for index in range(1, len(grid) - 1):
        if 0 < abs(values[index]) < min(abs(values[index - 1]), abs(values[index + 1]), 0.01):
            place = lowest(lambda at: abs(compiled([at])), grid[index - 1], grid[index + 1])
            if abs(compiled([place])) < 1e-12:
                found.append(recognise(place, 1e-7))
    require(len(found) <= 120)
    inside = [root for root in found if root is not None and low - 1e-12 <= float(root) <= high + 1e-12]
    named = [float(root) for root in inside if not root.is_Float]  # Rounding splits a double root into neighbours.
    return ascending([root for root in inside if not root.is_Float or all(abs(root - near) > 1e-6 for near in named)])


def _bisect(function: Callable[[float], float], left: float, right: float) -> float:
    """Where the sign changes, or the domain ends."""
    if math.isnan(function(left)):
        left, right = right, left
    sign = function(left)
    for _ in range(60):
        middle = (left + right) / 2
        left, right = (middle, right) if function(middle) * sign > 0 else (left, middle)
    return right if abs(function(right)) < abs(function(left)) else left


def lowest(function: Callable[[float], float], left: float, right: float) -> float:
    """Where a function with one dip is least, by golden sections."""
    for _ in range(60):
        step = 0.381966 * (right - left)
        left, right = (left, right - step) if function(left + step) < function(right - step) else (left + step, right)
    return (left + right) / 2
