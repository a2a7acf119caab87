"""T-RNN (Wang et al., 2019).

- A sequence model writes a template: an expression whose operators are all one blank.
- The answer module has its own encoder, with self-attention. A recursive network fills the blanks from the leaves up.
"""

from dataclasses import replace

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import nll_loss

from nms.data.batches import Sequences
from nms.data.ragged import offsets_of
from nms.data.words.batches import WordBatch
from nms.data.words.symbols import FIRST_OPERATOR
from nms.models.decoders.attention import AttentionDecoder
from nms.models.decoders.well_formed import WellFormed
from nms.models.encoders.transformer import EncoderLayer
from nms.models.encoders.words import RecurrentWordEncoder, memory_of
from nms.models.layers.dropout import Dropout
from nms.models.layers.levels import levels_of
from nms.models.layers.symbols import SymbolTable, is_operator, vectors_of
from nms.models.layers.transformer import Shape
from nms.models.search import Hypothesis
from nms.models.words.base import EquationModel, RecurrentEquationSettings
from nms.models.words.network import EquationNetwork
from nms.reading.equations.arithmetic import OPERATORS


class AnswerModule(nn.Module):
    def __init__(self, encoder: RecurrentWordEncoder, symbols: int, size: int, dropout: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.attention = EncoderLayer(Shape(size, 4, size, dropout))
        self.symbols = SymbolTable(symbols, size)
        self.parent = nn.Sequential(Dropout(dropout), nn.Linear(2 * size, size), nn.Tanh())
        self.operator = nn.Linear(size, len(OPERATORS))

    def forward(self, batch: WordBatch, templates: Sequences, problem_of: Tensor) -> Tensor:
        """(template tokens, operators): log-probabilities, which mean something at the blanks."""
        memory = self.encoder(batch)
        states = self.attention(memory.states, batch.problems, batch.problems.mask)
        table = self.symbols(memory_of(batch, memory.summary, states))
        vectors = vectors_of(table, problem_of[templates.owners], templates.ids)
        levels = levels_of(templates)
        for level, below in zip(levels[-2::-1], levels[::-1], strict=False):
            children = torch.cat(vectors.index_select(0, below.nodes).chunk(2), dim=-1)
            vectors = vectors.index_copy(0, level.nodes[level.operators], self.parent(children))
        return self.operator(vectors).log_softmax(-1)


class TemplateNetwork(EquationNetwork):
    def __init__(self, encoder: nn.Module, decoder: WellFormed, label_smoothing: float, answer: AnswerModule) -> None:
        super().__init__(encoder, decoder, label_smoothing)
        self.answer = answer

    def loss(self, batch: WordBatch) -> Tensor:
        outputs, offsets = batch.answer_outputs, batch.answer_inputs.offsets
        templates, blanks = Sequences(_blanked(outputs), offsets), is_operator(outputs)
        inputs = Sequences(_blanked(batch.answer_inputs.ids), offsets)
        scores = self.answer(batch, templates, torch.arange(len(templates), device=outputs.device))
        operator_loss = nll_loss(scores[blanks], outputs[blanks] - FIRST_OPERATOR, reduction="sum")
        return super().loss(replace(batch, answer_inputs=inputs, answer_outputs=templates.ids)) + operator_loss

    def expressions(self, batch: WordBatch, beam_size: int) -> list[list[Hypothesis]]:
        found = super().expressions(batch, beam_size)
        # A problem without any number ends on operators alone, which is no template.
        flat = [(row, each) for row, own in enumerate(found) for each in own if each.ids[-1] > FIRST_OPERATOR]
        filled: list[list[Hypothesis]] = [[] for _ in found]
        if not flat:
            return filled
        new = batch.places.new_tensor
        lengths = [len(each.ids) for _, each in flat]
        templates = Sequences(
            new([token for _, each in flat for token in each.ids]), new(offsets_of(np.array(lengths)))
        )
        scores, operators = self.answer(batch, templates, new([row for row, _ in flat])).max(-1)
        blanks = is_operator(templates.ids)
        parts = zip((templates.ids + operators * blanks).split(lengths), (scores * blanks).split(lengths), strict=True)
        for (row, template), (ids, own_scores) in zip(flat, parts, strict=True):
            filled[row].append(Hypothesis(ids.tolist(), template.log_probability + own_scores.sum().item()))
        return [sorted(own, key=lambda each: -each.log_probability) for own in filled]


class TemplateSettings(RecurrentEquationSettings):
    encoder_layers: PositiveInt = 1


class TemplateRNN(EquationModel):
    Settings = TemplateSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> EquationNetwork:
        size, dropout = self.settings.gru_size, self.settings.dropout
        decoder = AttentionDecoder(answer_tokens, embedding.embedding_dim, size, size, dropout)
        return TemplateNetwork(
            self.recurrent(embedding, slots=True),
            WellFormed(decoder, answer_tokens, self.longest_answer, operators=1),
            self.settings.label_smoothing,
            AnswerModule(self.recurrent(embedding, slots=False), answer_tokens, size, dropout),
        )


def _blanked(ids: Tensor) -> Tensor:
    """The first operator's number stands for the blank."""
    return ids.masked_fill(is_operator(ids), FIRST_OPERATOR)
