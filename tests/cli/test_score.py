import csv
import json

import openpyxl
import pandas as pd
import pytest

GOLD = "id,text,answer\n1,Add $1+1$.,2\n2,Halve $1$.,0.5\n3,Square $3$.,9\n4,Negate $4$.,-4\n"
WORDS = "id,text,equation\na,Add 2 and 3.,x=2+3\nb,Take 4 from 9.,x=9-4\n"
CHOICES = "text,A,B,C,answer\nWhich is even?,1,2,3,B\nWhich is even?,4,5,7,A\n"


@pytest.fixture
def score(nms):
    def score(predictions, *options, gold=GOLD, name="p.csv", status=0):
        return nms(
            "score", "gold.csv", name, "--json", *options, status=status, files={"gold.csv": gold, name: predictions}
        )

    return score


def test_the_metrics_of_a_worked_example(score, nms):
    done = score("id,prediction\n3,9\n2,1/2\n1,2\n4,4\n")
    # 1/2 shares no token with 0.5. `4` against `-4` has ROUGE 2/3, and BLEU-1 1/e with no higher order.
    expected = {"n_test": 4, "acc": 50, "acc_equivalent": 75, "bleu": 53.07, "rouge": 66.67, "acc_novel": None}
    assert done.json.items() >= expected.items()
    assert done.err == ""
    assert "acc_equivalent    75.00" in nms("score", "gold.csv", "p.csv").out


@pytest.mark.parametrize(
    ("name", "predictions", "matched_by"),
    [
        ("p.csv", "id,answer,prediction\n4,-4,-4\n3,9,9\n2,0.5,0\n1,2,2\n", "id"),
        ("p.csv", "Results\nID;Predicted\n4;-4\n3;9\n2;0\n1;2\n", "id"),
        ("p.tsv", "question\toutput\nNegate $4$ .\t-4\nSquare $3$.\t9\nHalve $1$.\t0\nAdd $1+1$.\t2\n", "text"),
        ("p.csv", "id,text,pred\n0,Add $1+1$.,2\n1,Halve $1$.,0\n2,Square $3$.,9\n3,Negate $4$.,-4\n", "text"),
        ("p.csv", "answer\n2\n0\n9\n-4\n", "order"),
        ("p.csv", "prompt,pred\nQ: Add $1+1$.,2\nQ: Halve $1$.,0\nQ: Square $3$.,9\nQ: Negate $4$.,-4\n", "order"),
        ("p.csv", "response\nSo it is $\\boxed{2}$.\n0\nWorking. #### 9\n-4\n", "order"),
        ("p.json", '{"4": -4, "3": 9, "2": 0, "1": 2}', "id"),
        ("p.json", '{"id": [4, 3, 2, 1], "prediction": [-4, 9, 0, 2]}', "id"),
        ("p.json", '{"4": {"pred": -4}, "3": {"pred": 9}, "2": {"pred": 0}, "1": {"pred": 2}}', "id"),
        ("p.json", '["2", "0", 9, -4]', "order"),
    ],
)
def test_every_layout_gives_the_same_score(score, name, predictions, matched_by):
    scores = score(predictions, name=name).json
    assert (scores["acc"], scores["n_missing"], scores["matched_by"]) == (75, 0, matched_by)


def test_workbooks_and_parquet_are_read(nms):
    nms("inspect", "gold.csv", files={"gold.csv": GOLD})
    book = openpyxl.Workbook()
    for row in (["prediction"], [2], [], [9], [-4]):
        book.active.append(row)
    book.save("p.xlsx")
    pd.DataFrame({"id": [1, 2, 3, 4], "prediction": [2, None, 9, -4]}).to_parquet("p.parquet")
    for name in ("p.xlsx", "p.parquet"):
        scores = nms("score", "gold.csv", name, "--json").json
        assert (scores["acc"], scores["missing"]) == (75, ["2"])


@pytest.mark.parametrize(
    ("name", "predictions"),
    [
        ("p.csv", "id,prediction\n1,2\n3,9\n4,-4\n"),
        ("p.csv", "id,prediction\n1,2\n2,\n3,9\n4,-4\n"),
        ("p.csv", "id,prediction\n1,2\n2,#NAME?\n3,9\n4,-4\n"),
        ("p.csv", "prediction\n2\n\n9\n-4\n"),
        ("p.csv", "prediction\n2\n\n9\n-4\n\n\n"),
        ("p.jsonl", '{"pred": 2}\n{"pred": 0.\n{"pred": 9}\n{"pred": -4}\n'),
    ],
)
def test_a_missing_prediction_is_wrong_and_is_shown(score, name, predictions):
    done = score(predictions, name=name)
    assert (done.json["acc"], done.json["n_test"], done.json["missing"]) == (75, 4, ["2"])
    assert "No prediction for 1 problem, counted as wrong: 2." in done.err


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        ("id,prediction\n0,2\n1,0.5\n2,9\n3,-4\n", "another numbering"),
        ("id,prediction\na,2\nb,0.5\nc,9\nd,-4\n", "no problem has (a, b, c, d)"),
        ("id,text,prediction\n1,Halve $1$.,2\n2,Other,1\n", "the text of problem 2"),
        ("prediction\n2\n0.5\n9\n", "3 predictions for 4 problems"),
        ("text,prediction\nA,1\nB,1\nC,1\nD,1\n", "a text that is no problem's"),
        ("id,prediction\n1,\n2,\n", "No prediction in the column prediction of p.csv can be read (it is empty"),
        ("id,prediction\n1,#NAME?\n", "can be read (p.csv, line 2: prediction holds the spreadsheet error"),
        ("id,prediction\n1,\\frac{\n", "can be read (problem 1 has"),
        ("id,guess\n1,2\n", "--column prediction=NAME"),
        ("id,pred,prediction\n1,2,2\n", "more than one prediction column"),
        ("id,prediction\n", "holds no predictions"),
        ("", "holds no predictions"),
    ],
)
def test_what_could_misalign_is_refused(score, predictions, message):
    assert message in score(predictions, status=2).err


@pytest.mark.parametrize(
    ("last_rows", "remark"),
    [
        ("4,,-4\nx,,1\n", "1 row whose id is no problem's: x"),
        ("4,Another text,-4\n", "not that of the id's problem"),
        ("4,,2-Jan\n", "turned into a date"),
    ],
)
def test_what_is_doubtful_is_shown(score, last_rows, remark):
    assert remark in score(f"id,text,prediction\n1,,2\n2,,0.5\n3,,9\n{last_rows}").err


COMMAS = "id;question;answer\n1;Solve 2x=5.;2,5\n2;Solve 4x=2.;0,5\n3;Solve 20x=21.;1,05\n"
POINTS = COMMAS.replace(",", ".").replace(";", ",")


@pytest.mark.parametrize(
    ("gold", "predictions", "acc"),
    [
        (COMMAS, "id;prediction\n1;5,2\n2;0,05\n3;1,5\n", 0),
        (COMMAS, "id,prediction\n1,2.5\n2,1/2\n3,1.05\n", 100),
        (COMMAS, 'id,prediction\n1,"2,5"\n2,0.5\n3,21/20\n', 100),
        (POINTS, "id;prediction\n1,0;2,5\n2,0;0,5\n3,0;21/20\n", 100),
        (POINTS, "id,prediction\n1.0,2.5\n2.0,0.5\n3.0,1.0500000000000003\n", 100),
        (
            "text;answer\nDouble 1,5 kg.;3\nHalve 1.500 g.;750\n",
            "text;pred\nHalve 1.500 g.;750\nDouble 1,5 kg.;3\n",
            100,
        ),
        ('id,text,answer\n1,Solve x^2=5x-6.,"2,3"\n2,Q,1000\n', "id;prediction\n1;3,2\n2;1,000\n", 100),
        ("id,text,answer\n1.1,Q,1\n1.10,R,2\n2.0,S,3\n", "id,prediction\n1.10,2\n1.1,1\n2,3\n", 100),
    ],
)
def test_numbers_and_ids_are_compared_as_their_files_mean_them(score, gold, predictions, acc):
    assert score(predictions, gold=gold).json["acc_equivalent"] == acc


def test_ambiguous_commas_are_not_scored(score):
    assert "line 2: 2,5 is ambiguous" in score("pred\n1\n1\n", gold="text;answer\nQ;2,5\nR;0.5\n", status=2).err
    assert "the key 2,5 of problem 1" in score("id;pred\n1;5,2\n", gold='text,answer\nQ,"2,5"\n', status=2).err


def test_columns_can_be_named(score):
    gold, predictions = "Frage,Ergebnis\nQ,1\nR,2\n", "Frage,Ergebnis,Tipp\nR,2,2\nQ,1,0\n"
    assert "--column text=NAME" in score(predictions, gold=gold, status=2).err
    assert "--column answer=NAME" in score(predictions, "--column=text=Frage", gold=gold, status=2).err
    names = ["--column=text=Frage", "--column=answer=Ergebnis", "--column=prediction=Tipp"]
    assert score(predictions, *names, gold=gold).json["acc"] == 50


def test_a_gold_problem_without_an_answer_keeps_its_place_in_the_order(score):
    done = score("prediction\n2\n7\n9\n-4\n", gold=GOLD.replace("0.5", ""))
    assert (done.json["acc"], done.json["n_test"], "the answer is empty" in done.err) == (100, 3, True)


def test_a_letter_stands_for_its_option_and_options_tell_equal_stems_apart(score):
    assert score("prediction\n(b)\n4\n", gold=CHOICES).json["acc"] == 100
    assert score("text,A,B,C,pred\nWhich is even?,4,5,7,A\nWhich is even?,1,2,3,B\n", gold=CHOICES).json["acc"] == 100


def test_a_split_gives_the_test_problems_and_the_novel_ones(score, nms):
    gold = "text,answer,split\nAdd $1+1$ now.,2,train\nAdd $1+1$ now!,2,test\nWhat else,3,test\n"
    for predictions in ("prediction\n2\n0\n", "prediction\n2\n2\n0\n"):
        scores = score(predictions, gold=gold).json
        assert [scores[key] for key in ("n_test", "acc", "n_novel", "acc_novel")] == [2, 50, 1, 0]
    scores = nms("score", "gold.csv", "p.csv", "--train", "t.csv", "--json", files={"t.csv": "text\nWhat else\n"}).json
    assert (scores["n_novel"], scores["acc_novel"]) == (1, 100)
    assert "none of the 2 test problems" in score("id,prediction\n1,2\n", gold=gold, status=2).err
    assert score("id,prediction\n1,2\n", "--only-listed", gold=gold).json["n_test"] == 1


@pytest.mark.parametrize(
    ("predictions", "acc", "acc_equation"),
    [
        ("id,equation\na,x=3+2\nb,x=5\n", 100, 50),
        ("id,prediction\na,x=3+2\nb,x=9+4\n", 50, 50),
        ("id,prediction\na,5 apples\nb,5.00001\n", 100, None),
        ("id,equation,answer,prediction\na,x=2+3,5,5\nb,x=9-4,5,1\n", 50, None),
        ("id,equation,predicted_equation\na,x=2+3,x=2+\nb,x=9-4,x+4=9\n", 50, 50),
    ],
)
def test_word_problems_take_answers_or_equations(score, predictions, acc, acc_equation):
    scores = score(predictions, gold=WORDS).json
    assert (scores["acc"], scores["acc_equation"], scores["bleu"] is None) == (acc, acc_equation, acc_equation is None)


SAMPLES = {"1": ["2", "3", "3", "2.0"], "2": ["7", "1/2", "0.5", ""], "3": ["1", "1", "9", "2"]}


@pytest.mark.parametrize("layout", ["lists", "ids", "texts"])
def test_samples_give_pass_at_k_and_a_majority_vote(score, layout):
    texts = {"1": "Add $1+1$.", "2": "Halve $1$.", "3": "Square $3$."}
    rows = [
        ({"id": name} if layout == "ids" else {"text": texts[name]}) | {"prediction": sample}
        for name, samples in SAMPLES.items()
        for sample in samples
    ]
    scores = score(json.dumps(SAMPLES if layout == "lists" else rows), name="p.json").json
    # 2, 2, 1 and 0 of 4 are right, so 5, 5, 3 and 0 of the 6 pairs have a right one. The earlier answer wins a tie.
    expected = {"n_test": 4, "acc_right": 31.25, "pass@1": 31.25, "pass@2": 54.17, "pass@4": 75, "acc_majority": 50}
    assert scores.items() >= expected.items()
    assert "pass@5" not in scores


def test_a_tie_is_not_settled_by_the_key_and_each_problem_weighs_the_same(score):
    scores = score("id,prediction\n1,3\n1,2\n2,0.5\n", "--only-listed").json
    assert (scores["acc"], scores["acc_majority"], "pass@2" in scores) == (75, 50, False)


def test_topics_and_problems_are_scored_one_by_one(score):
    gold = "text,answer,topic\nQ,1,sums\nR,2,sums\nS,3,\n"
    scores = score("prediction\n1\n5\n3\n", "--out", "rows.jsonl", gold=gold).json
    assert {topic: own["acc_right"] for topic, own in scores["topics"].items()} == {"sums": 50, "(no topic)": 100}
    assert "pass@1" not in scores
    assert pd.read_json("rows.jsonl", lines=True)["verdict"].tolist() == ["right", "wrong", "right"]
    assert "the file that is read" in score("prediction\n1\n", "--out", "p.csv", "--force", status=2).err


def test_handing_back_the_question_is_equivalent_but_not_right(score):
    scores = score("prediction\nx^2+9x+20\n", gold="text,answer\nFactorise $x^2+9x+20$.,(x+4)(x+5)\n").json
    assert (scores["acc_equivalent"], scores["acc_right"]) == (100, 0)


def test_a_word_problem_is_right_when_acc_counts_it(score):
    scores = score("id,prediction\na,5.00001\nb,\\sqrt{25}\n", gold=WORDS).json
    assert (scores["acc"], scores["acc_right"]) == (50, 50)


def test_a_studys_row_may_answer_with_its_banks_decimal_commas(tmp_path, set_params, run_stages):
    (tmp_path / "data").mkdir()
    numbers = range(1, 41)
    (tmp_path / "data/bank.csv").write_text("text;answer\n" + "".join(f"Halve {2 * n + 1}.;{n},5\n" for n in numbers))
    answers = [f'"{n},5"' if n % 2 else f"{n}.5" for n in numbers]
    (tmp_path / "data/llm.csv").write_text("\n".join(["prediction", *answers]))
    data, grid = {"source": "data/bank.csv", "graphs": False}, {"models": ["nearest"], "tuned": []}
    study = set_params(tmp_path, data=data, grid=grid, evaluate={"external": {"llm": "data/llm.csv"}})
    run_stages(study, ["parse", "graph", "split", "embed", "train", "evaluate", "report"])
    assert results(study)["llm", "60", "0"]["acc"] == "100.0"


@pytest.fixture(params=["formula", "word"])
def study(request, tmp_path, set_params, run_stages, word_problems):
    from nms.data.generator import generate

    problems = word_problems(80) if request.param == "word" else generate(80, seed=2)
    (tmp_path / "data").mkdir()
    records = [{"text": each.text, "answer": each.answer, "equation": each.equation} for each in problems]
    (tmp_path / "data/bank.json").write_text(json.dumps(records))
    data = {"source": "data/bank.json", "task": request.param, "graphs": False}
    study = set_params(tmp_path, data=data, grid={"models": ["nearest"], "tuned": []}, evaluate={"novel_below": 0.7})
    return run_stages(study, ["parse", "graph", "split", "embed", "train", "evaluate", "report"])


def results(study):
    with (study.results / "metrics.csv").open() as file:
        return {(row.pop("model"), row.pop("split"), row.pop("seed")): row for row in csv.DictReader(file)}


def test_a_studys_own_file_gives_its_scores_again(study, nms):
    expected = {name: float(value) for name, value in results(study)["nearest", "60", "0"].items() if value}
    for gold in ("data/bank.json", "artifacts/scores/60/nearest-0.jsonl"):
        done = nms("score", gold, "artifacts/scores/60/nearest-0.jsonl", "--json")
        assert done.json.items() >= expected.items()


def test_a_file_in_the_params_is_a_row_of_every_split(study, set_params, run_stages):
    answers = pd.read_parquet(study.problems)[["id", "answer"]]
    tests = {split: json.loads(study.split(split).read_text())["test"] for split in ("60", "80")}
    answers[answers["id"] != tests["80"][0]].to_csv(study.root / "data/llm.csv", index=False)
    study = set_params(study.root, evaluate={"external": {"llm-4.1": "data/llm.csv"}})
    run_stages(study, ["evaluate", "report"])

    for split, ids in tests.items():
        assert float(results(study)["llm-4.1", split, "0"]["acc"]) == round(100 - 100 / len(ids), 2)
    *_, last_row, _, note = study.table.read_text().splitlines()
    assert last_row.startswith("| llm-4.1 ")
    assert note == "llm-4.1: answers from data/llm.csv, matched by id. Unanswered, and so wrong: 1, 1."
