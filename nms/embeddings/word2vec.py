"""Word2vec over words and formula tokens together, so that each kind is context for the other."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
from gensim.models import Word2Vec

from nms.config import EmbedParams
from nms.data.ragged import Ragged
from nms.data.vocabulary import Vocabulary
from nms.embeddings.vectors import TokenVectors


def fit_tokens(train: pa.Table, params: EmbedParams) -> TokenVectors:
    return fit_word2vec(train["tokens"], params)


def fit_nodes(train: pa.Table, params: EmbedParams) -> TokenVectors:
    return fit_word2vec(train["graph"], params)


def fit_word2vec(sentences: pa.ChunkedArray, params: EmbedParams) -> TokenVectors:
    """Skip-gram vectors. Rare tokens train the vectors of the two unknown tokens, which stand in for them."""
    vocabulary = Vocabulary.fit(sentences, params.min_count)
    model = Word2Vec(
        _Sentences(vocabulary.encode(sentences)),
        vector_size=params.size,
        window=params.window,
        epochs=params.epochs,
        min_count=1,
        sg=1,
        seed=params.seed,
        workers=1,  # More would make the result depend on thread timing.
    )
    vectors = np.zeros((len(vocabulary), params.size), dtype=np.float32)
    vectors[model.wv.index_to_key] = model.wv.vectors
    return TokenVectors(vocabulary, vectors)


@dataclass
class _Sentences:
    """Gensim reads its corpus once an epoch, so a generator will not do."""

    ids: Ragged

    def __iter__(self) -> Iterator[list[int]]:
        return (self.ids.values[start:end].tolist() for start, end in pairwise(self.ids.offsets.tolist()))
