"""The paper's recurrent baselines. All read a problem as plain tokens, with its formulas as raw TeX."""

from pydantic import PositiveInt
from torch import nn

from nms.models.decoders.attention import AttentionDecoder
from nms.models.decoders.gru import GRUDecoder
from nms.models.encoders.gru import BiGRULayer, GRULayer
from nms.models.encoders.recurrent import RecurrentEncoder
from nms.models.encoders.rmc import RelationalMemoryLayer
from nms.models.network import Decoder, Network
from nms.models.neural import NeuralModel, RecurrentSettings

Layer = GRULayer | BiGRULayer | RelationalMemoryLayer


class Seq2SeqGRU(NeuralModel):
    Settings = RecurrentSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> Network:
        first = self.layer(embedding.embedding_dim)
        upper = [self.layer(first.state_size) for _ in range(1, self.settings.encoder_layers)]
        encoder = RecurrentEncoder(embedding, first, upper, self.settings.dropout)
        return Network(encoder, self.decoder(answer_tokens, embedding.embedding_dim))

    def layer(self, in_size: int) -> Layer:
        return GRULayer(in_size, self.settings.gru_size)

    def decoder(self, tokens: int, embedding_size: int) -> Decoder:
        return GRUDecoder(tokens, embedding_size, self.settings.gru_size, self.settings.dropout)


class Seq2SeqBiGRU(Seq2SeqGRU):
    def layer(self, in_size: int) -> Layer:
        return BiGRULayer(in_size, self.settings.gru_size)


class RMCSettings(RecurrentSettings):
    slots: PositiveInt = 2
    heads: PositiveInt = 2
    head_size: PositiveInt = 16


class Seq2SeqRMC(Seq2SeqGRU):
    Settings = RMCSettings

    def layer(self, in_size: int) -> Layer:
        settings = self.settings
        return RelationalMemoryLayer(in_size, settings.slots, settings.heads, settings.head_size, settings.gru_size)


class Seq2SeqAttention(Seq2SeqBiGRU):
    """Bahdanau et al. (2015): a bidirectional encoder, and additive attention over its states."""

    def decoder(self, tokens: int, embedding_size: int) -> Decoder:
        size = self.settings.gru_size
        return AttentionDecoder(tokens, embedding_size, size, 2 * size, self.settings.dropout)
