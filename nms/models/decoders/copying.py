"""An attention decoder that may copy from the problem (Gu et al., 2016).

One softmax covers the vocabulary and the problem's places. A token's probability sums all the ways to write it.
The memory's `problems.ids` are answer tokens.
"""

import torch
from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.models.decoders.attention import AttentionDecoder
from nms.models.network import Memory, Rows


class CopyingDecoder(AttentionDecoder):
    def __init__(self, tokens: int, embedding_size: int, size: int, memory_size: int, dropout: float) -> None:
        super().__init__(tokens, embedding_size, size, memory_size, dropout)
        self.pointer = nn.Linear(size + memory_size, memory_size)

    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        features, problems = self.features(memory, inputs), memory.problems
        places = self._place_logits(inputs.pad(features), problems.pad(memory.states), problems.mask)
        return self._mixed(features, inputs.unpad(places), _padded_ids(problems)[inputs.owners])

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        context, state = super().start(memory)
        return (*context, _padded_ids(memory.problems)), state

    def next_logits(self, features: Tensor, context: Rows) -> Tensor:
        _, states, mask, ids = context
        places = self._place_logits(features.unflatten(0, (len(ids), -1)), states, mask)
        return self._mixed(features, places.flatten(0, 1), ids.repeat_interleave(places.shape[1], dim=0))

    def _place_logits(self, features: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        """(problems, queries, features) -> (problems, queries, places)"""
        scores = self.pointer(features) @ states.mT * states.shape[2] ** -0.5
        return scores.where(mask[:, None], -torch.inf)

    def _mixed(self, features: Tensor, places: Tensor, ids: Tensor) -> Tensor:
        """Log-probabilities, (queries, vocabulary). `ids` has the token at each of the `places`."""
        chances = torch.cat([self.output(features), places], dim=1).softmax(1)
        written, copied = chances.split([self.output.out_features, places.shape[1]], dim=1)
        return written.scatter_add(1, ids, copied).clamp(min=torch.finfo(chances.dtype).tiny).log()


def _padded_ids(problems: Sequences) -> Tensor:
    return problems.pad(problems.ids[:, None])[:, :, 0]
