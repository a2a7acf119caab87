"""SymPy's objects as a textbook would write them."""

import math
import re
from collections.abc import Iterable
from typing import Any

import sympy
from sympy.functions.elementary.hyperbolic import InverseHyperbolicFunction
from sympy.printing.latex import LatexPrinter

MAX_WRITTEN_BITS = 200

_UNFINISHED = (sympy.Float, sympy.Piecewise, sympy.Dummy, sympy.AccumBounds, sympy.Integral, sympy.Derivative)
_NEEDLESS = re.compile(r"(\\[a-zA-Z]+) +(?=[a-zA-Z])|\\left(?![a-z])|\\right(?![a-z])| +")


class _Printer(LatexPrinter):
    def _print_Symbol(self, expr: sympy.Symbol, style: str = "plain") -> str:
        return str(expr.name)

    def _print_Rational(self, expr: sympy.Rational) -> str:
        return _rational(expr)

    def _print_Derivative(self, expr: sympy.Derivative) -> str:
        return rf"\frac{{d}}{{d{self._print(expr.variables[0])}}}({self._print(expr.expr)})"

    def _print_Integral(self, expr: sympy.Integral) -> str:
        body = self._print(expr.function)
        is_bare = not expr.function.is_Add and not body.startswith("-")
        return rf"\int {body if is_bare else f'({body})'}\,d{self._print(expr.variables[0])}"

    def _print_Abs(self, expr: sympy.Abs, exp: str | None = None) -> str:
        return f"|{self._print(expr.args[0])}|" + (f"^{{{exp}}}" if exp else "")

    def _print_log(self, expr: sympy.log, exp: str | None = None) -> str:
        argument = self._print(expr.args[0])
        name = rf"\ln^{{{exp}}}" if exp else r"\ln"
        return f"{name}{{{argument}}}" if isinstance(expr.args[0], sympy.Abs) else f"{name}{{({argument})}}"

    def _print_Function(self, expr: sympy.Function, exp: str | None = None) -> str:
        if not isinstance(expr, InverseHyperbolicFunction):
            return str(super()._print_Function(expr, exp))
        inverse = rf"\{type(expr).__name__[1:]}^{{-1}}({self._print(expr.args[0])})"
        return f"({inverse})^{{{exp}}}" if exp else inverse

    def _print_Float(self, expr: sympy.Float) -> str:
        return f"{float(expr):.6g}"

    def _print_Pow(self, expr: sympy.Pow) -> str:
        if expr.base.is_Integer and expr.exp.is_Rational and 1 < expr.exp.p < expr.exp.q < 10:
            return rf"\sqrt[{expr.exp.q}]{{{expr.base**expr.exp.p}}}"
        return str(super()._print_Pow(expr))

    def _print_Mul(self, expr: sympy.Mul) -> str:
        """Whole numbers under roots of one index go under one root, and an integral comes after its factors."""
        if integral := next((each for each in expr.args if isinstance(each, sympy.Integral)), None):
            scale = expr / integral
            front = "-" if scale == -1 else f"({self._print(scale)})" if scale.is_Add else self._print(scale)
            return f"{front} {self._print(integral)}"
        roots = [each for each in expr.args if each.is_Pow and each.base.is_Integer and each.exp.is_Rational]
        if len(roots) > 1 and len({each.exp.q for each in roots}) == 1 and all(each.exp > 0 for each in roots):
            radicand = math.prod(each.base**each.exp.p for each in roots)
            root = sympy.Pow(radicand, sympy.Rational(1, roots[0].exp.q), evaluate=False)
            rest = [each for each in expr.args if each not in roots]
            return str(super()._print_Mul(sympy.Mul(*rest, root, evaluate=False)) if rest else self._print(root))
        return str(super()._print_Mul(expr))

    def _print_Add(self, expr: sympy.Add, order: str | None = None) -> str:
        if (constant := sympy.Symbol("C")) in expr.args and any(each.name.islower() for each in expr.free_symbols):
            return f"{self._print(expr - constant)}+C"
        if expr.is_number and not expr.has(sympy.I):
            numerator, denominator = expr.as_numer_denom()
            if denominator.is_Integer and denominator > 1:
                return rf"\frac{{{self._print(numerator)}}}{{{denominator}}}"
            whole, rest = expr.as_coeff_Add()
            if whole > 0 and not rest.is_Add and not rest.could_extract_minus_sign():  # 2+√3, to go with 2-√3.
                return f"{self._print(whole)}+{self._print(rest)}"
        return str(super()._print_Add(expr, order))


_SETTINGS = {"ln_notation": True, "inv_trig_style": "full", "mat_str": "pmatrix", "mat_delim": ""}


def write(value: Any, with_roots: bool = True) -> str:
    """The TeX of an expression, a matrix or a set of real numbers."""
    if isinstance(value, sympy.Rational):
        return _rational(value)
    if isinstance(value, sympy.Set):
        return _set(value)
    tex = _Printer(_SETTINGS | {"root_notation": with_roots}).doprint(value)
    return _NEEDLESS.sub(lambda match: f"{match[1]} " if match[1] else "", tex)


def write_all(values: Iterable[Any]) -> str:
    return ", ".join(map(write, values))


def is_presentable(value: Any) -> bool:
    """Whether a value could be an answer: exact, defined and of a modest size."""
    for part in sympy.preorder_traversal(value):
        if isinstance(part, _UNFINISHED) or part is sympy.nan or part is sympy.zoo:
            return False
        if isinstance(part, sympy.Pow) and part.base.is_negative and part.exp.is_Rational and not part.exp.is_Integer:
            return False
        if isinstance(part, sympy.Rational) and _is_long(part):
            return False
    return True


def _is_long(number: sympy.Rational) -> bool:
    return bool(max(number.p.bit_length(), number.q.bit_length()) > MAX_WRITTEN_BITS)


def _rational(number: sympy.Rational) -> str:
    if _is_long(number):
        return r"\text{a long number}"
    if number.q == 1:
        return str(number.p)
    return rf"{'-' if number.p < 0 else ''}\frac{{{abs(number.p)}}}{{{number.q}}}"


def _leftmost(members: sympy.Set) -> float:
    start = members.args[0] if isinstance(members, sympy.Interval | sympy.FiniteSet) else sympy.oo
    return float(start) if getattr(start, "is_comparable", False) else math.inf


def _set(members: sympy.Set) -> str:
    if isinstance(members, sympy.Interval):
        opener, closer = "(" if members.left_open else "[", ")" if members.right_open else "]"
        return f"{opener}{write(members.start)},{write(members.end)}{closer}"
    if isinstance(members, sympy.Union):
        return r"\cup".join(map(_set, sorted(members.args, key=_leftmost)))
    if isinstance(members, sympy.FiniteSet):
        return rf"\{{{','.join(map(write, sympy.ordered(members.args)))}\}}"
    return r"\emptyset" if members is sympy.S.EmptySet else str(sympy.latex(members))
