"""Solves an equation in one unknown, exactly."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from nms.errors import NMSError
from nms.reading.equations.arithmetic import Number, Operation, Tree, Unknown, Value, evaluate, unknowns_in
from nms.reading.equations.infix import Equation, read_equation
from nms.reading.quantities import find_quantities

MAX_DEGREE = 12
_MAX_COEFFICIENT_BITS = 512
_UNKNOWN_OR_SIGN = re.compile(r"(?<![a-z])[xyn](?![a-z])|[+*×÷^]", re.IGNORECASE)
_ROUNDING = Fraction(1, 100)
_ONE = Number.of(1)
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}

# (a, b) of a x + b. None stands for a part that is absent.
_Linear = tuple[Tree | None, Tree | None]


def solve_equation(text: str) -> Fraction | float:
    """The one real solution: a fraction, or a float if it is irrational. Anything else is an `NMSError`."""
    if not isinstance(text, str):
        raise NMSError(f"An equation must be text, and this is {type(text).__name__}.")
    try:
        return _solve(read_equation(text))
    except NMSError as error:
        shown = text if len(text) <= 60 else text[:57] + "..."
        raise NMSError(
            f"Cannot solve {shown!r}: {error}. Write one unknown and arithmetic, as in x=(12-4)*3."
        ) from None


def without_result(text: str) -> str:
    """`12-4=8 (apples)` as `12-4`: a teacher's worked line is an expression, and no equation in `apples`."""
    working, _, result = text.rpartition("=")
    with suppress(NMSError):
        stated = [] if _UNKNOWN_OR_SIGN.search(result) else find_quantities(result)
        if len(stated) == 1 and abs(Fraction(solve_equation(working)) - stated[0]) < _ROUNDING:
            return working
    return text


def isolate(equation: Equation) -> Tree | None:
    """The unknown as arithmetic on the equation's own numbers, if it occurs once or the equation is linear."""
    names = {*unknowns_in(equation.left), *unknowns_in(equation.right)}
    if len(names) != 1:
        raise NMSError("it has more than one unknown" if names else "it has no unknown")
    left, right = sorted(equation, key=_is_known)
    while _is_known(right) and isinstance(left, Operation) and left.sign != "^":
        sign, first, second = left
        if _is_known(second):
            left, right = first, Operation(_INVERSE[sign], right, second)
        elif _is_known(first) and sign in "-/":
            left, right = second, Operation(sign, first, right)
        elif _is_known(first):
            left, right = second, Operation(_INVERSE[sign], right, first)
        else:
            break
    if isinstance(left, Unknown) and _is_known(right):
        return right
    linear_left, linear_right = _linear(left), _linear(right)
    if linear_left is None or linear_right is None:
        return None
    (a, b), (c, d) = linear_left, linear_right
    return Operation("/", _joined("-", d, b) or Number.of(0), _joined("-", a, c) or _ONE)


def _is_known(tree: Tree) -> bool:
    return next(unknowns_in(tree), None) is None


def _linear(tree: Tree) -> _Linear | None:
    if _is_known(tree):
        return None, tree
    if not isinstance(tree, Operation):
        return _ONE, None
    sign, left, right = tree
    if sign in "+-":
        first, second = _linear(left), _linear(right)
        if first is None or second is None:
            return None
        return _joined(sign, first[0], second[0]), _joined(sign, first[1], second[1])
    if sign == "*" and _is_known(left):
        left, right = right, left
    if sign == "^" or not _is_known(right) or not (parts := _linear(left)):
        return None
    return _scaled(sign, parts[0], right), _scaled(sign, parts[1], right)


def _scaled(sign: str, part: Tree | None, factor: Tree) -> Tree | None:
    if part is None:
        return None
    return factor if part is _ONE and sign == "*" else Operation(sign, part, factor)


def _joined(sign: str, left: Tree | None, right: Tree | None) -> Tree | None:
    if right is None:
        return left
    return right if left is None and sign == "+" else Operation(sign, left or Number.of(0), right)


def _solve(equation: Equation) -> Value:
    expression = isolate(equation)
    if expression is None:
        return _only_root(equation)
    if any(side is expression for side in equation):  # Nothing was rearranged.
        return evaluate(expression)
    try:
        value = evaluate(expression)
        for side in equation:  # Rearranging may have hidden a division by zero.
            evaluate(side, value)
    except NMSError as error:
        raise NMSError(f"it has no single solution, since {error} when rearranged") from None
    return value


def _only_root(equation: Equation) -> Value:
    import sympy  # It loads slowly, and most equations need none of it.

    one = sympy.Poly(1, sympy.Dummy(), domain="QQ")
    divisors: list[Any] = []
    top, _ = _as_ratio(Operation("-", *equation), one, divisors)
    if top.is_zero:
        raise NMSError("every number solves it")
    top = top.sqf_part()
    for divisor in divisors:
        if divisor.is_zero:
            raise NMSError("it divides by zero")
        top = top.quo(top.gcd(divisor))
    if (count := top.count_roots()) != 1:
        raise NMSError(f"it has {count or 'no'} real solutions")
    [root] = top.real_roots(radicals=False)
    return Fraction(root.p, root.q) if root.is_Rational else float(root.evalf(20))


def _as_ratio(tree: Tree, one: Any, divisors: list[Any]) -> tuple[Any, Any]:
    """Numerator and denominator as polynomials. Adds all that is divided by to `divisors`."""
    if _is_known(tree):
        value = Fraction(evaluate(tree))
        top, bottom = one * value.numerator, one * value.denominator
    elif not isinstance(tree, Operation):
        top, bottom = one * one.gen, one
    elif tree.sign == "^":
        if not _is_known(tree.right) or (power := evaluate(tree.right)) not in range(-MAX_DEGREE, MAX_DEGREE + 1):
            raise NMSError(f"the unknown may only be raised to a whole power, up to {MAX_DEGREE}")
        a, b = (part ** abs(int(power)) for part in _as_ratio(tree.left, one, divisors))
        top, bottom = (a, b) if power >= 0 else (b, a)
        divisors.append(bottom)
    else:
        (a, b), (c, d) = _as_ratio(tree.left, one, divisors), _as_ratio(tree.right, one, divisors)
        top = {"+": a * d + c * b, "-": a * d - c * b, "*": a * c, "/": a * d}[tree.sign]
        bottom = b * c if tree.sign == "/" else b * d
        divisors.append(bottom)
    for part in (top, bottom):
        if part.degree() > MAX_DEGREE or int(part.max_norm()).bit_length() > _MAX_COEFFICIENT_BITS:
            raise NMSError(f"its degree is over {MAX_DEGREE}, or a number in it is too large")
    return top, bottom
