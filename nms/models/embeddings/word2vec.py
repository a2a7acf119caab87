"""Word2vec over words and formula tokens together, so that each kind is context for the other.

Skip-gram with negative sampling and thinning of common tokens (Mikolov et al., 2013), at its usual settings.
"""

import numpy as np
import pyarrow as pa

from nms.compiling import compiled
from nms.config import EmbedParams
from nms.data.vocabulary import Vocabulary
from nms.models.embeddings.vectors import TokenVectors

NEGATIVES = 5
NOISE_POWER = 0.75
COMMON_SHARE = 1e-3
FIRST_RATE, LAST_RATE = 0.025, 0.0001
_NOISE_TABLE_SIZE = 2**20


def fit_tokens(train: pa.Table, params: EmbedParams) -> TokenVectors:
    return fit_word2vec(train["tokens"], params)


def fit_nodes(train: pa.Table, params: EmbedParams) -> TokenVectors:
    return fit_word2vec(train["graph"], params)


def fit_word2vec(sentences: pa.ChunkedArray, params: EmbedParams) -> TokenVectors:
    """Rare tokens train the vectors of the two unknown tokens, which stand in for them."""
    vocabulary, random = Vocabulary.fit(sentences, params.min_count), np.random.default_rng(params.seed)
    corpus = vocabulary.encode(sentences)
    ids, owners = corpus.values.astype(np.int32), np.repeat(np.arange(len(corpus), dtype=np.int32), corpus.lengths)
    shares = np.bincount(ids, minlength=len(vocabulary)) / len(ids)
    noise = np.cumsum(shares**NOISE_POWER)
    noise_table = np.searchsorted(noise, np.linspace(0, noise[-1], _NOISE_TABLE_SIZE + 2)[1:-1]).astype(np.int32)
    rarity = COMMON_SHARE / shares[ids]

    vectors = random.uniform(-1 / params.size, 1 / params.size, (len(vocabulary), params.size)).astype(np.float32)
    vectors[shares == 0] = 0
    outputs = np.zeros_like(vectors)
    rates = np.linspace(FIRST_RATE, LAST_RATE, params.epochs + 1)
    for epoch in range(params.epochs):
        kept = np.flatnonzero(random.random(len(ids)) < np.sqrt(rarity) + rarity)
        reaches = random.integers(1, params.window + 1, len(kept))  # So nearer tokens count more often.
        falling = np.linspace(rates[epoch], rates[epoch + 1], len(kept), dtype=np.float32)
        _train_epoch(vectors, outputs, ids[kept], owners[kept], reaches, falling, noise_table, random)
    return TokenVectors(vocabulary, vectors)


@compiled(fastmath={"contract", "reassoc", "nsz"})
def _train_epoch(
    vectors: np.ndarray,
    outputs: np.ndarray,
    ids: np.ndarray,
    owners: np.ndarray,
    reaches: np.ndarray,
    rates: np.ndarray,
    noise_table: np.ndarray,
    random: np.random.Generator,
) -> None:
    """One step of logistic regression for each pair of near tokens: the true one against NEGATIVES from the noise."""
    size = vectors.shape[1]
    change = np.empty(size, np.float32)
    for middle in range(len(ids)):
        for near in range(max(middle - reaches[middle], 0), min(middle + reaches[middle] + 1, len(ids))):
            if near == middle or owners[near] != owners[middle]:
                continue
            vector = vectors[ids[near]]
            change[:] = 0
            for draw in range(1 + NEGATIVES):
                token = noise_table[int(random.random() * len(noise_table))] if draw else ids[middle]
                if draw and token == ids[middle]:
                    continue
                output, score = outputs[token], np.float32(0)
                for place in range(size):
                    score += vector[place] * output[place]
                step = np.float32(rates[middle] * ((draw == 0) - 1 / (1 + np.exp(-score))))
                for place in range(size):
                    change[place] += step * output[place]
                    output[place] += step * vector[place]
            for place in range(size):
                vector[place] += change[place]
