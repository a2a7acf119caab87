"""The model that ships. The questions in `cases/` are model-written."""

import json
import re
import sys
from pathlib import Path

import pytest

import nms
from nms.storage import READY, read_json

CASES = Path(__file__).parent / "cases"


@pytest.fixture(scope="module")
def ready():
    return nms.load("ready")


def answers(solver, name):
    cases = list(map(json.loads, (CASES / name).read_text("utf-8").splitlines()))
    solutions = solver.solve(case["question"] for case in cases)
    return [(case["question"], case["answer"], each.answer) for case, each in zip(cases, solutions, strict=True)]


def is_right(question, key, answer):
    return nms.grade(key, answer, question).verdict == "right" if key else answer in ("", r"\text{undefined}")


def test_it_solves_textbook_exercises_and_declines_the_rest(ready):
    assert [each for each in answers(ready, "ready.jsonl") if not is_right(*each)] == []


def test_it_answers_questions_with_a_twist_and_declines_only_where_it_may(ready):
    cases = map(json.loads, (CASES / "questions.jsonl").read_text("utf-8").splitlines())
    may_decline = {case["question"] for case in cases if case.get("may_decline")}
    missed = [each for each in answers(ready, "questions.jsonl") if not is_right(*each)]
    assert [each for each in missed if each[2] or each[0] not in may_decline] == []


def test_it_answers_the_example_of_every_kind_in_the_docs(ready):
    page = (CASES.parents[1] / "docs/start/asking.md").read_text("utf-8").replace(r"\|", "|")
    questions, keys = zip(*re.findall(r"`(.+)` \| `(.+)`", page), strict=True)
    given = [each.answer for each in ready.solve(questions)]
    assert [each for each in zip(questions, keys, given, strict=True) if not is_right(*each)] == []


def test_it_is_small_and_holds_words_but_no_text():
    assert sum(file.stat().st_size for file in READY.iterdir()) < 15_000_000
    assert {file.name for file in READY.iterdir()} == {*read_json(READY / "model.json")["checksums"], "MODEL_CARD.md"}
    words = [*read_json(READY / "network.json")["inputs"], *read_json(READY / "planner.json")["lexicon"]["ignored"]]
    assert max(len(word.split()) for word in words) <= 5


@pytest.mark.parametrize("params", [None, "study: new\n", "train: {of: another project}\n"])
def test_it_is_the_default_wherever_nothing_was_trained(params, ready, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if params:
        (tmp_path / "params.yaml").write_text(params)
    assert nms.load().digest == ready.digest


def test_a_model_in_a_folder_named_ready_still_loads(tmp_path, monkeypatch, ready):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ready").symlink_to(Path(__file__).parent / "fixtures/models/nms")
    assert nms.load("ready").digest != ready.digest


def test_solving_and_embedding_load_no_workflow_and_no_compiler(shell, tmp_path):
    script = "import sys, nms; s = nms.load(); print(s.solve('Solve 2x=6.')[0].answer, s.embed('x').ndim, *sys.modules)"
    answer, dimensions, *modules = shell(tmp_path, sys.executable, "-c", script).stdout.split()
    assert (answer, dimensions) == ("3", "2")
    assert not {"dvc", "mlflow", "numba", "sympy"} & set(modules)


@pytest.mark.parametrize(
    "question",
    [
        "Mia has 12 pens and Jo has some pens. How many pens do they have together?",
        "A right triangle has a leg of length 9. Find the hypotenuse.",
        "长方形的长为8，求它的面积。",
        "There are 26 sheep and 10 goats on a ship. How old is the captain?",
    ],
)
def test_it_declines_where_a_number_is_missing(ready, question):
    assert ready.solve(question)[0].answer == ""


def test_a_name_that_it_never_met_is_no_reason_to_decline(ready):
    question = "Priyanka has 45 stickers and gives 18 to Oluwaseun. How many stickers does she have left?"
    assert "oluwaseun" not in read_json(READY / "planner.json")["lexicon"]["ignored"]
    assert ready.solve(question)[0].answer == "27"


@pytest.mark.parametrize(("kind", "count"), [("", "8"), ("non-empty", "7"), ("proper", "7"), ("non-empty proper", "6")])
def test_it_counts_the_subsets_that_are_asked_for(ready, kind, count):
    [solution] = ready.solve(rf"If $E=\{{5,6,7\}}$, find the number of {kind} subsets of $E$.")
    assert (solution.answer or solution.guess) == count
