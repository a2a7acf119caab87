"""Evaluating a formula, and writing it in another form."""

import math
from itertools import product
from typing import Any

import sympy
from sympy import Expr

from nms.programs.claims import Equation
from nms.programs.methods.bounded import cancelled, degree_bound, expanded, require, substitute
from nms.programs.methods.exact import recognise, tidy
from nms.programs.methods.floats import RECIPROCALS, approximate, as_function, is_real
from nms.programs.methods.roots import TRIGONOMETRIC
from nms.programs.registry import Worked, operation
from nms.programs.values import (
    Calculation,
    Constant,
    Expression,
    Function,
    Matrix,
    Number,
    Quantity,
    Region,
    Written,
    X,
    letters_of,
)
from nms.programs.writing import write
from nms.tex.node import Node
from nms.tex.tree import parse_formula

_SET_SIGNS = (r"\cup", r"\cap", r"\setminus", r"\complement", "|", r"\colon")
_SAMPLES = (0.31, 0.47, 0.73, 0.59, 0.13, 0.89, 0.23, 0.67)


@operation("evaluate {0}")
def evaluate(formula: Calculation | Quantity | Matrix) -> Any:
    if isinstance(formula, Matrix):
        require(formula.tree and formula.tree.content != "pmatrix")
        return formula.entries.applyfunc(tidy)
    if terms := _fraction_terms(formula.tree):
        fraction, common = f"{'-' * bool(formula.expr < 0)}{terms[0]}/{terms[1]}", math.gcd(*terms)
        action = f"divide the top and bottom of {fraction} by {common}"
        return Worked(formula.expr, action if common > 1 else f"nothing cancels in {fraction}")
    return None if isinstance(formula, Quantity) and formula.expr.is_Integer else tidy(formula.expr)


def _fraction_terms(tree: Node | None) -> list[int]:
    """The top and bottom of a plain fraction as it is written, without their signs."""
    nodes = [node for node in tree.walk() if node.content != "-" or len(node.children) > 1] if tree else []
    is_plain = len(nodes) == 3 and nodes[0].content in (r"\frac", "/") and nodes[1].is_integer and nodes[2].is_integer
    return [int(node.content) for node in nodes[1:]] if is_plain else []


@operation("evaluate {0}", most=4, final=True)
def evaluate_set(formula: Region) -> sympy.Set | None:
    """Unless it is written out already."""
    assert formula.tree
    is_worked_out = any(node.content in _SET_SIGNS for node in formula.tree.walk())
    return formula.members if is_worked_out and not formula.letters else None


@operation("simplify {0}", most=4, final=True)
def simplify(formula: Expression | Function) -> Expr | Worked | None:
    expr = formula.expr
    if expr.is_polynomial():
        return _if_changed(formula, cancelled(expr))
    if expr.is_rational_function():
        return Worked(cancelled(expr), _cancelling(expr))
    if (simple := _simple_multiple(expr)) is not None:
        return simple
    positive = {letter: sympy.Symbol(letter.name, positive=True) for letter in formula.letters}
    return tidy(substitute(expr, positive)).xreplace({twin: letter for letter, twin in positive.items()})


def _if_changed(formula: Expression | Function, result: Expr) -> Expr | None:
    """Any form of a formula is graded as right, so one that only repeats it would teach a model nothing."""

    def outline(tree: Node) -> tuple[bool, list[str]]:
        is_sum = tree.content in ("+", "-") and len(tree.children) == 2
        return is_sum, sorted(node.content for node in tree.walk() if not node.children)

    return None if formula.tree and outline(formula.tree) == outline(parse_formula(write(result))) else result


def _cancelling(expr: Expr) -> str:
    """The working for one small fraction whose top and bottom share a factor."""
    parts = expr.as_numer_denom()
    if expr.is_Add or len(expr.free_symbols) > 2 or sympy.count_ops(expr) > 20:
        return ""
    if max(degree_bound(part, letter) for part in parts for letter in expr.free_symbols) > 3:
        return ""
    top, bottom, common = (write(sympy.factor(part)) for part in (*parts, sympy.gcd(*parts)))
    return "" if common == "1" else rf"factor the fraction as \frac{{{top}}}{{{bottom}}} and cancel {common}"


def _simple_multiple(expr: Expr) -> Expr | None:
    """The constant, or the multiple of one trigonometric function, that agrees with an expression at sample points."""
    letters = letters_of(expr)
    points = [_SAMPLES[start : start + len(letters)] for start in range(4)]
    values = [as_function(expr, letters)(point) for point in points]
    shapes: list[tuple[int, str, float]] = [(1, "cos", 0)]  # A power, a function and a rate. This one is constant.
    if expr.has(TRIGONOMETRIC) and len(letters) == 1:
        shapes += product((1, 2), ("sin", "cos", "tan", "cot", "sec", "csc"), (1, 2, 3, 4, 0.5))
    for exponent, name, rate in shapes:
        plain, turn = (RECIPROCALS[name], -1) if name in RECIPROCALS else (name, 1)
        ratios = [
            value / getattr(math, plain)(rate * point[0]) ** (turn * exponent)
            for value, point in zip(values, points, strict=True)
        ]
        if all(abs(ratio - ratios[0]) < 1e-10 for ratio in ratios) and (factor := recognise(ratios[0])) is not None:
            return factor * getattr(sympy, name)(sympy.Rational(rate) * letters[0]) ** exponent
    return None


@operation("expand {0}", most=4, final=True)
def expand(formula: Expression) -> Expr | None:
    require(formula.expr.as_numer_denom()[1].is_number)
    opened = expanded(formula.expr)
    is_multiple = opened.is_Add and formula.tree and formula.tree.content == r"\cdot"  # SymPy opens 3(x+2) by itself.
    return opened if opened != formula.expr or is_multiple else None


@operation("factor {0}", most=4, final=True)
def factor(formula: Expression) -> Expr | None:
    require(formula.expr.is_polynomial() and len(formula.letters) <= 4)
    require(all(degree_bound(formula.expr, letter) <= 16 for letter in formula.letters))
    factored = sympy.factor(opened := expanded(formula.expr))
    return _if_changed(formula, factored) if opened.is_Add and not factored.is_Add else None


@operation("put {1} into {0}", final=True)
def substitute_number(formula: Expression | Function | Equation, number: Constant) -> Expr:
    expr = formula.right if isinstance(formula, Equation) and formula.left.is_Symbol else formula.expr
    require(not isinstance(formula, Equation) or expr is formula.right)
    (letter,) = expr.free_symbols
    return tidy(substitute(expr, {letter: number.expr}))


@operation("put {1} into {0}", most=3, final=True)
def substitute_value(formula: Equation, value: Equation) -> Expr:
    """`y=2x+1` at `x=3`."""
    require(value.is_assignment and formula.left.is_Symbol and formula.left != value.left)
    require(formula.right.free_symbols == {value.left})
    return tidy(substitute(formula.right, {value.left: value.right}))


@operation("add the numerator and denominator of {0}", cost=2, most=5, final=True)
def numerator_plus_denominator(number: Number) -> int | None:
    return number.expr.p + number.expr.q if number.expr.is_Rational and number.expr.q > 1 else None


@operation("add the whole numbers that write {0}", cost=2, most=4, final=True)
def sum_of_parts(number: Number) -> int:
    r"""As when an answer is to have the form `(a+b\sqrt{c})/d`."""
    require(not number.expr.is_Rational)
    numerator, denominator = number.expr.as_numer_denom()
    parts = [denominator] if denominator != 1 else []
    for term in sympy.Add.make_args(numerator):
        coefficient, root = term.as_coeff_Mul()
        require(root in (1, sympy.pi) or (root.is_Pow and root.base.is_Integer))
        if abs(coefficient) != 1 or not root.is_Pow:  # No 1 is written before a root.
            parts.append(coefficient)
        if root.is_Pow:
            parts.append(root.base)
    return int(sum(parts))


@operation("round {0} to a whole number", cost=3, most=4, final=True)
def round_to_whole(number: Number) -> int | None:
    return None if number.expr.is_Integer else math.floor(float(number.expr) + 0.5)


@operation("round {0} to tenths", cost=3, most=2, final=True)
def round_to_tenths(number: Number) -> Written | None:
    return _rounded(number.expr, 1)


@operation("round {0} to hundredths", cost=3, most=2, final=True)
def round_to_hundredths(number: Number) -> Written | None:
    return _rounded(number.expr, 2)


def _rounded(number: Expr, places: int) -> Written | None:
    scaled = number * 10**places
    require(not scaled.is_Integer and is_real(scaled) and abs(size := approximate(scaled).real) < 1e12)
    return Written(f"{math.floor(size + 0.5) / 10**places:.{places}f}")


@operation("write {0} in degrees", most=6, final=True)
def in_degrees(angle: Number) -> Written | None:
    degrees = angle.expr * 180 / sympy.pi
    return Written(rf"{Number(degrees).tex()}^\circ") if degrees.is_Rational and degrees else None


@operation("the simplest polynomial with the root {0}", most=1, final=True)
def minimal_polynomial(root: Calculation) -> Expr:
    require(not root.expr.is_Rational and not root.expr.has(sympy.Function, sympy.pi) and root.expr.is_Add)
    require(math.prod(part.exp.q for part in root.expr.atoms(sympy.Pow)) <= 8)
    return sympy.minimal_polynomial(root.expr, X, polys=True).monic().as_expr()
