"""The formula graph network, FGN (equations 1 and 2 of the paper)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import torch
from torch import Tensor, nn

from nms.data.batches import GraphBatch
from nms.models.layers.aggregation import weighted_sum
from nms.tex.graph import ATTRIBUTES, RELATIONS, ROLES


@dataclass(frozen=True)
class Neighbourhoods:
    """Who hears whom. `row_of` lets nodes with equal states share one row of them."""

    sender: Tensor  # (edges,)
    receiver: Tensor  # (edges,)
    relation: Tensor  # (edges,)
    weight: Tensor  # (edges,): 1 / |N_i^r|
    row_of: Tensor  # (nodes,)

    @classmethod
    def of(cls, graph: GraphBatch, relations: Sequence[str] = RELATIONS) -> Self:
        sender, receiver, relation = graph.sender, graph.receiver, graph.relation
        if set(relations) != set(RELATIONS):
            kept = torch.tensor([name in relations for name in RELATIONS], device=relation.device)[relation]
            sender, receiver, relation = sender[kept], receiver[kept], relation[kept]
        neighbourhood = receiver * len(RELATIONS) + relation
        weight = 1 / torch.bincount(neighbourhood)[neighbourhood]
        return cls(sender, receiver, relation, weight, torch.arange(len(graph.role), device=relation.device))

    def sent(self, messages: Tensor) -> tuple[Tensor, Tensor]:
        """(rows, relations * size) -> (rows * relations, size), and the one of those that each edge carries"""
        messages = messages.view(len(messages) * len(RELATIONS), messages.shape[1] // len(RELATIONS))
        return messages, self.row_of[self.sender] * len(RELATIONS) + self.relation

    def sum_of_relation_means(self, messages: Tensor) -> Tensor:
        """(rows, relations * size) -> (nodes, size)"""
        return weighted_sum(*self.sent(messages), self.receiver, self.weight.to(messages.dtype), len(self.row_of))


class FormulaGraphLayer(nn.Module):
    """One FGN layer: a node's own state beside its neighbours' mean per relation."""

    def __init__(self, in_size: int, out_size: int) -> None:
        super().__init__()
        self.own = nn.Linear(in_size, out_size // 2, bias=False)
        self.per_relation = nn.Linear(in_size, len(RELATIONS) * (out_size // 2), bias=False)

    def forward(self, graph: Neighbourhoods, states: Tensor) -> Tensor:
        """(rows, in_size) -> (nodes, out_size)"""
        messages = graph.sum_of_relation_means(self.per_relation(states))
        return torch.relu(torch.cat([self.own(states).index_select(0, graph.row_of), messages], dim=-1))


class FormulaGraphNetwork(nn.Module):
    def __init__(
        self,
        content_size: int,
        feature_size: int,
        layer_sizes: Sequence[int],
        relations: Sequence[str],
        layer: type[FormulaGraphLayer] = FormulaGraphLayer,
    ) -> None:
        super().__init__()
        # A lookup is the one-hot vector times a matrix.
        self.attribute = nn.Embedding(len(ATTRIBUTES), feature_size)
        self.role = nn.Embedding(len(ROLES), feature_size)
        sizes = [feature_size + content_size, *layer_sizes]
        self.layers = nn.ModuleList(layer(*pair) for pair in pairwise(sizes))
        self.relations = relations
        self.out_size = sizes[-1]

    def forward(self, graph: GraphBatch, contents: Tensor, embedding: nn.Embedding) -> Tensor:
        """The nodes' token ids, (nodes,) -> (nodes, out_size)"""
        # At layer 0 a batch has few distinct nodes, so the first and widest matmul covers only those.
        features = (contents * len(ATTRIBUTES) + graph.attribute) * len(ROLES) + graph.role
        distinct, row_of = features.unique(return_inverse=True)
        role, rest = distinct % len(ROLES), distinct // len(ROLES)
        attribute, content = rest % len(ATTRIBUTES), rest // len(ATTRIBUTES)
        states = torch.cat([self.attribute(attribute) + self.role(role), embedding(content)], dim=-1)
        if not self.layers:
            return states.index_select(0, row_of)

        neighbourhoods = Neighbourhoods.of(graph, self.relations)
        for depth, layer in enumerate(self.layers):
            states = layer(neighbourhoods if depth else replace(neighbourhoods, row_of=row_of), states)
        return states
