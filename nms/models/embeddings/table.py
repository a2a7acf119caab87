"""The kinds of token vectors. A split gets each kind whose column its problems have."""

import pkgutil
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from nms.config import EmbedParams
from nms.data.vocabulary import Vocabulary
from nms.models.embeddings.vectors import TokenVectors

# Name -> the column that it needs, and the function that fits it, which is imported when used.
EMBEDDINGS = {
    "word2vec": ("tokens", "nms.models.embeddings.word2vec:fit_tokens"),
    "word2vec-nodes": ("graph", "nms.models.embeddings.word2vec:fit_nodes"),
    "dependency": ("head", "nms.models.embeddings.dependency:fit_dependency"),
    "random": ("quantities", "nms.models.embeddings.table:fit_random"),
}


def fit_embeddings(train: pa.Table, params: EmbedParams) -> Iterator[tuple[str, TokenVectors]]:
    for name, (column, function) in EMBEDDINGS.items():
        if column in train.column_names:
            yield name, pkgutil.resolve_name(function)(train, params)


def fit_random(train: pa.Table, params: EmbedParams) -> TokenVectors:
    """The control: the same vocabulary as the others, and nothing learned."""
    vocabulary = Vocabulary.fit(train["tokens"], params.min_count)
    random = np.random.default_rng(params.seed)
    return TokenVectors(vocabulary, random.standard_normal((len(vocabulary), params.size), dtype=np.float32))
