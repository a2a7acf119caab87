"""A worker process: it reads jobs from standard input, and writes their results as they come.

A job's result must not depend on earlier jobs, which leave traces in SymPy that shift its count of work. A fork for
each job ensures that, but costs more than most jobs do. So a job is first tried in a fork that stays, under half of
every limit, where such traces cannot matter. If it meets one, it starts again in a fork of its own.
"""

import gc
import io
import os
import pkgutil
import signal
import sys
import time
import traceback
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any, TextIO

import sympy
import sympy.core.random
import sympy.physics.units  # `simplify` imports it, which would count as a job's work.
from sympy.core.cache import clear_cache

from nms.programs.messages import Job, Outcome, decode, encode
from nms.programs.search import find_programs
from nms.programs.work import install_meter, meter, start_problem
from nms.reading.question import read_question

# SymPy imports and tabulates much on first use. Doing that once here spares every forked job.
_WARM_UP = (
    (r"Solve $\frac{x^2-2}{x}=1$.", "solve(_)", "-1, 2"),
    (r"Solve $\sqrt{x+2}=x$, $|x-1|<3$.", "solve(facts)", "2"),
    (r"Integrate $x\sin x$.", "antiderivative(_)", r"\sin x-x\cos x+C"),
)
_LIMITS = (None, "memory", "crash")  # A forked job's exit status is a place in this.
LIGHT_WORK, LIGHT_SHARE_OF_TIME = 4_000, 0.05


def serve(seconds: float, megabytes: int) -> None:
    output, sys.stdout = sys.stdout, sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The pool decides when its workers end.
    install_meter()
    for text, sketch, key in _WARM_UP:
        list(find_programs(read_question(text), text, key, f"sketch: {sketch}"))
    _reset()
    gc.freeze()
    _send(output, Outcome([], None, 0.0))
    if hasattr(os, "fork"):
        _serve_by_forks(output, seconds, megabytes)
    for line in sys.stdin:
        _reset()
        start = time.process_time()
        _send(output, Outcome([], _do(decode(line), output), time.process_time() - start))


def _serve_by_forks(output: TextIO, seconds: float, megabytes: int) -> None:
    light = None
    for line in sys.stdin:
        light = light or _LightJobs(LIGHT_SHARE_OF_TIME * seconds, megabytes)
        if messages := light.do(line):
            output.write(messages)
            output.flush()
        else:
            light = None
            _do_in_child(line, output, (1 - LIGHT_SHARE_OF_TIME) * seconds, megabytes)


class _LightJobs:
    """A fork that does one job after another, and ends at the first that meets a limit."""

    def __init__(self, seconds: float, megabytes: int) -> None:
        self.pipe, other_end = Pipe()
        self.child = os.fork()
        if not self.child:
            try:
                self.pipe.close()
                _restrict_memory(megabytes)
                meter.limit, meter.share = LIGHT_WORK, 0.5
                while messages := self._messages(decode(other_end.recv()), seconds):
                    other_end.send(messages)
            finally:
                os._exit(0)

    def do(self, line: str) -> str:
        """All that the job sends, or nothing if it is not light."""
        try:
            self.pipe.send(line)
            return str(self.pipe.recv())
        except (EOFError, OSError):
            os.waitpid(self.child, 0)
            return ""

    @staticmethod
    def _messages(job: Job, seconds: float) -> str:
        _reset()
        _restrict_time(seconds)
        start, messages = time.process_time(), io.StringIO()
        limit = _do(job, messages)
        _send(messages, Outcome([], None, time.process_time() - start))
        return "" if limit or meter.has_run_out else messages.getvalue()


def _reset() -> None:
    clear_cache()
    start_problem()
    meter.has_run_out = False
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
            _restrict_time(seconds)
            _restrict_memory(megabytes)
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


def _restrict_time(seconds: float) -> None:
    signal.signal(signal.SIGPROF, signal.SIG_DFL)  # It kills, even in the middle of one long multiplication.
    signal.setitimer(signal.ITIMER_PROF, seconds)


def _restrict_memory(megabytes: int) -> None:
    import resource  # Windows has none.

    with suppress(OSError, ValueError), open("/proc/self/statm") as sizes:  # noqa: PTH123
        allowed = int(sizes.read().split()[0]) * resource.getpagesize() + (megabytes << 20)
        resource.setrlimit(resource.RLIMIT_AS, (allowed, resource.getrlimit(resource.RLIMIT_AS)[1]))


if __name__ == "__main__":
    serve(float(sys.argv[1]), int(sys.argv[2]))
