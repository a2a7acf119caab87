"""MAWPS (Koncel-Kedziorski et al., 2016): all 2,373 English word problems, in Graph2Tree's five folds."""

import json

from nms.data.problem import Bank, Problem
from nms.data.sources.cache import Upstream, on_github

UPSTREAM = on_github("mawps", "LYH-YF/MWPToolkit/0993beb336c286a0f974d58834e932cf65e32249/dataset/mawps")
FOLDS = 5


def read_mawps(upstream: Upstream = UPSTREAM) -> Bank:
    """Folds are blocks of equal size in the file's order, and the last takes the remainder."""
    records = json.loads(upstream.read("MAWPS.json"))
    size = len(records) // FOLDS
    return Bank(
        [
            Problem(
                f"mawps-{record['id']}",
                record["original_text"].strip(),
                str(record["ans"]).removesuffix(".0"),
                equation=record["equation"],
                fold=min(place // size, FOLDS - 1),
            )
            for place, record in enumerate(records)
        ]
    )
