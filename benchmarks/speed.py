"""The tuned code against plain PyTorch, side by side on one thread. `docs/results/performance.md` has the method."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from statistics import median

import numpy as np
import torch
from plain import PaddedBatch, PlainNMS, padded, stock_gru, two_gru_loop, with_nodes
from torch import Tensor, nn

from nms.config import EmbedParams, TrainParams
from nms.data.batches import Batch
from nms.data.generator import generate
from nms.data.problem import Problem
from nms.data.sources import PUBLIC_SETS
from nms.data.sources.cache import cache_folder
from nms.data.tables import side_by_side
from nms.data.tasks import TASKS
from nms.determinism import reproducible
from nms.models.base import TrainingData
from nms.models.embeddings.table import fit_embeddings
from nms.models.encoders.two_gru import TwoGRUEncoder
from nms.models.layers.aggregation import load_dgl
from nms.models.layers.lookup import Lookup, look_up
from nms.models.network import Memory
from nms.models.neural import NeuralModel, NeuralSettings
from nms.models.search import beam_search
from nms.models.table import ARCHITECTURES, make_model, tasks_of
from nms.training.bfloat16 import HalfProducts, has_bfloat16_cpu
from nms.training.loop import Loop
from nms.training.optimiser import Optimiser, Schedule

PROBLEMS, SEARCHED, BATCHES, BATCH_SIZE, ROUNDS = 2000, 300, 10, 32, 7
CPU = torch.device("cpu")

Work = Callable[[], object]


def sample() -> tuple[str, list[Problem]]:
    """Conic10K's training problems if a study has downloaded them, or else generated ones."""
    if not (cache_folder() / "conic10k" / "dataset_easy").is_dir():
        return "generated", generate(PROBLEMS)
    return "Conic10K", [each for each in PUBLIC_SETS["conic10k"]().problems if each.part == "train"][:PROBLEMS]


def race(*works: Work) -> list[float]:
    """Each work's median seconds. They take turns, so that a busy machine slows all alike."""
    seconds: list[list[float]] = [[] for _ in works]
    for _ in range(1 + ROUNDS):
        for work, times in zip(works, seconds, strict=True):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
    return [median(times[1:]) for times in seconds]  # The first round compiles and warms up.


def untrained(name: str, data: TrainingData, **block: int) -> tuple[NeuralModel, list[np.ndarray]]:
    model = make_model(name, block)
    assert isinstance(model, NeuralModel)
    model.prepare(data, init_std=None)
    return model, model.examples(data.train).shuffled(BATCH_SIZE, np.random.default_rng(0))[:BATCHES]


def batches_of(model: NeuralModel, rows: list[np.ndarray], data: TrainingData) -> list[Batch]:
    examples = model.examples(data.train)
    return [examples.batch(each, CPU) for each in rows]


def encoders(data: TrainingData) -> list[float]:
    """Forward and backward, from word ids and node vectors to each problem's state: tuned, a loop, one stock GRU."""
    model, rows = untrained("nms", data)
    encoder, embedding, gru = model.network.encoder, model.embedding, nn.GRU(100, 50, batch_first=True)
    assert isinstance(encoder, TwoGRUEncoder)
    cells = nn.ModuleList([encoder.word_cell, encoder.formula_cell])
    cases = [
        (batch, padded(batch), torch.randn(int(batch.is_formula.sum()), 100, requires_grad=True))
        for batch in batches_of(model, rows, data)
    ]

    def tuned(batch: Batch, _: PaddedBatch, nodes: Tensor) -> Tensor:
        words = look_up(embedding, batch.problems.ids[~batch.is_formula])
        return encoder.read(batch, words, Lookup(nodes, torch.arange(len(nodes)))).summary

    def loop(_: Batch, batch: PaddedBatch, nodes: Tensor) -> Tensor:
        return two_gru_loop(
            encoder.word_cell, encoder.formula_cell, with_nodes(embedding(batch.ids), nodes, batch), batch
        )

    def stock(_: Batch, batch: PaddedBatch, nodes: Tensor) -> Tensor:
        return stock_gru(gru, with_nodes(embedding(batch.ids), nodes, batch), batch)

    def passes(encode: Callable[..., Tensor], module: nn.Module) -> Work:
        weights = [embedding.weight, *module.parameters()]
        return lambda: [torch.autograd.grad(encode(*case).sum(), [*weights, case[-1]]) for case in cases]

    torch.testing.assert_close(tuned(*cases[0]), loop(*cases[0]))
    return race(passes(tuned, cells), passes(loop, cells), passes(stock, gru))


def training_steps(name: str, data: TrainingData, bfloat16: bool = False, **block: int) -> Work:
    """Whole steps as the training loop takes them, batching included."""
    model, rows = untrained(name, data, **block)
    examples, optimiser = model.examples(data.train), Optimiser(model.network, Schedule(0.001), 5.0)

    def steps() -> None:
        for each in rows:
            batch = examples.batch(each, CPU)
            with HalfProducts() if bfloat16 else nullcontext():
                loss = model.network.loss(batch)
            optimiser.step(loss / len(each))

    return steps


def plain_training_steps(data: TrainingData) -> Work:
    model, rows = untrained("nms", data)
    batches = [padded(batch) for batch in batches_of(model, rows, data)]
    network = PlainNMS(len(model.inputs), len(model.outputs))
    optimiser = torch.optim.Adam(network.parameters(), 0.001)

    def steps() -> None:
        for batch in batches:
            optimiser.zero_grad()
            network(batch).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            optimiser.step()

    return steps


def searches(data: TrainingData) -> list[float]:
    """Beam search alone, by a briefly trained NMS, over all problems at once and over one at a time."""
    model, _ = untrained("nms", data)
    model.fit(data, Loop(TrainParams(epochs=5, learning_rate=0.01, init_std=None, device="cpu"), seed=0))
    network, rows = model.network.eval(), np.arange(SEARCHED)

    def search(memories: list[Memory]) -> list[list[int]]:
        return [ids for memory in memories for ids, _ in beam_search(network.decoder, memory, 3, model.longest_answer)]

    with torch.inference_mode():
        together, *apart = (network.encoder(batch) for batch in batches_of(model, [rows, *rows[:, None]], data))
        return race(lambda: search([together]), lambda: search(apart))


def measure(data: TrainingData) -> dict[str, tuple[float, float]]:
    """Name -> the tuned and the plain seconds."""
    tuned, loop, gru = encoders(data)
    pairs = {"encoder_vs_loop": (tuned / BATCHES, loop / BATCHES), "encoder_vs_gru": (tuned / BATCHES, gru / BATCHES)}
    if load_dgl():
        tuned, plain = race(training_steps("nms", data), plain_training_steps(data))
        pairs["step_vs_plain"] = tuned / BATCHES, plain / BATCHES
    else:
        print("Leaving out step_vs_plain, whose baseline needs DGL.", file=sys.stderr)
    if has_bfloat16_cpu():
        wide = (training_steps("transformer", data, each, width=160, feedforward_size=384) for each in (True, False))
        tuned, plain = race(*wide)
        pairs["bfloat16_vs_full"] = tuned / BATCHES, plain / BATCHES
    together, apart = searches(data)
    return pairs | {"beam_vs_single": (together, apart)}


def print_steps(data: TrainingData) -> None:
    names = [name for name in ARCHITECTURES if tasks_of(name) == ["formula"]]
    names = [name for name in names if isinstance(make_model(name, {}).settings, NeuralSettings)]
    seconds = dict(zip(names, race(*(training_steps(name, data) for name in names)), strict=True))
    print(f"\n{'training step':16} {'ms':>9} {'of nms':>9}")
    for name in names:
        print(f"{name:16} {1000 * seconds[name] / BATCHES:9.1f} {seconds[name] / seconds['nms']:8.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print {name: ratio} and nothing else")
    arguments = parser.parse_args()

    source, problems = sample()
    task = TASKS["formula"]
    table = side_by_side(task.parse(problems), task.graph([problem.text for problem in problems]))
    vectors = dict(fit_embeddings(table, EmbedParams(epochs=1)))
    data = TrainingData(table, table[:100], vectors, task)
    with reproducible(seed=0, threads=1):
        pairs = measure(data)
        if arguments.json:
            print(json.dumps({name: round(plain / tuned, 2) for name, (tuned, plain) in pairs.items()}))
            return
        print(f"{source:16} {'tuned ms':>9} {'plain ms':>9} {'ratio':>7}")
        for name, (tuned, plain) in pairs.items():
            print(f"{name:16} {1000 * tuned:9.1f} {1000 * plain:9.1f} {plain / tuned:6.1f}x")
        print_steps(data)


if __name__ == "__main__":
    main()
