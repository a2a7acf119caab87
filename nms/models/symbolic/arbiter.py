"""Turns each source's evidence into the chance that it is right, and takes the likelier answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

PROGRAM = "program"
FALLBACKS = ("nearest", "decoder")
# A network's log-odds are about twice as large as they should be.
PRIOR_SLOPE, PRIOR_SPREAD = 0.5, 0.25


class Offer(NamedTuple):
    """A source's answer to one problem, and what speaks for it, the main thing first."""

    answer: str
    evidence: tuple[float, ...]


# Source -> its offer for each problem, or None where it has none.
Offers = Mapping[str, Sequence[Offer | None]]


@dataclass(frozen=True)
class Arbiter:
    weights: dict[str, list[float]]  # A logistic regression for each source, its intercept last.
    fallback: str

    @classmethod
    def fit(cls, offers: Offers, right: Mapping[str, Sequence[bool]]) -> Self:
        """On validation problems. The fallback is the one with which most of them come out right."""
        weights = {source: _platt(offers[source], right[source]) for source in offers}
        arbiters = [cls(weights, fallback) for fallback in FALLBACKS]
        return max(arbiters, key=lambda arbiter: arbiter.accuracy(offers, right))

    def decide(self, offers: Offers) -> list[tuple[str, float]]:
        """Each problem's source and confidence. An answer that both give is the program's, which has steps."""
        decisions = []
        for program, other in zip(offers[PROGRAM], offers[self.fallback], strict=True):
            computed, recalled = self._chance(PROGRAM, program), self._chance(self.fallback, other)
            if program and (other is None or computed >= recalled or program.answer == other.answer):
                decisions.append((PROGRAM, max(computed, recalled)))
            else:
                decisions.append((self.fallback, recalled))
        return decisions

    def accuracy(self, offers: Offers, right: Mapping[str, Sequence[bool]]) -> float:
        return 100 * float(np.mean([right[source][row] for row, (source, _) in enumerate(self.decide(offers))]))

    def _chance(self, source: str, offer: Offer | None) -> float:
        if offer is None:
            return 0.0
        *slopes, intercept = self.weights[source]
        return float(expit(np.dot(slopes, offer.evidence) + intercept)) if slopes else 0.0


def _platt(offers: Sequence[Offer | None], right: Sequence[bool]) -> list[float]:
    """Platt's scaling. Its soft targets keep a few problems, or ones that are all right, from giving certainty.

    Such problems also say little about the slopes, so these are drawn towards a prior in which the first counts.
    """
    made = [((*offer.evidence, 1.0), is_right) for offer, is_right in zip(offers, right, strict=True) if offer]
    if not made:
        return [0.0]
    evidence, hits = map(np.array, zip(*made, strict=True))
    targets = np.where(hits, 1 - 1 / (hits.sum() + 2), 1 / ((~hits).sum() + 2))
    prior, pull = np.zeros(evidence.shape[1]), np.ones(evidence.shape[1])
    prior[0], pull[0], pull[-1] = PRIOR_SLOPE, 1 / PRIOR_SPREAD**2, 0

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, gap = evidence @ weights, weights - prior
        value = (np.logaddexp(0, odds) - targets * odds).sum() + pull @ gap**2 / 2
        return value, (expit(odds) - targets) @ evidence + pull * gap

    return [round(float(weight), 6) for weight in minimize(loss, prior, jac=True).x]
