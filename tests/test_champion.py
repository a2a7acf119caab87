import shutil

import pytest

import nms
from nms.champion import champion_of


@pytest.mark.parametrize("lost", ["model", "scores", "artifacts"])
def test_the_last_champion_answers_while_its_outputs_are_gone(lost, finished):
    before = nms.load(finished.root).digest
    folders = {"model": finished.run(champion_of(finished)), "scores": finished.scores("80")}
    shutil.rmtree(folders.get(lost, finished.artifacts))
    assert nms.load(finished.root).digest == before


def test_a_new_champion_takes_over_once_it_is_scored(finished, set_params, run_stages):
    before = nms.load(finished.root).digest
    study = set_params(finished.root, grid={"models": ["nms-f", "nms"], "tuned": []}, train={"epochs": 1})
    run_stages(study, ["train"])
    assert nms.load(study.root).digest == before
    run_stages(study, ["evaluate"])
    after = nms.load(study.run(champion_of(study))).digest
    shutil.rmtree(study.artifacts)
    assert nms.load(study.root).digest == after != before


def test_a_study_that_drops_its_neural_rows_has_no_champion(finished, set_params, run_stages):
    run_stages(set_params(finished.root, grid={"models": ["most-frequent"], "tuned": []}), ["evaluate"])
    with pytest.raises(nms.NMSError, match="no champion"):
        nms.load(finished.root)
