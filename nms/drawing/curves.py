"""A question's functions, equations and inequalities as relations in the plane, computed on arrays of floats."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import sympy
from sympy import Expr, Symbol

from nms.programs.cues import wording_of
from nms.reading.expressions import UnreadableError, difference, integrand_in, replaced, to_sympy
from nms.reading.givens import Given, as_typed
from nms.reading.question import Question
from nms.tex.node import Node

X, Y = Symbol("x"), Symbol("y")
MOST_CURVES = 4

_OF_A_FUNCTION = re.compile(
    "function|graph|plot|sketch|differentia|derivative|integra|maxim|minim|vertex|函数|导|图|最"
)
_NOWHERE = np.array(np.nan)
_SIGNS = {"=": 0, "<": -1, r"\le": -1, ">": 1, r"\ge": 1}
_FUNCTIONS: dict[Any, Any] = {
    **{getattr(sympy, name): getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "log")},
    **{sympy.asin: np.arcsin, sympy.acos: np.arccos, sympy.atan: np.arctan, sympy.Abs: np.abs},
    **{sympy.floor: np.floor, sympy.ceiling: np.ceil},
    sympy.cot: lambda angle: 1 / np.tan(angle),
    sympy.sec: lambda angle: 1 / np.cos(angle),
    sympy.csc: lambda angle: 1 / np.sin(angle),
}


class Curve(NamedTuple):
    """The graph of `height`, or else where `gap` is 0. With a `side`, so is the region where `gap` has that sign."""

    tex: str
    gap: Expr
    height: Expr | None = None
    side: int = 0
    is_strict: bool = False
    letter: str = "x"  # That the question has for the first coordinate.
    limits: tuple[float, ...] = ()  # Of an integral.


def values_of(expression: Expr, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """NaN where it has no real value."""

    def value(part: Expr) -> Any:
        if not part.args:
            return x if part == X else y if part == Y else np.float64(complex(part).real if part.is_real else np.nan)
        operands = [value(each) for each in part.args]
        if part.is_Add or part.is_Mul:
            return reduce(np.add if part.is_Add else np.multiply, operands)
        if not part.is_Pow:
            return _FUNCTIONS[part.func](*operands) if part.func in _FUNCTIONS else np.float64(np.nan)
        base, exponent = operands
        for odd in (3, 5, 7) if np.ndim(exponent) == 0 and np.isfinite(exponent) and exponent % 1 else ():
            if np.isclose(exponent * odd, top := np.round(exponent * odd)):  # The real root, as at school.
                return np.sign(base) ** (top % 2) * np.abs(base) ** exponent
        return base**exponent

    with np.errstate(all="ignore"):
        found = np.broadcast_to(value(expression), np.broadcast(x, y).shape)
    return np.where(np.isfinite(found), found, np.nan)


def curves_of(question: Question) -> list[Curve]:
    curves: list[Curve] = []
    for given in question.givens:
        with suppress(UnreadableError):
            curves += [] if given.conditions else _curves(given, question)
    return [each for each in curves if each.letter == curves[0].letter][:MOST_CURVES]


def _curves(given: Given, question: Question) -> list[Curve]:
    tree = given.tree
    if tree.content in _SIGNS and len(tree.children) == 2:
        return list(
            _of_relation(
                tree, given.tex, is_alone=sum(each.kind in ("equation", "inequality") for each in question.givens) == 1
            )
        )
    inner = (found[0] if (found := integrand_in(tree)) else None) or (tree.content == r"\lim" and tree.children[-1])
    if inner or (given.kind == "expression" and _OF_A_FUNCTION.search(wording_of(question))):
        ends = [_constant(end) for end in tree.children[:-1]] if found else []
        limits = tuple(ends) if np.isfinite(ends).all() else ()
        return [
            each._replace(limits=limits) for each in _graph(to_sympy(inner or tree), f"y={as_typed(inner or tree)}")
        ]
    return []


def _constant(node: Node) -> float:
    with suppress(UnreadableError):
        return float(values_of(to_sympy(node), _NOWHERE, _NOWHERE))
    return np.nan


def _graph(height: Expr, tex: str) -> Iterator[Curve]:
    if len(letters := height.free_symbols) == 1 and len(name := str(letter := letters.pop())) < 8 and "(" not in name:
        height = replaced(height, {letter: X})
        yield Curve(tex, difference(Y, height), height, letter=name)


def _of_relation(tree: Node, tex: str, is_alone: bool) -> Iterator[Curve]:
    side, is_strict = _SIGNS[tree.content], tree.content in "<>"
    first, second = tree.children
    left, right = to_sympy(first), to_sympy(second)
    letters = left.free_symbols | right.free_symbols
    is_defined = first.attribute == "application" or (left == Y and not right.has(Y))
    if is_defined and right.free_symbols:
        yield from (
            each._replace(side=side, is_strict=is_strict) for each in _graph(right, tex) if "'" not in str(left)
        )
    elif letters == {X, Y} or (side and letters and letters < {X, Y} and not is_alone):
        yield Curve(tex, difference(left, right), side=side, is_strict=is_strict)
    elif len(letters) == 1 and is_alone and not side and not (left.is_Symbol and right.is_number):
        for own, node in ((left, first), (right, second)):
            level = [Curve(f"y={as_typed(node)}", difference(Y, own), own, letter=str(min(letters)))]
            yield from _graph(own, f"y={as_typed(node)}") if own.free_symbols else level * (own != 0)
