"""One curve in polar, Cartesian and parametric equations."""

import sympy
from sympy import Expr, Symbol, cos, sin

from nms.programs.claims import Equation
from nms.programs.conversions import value_of
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.roots import TRIGONOMETRIC, real_roots
from nms.programs.methods.samples import agree
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Function, Matrix, X, Y, letters_of

R, THETA = Symbol("r"), Symbol(r"\theta")
_CARTESIAN = "cartesian|rectangular|eliminat|直角坐标|普通方程"
_C, _S = Symbol("_c"), Symbol("_s")


def _passes(equation: Equation, x: Expr, y: Expr) -> bool | None:
    return agree(*(1 + substitute(side, {X: x, Y: y}) for side in equation.parts))


def _in_sines(expr: Expr, angle: Symbol) -> Expr:
    """As a fraction in `_C` and `_S`."""
    ratios = {sin: _S, cos: _C, sympy.tan: _S / _C, sympy.cot: _C / _S, sympy.sec: 1 / _C, sympy.csc: 1 / _S}
    opened = sympy.expand_trig(expr).xreplace({ratio(angle): value for ratio, value in ratios.items()})
    require(not opened.has(angle))
    return opened


def _curve(expr: Expr) -> Equation:
    """Without factors that only clearing brought in."""
    with sympy_may_refuse():
        factors = [each for each, _ in sympy.factor_list(expr)[1] if each not in (X**2 + Y**2,)]
    return Equation(expanded(max(factors, key=sympy.count_ops)), sympy.S.Zero)


def _is_polar_curve(result: Equation, polar: Equation) -> bool | None:
    radius = real_roots(polar.expr, R)[-1]
    return _passes(result, radius * cos(THETA), radius * sin(THETA))


@operation("{0} in Cartesian coordinates", cues=_CARTESIAN, check=_is_polar_curve)
def cartesian_equation(polar: Equation) -> Equation:
    require(R in polar.letters and set(polar.letters) <= {R, THETA})
    top = _in_sines(polar.expr, THETA).xreplace({_C: X / R, _S: Y / R}).as_numer_denom()[0]
    require(top.is_polynomial())
    with sympy_may_refuse():
        return _curve(sympy.resultant(expanded(top), R**2 - X**2 - Y**2, R))


@operation(
    "{0} in polar coordinates",
    cues="polar|极坐标",
    check=lambda result, curve: _passes(curve, result.right * cos(THETA), result.right * sin(THETA)),
)
def polar_equation(curve: Equation) -> Equation:
    require(curve.letters and set(curve.letters) <= {X, Y} and curve.expr.is_polynomial())
    with sympy_may_refuse():
        poly = sympy.Poly(curve.expr.xreplace({X: R * cos(THETA), Y: R * sin(THETA)}), R)
        require(len(poly.terms()) == 2)
        ((high,), first), ((low,), second) = poly.terms()
        return Equation(R, sympy.root(sympy.trigsimp(-second / first), high - low))


@operation("the curve {rest}", cues="paramet|curve|path|参数", check=EXACT, quiet=True)
def parametric(*equations: Equation | Function) -> Matrix:
    """x, y and perhaps z, as a vector. An equation that gives the parameter a value is left for a later step."""
    named = {
        (each.name[-2:].strip("{}") if isinstance(each, Function) else str(each.left)): each.parts[-1]
        for each in equations
        if isinstance(each, Function) or (each.left.is_Symbol and each.left.name in "xyz")
    }
    require(sorted(named) in (["x", "y"], ["x", "y", "z"]) and len(letters_of(*named.values())) == 1)
    require(not {X, Y} & set(letters_of(*named.values())))
    return value_of(sympy.Matrix([named[name] for name in sorted(named)]))  # type: ignore[return-value]


@operation("{0} without its parameter", cues=_CARTESIAN, check=lambda result, curve: _passes(result, *curve.parts))
def eliminate_parameter(curve: Matrix) -> Equation:
    require(len(curve.parts) == 2)
    (x, y), letter = curve.parts, only(curve.letters)
    with sympy_may_refuse():
        if x.has(TRIGONOMETRIC):
            gaps = [(_in_sines(each, letter) - name).as_numer_denom()[0] for each, name in ((x, X), (y, Y))]
            return _curve(sympy.groebner([*gaps, _C**2 + _S**2 - 1], _C, _S, X, Y).exprs[-1])
        for own, name, other, other_name in ((x, X, y, Y), (y, Y, x, X)):
            if len(found := sympy.solve(own - name, letter, check=False)) == 1:
                return Equation(other_name, tidy(substitute(other, {letter: found[0]})))
    require(x.is_polynomial() and y.is_polynomial())
    return _curve(sympy.resultant(x - X, y - Y, letter))
