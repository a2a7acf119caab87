"""A worker process: it reads problems from standard input, and writes their steps as it finds them.

Where it can, it forks for each problem. Every search then starts from the same state of SymPy's caches, random
numbers and counters, and one that is killed costs no restart.
"""

import gc
import json
import os
import signal
import sys
import time
from contextlib import suppress
from typing import Any, TextIO

import sympy
import sympy.core.random
from sympy.core.cache import clear_cache

from nms.programs.search import MAX_CANDIDATES, search
from nms.programs.work import WORK_PER_PROBLEM, install_meter, meter

# SymPy imports and tabulates much on first use. Doing that once here spares every forked search.
_WARM_UP = (
    r"$f(x)=x^3-2x+\frac{1}{x}$, $x>0$, $f(2)$, $(x+1)^2-4$, 12, 5",
    r"$x^2+y^2=5$, $x-2y=0$, $xy$, $(1,2)$, $\begin{pmatrix}1&2\\3&4\end{pmatrix}$",
    r"$\sqrt{x+2}=x$, $|x-1|<3$, $\frac{1+i}{2-\sqrt3}$, $\sin^2t+\cos t$, $\log_2 x$, $1,2,\dots,9$",
)
_LIMITS = (None, "candidates", "work", "memory", "crash")  # A forked search's exit status is a place in this.


def serve(seconds: float, megabytes: int) -> None:
    output, sys.stdout = sys.stdout, sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The pool decides when its workers end.
    install_meter()
    _reset()
    for text in _WARM_UP:
        list(search(text))
    gc.freeze()
    _send(output, {"ready": True})
    for line in sys.stdin:
        if hasattr(os, "fork"):
            _search_in_child(json.loads(line), output, seconds, megabytes)
        else:
            _reset()
            start = time.process_time()
            limit = _search(json.loads(line), output)
            _send(output, {"limit": limit, "seconds": time.process_time() - start})


def _reset() -> None:
    clear_cache()
    sympy.core.random.seed(0)
    sympy.Dummy._count = sympy.Dummy._base_dummy_index = 0


def _send(output: TextIO, message: Any) -> None:
    # The line break in front ends whatever a killed search left half written.
    output.write(f"\n{json.dumps(message)}\n")
    output.flush()


def _search(text: str, output: TextIO) -> str | None:
    """Send each step, and name the limit that was hit."""
    candidates = 0
    try:
        for step in search(text):
            _send(output, step)
            candidates += step.answer is not None
    except MemoryError:
        return "memory"
    except Exception:
        return "crash"
    if meter.refusals or meter.used > WORK_PER_PROBLEM:
        return "work"
    return "candidates" if candidates >= MAX_CANDIDATES else None


def _search_in_child(text: str, output: TextIO, seconds: float, megabytes: int) -> None:
    child = os.fork()
    if not child:
        limit: str | None = "crash"
        try:
            _restrict(seconds, megabytes)
            limit = _search(text, output)
        finally:
            os._exit(_LIMITS.index(limit))
    _, status, usage = os.wait4(child, 0)
    _send(output, {"limit": _limit_from(status), "seconds": usage.ru_utime + usage.ru_stime})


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
