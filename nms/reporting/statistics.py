"""Intervals and paired tests. The unit is always the test problem, with its score averaged over seeds."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import betaln, ndtri, stdtrit

ALPHA = 0.05
_Z = float(ndtri(1 - ALPHA / 2))


class Estimate(NamedTuple):
    """A figure and its 95% interval, in percent."""

    value: float
    low: float
    high: float


def wilson(share: float, count: float) -> Estimate:
    """For the mean of `count` scores from 0 to 1. None varies more than right-or-wrong, so it holds for seed means."""
    pull = _Z**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return _percent(share, max(centre - reach, 0), min(centre + reach, 1))


def accuracy(right: np.ndarray) -> Estimate | None:
    """`right` is (seeds, problems)."""
    return wilson(float(right.mean()), right.shape[1]) if right.size else None


def share_among(right: np.ndarray, chosen: np.ndarray) -> Estimate | None:
    """Both are (seeds, problems). Seeds choose among the same problems, so one seed's worth counts as evidence."""
    return wilson(float(right[chosen].mean()), chosen.sum() / len(chosen)) if chosen.any() else None


def mean_score(scores: np.ndarray) -> Estimate:
    """Student's interval, for BLEU and ROUGE. `scores` is (seeds, problems), from 0 to 100."""
    shares = scores.mean(axis=0) / 100
    mean, count = float(shares.mean()), len(shares)
    if np.ptp(shares) == 0:  # It would have no width, however few the problems.
        return wilson(mean, count)
    reach = float(stdtrit(count - 1, 1 - ALPHA / 2) * shares.std(ddof=1)) / sqrt(count)
    return _percent(mean, max(mean - reach, 0), min(mean + reach, 1))


def difference(first: np.ndarray, second: np.ndarray) -> Estimate:
    """`first`'s accuracy less `second`'s, each (seeds, problems).

    The interval is Bonett and Price's: the normal one, after adding one problem won by each side.
    """
    gaps = first.mean(axis=0) - second.mean(axis=0)
    padded = np.append(gaps, [1, -1])
    centre, reach = float(padded.mean()), _Z * float(padded.std()) / sqrt(len(padded))
    return _percent(float(gaps.mean()), max(centre - reach, -1), min(centre + reach, 1))


def leads(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """By how much `first`'s mean is ahead on each problem, scaled to whole numbers."""
    gaps = first.sum(axis=0) * len(second) - second.sum(axis=0) * len(first)
    return gaps // max(np.gcd.reduce(gaps), 1)


def sign_flip_test(gaps: np.ndarray) -> float:
    """The exact two-sided p-value of a paired permutation test. For gaps of 0 and ±1, this is exact McNemar.

    If the two rows are alike, each gap's sign is a coin's toss. So the sum of the positive gaps of one size is
    a stretched binomial, and the whole sum's distribution is their convolution: nothing is sampled.
    """
    chances, least = np.ones(1), 0
    for size, count in zip(*np.unique(np.abs(gaps[gaps != 0]), return_counts=True), strict=True):
        heads = np.arange(count + 1)
        stretched = np.zeros(size * count + 1)
        stretched[::size] = np.exp(-betaln(heads + 1, count - heads + 1) - np.log(count + 1) - count * np.log(2))
        # A large bank's tails round to nothing, and would make this quadratic.
        first, last = np.flatnonzero(stretched)[[0, -1]]
        chances, least = np.convolve(chances, stretched[first : last + 1]), least + first
    smaller = min(gaps[gaps > 0].sum(), -gaps[gaps < 0].sum())
    return min(2 * float(chances[: max(smaller - least + 1, 0)].sum()), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is at most the level that they are held to."""
    order = np.argsort(p_values, kind="stable")
    rising = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(rising, 1)[np.argsort(order)].tolist()


def _percent(*shares: float) -> Estimate:
    """To two decimals, as `metrics.csv` has them, so that every table then rounds them alike."""
    return Estimate(*(round(100 * share, 2) for share in shares))
