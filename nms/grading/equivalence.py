"""Whether a predicted answer has the value of the right one."""

from nms.grading.readings.answers import readings_of, tokens_of
from nms.grading.values.meanings import same
from nms.tex.limits import MAX_TEXT_LENGTH
from nms.tex.symbols import ARGUMENT_COUNTS


def equivalent(gold: str, predicted: str) -> bool:
    """Mathematical equivalence. It is symmetric and deterministic, and a malformed answer is just wrong."""
    return is_written_alike(gold, predicted) or any(
        same(first.meaning, second.meaning) for first in readings_of(gold) for second in readings_of(predicted)
    )


def is_written_alike(gold: str, predicted: str) -> bool:
    """Whether the two have the same tokens, are not empty, and have no TeX that is cut off."""
    if max(len(gold), len(predicted)) > MAX_TEXT_LENGTH:
        return gold == predicted and not gold.isspace()
    tokens = tokens_of(gold)
    if not tokens or tokens != tokens_of(predicted):
        return False
    return tokens.count("{") == tokens.count("}") and tokens[-1] not in ARGUMENT_COUNTS
