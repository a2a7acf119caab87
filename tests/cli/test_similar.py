import io
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from nms import load
from nms.data.tasks import TASKS
from nms.models.folder import save_model
from nms.models.table import make_model
from nms.solver import Solver

MODELS = Path(__file__).parent.parent / "fixtures" / "models"
BANK = r"""text,answer,split
Solve $x^2+7x-8=0$.,"1,-8",train
Solve $x^2-5x+6=0$.,"2,3",train
What is 25% of 80?,20,train
Solve: x² − 5x + 6 = 0,"3,2",test
Whatis 25% of 80 ?,25,test
,7,test
Find $\sin 30^\circ$.,,test
"""
QUERY = "Solve $x^2 - 5x + 6 = 0$."


@pytest.fixture
def similar(nms, tmp_path, monkeypatch):
    monkeypatch.setenv("NMS_CACHE_DIR", str(tmp_path / "cache"))
    return lambda *arguments, bank=BANK, status=0: nms(
        "similar", *arguments, "--bank", "bank.csv", files={"bank.csv": bank}, status=status
    )


def ranking(done):
    return [(match["id"], match["score"]) for match in done.json["matches"]]


def test_with_no_study_the_ready_model_ranks(similar):
    done = similar(QUERY, "--json")
    assert (done.json["by"], [each for each, _ in ranking(done)[:2]]) == ("blend", ["2", "4"])


def test_without_a_champion_copies_come_first_by_tfidf_and_skipped_rows_are_shown(similar, set_params, tmp_path):
    (set_params(tmp_path).artifacts / "runs").mkdir(parents=True)
    done = similar(QUERY, "--json", bank=BANK + "x" * 10_001 + ",1,test\n")
    assert ranking(done)[:2] == [("2", 1), ("4", 1)]
    assert [each for each, _ in ranking(done)] == ["2", "4", "1"]  # The others share nothing with it.
    assert (done.json["by"], done.json["problems"]) == ("tfidf", 6)
    assert [record["place"] for record in done.json["skipped"]] == ["bank.csv, line 7", "bank.csv, line 9"]
    assert "2 records skipped" in done.err
    assert "TF-IDF alone" in done.err


@pytest.mark.parametrize("name", ["nms", "nms-sym"])
def test_the_default_blends_tfidf_and_the_model(similar, name):
    model = ("--model", MODELS / name)
    default, vectors = (dict(ranking(similar(QUERY, "--json", *model, *by))) for by in ([], ["--by", "model"]))
    terms = dict(ranking(similar(QUERY, "--json", "--by", "tfidf")))
    assert default == pytest.approx({row: 0.7 * terms.get(row, 0) + 0.3 * vectors[row] for row in vectors}, abs=2e-4)
    assert (len(default), default["2"]) == (6, 1)


def test_a_model_embeds_only_the_query_and_what_it_has_not_seen(similar, monkeypatch):
    embedded, embed = set(), Solver.embed
    monkeypatch.setattr(
        Solver, "embed", lambda solver, texts, **how: embedded.update(texts) or embed(solver, texts, **how)
    )

    def new_to(name, bank):
        embedded.clear()
        similar(QUERY, "--model", MODELS / name, bank=bank)
        return embedded - {QUERY}

    assert len(new_to("nms", BANK)) == len(new_to("nms-sym", BANK)) == 6
    assert new_to("nms", BANK.replace("30", "45")) == {r"Find $\sin 45^\circ$."}


def test_a_problems_vector_is_its_mean_token_state_and_not_its_summary(untrained, twenty):
    model = untrained("seq2seq-bigru", twenty)
    with torch.no_grad():
        states = model.network.encoder(model.examples(twenty.train).batch(np.array([3]), model.device)).states
    assert model.embed(twenty.train, mean=True)[3] == pytest.approx(states.mean(0).numpy(), abs=1e-5)
    solver = load(MODELS / "nms")
    assert not np.allclose(solver.embed([QUERY], mean=True), solver.embed([QUERY]))


def test_a_word_problem_model_ranks_too(similar, untrained, data_of, word_problems):
    model = untrained("gts", data_of(TASKS["word"].parse(word_problems(5))), gru_size=8)
    save_model(Path("words"), model, "gts", {"gru_size": 8}, "word")
    bank = "text\nAda has 3 pens and finds 4.\nBen gives away 2 of 9 cups.\n"
    done = similar("Ben gives away 5 of 7 cups.", "--model", "words", "--json", bank=bank)
    assert (done.json["by"], ranking(done)[0][0]) == ("blend", "2")


def test_a_reference_row_falls_back_unless_its_vectors_are_asked_for(similar, twenty):
    model = make_model("most-frequent", {})
    model.fit(twenty, None)
    save_model(Path("row"), model, "most-frequent", {}, "formula")
    assert similar(QUERY, "--model", "row", "--json").json["by"] == "tfidf"
    assert "no problem embeddings" in similar(QUERY, "--model", "row", "--by", "blend", status=2).err


def test_duplicates_hold_those_of_inspect(similar, nms):
    found, inspected = similar("--duplicates", "--json").json, nms("inspect", "bank.csv", "--json").json
    assert [
        [(each["id"], each["relation"], each["like"]) for each in group["members"]] for group in found["groups"]
    ] == [
        [("3", "first", None), ("5", "same", "3")],
        [("1", "first", None), ("2", "other numbers", "1"), ("4", "same", "2")],
    ]
    assert found["groups"][0]["conflicts"] == [[each["id"] for each in group] for group in inspected["conflicts"]]
    shown = similar("--duplicates", "--top", 1).out
    assert "Group 1: 2 problems, across train and test\n  Conflicting answers: bank.csv, line 4; bank" in shown
    assert "and 1 more" in shown
    assert "No near-duplicates" in similar("--duplicates", bank="text\n?\n").out


def test_columns_encodings_and_standard_input_are_as_for_other_commands(similar, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Oblicz długość".encode())))
    bank = "Nr;Zadanie\n1;Dodaj 2 i 3\n2;Oblicz długość boku\n".encode("cp1250")
    assert "długość boku" in similar("-", "--column", "text=Zadanie", "--encoding", "cp1250", bank=bank).out


@pytest.mark.parametrize("asked", ["red sum", "--duplicates"])
def test_a_banks_text_cannot_steer_the_terminal(similar, asked):
    out = similar(asked, bank="id,text,concept\n" + "".join(f"{n}\a,[red]sum\x1b[2J,\x9b1m\n" for n in "12")).out
    assert r"[red]sum\x1b[2J" in out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no problem to match"),
        ([" ? "], "no words or formulas"),
        (["x" * 10_001], "too large"),
        (["\udcff"], "UTF-8"),
        (["--duplicate"], "no option --duplicate"),
        ([QUERY, "--top", 0], "1 or more"),
        ([QUERY, "--duplicates"], "TEXT does not go with"),
        ([QUERY, "--overlap", 0.9], "only with --duplicates"),
        (["--duplicates", "--overlap", 85], "0.5 to 1"),
        ([QUERY, "--model", "nowhere"], "nowhere"),
        ([QUERY, "--column", "text=Frage"], "Frage"),
    ],
)
def test_a_mistake_is_one_message(similar, arguments, message):
    error = similar(*arguments, status=2).err
    assert message in error
    assert len(error.splitlines()) == 1
