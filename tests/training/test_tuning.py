import shutil

import pytest

from nms import NMSError
from nms.storage import read_json
from nms.study import Cell
from nms.training import loop
from nms.training.tuning import tune

SEARCH = {"trials": 6, "epochs": 3, "startup_trials": 2, "warmup_epochs": 1, "parallel": 2}


@pytest.fixture
def epochs(monkeypatch):
    """Counts the epochs trained, and interrupts the one at `stop_at`."""

    class Epochs:
        count, stop_at = 0, None

    def counted(*arguments):
        Epochs.count += 1
        if Epochs.count == Epochs.stop_at:
            raise KeyboardInterrupt
        return record(*arguments)

    record = loop.Loop._record
    monkeypatch.setattr(loop.Loop, "_record", counted)
    return Epochs


def test_the_tuned_row_trains_with_the_best_trials_settings_and_nms_stays_untouched(finished):
    tuning = read_json(finished.tuning("nms"))
    first, second = tuning["trials"]
    best = max((first, second), key=lambda trial: (trial["best"]["valid_acc"], -trial["best"]["valid_loss"]))
    tuned, untuned = (read_json(finished.run(Cell(row, "80", 0)) / "run.json") for row in ("nms-tuned", "nms"))
    assert tuning["split"] == "60"
    assert tuned["settings"] == best["settings"]
    assert untuned["settings"] == first["settings"] != second["settings"]
    assert len(second["settings"]["layer_sizes"]) == second["params"]["depth"]
    assert second["settings"]["gru_size"] == second["params"]["gru_size"]


def test_an_interrupted_search_loses_one_epoch_and_ends_as_an_unbroken_one(finished, set_params, epochs):
    study = set_params(finished.root, tune=SEARCH)
    unbroken, total = tune(study, "nms"), epochs.count
    shutil.rmtree(study.state)
    epochs.count, epochs.stop_at = 0, 11  # Inside the second trial of the second wave.
    with pytest.raises(KeyboardInterrupt):
        tune(study, "nms")
    assert tune(study, "nms") == unbroken
    assert epochs.count == total + 1
    assert list(study.checkpoints.iterdir()) == []


def test_more_trials_go_on_from_the_stored_ones_but_other_data_starts_afresh(finished, set_params, run_stages, epochs):
    stored = read_json(finished.tuning("nms"))["trials"]
    assert tune(set_params(finished.root, tune={"trials": 3}), "nms")["trials"][:2] == stored
    assert epochs.count <= 2
    study = run_stages(set_params(finished.root, split={"seed": 1}), ["split", "embed"])
    assert tune(study, "nms")["trials"][0] != stored[0]


def test_a_trial_below_the_median_is_pruned_and_never_wins(finished, set_params, monkeypatch):
    accuracies = iter([50, 50, 50, 60, 60, 60, 10, 70, 70, 70])
    monkeypatch.setattr("nms.models.neural.NeuralModel._validate", lambda *_: (1.0, next(accuracies)))
    tuning = tune(set_params(finished.root, tune=SEARCH | {"trials": 4, "parallel": 1}), "nms")
    outcomes = [(trial["state"], len(trial["history"])) for trial in tuning["trials"]]
    assert outcomes == [("complete", 3), ("complete", 3), ("pruned", 1), ("complete", 3)]
    assert tuning["best_trial"] == 3


def test_a_model_without_a_graph_network_cannot_be_tuned(finished):
    with pytest.raises(NMSError, match="no graph network"):
        tune(finished, "nms-f")
