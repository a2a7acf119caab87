"""An equation traded for simpler ones. They may have more solutions than it has, but never lose one."""

import math
from collections import defaultdict

import sympy
from sympy import Dummy, Expr, Symbol

from nms.programs.methods.algebraic import named, polynomial_roots
from nms.programs.methods.bounded import expanded, logarithm, polynomial, power, substitute
from nms.programs.methods.precise import compare
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.programs.work import attempt

Letters = tuple[Symbol, ...]
_U = Symbol("_u")
_INVERSES = {sympy.asin: sympy.sin, sympy.acos: sympy.cos, sympy.atan: sympy.tan}


def kernels_of(expr: Expr, letters: Letters) -> list[Expr]:
    """The parts of which it is a rational function."""
    if not expr.has(*letters):
        return []
    if expr.is_Add or expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer):
        return list(dict.fromkeys(kernel for argument in expr.args for kernel in kernels_of(argument, letters)))
    return [expr]


def simpler(expr: Expr, letters: Letters) -> list[Expr] | None:
    """Expressions, one of which is zero at each real zero of this one. None if it knows of none."""
    if expr.is_Mul or expr.is_Pow or isinstance(expr, sympy.exp):
        factors = (factor.as_base_exp() for factor in sympy.Mul.make_args(expr))
        return [base for base, exponent in factors if base.has(*letters) and not exponent.is_negative]
    for method in (_by_cases, _without_radical, _by_exponents, _by_logarithms, _by_inverse, _by_factors):
        with attempt(6_000):
            return [each for each in method(expr, letters) if each.has(*letters)]
    return None


def _by_cases(expr: Expr, letters: Letters) -> list[Expr]:
    kinds = sympy.Abs, sympy.Piecewise, sympy.Max, sympy.Min
    parts = [part for part in sympy.preorder_traversal(expr) if isinstance(part, kinds) and part.has(*letters)]
    require(0 < len(set(parts)) <= 6 and not expr.has(sympy.I))
    part = parts[0]
    cases = [part.args[0], -part.args[0]] if isinstance(part, sympy.Abs) else part.args
    return [substitute(expr, {part: case if isinstance(case, Expr) else case.expr}) for case in cases]


def _without_radical(expr: Expr, letters: Letters) -> list[Expr]:
    """The product over all the values that one root could have, which is what repeated squaring finds."""
    radicals = [kernel for kernel in kernels_of(expr, letters) if kernel.is_Pow and kernel.exp.is_Rational]
    require(0 < len(radicals) <= 4)
    base = max((radical.base for radical in radicals), key=sympy.count_ops)  # The outer before the inner.
    own = [radical for radical in radicals if radical.base == base]
    order = math.lcm(*(radical.exp.q for radical in own))
    require(order <= 12)
    if order == 2 and base.is_polynomial() and (root := square_root(base)) is not None:
        return [substitute(expr, {each: (sign * root) ** (2 * each.exp) for each in own}) for sign in (1, -1)]
    top = substitute(expr, {each: _U ** (each.exp * order) for each in own}).as_numer_denom()[0]
    with sympy_may_refuse():
        norm = sympy.resultant(polynomial(top, _U).as_expr(), _U**order - (level := Dummy()), _U)
    norm = expanded(substitute(norm, {level: base}).as_numer_denom()[0])
    require(norm != 0)  # Or else another value of the root solves it everywhere, and says nothing of this one.
    return [norm]


def square_root(expr: Expr) -> Expr | None:
    """Of a polynomial that is a number times a square."""
    with sympy_may_refuse():
        number, factors = sympy.sqf_list(expr)
    is_square = all(times % 2 == 0 for _, times in factors)
    return sympy.sqrt(number) * sympy.Mul(*(base ** (times // 2) for base, times in factors)) if is_square else None


def multiples(exprs: list[Expr]) -> tuple[Expr, list[int]]:
    """A unit, and the whole numbers of it that some expressions are."""
    ratios = [named(expr / exprs[0]) for expr in exprs]
    require(all(ratio.is_Rational for ratio in ratios))
    scale = math.lcm(*(ratio.q for ratio in ratios))
    return exprs[0] / scale, [int(ratio * scale) for ratio in ratios]


def _by_exponents(expr: Expr, letters: Letters) -> list[Expr]:
    """A sum of powers with related bases is a polynomial in one of them."""
    groups: defaultdict[Expr, Expr] = defaultdict(lambda: sympy.S.Zero)
    require(not any(kernel.as_base_exp()[0].has(*letters) for kernel in kernels_of(expr, letters)))
    for term in sympy.Add.make_args(expanded(expr.as_numer_denom()[0])):
        coefficient, powers = term.as_independent(*letters, as_Add=False)
        growth = sympy.S.Zero
        for base, exponent in (factor.as_base_exp() for factor in sympy.Mul.make_args(powers) if factor != 1):
            require(not base.has(*letters) and (base.is_positive or not base.is_number))
            fixed, varying = expanded(exponent).as_independent(*letters, as_Add=True)
            coefficient, growth = coefficient * power(base, fixed), growth + varying * logarithm(base)
        groups[expanded(growth)] += coefficient
    first, *others = groups
    if not others:
        return []
    unit, counts = multiples([growth - first for growth in others])
    counts = [0, *counts]
    top = sympy.Add(*(each * _U ** (count - min(counts)) for each, count in zip(groups.values(), counts, strict=True)))
    levels = polynomial_roots(top, _U, False)
    return [unit - logarithm(level) for level in levels if not level.is_number or compare(level, sympy.S.Zero) > 0]


def _by_logarithms(expr: Expr, letters: Letters) -> list[Expr]:
    """Each logarithm is split into those of its factors' sizes. Two products of powers are compared by theirs."""
    sizes: defaultdict[Expr, Dummy] = defaultdict(Dummy)

    def split(product: Expr) -> Expr:
        total = sympy.S.Zero
        for factor in sympy.Mul.make_args(sympy.factor(product) if product.is_rational_function() else product):
            base, exponent = factor.as_base_exp()
            size = sizes[base] if base.has(*letters) else logarithm(abs(base) if base.is_number else base)
            total += opened(exponent) * size
        return total

    def opened(part: Expr) -> Expr:
        logs = (kernel for kernel in kernels_of(part, letters) if isinstance(kernel, sympy.log))
        return substitute(part, {log: split(log.args[0]) for log in logs})

    has_powers = any(kernel.as_base_exp()[1].has(*letters) for kernel in kernels_of(expr, letters))
    is_pair = has_powers and expr.is_Add and len(expr.args) == 2
    top = (split(expr.args[0]) - split(expr.args[1]) if is_pair else opened(expr)).as_numer_denom()[0]
    require(sizes)
    found = list(sizes)  # Where a size is zero, it has no logarithm.
    for factor in sympy.Mul.make_args(sympy.factor(expanded(top))):
        factor = factor.base if factor.is_Pow and factor.exp.is_Integer else factor
        held = {base: size for base, size in sizes.items() if factor.has(size)}
        require(not (held and factor.has(*letters)))
        if len(held) > 1:
            unit, counts = multiples([factor.diff(size) for size in held.values()])
            require(not unit.has(*held.values()) and max(map(abs, counts)) <= 12)
            product = sympy.Mul(*(base**count for base, count in zip(held, counts, strict=True)))
            levels = [-substitute(factor, dict.fromkeys(held.values(), sympy.S.Zero)) / unit]
        elif held:
            product, levels = only(held), polynomial_roots(factor, only(held.values()), False)
        else:
            found, levels = [*found, factor], []
        found += [product - sign * named(_exponential(level)) for level in levels for sign in (1, -1)]
    return found


def _exponential(level: Expr) -> Expr:
    terms = [term.as_coeff_Mul() for term in sympy.Add.make_args(expanded(level))]
    return sympy.Mul(*(power(sympy.exp(rest), multiple) for multiple, rest in terms))


def _by_inverse(expr: Expr, letters: Letters) -> list[Expr]:
    kernel = only(kernels_of(expr, letters))
    require(kernel.func in _INVERSES)
    levels = polynomial_roots(substitute(expr, {kernel: _U}).as_numer_denom()[0], _U, False)
    return [kernel.args[0] - named(_INVERSES[kernel.func](level)) for level in levels]


def _by_factors(expr: Expr, letters: Letters) -> list[Expr]:
    names = {kernel: Dummy() for kernel in kernels_of(expr, letters)}
    top = expanded(substitute(expr, names).as_numer_denom()[0])
    require(not top.has(sympy.Float))
    with sympy_may_refuse():
        factors = dict(sympy.factor_list(top, *names.values())[1])
    require(sum(factors.values()) > 1)
    return [substitute(factor, {name: kernel for kernel, name in names.items()}) for factor in factors]
