"""A real scheduler and two worker processes on 127.0.0.1, each in a folder of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import dask
import pytest
from distributed import Client

from nms import NMSError
from nms.planner import finding
from nms.training import cluster as cluster_module
from nms.training.cluster import run_on_cluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A client, and the worker processes by their ids."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path_factory.mktemp("node")))
            stack.callback(process.kill)
            return process

        note = tmp_path_factory.mktemp("scheduler") / "address.json"
        start("scheduler", "--port", "0", "--scheduler-file", str(note))
        wait_for(lambda: note.exists() and note.read_text().endswith("}"))
        address = json.loads(note.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield client, {worker.pid: worker for worker in workers}


def test_a_worker_with_other_code_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "installed_version", lambda: "0.0.0+other")
    with pytest.raises(NMSError, match=r"this study 0\.0\.0\+other"):
        run_on_cluster(cluster[0].scheduler.address, [str])


def test_a_search_gives_the_local_programs(cluster, monkeypatch, tmp_path):
    problems = [
        {"text": f"Solve $2x={2 * n}$.", "answer": str(n), "part": "train", "annotation": None} for n in range(3, 8)
    ]
    monkeypatch.setattr(finding, "all_examples", list)
    monkeypatch.setattr(finding, "COMMIT_EVERY", 2)
    local = finding.with_programs(problems, tmp_path / "local")
    monkeypatch.setattr(finding, "outcomes_of", None)  # Nothing may be searched in this process.
    monkeypatch.setattr(finding, "shared_pool", None)
    assert finding.with_programs(problems, tmp_path / "remote", cluster[0].scheduler.address) == local
    assert all(local["programs"].to_pylist())


def test_training_and_tuning_give_the_local_results_though_a_worker_is_killed(
    cluster, finished, set_params, run_stages, contents, monkeypatch
):
    client, workers = cluster
    study = set_params(finished.root, tune={"trials": 4, "parallel": 2}, train={"epochs": 12, "patience": 12})
    study = set_params(study.root, grid={"models": ["nms-f"]}, split={"names": [60]})
    shutil.rmtree(study.artifacts / "runs")
    local = contents(run_stages(study, ["tune", "train"]).artifacts / "runs")
    shutil.rmtree(study.artifacts / "runs")
    shutil.rmtree(study.state)
    study = set_params(study.root, dask={"scheduler": client.scheduler.address})
    monkeypatch.setattr("nms.training.loop.Loop.train", None)  # Nothing may train in this process.

    run_stages(study, ["tune"])
    process_ids = client.run(os.getpid)
    with ThreadPoolExecutor() as pool:
        training = pool.submit(run_stages, study, ["train"])
        [busy] = wait_for(lambda: [worker for worker, tasks in client.processing().items() if tasks])
        workers[process_ids[busy]].kill()
        training.result(timeout=300)

    assert contents(study.artifacts / "runs") == local
    assert len(client.nthreads()) == 1


def test_a_scheduler_that_does_not_answer_is_a_clear_error():
    with socket.socket() as unused, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(NMSError, match="No Dask scheduler answers"):
            run_on_cluster(f"tcp://127.0.0.1:{unused.getsockname()[1]}", [str])
