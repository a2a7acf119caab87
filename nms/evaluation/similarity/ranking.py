"""How like each problem of a bank is to a query: by its terms, by a model's vectors, or by both."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from nms.evaluation.similarity.ngrams import Terms, count_ngrams

# The model's share of a blend, by its task. Chosen on validation problems: see docs/guides/similar.md.
MODEL_WEIGHTS = {"formula": 0.3, "word": 0.9}
# The mean of a few problems is mostly those problems, and would leave nothing of them.
_CENTRE_DAMPING = 5


def term_counts(terms: Terms) -> csr_array:
    """Single terms keep their numbers, so that a copy beats a problem with other numbers. Pairs do not."""
    return count_ngrams(terms.terms, 1) + count_ngrams(terms.pattern, 2)


def tfidf_cosines(queries: csr_array, bank: csr_array) -> np.ndarray:
    """Counts -> (queries, bank)"""
    tfidf = TfidfTransformer(sublinear_tf=True).fit(bank)
    return (tfidf.transform(bank) @ tfidf.transform(queries).T).toarray().T


def model_cosines(queries: np.ndarray, bank: np.ndarray) -> np.ndarray:
    """Vectors -> (queries, bank). What all the bank's vectors share says nothing, so their mean is taken out."""
    centre = bank.sum(axis=0) / (len(bank) + _CENTRE_DAMPING)
    return normalize(queries - centre) @ normalize(bank - centre).T


def blend(by_terms: np.ndarray, by_model: np.ndarray, weight: float) -> np.ndarray:
    return (1 - weight) * by_terms + weight * by_model


def best_first(scores: np.ndarray, count: int) -> np.ndarray:
    """Equals stay in the bank's order. Rounding keeps them equal: a vector's last bits depend on its batch."""
    return np.argsort(-scores.round(5), kind="stable")[:count]
