import json

import numpy as np
import pytest
import torch

import nms
from nms.models.folder import load_model, save_model
from nms.models.table import ARCHITECTURES, full_block, make_model, tasks_of

WRITING_ROWS = [name for name, home in ARCHITECTURES.items() if "formula" in tasks_of(name) and "planner" not in home]


def test_padding_and_batch_company_change_no_output(neural_name, twenty, untrained):
    model = untrained(neural_name, twenty)
    examples, rows = model.examples(twenty.train), np.array([7, 0, 19, 3, 12, 5])
    together = model.network(examples.batch(rows, "cpu"))
    alone = torch.cat([model.network(examples.batch(row, "cpu")) for row in rows[:, None]])
    torch.testing.assert_close(together, alone, atol=1e-4, rtol=1e-4)


def test_each_model_memorises_twenty_problems_and_answers_them_alone_as_in_company(neural_name, twenty, trained):
    settings = {"dropout": 0, "warmup_steps": 10}
    model, _ = trained(
        neural_name, twenty, settings, epochs=300, patience=300, on_epoch=lambda past: past[-1]["valid_loss"] < 0.2
    )
    predictions = model.predict(twenty.train)
    assert [prediction.tokens for prediction in predictions] == twenty.train["target"].to_pylist()
    for row in (0, 9, 19):
        [alone] = model.predict(twenty.train[row : row + 1])
        assert alone == (predictions[row].tokens, pytest.approx(predictions[row].confidence, abs=1e-4))


def test_the_path_for_other_devices_gives_the_same_outputs_and_gradients(neural_name, twenty, untrained, monkeypatch):
    model = untrained(neural_name, twenty)
    batch = model.examples(twenty.train).batch(np.arange(20), "cpu")

    def outcome():
        logits = model.network(batch)
        return logits, torch.autograd.grad(model.network.loss(batch) / 20, list(model.network.parameters()))

    tuned = outcome()
    monkeypatch.setattr("nms.models.kernels.layers.can_use_kernel", lambda _: False)
    monkeypatch.setattr("nms.models.layers.aggregation.load_dgl", lambda: None)
    torch.testing.assert_close(outcome(), tuned, atol=1e-5, rtol=1e-4)


def test_every_weight_of_two_layers_takes_part(neural_name, twenty, untrained):
    model = untrained(neural_name, twenty, encoder_layers=2)
    model.network(model.examples(twenty.train).batch(np.arange(20), "cpu")).square().sum().backward()
    assert [name for name, weight in model.network.named_parameters() if not weight.grad.any()] == []


@pytest.mark.parametrize(
    "texts", [["No formula here."], ["$x^2$"], ["[asy]draw();[/asy]", "$$"], ["新词 $\\unseen{q}$"]]
)
def test_problems_without_words_formulas_or_known_tokens_train_and_get_answers(
    neural_name, texts, table_of, data_of, trained, twenty
):
    model, _ = trained(neural_name, data_of(table_of([(text, "1") for text in texts])), epochs=1)
    assert [prediction.tokens for prediction in model.predict(twenty.train[:2])] == [["1"], ["1"]]


@pytest.mark.parametrize("name", ["nms-copy", "nms-f-copy"])
def test_a_model_that_copies_writes_numbers_that_it_never_saw(name, table_of, data_of, trained):
    numbers = np.random.default_rng(0).choice(range(100, 1000), 220, replace=False)
    problems = table_of([(f"Solve $x-{number}=0$ in 2 ways.", str(number)) for number in numbers])
    data = data_of(problems[:200], problems[200:])
    _, history = trained(name, data, epochs=40, batch_size=20, on_epoch=lambda past: past[-1]["valid_acc"] >= 90)
    assert history[-1]["valid_acc"] >= 90


def test_the_pair_that_copies_differs_in_the_graph_network_alone(twenty, untrained):
    with_graph, without = (untrained(name, twenty).network.state_dict() for name in ("nms-copy", "nms-f-copy"))
    assert {name for name in with_graph if "graph_network" not in name} == set(without)


def test_a_model_stored_with_no_length_penalty_decodes_without_one(twenty, trained, tmp_path):
    model, block = trained("nms-f", twenty, epochs=1)[0], full_block("nms-f", {})
    assert block.pop("length_penalty") > 0
    save_model(tmp_path, model, "nms-f", block, "formula")
    assert load_model(tmp_path)[0].settings.length_penalty == 0


def test_the_papers_initialisation_spares_the_pretrained_vectors(twenty):
    model = make_model("nms", {})
    model.prepare(twenty, init_std=0.01)
    drawn = torch.cat(
        [weight.flatten() for weight in model.network.parameters() if weight is not model.embedding.weight]
    )
    assert (drawn.mean().item(), drawn.std().item()) == pytest.approx((0, 0.01), abs=2e-4)
    np.testing.assert_array_equal(model.embedding.weight.detach(), twenty.vectors["word2vec-nodes"].vectors)


def test_most_frequent_gives_the_commonest_answer_however_it_is_typeset(table_of, data_of, trained):
    problems = table_of([("a", "7"), ("b", r"\dfrac12"), ("c", r"\frac{1}{2}"), ("d", "9")])
    model, _ = trained("most-frequent", data_of(problems))
    assert [("".join(tokens), share) for tokens, share in model.predict(problems[:1])] == [(r"\frac{1}{2}", 0.5)]


def test_nearest_copies_the_answer_of_the_most_similar_problem(table_of, data_of, trained):
    known = [("Find the period of $\\sin 2x$.", "1"), ("Solve $x+3=5$ for $x$.", "2"), ("Count the subsets.", "3")]
    model, _ = trained("nearest", data_of(table_of(known)))
    predictions = model.predict(table_of([("Solve $x+4=5$.", "0"), ("Count the subsets.", "0")]))
    assert [tokens for tokens, _ in predictions] == [["2"], ["3"]]
    assert predictions[0].confidence < predictions[1].confidence == 1


@pytest.fixture
def saved(twenty, trained, tmp_path):
    def saved(name):
        model, _ = trained(name, twenty, epochs=2)
        save_model(tmp_path, model, name, full_block(name, {}), "formula")
        return model

    return saved


@pytest.mark.parametrize("name", WRITING_ROWS)
def test_a_saved_model_answers_raw_text_as_it_did_its_table(name, saved, twenty, tmp_path):
    expected = saved(name).predict(twenty.train)
    solutions = nms.load(tmp_path).solve(twenty.train["text"].to_pylist())
    assert [(each.guess.replace(" ", ""), each.confidence) for each in solutions] == [
        ("".join(tokens), confidence) for tokens, confidence in expected
    ]


def test_embeddings_come_back_in_the_order_of_the_texts(saved, twenty, tmp_path):
    saved("nms")
    solver, texts = nms.load(tmp_path), twenty.train["text"].to_pylist()
    np.testing.assert_allclose(solver.embed(texts), np.concatenate([solver.embed([text]) for text in texts]), atol=1e-5)


@pytest.mark.parametrize(
    ("text", "message"), [(" ", "not empty"), (None, "as text"), ("x" * 10_001, "10,000"), ("a\ud800", "encoding")]
)
def test_a_solver_names_the_problem_that_it_cannot_read(text, message, saved, tmp_path):
    saved("most-frequent")
    with pytest.raises(nms.NMSError, match=f"Problem 2 .*{message}"):
        nms.load(tmp_path).solve(["Fine.", text])


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("weights.safetensors", "cut off", "damaged"),
        ("network.json", "{", "cannot be read"),
        ("model.json", json.dumps({"format": 99}), "Upgrade NMS"),
        ("model.json", "{}", "no format version"),
    ],
)
def test_a_damaged_or_newer_model_is_a_clear_error(file, content, message, saved, tmp_path):
    saved("nms-f")
    (tmp_path / file).write_text(content)
    with pytest.raises(nms.NMSError, match=message):
        nms.load(tmp_path)


@pytest.mark.parametrize(
    ("name", "block", "message"),
    [
        ("nms", {"gru_sise": 5}, r"models\.nms\.gru_sise: unknown key\. Did you mean gru_size\?"),
        ("nms", {"layer_sizes": [51]}, "multiple of 2"),
        ("nms", {"relations": ["sister"]}, "no relation sister"),
        ("transformer", {"heads": 5}, "multiple of heads"),
        ("transformr", {}, "Did you mean transformer"),
    ],
)
def test_a_mistake_in_a_models_block_is_named(name, block, message):
    with pytest.raises(nms.NMSError, match=message):
        make_model(name, block)


def test_a_row_of_any_name_can_be_built_on_an_architecture():
    assert make_model("no-layers", {"architecture": "nms", "layer_sizes": []}).settings.layer_sizes == ()
