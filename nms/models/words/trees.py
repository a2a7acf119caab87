"""The rivals with a goal-driven tree decoder."""

from torch import nn

from nms.models.decoders.tree import TreeDecoder
from nms.models.encoders.quantity_graphs import QuantityGraphEncoder
from nms.models.words.base import EquationModel, RecurrentEquationSettings
from nms.models.words.network import EquationNetwork


class GoalDrivenTree(EquationModel):
    """GTS (Xie and Sun, 2019)."""

    Settings = RecurrentEquationSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> EquationNetwork:
        decoder = TreeDecoder(answer_tokens, self.settings.gru_size, self.settings.dropout)
        return self.join(self.encoder(embedding), decoder)

    def encoder(self, embedding: nn.Embedding) -> nn.Module:
        return self.recurrent(embedding, slots=False)


class GraphToTree(GoalDrivenTree):
    """Graph2Tree (Zhang et al., 2020). Its cells come from dependency parses, when it solves too."""

    needs_graph = True

    def encoder(self, embedding: nn.Embedding) -> nn.Module:
        recurrent = self.recurrent(embedding, slots=False)
        return QuantityGraphEncoder(recurrent, self.settings.gru_size, self.settings.dropout)
