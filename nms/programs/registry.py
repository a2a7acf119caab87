"""The table of operations. One decorated function adds a row:

@operation("remainder of {0} divided by {1}")
def remainder(dividend: Number | Quantity, divisor: Quantity) -> Expr | None: ...

The function's name is the operation's, and stored models rely on it. It declines by returning None or an empty
list, or by raising.
"""

import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

_F = TypeVar("_F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operation:
    name: str
    function: Callable[..., Any]
    parameters: tuple[tuple[type, ...], ...]
    rest: tuple[type, ...]
    line: str
    cost: int
    most: int
    symmetric: bool
    final: bool

    @property
    def family(self) -> str:
        """The module that defines it."""
        return self.function.__module__.rpartition(".")[2]


class Worked(NamedTuple):
    """A result with what was done to get it, where that tells a reader more than the operation's own line."""

    result: Any
    action: str


_OPERATIONS: dict[str, Operation] = {}


def operation(
    line: str, *, cost: int = 1, most: int = 12, symmetric: bool = False, final: bool = False
) -> Callable[[_F], _F]:
    """Register a function of values. A `*rest` parameter takes every given of its types at once.

    line: how a step reads. `{0}` is the first argument, `{letters}` its unknowns, `{rest}` the others, `{all}` all.
    cost: what it adds to the cost of its arguments. One that costs 0 is applied to givens only.
    most: how many steps it may add to one problem.
    symmetric: the arguments' order does not matter.
    final: no operation takes its result.
    """

    def register(function: _F) -> _F:
        name, hints = function.__name__, get_type_hints(function)
        if name in _OPERATIONS and _OPERATIONS[name].function.__module__ != function.__module__:
            raise ValueError(f"Two operations are named {name}.")
        signature = inspect.signature(function).parameters.values()
        types = [get_args(hints[parameter.name]) or (hints[parameter.name],) for parameter in signature]
        rest = types.pop() if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in signature) else ()
        _OPERATIONS[name] = Operation(name, function, tuple(types), rest, line, cost, most, symmetric, final)
        return function

    return register


@cache
def all_operations() -> tuple[Operation, ...]:
    """Every operation, in the order of their names."""
    for module in pkgutil.walk_packages(import_module("nms.topics").__path__, "nms.topics."):
        import_module(module.name)
    return tuple(_OPERATIONS[name] for name in sorted(_OPERATIONS))
