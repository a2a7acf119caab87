"""Beam search for any decoder, over a whole batch of problems at once."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from nms.data.vocabulary import END, SPECIAL_TOKENS, START
from nms.models.network import Decoder, Memory, Rows


class Hypothesis(NamedTuple):
    ids: list[int]
    log_probability: float


def beam_search(
    decoder: Decoder, memory: Memory, beam_size: int, max_length: int, length_penalty: float = 0
) -> list[Hypothesis]:
    """Each problem's best answer."""
    return [best for [best] in n_best(decoder, memory, beam_size, max_length, 1, length_penalty)]


def n_best(
    decoder: Decoder, memory: Memory, beam_size: int, max_length: int, keep: int, length_penalty: float = 0
) -> list[list[Hypothesis]]:
    """Each problem's `keep` best answers of 1 to `max_length` tokens, as far as `beam_size` beams can tell.

    An answer's score is its log-probability, END included, normalised for its length. A problem leaves the batch
    once no open beam could overtake its kept answers by ending now.
    """
    device = memory.summary.device
    context, state = decoder.start(memory)
    problems = torch.arange(len(memory.summary), device=device)  # those still open
    scores = memory.summary.new_zeros(len(problems), 1)  # (open problems, beams)
    written = torch.full((len(problems), 1), START, device=device)  # (open problems * beams, length + 1)
    best_scores = memory.summary.new_full((len(problems), keep), -torch.inf)
    best = torch.full((len(problems), keep, max_length), END, device=device)

    for length in range(max_length + 1):
        logits, state = decoder.step(written[:, -1], context, state)
        extended = scores[:, :, None] + logits.log_softmax(-1).unflatten(0, scores.shape)

        if length > 0:
            ended_scores = extended[:, :, END] / _norm(length, length_penalty)
            ended = pad(written[:, 1:], (0, max_length - length), value=END).unflatten(0, scores.shape)
            best_scores[problems], kept = torch.cat([best_scores[problems], ended_scores], dim=1).topk(keep)
            best[problems] = torch.cat([best[problems], ended], dim=1).take_along_dim(kept[:, :, None], dim=1)

        ordinary = extended[:, :, len(SPECIAL_TOKENS) :]
        choices = ordinary.flatten(1)
        first_beam = torch.arange(len(problems), device=device) * scores.shape[1]
        scores, chosen = choices.topk(min(beam_size, choices.shape[1]))
        parents = first_beam[:, None] + chosen // ordinary.shape[2]
        tokens = chosen % ordinary.shape[2] + len(SPECIAL_TOKENS)

        still_open = (scores[:, 0] / _norm(length + 1, length_penalty) > best_scores[problems, -1]).nonzero()[:, 0]
        if len(still_open) == 0:
            break
        if len(still_open) < len(problems):
            problems, scores, parents, tokens = _select((problems, scores, parents, tokens), still_open)
            context = _select(context, still_open)
        state = _select(state, parents.flatten())
        written = torch.cat([written[parents.flatten()], tokens.view(-1, 1)], dim=1)

    return [_hypotheses(*own, length_penalty) for own in zip(best.tolist(), best_scores.tolist(), strict=True)]


def _norm(length: int, penalty: float) -> float:
    """Wu et al. (2016), equation 14."""
    return float(((5 + length) / 6) ** penalty)


def _hypotheses(padded: list[list[int]], scores: list[float], penalty: float) -> list[Hypothesis]:
    answers = ([token for token in ids if token != END] for ids in padded)
    pairs = zip(answers, scores, strict=True)
    return [Hypothesis(ids, score * _norm(len(ids), penalty)) for ids, score in pairs if score > -torch.inf]


def _select(tensors: Rows, rows: Tensor) -> Rows:
    return tuple(tensor.index_select(0, rows) for tensor in tensors)
