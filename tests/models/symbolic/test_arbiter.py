import numpy as np
import pytest
from scipy.special import expit

from nms.models.symbolic.arbiter import Arbiter, Offer


def source(random, name, evidence, chances):
    return [Offer(name, (each,)) for each in evidence], list(random.random(len(evidence)) < chances)


def fitted(**sources):
    return Arbiter.fit(*({name: pair[part] for name, pair in sources.items()} for part in (0, 1)))


@pytest.mark.parametrize(("nearest", "decoder", "better"), [(0.3, 0.1, "nearest"), (0.1, 0.3, "decoder")])
def test_confidence_is_the_true_chance_and_the_better_fallback_takes_over_below_it(nearest, decoder, better):
    random = np.random.default_rng(0)
    evidence = random.uniform(-10, 10, 4000)
    arbiter = fitted(
        program=source(random, "p", evidence, expit(evidence / 2 - 1)),  # The network is too sure of itself.
        nearest=source(random, "n", 0 * evidence, nearest),
        decoder=source(random, "d", 0 * evidence, decoder),
    )
    programs = [Offer("p", (6,)), Offer("p", (2,)), Offer("p", (-4,)), None]
    sources, confidences = zip(*arbiter.decide({"program": programs, better: [Offer("x", (0,))] * 4}), strict=True)
    assert sources == ("program", "program", better, better)
    assert confidences == pytest.approx([expit(2), 0.5, 0.3, 0.3], abs=0.03)


def test_a_few_problems_that_are_all_right_give_no_certainty():
    sure = [Offer("1", (9.0,))] * 6, [True] * 6
    nothing = [None] * 6, [False] * 6
    arbiter = fitted(program=sure, nearest=nothing, decoder=nothing)
    decisions = arbiter.decide({"program": [Offer("1", (9.0,)), None], arbiter.fallback: [Offer("2", (9.0,))] * 2})
    assert decisions == [("program", pytest.approx(7 / 8, abs=0.01)), (arbiter.fallback, 0.0)]  # Laplace's rule


def test_a_doubting_network_is_heard_even_if_validation_never_saw_it_doubt():
    nothing = [None] * 300, [False] * 300
    arbiter = fitted(program=([Offer("1", (9.0,))] * 300, [True] * 300), nearest=nothing, decoder=nothing)
    [(_, confidence)] = arbiter.decide({"program": [Offer("1", (-9.0,))], arbiter.fallback: [None]})
    assert confidence < 0.1


def test_an_answer_that_both_give_comes_with_the_programs_steps():
    arbiter = Arbiter({"program": [1.0, 0.0], "nearest": [1.0, 0.0]}, "nearest")
    offers = {"program": [Offer("5", (-1,))], "nearest": [Offer("5", (2,))]}
    assert arbiter.decide(offers) == [("program", pytest.approx(expit(2)))]
