"""Beam search for each question's likeliest programs."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from nms.data.batches import Sequences
from nms.planner.network import LAYERS, RULED_OUT, Context, ProgramDecoder
from nms.programs.grammar import Grammar
from nms.programs.program import Program

MAX_SYMBOLS = 96
# A program whose log-probability is this far under the best one's is not worth finishing.
HOPELESS = 7.0


class Plan(NamedTuple):
    program: Program
    probability: float


class _Beams(NamedTuple):
    """Unfinished programs. Each tensor is (questions, width, ...)."""

    scores: Tensor
    symbols: Tensor  # with a 0 in front
    stacks: Tensor  # of the slots that are still to fill, the next one first, and then zeros
    is_written: Tensor
    states: Tensor  # (LAYERS, size)


def likeliest_plans(decoder: ProgramDecoder, context: Context, grammar: Grammar, width: int) -> list[list[Plan]]:
    """For each question up to `width` programs, the likeliest first. DECLINE may be among them."""
    device, count = context.kinds.device, len(context.kinds)
    symbol_count = len(decoder.bias) + context.kinds.shape[1]
    opened = [torch.tensor(slots, dtype=torch.long) for slots in grammar.opened + [[]] * context.kinds.shape[1]]
    opened_slots = torch.nn.utils.rnn.pad_sequence(opened, batch_first=True).to(device)
    beams = _Beams(
        torch.zeros(count, 1, device=device),
        torch.zeros(count, 1, 1, dtype=torch.long, device=device),
        torch.zeros(count, 1, 1, dtype=torch.long, device=device),
        torch.zeros(count, 1, symbol_count, dtype=torch.bool, device=device),
        torch.zeros(count, 1, LAYERS, context.givens.shape[2], device=device),
    )
    finished: list[list[tuple[float, list[int]]]] = [[] for _ in range(count)]
    rows = list(range(count))
    while rows and beams.symbols.shape[2] <= MAX_SYMBOLS:
        beams = _extended(decoder, context, beams, opened_slots, width)
        is_whole = (beams.stacks[:, :, 0] == 0) & (beams.scores > RULED_OUT / 2)
        wholes = zip(beams.scores[is_whole].tolist(), beams.symbols[is_whole][:, 1:].tolist(), strict=True)
        for place, whole in zip(is_whole.nonzero()[:, 0].tolist(), wholes, strict=True):
            finished[rows[place]].append(whole)
        floors = torch.tensor([_floor(finished[row], width) for row in rows], device=device)
        scores = beams.scores.masked_fill(is_whole | (beams.scores < floors[:, None]), RULED_OUT)
        is_alive = (scores > RULED_OUT / 2).any(1)
        beams = beams._replace(scores=scores)
        if not is_alive.all():
            beams, context = (type(each)(*(part[is_alive] for part in each)) for each in (beams, context))  # type: ignore[assignment]
            rows = [row for row, alive in zip(rows, is_alive.tolist(), strict=True) if alive]
    best = (sorted(own, reverse=True)[:width] for own in finished)
    return [[Plan(grammar.decode(symbols), math.exp(score)) for score, symbols in own] for own in best]


def _floor(finished: list[tuple[float, list[int]]], width: int) -> float:
    """The score under which an unfinished program is dropped. A guess is wanted even where declining is likeliest."""
    scores = sorted((score for score, symbols in finished if len(symbols) > 1), reverse=True)
    return max([*scores[width - 1 : width], scores[0] - HOPELESS]) if scores else RULED_OUT


def _extended(decoder: ProgramDecoder, context: Context, beams: _Beams, opened_slots: Tensor, width: int) -> _Beams:
    """The best `width` programs of each question that are one symbol longer."""
    (count, held), device = beams.scores.shape, beams.scores.device
    is_alive = beams.scores > RULED_OUT / 2
    states = beams.states.clone()
    own = states[is_alive]

    def recur(layer: int, inputs: Tensor) -> Tensor:
        own[:, layer] = decoder.cells[layer](inputs, own[:, layer])
        return own[:, layer]

    layout = Sequences(beams.symbols[:, :, -1][is_alive], torch.nn.functional.pad(is_alive.sum(1).cumsum(0), (1, 0)))
    following = decoder(context, layout, beams.stacks[:, :, 0][is_alive], beams.is_written[is_alive], recur)
    states[is_alive] = own
    # No more than `width` of one program's sequels can be among the best.
    best, sequels = following.topk(min(width, following.shape[1]))
    totals = best.new_full((count, held, best.shape[1]), RULED_OUT)
    totals[is_alive] = beams.scores[is_alive][:, None] + best
    all_sequels = torch.zeros_like(totals, dtype=torch.long).index_put_((is_alive,), sequels).flatten(1)
    totals = totals.flatten(1)
    scores, chosen = totals.topk(min(width, totals.shape[1]))
    scores, chosen = (each[:, : max(1, int((scores > RULED_OUT / 2).sum(1).max()))] for each in (scores, chosen))
    sources, symbols = chosen // best.shape[1], all_sequels.gather(1, chosen)
    kept = torch.arange(count, device=device)[:, None], sources

    stacks = torch.cat([opened_slots[symbols], beams.stacks[kept][:, :, 1:]], dim=2)
    stacks = stacks.gather(2, (stacks == 0).long().argsort(dim=2, stable=True))
    return _Beams(
        scores,
        torch.cat([beams.symbols[kept], symbols[:, :, None]], dim=2),
        stacks[:, :, : max(1, int((stacks != 0).sum(2).max()))],
        beams.is_written[kept].scatter(2, symbols[:, :, None], True),
        states[kept],
    )
