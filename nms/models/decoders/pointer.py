"""A Transformer decoder that points at quantities: it reads and scores one by the encoder's state at its token."""

from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.models.decoders.transformer import DecoderLayers
from nms.models.layers.dropout import Dropout
from nms.models.layers.symbols import SymbolTable, owners_of, vectors_of
from nms.models.layers.transformer import Shape, sinusoids
from nms.models.network import Decoder, Memory, Rows


class PointerDecoder(Decoder):
    def __init__(self, symbols: int, shape: Shape, layers: int) -> None:
        super().__init__()
        self.width = shape.width
        self.symbols = SymbolTable(symbols, shape.width)
        self.input = nn.Sequential(nn.Linear(shape.width, shape.width), nn.LayerNorm(shape.width))
        self.dropout = Dropout(shape.dropout)
        self.layers = DecoderLayers(shape, layers)
        self.query = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, shape.width))

    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        (table, *context), _ = self.start(memory)
        states = self.input(vectors_of(table, inputs.owners, inputs.ids)) + sinusoids(inputs.positions, self.width)
        queries = self.query(self.layers(self.dropout(states), inputs, tuple(context)))
        return inputs.unpad(self._scores(inputs.pad(queries), table))

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        context, state = self.layers.start(memory)
        return (self.symbols(memory), *context), state

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        table = context[0]
        states, state = self.layers.step(
            self.input(vectors_of(table, owners_of(tokens, table), tokens)), context[1:], state
        )
        return self._scores(self.query(states).unflatten(0, (len(table), -1)), table).flatten(0, 1), state

    def _scores(self, queries: Tensor, table: Tensor) -> Tensor:
        """(problems, queries, width) -> (problems, queries, symbols)"""
        return queries @ table.mT * self.width**-0.5
