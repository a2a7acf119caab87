"""`make check-repro`: DVC's experiments on a study of the user's bank."""

from pathlib import Path

import pytest

from nms.study import Study
from nms.workflow.tracking.store import open_store

pytestmark = pytest.mark.repro

BANK = Path(__file__).parent.parent.parent / "docs" / "examples" / "bank.csv"


def test_experiments_find_the_bank_wait_for_no_other_stage_and_show_side_by_side(tmp_path, shell):
    shell(tmp_path, "nms", "init", "study", "--data", BANK, "--set", "grid.models=[nms-f]", "--set", "train.epochs=1")
    study = Study(tmp_path / "study")
    shell(study.root, "nms", "run")
    with study.workspace_lock("train-nms-f-80-0"):
        shell(study.root, "dvc", "exp", "run", "--temp", "--name", "apart", "-S", "models.nms-f.gru_size=20")
    shell(study.root, "dvc", "exp", "run", "--name", "here", "-S", "models.nms-f.gru_size=24")
    with open_store(study) as store:
        shown = {run.info.run_name: run.data.params["gru_size"] for run in store.runs("tags.split = '80'")}
    assert shown == {"nms-f 80/20 seed 0": "50", "nms-f 80/20 seed 0 (apart)": "20", "nms-f 80/20 seed 0 (here)": "24"}
