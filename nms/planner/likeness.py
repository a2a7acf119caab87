"""Suggests programs for a training problem: those of the examples and drills that are worded most like it."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer

from nms.programs.examples import all_examples
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.drills import all_drills, worded

DRAWS, NEIGHBOURS, MOST_SKETCHES = 5, 40, 6
FAINTEST = 0.2  # A cosine.
_AT_ONCE = 500
_FORMULA = re.compile(r"(?<!\\)\$[^$]*\$|[0-9][0-9.,]*")


def sketches_like(texts: Sequence[str]) -> list[list[str]]:
    vectoriser, known, sketches = _library()
    found = []
    for start in range(0, len(texts), _AT_ONCE):
        for row in (vectoriser.transform(texts[start : start + _AT_ONCE]) @ known.T).toarray().round(6):
            nearest = np.argsort(-row, kind="stable")[:NEIGHBOURS]
            found.append(list(dict.fromkeys(sketches[at] for at in nearest if row[at] >= FAINTEST))[:MOST_SKETCHES])
    return found


@cache
def _library() -> tuple[TfidfVectorizer, csr_matrix, list[str]]:
    draw = Draw("likeness")
    lessons = [(each.question, each.sketch) for each in all_examples()]
    lessons += [(worded(each, draw)[0], each.sketch) for each in all_drills() for _ in range(DRAWS)]
    texts, sketches = zip(*(each for each in lessons if not each[1].startswith(("decline", "determine"))), strict=True)
    vectoriser = TfidfVectorizer(
        preprocessor=lambda text: _FORMULA.sub(" # ", text).lower(),
        token_pattern=r"[a-z]+|[#\u3400-\u9fff]",
        ngram_range=(1, 2),
        sublinear_tf=True,
    )
    return vectoriser, vectoriser.fit_transform(texts), [re.sub(r"#[0-9]+", "_", each) for each in sketches]
