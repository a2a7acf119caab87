"""The encoder of NMS: a GRU for words and a GRU for formula tokens, sharing one state (equation 3)."""

import torch
from torch import nn

from nms.data.batches import Batch
from nms.models.encoders.gru import GRULayer
from nms.models.encoders.recurrent import UpperLayers
from nms.models.layers.dropout import Dropout
from nms.models.layers.fgn import FormulaGraphNetwork
from nms.models.layers.gru_scan import gru_scan
from nms.models.layers.lookup import Lookup, look_up
from nms.models.network import Memory


class TwoGRUEncoder(nn.Module):
    """Without a graph network, formula tokens are embedded as words are."""

    def __init__(
        self,
        embedding: nn.Embedding,
        graph_network: FormulaGraphNetwork | None,
        size: int,
        dropout: float,
        layers: int = 1,
    ) -> None:
        super().__init__()
        self.embedding = embedding
        self.graph_network = graph_network
        self.dropout = Dropout(dropout)
        self.word_cell = nn.GRUCell(embedding.embedding_dim, size)
        self.formula_cell = nn.GRUCell(graph_network.out_size if graph_network else embedding.embedding_dim, size)
        self.upper = UpperLayers((GRULayer(size, size) for _ in range(1, layers)), dropout)

    def forward(self, batch: Batch) -> Memory:
        words, formulas = batch.problems.ids[~batch.is_formula], batch.problems.ids[batch.is_formula]
        if self.graph_network:
            formula_vectors = Lookup.of(self.dropout(self.graph_network(batch.graph, formulas, self.embedding)))
        else:
            formula_vectors = look_up(self.embedding, formulas, self.dropout)
        return self.upper(self.read(batch, look_up(self.embedding, words, self.dropout), formula_vectors))

    def read(self, batch: Batch, words: Lookup, formulas: Lookup) -> Memory:
        """The paper's sentence module, on the vectors of the batch's words and of its formula tokens."""
        rows = torch.empty_like(batch.problems.ids)
        rows.masked_scatter_(~batch.is_formula, words.rows)
        rows.masked_scatter_(batch.is_formula, len(words.vectors) + formulas.rows)
        states = gru_scan([self.word_cell, self.formula_cell], [words.vectors, formulas.vectors], rows, batch.problems)
        return Memory(batch.problems.last(states), states, batch.problems)
