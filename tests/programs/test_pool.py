"""Searches in worker processes."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from nms import NMSError
from nms.programs import Pool, work
from nms.programs.search import search

TEXTS = ["$x^2=x+2$", "$x^2+y^2=1$, $3x+4y$", r"$f(x)=\sqrt{x-1}$, $f(5)$", "12 or 18"]
LABORIOUS = r"$1+1$, $\sum_{k=1}^{2400}\log(\sin(k^2)+\cos(k)+k)$, $\sum_{k=1}^{2400}\tan(k)\log(k+\pi)$"


@pytest.fixture(scope="module")
def pool():
    with Pool() as shared:
        yield shared


def test_results_depend_on_neither_order_nor_thread_nor_process(pool):
    expected = [list(search(text)) for text in TEXTS]
    assert [outcome.steps for outcome in pool.search_all(TEXTS)] == expected
    with ThreadPoolExecutor(3) as threads:
        assert [outcome.steps for outcome in threads.map(pool.search, TEXTS[::-1])] == expected[::-1]


def test_a_problem_that_needs_too_much_work_keeps_its_other_steps(pool):
    outcome = pool.search(LABORIOUS)
    assert outcome.limit == "work"
    assert "2" in [step.answer for step in outcome.steps]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Without fork, the limit is checked only twice a second.")
def test_the_time_limit_ends_one_search_and_a_dead_worker_is_replaced():
    before = set(psutil.Process().children())
    with Pool(seconds=0.05) as pool:
        assert pool.search(LABORIOUS).limit == "time"
        assert pool.search("no numbers").limit != "crash"
        (worker,) = set(psutil.Process().children()) - before
        worker.kill()
        pool.search("no numbers")  # This one may still meet the dying worker.
        assert pool.search("no numbers").limit != "crash"
    assert set(psutil.Process().children()) == before


def test_an_interrupted_start_leaves_no_worker_behind(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = set(psutil.Process().children())
    monkeypatch.setattr("nms.programs.pool._Worker._receive", interrupt)
    with Pool() as pool, pytest.raises(KeyboardInterrupt):
        pool.search("$1+1$")
    assert set(psutil.Process().children()) == before


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from nms.programs import find_programs\nprint(find_programs('$3x+1=10$')[1].line)")
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (printed.stdout, printed.stderr) == ("solve 3x+1=10 for x: 3\n", "")


def test_an_attempt_stops_at_its_own_allowance_and_restores_the_outer_one():
    with work.attempt(100):
        with work.attempt(10):
            inner = work.meter.limit - work.meter.used
            raise work.OutOfWork
        outer = work.meter.limit - work.meter.used
    assert (inner, outer) == (10, 100)


def test_mistakes_are_named():
    with pytest.raises(NMSError, match="at least one worker"):
        Pool(workers=0)
    with pytest.raises(NMSError, match="must be text"):
        Pool().search(None)
