"""The rivals that write an expression as a sequence, naming its quantities by their slots."""

from torch import nn

from nms.models.decoders.attention import AttentionDecoder
from nms.models.decoders.gru import GRUDecoder
from nms.models.encoders.group_attention import GroupAttentionEncoder
from nms.models.words.base import EquationModel, RecurrentEquationSettings
from nms.models.words.network import EquationNetwork


class DeepNeuralSolver(EquationModel):
    """DNS (Wang et al., 2017): a one-way encoder and a decoder without attention, held to rules of form."""

    Settings = RecurrentEquationSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> EquationNetwork:
        size, dropout = self.settings.gru_size, self.settings.dropout
        return self.join(
            self.recurrent(embedding, slots=True, directions=1),
            GRUDecoder(answer_tokens, embedding.embedding_dim, size, dropout),
        )


class GroupAttention(EquationModel):
    """Li et al. (2019): group attention in the encoder, and a recurrent decoder that attends to it."""

    Settings = RecurrentEquationSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> EquationNetwork:
        size, dropout = self.settings.gru_size, self.settings.dropout
        return self.join(
            GroupAttentionEncoder(self.recurrent(embedding, slots=True), size, dropout),
            AttentionDecoder(answer_tokens, embedding.embedding_dim, size, size, dropout),
        )
