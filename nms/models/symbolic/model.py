"""NMS-Sym: the NMS encoder chooses among the programs that a search finds, and says how sure it is.

- It learns from answers alone, by marginal likelihood over the programs that give them.
- Where no program convinces, it falls back to its decoder or to the nearest training problem.
- Validation chooses that fallback, and calibrates every confidence.
"""

from collections import Counter, defaultdict
from dataclasses import asdict
from functools import cache
from itertools import count
from pathlib import Path
from typing import Annotated

import pyarrow as pa
import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt
from torch import nn

from nms.data.programs.batches import Guesses, ProgramExamples
from nms.data.programs.choices import NONE, UNKNOWN_FEATURE, choices_in
from nms.data.programs.columns import steps_of, with_outcomes
from nms.data.programs.search import search
from nms.data.tables import values_of
from nms.data.tasks.base import Answer, Task
from nms.models.base import Trainer, TrainingData, Validate
from nms.models.decoders.gru import GRUDecoder
from nms.models.embeddings.vectors import TokenVectors
from nms.models.encoders.two_gru import TwoGRUEncoder
from nms.models.layers.fgn import FormulaGraphNetwork
from nms.models.nearest import Nearest
from nms.models.neural import VALIDATION_TOKENS, NeuralModel, Rate, RecurrentSettings
from nms.models.nms import NMSSettings, graph_network
from nms.models.symbolic.arbiter import PROGRAM, Arbiter
from nms.models.symbolic.chooser import Chooser
from nms.models.symbolic.network import SymbolicNetwork, TwoWayEncoder, marginal_loss
from nms.models.symbolic.offers import Choice, likeliest, offers_of
from nms.programs import program_lines
from nms.storage import read_json, write_json


class SymbolicSettings(RecurrentSettings):
    gru_size: Annotated[int, Field(gt=0, multiple_of=4)] = 96
    dropout: Rate = 0.2
    word_dropout: Rate = 0.1
    decoder_weight: NonNegativeFloat = 0.1
    warmup_steps: NonNegativeInt = 50


class GraphSymbolicSettings(SymbolicSettings, NMSSettings):
    pass


class SymbolicWithoutGraph(NeuralModel):
    """The ablation: the formula GRU reads raw TeX tokens. `predict` gives the decoder's answers alone."""

    Settings = SymbolicSettings
    network: SymbolicNetwork

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> SymbolicNetwork:
        settings = self.settings
        size, dropout = settings.gru_size, settings.dropout
        forwards = TwoGRUEncoder(embedding, self.graph_network(embedding), size, dropout)
        return SymbolicNetwork(
            TwoWayEncoder(forwards, dropout, settings.word_dropout),
            GRUDecoder(answer_tokens, size, size, dropout),
            Chooser(len(self.features), size, dropout),
            settings.decoder_weight,
        )

    def graph_network(self, embedding: nn.Embedding) -> FormulaGraphNetwork | None:
        return None

    def pretrained(self, data: TrainingData) -> TokenVectors:
        return super().pretrained(data).standardised()

    def fit(self, data: TrainingData, trainer: Trainer) -> None:
        numbers: defaultdict[str, int] = defaultdict(count(2).__next__, {NONE: 0, "<unknown>": UNKNOWN_FEATURE})
        choices = choices_in(data.train, self.reading, numbers.__getitem__)
        self.features = dict(numbers)
        self.prepare(data, trainer.params.init_std)
        self.nearest = Nearest(None)
        self.nearest.fit(data, trainer)

        guesses = Counter(map(tuple, values_of(data.train["target"])))
        train = ProgramExamples(data.train, self.reading, self.inputs, self.outputs, choices, guesses)
        calibrate = self._calibrator(data.valid, guesses)
        trainer.train(self.network, train, calibrate, self.settings.warmup_steps)
        calibrate()  # The network is back at its best epoch.

    def solve(self, problems: pa.Table, task: Task) -> list[tuple[Answer, float]]:
        if "steps" not in problems.column_names:
            problems = with_outcomes(problems, search(problems["text"].to_pylist()))
        chosen, _ = self._choose(problems, self.program_examples(problems))
        offers = offers_of(chosen, self.nearest.predict(problems), self.predict(problems))
        solved, decisions = [], self.arbiter.decide(offers)
        for row, steps in enumerate(steps_of(problems)):
            source, confidence = decisions[row]
            candidates = tuple(dict.fromkeys(step.answer for step in steps if step.answer is not None))
            if source == PROGRAM and (program := chosen[row]):
                text, lines = program[0], tuple(program_lines(steps, program[1].step))
            else:
                text, lines = offer.answer if (offer := offers[source][row]) else "", ()
            solved.append((Answer(text, None, lines, source, candidates), confidence))
        return solved

    def save(self, folder: Path) -> None:
        super().save(folder)
        self.nearest.save(folder)
        write_json(folder / "programs.json", {**asdict(self.arbiter), "features": list(self.features)})

    def load(self, folder: Path) -> None:
        stored = read_json(folder / "programs.json")
        self.features = {name: number for number, name in enumerate(stored["features"])}
        self.arbiter = Arbiter(stored["weights"], stored["fallback"])
        self.nearest = Nearest(None)
        self.nearest.load(folder)
        super().load(folder)

    def program_examples(self, problems: pa.Table, guesses: Guesses | None = None) -> ProgramExamples:
        choices = choices_in(problems, self.reading, lambda name: self.features.get(name, UNKNOWN_FEATURE))
        return ProgramExamples(problems, self.reading, self.inputs, self.outputs, choices, guesses)

    def _calibrator(self, valid: pa.Table, guesses: Guesses) -> Validate:
        """Fits the arbiter to the network as it stands. The accuracy is that of right answers from all sources."""
        from nms.grading.marking import is_right  # SymPy loads slowly, and solving needs no grader.

        examples, neighbours = self.program_examples(valid, guesses), self.nearest.predict(valid)
        keys = valid.select(["answer", "text"]).to_pylist()

        @cache
        def is_right_for(row: int, answer: str) -> bool:
            return is_right(keys[row]["answer"], answer, keys[row]["text"])

        def calibrate() -> tuple[float, float]:
            chosen, loss = self._choose(valid, examples)
            offers = offers_of(chosen, neighbours, self.predict(valid))
            right = {
                source: [bool(offer and is_right_for(row, offer.answer)) for row, offer in enumerate(own)]
                for source, own in offers.items()
            }
            self.arbiter = Arbiter.fit(offers, right)
            return loss / len(valid), self.arbiter.accuracy(offers, right)

        return calibrate

    @torch.inference_mode()
    def _choose(self, problems: pa.Table, examples: ProgramExamples) -> tuple[list[tuple[str, Choice] | None], float]:
        """Each problem's computed answer and its program, and their loss if the answers are known."""
        self.network.eval()
        chosen: list[tuple[str, Choice] | None] = [None] * len(problems)
        steps, loss = problems["steps"], 0.0
        for rows in examples.by_length(VALIDATION_TOKENS):
            batch = examples.batch(rows, self.device)
            log_probabilities = self.network.chooser(self.network.encoder(batch).states, batch)
            loss += marginal_loss(log_probabilities, batch).item()
            for row, own in zip(rows, log_probabilities.double().exp().cpu().numpy(), strict=True):
                if choice := likeliest(examples.choices[row], own):
                    chosen[row] = steps[row][choice.step]["answer"].as_py(), choice
        return chosen, loss


class Symbolic(SymbolicWithoutGraph):
    Settings = GraphSymbolicSettings
    reading = "graph"
    needs_graph = True

    def graph_network(self, embedding: nn.Embedding) -> FormulaGraphNetwork:
        return graph_network(embedding, self.settings)
