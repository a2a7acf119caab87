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
