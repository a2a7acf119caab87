"""An encoder joined to a decoder."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from nms.data.batches import Batch, Sequences

# Tensors whose first dimension is the batch, so that beam search can reorder them without knowing them.
Rows = tuple[Tensor, ...]


class Quantities(NamedTuple):
    states: Tensor  # (problems, most quantities, size)
    counts: Tensor  # (problems,)


class Memory(NamedTuple):
    """What an encoder made of a batch of problems."""

    summary: Tensor  # (problems, size): the paper's s_p
    states: Tensor  # (tokens, size)
    problems: Sequences
    quantities: Quantities = Quantities(torch.empty(0), torch.empty(0))  # of word problems


class Decoder(nn.Module):
    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        """Teacher forcing: the logits after each input token, (tokens, vocabulary)."""
        raise NotImplementedError

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        """What stays fixed while an answer is written, and the state before its first token."""
        raise NotImplementedError

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        """The logits after one more token, (beams, vocabulary), and the new state.

        `context` has a row for each problem, and `tokens` and `state` one for each of its beams in turn.
        """
        raise NotImplementedError


class Network(nn.Module):
    def __init__(self, encoder: nn.Module, decoder: Decoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.decoder = decoder

    def forward(self, batch: Batch) -> Tensor:
        """The logits for `batch.answer_outputs`, (answer tokens, vocabulary)."""
        return self.decoder(self.encoder(batch), batch.answer_inputs)

    def loss(self, batch: Any) -> Tensor:
        """Equation 4, summed over a batch of the kind that the network reads."""
        return cross_entropy(self(batch), batch.answer_outputs, reduction="sum")
