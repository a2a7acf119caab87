import shutil

import optuna
import pytest

from nms import NMSError
from nms.data.splits import read_parts, sample_of
from nms.models.table import make_model
from nms.storage import read_json
from nms.study import Cell
from nms.training import loop
from nms.training.space import Space, check_tuning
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
    assert untuned["settings"] | {"train": {"learning_rate": 0.006}} == first["settings"] != second["settings"]
    assert tuned["train"]["learning_rate"] == best["params"]["learning_rate"]
    assert len(second["settings"]["layer_sizes"]) == second["params"]["depth"]
    assert second["settings"]["gru_size"] == second["params"]["gru_size"]


def test_an_interrupted_search_loses_one_epoch_and_ends_as_an_unbroken_one(finished, set_params, epochs):
    study = set_params(finished.root, tune=SEARCH | {"warmup_epochs": 2})
    unbroken, total = tune(study, "nms"), epochs.count
    shutil.rmtree(study.state)
    epochs.count, epochs.stop_at = 0, 8  # Inside the first trial of the second wave.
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


@pytest.mark.parametrize(
    ("row", "own"),
    [
        ("seq2seq-gru", {"gru_size", "encoder_layers"}),
        ("seq2seq-rmc", {"gru_size", "encoder_layers", "head_size"}),
        ("transformer", {"width", "feedforward_size", "encoder_layers", "decoder_layers"}),
        ("nms-copy", {"gru_size", "encoder_layers", "depth", "layer_size"}),
        ("nms-sym", {"gru_size", "depth", "layer_size"}),
    ],
)
def test_a_row_is_searched_over_its_own_settings_and_every_trial_can_be_built(row, own, set_params, tmp_path):
    space = Space.of(set_params(tmp_path).params, row)
    assert set(space.ranges) == own | {"dropout", "learning_rate"}
    search = optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    for trial in (search.ask() for _ in range(10)):
        block = space.suggest(trial)
        settings = make_model(row, block).settings.model_dump()
        assert all(settings[name] == trial.params[name] for name in own - {"depth", "layer_size"})
        assert block["train"]["learning_rate"] == pytest.approx(trial.params["learning_rate"], rel=0.01)


def test_trials_train_on_the_sample_with_their_own_rate_and_the_searchs_keys(finished, set_params, monkeypatch):
    seen, train = [], loop.Loop.train

    def noted(own, network, examples, *rest):
        seen.append((len(examples), own.params.learning_rate, own.params.batch_size))
        train(own, network, examples, *rest)

    monkeypatch.setattr(loop.Loop, "train", noted)
    study = set_params(finished.root, tune={"sample": 20, "train": {"batch_size": 5}}, grid={"tuned": ["seq2seq-gru"]})
    tuning = tune(study, "seq2seq-gru")
    assert seen == [(20, trial["params"]["learning_rate"], 5) for trial in tuning["trials"]]
    assert tuning["problems"] == {"train": 20, "valid": 5}
    assert tuning["settings"]["train"]["batch_size"] == 5


def test_the_sample_is_the_same_at_every_ratio(finished):
    samples = [
        [sample_of(part, 5, finished.params.split)["id"] for part in read_parts(finished, name, "train", "valid")]
        for name in ("60", "80")
    ]
    assert samples[0] == samples[1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"grid": {"tuned": ["nearest"]}}, "trains no network"),
        ({"grid": {"tuned": ["ready"]}}, "trains no network"),
        ({"tune": {"layer_size": {"step": 75, "high": 125}}}, "multiple of 2"),
        ({"tune": {"gru_size": {"low": 0, "step": 65}}}, "greater than 0"),
        ({"tune": {"gru_sise": {"low": 8, "high": 9}}}, "Did you mean gru_size"),
    ],
)
def test_a_search_that_cannot_run_is_refused_beforehand(changes, message, set_params, tmp_path):
    with pytest.raises(NMSError, match=message):
        check_tuning(set_params(tmp_path, **changes).params)
