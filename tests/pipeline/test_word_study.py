import csv
import json

import pytest

import nms
from nms.study import Cell
from nms.workflow.project.template import params_of

ROWS = ["nearest", "graph2tree", "transformer-dep"]
UNUSABLE = ["A square of side x+6 less 36 is 189.", "x*x+12*x=189", "9"]


def write_bank(path, rows, header=("question", "equation", "answer")):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


@pytest.fixture
def word_study(set_params):
    def word_study(folder, **changes):
        folder.mkdir(exist_ok=True)
        (folder / "params.yaml").write_text(params_of("words"))
        models = {"graph2tree": {"gru_size": 16}, "transformer-dep": {"width": 16, "encoder_layers": 1}}
        embed = {"size": 16, "epochs": 1, "min_count": 1, "dependency": {"epochs": 1}}
        set_params(folder, grid={"models": ROWS}, models=models, embed=embed, train={"epochs": 2, "device": "cpu"})
        return set_params(folder, **changes)

    return word_study


def test_folds_test_every_problem_once_even_one_that_no_model_could_write(
    parsers, word_study, word_problems, run_stages, tmp_path
):
    write_bank(
        tmp_path / "data" / "bank.csv", [*([each.text, each.equation, ""] for each in word_problems(70)), UNUSABLE]
    )
    study = run_stages(word_study(tmp_path, split={"names": ["fold0", "fold1"], "folds": 2, "validation": 0.2}))

    graded = [
        json.loads(line)
        for fold in ("fold0", "fold1")
        for line in study.graded(Cell("nearest", fold, 0)).read_text(encoding="utf-8").splitlines()
    ]
    assert sorted(int(each["id"]) for each in graded) == list(range(1, 72))
    assert [each["id"] for each in graded if not (each["exact"] and each["same_equation"] and each["bleu"] == 100)] == [
        "71"
    ]
    rows = list(csv.DictReader((study.results / "metrics.csv").read_text().splitlines()))
    assert list(rows[0])[-7:] == ["bleu", "rouge", "acc_equation", "acc_right", "answered", "precision", "converged"]
    mean = sum(float(row["acc"]) for row in rows if row["model"] == "nearest") / 2
    assert json.loads((study.results / "metrics" / "nearest.json").read_text())["mean"]["acc"] == pytest.approx(
        mean, abs=0.01
    )


def test_nothing_that_is_fitted_depends_on_a_test_problem(
    parsers, word_study, word_problems, run_stages, contents, tmp_path
):
    def run(folder, test_rows):
        rows = [[each.text, each.equation, "train"] for each in word_problems(42)]
        write_bank(folder / "data" / "bank.csv", rows + test_rows, ("question", "equation", "split"))
        study = word_study(folder, split={"names": ["official"], "validation": 0.2})
        run_stages(study, ["parse", "graph", "split", "embed", "train"])
        return contents(study.artifacts / "embeddings") | contents(study.artifacts / "runs")

    first = run(tmp_path / "first", [["Add 1 and 2.", "x=1+2", "test"]])
    second = run(tmp_path / "second", [[f"A zebra runs {n} laps.", f"x={n}*3.14*60*60*7*7", "test"] for n in range(50)])
    assert "official/dependency/vectors.safetensors" in first
    assert {name for name in first if first[name] != second[name]} == {
        f"official/{row}-0/predictions.json" for row in ROWS
    }


def test_without_graphs_no_parser_is_needed_and_rows_that_need_one_say_so(
    word_study, word_problems, run_stages, set_params, tmp_path, monkeypatch
):
    monkeypatch.setattr("nms.data.words.parser.load_parser", lambda _: pytest.fail("A parser was loaded."))
    write_bank(tmp_path / "data" / "bank.csv", [[each.text, each.equation, ""] for each in word_problems(70)])
    study = run_stages(word_study(tmp_path, data={"graphs": False}, grid={"models": ["dns"]}))
    assert nms.load(study.run(Cell("dns", "80", 0)) / "model").solve("Add 2 and 3.", guess=True)[0].steps
    for row in ("transformer-dep", "graph2tree"):
        with pytest.raises(nms.NMSError, match=rf"{row} needs the graph stage\. Set data\.graphs"):
            run_stages(set_params(tmp_path, grid={"models": [row]}), ["train"])
    with pytest.raises(nms.NMSError, match=r"nms solves formula problems, and data\.task is word"):
        run_stages(set_params(tmp_path, grid={"models": ["nms"]}, models={"nms": {}}), ["train"])


def test_a_file_without_equations_is_a_formula_task_and_the_message_says_so(word_study, run_stages, tmp_path):
    write_bank(tmp_path / "data" / "bank.csv", [["Add 1 and 2.", "3"]], ("question", "answer"))
    with pytest.raises(nms.NMSError, match="no equation column, so it is a formula task"):
        run_stages(word_study(tmp_path), ["parse"])


@pytest.mark.parametrize(("column", "task"), [("equation", "word"), ("answer", "formula")])
def test_init_copies_a_bank_in_and_picks_its_task(column, task, shell, set_params, tmp_path):
    write_bank(tmp_path / "my bank.csv", [["Add 1 and 2.", "1+2"]], ("Frage", column))
    made = shell(tmp_path, "nms", "init", "study", "--data", "my bank.csv", "--column", "text=Frage")
    assert f"so it is a {task} task" in made.stdout
    data = set_params(tmp_path / "study").params.data
    assert (data.task, data.columns.text) == (task, "Frage")
    assert (tmp_path / "study" / data.source).read_bytes() == (tmp_path / "my bank.csv").read_bytes()
