"""A worker process: it reads jobs from standard input, and writes their results as they come.

Where it can, it forks for each job. Every job then starts from the same state of SymPy's caches, random
numbers and counters, and one that is killed costs no restart.
"""

import gc
import os
import pkgutil
import signal
import sys
import time
import traceback
from contextlib import suppress
from typing import Any, TextIO

import sympy
import sympy.core.random
from sympy.core.cache import clear_cache

from nms.programs.messages import Job, Outcome, decode, encode
from nms.programs.search import find_programs
from nms.programs.work import install_meter
from nms.reading.question import read_question

# SymPy imports and tabulates much on first use. Doing that once here spares every forked job.
_WARM_UP = (
    (r"Solve $\frac{x^2-2}{x}=3$.", "solve(_)"),
    (r"Solve $\sqrt{x+2}=x$, $|x-1|<3$.", "solve(facts)"),
    (r"Integrate $x\sin x$.", "antiderivative(_)"),
)
_LIMITS = (None, "memory", "crash")  # A forked job's exit status is a place in this.


def serve(seconds: float, megabytes: int) -> None:
    output, sys.stdout = sys.stdout, sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The pool decides when its workers end.
    install_meter()
    _reset()
    for text, sketch in _WARM_UP:
        list(find_programs(read_question(text), text, "2", f"sketch: {sketch}"))
    gc.freeze()
    _send(output, Outcome([], None, 0.0))
    for line in sys.stdin:
        if hasattr(os, "fork"):
            _do_in_child(line, output, seconds, megabytes)
        else:
            _reset()
            start = time.process_time()
            _send(output, Outcome([], _do(decode(line), output), time.process_time() - start))


def _reset() -> None:
    clear_cache()
    sympy.core.random.seed(0)
    sympy.Dummy._count = sympy.Dummy._base_dummy_index = 0


def _send(output: TextIO, message: Any) -> None:
    # The line break in front ends whatever a killed job left half written.
    output.write(f"\n{encode(message)}\n")
    output.flush()


def _do(job: Job, output: TextIO) -> str | None:
    """Send each result, and name the limit that was hit."""
    try:
        for item in pkgutil.resolve_name(job.function)(*job.arguments):
            _send(output, item)
    except MemoryError:
        return "memory"
    return None


def _do_in_child(line: str, output: TextIO, seconds: float, megabytes: int) -> None:
    child = os.fork()
    if not child:
        limit: str | None = "crash"
        try:
            _restrict(seconds, megabytes)
            limit = _do(decode(line), output)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(_LIMITS.index(limit))
    _, status, usage = os.wait4(child, 0)
    _send(output, Outcome([], _limit_from(status), usage.ru_utime + usage.ru_stime))


def _limit_from(status: int) -> str | None:
    code = os.waitstatus_to_exitcode(status)
    if code == -signal.SIGPROF:
        return "time"
    return _LIMITS[code] if 0 <= code < len(_LIMITS) else "crash"


def _restrict(seconds: float, megabytes: int) -> None:
    import resource  # Windows has none.

    signal.signal(signal.SIGPROF, signal.SIG_DFL)  # It kills, even in the middle of one long multiplication.
    signal.setitimer(signal.ITIMER_PROF, seconds)
    with suppress(OSError, ValueError), open("/proc/self/statm") as sizes:  # noqa: PTH123
        allowed = int(sizes.read().split()[0]) * resource.getpagesize() + (megabytes << 20)
        resource.setrlimit(resource.RLIMIT_AS, (allowed, resource.getrlimit(resource.RLIMIT_AS)[1]))


if __name__ == "__main__":
    serve(float(sys.argv[1]), int(sys.argv[2]))
