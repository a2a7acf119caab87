"""The positional dependency-based word embedding of Li and Wang.

    c = alpha c_pos + (1 - alpha) c_dep        S(t, c, w) = (w * c) . t
    loss = max(0, margin - S(t, c, w) + S(t', c, w))

for a target word t, a context word w and random words t'. `c_pos` is a row of a table of offsets, and `c_dep` a
GRU's last state over the dependency path. The paper prints the hinge with the two scores exchanged.
"""

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor, nn
from tqdm import tqdm

from nms.config import DependencyParams, EmbedParams
from nms.data.ragged import Ragged
from nms.data.vocabulary import Vocabulary
from nms.determinism import reproducible
from nms.models.embeddings.contexts import NONE, contexts_of
from nms.models.embeddings.vectors import TokenVectors

BATCH_SIZE = 2048
RUN_LENGTH = 16
LEARNING_RATE = 0.01
# As in word2vec: words above this share are thinned out, and negatives follow frequency to this power.
COMMON_SHARE = 1e-3
NOISE_POWER = 0.75


class DependencyEmbedding(nn.Module):
    def __init__(self, words: int, steps: int, size: int, params: DependencyParams) -> None:
        super().__init__()
        self.params = params
        self.targets, self.contexts = nn.Embedding(words, size), nn.Embedding(words, size)
        self.positions = nn.Embedding(params.window, size, padding_idx=NONE)
        self.steps = nn.Embedding(steps, size)
        self.cell = nn.GRUCell(size, size)
        for table in (self.targets, self.contexts):
            nn.init.normal_(table.weight, std=0.5 / size)

    def path_vectors(self, paths: Ragged) -> Tensor:
        """(paths, size): `c_dep`, which is zero for an empty path."""
        order = np.argsort(-paths.lengths, kind="stable")  # Those that go on are then always the first rows.
        lengths, starts = paths.lengths[order], paths.offsets[order]
        states = torch.zeros(len(paths), self.cell.hidden_size)
        finished: list[Tensor] = []
        for step in range(lengths[0]):
            going_on = int((lengths > step).sum())
            finished.insert(0, states[going_on:])
            states = self.cell(self.steps(torch.from_numpy(paths.values[starts[:going_on] + step])), states[:going_on])
        return torch.cat([states, *finished]).index_select(0, torch.from_numpy(order.argsort()))

    def forward(self, target: Tensor, context: Tensor, position: Tensor, c_dep: Tensor, negatives: Tensor) -> Tensor:
        """The mean loss of pairs, each against all the `negatives` that are not its own target."""
        c = self.params.alpha * self.positions(position) + (1 - self.params.alpha) * c_dep
        query = self.contexts(context) * c
        true = (query * self.targets(target)).sum(-1, keepdim=True)
        corrupted = query @ self.targets(negatives).T
        return ((self.params.margin - true + corrupted).relu() * (negatives != target[:, None])).mean()


def fit_dependency(train: pa.Table, params: EmbedParams) -> TokenVectors:
    """The vectors of words as targets."""
    vocabulary = Vocabulary.fit(train["tokens"], params.min_count)
    with reproducible(params.seed, threads=1):
        model = _train(train, vocabulary, params)
    return TokenVectors(vocabulary, model.targets.weight.detach().numpy())


def _train(train: pa.Table, vocabulary: Vocabulary, params: EmbedParams) -> DependencyEmbedding:
    own, random = params.dependency, np.random.default_rng(params.seed)
    ids = vocabulary.encode(train["tokens"]).values.astype(np.int64)
    pairs = contexts_of(train, own.window, own.hops)
    model = DependencyEmbedding(len(vocabulary), pairs.steps, params.size, own)
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    shares = np.bincount(ids, minlength=len(vocabulary)) / len(ids)
    noise = np.cumsum(shares**NOISE_POWER)

    for epoch in tqdm(range(own.epochs), "dependency embedding", unit=" epochs", leave=False, disable=None):
        kept = random.random(len(ids)) < np.sqrt(COMMON_SHARE / shares[ids])
        chosen = _shuffled(np.flatnonzero(kept[pairs.target] & kept[pairs.context]), pairs.path, random)
        for start in range(0, len(chosen), BATCH_SIZE):
            rows = chosen[start : start + BATCH_SIZE]
            distinct, path_of = np.unique(pairs.path[rows], return_inverse=True)
            c_dep = model.path_vectors(pairs.paths.take(distinct)).index_select(0, torch.from_numpy(path_of))
            negatives = np.searchsorted(noise, random.random(own.negatives) * noise[-1])
            words = map(torch.from_numpy, (ids[pairs.target[rows]], ids[pairs.context[rows]], pairs.position[rows]))
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - (epoch + start / len(chosen)) / own.epochs)
            optimiser.zero_grad()
            model(*words, c_dep, torch.from_numpy(negatives)).backward()
            optimiser.step()
    return model


def _shuffled(rows: np.ndarray, paths: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Pairs of one path stay together in short runs, since the GRU costs most and reads a batch's paths once each."""
    rows = random.permutation(rows)
    rows = rows[np.argsort(paths[rows], kind="stable")]
    runs = np.arange(len(rows)) // RUN_LENGTH
    return rows[np.argsort(random.permutation(len(rows))[runs], kind="stable")]
