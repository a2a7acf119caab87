"""The exact solutions of a figure's equations, whose lengths are positive and whose angles are below a half turn."""

import math
from collections.abc import Iterator
from itertools import product

import sympy
from sympy import Expr, Symbol, cos, sin

from nms.programs.methods.bounded import expanded, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import approximate, as_function
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.programs.values import letters_of
from nms.programs.work import attempt

ANGLES = sympy.symbols("_A _B _C", positive=True)
_COSINE, _SINE = sympy.symbols("_cos _sin", real=True)

Known = dict[Symbol, Expr]


def holds(equation: Expr, known: Known) -> bool:
    """Whether its terms cancel, in floats."""
    letters = letters_of(equation)
    point = [approximate(known[letter]).real for letter in letters]
    terms = [as_function(term, letters)(point) for term in sympy.Add.make_args(equation)]
    return bool(abs(sum(terms)) <= 1e-10 * sum(map(abs, terms)) + 1e-10)


def unknowns_in(expr: Expr, known: Known) -> tuple[Symbol, ...]:
    return letters_of(*(known.get(letter, letter) for letter in expr.free_symbols))


def solutions(stated: list[Expr], laws: list[Expr], known: Known) -> Iterator[Known]:
    """Each way to make the expressions zero. What they leave open stays a symbol, and may leave a law unused."""
    if not all(holds(each, known) for each in stated + laws if not unknowns_in(each, known)):
        return
    stated, laws = ([each for each in group if unknowns_in(each, known)] for group in (stated, laws))
    for equation in sorted(stated + laws, key=lambda each: len(unknowns_in(each, known)) > 1):
        if (steps := _steps(_cleared(substitute(equation, known)), equation in stated)) is not None:
            others = [[each for each in group if each != equation] for group in (stated, laws)]
            for step in steps:
                after = {name: substitute(value, step) for name, value in known.items()} | step
                if all(_is_possible(*each) for each in after.items()):
                    yield from solutions(others[0], others[1], after)
            return
    require(not stated)
    yield known


def _cleared(equation: Expr) -> Expr:
    """Without its denominator, or a length that all its terms share."""
    equation = expanded(equation.as_numer_denom()[0])
    if not any(all(term.has(letter) for term in sympy.Add.make_args(equation)) for letter in equation.free_symbols):
        return equation
    factors = sympy.Mul.make_args(sympy.factor_terms(equation))
    return sympy.Mul(*(factor for factor in factors if factor.is_number or not factor.is_positive))


def _is_possible(unknown: Symbol, value: Expr) -> bool:
    if not value.is_number:
        return not (unknown.is_positive and value.is_nonpositive)
    number = approximate(value)
    low, high = 1e-14 if unknown.is_positive else -math.inf, math.pi - 1e-14 if unknown in ANGLES else math.inf
    return abs(number.imag) < 1e-14 and low < number.real < high


def _steps(equation: Expr, is_stated: bool) -> list[Known] | None:
    """An unknown that occurs to one power, in terms of the others, or else the roots in its only unknown."""
    unknowns = sorted(letters_of(equation), key=lambda letter: not letter.is_positive)
    if not unknowns:
        return [{}] if holds(equation, {}) else []
    if not is_stated and len(unknowns) > 2 and equation.has(sin, cos):
        return None  # It would only tangle the rest.
    for power, unknown in product((1, 2, 3), unknowns):
        rest, part = equation.as_independent(unknown, as_Add=True)
        factor = sympy.Add(*(term / unknown**power for term in sympy.Add.make_args(part)))
        is_nonzero = factor.xreplace({sin(angle): angle for angle in ANGLES}).is_nonzero
        if not factor.has(unknown) and is_nonzero and (power == 1 or unknown.is_positive):
            value = sympy.root(-rest / factor, power)
            return [{unknown: tidy(value) if value.is_number and value.has(sympy.Add) else value}]
    with attempt():
        return [{unknowns[0]: root} for root in dict.fromkeys(_roots(equation, only(unknowns)))]
    return None


def _roots(equation: Expr, unknown: Symbol) -> list[Expr]:
    if unknown in ANGLES and not equation.is_polynomial(unknown):
        ratios = {cos(unknown): _COSINE, sin(unknown): _SINE, sympy.tan(unknown): _SINE / _COSINE}
        form = sympy.numer(sympy.together(sympy.expand_trig(equation).xreplace(ratios)))
        require(not form.has(unknown))
        if form.has(_SINE):  # Times its value at the opposite angle, it has only even powers of the sine.
            form = expanded(form * form.xreplace({_SINE: -_SINE})).xreplace({_SINE: sympy.sqrt(1 - _COSINE**2)})
        angles = (sympy.acos(root) for root in _roots(form, _COSINE) if _is_possible(_COSINE, root) and root**2 < 1)
        return [angle for angle in angles if holds(equation, {unknown: angle})]
    poly = polynomial(equation, unknown, 6)
    if poly.degree() in (1, 2):  # SymPy's own formulas are slow to simplify.
        first, second, third = map(poly.nth, (2, 1, 0))
        spread = sympy.sqrt(tidy(second**2 - 4 * first * third))
        return [tidy((sign * spread - second) / (2 * first) if first else -third / second) for sign in (-1, 1)]
    with sympy_may_refuse():
        found = sympy.roots(poly, cubics=False, quartics=False, multiple=True)
    require(len(found) == poly.degree())
    return [*map(tidy, found)]
