"""A model answers or declines alike in Python and in a study's tables."""

import csv
import json

import pytest
import yaml

import nms
from nms.models.folder import save_model
from nms.reporting.graded import read_graded
from nms.reporting.page import render
from nms.reporting.results import Results
from nms.storage import read_json, write_json
from nms.study import Cell, Study


@pytest.fixture
def solver_with(scripted_model, tmp_path):
    def solver_with(threshold):
        scripted_model.threshold = threshold
        save_model(tmp_path, scripted_model, "scripted", {}, "formula")
        return nms.load(tmp_path)

    return solver_with


def test_a_computed_answer_at_the_threshold_is_given_however_new_its_words(solver_with):
    assert solver_with(0.8).solve("Say 7 at 0.8 in utterly foreign words") == [
        nms.Solution("7", 0.8, ("say 7",), "program", guess="7", reading="=the number 7", option="B")
    ]


@pytest.mark.parametrize("keep_going", [False, True])
@pytest.mark.parametrize(
    ("text", "threshold", "reason"),
    [
        ("Say 7 at 0.79999", 0.8, "not sure, since its confidence of 0.7999 is under its threshold of 0.8."),
        ("Say 7 at 1 but the result is not proved", 0.8, ": the result is not proved."),
        ("Say 7 at 0.1 but the result is not proved", 0.8, ": the result is not proved."),
        ("Say 7 at 1", None, "too few right ones to set a threshold."),
    ],
)
def test_declining_withholds_all_that_gives_the_guess_away_unless_asked(
    text, threshold, reason, keep_going, solver_with
):
    solver = solver_with(threshold)
    [declined], [guessed] = (solver.solve(text, guess=guess, keep_going=keep_going) for guess in (False, True))
    assert (declined.answer, declined.steps, declined.option) == ("", (), "")
    assert (guessed.answer, guessed.steps, guessed.option) == ("7", ("say 7",), "B")
    for solution in (declined, guessed):
        assert (solution.guess, solution.reading) == ("7", "=the number 7")
        assert solution.caution.endswith(reason)


def test_with_no_guess_the_caution_still_gives_the_reason(solver_with):
    solutions = solver_with(0.5).solve(["Say  at 1 but 5/0 is undefined", "Say  at 1"], guess=True)
    assert [(each.answer, each.caution) for each in solutions] == [
        ("", "The model found no answer: 5/0 is undefined."),
        ("", "The model found no answer."),
    ]


# The threshold is 0.8. The model answers the first four test problems, and its guess is right on all but the fourth.
VALID = [*((f"Say {n} at 0.8", n) for n in range(10)), ("Say 1 at 0.7", 2)]
TEST = [("Say 1 at 0.9", 1), ("Say 2 at 0.9", 2), ("Say 3 at 0.8", 3), ("Say 4 at 0.9", 0)]
TEST += [("Say 5 at 0.7", 5), ("Say 6 at 0.6", 6), ("Say 7 at 0.1", 7), ("Say 8 at 1 but it is <not> proved", 8)]


@pytest.fixture
def study(scripted_model, set_params, run_stages, tmp_path):
    """`nearest` meets each validation problem in training too. Another system answers two problems, one rightly."""
    parts = {"train": [(text + " again", key) for text, key in VALID], "valid": VALID, "test": TEST}
    bank = [{"text": text, "answer": key, "split": part} for part, own in parts.items() for text, key in own]
    (tmp_path / "data").mkdir()
    (tmp_path / "data/bank.json").write_text(json.dumps(bank))
    (tmp_path / "data/llm.json").write_text(json.dumps(["1", "9", *[""] * 6]))
    study = set_params(
        tmp_path,
        data={"source": "data/bank.json", "graphs": False},
        split={"names": ["official"]},
        grid={"models": ["nearest", "scripted"], "tuned": []},
        models={"scripted": {}},
        evaluate={"external": {"llm": "data/llm.json"}},
    )
    return run_stages(study, ["parse", "graph", "split", "embed", "search", "explore", "train", "evaluate", "report"])


def test_a_studys_model_declines_just_where_its_graded_predictions_say(study):
    for row, threshold in (("scripted", 0.8), ("nearest", None)):
        cell = Cell(row, "official", 0)
        solver, graded = nms.load(study.run(cell)), read_graded(study.graded(cell))
        assert solver.threshold == threshold
        assert [(bool(each.answer), each.guess, each.caution) for each in solver.solve(text for text, _ in TEST)] == [
            (each["answered"], each["predicted"], each["caution"]) for each in graded
        ]


def test_every_table_has_the_share_answered_and_the_precision_beside_the_accuracy_of_guesses(study):
    rows = list(csv.DictReader((study.results / "metrics.csv").read_text().splitlines()))
    assert [(row["answered"], row["precision"]) for row in rows] == [("0.0", ""), ("50.0", "75.0"), ("25.0", "50.0")]
    scores = json.loads((study.results / "metrics/scripted.json").read_text())["official"]
    assert (scores["acc"], scores["answered"], scores["precision"]) == (87.5, 50, 75)
    assert "| nearest  |   0.0     - |\n| scripted |  50.0  75.0 |" in study.table.read_text()
    # Wilson's intervals for 4 of 8 and for 3 of 4.
    latex, page = study.latex_table.read_text(), render(Results(study))
    assert "nearest & 0.0 & -- " in latex and "scripted & 50.0 & 75.0 " in latex and "30.1--95.4" in latex
    assert "50.0 <small>21.5–78.5</small>" in page and "75.0 <small>30.1–95.4</small>" in page
    assert "It answers 50.0% of the problems, with a precision of 75.0%." in page


def test_runs_that_do_not_say_where_they_decline_are_scored_without_it(study, run_stages):
    for cell in study.cells():
        stored = read_json(path := study.run(cell) / "predictions.json")
        write_json(path, {name: stored[name] for name in stored if name not in ("caution", "reading", "option")})
    run_stages(study, ["evaluate", "report"])
    assert " 87.5 " in study.table.read_text()
    assert "ANSW" not in study.table.read_text() + study.latex_table.read_text() + render(Results(study))


def test_where_every_model_declines_a_sentence_stands_for_the_table_of_zeros(study, run_stages):
    params = yaml.safe_load((study.root / "params.yaml").read_text())
    params["grid"]["models"], params["evaluate"]["external"] = ["nearest"], {}
    (study.root / "params.yaml").write_text(yaml.safe_dump(params))
    study = run_stages(Study(study.root), ["evaluate", "report"])
    assert "ANSW" not in study.table.read_text() + study.latex_table.read_text() + render(Results(study))
    assert "every model declines every problem" in study.table.read_text()
