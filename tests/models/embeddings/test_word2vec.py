from random import Random

import numpy as np
import pyarrow as pa

from nms.config import EmbedParams
from nms.models.embeddings.vectors import TokenVectors
from nms.models.embeddings.word2vec import fit_word2vec

TOPICS = [["angle", "角", "f:\\sin", "f:\\cos"], ["set", "集", "f:\\cup", "f:\\cap"]]


def sentences():
    random = Random(0)
    filler = [[f"{topic}-{number}" for number in range(150)] for topic in range(2)]
    rows = [random.sample(TOPICS[n % 2], 3) + random.sample(filler[n % 2], 5) for n in range(3000)]
    return pa.chunked_array([rows])


def test_english_chinese_and_formula_tokens_lie_nearest_to_those_of_their_own_topic(tmp_path):
    fit_word2vec(sentences(), EmbedParams(size=16, epochs=5)).save(tmp_path)
    fitted = TokenVectors.load(tmp_path)
    vectors = fitted.vectors[[fitted.vocabulary.tokens.index(token) for topic in TOPICS for token in topic]]
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = unit @ unit.T
    assert min(cosines[:4, :4].min(), cosines[4:, 4:].min()) > cosines[:4, 4:].max()


def test_a_seed_fixes_the_vectors():
    first, again, other = (fit_word2vec(sentences(), EmbedParams(size=8, epochs=1, seed=n)).vectors for n in (0, 0, 1))
    assert first.tobytes() == again.tobytes() != other.tobytes()
