import numpy as np
import pytest
import torch

import nms
from nms.data.problem import Problem
from nms.data.tasks import TASKS
from nms.data.tasks.base import Answer
from nms.models.encoders.group_attention import group_masks
from nms.models.encoders.quantity_graphs import quantity_graphs
from nms.models.folder import save_model
from nms.models.search import Hypothesis
from nms.models.table import full_block
from nms.reading.equations.prefix import from_prefix

SMALL = {"word-transformer": {"width": 32, "feedforward_size": 64, "encoder_layers": 2}}


def small(name, **settings):
    return SMALL.get(name, {"gru_size": 32, "encoder_layers": 1}) | settings


def batch_of(model, table):
    return model.examples(table).batch(np.arange(len(table)), "cpu")


def test_each_model_learns_seven_kinds_and_solves_raw_text_with_new_numbers(
    word_model, word_data, word_problems, trained, tmp_path
):
    settings = small(word_model, dropout=0, word_dropout=0, label_smoothing=0, warmup_steps=5)
    model, _ = trained(
        word_model, word_data, settings, epochs=200, patience=200, learning_rate=0.02, optimiser="muon",
        on_epoch=lambda past: past[-1]["valid_loss"] < 0.05,
    )  # fmt: skip
    save_model(tmp_path, model, word_model, full_block(word_model, settings), "word")
    solver, fresh = nms.load(tmp_path), word_problems(7, seed=1)
    for problem, solution in zip(fresh, solver.solve([each.text for each in fresh], guess=True), strict=True):
        assert nms.solve_equation(solution.answer) == nms.solve_equation(problem.equation)
        assert nms.solve_equation(solution.steps[0]) == nms.solve_equation(problem.equation)
        assert 0.25 < solution.confidence <= 1
    [solution] = solver.solve("仓库有２００袋米，运走了15%，还剩多少袋?", guess=True)
    assert (solution.answer, solution.steps) == ("170", ("x = 200 × (1 - 15%)",))
    assert solver.embed(["Add 2 and 3.", "加"]).shape == (2, 32)


def test_batch_company_changes_no_loss_and_every_weight_takes_part(word_model, word_data, untrained):
    model = untrained(word_model, word_data, **small(word_model))
    together = model.network.loss(batch_of(model, word_data.train[:7]))
    alone = sum(model.network.loss(batch_of(model, word_data.train[row : row + 1])) for row in range(7))
    torch.testing.assert_close(together, alone, rtol=1e-4, atol=1e-4)
    together.backward()
    assert [name for name, weight in model.network.named_parameters() if not weight.grad.any()] == []


@pytest.mark.parametrize("name", ["word-transformer", "dns", "group-attn", "gts"])
def test_a_search_step_by_step_scores_as_training_does_all_at_once(name, word_data, word_table_of, untrained):
    """The tree decoder's stack and its levels share no code, nor do the Transformer's cache and its mask."""
    model = untrained(name, word_data, **small(name))
    equations = ["x=2", "x=((2-3)*(4+5)-6/7)^(8/(9-2))", "x=2/(3-(4^(5-6^7)))", "x=(((2^3)^4)^5)^6"]
    table = word_table_of([Problem("", "Take 2 3 4 5 6 7 8 9.", "1", equation=each) for each in equations])
    batch, decoder = batch_of(model, table), model.network.decoder.decoder
    with torch.no_grad():
        memory, inputs = model.network.encoder(batch), batch.answer_inputs
        context, state = decoder.start(memory)
        steps = []
        for tokens in inputs.pad(inputs.ids[:, None])[:, :, 0].T:
            logits, state = decoder.step(tokens, context, state)
            steps.append(logits)
        torch.testing.assert_close(inputs.unpad(torch.stack(steps, 1)), decoder(memory, inputs), atol=1e-5, rtol=1e-4)


def test_even_an_untrained_model_writes_only_expressions_over_quantities_that_exist(
    word_model, word_data, word_table_of, untrained
):
    model = untrained(word_model, word_data, **small(word_model))
    texts = ["No number.", "Just 5.", "Of 1, 2 and 3.", " ".join(map(str, range(70)))]
    table = word_table_of([Problem("", text) for text in texts])
    with torch.no_grad():
        found = model.network.expressions(batch_of(model, table), beam_size=30)
    assert max(len(ids) for own in found for ids, _ in own) > 1
    for own, quantities in zip(found, table["quantities"].to_pylist(), strict=True):
        assert 1 >= sum(np.exp(score) for _, score in own) > 0
        assert [score for _, score in own] == sorted((score for _, score in own), reverse=True)
        for ids, _ in own:
            assert len(ids) <= model.longest_answer
            from_prefix(model.outputs.decode(ids), quantities)


def test_a_model_with_no_number_to_write_gives_no_answer(word_model, word_data, word_table_of, untrained):
    model = untrained(word_model, word_data, **small(word_model, max_constants=0))
    [(answer, confidence)] = model.solve(word_table_of([Problem("", "Why?")]), TASKS["word"])
    assert (answer, confidence) == (Answer(""), 0)


def test_a_beam_that_cannot_be_evaluated_gives_way_to_the_next(word_data, word_table_of, untrained, monkeypatch):
    model = untrained("gts", word_data, **small("gts"))
    beams = [("/ n0 n1", -0.1), ("^ n0 ^ n0 ^ n0 n0", -0.5), ("- n0 n1", -1.0), ("+ n0 n0", -2.0)]
    found = [Hypothesis([model.outputs.tokens.index(token) for token in text.split()], score) for text, score in beams]
    monkeypatch.setattr(model.network, "expressions", lambda *_: [found])
    [(answer, confidence)] = model.solve(word_table_of([Problem("", "Use 9 and 0.")]), TASKS["word"])
    assert (answer, confidence) == (Answer("9", "x = 9 - 0"), pytest.approx(np.exp(-1)))


def test_either_of_two_equal_quantities_is_right(word_data, word_table_of, untrained):
    model = untrained("gts", word_data, **small("gts"))
    batch = batch_of(model, word_table_of([Problem("", "Take 5 or 7 or 5.", equation="x=5")]))
    probabilities = dict(zip(model.outputs.tokens, model.network(batch)[0].softmax(-1).tolist(), strict=False))
    assert model.network.loss(batch).item() == pytest.approx(-np.log(probabilities["n0"] + probabilities["n2"]))


def test_each_group_of_heads_sees_its_own_spans(word_data, word_table_of, untrained):
    batch = batch_of(untrained("dns", word_data), word_table_of([Problem("", "so, 3 a, 4 b. sum?")]))
    seen = [
        ["".join(".x"[each] for each in group[token]) for group in group_masks(batch)[0].tolist()] for token in (2, 8)
    ]
    assert seen == [
        ["xxxxxxxxxx", "xxxxx.....", ".....xxx..", "........xx"],
        ["xxxxxxxxxx", "........xx", "........x.", "xxxxxxxx.."],
    ]


def test_the_graphs_join_a_quantity_to_its_cell_and_to_smaller_quantities(word_data, word_table_of, untrained):
    table = word_table_of([Problem("", "Hi."), Problem("", "Sara picked 6 pears. Tim sold 9 plums.")])
    cell, _, greater, lower = quantity_graphs(batch_of(untrained("dns", word_data), table))[1] & ~torch.eye(
        10, dtype=bool
    )
    assert cell[2].nonzero()[:, 0].tolist() == [0, 1, 3]
    assert (greater.nonzero().tolist(), lower.nonzero().tolist()) == ([[7, 2]], [[2, 7]])


def test_the_reference_rows_give_the_commonest_answer_and_the_nearest_equation(word_table_of, data_of, trained):
    known = [("Add 3 to 5.", "8.0", "x=3+5"), ("Take 1 from 9.", "8", "x=9-1"), ("Take 4 from 6!", "2", "x=6-")]
    data = data_of(word_table_of([Problem("", text, answer, equation=equation) for text, answer, equation in known]))
    test = word_table_of([Problem("", "Take 7 from 10!"), Problem("", "Add 2.")])
    answers = {
        name: [answer.text for answer, _ in trained(name, data)[0].solve(test, data.task)]
        for name in ("most-frequent", "nearest")
    }
    assert answers == {"most-frequent": ["8", "8"], "nearest": ["3", ""]}
