"""What the word-problem rows share: symbols, constrained search, and validation by the answer."""

from abc import abstractmethod
from typing import Annotated, Literal

import numpy as np
import pyarrow as pa
import torch
from pydantic import Field, NonNegativeInt, PositiveInt
from torch import nn

from nms.data.tables import values_of
from nms.data.tasks import TASKS
from nms.data.vocabulary import Vocabulary
from nms.data.words.batches import WordExamples
from nms.data.words.symbols import fit_symbols
from nms.errors import NMSError
from nms.models.base import Prediction, TrainingData, Validate
from nms.models.decoders.well_formed import WellFormed
from nms.models.embeddings.vectors import TokenVectors
from nms.models.encoders.words import RecurrentWordEncoder, WordInput
from nms.models.network import Decoder
from nms.models.neural import INFERENCE_TOKENS, VALIDATION_TOKENS, NetworkSettings, NeuralModel, Rate
from nms.models.words.network import EquationNetwork
from nms.stage import say


class EquationSettings(NetworkSettings):
    embeddings: Literal["dependency", "word2vec", "random"] = "word2vec"
    word_dropout: Rate = 0.1
    label_smoothing: Rate = 0.1
    max_constants: NonNegativeInt = 16
    beam_size: PositiveInt = 5
    warmup_steps: NonNegativeInt = 100


class RecurrentEquationSettings(EquationSettings):
    gru_size: Annotated[int, Field(gt=0, multiple_of=8)] = 128
    encoder_layers: PositiveInt = 2
    dropout: Rate = 0.3


class EquationModel(NeuralModel):
    tasks = ("word",)
    network: EquationNetwork

    @abstractmethod
    def build(self, embedding: nn.Embedding, answer_tokens: int) -> EquationNetwork: ...

    def join(self, encoder: nn.Module, decoder: Decoder) -> EquationNetwork:
        constrained = WellFormed(decoder, len(self.outputs), self.longest_answer)
        return EquationNetwork(encoder, constrained, self.settings.label_smoothing)

    def recurrent(self, embedding: nn.Embedding, *, slots: bool, directions: int = 2) -> RecurrentWordEncoder:
        settings = self.settings
        words = WordInput(embedding, settings.word_dropout, slots)
        return RecurrentWordEncoder(words, settings.gru_size, settings.encoder_layers, settings.dropout, directions)

    def pretrained(self, data: TrainingData) -> TokenVectors:
        """All kinds are brought to one scale, so that they differ in content alone."""
        return data.vectors[self.settings.embeddings].standardised()

    def fit_outputs(self, train: pa.Table) -> Vocabulary:
        return fit_symbols(train["target"], self.settings.max_constants)

    def learnable(self, train: pa.Table) -> pa.Table:
        usable = self._writable(train)
        if not len(usable):
            raise NMSError("No training problem has an equation that a model could write. Check the equation column.")
        if left_out := len(train) - len(usable):
            say(f"{left_out:,} of {len(train):,} training problems have no usable equation, or a rare constant.")
        return usable

    def examples(self, problems: pa.Table) -> WordExamples:
        return WordExamples(problems, self.inputs, self.outputs)

    def validator(self, valid: pa.Table) -> Validate:
        """The loss on the equations that can be written, and the answer accuracy on all problems."""
        task, examples, rows = TASKS["word"], self.examples(valid), valid.select(["answer", "quantities"]).to_pylist()
        writable = self._writable(valid)
        with_targets = self.examples(writable) if len(writable) else None

        def validate() -> tuple[float, float]:
            outputs = (prediction.tokens for prediction in self._search(examples, valid))
            right = sum(
                task.is_exact(row["answer"], task.answer(row, each).text)
                for row, each in zip(rows, outputs, strict=True)
            )
            return self._mean_loss(with_targets) if with_targets else 0.0, 100 * right / len(rows)

        return validate

    def predict(self, problems: pa.Table) -> list[Prediction]:
        return self._search(self.examples(problems), problems)

    @torch.inference_mode()
    def _search(self, examples: WordExamples, problems: pa.Table) -> list[Prediction]:
        """An expression without a value, such as a division by zero, gives way to the next."""
        self.network.eval()
        beam_size = self.settings.beam_size
        task, problem_rows = TASKS["word"], problems.select(["quantities"]).to_pylist()
        predictions = [Prediction([], 0.0)] * len(problems)
        for rows in examples.by_length(INFERENCE_TOKENS // beam_size):
            found = self.network.expressions(examples.batch(rows, self.device), beam_size)
            for row, hypotheses in zip(rows, found, strict=True):
                for ids, log_probability in hypotheses:
                    if task.answer(problem_rows[row], tokens := self.outputs.decode(ids)).text:
                        predictions[row] = Prediction(tokens, float(np.exp(log_probability)))
                        break
        return predictions

    @torch.inference_mode()
    def _mean_loss(self, examples: WordExamples) -> float:
        batches = (examples.batch(rows, self.device) for rows in examples.by_length(VALIDATION_TOKENS))
        return sum(self.network.loss(batch).item() for batch in batches) / len(examples)

    def _writable(self, problems: pa.Table) -> pa.Table:
        symbols = set(self.outputs.tokens)
        return problems.filter(
            [bool(target) and symbols.issuperset(target) for target in values_of(problems["target"])]
        )
