"""Runs a pipeline's independent stages side by side, each through DVC."""

import subprocess
import time
from collections.abc import Mapping
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import psutil
from dvc.exceptions import DvcException
from dvc.repo import Repo

from nms.errors import NMSError
from nms.models.table import make_model
from nms.project.display import Display
from nms.project.template import install_pipeline
from nms.project.tools import DVC, environment
from nms.stage import say
from nms.study import Study

POLL_SECONDS = 0.1

# A stage's name -> the stages that must end before it starts.
Plan = Mapping[str, set[str]]


def prepare(study: Study) -> None:
    """Finds mistakes in `params.yaml` before any stage has run, and follows an upgrade of NMS."""
    for name, block in study.params.models.items():
        make_model(name, block)
    if study.was_made_by_other_code():
        say("Another version of NMS made this study. Its pipeline is now this version's, and will run again.")
        for kept in install_pipeline(study):
            say(f"  The file that was replaced is at {kept}")


def run_pipeline(study: Study, jobs: int) -> None:
    """Ends with what `dvc repro` would. After a failure no stage starts, but those running may finish."""
    plan = plan_of(study)
    order = TopologicalSorter(plan)
    order.prepare()
    followers = _longest_chains_after(plan)
    ready: list[str] = []
    running: dict[str, subprocess.Popen[bytes]] = {}
    failed: list[str] = []

    with Display(len(plan)) as display:
        try:
            while running or (order.is_active() and not failed):
                # Long chains go first, so that no core idles at the end.
                ready = sorted([*ready, *order.get_ready()], key=lambda stage: -followers[stage])
                while ready and len(running) < jobs and not failed:
                    stage = ready.pop(0)
                    running[stage] = _start(study, stage)
                    display.started(stage, _log(study, stage))
                time.sleep(POLL_SECONDS)
                display.refresh()
                for stage in [stage for stage, process in running.items() if process.poll() is not None]:
                    succeeded = running.pop(stage).returncode == 0
                    display.ended(stage, succeeded)
                    if succeeded:
                        order.done(stage)
                    else:
                        failed.append(stage)
        finally:
            _stop(list(running.values()))
    if failed:
        raise NMSError(_failure(failed[0], _log(study, failed[0])))


def plan_of(study: Study) -> Plan:
    """The stages that are out of date, and all that follow them. DVC skips a follower whose inputs stay the same."""
    try:
        with Repo(str(study.root), _wait_for_lock=True) as repo:
            changed = repo.status()
            graph = repo.index.graph
    except DvcException as error:
        raise NMSError(f"DVC cannot read the pipeline: {error}") from error
    needs = {stage.addressing: [other.addressing for other in graph.successors(stage)] for stage in graph}
    plan: dict[str, set[str]] = {}
    for stage in TopologicalSorter(needs).static_order():
        if (earlier := plan.keys() & needs[stage]) or stage in changed:
            plan[stage] = earlier
    return {stage: plan[stage] for stage in needs if stage in plan}


def _longest_chains_after(plan: Plan) -> dict[str, int]:
    @cache
    def chain(stage: str) -> int:
        return max((1 + chain(other) for other, needs in plan.items() if stage in needs), default=0)

    return {stage: chain(stage) for stage in plan}


def _log(study: Study, stage: str) -> Path:
    return study.state / "logs" / f"{stage.replace('/', '-').replace(':', '-')}.log"


def _start(study: Study, stage: str) -> subprocess.Popen[bytes]:
    log = _log(study, stage)
    log.parent.mkdir(parents=True, exist_ok=True)
    command = [*DVC, "--wait-for-lock", "repro", "--single-item", stage]
    with log.open("wb") as output:
        return subprocess.Popen(
            command, cwd=study.root, env=environment(), stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    """Ctrl-C in a terminal reaches them too. Any other interruption must be passed on."""
    for process in processes:
        try:
            process.wait(timeout=3)
        except subprocess.TimeoutExpired:
            for child in psutil.Process(process.pid).children(recursive=True):
                child.terminate()
            process.wait()


def _failure(stage: str, log: Path) -> str:
    """The stage's own message for a user's mistake, or else the end of its output."""
    output = log.read_text(encoding="utf-8", errors="replace")
    _, found, message = output.rpartition("\nError: ")
    if found:
        return message.partition("\nERROR: failed to reproduce")[0].strip()
    ending = "\n".join(output.splitlines()[-20:])
    return f"Stage {stage} failed. Its output is in {log}, and ends:\n{ending}"
