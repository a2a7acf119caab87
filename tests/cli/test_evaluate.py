import csv
import json
from pathlib import Path

import pytest
from mlflow import MlflowClient

from nms.data.problem import Bank, Problem
from nms.data.sources import PUBLIC_SETS
from nms.models.folder import save_model

BANK = """question,answer,topic
Say 1 at 0.9,1,sure
Say 2 at 0.8,2,sure
Say 3 at 0.99,4,sure
Say 5 at 0.2,5,unsure
Say 6 at 0.1,7,unsure
Say 8 at 0.9,8,learned
Say 9 at 0.9,,unanswered
"""


@pytest.fixture
def model(scripted_model, tmp_path):
    scripted_model.remember(["say $8$ at 0.9."])
    save_model(tmp_path / "model", scripted_model, "scripted", {}, "formula")
    return tmp_path / "model"


def values(figures):
    return [figures[name] and figures[name]["value"] for name in ("solved", "answered", "precision", "best_guess")]


def test_it_scores_what_the_model_has_not_seen_in_all_and_by_topic(nms, model):
    done = nms("evaluate", model, "bank.csv", "--json", files={"bank.csv": BANK})
    [found] = done.json["sources"]
    assert (found["problems"], found["seen"], found["unusable"]) == (5, 1, 1)
    assert values(found) == [40, 60, 66.67, 60]
    assert (found["solved"]["low"], found["solved"]["high"]) == (11.76, 76.93)  # Wilson's, for 2 of 5.
    assert {name: values(own) for name, own in found["topics"].items()} == {
        "sure": [66.67, 100, 66.67, 66.67],
        "unsure": [0, 0, None, 50],
    }
    assert "left out 1 record" in done.err
    assert "5 problems, leaving out 1 that the model learned from" in nms("evaluate", model, "bank.csv").out


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_bank_that_the_model_learned_whole_has_no_score(nms, model):
    done = nms("evaluate", model, "bank.csv", "--out", "tested", files={"bank.csv": "question,answer\nSay 8 at 0.9,8"})
    assert "0 problems, leaving out 1 that the model learned from" in done.out


def test_it_writes_the_errors_with_wrong_answers_first_and_replaces_nothing(nms, model):
    nms("evaluate", model, "bank.csv", "--out", "tested", files={"bank.csv": BANK})
    rows = list(csv.DictReader(Path("tested/errors.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["guess"], row["outcome"]) for row in rows] == [
        ("3", "wrong"),
        ("5", "declined, with a right guess"),
        ("6", "declined"),
    ]
    assert not rows[0]["reading"].startswith("=")
    assert "bank.csv: 50.0% right on 40.0%" in Path("tested/curve.svg").read_text()
    assert json.loads(Path("tested/scores.json").read_text())["sources"][0]["problems"] == 5
    assert "--force" in nms("evaluate", model, "bank.csv", "--out", "tested", status=2).err


def test_a_bank_that_it_has_wholly_seen_has_no_scores(nms, model):
    files = {"bank.csv": "question,answer\nSay 8 at 0.9,8\n"}
    assert "0 problems, leaving out 1" in nms("evaluate", model, "bank.csv", "--out", "tested", files=files).out


def test_it_logs_to_mlflow_where_there_is_a_store(nms, model, monkeypatch, tmp_path):
    files = {"my bank (1).csv": BANK}
    assert "MLFLOW_TRACKING_URI" in nms("evaluate", model, *files, "--mlflow", files=files, status=2).err
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri := f"sqlite:///{tmp_path}/store.db")
    run_id = nms("evaluate", model, *files, "--mlflow", "--json").json["run"]
    client = MlflowClient(uri)
    assert client.get_run(run_id).data.metrics["solved/my_bank_1_csv"] == 40
    assert {each.path for each in client.list_artifacts(run_id)} == {"errors.csv", "curve.svg", "scores.json"}


def test_a_public_sets_test_part_is_evaluated_and_solved_under_the_ids_that_score_knows(nms, model, monkeypatch):
    parts = ("train", "test", "test")
    problems = [Problem(f"toy-{n}", f"Say {n} at 0.9", "1", part=part) for n, part in enumerate(parts)]
    monkeypatch.setitem(PUBLIC_SETS, "toy", lambda: Bank(problems))
    assert values(nms("evaluate", model, "toy", "--json").json["sources"][0]) == [50, 100, 50, 50]
    assert "no problem in its valid part" in nms("evaluate", model, "toy", "--part", "valid", status=2).err
    nms("solve", "--file", "toy", "--model", model, "--out", "answers.csv")
    scores = nms("score", "toy", "answers.csv", "--json").json
    assert (scores["matched_by"], scores["n_test"], scores["n_missing"], scores["acc"]) == ("id", 2, 0, 50)
