"""How a value serves as an argument of another type, and how what an operation returns becomes a value."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_type_hints

import sympy
from sympy import Expr

from nms.programs.claims import Relation, System
from nms.programs.methods.bounded import whole
from nms.programs.refusals import Declined, Undefined, only, require
from nms.programs.values import Expression, Function, Matrix, Number, Numbers, Region, Term, Value

_F = TypeVar("_F", bound=Callable[[Any], Any])
_CONVERSIONS: list[tuple[type, Any, Callable[[Any], Any]]] = []

# What an operation may return in place of a value, and the kinds that this becomes.
BARE_RESULTS: dict[Any, tuple[type[Value], ...]] = {
    int: (Number,),
    Expr: (Number, Expression),
    Term: (Number, Expression),
    list[int]: (Numbers,),
    list[Expr]: (Numbers,),
    sympy.Set: (Region,),
    sympy.MatrixBase: (Matrix,),
}


def conversion(function: _F) -> _F:
    """Let a value of the parameter's type stand wherever the returned type is wanted. Conversions chain."""
    source, target = get_type_hints(function).values()
    _CONVERSIONS.append((source, target, function))
    routes.cache_clear()
    return function


@cache
def routes(kind: Any) -> dict[Any, tuple[Callable[[Any], Any], ...]]:
    """Each type that a kind can serve as, nearest first, with the conversions on the way."""
    found: dict[Any, tuple[Callable[[Any], Any], ...]] = dict.fromkeys(kind.__mro__[:-1], ())
    pending = list(found)
    for reached in pending:
        for source, target, function in _CONVERSIONS:
            if source is reached:
                bases = target.__mro__[:-1] if isinstance(target, type) and issubclass(target, Value) else (target,)
                fresh = [base for base in bases if base not in found]
                found |= dict.fromkeys(fresh, (*found[reached], function))
                pending += fresh
    return found


def converted(value: Any, types: tuple[Any, ...]) -> Any:
    """The value as the nearest of some types."""
    for target, functions in routes(value.__class__).items():
        if target in types:
            for function in functions:
                value = function(value)
            return value
    raise Declined


def value_of(result: Any) -> Value:
    if isinstance(result, Value):
        return result
    if isinstance(result, sympy.MatrixBase):
        return Matrix(sympy.ImmutableMatrix(result))
    if isinstance(result, sympy.Set):
        return Region(result)
    if isinstance(result, list):
        return Numbers(tuple(map(_expression, result)))
    result = _expression(result)
    return Expression(result) if result.free_symbols else Number(result)


def _expression(result: int | Expr) -> Expr:
    if isinstance(result, int):
        return sympy.Integer(result)
    require(not result.has(sympy.nan, sympy.zoo), Undefined)
    return result


@conversion
def _integer(number: Number) -> int:
    return whole(number.expr)


@conversion
def _integers(numbers: Numbers) -> list[int]:
    require(not numbers.is_open)
    return [whole(item) for item in numbers.items]


@conversion
def _sole_number(numbers: Numbers) -> Number:
    require(not numbers.is_open and not numbers.letters)
    return Number(only(numbers.items))


@conversion
def _members(region: Region) -> Numbers:
    require(region.members is sympy.S.EmptySet or isinstance(region.members, sympy.FiniteSet))
    return Numbers(tuple(sympy.ordered(region.members.args)))


@conversion
def _body(function: Function) -> Expression:
    return Expression(function.expr, conditions=function.conditions)


@conversion
def _system(relation: Relation) -> System:
    return System((relation,))
