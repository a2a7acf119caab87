"""The same formulas under different questions: only the wording tells the programs apart."""

import math
from collections import Counter

import numpy as np
import pytest
import torch

import nms
from nms.data.programs.columns import with_marks, with_outcomes
from nms.data.tasks.base import SOLUTION_COLUMNS
from nms.models.folder import save_model
from nms.models.symbolic.network import marginal_loss, refusal_loss
from nms.programs import Outcome
from nms.programs.search import search

SMALL = {"gru_size": 32, "warmup_steps": 0, "dropout": 0.0, "word_dropout": 0.0}
# Made-up words, so that no rule about wording and no operation's name could help.
QUESTIONS = {"Blick": lambda a, b: a + b, "Frob": lambda a, b: a * b, "嘟": max, "叭": min}
RIDDLES = [(f"Name the colour of {thing}.", answer) for thing, answer in [("snow", "w"), ("coal", "b")]]


def problems_with(roots):
    equations = [(f"$x^2-{a + b}x+{a * b}=0$", a, b) for a, b in roots]
    return [(f"{word} {tex}", str(of(a, b))) for tex, a, b in equations for word, of in QUESTIONS.items()]


@pytest.fixture(scope="module")
def marked(table_of):
    found = {}

    def marked(problems):
        for text, _ in problems:
            if text not in found:
                found[text] = Outcome(list(search(text)), None, 0.0)
        return with_marks(with_outcomes(table_of(problems), (found[text] for text, _ in problems)))

    return marked


@pytest.fixture(scope="module")
def data(marked, data_of):
    train, valid = problems_with([(3, 7), (5, 11), (4, 9), (6, 13)]), problems_with([(8, 15), (12, 17)])
    return data_of(marked(train + RIDDLES), marked(valid + RIDDLES))


@pytest.fixture(scope="module", params=["nms-sym", "nms-sym-f"])
def fitted(request, data, trained):
    return request.param, trained(request.param, data, SMALL, epochs=14, patience=14, batch_size=6)[0]


def test_it_computes_answers_that_it_never_saw_and_falls_back_without_a_program(fitted, data, marked):
    problems = problems_with([(19, 23)]) + RIDDLES[:1]
    solved = fitted[1].solve(marked(problems).drop_columns([*SOLUTION_COLUMNS, "credit"]), data.task)
    assert [answer.text for answer, _ in solved] == ["42", "437", "23", "19", "w"]
    assert [answer.source for answer, _ in solved] == ["program"] * 4 + ["nearest"]
    assert solved[2][0].steps[0] == "solve x^2-42x+437=0 for x: 19, 23"
    assert solved[4][0].steps == solved[4][0].candidates == ()
    assert all(0.5 < confidence < 1 for _, confidence in solved[:4])


def test_an_operation_that_training_never_met_is_not_chosen(fitted, data, marked):
    [(answer, confidence)] = fitted[1].solve(marked([("Blick 30 and 12.", "42")]), data.task)
    assert "42" in answer.candidates
    assert (answer.source, confidence < 0.5) == ("nearest", True)


def test_a_stored_model_searches_for_itself_and_answers_as_before(fitted, data, tmp_path):
    name, model = fitted
    save_model(tmp_path, model, name, SMALL, "formula")
    solver, texts = nms.load(tmp_path), data.valid["text"].to_pylist()
    before, after = model.solve(data.valid, data.task), solver.solve(texts)
    assert [(each.answer, each.steps, each.source, each.confidence) for each in after] == [
        (answer.text, answer.steps, answer.source, pytest.approx(confidence)) for answer, confidence in before
    ]
    assert solver.embed(texts).shape == (len(texts), SMALL["gru_size"])


@torch.inference_mode()
def test_a_problems_scores_do_not_depend_on_its_batch(fitted, data):
    model = fitted[1]
    examples = model.program_examples(data.valid)

    def scores(rows):
        batch = examples.batch(np.array(rows), model.device)
        return model.network.chooser(model.network.encoder(batch).states, batch)

    rows = [9, 0, 8, 6, 3]
    for row, together in zip(rows, scores(rows), strict=True):
        [alone] = scores([row])
        torch.testing.assert_close(together[together.isfinite()], alone, atol=1e-4, rtol=0)


def test_the_losses_sum_over_the_right_programs_and_a_lucky_guess_and_then_refuse_the_rest(fitted, data):
    guesses = Counter({("2", "3"): 9, ("7",): 90})
    examples = fitted[1].program_examples(data.valid, guesses)
    batch = examples.batch(np.array([0]), torch.device("cpu"))
    candidates, right = len(batch.hits), sum(data.valid["credit"][0].as_py())
    uniform = torch.full((1, candidates), -math.log(candidates))
    assert (data.valid["answer"][0].as_py(), right > 0) == ("23", True)
    assert marginal_loss(uniform, batch).item() == pytest.approx(-math.log((right + 9 / 100) / candidates))
    assert refusal_loss(uniform, batch).item() == pytest.approx(math.log(candidates - right))


def test_a_bank_without_any_program_still_trains_and_answers(marked, data_of, trained):
    riddles = data_of(marked(RIDDLES))
    model, _ = trained("nms-sym", riddles, SMALL, epochs=2)
    solved = model.solve(marked([*RIDDLES, *problems_with([(3, 7)])]), riddles.task)
    assert [answer.text for answer, _ in solved[:2]] == ["w", "b"]
    assert {answer.source for answer, _ in solved} == {"nearest"}
