"""NMS as one would first write it, with stock PyTorch and DGL: the baselines of `speed.py`.

They get the same length-bucketed batches as the tuned code, already padded, and their graphs already built.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from nms.data.batches import Batch
from nms.models.layers.aggregation import load_dgl
from nms.tex.graph import ATTRIBUTES, RELATIONS, ROLES

IGNORED = -100


@dataclass
class PaddedBatch:
    ids: Tensor  # (problems, longest)
    mask: Tensor
    is_formula: Tensor
    attribute: Tensor  # (nodes,)
    role: Tensor
    graph: Any
    answer_inputs: Tensor  # (problems, longest answer)
    answer_outputs: Tensor


def padded(batch: Batch) -> PaddedBatch:
    problems, answers, graph, dgl = batch.problems, batch.answer_inputs, batch.graph, load_dgl()
    assert graph is not None
    edges = {
        ("node", name, "node"): (graph.sender[graph.relation == index], graph.receiver[graph.relation == index])
        for index, name in enumerate(RELATIONS)
    }
    return PaddedBatch(
        ids=problems.pad(problems.ids[:, None])[:, :, 0],
        mask=problems.mask,
        is_formula=problems.pad(batch.is_formula[:, None])[:, :, 0],
        attribute=graph.attribute,
        role=graph.role,
        graph=dgl.heterograph(edges, {"node": len(graph.role)}) if dgl else None,
        answer_inputs=answers.pad(answers.ids[:, None])[:, :, 0],
        answer_outputs=answers.pad(batch.answer_outputs[:, None])[:, :, 0].where(answers.mask, IGNORED),
    )


def with_nodes(tokens: Tensor, nodes: Tensor, batch: PaddedBatch) -> Tensor:
    """(problems, longest, size), with the nodes' vectors in the places of the formula tokens."""
    return tokens.index_put((batch.is_formula,), nodes)


def two_gru_loop(word_cell: nn.GRUCell, formula_cell: nn.GRUCell, tokens: Tensor, batch: PaddedBatch) -> Tensor:
    """Equation 3, a step at a time: (problems, longest, size) -> each problem's last state"""
    state = tokens.new_zeros(len(tokens), word_cell.hidden_size)
    for token, is_formula, is_token in zip(tokens.unbind(1), batch.is_formula.T, batch.mask.T, strict=True):
        new = torch.where(is_formula[:, None], formula_cell(token, state), word_cell(token, state))
        state = torch.where(is_token[:, None], new, state)
    return state


def stock_gru(gru: nn.GRU, tokens: Tensor, batch: PaddedBatch) -> Tensor:
    """One GRU over the padded batch, which on a CPU is quicker than over a packed one."""
    states, _ = gru(tokens)
    return states[torch.arange(len(tokens)), batch.mask.sum(1) - 1]


class PlainGraphLayer(nn.Module):
    """Equations 1 and 2, with one matmul and one round of messages for each relation."""

    def __init__(self, in_size: int, out_size: int) -> None:
        super().__init__()
        self.own = nn.Linear(in_size, out_size // 2, bias=False)
        self.relations = nn.ModuleList(nn.Linear(in_size, out_size // 2, bias=False) for _ in RELATIONS)

    def forward(self, graph: Any, states: Tensor) -> Tensor:
        import dgl.function as dgl_function

        with graph.local_scope():
            rounds = {}
            for name, linear in zip(RELATIONS, self.relations, strict=True):
                graph.ndata[name] = linear(states)
                rounds[name] = dgl_function.copy_u(name, "message"), dgl_function.mean("message", "heard")
            graph.multi_update_all(rounds, "sum")
            return torch.relu(torch.cat([self.own(states), graph.ndata["heard"]], dim=-1))


class PlainNMS(nn.Module):
    """At the paper's sizes."""

    def __init__(self, input_tokens: int, answer_tokens: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(input_tokens, 100)
        self.attribute, self.role = nn.Embedding(len(ATTRIBUTES), 100), nn.Embedding(len(ROLES), 100)
        self.layers = nn.ModuleList(PlainGraphLayer(*sizes) for sizes in pairwise([200, 150, 100]))
        self.word_cell, self.formula_cell = nn.GRUCell(100, 50), nn.GRUCell(100, 50)
        self.answer_embedding = nn.Embedding(answer_tokens, 100)
        self.decoder = nn.GRU(100, 50, batch_first=True)
        self.output = nn.Linear(50, answer_tokens)
        self.dropout = nn.Dropout(0.1)

    def forward(self, batch: PaddedBatch) -> Tensor:
        """The batch's mean loss."""
        tokens = self.embedding(batch.ids)
        nodes = torch.cat([self.attribute(batch.attribute) + self.role(batch.role), tokens[batch.is_formula]], -1)
        for layer in self.layers:
            nodes = layer(batch.graph, nodes)
        tokens = with_nodes(tokens, nodes, batch)
        summary = two_gru_loop(self.word_cell, self.formula_cell, self.dropout(tokens), batch)
        states, _ = self.decoder(self.dropout(self.answer_embedding(batch.answer_inputs)), summary[None])
        logits = self.output(self.dropout(states)).flatten(0, 1)
        return cross_entropy(logits, batch.answer_outputs.flatten(), ignore_index=IGNORED, reduction="sum") / len(
            tokens
        )
