"""A Taylor series with its general term, from the standard series by substitution."""

from collections.abc import Callable
from dataclasses import dataclass

import sympy
from sympy import Expr, S, Symbol, binomial, factorial

from nms.programs.claims import Equation
from nms.programs.methods.graphs import Graph
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import mp, value_at
from nms.programs.refusals import only, require
from nms.programs.registry import operation
from nms.programs.values import Number, Value
from nms.programs.writing import write

N, H = Symbol("n", integer=True, nonnegative=True), Symbol("_h", positive=True)
_SERIES = "taylor|maclaurin|power series|binomial series|泰勒|麦克劳林|幂级数"
# For each function of u: the first index, the coefficient, and the power of u.
_STANDARD: dict[Callable[..., Expr], tuple[int, Expr, Expr]] = {
    sympy.exp: (0, 1 / factorial(N), N),
    sympy.sin: (0, (-1) ** N / factorial(2 * N + 1), 2 * N + 1),
    sympy.cos: (0, (-1) ** N / factorial(2 * N), 2 * N),
    sympy.sinh: (0, 1 / factorial(2 * N + 1), 2 * N + 1),
    sympy.cosh: (0, 1 / factorial(2 * N), 2 * N),
    sympy.atan: (0, (-1) ** N / (2 * N + 1), 2 * N + 1),
    sympy.log: (1, (-1) ** (N + 1) / N, N),
}


@dataclass(frozen=True)
class PowerSeries(Value):
    first: int
    coefficient: Expr
    exponent: Expr
    base: Expr

    def tex(self) -> str:
        power = f"{write(self.base) if self.base.is_Symbol else f'({write(self.base)})'}^{{{write(self.exponent)}}}"
        front = f"({write(self.coefficient)})" if self.coefficient.is_Add else write(self.coefficient)
        return rf"\sum_{{n={self.first}}}^{{\infty}}{front * (front != '1')} {power}"


def _monomial(expr: Expr) -> tuple[Expr, Expr]:
    scale, power = sympy.powdenest(expr).as_coeff_exponent(H)
    require(scale.is_number and power.is_Rational)
    return scale, power


def _is_near(series: PowerSeries, graph: Graph, centre: Number | Equation | None = None) -> bool | None:
    step = sympy.Rational(1, 1000)
    terms = ((series.coefficient * step**series.exponent).subs(N, n) for n in range(series.first, series.first + 12))
    exact = value_at(graph.expr, {variable_of(graph): value_at(step + (centre.parts[-1] if centre else 0), {})})
    return None if exact is None else bool(abs(exact - value_at(sum(terms), {})) < mp.mpf(10) ** -18 * abs(exact))


@operation("the Taylor series of {0} about {1}", cues=_SERIES, check=_is_near, effort=2)
def taylor_series(graph: Graph, centre: Number | Equation) -> PowerSeries:
    """Of a power of the letter times one standard function or binomial."""
    letter, at = only(graph.letters), centre.parts[-1]
    require(at.is_number and not graph.expr.is_polynomial(letter))  # Its series ends, and has no general term.
    factors = sympy.Mul.make_args(sympy.expand_power_exp(graph.expr.subs(letter, H + at)))
    outer = only(each for each in factors if each.has(H) and each.as_base_exp()[0] != H)
    front, lead = _monomial(sympy.Mul(*factors) / outer)
    if outer.is_Pow and outer.base.is_number:
        inner, (first, coefficient, exponent) = outer.exp * sympy.log(outer.base), _STANDARD[sympy.exp]
    elif outer.is_Pow:
        level, rest = sympy.expand(outer.base).as_independent(H, as_Add=True)
        require(level != 0 and outer.exp.is_Rational and (level > 0 or outer.exp.is_Integer))
        inner, front, first, exponent, times = rest / level, front * level**outer.exp, 0, N, outer.exp
        is_geometric = times.is_Integer and -4 < times < 0
        coefficient = (
            (-1) ** N * binomial(N - times - 1, -times - 1).expand(func=True) if is_geometric else binomial(times, N)
        )
    else:
        require(outer.func in _STANDARD)
        inner, (first, coefficient, exponent) = outer.args[0] - int(outer.func is sympy.log), _STANDARD[outer.func]
    scale, power = _monomial(inner)
    require(power > 0 and all((power * exponent + lead).subs(N, n).is_Integer for n in (first, first + 1)))
    require((power * exponent + lead).subs(N, first) >= 0)
    signed = sympy.powsimp(coefficient * sympy.sign(scale) ** exponent)
    return PowerSeries(
        first, front * signed * abs(scale) ** exponent, sympy.expand(power * exponent + lead), letter - at
    )


@operation("the Maclaurin series of {0}", cues=_SERIES, check=_is_near, effort=2)
def maclaurin_series(graph: Graph) -> PowerSeries:
    return taylor_series(graph, Number(S.Zero))
