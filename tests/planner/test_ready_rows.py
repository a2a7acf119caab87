"""A study of a small bank, with the rows that start from the ready model."""

import shutil

import numpy as np
import pytest

import nms
from nms.champion import champion_of
from nms.programs.examples import all_examples
from nms.storage import READY, read_json
from nms.study import Cell

# The ready model has never met this word.
BANK = [(f"Zorble $x^2-{2 * n + step}x+{n * (n + step)}=0$.", n * (n + step)) for n in range(2, 32) for step in (3, 4)]


@pytest.fixture(scope="module")
def study(set_params, run_stages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    ready = nms.load("ready")
    learned = [each for each in all_examples()[:400:20] if each.answer and ready.has_seen(each.question)[0]]
    rows = [*BANK, *((each.question, each.answer) for each in learned)]
    (folder / "data").mkdir()
    (folder / "data/bank.tsv").write_text("question\tanswer\n" + "".join(f"{text}\t{key}\n" for text, key in rows))
    grid = {"models": ["nearest", "ready", "adapted"], "tuned": []}
    changes = {"data": {"source": "data/bank.tsv"}, "split": {"names": [80]}, "grid": grid}
    return run_stages(set_params(folder, **changes))


def scores_of(study):
    return {row["model"]: row for row in read_json(study.scores("80") / "scores.json")["rows"]}


def test_the_adapted_model_learns_the_bank_and_is_the_champion(study):
    scores = scores_of(study)
    assert scores["adapted"]["acc_right"] > 80 > 20 > scores["ready"]["acc_right"]
    assert scores["adapted"]["answered"] > 50
    assert champion_of(study) == Cell("adapted", "80", 0)


def test_it_still_answers_what_the_bank_lacks(study):
    texts = ["Factor 2x^3-18x.", r"Simplify $\sqrt{75}$.", "Solve 4(y-3)=2y+8.", "What is the capital of France?"]
    assert [each.answer for each in nms.load(study.root).solve(texts)] == ["2x(x-3)(x+3)", r"5\sqrt{3}", "10", ""]


def test_no_row_is_scored_on_what_the_ready_model_learned_from(study):
    tested = read_json(study.split("80"))["test"]
    own = [name for name in tested if int(name) <= len(BANK)]
    assert len(own) < len(tested)
    assert {(row["n_test"], row["n_seen"]) for row in scores_of(study).values()} == {(len(own), len(tested) - len(own))}
    assert "Left out, since the ready model learned from them" in study.table.read_text()


def test_its_folder_stands_alone_and_remembers_both_trainings(study, tmp_path):
    folder = shutil.copytree(study.run(Cell("adapted", "80", 0)) / "model", tmp_path / "model")
    assert read_json(folder / "model.json")["settings"]["architecture"] == "nms-sym"
    assert np.isin(np.load(READY / "seen.npy"), np.load(folder / "seen.npy")).all()
    tested = set(read_json(study.split("80"))["test"])
    assert nms.load(folder).has_seen(text for text, _ in BANK) == [str(n + 1) not in tested for n in range(len(BANK))]
