from math import exp

import pytest

from nms.data.problem import Problem
from nms.data.tasks import TASKS
from nms.data.tasks.base import Answer
from nms.evaluation.grading import Grader, summarise
from nms.evaluation.metrics import bleu, rouge_l


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("2", "2", 1),
        ("-2", "-2", 1),
        ("abcd", "abcd", 1),
        ("2", "3", 0),
        ("2", "", 0),
        # Precisions 3/4, 2/3 and 1/2.
        ("abcd", "abcx", (3 / 4 + (1 / 2) ** (1 / 2) + (1 / 4) ** (1 / 3)) / 3),
        # All precisions are 1, and the brevity penalty is exp(1 - 4/3).
        ("abcd", "abc", exp(-1 / 3)),
        # No bigram matches, so only BLEU-1 counts.
        ("abc", "cba", 1 / 3),
        # One gold token caps every order at 1, where the precision is 1/2.
        ("2", "-2", 1 / 2),
    ],
)
def test_bleu_has_the_worked_value(gold, predicted, expected):
    assert bleu(list(gold), list(predicted)) == pytest.approx(100 * expected)


@pytest.mark.parametrize(
    ("gold", "predicted", "precision", "recall"),
    [("abcde", "axcye", 3 / 5, 3 / 5), ("-2", "2", 1, 1 / 2), ("abc", "cba", 1 / 3, 1 / 3), ("aab", "abaab", 3 / 5, 1)],
)
def test_rouge_l_is_the_f_measure_of_the_common_subsequence(gold, predicted, precision, recall):
    assert rouge_l(list(gold), list(predicted)) == pytest.approx(200 * precision * recall / (precision + recall))


def test_scores_tell_exact_from_equivalent_and_novel_from_near():
    def grade(gold, predicted):
        [problem] = TASKS["formula"].parse([Problem("1", "?", gold)]).to_pylist()
        return Grader(TASKS["formula"])(problem, Answer(predicted))

    cases = [(r"\frac{1}{2}", r"\dfrac12", 0.9), (r"\frac{1}{2}", "0.5", 0.2), ("椭圆", "椭圆", 0.49), ("3", "", 0.5)]
    graded = [grade(gold, predicted) | {"id": cosine, "cosine": cosine} for gold, predicted, cosine in cases]
    assert summarise(graded, novel_below=0.5) == {
        "n_test": 4, "acc": 50, "acc_equivalent": 75, "acc_novel": 50, "n_novel": 2, "bleu": 50, "rouge": 50,
        "acc_right": 75,
    }  # fmt: skip
    assert summarise(graded, novel_below=0.1)["acc_novel"] is None
