"""The runner on small pipelines of shell commands."""

import subprocess
import time

import pytest
import yaml

from nms import NMSError
from nms.study import Study
from nms.workflow.project.runner import alone_in, plan_of, run_pipeline
from nms.workflow.project.tools import DVC, environment


@pytest.fixture
def pipeline(tmp_path, shell):
    """Each stage is (command, *stages that it needs), and writes a file of its own name."""

    def pipeline(**stages):
        shell(tmp_path, "dvc", "init", "--no-scm")
        shell(tmp_path, "dvc", "config", "core.check_update", "false")
        (tmp_path / "source").touch()
        blocks = {
            name: {"cmd": f"{command} && echo made > {name}", "deps": needs or ["source"], "outs": [name]}
            for name, (command, *needs) in stages.items()
        }
        (tmp_path / "dvc.yaml").write_text(yaml.safe_dump({"stages": blocks}))
        return Study(tmp_path)

    return pipeline


def meet(own, other):
    """Succeeds only if the other one is running too."""
    return f"touch {own}.up; for n in $(seq 600); do test -e {other}.up && break; sleep 0.1; done; test -e {other}.up"


def test_independent_stages_run_side_by_side_and_only_stale_ones_run_again(pipeline):
    study = pipeline(
        left=[meet("left", "right")], right=[meet("right", "left")], last=["cat left right", "left", "right"]
    )
    run_pipeline(study, jobs=2)
    assert (study.root / "last").exists()
    assert plan_of(study) == {}
    (study.root / "right").unlink()
    assert plan_of(study) == {"right": set(), "last": {"right"}}


def test_after_a_failure_nothing_starts_and_its_output_is_shown(pipeline):
    study = pipeline(first=["echo oops && false"], second=["true", "first"])
    with pytest.raises(NMSError, match=r"(?s)Stage first failed.*\noops"):
        run_pipeline(study, jobs=2)
    assert not (study.root / "second").exists()


def test_a_stage_that_another_dvc_is_running_is_waited_for(pipeline):
    study = pipeline(slow=["echo run >> runs && sleep 4"])
    with subprocess.Popen([*DVC, "--wait-for-lock", "repro"], cwd=study.root, env=environment()) as other:
        while not (study.root / "runs").exists() and other.poll() is None:
            time.sleep(0.05)
        run_pipeline(study, jobs=1)
    assert (study.root / "runs").read_text() == "run\n"
    assert plan_of(study) == {}


def test_a_stage_that_finds_its_files_in_use_is_tried_again(pipeline):
    # The first stage starts another DVC on the second, which the runner has already planned.
    other = "(dvc --wait-for-lock repro --single-item second > other.log 2>&1 &)"
    started = "for n in $(seq 600); do test -e runs && break; sleep 0.1; done"
    study = pipeline(first=[f"{other}; {started}"], second=["echo run >> runs && sleep 8"])
    run_pipeline(study, jobs=1)
    assert (study.root / "runs").read_text() == "run\n"
    assert plan_of(study) == {}


def test_a_second_run_waits_for_the_first(set_params, tmp_path):
    study = set_params(tmp_path)
    with alone_in(study):
        second = subprocess.Popen(["nms", "run"], cwd=tmp_path, env=environment(), stderr=subprocess.PIPE, text=True)
        assert "Waiting for another `nms run`" in second.stderr.readline()
        assert second.poll() is None
    assert "no dvc.yaml" in second.communicate()[1]


def test_a_full_disk_is_one_message_and_the_next_run_goes_on(pipeline):
    study = pipeline(first=["test -e room || echo made | tee /dev/full"])
    with pytest.raises(NMSError, match=r"^The disk is full.*again\.$"):
        run_pipeline(study, jobs=1)
    (study.root / "room").touch()
    (study.root / ".dvc/tmp/rwlock").write_text("")
    run_pipeline(study, jobs=1)
    assert (study.root / "first").exists()


def test_a_tracked_file_that_is_gone_stops_nothing(pipeline, shell):
    study = pipeline(first=["true"])
    (study.root / "old.csv").write_text("bank")
    shell(study.root, "dvc", "add", "old.csv")
    (study.root / "old.csv").unlink()
    assert plan_of(study) == {"first": set()}
