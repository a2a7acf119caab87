"""Finds an antiderivative by the first method whose result differentiates back."""

from collections.abc import Callable, Iterator
from itertools import islice

import sympy
from sympy import Dummy, Expr, Symbol, cos, sin
from sympy.integrals.heurisch import heurisch
from sympy.integrals.manualintegrate import manualintegrate
from sympy.integrals.rationaltools import ratint
from sympy.simplify.fu import TR1, TR2, TR8

from nms.programs.methods.bounded import expanded
from nms.programs.methods.graphs import slope_of
from nms.programs.methods.precise import value_at
from nms.programs.methods.roots import TRIGONOMETRIC
from nms.programs.methods.samples import agree, sample_places
from nms.programs.refusals import Declined, only, require, sympy_may_refuse
from nms.programs.work import attempt, remembered

_NO_ANSWER = (
    sympy.Integral,
    sympy.RootSum,
    sympy.I,
    sympy.Piecewise,
    sympy.Ei,
    sympy.Si,
    sympy.Ci,
    sympy.li,
    sympy.nan,
)
_INVERSE_HYPERBOLIC = (sympy.asinh, sympy.acosh, sympy.atanh, sympy.acoth)
_U = Symbol("_u", positive=True)


@remembered
def primitive(expr: Expr, letter: Symbol) -> Expr:
    """Without its constant."""
    if expr.is_polynomial(letter) and (not expr.has(sympy.Add) or expr == expanded(expr)):
        return sympy.Add(
            *(term * letter / (sympy.degree(term, letter) + 1) for term in sympy.Add.make_args(expr) if term)
        )
    # As tables of integrals do, it takes parameters to be positive, and then their sizes if their signs matter.
    twins = {each: Symbol(each.name, positive=True) for each in expr.free_symbols - {letter}}
    for method, work in _METHODS:
        with attempt(work), sympy_may_refuse():
            general = _plain(method(expr.xreplace(twins), letter))
            require(not general.has(*_NO_ANSWER))
            for size in (sympy.Id, sympy.Abs) if twins else (sympy.Id,):
                found = general.xreplace({twin: size(each) for each, twin in twins.items()})
                if agree(expr, slope_of(found := with_absolute_logarithms(found, expr, letter), letter)):
                    return found.as_independent(letter, as_Add=True)[1]
    raise Declined


def _plain(found: Expr | None) -> Expr:
    """In the general case of any parameter, and with logarithms for inverse hyperbolic functions."""
    require(found is not None)
    assert found is not None
    general = found.replace(
        sympy.Piecewise, lambda *cases: next((value for value, test in cases if not test.has(sympy.Eq)), cases[0][0])
    )
    return general.replace(lambda part: isinstance(part, _INVERSE_HYPERBOLIC), lambda part: part.rewrite(sympy.log))


def with_absolute_logarithms(found: Expr, integrand: Expr, letter: Symbol) -> Expr:
    return found.replace(sympy.log, lambda part: sympy.log(_unsigned(part, integrand, letter)))


def _unsigned(argument: Expr, integrand: Expr, letter: Symbol) -> Expr:
    """A logarithm's argument needs its absolute value, if it can be negative where the integrand is defined."""
    places = (place for place in sample_places((letter, *integrand.free_symbols)) if value_at(integrand, place))
    is_signed = any((value_at(argument, place) or 0).real < 0 for place in islice(places, 16))
    return sympy.Abs(argument, evaluate=False) if is_signed else argument


def _rational(expr: Expr, letter: Symbol) -> Expr:
    require(expr.is_rational_function(letter))
    base, times = expr.as_independent(letter, as_Add=False)[1].as_base_exp()
    if times != -1 and base.diff(letter).is_number:  # A power of a line stays one.
        return expr * base / ((times + 1) * base.diff(letter))
    return sympy.Add(*(ratint(term, letter, real=True) for term in sympy.Add.make_args(sympy.apart(expr, letter))))


def _substitutions(expr: Expr, letter: Symbol) -> Iterator[Expr]:
    """Its inner functions, the largest first."""
    parts = {*expr.atoms(sympy.Function), *(each.args[0] for each in expr.atoms(sympy.Function, sympy.Pow))}
    yield from sorted(
        (each for each in parts if each.has(letter) and each != letter), key=sympy.count_ops, reverse=True
    )
    if expr.is_rational_function(letter):
        return
    # As x^3 in x^2 / sqrt(1 - x^6).
    powers = (each for each in expr.atoms(sympy.Pow) if each.base == letter and each.exp.is_Integer)
    yield from sorted({letter ** (each.exp + 1) for each in powers if each.exp > 0} | {letter**2}, key=sympy.degree)


def _by_substitution(expr: Expr, letter: Symbol) -> Expr:
    """Where it is f(u) u', for a rational f or a power."""
    u = Dummy("u")
    for inner in _substitutions(expr, letter):
        rest = sympy.factor_terms(expr / sympy.factor_terms(inner.diff(letter))).subs(inner, u)
        is_simple = not rest.has(sympy.Add) or (rest.is_algebraic_expr(u) and sympy.count_ops(rest) <= 7)
        if not rest.has(letter) and (rest.is_rational_function(u) or is_simple):
            return (_rational if rest.is_rational_function(u) else manualintegrate)(rest, u).subs(u, inner)
    raise Declined


def _as_sum_of_waves(expr: Expr, letter: Symbol) -> Expr:
    waves = expr.atoms(TRIGONOMETRIC)
    require(waves and all(isinstance(each, sin | cos) for each in waves) and expr.is_polynomial(*waves) is not False)
    for _ in range(4):
        expr = expanded(TR8(expr))
    return sympy.Add(*(manualintegrate(term, letter) for term in sympy.Add.make_args(expr)))


def _by_one_wave(expr: Expr, letter: Symbol) -> Expr:
    """For a rational function of a sine and a cosine: one of them, the tangent, or the half angle's tangent."""
    expr, (s, c, u) = TR2(TR1(expr)), sympy.symbols("_s _c _w")
    angle = min((each.args[0] for each in expr.atoms(TRIGONOMETRIC)), key=lambda each: abs(each.as_coeff_Mul()[0]))
    flat = sympy.expand_trig(expr.subs(angle, u)).xreplace({sin(u): s, cos(u): c}) / angle.diff(letter)
    require(not flat.has(letter, u) and flat.is_rational_function(s, c))
    root = sympy.sqrt(1 - u**2)
    for values, step, inner in (
        ({s: root, c: u}, -1 / root, cos(angle)),
        ({s: u, c: root}, 1 / root, sin(angle)),
        ({s: u / sympy.sqrt(1 + u**2), c: 1 / sympy.sqrt(1 + u**2)}, 1 / (1 + u**2), sympy.tan(angle)),
        ({s: 2 * u / (1 + u**2), c: (1 - u**2) / (1 + u**2)}, 2 / (1 + u**2), sympy.tan(angle / 2)),
    ):
        if (rest := sympy.cancel(flat.xreplace(values) * step)).is_rational_function(u):
            return (
                _rational(rest, u)
                .subs(sympy.atan(u), inner.args[0] if inner.func is sympy.tan else sympy.atan(u))
                .subs(u, inner)
            )
    raise Declined


def _by_inverting(expr: Expr, letter: Symbol) -> Expr:
    """With a root or an exponential as the new letter."""
    powers = [each for each in expr.atoms(sympy.Pow) if each.has(letter) and each.exp.is_Rational and each.exp.q > 1]
    if powers:
        base = min((each.base for each in powers), key=sympy.count_ops)
        require(not base.has(TRIGONOMETRIC) and not (base.is_polynomial(letter) and sympy.degree(base, letter) > 2))
        index = sympy.ilcm(1, *(each.exp.q for each in powers if each.base == base))
        inner, place = sympy.root(base, index), sympy.solve(base - _U**index, letter)[-1]
    else:
        inner = sympy.exp(
            min((each.exp for each in expr.atoms(sympy.exp)), key=lambda each: abs(each.as_coeff_Mul()[0]))
        )
        place = only(each for each in sympy.solve(inner.exp - sympy.log(_U), letter))
    rest = sympy.powdenest(expr.subs(inner, _U).subs(letter, place) * place.diff(_U))
    rest = sympy.factor(
        rest.replace(
            lambda part: part.is_Pow and not part.exp.is_Integer, lambda part: sympy.factor(part.base) ** part.exp
        )
    )
    return (_rational if rest.is_rational_function(_U) else manualintegrate)(rest, _U).subs(_U, inner)


def _by_right_triangle(expr: Expr, letter: Symbol) -> Expr:
    """With the root of a quadratic: a polynomial multiple of that root, and one of three standard integrals."""
    square = only(
        {each.base for each in expr.atoms(sympy.Pow) if each.has(letter) and each.exp.is_Rational and each.exp.q == 2}
    )
    require(
        square.is_polynomial(letter) and (poly := sympy.Poly(square, letter)).degree() == 2 and poly.domain.is_Numerical
    )
    (a, b, c), root = poly.all_coeffs(), sympy.sqrt(square)
    top, bottom = sympy.cancel(expr * root).as_numer_denom()
    require(top.is_polynomial(letter) and bottom.is_polynomial(letter))
    line = letter + b / (2 * a)
    pieces = [
        sympy.log(sympy.sqrt(a) * line + root) if a > 0 else sympy.asin(line / sympy.sqrt(b * b / (4 * a * a) - c / a))
    ]
    if bottom.subs(letter, 0) == 0 and b == 0:
        pieces.append(sympy.log((root + sympy.sqrt(c)) / letter) if c > 0 else sympy.atan(root / sympy.sqrt(-c)))
    pieces += [
        root * letter**power / bottom
        for power in range(max(sympy.degree(top, letter), sympy.degree(bottom, letter)) + 1)
    ]
    weights = sympy.symbols(f"_k:{len(pieces)}")
    slopes = [sympy.cancel(sympy.radsimp(piece.diff(letter) * root)) for piece in pieces]
    gap = sympy.together(sum(map(sympy.Mul, weights, slopes)) - top / bottom).as_numer_denom()[0]
    values = only(sympy.linsolve(sympy.Poly(gap, letter).coeffs(), weights)).subs(dict.fromkeys(weights, 0))
    algebraic = sympy.factor(
        sum(value * piece for value, piece in zip(values, pieces, strict=True) if not piece.is_Function)
    )
    return algebraic + sum(value * piece for value, piece in zip(values, pieces, strict=True) if piece.is_Function)


def _term_by_term(expr: Expr, letter: Symbol) -> Expr:
    require((opened := expanded(expr)).is_Add)
    return sympy.Add(*(primitive(term, letter) for term in opened.args))


def _by_parts(expr: Expr, letter: Symbol) -> Expr:
    """Where one factor is a logarithm, an inverse function or a power of the letter."""
    factors = sympy.Mul.make_args(expr)
    inverses = [
        each for each in factors if isinstance(each, sympy.log | sympy.asin | sympy.acos | sympy.atan | sympy.asec)
    ]
    first = only(inverses or [each for each in factors if each.as_base_exp()[0] == letter and each.is_polynomial()])
    require(not (expr / first).is_algebraic_expr(letter) or inverses)
    second = primitive(expr / first, letter)
    require(not second.has(sympy.Abs))
    return first * second - primitive(sympy.factor_terms(first.diff(letter) * second), letter)


def _by_guessing(expr: Expr, letter: Symbol) -> Expr | None:
    """On the root of a sum it takes seconds, and seldom ends well."""
    require(not any(each.base.is_Add and not each.exp.is_Integer for each in expr.atoms(sympy.Pow)))
    return heurisch(expr, letter)


_METHODS: list[tuple[Callable[[Expr, Symbol], Expr | None], int]] = [
    (_by_substitution, 8_000),
    (_rational, 40_000),
    (_by_right_triangle, 25_000),
    (manualintegrate, 30_000),
    (_as_sum_of_waves, 25_000),
    (_by_one_wave, 30_000),
    (_by_inverting, 30_000),
    (_by_parts, 50_000),
    (_term_by_term, 60_000),
    (_by_guessing, 50_000),
]
