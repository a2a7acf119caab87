"""An FGN layer in which a node chooses whom to hear, as in GATv2 (Brody et al., 2022)."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from nms.models.layers.fgn import FormulaGraphLayer, Neighbourhoods
from nms.tex.graph import RELATIONS


class GraphAttentionLayer(FormulaGraphLayer):
    """Attention shares FGN's total weight out among all of a node's neighbours. With equal scores it is FGN."""

    def __init__(self, in_size: int, out_size: int) -> None:
        super().__init__(in_size, out_size)
        self.score = nn.Parameter(torch.zeros(len(RELATIONS), out_size // 2))

    def forward(self, graph: Neighbourhoods, states: Tensor) -> Tensor:
        """(rows, in_size) -> (nodes, out_size)"""
        own, messages = self.own(states).index_select(0, graph.row_of), self.per_relation(states)
        sent, carried = graph.sent(messages)
        pairs = leaky_relu(own.index_select(0, graph.receiver) + sent.index_select(0, carried), 0.2)
        scores = (pairs @ self.score.T).gather(1, graph.relation[:, None])[:, 0]
        attended = replace(graph, weight=_shared_out(graph, scores))
        return torch.relu(torch.cat([own, attended.sum_of_relation_means(messages)], dim=-1))


def _shared_out(graph: Neighbourhoods, scores: Tensor) -> Tensor:
    """(edges,): a softmax over each node's edges, with FGN's weights as its prior and their sum as its total."""

    def per_node(values: Tensor, reduction: str) -> Tensor:
        reduced = values.new_zeros(len(graph.row_of)).scatter_reduce(
            0, graph.receiver, values, reduction, include_self=False
        )
        return reduced.index_select(0, graph.receiver)

    weights = graph.weight * (scores - per_node(scores.detach(), "amax")).exp()
    return weights / per_node(weights, "sum") * per_node(graph.weight, "sum")
