"""The paper's decoder: a GRU that starts from the problem's embedding, then a softmax."""

from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.models.layers.dropout import Dropout
from nms.models.layers.gru_scan import gru_scan
from nms.models.layers.lookup import look_up
from nms.models.network import Decoder, Memory, Rows


class GRUDecoder(Decoder):
    def __init__(self, tokens: int, embedding_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tokens, embedding_size)
        self.dropout = Dropout(dropout)
        self.cell = nn.GRUCell(embedding_size, size)
        self.output = nn.Linear(size, tokens)

    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        vectors, rows = look_up(self.embedding, inputs.ids, self.dropout)
        states = gru_scan([self.cell], [vectors], rows, inputs, initial=memory.summary)
        return self.output(self.dropout(states))

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        return (), (memory.summary,)

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        hidden = self.cell(self.embedding(tokens), state[0])
        return self.output(hidden), (hidden,)
