"""Calls of functions that nothing defines. Each is an unknown of its own, such as `f(3)` or `a_{n+1}`."""

from typing import NamedTuple

from sympy import Expr, Symbol

from nms.programs.values import letters_of
from nms.programs.work import remembered
from nms.programs.writing import write_all


class UnknownCall(NamedTuple):
    head: str  # A sequence's ends in an underscore.
    argument: Expr


@remembered
def _meanings() -> dict[Symbol, UnknownCall]:
    """A new table for each problem."""
    return {}


def unknown(head: str, *arguments: Expr) -> Symbol:
    symbol = Symbol(f"{head}{{{write_all(arguments)}}}" if head.endswith("_") else f"{head}({write_all(arguments)})")
    if len(arguments) == 1 and not arguments[0].is_Matrix:
        _meanings()[symbol] = UnknownCall(head, arguments[0])
    return symbol


def unknown_calls(*exprs: Expr) -> dict[Symbol, UnknownCall]:
    """The unknowns that stand for calls of one argument."""
    return {letter: _meanings()[letter] for letter in letters_of(*exprs) if letter in _meanings()}
