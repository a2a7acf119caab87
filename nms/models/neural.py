"""What the neural rows share: vocabularies, initialisation, search and storage."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn
from torch.nn.functional import cross_entropy

from nms.config import Section
from nms.data.batches import Examples, Reading
from nms.data.vocabulary import Vocabulary
from nms.errors import NMSError
from nms.models.base import Model, Prediction, Trainer, TrainingData, Validate
from nms.models.embeddings.vectors import TokenVectors
from nms.models.network import Memory, Network
from nms.models.search import beam_search
from nms.storage import read_json, write_json

INFERENCE_TOKENS = 12_000
VALIDATION_TOKENS = 4000

Rate = Annotated[float, Field(ge=0, lt=1)]


class NetworkSettings(Section):
    dropout: Rate = 0.1
    beam_size: PositiveInt = 3
    warmup_steps: NonNegativeInt = 0


class NeuralSettings(NetworkSettings):
    """Of a model that writes its answer token by token."""

    length_penalty: NonNegativeFloat = 0.6


class RecurrentSettings(NeuralSettings):
    gru_size: PositiveInt = 50
    encoder_layers: PositiveInt = 1


class NeuralModel(Model):
    """A subclass names its settings and its reading, and builds its network."""

    has_network = True
    reading: ClassVar[Reading] = "tokens"

    @abstractmethod
    def build(self, embedding: nn.Embedding, answer_tokens: int) -> Network:
        """A network that reads through `embedding` and chooses among `answer_tokens` tokens."""

    def pretrained(self, data: TrainingData) -> TokenVectors:
        return data.vectors["word2vec-nodes" if self.reading == "graph" else "word2vec"]

    def fit_outputs(self, train: pa.Table) -> Vocabulary:
        return Vocabulary.fit(train["target"])

    def learnable(self, train: pa.Table) -> pa.Table:
        """The training problems whose targets the model can write."""
        return train

    def prepare(self, data: TrainingData, init_std: float | None) -> None:
        """Everything that `fit` does before the first step of training."""
        pretrained = self.pretrained(data)
        self.inputs = pretrained.vocabulary
        self.outputs = self.fit_outputs(data.train)
        self.longest_answer = pc.max(pc.list_value_length(data.train["target"])).as_py()
        self.make_network(pretrained.vectors.shape[1])
        if init_std is not None:
            _draw_weights(self.network, init_std)
        self.embedding.weight.data.copy_(torch.from_numpy(pretrained.vectors.copy()))

    def fit(self, data: TrainingData, trainer: Trainer) -> None:
        self.prepare(data, trainer.params.init_std)
        train = self.examples(self.learnable(data.train))
        trainer.train(self.network, train, self.validator(data.valid), self.settings.warmup_steps)

    def validator(self, valid: pa.Table) -> Validate:
        return partial(self._validate, self.examples(valid), valid["target"].to_pylist())

    @property
    def device(self) -> torch.device:
        return self.embedding.weight.device

    def examples(self, problems: pa.Table) -> Examples:
        return Examples(problems, self.reading, self.inputs, self.outputs)

    @torch.inference_mode()
    def predict(self, problems: pa.Table) -> list[Prediction]:
        """The confidence is the probability that the decoder gives its whole answer."""
        predictions: dict[int, Prediction] = {}
        for rows, memory in self._encode(problems):
            predictions |= dict(zip(rows, self._decode(memory), strict=True))
        return [predictions[row] for row in range(len(problems))]

    @torch.inference_mode()
    def embed(self, problems: pa.Table, mean: bool = False) -> np.ndarray:
        order, vectors = [], []
        for rows, memory in self._encode(problems):
            order.append(rows)
            vectors.append(memory.problems.mean(memory.states) if mean else memory.summary)
        return torch.cat(vectors).cpu().numpy()[np.argsort(np.concatenate(order))]

    def save(self, folder: Path) -> None:
        shape = {"embedding_size": self.embedding.embedding_dim, "longest_answer": self.longest_answer}
        write_json(folder / "network.json", {**shape, "inputs": self.inputs.tokens, "outputs": self.outputs.tokens})
        # Two encoders may share an embedding, and safetensors refuses tensors that share memory.
        weights = {name: _narrowed(weight).clone() for name, weight in self.network.state_dict().items()}
        (folder / "weights.safetensors").write_bytes(save(weights))

    def load(self, folder: Path) -> None:
        if isinstance(self.settings, NeuralSettings) and "length_penalty" not in self.settings.model_fields_set:
            self.settings = self.settings.model_copy(update={"length_penalty": 0})  # As the first release decoded.
        self.load_network(folder)

    def load_network(self, folder: Path, only: str = "") -> None:
        """`only` names a part to load, and leaves the rest untrained."""
        stored = read_json(folder / "network.json")
        self.inputs, self.outputs = Vocabulary(stored["inputs"]), Vocabulary(stored["outputs"])
        self.longest_answer = stored["longest_answer"]
        self.make_network(stored["embedding_size"])
        weights = folder / "weights.safetensors"
        try:
            prefix = only and f"{only}."
            own = {
                name.removeprefix(prefix): each for name, each in load_file(weights).items() if name.startswith(prefix)
            }
            self.network.get_submodule(only).load_state_dict(own)
        except (OSError, SafetensorError, RuntimeError) as error:
            raise NMSError(f"{weights} is damaged or another model's ({error}). Copy the model again.") from error

    def make_network(self, embedding_size: int) -> None:
        self.embedding = nn.Embedding(len(self.inputs), embedding_size)
        self.network = self.build(self.embedding, len(self.outputs))

    def _encode(self, problems: pa.Table) -> Iterator[tuple[np.ndarray, Memory]]:
        self.network.eval()
        examples = self.examples(problems)
        for rows in examples.by_length(INFERENCE_TOKENS):
            yield rows, self.network.encoder(examples.batch(rows, self.device))

    def _decode(self, memory: Memory) -> list[Prediction]:
        beam_size, penalty = self.settings.beam_size, self.settings.length_penalty
        found = beam_search(self.network.decoder, memory, beam_size, self.longest_answer, penalty)
        return [Prediction(self.outputs.decode(ids), float(np.exp(log_probability))) for ids, log_probability in found]

    @torch.no_grad()
    def _validate(self, examples: Examples, targets: list[list[str]]) -> tuple[float, float]:
        """The loss, and the accuracy of the decoding that answers test problems."""
        self.network.eval()
        loss, right = 0.0, 0
        for rows in examples.by_length(INFERENCE_TOKENS):
            batch = examples.batch(rows, self.device)
            memory = self.network.encoder(batch)
            logits = self.network.decoder(memory, batch.answer_inputs)
            loss += cross_entropy(logits, batch.answer_outputs, reduction="sum").item()
            if not math.isfinite(loss):  # The loop says so. No beam would end.
                break
            right += sum(found.tokens == targets[row] for row, found in zip(rows, self._decode(memory), strict=True))
        return loss / len(examples), 100 * right / len(examples)


def _narrowed(weight: torch.Tensor) -> torch.Tensor:
    """In half precision, if that loses nothing."""
    return weight.half() if weight.is_floating_point() and weight.half().float().equal(weight) else weight


def _draw_weights(network: Network, std: float) -> None:
    """The paper's N(0, 0.01). Layer norms keep their gain of one, or they would pass nothing on."""
    for module in network.modules():
        if not isinstance(module, nn.LayerNorm):
            for parameter in module.parameters(recurse=False):
                nn.init.normal_(parameter, std=std)
