import pytest
from hypothesis import given
from hypothesis import strategies as st

from nms.training.threshold import fit_threshold, threshold_for


def answers(*groups):
    """Each group is a confidence, and how many answers with it are right and wrong."""
    return [(confidence, n < right) for confidence, right, wrong in groups for n in range(right + wrong)]


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ([(0.9, 49, 0), (0.7, 0, 1)], 0.7),  # 49 of 50 is just 98%.
        ([(0.9, 48, 0), (0.7, 0, 1)], 0.9),
        ([(0.95, 9, 1), (0.8, 90, 0), (0.6, 5, 5)], 0.8),  # An early mistake is outweighed.
        ([(0.6, 20, 0), (0.4, 20, 0)], 0.6),
        ([(0.5, 20, 0)], 0.5),
        ([(0.49, 20, 0)], None),
        ([(0.9091, 10, 0)], 0.9),
        ([(0.9975, 10, 0), (0.9969, 0, 1)], 0.997),
        ([(1.0, 10, 0)], 0.9999),
        ([(0.99, 9, 0), (0.9, 10, 10)], None),  # A few lucky answers
        ([(0.9, 20, 1)], None),  # Equal confidences cannot be parted.
        ([], None),
    ],
)
def test_the_threshold_is_the_lowest_confidence_with_enough_answers_of_which_98_percent_are_right(groups, expected):
    assert threshold_for(answers(*groups)) == expected


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 60), st.integers(0, 2)), max_size=6))
def test_the_answers_that_reach_a_threshold_keep_its_promise(groups):
    if (threshold := threshold_for(answers(*groups))) is not None:
        reaching = [right for confidence, right in answers(*groups) if confidence >= threshold]
        assert threshold >= 0.5 and len(reaching) >= 10 and 50 * reaching.count(False) <= len(reaching)


def test_validation_passes_over_doubted_answers_and_counts_the_wrong_form_as_wrong(scripted_model, table_of, data_of):
    equivalent = [("Say 0.5 at 0.9", r"\frac{1}{2}")] * 10
    doubted = [("Say 1 at 0.95 but it is not proved", "2")] * 5
    wrong_form = [("Say x^2+3x+2 at 0.8 Factorise $x^2+3x+2$.", "(x+1)(x+2)")]
    data = data_of(table_of(equivalent + doubted + wrong_form))
    fit_threshold(scripted_model, data.valid, data.task)
    assert scripted_model.threshold == 0.9
