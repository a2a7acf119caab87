"""Holds any decoder to prefix expressions over quantities that the problem has."""

import torch
from torch import Tensor
from torch.nn import functional

from nms.data.batches import Sequences
from nms.data.vocabulary import END, START
from nms.data.words.symbols import FIRST_CONSTANT, FIRST_OPERATOR
from nms.models.layers.symbols import is_operator, owners_of
from nms.models.network import Decoder, Memory, Rows
from nms.reading.equations.arithmetic import OPERATORS
from nms.reading.equations.prefix import MAX_SLOTS


class WellFormed(Decoder):
    """With `operators` below five, only the first so many may be written."""

    def __init__(self, decoder: Decoder, symbols: int, max_length: int, operators: int = len(OPERATORS)) -> None:
        super().__init__()
        self.decoder = decoder
        self.first_slot, self.max_length, self.operators = symbols - MAX_SLOTS, max_length, operators

    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        logits = self.decoder(memory, inputs)
        return logits.where(self._exists(logits, memory.quantities.counts[inputs.owners]), -torch.inf)

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        context, state = self.decoder.start(memory)
        counts = memory.quantities.counts
        return (counts, *context), (torch.zeros_like(counts), torch.full_like(counts, -1), *state)

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        counts, (wanted, length) = context[0], state[:2]  # operands still wanted, and tokens written
        logits, inner = self.decoder.step(tokens, context[1:], state[2:])
        wanted, length = wanted + torch.where(is_operator(tokens) | (tokens == START), 1, -1), length + 1

        symbols = torch.arange(logits.shape[1], device=logits.device)
        has_room = length + wanted + 2 <= self.max_length
        allowed = self._exists(logits, counts[owners_of(tokens, counts)]) & (has_room[:, None] | ~is_operator(symbols))
        ends = (wanted <= 0) | ~allowed.any(1)  # A problem may have no number to write at all.
        only_end = functional.one_hot(tokens.new_tensor(END), len(symbols)).log()
        return torch.where(ends[:, None], only_end, logits.where(allowed, -torch.inf)), (wanted, length, *inner)

    def _exists(self, logits: Tensor, counts: Tensor) -> Tensor:
        symbols = torch.arange(logits.shape[1], device=logits.device)
        is_sign = (symbols >= FIRST_OPERATOR) & (symbols < FIRST_OPERATOR + self.operators)
        return is_sign | ((symbols >= FIRST_CONSTANT) & (symbols < self.first_slot + counts[:, None]))
