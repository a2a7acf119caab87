"""The paper's recurrent baselines. All read a problem as plain tokens, with its formulas as raw TeX."""

from pydantic import PositiveInt
from torch import nn

from nms.models.decoders.attention import AttentionDecoder
from nms.models.decoders.gru import GRUDecoder
from nms.models.encoders.gru import BiGRUEncoder, GRUEncoder
from nms.models.encoders.rmc import RelationalMemoryEncoder
from nms.models.network import Network
from nms.models.neural import NeuralModel, RecurrentSettings


class Seq2SeqGRU(NeuralModel):
    Settings = RecurrentSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> Network:
        size, dropout = self.settings.gru_size, self.settings.dropout
        return Network(self.encoder(embedding), GRUDecoder(answer_tokens, embedding.embedding_dim, size, dropout))

    def encoder(self, embedding: nn.Embedding) -> nn.Module:
        return GRUEncoder(embedding, self.settings.gru_size, self.settings.dropout)


class Seq2SeqBiGRU(Seq2SeqGRU):
    def encoder(self, embedding: nn.Embedding) -> nn.Module:
        return BiGRUEncoder(embedding, self.settings.gru_size, self.settings.dropout)


class RMCSettings(RecurrentSettings):
    slots: PositiveInt = 2
    heads: PositiveInt = 2
    head_size: PositiveInt = 16


class Seq2SeqRMC(Seq2SeqGRU):
    Settings = RMCSettings

    def encoder(self, embedding: nn.Embedding) -> nn.Module:
        settings = self.settings
        return RelationalMemoryEncoder(
            embedding, settings.slots, settings.heads, settings.head_size, settings.gru_size, settings.dropout
        )


class Seq2SeqAttention(NeuralModel):
    """Bahdanau et al. (2015): a bidirectional encoder, and additive attention over its states."""

    Settings = RecurrentSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> Network:
        size, dropout = self.settings.gru_size, self.settings.dropout
        return Network(
            BiGRUEncoder(embedding, size, dropout),
            AttentionDecoder(answer_tokens, embedding.embedding_dim, size, 2 * size, dropout),
        )
