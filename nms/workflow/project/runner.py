"""Runs a pipeline's independent stages side by side, each through DVC."""

import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, chdir
from functools import cache
from graphlib import TopologicalSorter
from itertools import count
from pathlib import Path

from dvc.exceptions import DvcException
from dvc.lock import LockError
from dvc.repo import Repo
from dvc.rwlock import RWLockFileCorruptedError

from nms.champion import keep_champion
from nms.config import load_params
from nms.errors import NMSError
from nms.models.table import check_row, make_model
from nms.stage import in_turn, say
from nms.study import Study
from nms.training.space import check_tuning
from nms.workflow.project.data_files import track_data
from nms.workflow.project.display import Display
from nms.workflow.project.process import StageProcess, stop
from nms.workflow.project.template import install_pipeline, note_plugins

POLL_SECONDS = 0.1

# A stage's name -> the stages that must end before it starts.
Plan = Mapping[str, set[str]]


def alone_in(study: Study) -> AbstractContextManager[object]:
    """Two runners would hand DVC the same stages."""
    load_params(study.root / "params.yaml")  # Outside a study, no lock is left behind.
    return in_turn(study.workspace_lock("run"), "Waiting for another `nms run` in this study.")


def prepare(study: Study) -> None:
    """Finds mistakes in `params.yaml` before any stage has run, and follows an upgrade of NMS."""
    params = study.params
    for name, block in params.models.items():
        make_model(name, block)
    for name in params.grid.models + params.grid.tuned:
        check_row(name, params.models[name], params.data)
    check_tuning(params)
    if params.evaluate.external:
        from nms.evaluation.scores import read_external_files

        read_external_files(study)
    keep_champion(study)
    if study.was_made_by_other_code():
        say("Another version of NMS made this study. Its pipeline is now this version's, and will run again.")
        for kept in install_pipeline(study):
            say(f"  The file that was replaced is at {kept}")
        track_data(study)
    note_plugins(study)


def run_pipeline(study: Study, jobs: int) -> None:
    """Ends with what `dvc repro` would. After a failure no stage starts, but those running may finish."""
    plan = plan_of(study)
    order = TopologicalSorter(plan)
    order.prepare()
    followers = _longest_chains_after(plan)
    ready: list[str] = []
    running: dict[str, StageProcess] = {}
    failed: list[StageProcess] = []

    with Display(len(plan)) as display:
        try:
            while running or (order.is_active() and not failed):
                # Long chains go first, so that no core idles at the end.
                ready = sorted([*ready, *order.get_ready()], key=lambda stage: -followers[stage])
                while ready and len(running) < jobs and not failed:
                    stage = ready.pop(0)
                    running[stage] = StageProcess(study, stage)
                time.sleep(POLL_SECONDS)
                for process in [process for process in running.values() if process.has_ended()]:
                    del running[process.stage]
                    if process.was_blocked():  # By a `dvc repro` that began meanwhile.
                        display.waiting(process)
                        ready.append(process.stage)
                        continue
                    display.ended(process)
                    if process.succeeded:
                        order.done(process.stage)
                    else:
                        failed.append(process)
                display.refresh(running.values())
        except KeyboardInterrupt:
            say("\nInterrupted. The next run goes on from here.")
            raise
        finally:
            stop(list(running.values()))
    if failed:
        raise NMSError(failed[0].failure())


def plan_of(study: Study) -> Plan:
    """The stages that are out of date, and all that follow them. DVC skips a follower whose inputs stay the same."""
    if not (study.root / "dvc.yaml").exists():
        raise NMSError("There is no dvc.yaml beside params.yaml. Make a study with `nms init`.")
    with chdir(study.root):  # DVC names stages from the working folder.
        needs, changed = _ask_dvc()
    plan: dict[str, set[str]] = {}
    for stage in TopologicalSorter(needs).static_order():
        if (earlier := plan.keys() & needs[stage]) or stage in changed:
            plan[stage] = earlier
    return {stage: plan[stage] for stage in needs if stage in plan}


def _ask_dvc() -> tuple[dict[str, list[str]], set[str]]:
    """What each stage needs, and which have changed. Waits for stages that are running, as after a killed run."""
    for attempt in count():
        try:
            with Repo(_wait_for_lock=True) as repo:
                graph = repo.index.graph
                needs = {stage.addressing: [other.addressing for other in graph.successors(stage)] for stage in graph}
                # A bank that was renamed leaves a pointer behind. If one is missed, `parse` says so.
                gone = {stage.addressing for stage in graph if stage.is_data_source and not stage.outs[0].exists}
                changed = set(repo.status()) - gone
            break
        except RWLockFileCorruptedError:  # A full disk cuts it short. It lists only running processes.
            Path(".dvc/tmp/rwlock").unlink()
        except LockError:
            if attempt == 0:
                say("Waiting for another DVC process in this study.")
            time.sleep(1)
        except DvcException as error:
            raise NMSError(f"DVC cannot read the pipeline: {error}") from error
    return needs, changed


def _longest_chains_after(plan: Plan) -> dict[str, int]:
    @cache
    def chain(stage: str) -> int:
        return max((1 + chain(other) for other, needs in plan.items() if stage in needs), default=0)

    return {stage: chain(stage) for stage in plan}
