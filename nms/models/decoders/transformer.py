"""The Transformer's decoder. While searching, it caches the keys and values of the problem and the answer."""

import torch
from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.models.layers.dropout import Dropout
from nms.models.layers.transformer import Attention, FeedForward, Shape, sinusoids
from nms.models.network import Decoder, Memory, Rows


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.to_answer = Attention(shape)
        self.to_problem = Attention(shape)
        self.feedforward = FeedForward(shape)

    def forward(self, states: Tensor, inputs: Sequences, problem: Tensor, mask: Tensor) -> Tensor:
        """Whole answers: (tokens, width) -> (tokens, width)"""
        normed = self.to_answer.norm(states)
        answer = inputs.pad(self.to_answer.key_value(normed))
        states = states + self.to_answer(normed, inputs, answer, None, causal=True)
        return self._consult_problem(states, inputs, problem, mask)

    def step(self, states: Tensor, answer: Tensor, problem: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """One token a beam: (beams, width) -> (beams, width), and the answer's cache grown by that token."""
        normed = self.to_answer.norm(states)
        answer = torch.cat([answer, self.to_answer.key_value(normed)[:, None]], dim=1)
        states = states + self.to_answer(normed, None, answer, None)
        return self._consult_problem(states, None, problem, mask), answer

    def _consult_problem(self, states: Tensor, inputs: Sequences | None, problem: Tensor, mask: Tensor) -> Tensor:
        states = states + self.to_problem(self.to_problem.norm(states), inputs, problem, mask)
        return states + self.feedforward(states)


class DecoderLayers(nn.Module):
    """A decoder from vectors to vectors. Its methods are those of `Decoder`."""

    def __init__(self, shape: Shape, layers: int) -> None:
        super().__init__()
        self._layers = [DecoderLayer(shape) for _ in range(layers)]
        for number, layer in enumerate(self._layers):
            self.add_module(str(number), layer)

    def forward(self, states: Tensor, inputs: Sequences, context: Rows) -> Tensor:
        mask, *problems = context
        for layer, problem in zip(self._layers, problems, strict=True):
            states = layer(states, inputs, problem, mask)
        return states

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        problems = [memory.problems.pad(layer.to_problem.key_value(memory.states)) for layer in self._layers]
        return (memory.problems.mask, *problems), tuple(problem[:, :0] for problem in problems)

    def step(self, vectors: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        """Adds the position, which is the length of the cache."""
        mask, *problems = context
        states = vectors + sinusoids(torch.tensor([state[0].shape[1]], device=vectors.device), vectors.shape[1])
        answers = []
        for layer, answer, problem in zip(self._layers, state, problems, strict=True):
            states, answer = layer.step(states, answer, problem, mask)
            answers.append(answer)
        return states, tuple(answers)


class TransformerDecoder(Decoder):
    def __init__(self, tokens: int, shape: Shape, layers: int) -> None:
        super().__init__()
        self.width = shape.width
        self.embedding = nn.Sequential(nn.Embedding(tokens, shape.width), nn.LayerNorm(shape.width))
        self.dropout = Dropout(shape.dropout)
        self.layers = DecoderLayers(shape, layers)
        self.output = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, tokens))

    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        context, _ = self.start(memory)
        states = self.dropout(self.embedding(inputs.ids) + sinusoids(inputs.positions, self.width))
        return self.output(self.layers(states, inputs, context))

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        return self.layers.start(memory)

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        states, state = self.layers.step(self.embedding(tokens), context, state)
        return self.output(states), state
