"""BLEU and ROUGE-L of one answer, from 0 to 100. `docs/reference/metrics.md` gives the reasons for their form."""

import warnings
from collections.abc import Sequence

from nltk.translate.bleu_score import sentence_bleu


def bleu(gold: Sequence[str], predicted: Sequence[str]) -> float:
    """The mean of BLEU-1, -2 and -3, each order capped at the gold answer's length."""
    if not gold or not predicted:
        return 0.0
    orders = [min(order, len(gold)) for order in (1, 2, 3)]
    with warnings.catch_warnings(action="ignore"):  # NLTK warns of each order without a match, which scores 0.
        scores = sentence_bleu([gold], predicted, weights=[(1 / order,) * order for order in orders])
    return 100 * float(sum(scores)) / len(orders)


def rouge_l(gold: Sequence[str], predicted: Sequence[str]) -> float:
    """The F-measure of the longest common subsequence."""
    if not gold or not predicted:
        return 0.0
    lengths = [0] * (len(predicted) + 1)
    for gold_token in gold:
        above = lengths.copy()
        for column, token in enumerate(predicted, start=1):
            lengths[column] = above[column - 1] + 1 if token == gold_token else max(above[column], lengths[column - 1])
    return 200 * lengths[-1] / (len(gold) + len(predicted))
