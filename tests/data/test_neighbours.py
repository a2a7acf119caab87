import numpy as np
import pyarrow as pa
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from nms.data import neighbours
from nms.data.generator import generate
from nms.data.neighbours import NeighbourIndex


@pytest.fixture(scope="module")
def columns(table_of):
    """Known problems, queries, and the cosine of every pair."""
    tokens = table_of(generate(800))["tokens"]
    known, queries = ([" ".join(row) for row in part.to_pylist()] for part in (tokens[:700], tokens[700:]))
    tfidf = TfidfVectorizer(token_pattern=r"\S+", lowercase=False, ngram_range=(1, 3)).fit(known)
    return tokens[:700], tokens[700:], (tfidf.transform(queries) @ tfidf.transform(known).T).toarray()


def test_the_search_equals_comparing_every_pair(columns):
    known, queries, cosines = columns
    rows, found = NeighbourIndex(known).nearest(queries)
    assert rows.tolist() == cosines.argmax(1).tolist()
    np.testing.assert_allclose(found, cosines.max(1), atol=1e-5)


def test_a_bounded_search_reports_true_cosines_and_mostly_finds_the_nearest(columns, monkeypatch):
    known, queries, cosines = columns
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 0)
    monkeypatch.setattr(neighbours, "ENTRY_BUDGET", 40)
    rows, found = NeighbourIndex(known).nearest(queries)
    np.testing.assert_allclose(found, cosines[np.arange(100), rows], atol=1e-5)
    assert 0.6 < np.mean(rows == cosines.argmax(1)) < 1


def test_ties_go_to_the_earliest_and_a_stranger_has_cosine_zero():
    index = NeighbourIndex(pa.chunked_array([[["b"]] + [["a", "c"]] * 100]))
    rows, cosines = index.nearest(pa.chunked_array([[["a", "c"], ["unseen"]]]))
    assert (rows.tolist(), cosines.tolist()) == ([1, 0], [1, 0])
