"""The most similar known problem, by the cosine of TF-IDF vectors over token 1-3-grams."""

from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import TfidfVectorizer

from nms.compiling import compiled
from nms.data.tables import values_of

# Comparing every pair is quadratic. Among more known problems than this, a query follows only its rarest
# n-grams, up to a budget of index entries, and the best candidates that they find are compared in full.
EXACT_UP_TO = 50_000
ENTRY_BUDGET = 50_000
CANDIDATES = 64

_Sparse = tuple[np.ndarray, np.ndarray, np.ndarray]  # offsets, indices, values


class NeighbourIndex:
    def __init__(self, known: pa.ChunkedArray) -> None:
        """`known` is a column of token lists."""
        self._tfidf = TfidfVectorizer(
            preprocessor=list, tokenizer=list, token_pattern=None, ngram_range=(1, 3), dtype=np.float32
        )
        vectors = self._tfidf.fit_transform(values_of(known))
        self._rarest_first = np.argsort(-self._tfidf.idf_, kind="stable")
        self._by_problem = vectors[:, self._rarest_first]
        self._by_ngram = self._by_problem.tocsc()

    def nearest(self, queries: pa.ChunkedArray, *, exact: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """Each query's nearest known row, the earliest of equals, and its cosine."""
        exact = exact or self._by_problem.shape[0] <= EXACT_UP_TO
        budget = self._by_ngram.nnz if exact else ENTRY_BUDGET
        vectors = self._tfidf.transform(values_of(queries))[:, self._rarest_first].sorted_indices()
        rows, cosines = _search(_arrays(vectors), _arrays(self._by_problem), _arrays(self._by_ngram), budget)
        return rows, cosines.round(6).clip(max=1)


def _arrays(matrix: Any) -> _Sparse:
    # Unsigned indices spare Numba a check for negative ones.
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data


@compiled()
def _search(queries: _Sparse, by_problem: _Sparse, by_ngram: _Sparse, budget: int) -> tuple[np.ndarray, np.ndarray]:
    offsets, ngrams, weights = queries
    nearest = np.zeros(len(offsets) - 1, np.int64)
    cosines = np.zeros(len(offsets) - 1, np.float64)
    scores = np.zeros(len(by_problem[0]) - 1, np.float32)
    touched = np.zeros(len(scores) + 1, np.uint32)
    dense_query = np.zeros(len(by_ngram[0]) - 1, np.float32)
    for query in range(len(nearest)):
        start, end = offsets[query], offsets[query + 1]
        count = _accumulate(ngrams[start:end], weights[start:end], by_ngram, budget, scores, touched)
        for term in range(start, end):
            dense_query[ngrams[term]] = weights[term]
        for row in _take_best(scores, touched[:count]):
            cosine = 0.0
            for entry in range(by_problem[0][row], by_problem[0][row + 1]):
                cosine += dense_query[by_problem[1][entry]] * by_problem[2][entry]
            if cosine > cosines[query] or (cosine == cosines[query] and row < nearest[query]):
                nearest[query], cosines[query] = row, cosine
        for term in range(start, end):
            dense_query[ngrams[term]] = 0
    return nearest, cosines


@compiled()
def _accumulate(
    ngrams: np.ndarray, weights: np.ndarray, by_ngram: _Sparse, budget: int, scores: np.ndarray, touched: np.ndarray
) -> int:
    """Adds the n-grams' shares of each cosine to `scores`. Lists those rows in `touched`, and counts them."""
    offsets, rows, values = by_ngram
    count = 0
    for term in range(len(ngrams)):
        start, end = offsets[ngrams[term]], offsets[ngrams[term] + 1]
        for entry in range(start, min(end, start + budget)):
            touched[count] = rows[entry]
            count += scores[rows[entry]] == 0
            scores[rows[entry]] += weights[term] * values[entry]
        budget -= end - start
    return count


@compiled()
def _take_best(scores: np.ndarray, touched: np.ndarray) -> np.ndarray:
    """The rows with the highest scores. Leaves `scores` zero again."""
    best = np.zeros(CANDIDATES, np.int64)
    best_scores = np.zeros(CANDIDATES, np.float32)
    for row in touched:
        place = CANDIDATES - 1
        if scores[row] > best_scores[place]:
            while place > 0 and scores[row] > best_scores[place - 1]:
                best[place], best_scores[place] = best[place - 1], best_scores[place - 1]
                place -= 1
            best[place], best_scores[place] = row, scores[row]
        scores[row] = 0
    return best
