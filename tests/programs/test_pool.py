"""Programs in worker processes."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from nms import NMSError
from nms.programs.messages import Job, decode, encode
from nms.programs.pool import Pool
from nms.programs.program import parse_program
from nms.programs.running import Run
from nms.reading.question import read_question

CASES = [("$x^2=x+2$", "solve(#0)"), (r"$f(x)=\sqrt{x-1}$, $f(5)$", "evaluate(#1)"), ("12 or 18", "gcd(numbers)")]
LABORIOUS = r"$\sum_{k=1}^{2400}\log(\sin(k^2)+\cos(k)+k)\tan(k)\log(k+\pi)$, $1+1$"


def job(text, *programs):
    plans = [(parse_program(program), 1.0) for program in programs]
    return Job("nms.programs.running:run_in_turn", (read_question(text), plans, 0))


@pytest.fixture(scope="module")
def pool():
    with Pool() as shared:
        yield shared


def test_results_depend_on_neither_order_nor_thread_nor_process(pool):
    expected = [[Run(read_question(text)).result(parse_program(program), is_worked=True)] for text, program in CASES]
    jobs = [job(*case) for case in CASES]
    assert [outcome.items for outcome in pool.do_all(jobs)] == expected
    with ThreadPoolExecutor(3) as threads:
        assert [outcome.items for outcome in threads.map(pool.do, jobs[::-1])] == expected[::-1]


@pytest.mark.skipif(sys.platform != "linux", reason="A job tells its process by /proc.")
def test_light_jobs_share_a_process_and_a_heavy_one_ends_it(pool):
    whose = Job("os:listdir", ("/proc/self/task",))
    first, second = pool.do(whose).items, pool.do(whose).items
    pool.do(job(LABORIOUS, "evaluate(#0)"))
    assert first == second != pool.do(whose).items


def test_a_program_that_needs_too_much_work_leaves_the_others_their_turn(pool):
    laborious, simple = pool.do(job(LABORIOUS, "evaluate(#0)", "evaluate(#1)")).items
    assert (laborious.status, simple.answer) == ("too large", "2")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Without fork, the limit is checked only twice a second.")
def test_the_time_limit_ends_one_job_and_a_dead_worker_is_replaced():
    before = set(psutil.Process().children())
    with Pool(seconds=0.05) as pool:
        assert pool.do(job(LABORIOUS, "evaluate(#0)")).limit == "time"
        assert pool.do(job("no numbers")).limit != "crash"
        (worker,) = set(psutil.Process().children()) - before
        worker.kill()
        pool.do(job("no numbers"))  # This one may still meet the dying worker.
        assert pool.do(job("no numbers")).limit != "crash"
    assert set(psutil.Process().children()) == before


def test_an_interrupted_start_leaves_no_worker_behind(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = set(psutil.Process().children())
    monkeypatch.setattr("nms.programs.pool._Worker._receive", interrupt)
    with Pool() as pool, pytest.raises(KeyboardInterrupt):
        pool.do(job("$1+1$"))
    assert set(psutil.Process().children()) == before


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from nms.programs import run\nprint(run('solve(#0)', '$3x+1=10$').answer)")
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (printed.stdout, printed.stderr) == ("3\n", "")


def test_a_message_that_was_cut_short_is_not_read():
    line = encode(("solve", 0))
    assert decode(line + "\n") == ("solve", 0)
    for end in range(len(line)):
        with pytest.raises(ValueError, match="cut short"):
            decode(line[:end])


def test_a_pool_needs_a_worker():
    with pytest.raises(NMSError, match="at least one worker"):
        Pool(workers=0)
