"""The Neural Mathematical Solver (Huang et al., SIGIR 2020), and its variant without the graph.

- Words are read as word2vec vectors, and formula nodes as the formula graph network encodes them.
- Two GRUs, one for words and one for formula tokens, take turns on one hidden state.
- A GRU decoder starts from the last state. It has no attention.
"""

from typing import Annotated

from pydantic import Field, PositiveInt, field_validator
from torch import nn

from nms.config import Section, suggestion
from nms.models.decoders.gru import GRUDecoder
from nms.models.encoders.two_gru import TwoGRUEncoder
from nms.models.layers.fgn import FormulaGraphLayer, FormulaGraphNetwork
from nms.models.layers.graph_attention import GraphAttentionLayer
from nms.models.network import Network
from nms.models.neural import NeuralModel, RecurrentSettings
from nms.tex.graph import RELATIONS


class GraphSettings(Section):
    feature_size: PositiveInt = 100
    # Equation 2 joins two equal halves.
    layer_sizes: tuple[Annotated[int, Field(gt=0, multiple_of=2)], ...] = (150, 100)
    relations: Annotated[tuple[str, ...], Field(min_length=1)] = RELATIONS
    graph_attention: bool = False

    @field_validator("relations")
    @classmethod
    def _known_relations(cls, relations: tuple[str, ...]) -> tuple[str, ...]:
        for relation in relations:
            if relation not in RELATIONS:
                raise ValueError(f"there is no relation {relation}. {suggestion(relation, RELATIONS)}")
        return relations


class NMSSettings(GraphSettings, RecurrentSettings):
    pass


class NMSWithoutGraph(NeuralModel):
    """NMS-F: the formula GRU reads raw TeX tokens."""

    Settings = RecurrentSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> Network:
        decoder = GRUDecoder(answer_tokens, embedding.embedding_dim, self.settings.gru_size, self.settings.dropout)
        return Network(self.encoder(embedding), decoder)

    def encoder(self, embedding: nn.Embedding) -> TwoGRUEncoder:
        size, dropout, layers = self.settings.gru_size, self.settings.dropout, self.settings.encoder_layers
        return TwoGRUEncoder(embedding, self.graph_network(embedding), size, dropout, layers)

    def graph_network(self, embedding: nn.Embedding) -> FormulaGraphNetwork | None:
        return None


class NMS(NMSWithoutGraph):
    Settings = NMSSettings
    reading = "graph"
    needs_graph = True

    def graph_network(self, embedding: nn.Embedding) -> FormulaGraphNetwork:
        return graph_network(embedding, self.settings)


def graph_network(embedding: nn.Embedding, settings: GraphSettings) -> FormulaGraphNetwork:
    sizes = embedding.embedding_dim, settings.feature_size, settings.layer_sizes
    layer = GraphAttentionLayer if settings.graph_attention else FormulaGraphLayer
    return FormulaGraphNetwork(*sizes, settings.relations, layer)
