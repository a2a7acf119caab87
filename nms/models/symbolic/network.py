"""The NMS encoder under two heads: one chooses a program, and one writes the answer itself."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from nms.data.batches import Batch
from nms.data.programs.batches import ProgramBatch
from nms.data.vocabulary import UNKNOWN
from nms.models.encoders.two_gru import TwoGRUEncoder
from nms.models.layers.dropout import Dropout
from nms.models.layers.gru_scan import gru_scan
from nms.models.network import Decoder, Memory, Network
from nms.models.symbolic.chooser import Chooser

REFUSAL_WEIGHT = 0.25


class TwoWayEncoder(nn.Module):
    """The paper's encoder, and a GRU that runs back over its states, so that a given knows what follows it."""

    def __init__(self, forwards: TwoGRUEncoder, dropout: float, word_dropout: float) -> None:
        super().__init__()
        size = forwards.word_cell.hidden_size
        self.forwards, self.word_dropout = forwards, word_dropout
        self.backwards = nn.GRUCell(size, size)
        self.norm = nn.LayerNorm(size)
        self.dropout = Dropout(dropout)

    def forward(self, batch: Batch) -> Memory:
        problems = batch.problems
        if self.training:
            hidden = (torch.rand_like(problems.ids, dtype=torch.float) < self.word_dropout) & ~batch.is_formula
            batch = replace(batch, problems=replace(problems, ids=problems.ids.masked_fill(hidden, UNKNOWN)))
        states = self.forwards(batch).states
        mirrored = gru_scan([self.backwards], [self.dropout(states)], problems.mirrored, problems)
        states = self.dropout(self.norm(states + mirrored.index_select(0, problems.mirrored)))
        return Memory(problems.mean(states), states, problems)


class SymbolicNetwork(Network):
    def __init__(self, encoder: TwoWayEncoder, decoder: Decoder, chooser: Chooser, decoder_weight: float) -> None:
        super().__init__(encoder, decoder)
        self.chooser, self.decoder_weight = chooser, decoder_weight

    def loss(self, batch: ProgramBatch) -> Tensor:
        memory = self.encoder(batch)
        writing = cross_entropy(self.decoder(memory, batch.answer_inputs), batch.answer_outputs, reduction="sum")
        log_probabilities = self.chooser(memory.states, batch)
        choosing = marginal_loss(log_probabilities, batch) + REFUSAL_WEIGHT * refusal_loss(log_probabilities, batch)
        return choosing + self.decoder_weight * writing


def marginal_loss(log_probabilities: Tensor, batch: ProgramBatch) -> Tensor:
    """-log P(answer), summed over problems. Any right program explains an answer, and so does a lucky guess.

    So a hit on a common answer, such as 2, teaches less than a hit on a rare one.
    """
    hits = batch.candidates.pad(batch.hits[:, None])[:, :, 0]
    return -(log_probabilities + hits.log()).logsumexp(-1).sum()


def refusal_loss(log_probabilities: Tensor, batch: ProgramBatch) -> Tensor:
    """-log P(no program), had the right programs not been found.

    Without it, a bank in which every problem has a program would teach that the best of any is right.
    """
    is_right = batch.candidates.pad(batch.hits[:, None])[:, :, 0] > 0
    is_right[:, 0] = False
    refusals = log_probabilities.masked_fill(is_right, -torch.inf).log_softmax(-1)[:, 0]
    return -refusals[is_right.any(-1)].sum()
