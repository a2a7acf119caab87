"""The planner's network: the NMS encoder, and a decoder that writes a typed program in prefix order.

- A third GRU runs back over the encoder's states, so that a token knows what follows it.
- With word links, a token also gets the states of the same word elsewhere, and a fourth GRU runs forwards again.
- A token that cues an operation is told so, and a given is the states at the two ends of each mention.
- Each step writes an operation or points at a given. Types rule most of them out.
- The decoder knows which givens and cued operations it has yet to use.
- Two more heads foretell the answer's shape, and which givens the answer needs.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from nms.data.batches import Sequences
from nms.data.vocabulary import UNKNOWN
from nms.models.encoders.two_gru import TwoGRUEncoder
from nms.models.layers.dropout import Dropout
from nms.models.layers.gru_scan import gru_scan
from nms.models.layers.transformer import Attention, FeedForward, Shape
from nms.models.network import Memory, Network
from nms.planner.batches import NOBODY, LessonBatch, LinkedBatch, QuestionBatch
from nms.planner.inputs import TRAIT_IDS, TRAITS, TRAITS_OF_LOOKS
from nms.planner.shapes import SHAPES
from nms.programs.grammar import Grammar

HEADS, LAYERS = 4, 2
RULED_OUT = -1e9
CUE_DROPOUT = 0.1
NUMBER_DROPOUT = 0.5  # Or the network would know a training problem by its numbers, and not read it.
SIDE_LOSS_WEIGHT = 0.3
# Before training, by whether an operation has no cues, is uncued or is cued; and the same once it has been written.
_CUE_PRIOR = (0.0, -1.5, 2.0, -1.0, -2.0, -1.0)


class WordLinks(nn.Module):
    """Ties the apples that are asked about to those that were counted, even if the word is unknown."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.heed = nn.Linear(size, 2 * size)
        self.onwards = nn.GRUCell(size, size)

    def forward(self, states: Tensor, words: Tensor) -> Tensor:
        """(tokens, size) -> (tokens, size). `words` names each token's first occurrence."""
        gates, messages = self.heed(states).chunk(2, dim=1)
        others = torch.zeros_like(messages).index_add(0, words, messages).index_select(0, words) - messages
        return gates.sigmoid() * others / (torch.bincount(words)[words, None] - 1).clamp(min=1).sqrt()


class TwoWayEncoder(nn.Module):
    is_number: Tensor

    def __init__(
        self, forwards: TwoGRUEncoder, is_number: list[bool], dropout: float, word_dropout: float, word_links: bool
    ) -> None:
        """`is_number` is by token id."""
        super().__init__()
        self.register_buffer("is_number", torch.tensor(is_number), persistent=False)
        size = forwards.word_cell.hidden_size
        self.forwards, self.word_dropout = forwards, word_dropout
        self.backwards = nn.GRUCell(size, size)
        self.links = WordLinks(size) if word_links else None
        self.pretrained: nn.Module | None = None
        self.norm = nn.LayerNorm(size)
        self.dropout = Dropout(dropout)

    def forward(self, batch: LinkedBatch) -> Memory:
        problems = batch.problems
        if self.training:
            rates = torch.where(self.is_number[problems.ids], NUMBER_DROPOUT, self.word_dropout * ~batch.is_formula)
            hidden = torch.rand_like(rates) < rates
            batch = replace(batch, problems=replace(problems, ids=problems.ids.masked_fill(hidden, UNKNOWN)))
        states = self.forwards(batch).states
        if self.pretrained:
            states = states + self.pretrained(batch.texts, batch.states)
        if self.links:
            states = states + self.links(states, batch.words)
        mirrored = gru_scan([self.backwards], [self.dropout(states)], problems.mirrored, problems)
        states = states + mirrored.index_select(0, problems.mirrored)
        if self.links:
            in_order = torch.arange(len(states), device=states.device)
            states = states + gru_scan([self.links.onwards], [self.dropout(states)], in_order, problems)
        states = self.dropout(self.norm(states))
        return Memory(problems.mean(states), states, problems)


class Context(NamedTuple):
    """What stays fixed while programs are written. Each tensor has a row for each question."""

    keys_values: Tensor  # (most tokens, LAYERS, 2 size)
    is_token: Tensor  # (most tokens,)
    mentions: Tensor  # (most mentions, size)
    is_mention_of: Tensor  # (most mentions, most givens)
    givens: Tensor  # (most givens, size)
    kinds: Tensor  # (most givens,)
    is_cued: Tensor  # (operations,)
    need: Tensor  # (most givens,): the log-odds that the answer needs each
    shapes: Tensor  # (SHAPES,): log-probabilities


# Runs a layer's GRU over its inputs: along whole programs in training, and for one step in the beam.
Recur = Callable[[int, Tensor], Tensor]


class ProgramDecoder(nn.Module):
    fits_operation: Tensor
    fits_kind: Tensor
    has_cues: Tensor

    def __init__(self, grammar: Grammar, state_size: int, size: int, dropout: float, compares_numbers: bool) -> None:
        super().__init__()
        self.trait_count = TRAITS if compares_numbers else TRAITS_OF_LOOKS
        shape = Shape(size, HEADS, 2 * size, dropout)
        self.operations = nn.Embedding(len(grammar.numbers), size)
        self.slots, self.traits = nn.Embedding(len(grammar.slots), size), nn.Embedding(TRAIT_IDS, size)
        for table, std in ((self.operations, 0.5), (self.slots, 0.3), (self.traits, 0.2)):
            nn.init.normal_(table.weight, std=std)
        self.token, self.cue = nn.Linear(state_size, size), nn.Linear(size, size, bias=False)
        self.around, self.reread = Attention(shape), FeedForward(shape)
        self.token_norm, self.mention = nn.LayerNorm(size), nn.Linear(2 * size, size)
        self.waiting = nn.Linear(2 * size, size, bias=False)
        self.cells = nn.ModuleList(nn.GRUCell(size, size) for _ in range(LAYERS))
        self.attentions = nn.ModuleList(Attention(shape) for _ in range(LAYERS))
        self.feedforward, self.norm, self.dropout = FeedForward(shape), nn.LayerNorm(size), Dropout(dropout)
        self.choice, self.gates = nn.Linear(size, 2 * size), nn.Linear(size, len(_CUE_PRIOR) + 2)
        self.bias = nn.Parameter(torch.zeros(len(grammar.numbers)))
        self.gates.bias.data[: len(_CUE_PRIOR)] = torch.tensor(_CUE_PRIOR)
        self.need, self.shape = nn.Linear(size, 1), nn.Linear(size, SHAPES)
        for name, mask in zip(("fits_operation", "fits_kind", "has_cues"), grammar.masks(), strict=True):
            self.register_buffer(name, torch.from_numpy(mask), persistent=False)

    def start(self, memory: Memory, batch: QuestionBatch) -> Context:
        problems, cues = batch.problems, batch.cues
        if self.training:  # So that it also learns the words themselves.
            is_kept = torch.rand(len(problems), len(self.bias), device=cues.device) > CUE_DROPOUT
            cues = cues[is_kept[problems.owners[cues[:, 0]], cues[:, 1]]]
        is_cued = torch.zeros(len(problems), len(self.bias), dtype=torch.bool, device=cues.device)
        is_cued[problems.owners[cues[:, 0]], cues[:, 1]] = True
        crowd = torch.bincount(cues[:, 0])[cues[:, 0], None].sqrt()
        tokens = self.token(memory.states).index_add(0, cues[:, 0], self.cue(self.operations(cues[:, 1])) / crowd)
        normed = self.around.norm(tokens)
        tokens = tokens + self.around(normed, problems, problems.pad(self.around.key_value(normed)), problems.mask)
        tokens = self.token_norm(tokens + self.reread(tokens))

        ends = functional.embedding(batch.mentions[:, :, 1:].clamp(min=0), tokens).flatten(2)
        traits = self.traits(batch.traits[:, :, : self.trait_count].clamp(min=0))
        mentions = self.dropout(self.mention(ends) + traits.sum(2))
        is_mention_of = (batch.mentions[:, :, :1] == torch.arange(batch.kinds.shape[1], device=cues.device)).float()
        givens = is_mention_of.mT @ mentions / is_mention_of.sum(1).clamp(min=1)[:, :, None]
        keys_values = torch.cat([each.key_value(tokens) for each in self.attentions], dim=1)  # type: ignore[operator]
        return Context(
            problems.pad(keys_values).unflatten(2, (LAYERS, -1)),
            problems.mask,
            mentions,
            is_mention_of,
            givens,
            batch.kinds,
            is_cued,
            self.need(torch.relu(givens))[:, :, 0],
            self.shape(problems.mean(tokens)).log_softmax(-1),
        )

    def forward(self, context: Context, layout: Sequences, slots: Tensor, is_written: Tensor, recur: Recur) -> Tensor:
        """The log-probabilities of the next symbol, (steps, symbols): the operations, and then the givens.

        `layout` holds each step's previous symbol, by question. `is_written` is (steps, symbols).
        """
        count, owners, previous = len(self.bias), layout.owners, layout.ids
        has_operation, has_given = is_written[:, :count], is_written[:, count:]
        is_cued, kinds = context.is_cued[owners], context.kinds[owners]
        pointed = context.givens[owners, (previous - count).clamp(min=0)]
        state = torch.where((previous < count)[:, None], self.operations(previous.clamp(max=count - 1)), pointed)
        waiting_givens = layout.unpad(layout.pad(_shares(~has_given & (kinds != NOBODY))) @ context.givens)
        waiting_operations = _shares(is_cued & ~has_operation) @ self.operations.weight
        state = state + self.slots(slots) + self.waiting(torch.cat([waiting_givens, waiting_operations], dim=1))
        for layer, attention in enumerate(self.attentions):
            state = state + self.dropout(recur(layer, functional.layer_norm(state, state.shape[1:])))
            normed = attention.norm(state)  # type: ignore[operator]
            state = state + attention(normed, layout, context.keys_values[:, :, layer], context.is_token)
        state = self.norm(state + self.feedforward(state))

        for_operations, for_mentions = (self.choice(state) / state.shape[1] ** 0.5).chunk(2, dim=1)
        gates = self.gates(state)
        standing = self.has_cues.long() + is_cued + 3 * has_operation
        operations = for_operations @ self.operations.weight.T + self.bias + gates.gather(1, standing)
        mentions = layout.pad(for_mentions) @ context.mentions.mT
        highest = mentions.detach().amax(-1, keepdim=True)
        givens = layout.unpad(((mentions - highest).exp() @ context.is_mention_of + 1e-20).log() + highest)
        givens = givens + gates.gather(1, len(_CUE_PRIOR) + has_given.long())
        fits = torch.cat([self.fits_operation[slots], self.fits_kind[slots[:, None], kinds] & (kinds != NOBODY)], dim=1)
        return torch.cat([operations, givens], dim=1).masked_fill(~fits, RULED_OUT).log_softmax(-1)


def _shares(is_in: Tensor) -> Tensor:
    """Weights under which a sum of few vectors and one of many are about as long."""
    return is_in / is_in.sum(1, keepdim=True).clamp(min=1).sqrt()


class PlannerNetwork(Network):
    decoder: ProgramDecoder  # type: ignore[assignment]

    def read(self, batch: QuestionBatch) -> Context:
        return self.decoder.start(self.encoder(batch), batch)

    def loss(self, batch: LessonBatch) -> Tensor:
        return self.losses(batch)[0]

    def losses(self, batch: LessonBatch) -> tuple[Tensor, Tensor]:
        """The summed loss, and for each question whether greedy decoding writes one of its programs.

        The loss is -log P(key): any of the programs explains the key, as far as its credit goes.
        """
        context, programs, credits = self.read(batch), batch.programs, batch.credits
        steps = torch.arange(len(programs.ids), device=programs.ids.device)
        previous = programs.ids.roll(1).masked_fill(programs.positions == 0, 0)
        written = functional.one_hot(programs.ids, len(self.decoder.bias) + batch.kinds.shape[1]).int()
        before = written.cumsum(0, dtype=torch.int32) - written
        log_probabilities = self.decoder(
            context,
            Sequences(previous, programs.offsets[credits.offsets]),
            batch.slots,
            before > programs.first(before)[programs.owners],
            lambda layer, inputs: gru_scan([self.decoder.cells[layer]], [inputs], steps, programs),  # type: ignore[list-item]
        )
        own = programs.pad(log_probabilities.gather(1, programs.ids[:, None])).sum(1) + credits.ids.log()[:, None]
        loss = -credits.pad(own)[:, :, 0].masked_fill(~credits.mask, RULED_OUT).logsumexp(1).sum()

        is_known = batch.is_used != NOBODY
        need, is_used = context.need[is_known], batch.is_used[is_known].float()
        side = functional.binary_cross_entropy_with_logits(need, is_used, reduction="sum")
        side = side + functional.nll_loss(context.shapes, batch.shapes, ignore_index=NOBODY, reduction="sum")

        slips = programs.pad((log_probabilities.argmax(1) != programs.ids).float()[:, None]).sum(1)
        is_greedy = (slips == 0) & (programs.lengths > 1)[:, None]
        return loss + SIDE_LOSS_WEIGHT * side, credits.pad(is_greedy.float()).sum((1, 2)) > 0
