"""The Transformer's encoder, for word problems. On little data it needs telling that near words matter most."""

import torch
from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.data.words.batches import WordBatch
from nms.models.encoders.transformer import EncoderLayer
from nms.models.encoders.words import WordInput, memory_of
from nms.models.layers.dropout import Dropout
from nms.models.layers.transformer import Shape, sinusoids
from nms.models.network import Memory


class WordTransformerEncoder(nn.Module):
    """With `local`, a token enters with its two neighbours, and a bias by distance takes the sinusoids' place."""

    def __init__(self, words: WordInput, shape: Shape, layers: int, local: bool) -> None:
        super().__init__()
        self.words, self.shape, self.local = words, shape, local
        input_size = words.embedding.embedding_dim * (3 if local else 1)
        self.input = nn.Sequential(nn.Linear(input_size, shape.width), nn.LayerNorm(shape.width))
        self.dropout = Dropout(shape.dropout)
        self.layers = nn.ModuleList(EncoderLayer(shape) for _ in range(layers))
        self.norm = nn.LayerNorm(shape.width)

    def forward(self, batch: WordBatch) -> Memory:
        problems, vectors = batch.problems, self.words(batch)
        if self.local:
            states, mask = self.input(with_neighbours(vectors, problems)), distance_bias(problems, self.shape.heads)
        else:
            states, mask = self.input(vectors) + sinusoids(problems.positions, self.shape.width), problems.mask
        states = self.dropout(states)
        for layer in self.layers:
            states = layer(states, problems, mask)
        states = self.norm(states)
        return memory_of(batch, problems.mean(states), states)


def with_neighbours(vectors: Tensor, problems: Sequences) -> Tensor:
    """(tokens, size) -> (tokens, 3 size): the token before, itself and the one after. Zero beyond a problem's ends."""
    has_previous = (problems.positions > 0)[:, None]
    return torch.cat([vectors.roll(1, 0) * has_previous, vectors, (vectors * has_previous).roll(-1, 0)], dim=1)


def distance_bias(problems: Sequences, heads: int) -> Tensor:
    """(problems, heads, length, length): attention falls with distance, as in ALiBi (Press et al., 2022).

    Heads come in pairs of one slope, of which one favours the words after a token and the other those before it.
    """
    place = torch.arange(problems.mask.shape[1], device=problems.mask.device)
    head = torch.arange(heads, device=place.device)[:, None, None]
    ahead = (place - place[:, None]) * (1 - 2 * (head % 2))
    slope = 0.5 * 2 ** -(8 * (head // 2) / heads)
    bias = -slope * torch.where(ahead < 0, -4 * ahead, ahead)
    return bias.where(problems.mask[:, None, None], -torch.inf)
