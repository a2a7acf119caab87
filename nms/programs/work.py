"""Limits on work rather than time, so that a search stops at the same place on any machine.

The unit of work is one SymPy object built. The meter runs only in worker processes, which install it.
Even a refactoring that builds more or fewer objects can change the steps of a problem that is near a limit.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar, cast

import sympy

WORK_PER_STEP = 12_000
WORK_PER_PROBLEM = 60_000

_F = TypeVar("_F", bound=Callable[..., Any])


class OutOfWork(BaseException):
    """Not an `Exception`, which SymPy would catch and carry on."""


class _Meter:
    used = 0
    limit = float("inf")
    refusals = 0


meter = _Meter()
_memories: list[Any] = []


def install_meter() -> None:
    build = sympy.Basic.__new__

    def metered(cls: type, *args: Any) -> Any:
        meter.used += 1
        if meter.used > meter.limit:
            raise OutOfWork
        return build(cls, *args)

    sympy.Basic.__new__ = staticmethod(metered)


@contextmanager
def attempt(work: int = WORK_PER_STEP) -> Iterator[None]:
    """Run a block, and abandon it quietly if it fails or needs more work than this.

    SymPy declines with errors of every type, so none can be singled out as ours.
    """
    outer = meter.limit
    meter.limit = min(outer, meter.used + work)
    try:
        yield
    except OutOfWork:
        meter.refusals += 1
    except MemoryError:
        raise
    except Exception:
        pass
    finally:
        meter.limit = outer


def remembered(function: _F) -> _F:
    """Memoise until the next problem starts."""
    _memories.append(lru_cache(maxsize=4096)(function))
    return cast(_F, _memories[-1])


def start_problem() -> None:
    meter.used = meter.refusals = 0
    for memory in _memories:
        memory.cache_clear()
