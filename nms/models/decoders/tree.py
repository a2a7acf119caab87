"""The goal-driven tree decoder of GTS (Xie and Sun, 2019).

A goal attends to the problem and chooses a symbol. An operator splits its goal in two, and the right one also sees
the finished left subtree. Training takes a level of all trees at a time, and a search a token of all beams.
"""

import torch
from torch import Tensor, nn

from nms.data.batches import Sequences
from nms.data.vocabulary import START
from nms.models.layers.dropout import Dropout
from nms.models.layers.levels import Level, levels_of
from nms.models.layers.symbols import SymbolTable, is_operator, owners_of, vectors_of
from nms.models.network import Decoder, Memory, Rows


class Gate(nn.Module):
    """sigmoid(W x) * tanh(V x), for its inputs joined."""

    def __init__(self, inputs: int, size: int, dropout: Dropout) -> None:
        super().__init__()
        self.dropout = dropout
        self.linear = nn.Linear(inputs * size, 2 * size)

    def forward(self, *inputs: Tensor) -> Tensor:
        gate, content = self.linear(self.dropout(torch.cat(inputs, dim=-1))).chunk(2, dim=-1)
        return gate.sigmoid() * content.tanh()


class TreeDecoder(Decoder):
    def __init__(self, symbols: int, size: int, dropout: float) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.symbols = SymbolTable(symbols, size)
        self.word_key, self.word_query = nn.Linear(size, size), nn.Linear(size, size, bias=False)
        self.symbol_key, self.symbol_query = nn.Linear(size, size), nn.Linear(2 * size, size, bias=False)
        self.word_score, self.symbol_score = nn.Linear(size, 1, bias=False), nn.Linear(size, 1, bias=False)
        self.to_left, self.to_right, self.merge = (Gate(3, size, self.dropout) for _ in range(3))
        self.left_goal, self.right_goal = Gate(1, size, self.dropout), Gate(2, size, self.dropout)

    def forward(self, memory: Memory, inputs: Sequences) -> Tensor:
        # An expression's last token is no input. It is a leaf that no goal sees, so START may stand in for it.
        expressions, owners = Sequences(inputs.ids.roll(-1), inputs.offsets), inputs.owners
        table, symbol_keys, *problems = self.start(memory)[0]
        vectors = vectors_of(table, owners, expressions.ids)
        levels = levels_of(expressions)
        subtrees = self._subtrees(levels, vectors)

        goals, features = memory.summary, []
        for depth, (nodes, operators) in enumerate(levels):
            own = problems if depth == 0 else [part.index_select(0, owners[nodes]) for part in problems]
            features.append(torch.cat([goals, self._glimpse(goals, *own)], dim=-1))
            if len(operators):
                parent = features[-1].index_select(0, operators), vectors.index_select(0, nodes[operators])
                right = self.right_goal(self.to_right(*parent), subtrees[depth][: len(operators)])
                goals = torch.cat([self.left_goal(self.to_left(*parent)), right])
        in_order = torch.cat(features).index_select(0, torch.cat([level.nodes for level in levels]).argsort())
        return self._scores(in_order, symbol_keys.index_select(0, owners))

    def start(self, memory: Memory) -> tuple[Rows, Rows]:
        problems, table, root = memory.problems, self.symbols(memory), memory.summary
        words = problems.pad(self.word_key(memory.states)), problems.pad(memory.states), problems.mask
        # The stack has a frame for each open operator: its vector, its half of the right goal, its left subtree.
        frames, has_left = root.new_zeros(len(root), 0, 3, root.shape[1]), problems.mask[:, :0]
        depth = torch.zeros_like(problems.lengths)
        return (table, self.symbol_key(table), *words), (torch.cat([root, root], dim=-1), frames, has_left, depth)

    def step(self, tokens: Tensor, context: Rows, state: Rows) -> tuple[Tensor, Rows]:
        table, symbol_keys, *problems = context
        feature, frames, has_left, depth = state
        goals, depth = feature[:, : table.shape[2]].clone(), depth.clone()
        frames, has_left = (
            torch.cat([part, part.new_zeros(len(part), 1, *part.shape[2:])], 1) for part in (frames, has_left)
        )
        vectors = vectors_of(table, owners_of(tokens, table), tokens)

        beams = is_operator(tokens).nonzero()[:, 0]
        parent, top = (feature[beams], vectors[beams]), (beams, depth[beams])
        frames[*top, 0], frames[*top, 1], has_left[top] = vectors[beams], self.to_right(*parent), False
        goals[beams] = self.left_goal(self.to_left(*parent))
        depth[beams] += 1

        beams = (~is_operator(tokens) & (tokens != START) & (depth > 0)).nonzero()[:, 0]
        while len(beams):  # A finished subtree is a left child, or it finishes its parent too.
            is_right = has_left[beams, depth[beams] - 1]
            left, beams = beams[~is_right], beams[is_right]
            top = left, depth[left] - 1
            frames[*top, 2], has_left[top] = vectors[left], True
            goals[left] = self.right_goal(frames[*top, 1], vectors[left])
            depth[beams] -= 1
            vectors[beams] = self.merge(frames[beams, depth[beams], 2], vectors[beams], frames[beams, depth[beams], 0])
            beams = beams[depth[beams] > 0]

        feature = torch.cat([goals, self._glimpse(goals, *problems)], dim=-1)
        return self._scores(feature, symbol_keys), (feature, frames, has_left, depth)

    def _subtrees(self, levels: list[Level], vectors: Tensor) -> list[Tensor]:
        """The embedding of the subtree at each node, for every level below the roots."""
        subtrees: list[Tensor] = []
        for nodes, operators in reversed(levels[1:]):
            own = vectors.index_select(0, nodes)
            if len(operators):
                own = own.index_copy(0, operators, self.merge(*subtrees[0].chunk(2), own.index_select(0, operators)))
            subtrees.insert(0, own)
        return subtrees

    def _glimpse(self, goals: Tensor, keys: Tensor, words: Tensor, mask: Tensor) -> Tensor:
        scores = _additive(self.word_query(goals), keys, self.word_score)
        return (scores.where(mask[:, None], -torch.inf).softmax(-1) @ words).flatten(0, 1)

    def _scores(self, features: Tensor, keys: Tensor) -> Tensor:
        return _additive(self.symbol_query(self.dropout(features)), keys, self.symbol_score).flatten(0, 1)


def _additive(queries: Tensor, keys: Tensor, score: nn.Linear) -> Tensor:
    """(problems * queries, size), (problems, keys, size) -> (problems, queries, keys)"""
    return (queries.view(len(keys), -1, 1, keys.shape[2]) + keys[:, None]).tanh_() @ score.weight[0]
