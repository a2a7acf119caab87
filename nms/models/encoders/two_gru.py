"""The encoder of NMS: a GRU for words and a GRU for formula tokens, sharing one state (equation 3)."""

import torch
from torch import nn

from nms.data.batches import Batch
from nms.models.layers.dropout import Dropout
from nms.models.layers.fgn import FormulaGraphNetwork
from nms.models.layers.gru_scan import gru_scan
from nms.models.network import Memory


class TwoGRUEncoder(nn.Module):
    """Without a graph network, formula tokens are embedded as words are."""

    def __init__(
        self, embedding: nn.Embedding, graph_network: FormulaGraphNetwork | None, size: int, dropout: float
    ) -> None:
        super().__init__()
        self.embedding = embedding
        self.graph_network = graph_network
        self.dropout = Dropout(dropout)
        self.word_cell = nn.GRUCell(embedding.embedding_dim, size)
        self.formula_cell = nn.GRUCell(
            graph_network.out_size if graph_network else embedding.embedding_dim, size
        )

    def forward(self, batch: Batch) -> Memory:
        problems, is_formula = batch.problems, batch.is_formula
        words = self.embedding(problems.ids[~is_formula])
        if self.graph_network:
            formulas = self.graph_network(batch.graph, problems.ids[is_formula], self.embedding)
        else:
            formulas = self.embedding(problems.ids[is_formula])

        order = torch.where(is_formula, len(words) + is_formula.cumsum(0), (~is_formula).cumsum(0)) - 1
        cells, inputs = [self.word_cell, self.formula_cell], [self.dropout(words), self.dropout(formulas)]
        states = gru_scan(cells, inputs, problems, order=order)
        return Memory(problems.last(states), states, problems)
