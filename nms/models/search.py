"""Beam search for any decoder, over a whole batch of problems at once."""

from typing import NamedTuple

import torch
from torch import Tensor

from nms.data.vocabulary import END, SPECIAL_TOKENS, START
from nms.models.network import Decoder, Memory, Rows


class Hypothesis(NamedTuple):
    ids: list[int]
    log_probability: float


def beam_search(decoder: Decoder, memory: Memory, beam_size: int, max_length: int) -> list[Hypothesis]:
    """Each problem's likeliest answer of 1 to `max_length` tokens, as far as `beam_size` beams can tell.

    An answer's score is its log-probability, END included, with no length penalty. Scores only fall as an
    answer grows, so a problem leaves the batch once its best finished answer leads all its open beams.
    """
    device = memory.summary.device
    context, state = decoder.start(memory)
    problems = torch.arange(len(memory.summary), device=device)  # those still open
    scores = memory.summary.new_zeros(len(problems), 1)  # (open problems, beams)
    written = torch.full((len(problems), 1), START, device=device)  # (open problems * beams, length + 1)
    best_scores = memory.summary.new_full((len(problems),), -torch.inf)
    best = torch.full((len(problems), max_length), END, device=device)

    for length in range(max_length + 1):
        logits, state = decoder.step(written[:, -1], context, state)
        extended = scores[:, :, None] + logits.log_softmax(-1).unflatten(0, scores.shape)
        first_beam = torch.arange(len(problems), device=device) * scores.shape[1]

        if length > 0:
            ended, beam = extended[:, :, END].max(1)
            better = ended > best_scores[problems]
            best_scores[problems[better]] = ended[better]
            best[problems[better], :length] = written[(first_beam + beam)[better], 1:]

        ordinary = extended[:, :, len(SPECIAL_TOKENS) :]
        choices = ordinary.flatten(1)
        scores, chosen = choices.topk(min(beam_size, choices.shape[1]))
        parents = first_beam[:, None] + chosen // ordinary.shape[2]
        tokens = chosen % ordinary.shape[2] + len(SPECIAL_TOKENS)

        still_open = (scores[:, 0] > best_scores[problems]).nonzero()[:, 0]
        if len(still_open) == 0:
            break
        if len(still_open) < len(problems):
            problems, scores, parents, tokens = _select((problems, scores, parents, tokens), still_open)
            context = _select(context, still_open)
        state = _select(state, parents.flatten())
        written = torch.cat([written[parents.flatten()], tokens.view(-1, 1)], dim=1)

    return [
        Hypothesis([token for token in ids if token != END], score)
        for ids, score in zip(best.tolist(), best_scores.tolist(), strict=True)
    ]


def _select(tensors: Rows, rows: Tensor) -> Rows:
    return tuple(tensor.index_select(0, rows) for tensor in tensors)
