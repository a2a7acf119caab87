"""An encoder of recurrent layers. A layer maps the tokens' vectors, and the problems that they form, to a `Memory`."""

import re
from collections.abc import Iterable
from typing import Any

from torch import Tensor, nn

from nms.data.batches import Batch
from nms.models.layers.dropout import Dropout
from nms.models.layers.lookup import Lookup, look_up
from nms.models.network import Memory


class RecurrentEncoder(nn.Module):
    def __init__(self, embedding: nn.Embedding, first: nn.Module, upper: Iterable[nn.Module], dropout: float) -> None:
        super().__init__()
        self.embedding = embedding
        self.dropout = Dropout(dropout)
        self.first = first
        self.upper = UpperLayers(upper, dropout)
        self.register_load_state_dict_pre_hook(_migrate)

    def forward(self, batch: Batch) -> Memory:
        tokens = look_up(self.embedding, batch.problems.ids, self.dropout)
        return self.upper(self.first(tokens, batch.problems))


class UpperLayers(nn.Module):
    """Each reads the states below it, and adds to them and to the summary."""

    def __init__(self, layers: Iterable[nn.Module], dropout: float) -> None:
        super().__init__()
        self.layers = nn.ModuleList(layers)
        self.dropout = Dropout(dropout)

    def forward(self, memory: Memory) -> Memory:
        for layer in self.layers:
            above = layer(Lookup.of(self.dropout(memory.states)), memory.problems)
            memory = Memory(memory.summary + above.summary, memory.states + above.states, memory.problems)
        return memory


def _migrate(_: nn.Module, weights: dict[str, Tensor], prefix: str, *__: Any) -> None:
    """In the first release, the only layer's weights were the encoder's own."""
    own = re.compile(rf"^{re.escape(prefix)}(?!embedding|first|upper)")
    for name in list(weights):
        weights[own.sub(f"{prefix}first.", name)] = weights.pop(name)
