from itertools import combinations
from statistics import fmean

import pytest

from nms.evaluation.samples import MOST_COMPARED, group_answers, pass_at


@pytest.mark.parametrize(("k", "right"), [(1, 2), (3, 0), (3, 2), (5, 3), (6, 1)])
def test_pass_at_k_is_the_share_of_subsets_with_a_right_sample(k, right):
    samples = [True] * right + [False] * (6 - right)
    assert pass_at(k, 6, right) == pytest.approx(fmean(map(any, combinations(samples, k))))


def test_grouping_compares_each_answer_with_a_bounded_number_of_others():
    compared = []
    groups = group_answers([f"x+{number}" for number in range(500)], lambda *pair: compared.append(pair))
    assert len(groups) == 500
    assert len(compared) <= 500 * MOST_COMPARED
