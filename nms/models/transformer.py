"""The Transformer baseline (Vaswani et al., 2017).

- Layers are pre-norm, and positions are sinusoidal.
- Word2vec vectors are projected to the model's width.
- Dropout falls on the embeddings and on each sublayer's output.
"""

from typing import Self

from pydantic import NonNegativeInt, PositiveInt, model_validator
from torch import nn

from nms.models.decoders.transformer import TransformerDecoder
from nms.models.encoders.transformer import TransformerEncoder
from nms.models.layers.transformer import Shape
from nms.models.network import Network
from nms.models.neural import NetworkSettings, NeuralModel, NeuralSettings


class TransformerShape(NetworkSettings):
    width: PositiveInt = 64
    heads: PositiveInt = 4
    feedforward_size: PositiveInt = 128
    encoder_layers: PositiveInt = 2
    decoder_layers: PositiveInt = 2

    @model_validator(mode="after")
    def _heads_share_the_width(self) -> Self:
        if self.width % self.heads or self.width % 2:
            raise ValueError(f"width {self.width} must be even and a multiple of heads ({self.heads}).")
        return self

    @property
    def shape(self) -> Shape:
        return Shape(self.width, self.heads, self.feedforward_size, self.dropout)


class TransformerSettings(TransformerShape, NeuralSettings):
    warmup_steps: NonNegativeInt = 400


class Transformer(NeuralModel):
    Settings = TransformerSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> Network:
        settings = self.settings
        return Network(
            TransformerEncoder(embedding, settings.shape, settings.encoder_layers),
            TransformerDecoder(answer_tokens, settings.shape, settings.decoder_layers),
        )
