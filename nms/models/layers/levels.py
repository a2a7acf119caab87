"""A batch of prefix expressions, level by level, so that a tree network takes one step a level and not a node."""

from typing import NamedTuple

import torch
from torch import Tensor

from nms.data.batches import Sequences
from nms.models.layers.symbols import is_operator


class Level(NamedTuple):
    """The next level holds the left children of this one's operators, and then their right children."""

    nodes: Tensor  # places among the batch's tokens
    operators: Tensor  # places among `nodes`


def levels_of(expressions: Sequences) -> list[Level]:
    """From the roots down."""
    has_children = is_operator(expressions.ids)
    ends = list(range(1, len(has_children) + 1))  # where the subtree at each token ends
    for node in reversed(has_children.nonzero()[:, 0].tolist()):
        ends[node] = ends[ends[node + 1]]
    subtree_ends = expressions.ids.new_tensor(ends)

    levels, nodes = [], expressions.offsets[:-1]
    while len(nodes):
        levels.append(Level(nodes, has_children[nodes].nonzero()[:, 0]))
        left = nodes[levels[-1].operators] + 1
        nodes = torch.cat([left, subtree_ends[left]])
    return levels
