"""The Transformer's encoder. Only attention sees padding: all else runs on the flat tokens."""

from torch import Tensor, nn

from nms.data.batches import Batch, Sequences
from nms.models.layers.dropout import Dropout
from nms.models.layers.lookup import look_up
from nms.models.layers.transformer import Attention, FeedForward, Shape, sinusoids
from nms.models.network import Memory


class EncoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.attention = Attention(shape)
        self.feedforward = FeedForward(shape)

    def forward(self, states: Tensor, problems: Sequences, mask: Tensor) -> Tensor:
        """(tokens, width) -> (tokens, width)"""
        normed = self.attention.norm(states)
        keys_values = problems.pad(self.attention.key_value(normed))
        states = states + self.attention(normed, problems, keys_values, mask)
        return states + self.feedforward(states)


class TransformerEncoder(nn.Module):
    """Its summary is the mean of a problem's token states."""

    def __init__(self, embedding: nn.Embedding, shape: Shape, layers: int) -> None:
        super().__init__()
        self.width = shape.width
        self.embedding = embedding
        # The norm keeps tokens as loud as positions, however small the weights start.
        self.input = nn.Sequential(nn.Linear(embedding.embedding_dim, shape.width), nn.LayerNorm(shape.width))
        self.dropout = Dropout(shape.dropout)
        self.layers = nn.ModuleList(EncoderLayer(shape) for _ in range(layers))
        self.norm = nn.LayerNorm(shape.width)

    def forward(self, batch: Batch) -> Memory:
        problems = batch.problems
        vectors, rows = look_up(self.embedding, problems.ids)
        states = self.dropout(self.input(vectors).index_select(0, rows) + sinusoids(problems.positions, self.width))
        for layer in self.layers:
            states = layer(states, problems, problems.mask)
        states = self.norm(states)
        return Memory(problems.mean(states), states, problems)
