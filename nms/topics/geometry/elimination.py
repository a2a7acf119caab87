"""The exact solutions of a figure's equations, whose lengths are positive and whose angles are below a half turn."""

from collections.abc import Iterator, Sequence

import sympy
from sympy import Expr, Symbol, cos, pi, sin

from nms.programs.methods.bounded import expanded, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import approximate
from nms.programs.refusals import require, sympy_may_refuse
from nms.programs.values import letters_of
from nms.programs.work import attempt

ANGLES = sympy.symbols("_A _B _C", positive=True)
_COSINE, _SINE = sympy.symbols("_cos _sin", real=True)

Known = dict[Symbol, Expr]


def holds(equation: Expr) -> bool:
    """Whether a number's terms cancel."""
    terms = [approximate(term) for term in sympy.Add.make_args(equation)]
    return abs(sum(terms)) <= 1e-11 * (1 + sum(map(abs, terms)))


def solutions(stated: Sequence[Expr], laws: Sequence[Expr], known: Known) -> Iterator[Known]:
    """Each way to make the expressions zero. What they leave open stays a symbol, and may leave a law unused."""
    stated, laws = ([_cleared(substitute(each, known)) for each in group] for group in (stated, laws))
    if not all(holds(each) for each in (*stated, *laws) if each.is_number):
        return
    stated, laws = ([each for each in group if not each.is_number] for group in (stated, laws))
    if not (pivot := _pivot(stated, laws)):
        require(not stated)
        yield known
        return
    used, unknown, options = pivot
    others = [[each for each in group if each is not used] for group in (stated, laws)]
    for option in options:
        step = {name: substitute(value, {unknown: option}) for name, value in known.items()} | {unknown: option}
        if all(_is_possible(*each) for each in step.items()):
            yield from solutions(*others, step)


def _cleared(equation: Expr) -> Expr:
    """Without its denominator, or a length that all its terms share."""
    if equation.is_number:
        return equation
    factors = sympy.Mul.make_args(sympy.factor_terms(expanded(equation.as_numer_denom()[0])))
    return sympy.Mul(*(factor for factor in factors if factor.is_number or not factor.is_positive))


def _is_possible(unknown: Symbol, value: Expr) -> bool:
    if not value.is_number:
        return not (unknown.is_positive and value.is_nonpositive)
    number = approximate(value)
    low, high = 1e-14 if unknown.is_positive else -sympy.oo, float(pi) - 1e-14 if unknown in ANGLES else sympy.oo
    return bool(abs(number.imag) < 1e-14 and low < number.real < high)


def _pivot(stated: list[Expr], laws: list[Expr]) -> tuple[Expr, Symbol, list[Expr]] | None:
    """The easiest equation, an unknown of it, and that unknown's values."""
    for equation in sorted((*stated, *laws), key=lambda each: len(each.free_symbols) > 1):
        unknowns = sorted(letters_of(equation), key=lambda letter: not letter.is_positive)
        if len(unknowns) == 1:
            with attempt():
                return equation, unknowns[0], [*dict.fromkeys(map(tidy, _roots(equation, unknowns[0])))]
        elif equation in stated or len(unknowns) == 2 or not equation.has(sin, cos):
            for unknown in unknowns:
                if (value := _isolated(equation, unknown)) is not None:
                    return equation, unknown, [value]
    return None


def _isolated(equation: Expr, unknown: Symbol) -> Expr | None:
    """The unknown in terms of the others, where it occurs to one power."""
    rest, part = expanded(equation).as_independent(unknown, as_Add=True)
    factor, power = sympy.collect(part, unknown).as_independent(unknown, as_Add=False)
    is_simple = power == unknown or (power == unknown**2 and unknown.is_positive)
    return (-rest / factor) ** (1 / power.as_base_exp()[1]) if is_simple and factor.is_nonzero else None


def _roots(equation: Expr, unknown: Symbol) -> list[Expr]:
    if unknown in ANGLES and not equation.is_polynomial(unknown):
        ratios = {cos(unknown): _COSINE, sin(unknown): _SINE, sympy.tan(unknown): _SINE / _COSINE}
        form = sympy.numer(sympy.together(sympy.expand_trig(equation).xreplace(ratios)))
        require(not form.has(unknown))
        if form.has(_SINE):  # Times its value at the opposite angle, it has only even powers of the sine.
            form = expanded(form * form.xreplace({_SINE: -_SINE})).xreplace({_SINE: sympy.sqrt(1 - _COSINE**2)})
        angles = (sympy.acos(tidy(root)) for root in _roots(form, _COSINE) if abs(approximate(root)) < 1)
        return [angle for angle in angles if holds(substitute(equation, {unknown: angle}))]
    poly = polynomial(equation, unknown, 6)
    if poly.degree() == 2:  # SymPy's own formula is slow to simplify.
        first, second, third = poly.all_coeffs()
        return [(sign * sympy.sqrt(tidy(second**2 - 4 * first * third)) - second) / (2 * first) for sign in (-1, 1)]
    with sympy_may_refuse():
        found = sympy.roots(poly, cubics=False, quartics=False, multiple=True)
    require(len(found) == poly.degree())
    return list(found)
