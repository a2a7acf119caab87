"""An operator tree as a SymPy expression.

Nothing is evaluated on the way, so a tower of powers costs no more than its nodes. `numerics` evaluates
within limits; SymPy's own `.doit()` has none.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction

import sympy
from sympy import Expr

from nms.errors import NMSError
from nms.reading.statements import is_name, spelling
from nms.tex.node import Node

MAX_DIGITS = 1000

_CONSTANTS = {r"\pi": sympy.pi, "e": sympy.E, "i": sympy.I}
_COMPUTABLE = ("operator", "fraction", "root", "script", "function", "bracket")
_TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc")
_FUNCTIONS = {
    **{rf"\{name}": getattr(sympy, name) for name in (*_TRIGONOMETRIC, "sinh", "cosh", "tanh", "exp")},
    **{rf"\arc{name}": getattr(sympy, f"a{name}") for name in ("sin", "cos", "tan")},
    r"\ln": sympy.log,
    r"\log": sympy.log,
    "||": sympy.Abs,
    r"\lfloor\rfloor": sympy.floor,
    r"\lceil\rceil": sympy.ceiling,
}


class UnreadableError(NMSError):
    """A formula, or a part of one, has no meaning that can be computed with."""


def to_sympy(node: Node) -> Expr:
    """The unevaluated expression of a whole tree. Decimals are exact; `e` and `i` are the constants."""
    if node.attribute == "number":
        return _number(node.content)
    if not node.children and node.attribute in ("variable", "constant") and node.content in _CONSTANTS:
        return _CONSTANTS[node.content]
    if is_name(node):
        return sympy.Symbol(spelling(node))
    if not node.children or node.attribute not in _COMPUTABLE:
        raise _unreadable(node)
    operands = [to_sympy(child) for child in node.children]
    if node.content in _FUNCTIONS and len(operands) == 1 and node.children[0].role != "subscript":
        return _FUNCTIONS[node.content](operands[0], evaluate=False)
    operation = _OPERATIONS.get((node.content, len(operands)))
    if operation is None or _is_lookalike(node):
        raise _unreadable(node)
    return operation(*operands)


def integrand_in(node: Node) -> tuple[Node, str] | None:
    """What an integral integrates, and by which letter."""
    match node:
        case Node(content=r"\int", children=(*_, Node(content=r"\cdot", children=(marked, letter)))):
            is_marked = marked.content == r"\cdot" and [each.content for each in marked.children[1:]] == ["d"]
            return (marked.children[0], letter.content) if is_marked and letter.attribute == "variable" else None
    return None


def replaced(expression: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """With other values for some of its leaves. Unlike `subs`, it evaluates nothing."""
    if not expression.args:
        return values.get(expression, expression)
    return expression.func(*(replaced(each, values) for each in expression.args), evaluate=False)


def difference(left: Expr, right: Expr) -> Expr:
    return _sum(left, _negative(right))


def quotient(left: Expr, right: Expr) -> Expr:
    return product(left, _power(right, sympy.S.NegativeOne))


def radians(degrees: Expr) -> Expr:
    return product(degrees, sympy.pi / 180)


def product(left: Expr, right: Expr) -> Expr:
    return sympy.Mul(*sympy.Mul.make_args(left), right, evaluate=False)


def _sum(left: Expr, right: Expr) -> Expr:
    return sympy.Add(*sympy.Add.make_args(left), right, evaluate=False)


def _negative(operand: Expr) -> Expr:
    return -operand if operand.is_Rational else product(sympy.S.NegativeOne, operand)


def _power(base: Expr, exponent: Expr) -> Expr:
    return sympy.Pow(base, exponent, evaluate=False)


def _logarithm(base: Expr, argument: Expr) -> Expr:
    return quotient(sympy.log(argument, evaluate=False), sympy.log(base, evaluate=False))


def _number(content: str) -> Expr:
    if len(content) > MAX_DIGITS:
        raise UnreadableError(f"A number has more than {MAX_DIGITS} digits. Write it as a power.")
    decimal, _, period = content.removesuffix("}").partition("\\overline{")
    value = Fraction(decimal)
    if period:
        places = len(decimal.partition(".")[2])
        value += Fraction(int(period), 10**places * (10 ** len(period) - 1))
    return sympy.Rational(value.numerator, value.denominator)


def _is_lookalike(node: Node) -> bool:
    r"""`5!!` is not a factorial's factorial, and `\log(a, b)` has no base."""
    if node.content == "!":
        return node.children[0].content == "!"
    roles = [child.role for child in node.children]
    return {r"\log": ["subscript", "argument"], r"\lg": ["argument"]}.get(node.content, roles) != roles


def _unreadable(node: Node) -> UnreadableError:
    if node.attribute == "run":
        return UnreadableError("The formula is incomplete. Check its brackets and operators.")
    return UnreadableError(f"Cannot compute with {node.content}. Use arithmetic and elementary functions.")


_OPERATIONS: dict[tuple[str, int], Callable[..., Expr]] = {
    **{(sign, 1): lambda operand: operand for sign in ("+", "[]", r"\$")},
    **{(sign, 2): product for sign in (r"\cdot", r"\times", "*")},
    **{(sign, 2): quotient for sign in (r"\frac", r"\div", "/")},
    ("+", 2): _sum,
    ("-", 2): difference,
    ("-", 1): _negative,
    ("^", 2): _power,
    (r"\sqrt", 1): lambda radicand: _power(radicand, sympy.S.Half),
    (r"\sqrt", 2): lambda index, radicand: _power(radicand, quotient(sympy.S.One, index)),
    (r"\log", 2): _logarithm,
    (r"\lg", 1): lambda argument: _logarithm(sympy.Integer(10), argument),
    (r"\binom", 2): lambda n, k: sympy.binomial(n, k, evaluate=False),
    ("!", 1): lambda operand: sympy.factorial(operand, evaluate=False),
    (r"\%", 1): lambda operand: quotient(operand, sympy.Integer(100)),
    ("°", 1): radians,
}
