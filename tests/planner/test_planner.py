"""The same formulas under different questions: only the wording tells the programs apart."""

import json
import math
import re

import numpy as np
import pyarrow as pa
import pytest
import torch

import nms
from nms.data.tasks import TASKS
from nms.models.base import TrainingData
from nms.models.folder import save_model
from nms.planner import finding
from nms.planner.batches import Lesson, Lessons
from nms.planner.inputs import first_occurrences
from nms.planner.network import WordLinks
from nms.planner.pretrained import PretrainedEncoder
from nms.programs.examples import Example
from nms.programs.grammar import Grammar
from nms.programs.program import DECLINE
from nms.reading.question import read_question

SMALL = {"gru_size": 32, "decoder_size": 32, "warmup_steps": 0, "dropout": 0.0, "word_dropout": 0.0}
# Made-up words, so that no cue could help.
QUESTIONS = {
    "Blick": ("total(solve(_))", lambda a, b: a + b),
    "Frob": ("product(solve(_))", lambda a, b: a * b),
    "嘟": ("greatest(solve(_))", max),
    "叭": ("negate(negate(negate(negate(negate(negate(negate(least(solve(_)))))))))", lambda a, b: -min(a, b)),
}
TRAIN = [(a, a + step) for a in range(2, 12) for step in (3, 8)]


def problems_with(roots, part):
    return [
        {
            "text": f"{word} $x^2-{a + b}x+{a * b}=0$",
            "answer": str(answer(a, b)),
            "part": part,
            "annotation": f"sketch: {sketch}",
        }
        for a, b in roots
        for word, (sketch, answer) in QUESTIONS.items()
    ]


@pytest.fixture(scope="module")
def data(table_of, data_of, tmp_path_factory):
    problems = problems_with(TRAIN, "train") + problems_with([(8, 15), (12, 17), (5, 14)], "valid")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(finding, "all_examples", lambda: [Example("decline", f"Name the colour of {n}.") for n in "ab"])
        programs = finding.with_programs(problems, tmp_path_factory.mktemp("searches"))
    plain = data_of(table_of([(problem["text"], problem["answer"]) for problem in problems]))
    return TrainingData(plain.train, plain.valid, plain.vectors, plain.task, programs)


@pytest.fixture(scope="module", params=["nms-sym", "nms-sym-f"])
def fitted(request, data, trained):
    return request.param, trained(request.param, data, SMALL, epochs=12, patience=12, batch_size=8)[0]


def solved(model, *texts):
    return model.solve(pa.table({"text": list(texts)}), TASKS["formula"])


def test_it_computes_answers_that_it_never_saw_by_programs_of_any_depth(fitted):
    answers = solved(fitted[1], *(problem["text"] for problem in problems_with([(19, 23)], "test")))
    assert [(answer.text, answer.doubt) for answer, _ in answers] == [("42", ""), ("437", ""), ("23", ""), ("-19", "")]
    assert answers[2][0].steps[0].endswith(": (x-23)(x-19)=0")
    assert len(answers[3][0].steps) > 2
    assert all(0.5 < confidence < 1 for _, confidence in answers)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Name the colour of snow.", 'no program|the word "name"'),
        ("Blick wibbly $x^2-5x+6=0$", 'the word "wibbly"'),
        ("Blick $x^2-5(x+6=0$", "could not read"),
        ("Blick $x^2-5x+6=0$ $y^2+1$", "no use for"),
        ("Blick $x^2-5x+6=0$\nA. 1  B. 2  C. 3  D. 4", "none of the options"),
    ],
)
def test_a_doubt_names_its_cause(fitted, text, doubt):
    [(answer, _)] = solved(fitted[1], text)
    assert re.search(doubt, answer.doubt)


def test_it_names_the_option_and_answers_each_part(fitted):
    choice, parts = solved(
        fitted[1], "3. Frob $x^2-5x+6=0$\nA. 5  B. 6  C. 7  D. 8", "(a) Blick $x^2-5x+6=0$\n(b) Frob $x^2-7x+10=0$"
    )
    assert (choice[0].text, choice[0].option, choice[0].doubt) == ("6", "B", "")
    assert nms.grade("(a) 5 (b) 10", parts[0].text).verdict == "right"


def test_a_stored_model_holds_no_problem_and_is_not_shifted_by_later_operations(fitted, data, tmp_path, monkeypatch):
    name, model = fitted
    save_model(tmp_path, model, name, SMALL, "formula")
    assert {file.name for file in tmp_path.iterdir()} == {
        "model.json",
        "network.json",
        "planner.json",
        "weights.safetensors",
    }
    assert "solve" in json.loads((tmp_path / "planner.json").read_text("utf-8"))["grammar"]["operations"]
    texts = data.valid["text"].to_pylist()[:8]
    before = solved(model, *texts)
    monkeypatch.setattr(Grammar, "installed", None)
    solver = nms.load(tmp_path)
    assert [(each.answer, each.steps, each.confidence) for each in solver.solve(texts)] == [
        (answer.text, answer.steps, pytest.approx(confidence)) for answer, confidence in before
    ]
    assert solver.embed(texts).shape == (len(texts), SMALL["gru_size"])


def test_a_questions_plans_do_not_depend_on_its_batch(fitted):
    texts = ["Frob $x^2-5x+6=0$", "叭 $x=1$, $y=2$, 3, 4 and 5", "Nothing."]
    together = fitted[1].trials(list(map(read_question, texts)))
    for text, trial in zip(texts, together, strict=True):
        [alone] = fitted[1].trials([read_question(text)])
        assert dict(alone.plans[:3]) == pytest.approx(dict(trial.plans[:3]), rel=1e-3)


@torch.no_grad()
def test_the_beam_and_the_loss_agree_on_a_programs_probability(fitted):
    """One steps through programs and the other scans them, so each checks the other."""
    model, question = fitted[1], read_question("Wibble $x^2-5x+6=0$, 7")
    [trial] = model.trials([question])
    plans = [plan for plan in trial.plans if plan.program != DECLINE][:3]
    credits = [1.0, 0.5, 0.25]
    lesson = Lesson(question, "", [plan.program for plan in plans], credits, None)
    batch = Lessons([lesson], model.reading, model.inputs, model.grammar).batch(np.array([0]), model.device)
    explained = sum(credit * plan.probability for credit, plan in zip(credits, plans, strict=True))
    assert model.network.loss(batch).item() == pytest.approx(-math.log(explained), abs=1e-3)
    assert all(model.grammar.allows(plan.program, question) for plan in trial.plans)


@pytest.fixture(scope="module")
def tiny_encoder(tmp_path_factory):
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "bli", "##ck", "frob", "嘟", "叭", "x"]
    BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return str(folder)


def test_a_word_has_the_mean_state_of_its_pieces_and_is_encoded_once(tiny_encoder, monkeypatch):
    from transformers import BertModel

    encoder = PretrainedEncoder(tiny_encoder)
    hidden = BertModel.from_pretrained(tiny_encoder)(torch.tensor([[2, 5, 6, 7, 3]])).last_hidden_state[0].detach()
    stored, _ = encoder.stored_states([["blick", "frob"], ["x"] * 9])
    assert stored == pytest.approx(torch.stack([hidden[1:3].mean(0), hidden[3]]).numpy(), abs=0.01)
    monkeypatch.setattr(encoder, "states", None)
    assert np.array_equal(encoder.stored_states([["blick", "frob"]])[0], stored)


@pytest.mark.parametrize("tuned_layers", [0, 1])
def test_it_reads_with_a_pretrained_encoder_that_its_folder_only_names(
    tuned_layers, tiny_encoder, data, trained, tmp_path
):
    block = SMALL | {"pretrained": tiny_encoder, "tuned_layers": tuned_layers, "word_links": True}
    model, _ = trained("nms-sym", data, block, epochs=6, patience=6, batch_size=8)
    save_model(tmp_path, model, "nms-sym", block, "formula")
    assert not [name for name in model.network.state_dict() if "encoder.model" in name]
    assert any(each.any() for each in model.network.encoder.pretrained.ups) == bool(tuned_layers)
    solver, texts = nms.load(tmp_path), [each["text"] for each in problems_with([(19, 23)], "test")[:2]]
    assert [each.guess for each in solver.solve(texts)] == ["42", "437"]
    assert [each.confidence for each in solver.solve(texts)] == pytest.approx(
        [sure for _, sure in solved(model, *texts)]
    )
    assert solver.embed(texts).shape == (2, 32)
    beside_a_long_one = solver.embed([texts[0], "Blick frob " * 40])[0]
    assert beside_a_long_one == pytest.approx(solver.embed(texts[:1])[0], abs=1e-5)


def test_an_encoder_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(nms.NMSError, match="Cannot load the encoder"):
        PretrainedEncoder(str(tmp_path))


def test_a_word_is_linked_to_its_other_occurrences_alone():
    torch.manual_seed(0)
    links, words = WordLinks(4), torch.from_numpy(first_occurrences(["box", "of", "boxes", "pens"]))
    states = torch.randn(4, 4, requires_grad=True)
    linked = links(states, words)
    assert linked.any(1).tolist() == [True, False, True, False]
    assert torch.autograd.grad(linked[0].sum(), states)[0].abs().sum(1).gt(1e-6).tolist() == [True, False, True, False]
