"""The table of operations. One decorated function in a topic's folder adds a row:

@operation("the trace of {0}", cues="trace|迹", check=EXACT)
def trace(matrix: Matrix) -> Expr: ...
"""

import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from nms.programs.conversions import BARE_RESULTS
from nms.programs.values import Value

_F = TypeVar("_F", bound=Callable[..., Any])

# A function of the result and the arguments: whether another route agrees, or None if it cannot tell.
Check = Callable[..., bool | None] | Literal["exact", "unproved"]
EXACT: Check = "exact"  # The definition itself, in exact arithmetic: nothing is solved, sought or guessed.
UNPROVED: Check = "unproved"


@dataclass(frozen=True)
class Operation:
    name: str  # Stored models rely on it.
    function: Callable[..., Any]
    parameters: tuple[tuple[Any, ...], ...]
    rest: tuple[Any, ...]
    returns: tuple[type[Value], ...]
    phrase: str
    cues: str
    check: Check
    cost: int | None
    symmetric: bool
    quiet: bool
    effort: int
    sees_question: bool


class Worked(NamedTuple):
    """A result with what was done to get it, where that tells a reader more than the operation's phrase."""

    result: Any
    action: str


_OPERATIONS: dict[str, Operation] = {}


def operation(
    phrase: str,
    *,
    check: Check,
    cues: str = "",
    cost: int | None = 1,
    symmetric: bool = False,
    quiet: bool = False,
    effort: int = 1,
    name: str = "",
) -> Callable[[_F], _F]:
    """Register a function of values. `*rest` takes every other given of its types, and a keyword the `question`.

    phrase: what the result is. `{0}` is the first argument, and `{rest}` the givens of `*rest`.
    cues: a pattern for the start of words that suggest it. The planner learns how far to trust them.
    cost: how much of the search's budget it takes, or None if only sketches and the planner use it.
    symmetric: the arguments' order does not matter.
    quiet: it only gathers or names things, and is no step of the working.
    effort: how many times the usual work it may take.
    """

    def register(function: _F) -> _F:
        own, hints = name or function.__name__, get_type_hints(function)
        if own in _OPERATIONS:
            raise ValueError(f"Two operations are named {own}.")
        signature = [each for each in inspect.signature(function).parameters.values() if each.name != "question"]
        types = [_alternatives(hints[parameter.name]) for parameter in signature]
        rest = types.pop() if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in signature) else ()
        returned = (kind for kind in _alternatives(hints["return"]) if kind is not Worked)
        returns = tuple(dict.fromkeys(kind for each in returned for kind in BARE_RESULTS.get(each, (each,))))
        _OPERATIONS[own] = Operation(
            *(own, function, tuple(types), rest, returns, phrase, cues, check, cost, symmetric, quiet, effort),
            sees_question="question" in hints,
        )
        return function

    return register


def _alternatives(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


@cache
def all_operations() -> dict[str, Operation]:
    """By name, in alphabetical order."""
    for module in pkgutil.walk_packages(import_module("nms.topics").__path__, "nms.topics."):
        if ".wording" not in module.name and ".phrasing" not in module.name:
            import_module(module.name)
    return dict(sorted(_OPERATIONS.items()))
