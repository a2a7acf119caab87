from itertools import product

import numpy as np
import pyarrow as pa
import pytest
import torch
from torch.nn.functional import cross_entropy

from nms.data.vocabulary import END, START
from nms.models.network import Decoder, Memory
from nms.models.search import beam_search, n_best

PROBLEMS = [("Find $x+1$.", "1"), ("What is $y^2$ if $y=3$?", "23"), ("Go", "321"), ("$a=b$", "2")]
ANSWERS = [list(answer) for length in (1, 2, 3) for answer in product("123", repeat=length)]


def log_probabilities(model, problem, answers):
    """Of whole answers, by teacher forcing, which shares no cache or reordering with the search."""
    table = pa.concat_tables([problem] * len(answers)).drop_columns("target").append_column("target", pa.array(answers))
    batch = model.examples(table).batch(np.arange(len(answers)), "cpu")
    losses = cross_entropy(model.network(batch), batch.answer_outputs, reduction="none")
    return -torch.zeros(len(answers)).index_add_(0, batch.answer_inputs.owners, losses)


@pytest.fixture
def half_trained(neural_name, table_of, data_of, trained):
    """Unsure of its answers, yet with different favourites, of different lengths, for different problems."""
    data = data_of(table_of(PROBLEMS))
    settings = {"warmup_steps": 0, "dropout": 0}
    model, _ = trained(neural_name, data, settings, epochs=60, on_epoch=lambda past: past[-1]["valid_loss"] < 0.7)
    return model, data.train, model.network.eval().encoder(model.examples(data.train).batch(np.arange(4), "cpu"))


def test_a_wide_beam_finds_what_exhaustive_search_does(half_trained):
    model, problems, memory = half_trained
    found = beam_search(model.network.decoder, memory, beam_size=27, max_length=3)
    assert len({len(ids) for ids, _ in found}) > 1
    for row, (ids, score) in enumerate(found):
        scores = log_probabilities(model, problems[row : row + 1], ANSWERS)
        assert model.outputs.decode(ids) == ANSWERS[scores.argmax()]
        assert score == pytest.approx(scores.max().item(), abs=1e-4)


def test_a_narrow_beam_reports_the_true_score_of_an_answer_within_the_limit(half_trained):
    model, problems, memory = half_trained
    for row, (ids, score) in enumerate(beam_search(model.network.decoder, memory, beam_size=2, max_length=2)):
        assert 1 <= len(ids) <= 2
        [expected] = log_probabilities(model, problems[row : row + 1], [model.outputs.decode(ids)])
        assert score == pytest.approx(expected.item(), abs=1e-4)


def test_a_wide_beam_keeps_the_runners_up_in_order(half_trained):
    model, problems, memory = half_trained
    for row, found in enumerate(n_best(model.network.decoder, memory, beam_size=27, max_length=3, keep=4)):
        expected = log_probabilities(model, problems[row : row + 1], ANSWERS).topk(4)
        assert [score for _, score in found] == pytest.approx(expected.values.tolist(), abs=1e-4)
        assert [model.outputs.decode(ids) for ids, _ in found] == [ANSWERS[index] for index in expected.indices]


class Chain(Decoder):
    """Writes token 4 alone with probability 0.4, or 5, 6, 7 with probability 0.6 * 0.8 * 0.8 = 0.384."""

    def start(self, memory):
        return (), ()

    def step(self, tokens, context, state):
        chances = torch.zeros(8, 8)
        chances[START, [4, 5]], chances[[5, 6], [6, 7]] = torch.tensor([0.4, 0.6]), 0.8
        chances[:, END] = 1 - chances.sum(1)
        return chances[tokens].clamp(min=1e-9).log(), ()


@pytest.mark.parametrize(("penalty", "ids", "chance"), [(0, [4], 0.4), (0.6, [5, 6, 7], 0.384)])
def test_normalising_for_length_lets_a_longer_answer_win_and_leaves_its_probability_true(penalty, ids, chance):
    [found] = beam_search(Chain(), Memory(torch.zeros(1, 1), None, None), 2, 9, penalty)
    assert found == (ids, pytest.approx(np.log(chance), abs=1e-5))
