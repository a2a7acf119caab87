"""Group attention (Li et al., 2019): over a recurrent encoder, four groups of heads that see different spans."""

import torch
from torch import Tensor, nn

from nms.data.words.batches import WordBatch
from nms.models.encoders.transformer import EncoderLayer
from nms.models.encoders.words import RecurrentWordEncoder, memory_of
from nms.models.layers.transformer import Shape
from nms.models.network import Memory

GROUPS = 4
HEADS = 2 * GROUPS


class GroupAttentionEncoder(nn.Module):
    def __init__(self, recurrent: RecurrentWordEncoder, size: int, dropout: float) -> None:
        super().__init__()
        self.recurrent = recurrent
        self.layer = EncoderLayer(Shape(size, HEADS, 2 * size, dropout))
        self.norm = nn.LayerNorm(size)

    def forward(self, batch: WordBatch) -> Memory:
        memory = self.recurrent(batch)
        states = self.layer(memory.states, batch.problems, group_masks(batch).repeat_interleave(HEADS // GROUPS, 1))
        return memory_of(batch, memory.summary, self.norm(states))


def group_masks(batch: WordBatch) -> Tensor:
    """(problems, groups, length, length): what a token sees in each group.

    Everything; its own span; the other quantities' spans; the question from outside it, and the rest from within.
    """
    problems = batch.problems
    spans = problems.pad(batch.spans[:, None])
    in_question = spans == problems.last(batch.spans)[:, None, None]
    same = spans == spans.mT
    groups = [torch.ones_like(same), same, ~same & ~in_question & ~in_question.mT, in_question != in_question.mT]
    masks = torch.stack(groups, dim=1) & problems.mask[:, None, None]
    itself = torch.eye(same.shape[1], dtype=torch.bool, device=same.device)
    return masks | (itself & ~masks.any(-1, keepdim=True))
