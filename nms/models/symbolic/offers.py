"""What each source answers, and the evidence from which its confidence is calibrated."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from nms.data.programs.choices import Choices
from nms.models.base import Prediction
from nms.models.symbolic.arbiter import PROGRAM, Offer, Offers
from nms.tex.answers import answer_tokens, join_tokens

# Keeps the evidence finite.
_SUREST = 1e-4
# Brings a cosine near the scale of log-odds, since the calibration shrinks all weights alike.
_COSINE_SCALE = 4


class Choice(NamedTuple):
    """The program that ends in `step`, and the probability of its answer: in all, and among programs alone."""

    step: int
    probability: float
    share: float


def likeliest(choices: Choices, probabilities: np.ndarray) -> Choice | None:
    """Programs with one answer pool their probability, and the likeliest of them stands for it."""
    probabilities = probabilities[: len(choices.answers)]
    pooled = np.bincount(choices.answers, probabilities)[1:]
    if not pooled.any():
        return None
    best = np.where(choices.answers == 1 + pooled.argmax(), probabilities, -1).argmax()
    return Choice(int(choices.last_steps[best]), float(pooled.max()), float(pooled.max() / pooled.sum()))


def offers_of(
    computed: Sequence[tuple[str, Choice] | None], nearest: Sequence[Prediction], decoded: Sequence[Prediction]
) -> Offers:
    """A program and the nearest problem each gain from agreeing, and the latter loses to a likely program."""
    offers: dict[str, list[Offer | None]] = {PROGRAM: [], "nearest": [], "decoder": []}
    for program, (copied, cosine), (written, probability) in zip(computed, nearest, decoded, strict=True):
        offer, agreement, rival = None, 0.0, 0.0
        if program:
            tokens, choice = answer_tokens(program[0]), program[1]
            agreement, rival = (1.0, 0.0) if tokens == copied else (0.0, choice.probability)
            offer = Offer(join_tokens(tokens), (_odds(choice.probability), _odds(choice.share), agreement))
        offers[PROGRAM].append(offer)
        offers["nearest"].append(_offer(copied, _COSINE_SCALE * cosine, agreement, rival))
        offers["decoder"].append(_offer(written, _odds(probability)))
    return offers


def _offer(tokens: list[str], *evidence: float) -> Offer | None:
    return Offer(join_tokens(tokens), evidence) if tokens else None


def _odds(probability: float) -> float:
    return float(logit(np.clip(probability, _SUREST, 1 - _SUREST)))
