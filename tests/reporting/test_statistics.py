import numpy as np
import pytest
from scipy import stats

from nms.reporting.statistics import accuracy, difference, holm, leads, mean_score, sign_flip_test, wilson


def paired(both, first, second, neither):
    """One seed of two rows, from the counts of problems that each got right."""
    return np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [both, first, second, neither], axis=0).T[:, None].astype(bool)


@pytest.mark.parametrize(("right", "count"), [(0, 1), (0, 20), (7, 20), (20, 20), (725, 1000)])
def test_wilsons_interval_is_scipys(right, count):
    expected = stats.binomtest(right, count).proportion_ci(method="wilson")
    assert wilson(right / count, count) == pytest.approx(100 * np.array([right / count, *expected]), abs=0.006)


def test_repeating_a_seed_changes_no_interval_and_no_test():
    first, second = paired(5, 9, 2, 14)
    thrice = np.repeat(first, 3, axis=0)
    assert accuracy(thrice) == accuracy(first)
    assert difference(thrice, second) == difference(first, second)
    assert sign_flip_test(leads(thrice, second)) == sign_flip_test(leads(first, second))


def test_the_interval_of_a_mean_score_is_scipys_and_never_has_no_width():
    scores = np.random.default_rng(0).uniform(0, 100, (2, 30))
    expected = stats.ttest_1samp(scores.mean(axis=0), 0).confidence_interval()
    assert mean_score(scores) == pytest.approx([scores.mean(), *expected], abs=0.006)
    assert mean_score(np.zeros((1, 1))).high > 75


@pytest.mark.parametrize(("won", "lost"), [(1, 0), (1, 7), (6, 6), (120, 82), (900, 300), (20_000, 19_500)])
def test_with_one_seed_the_test_is_exact_mcnemar(won, lost):
    expected = stats.binomtest(won, won + lost).pvalue
    assert sign_flip_test(leads(*paired(3, won, lost, 5))) == pytest.approx(expected, rel=1e-6, abs=0)


def test_rows_that_never_disagree_do_not_differ():
    assert sign_flip_test(leads(*paired(3, 0, 0, 5))) == 1


@pytest.mark.parametrize("seeds", [(3, 3), (3, 1), (2, 5)])
def test_with_several_seeds_the_test_is_scipys_exhaustive_permutation_test(seeds):
    random = np.random.default_rng(sum(seeds))
    first, second = random.random((seeds[0], 11)) < 0.7, random.random((seeds[1], 11)) < 0.4
    gaps = np.rint(90 * (first.mean(axis=0) - second.mean(axis=0)))
    expected = stats.permutation_test([gaps], np.sum, permutation_type="samples", n_resamples=np.inf).pvalue
    assert sign_flip_test(leads(first, second)) == pytest.approx(expected)


def test_the_interval_of_a_difference_on_a_worked_example():
    # With one more win each, the shares are 2/23 and 8/23: -6/23 ± 1.96 √((10/23 - 36/529) / 23).
    assert difference(*paired(1, 1, 7, 12)) == pytest.approx([-28.57, -50.84, -1.34], abs=0.011)


def test_intervals_hold_the_truth_when_seeds_agree_on_which_problems_are_hard():
    random, held = np.random.default_rng(0), []
    for _ in range(600):
        ease = random.beta(0.3, 0.3, 60)
        first, second = random.random((3, 60)) < ease, random.random((3, 60)) < 0.8 * ease
        own, gap = accuracy(first), difference(first, second)
        held.append([own.low <= 50 <= own.high, gap.low <= 10 <= gap.high])
    assert (np.mean(held, axis=0) >= 0.94).all()


def test_holms_correction_on_a_worked_example():
    # In order: 5 × 0.005, 4 × 0.01, 3 × 0.03, then 2 × 0.04 raised to the one before, and 1 × 0.7.
    assert holm([0.01, 0.04, 0.03, 0.005, 0.7]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.7])
    assert holm([0.6, 0.9]) == [1, 1]
