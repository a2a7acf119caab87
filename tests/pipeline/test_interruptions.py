"""Real signals to a real training stage."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from nms.study import Cell
from nms.workflow.tracking.store import open_store
from nms.workflow.tracking.sync import sync

TRAIN = [sys.executable, str(Path(__file__).parent.parent.parent / "stages" / "train.py"), "nms-f", "80", "5"]
CELL = Cell("nms-f", "80", 5)


def statuses(study):
    with open_store(study) as store:
        return [run.info.status for run in store.runs("tags.seed = '5'")]


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_training_goes_on_after_a_signal_and_ends_as_an_unbroken_run(
    interruption, finished, set_params, run_stages, contents, capsys
):
    changes = {"grid": {"models": ["nms-f"], "tuned": [], "seeds": [5]}, "split": {"names": [80]}}
    study = set_params(finished.root, train={"epochs": 40, "patience": 40}, **changes)
    unbroken = contents(run_stages(study, ["train"]).run(CELL))
    for output in (study.artifacts / "runs", study.artifacts / "scores"):
        shutil.rmtree(output)
    study = set_params(study.root, tracking={"live": True})

    def heed_ctrl_c():  # A shell starts its background jobs deaf to it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(TRAIN, cwd=study.root, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as stage:
        next(line for line in stage.stderr if "epoch 3/40" in line)
        stage.send_signal(interruption)
        assert "Traceback" not in stage.stderr.read()
    assert not study.run(CELL).exists()
    sync(study)
    assert statuses(study) == ["KILLED"]

    capsys.readouterr()
    run_stages(study, ["train"])
    progress = capsys.readouterr().err
    assert "resuming after epoch" in progress
    assert "epoch 2/40" not in progress
    assert contents(study.run(CELL)) == unbroken
    assert statuses(study) == ["FINISHED"]
