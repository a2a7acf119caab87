"""The training loop of every neural model."""

import math
import sys
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from nms.config import TrainParams
from nms.data.batches import Examples
from nms.errors import NMSError
from nms.models.base import Validate
from nms.models.network import Network
from nms.training.bfloat16 import HalfProducts, has_bfloat16_cpu
from nms.training.checkpoint import restore_checkpoint, save_checkpoint
from nms.training.history import Epoch, OnEpoch, best_epoch, plateaus, setbacks
from nms.training.optimiser import Optimiser, Schedule

RATE_CUT = 3  # What a plateau divides the learning rate by.


@dataclass
class Loop:
    """Trains until validation stops improving, and leaves the network at its best epoch.

    The first `rate_cuts` plateaus only lower the learning rate. If the loss blows up, it goes back to its best epoch
    and halves the rate. Each epoch seeds itself, so a run that resumes from `checkpoint` ends as an unbroken one does.
    """

    params: TrainParams
    seed: int
    label: str = "training"
    checkpoint: Path | None = None
    on_epoch: OnEpoch | None = None
    history: list[Epoch] = field(default_factory=list)

    def train(self, network: Network, train: Examples, validate: Validate, warmup_steps: int) -> None:
        device = choose_device(self.params.device)
        network.to(device)
        steps = self.params.epochs * math.ceil(len(train) / self.params.batch_size)
        schedule = Schedule(self.params.learning_rate, warmup_steps, round(self.params.decay_share * steps), steps)
        muon = self.params.optimiser == "muon"
        optimiser = Optimiser(network, schedule, self.params.clip_norm, self.params.weight_decay, muon)
        state = {**optimiser.state, "best": optimiser.weights.clone()}
        self.history = restore_checkpoint(self.checkpoint, state) if self.checkpoint else []
        if self.history:
            tqdm.write(f"{self.label}: resuming after epoch {len(self.history)}", file=sys.stderr)

        while not self._is_finished():
            if self.history and len(self.history) in setbacks(self.history):
                tqdm.write(f"{self.label}: the loss blew up, so it goes back to its best epoch", file=sys.stderr)
                optimiser.weights.copy_(state["best"])
                optimiser.mean.zero_()
            slowed = 2 ** len(setbacks(self.history)) * RATE_CUT ** plateaus(self.history, self.params)
            optimiser.schedule = schedule._replace(peak=schedule.peak / slowed)
            train_loss = self._train_epoch(network, optimiser, train, device)
            valid_loss, valid_acc = validate()
            self._record(train_loss, valid_loss, valid_acc)
            if best_epoch(self.history) is self.history[-1]:
                state["best"].copy_(optimiser.weights)
            if self.checkpoint:
                save_checkpoint(self.checkpoint, state, self.history)
        optimiser.weights.copy_(state["best"])

    def _is_finished(self) -> bool:
        if not self.history:
            return False
        if self.on_epoch and self.on_epoch(self.history):
            return True
        return len(self.history) >= self.params.epochs or plateaus(self.history, self.params) > self.params.rate_cuts

    def _train_epoch(self, network: Network, optimiser: Optimiser, train: Examples, device: torch.device) -> float:
        number = len(self.history) + 1
        random = np.random.default_rng([self.seed, number])
        torch.manual_seed(random.integers(2**63))
        network.train()
        total, is_mixed = 0.0, self.params.bfloat16 and device.type == "cpu" and has_bfloat16_cpu()
        batches = train.shuffled(self.params.batch_size, random)
        for rows in tqdm(batches, f"{self.label}: epoch {number}", unit=" batches", leave=False, disable=None):
            with HalfProducts() if is_mixed else nullcontext():
                loss = network.loss(train.batch(rows, device))
            optimiser.step(loss / len(rows))
            total += loss.item()
        return total / len(train)

    def _record(self, train_loss: float, valid_loss: float, valid_acc: float) -> None:
        number = len(self.history) + 1
        if not math.isfinite(train_loss + valid_loss):
            raise NMSError(f"{self.label} diverged in epoch {number}. Lower train.learning_rate.")
        self.history.append(Epoch(epoch=number, train_loss=train_loss, valid_loss=valid_loss, valid_acc=valid_acc))
        progress = f"epoch {number}/{self.params.epochs}  loss {train_loss:.2f}"
        tqdm.write(f"{self.label}: {progress}  valid loss {valid_loss:.2f}  acc {valid_acc:.1f}%", file=sys.stderr)


def choose_device(name: str) -> torch.device:
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    device = torch.device("cuda" if name == "auto" else name)
    if (device.index or 0) >= torch.cuda.device_count():
        raise NMSError(f"train.device is {name}, but torch sees no such GPU. Use auto or cpu.")
    try:
        # Torch also sees a GPU that it has no kernels for. `item` waits for the result, and so for the error.
        torch.ones(1, device=device).exp().item()
    except (RuntimeError, AssertionError) as error:
        fault = f"the installed torch cannot compute on {device} ({str(error).partition(chr(10))[0]})"
        if name != "auto":
            raise NMSError(f"train.device is {name}, but {fault}. Use cpu, or install a torch that can.") from error
        tqdm.write(f"Training on the CPU, since {fault}.", file=sys.stderr)
        return torch.device("cpu")
    return device
