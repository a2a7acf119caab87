import copy

import pytest
import torch
from torch import nn

from nms import NMSError
from nms.config import TrainParams
from nms.data.generator import generate
from nms.training.checkpoint import restore_checkpoint, save_checkpoint
from nms.training.history import best_epoch, has_converged, progress
from nms.training.loop import choose_device
from nms.training.optimiser import Optimiser, Schedule


@pytest.fixture(scope="module")
def data(table_of, data_of):
    problems = table_of(generate(90))
    return data_of(problems[:60], problems[60:])


def test_the_optimiser_is_torchs_adam_with_clipping():
    ours = nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 1))
    theirs = copy.deepcopy(ours)
    our_adam, their_adam = Optimiser(ours, Schedule(0.01), clip_norm=2), torch.optim.Adam(theirs.parameters(), 0.01)
    for inputs in torch.randn(20, 5, 3):
        our_adam.step(ours(inputs).square().sum())
        their_adam.zero_grad()
        theirs(inputs).square().sum().backward()
        nn.utils.clip_grad_norm_(theirs.parameters(), 2)
        their_adam.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


def test_the_learning_rate_warms_up_holds_and_decays():
    schedule = Schedule(8, warmup_steps=2, decay_steps=4, total_steps=8)
    assert [schedule.rate(step) for step in range(8)] == [4, 8, 8, 8, 8, 6, 4, 2]


def history_of(*scores):
    return [{"epoch": n, "valid_loss": loss, "valid_acc": acc} for n, (loss, acc) in enumerate(scores, start=1)]


def test_progress_is_a_better_loss_or_a_better_accuracy():
    assert progress(history_of((5, 4), (4, 3), (3, 3)), 0) == [True, True, True]
    assert progress(history_of((3, 1), (4, 2), (5, 2), (4, 1)), 0) == [True, True, False, False]
    assert best_epoch(history_of((1, 1), (5, 2), (4, 2), (6, 2)))["epoch"] == 3


def test_gains_within_the_tolerance_are_progress_once_they_add_up():
    assert progress(history_of((9, 10), (9, 10.6), (9, 11.2), (9, 11.8)), 1) == [True, False, True, False]
    assert progress(history_of((100, 0), (99.4, 0), (98.8, 0)), 1) == [True, False, True]


@pytest.mark.parametrize(
    ("accuracies", "params", "converged"),
    [
        ([1, 2, 2, 2], {}, True),
        ([1, 2, 3, 3], {}, False),
        ([1, 2, 2, 2], {"rate_cuts": 1}, False),
        ([1, 1, 1, 2, 2, 2], {"rate_cuts": 1}, True),
        ([1, 2, 3, 4, 4], {"decay_share": 0.5}, True),
        ([1, 2, 3, 4, 5], {"decay_share": 0.5}, False),
    ],
)
def test_a_run_that_was_cut_short_has_not_converged(accuracies, params, converged):
    assert (
        has_converged(history_of(*((1, each) for each in accuracies)), TrainParams(patience=2, **params)) is converged
    )


def test_each_plateau_but_the_last_lowers_the_rate(twenty, trained, monkeypatch):
    rates, step, accuracies = [], Optimiser.step, iter([1, 1, 1, 5, 5, 5, 5, 5])
    monkeypatch.setattr("nms.models.neural.NeuralModel._validate", lambda *_: (1.0, next(accuracies)))
    monkeypatch.setattr(Optimiser, "step", lambda own, loss: (step(own, loss), rates.append(own.schedule.peak)))
    trained("seq2seq-gru", twenty, patience=2, rate_cuts=2, learning_rate=0.009)
    assert rates == pytest.approx([0.009] * 3 + [0.003] * 3 + [0.001] * 2)


def test_training_stops_early_and_keeps_the_best_epochs_weights(data, trained):
    model, history = trained("seq2seq-gru", data, epochs=200, patience=3, learning_rate=0.03)
    best = best_epoch(history)
    assert best["epoch"] + 3 <= len(history) < 200
    assert model.validator(data.valid)() == pytest.approx((best["valid_loss"], best["valid_acc"]))


def test_training_in_bfloat16_follows_training_in_float32(data, trained, monkeypatch):
    monkeypatch.setattr("nms.training.loop.has_bfloat16_cpu", lambda: True)
    full, mixed = (
        [epoch["train_loss"] for epoch in trained("nms", data, epochs=3, batch_size=60, bfloat16=each)[1]]
        for each in (False, True)
    )
    assert mixed != full
    assert mixed == pytest.approx(full, rel=0.01)


def test_training_that_blows_up_goes_back_to_its_best_epoch_at_half_the_rate(twenty, trained, monkeypatch):
    rates, step = [], Optimiser.step

    def spoilt_step(optimiser, loss):
        step(optimiser, loss)
        rates.append(optimiser.schedule.peak)
        if len(rates) == 7:  # The first of the two steps of epoch 4.
            optimiser.weights.mul_(30)

    monkeypatch.setattr(Optimiser, "step", spoilt_step)
    _, history = trained("seq2seq-gru", twenty, epochs=6, patience=6, batch_size=10)
    losses = [epoch["valid_loss"] for epoch in history]
    assert losses[3] > 3 * losses[0]
    assert losses[5] < losses[4] < losses[0]
    assert rates == [0.01] * 8 + [0.005] * 4


def test_validation_accuracy_is_that_of_the_decoding_that_is_tested(twenty, trained):
    model, _ = trained("nms-f", twenty, epochs=200, patience=200, on_epoch=lambda past: past[-1]["valid_acc"] >= 30)
    accuracies = set()
    for decoding in ({"beam_size": 1}, {"beam_size": 8, "length_penalty": 0}, {"beam_size": 8, "length_penalty": 2}):
        model.settings = model.settings.model_copy(update=decoding)
        pairs = zip(model.predict(twenty.train), twenty.train["target"].to_pylist(), strict=True)
        accuracies.add(accuracy := 5 * sum(prediction.tokens == target for prediction, target in pairs))
        assert model.validator(twenty.train)()[1] == accuracy
    assert len(accuracies) > 1


def test_an_interrupted_run_goes_on_from_its_last_epoch_and_ends_as_an_unbroken_one(
    neural_name, data, trained, tmp_path
):
    def interrupt(history):
        if len(history) == 2:
            raise KeyboardInterrupt

    params = {"epochs": 4, "decay_share": 0.8, "checkpoint": tmp_path / "checkpoint"}
    with pytest.raises(KeyboardInterrupt):
        trained(neural_name, data, on_epoch=interrupt, **params)
    heard = []
    resumed, history = trained(neural_name, data, on_epoch=lambda past: heard.append(len(past)), **params)
    unbroken, unbroken_history = trained(neural_name, data, **params | {"checkpoint": None})

    assert heard == [2, 3, 4]
    assert history == unbroken_history
    torch.testing.assert_close(resumed.network.state_dict(), unbroken.network.state_dict(), atol=0, rtol=0)


def test_a_damaged_checkpoint_costs_time_and_nothing_else(data, trained, tmp_path):
    (tmp_path / "checkpoint").write_bytes(b"cut off")
    assert (
        trained("nms-f", data, epochs=2, checkpoint=tmp_path / "checkpoint")[1] == trained("nms-f", data, epochs=2)[1]
    )


def test_another_seed_gives_another_model(data, trained):
    assert trained("nms-f", data, epochs=1, seed=0)[1] != trained("nms-f", data, epochs=1, seed=1)[1]


def test_divergence_names_the_remedy(data, trained):
    with pytest.raises(NMSError, match=r"diverged .* Lower train\.learning_rate"):
        trained("transformer", data, {"warmup_steps": 0}, epochs=3, learning_rate=1e30)


@pytest.fixture
def gpu(monkeypatch):
    """Torch sees one GPU, whose first operation does what the test says."""

    def gpu(operation):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
        monkeypatch.setattr(torch, "ones", lambda size, device: operation(size))

    return gpu


def test_auto_takes_a_gpu_that_works_and_a_missing_one_is_an_error(gpu, monkeypatch):
    gpu(torch.zeros)
    assert choose_device("auto").type == "cuda"
    with pytest.raises(NMSError, match="no such GPU"):
        choose_device("cuda:1")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert choose_device("auto").type == "cpu"


def test_auto_passes_over_a_gpu_that_torch_has_no_kernels_for(gpu, capsys):
    def fail(size):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    gpu(fail)
    assert choose_device("auto").type == "cpu"
    assert "no kernel image" in capsys.readouterr().err
    with pytest.raises(NMSError, match="no kernel image"):
        choose_device("cuda")


def test_a_damaged_checkpoint_is_not_resumed_from(tmp_path):
    path, history = tmp_path / "checkpoint", [{"epoch": 1}]
    save_checkpoint(path, {"weights": torch.ones(100)}, history)
    assert restore_checkpoint(path, {"weights": torch.empty(100)}) == history
    path.write_bytes(path.read_bytes()[:-40] + bytes(40))
    assert restore_checkpoint(path, {"weights": torch.empty(100)}) == []


def test_muon_moves_matrices_as_torchs_does_and_leaves_the_rest_to_adamw():
    ours = nn.Sequential(nn.Linear(16, 40), nn.Tanh(), nn.Linear(40, 16), nn.Linear(16, 40), nn.Linear(40, 1))
    theirs, start = copy.deepcopy(ours), copy.deepcopy(ours.state_dict())
    matrices = [theirs[layer].weight for layer in (0, 2, 3)]
    others = [each for each in theirs.parameters() if min(each.shape) == 1 or each.dim() == 1]
    our_optimiser = Optimiser(ours, Schedule(0.01), clip_norm=1e9, weight_decay=0.5, muon=True)
    their_optimisers = [
        torch.optim.Muon(matrices, 0.01, weight_decay=0.5, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, 0.01, weight_decay=0.5),
    ]
    for _ in range(5):
        gradients = [torch.randn_like(each) for each in ours.parameters()]
        our_optimiser.step(sum((each * slope).sum() for each, slope in zip(ours.parameters(), gradients, strict=True)))
        for each, slope in zip(theirs.parameters(), gradients, strict=True):
            each.grad = slope
        for optimiser in their_optimisers:
            optimiser.step()
    for name, weight in theirs.state_dict().items():  # Torch's rounds to bfloat16.
        assert (ours.state_dict()[name] - weight).norm() < 0.05 * (weight - start[name]).norm()
