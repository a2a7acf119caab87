"""Limits on work rather than time, so that a program stops at the same place on any machine.

The unit of work is one SymPy object built, or about 10 microseconds. The meter runs only in worker processes.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar, cast

import sympy

from nms.programs.refusals import Declined, TooLarge

WORK_PER_STEP = 40_000
WORK_PER_PROBLEM = 80_000
HEAVY = 5  # Integrals and the like may take so many steps' work.

_F = TypeVar("_F", bound=Callable[..., Any])


class _OutOfWork(BaseException):
    """Not an `Exception`, which SymPy would catch and carry on."""


class _Meter:
    used = 0
    limit = float("inf")
    share = 1.0  # Of each limit, what may be used.
    has_run_out = False
    unproved = 0  # How many results so far rest on a method that proves nothing.


meter = _Meter()
_memories: list[dict[Any, Any]] = []


def install_meter() -> None:
    build = sympy.Basic.__new__

    def metered(cls: type, *args: Any) -> Any:
        meter.used += 1
        if meter.used > meter.limit:
            raise _OutOfWork
        return build(cls, *args)

    sympy.Basic.__new__ = staticmethod(metered)


def spend(work: int) -> None:
    """Count work that builds no SymPy objects, such as a loop over floats."""
    meter.used += work
    if meter.used > meter.limit:
        raise _OutOfWork


def note_unproved() -> None:
    """A grid scan, a local descent or a guessed pattern calls this, and makes the running step's result unproved."""
    meter.unproved += 1


@contextmanager
def limited(work: int = WORK_PER_STEP) -> Iterator[None]:
    """Raises `TooLarge` if the block needs more work than this."""
    outer = meter.limit
    meter.limit = min(outer, meter.used + meter.share * work)
    try:
        yield
    except (_OutOfWork, RecursionError, OverflowError) as error:
        meter.has_run_out = True
        raise TooLarge from error
    finally:
        meter.limit = outer


@contextmanager
def attempt(work: int = WORK_PER_STEP) -> Iterator[None]:
    """Try one method, and go on after the block if it declines or needs more work than this."""
    unproved = meter.unproved
    with suppress(Declined):
        try:
            with limited(work):
                yield
        except Declined:
            meter.unproved = unproved
            raise


def remembered(function: _F) -> _F:
    """Memoise until the next problem starts. An unproved result stays so."""
    memory: dict[Any, tuple[Any, int]] = {}
    _memories.append(memory)

    @wraps(function)
    def recall(*arguments: Any) -> Any:
        if arguments in memory:
            meter.unproved += memory[arguments][1]
        else:
            before = meter.unproved
            memory[arguments] = function(*arguments), meter.unproved - before
        return memory[arguments][0]

    return cast(_F, recall)


def start_problem() -> None:
    meter.used = meter.unproved = 0
    for memory in _memories:
        memory.clear()
