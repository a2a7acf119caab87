import csv
import io
import json
import sys
from pathlib import Path

import openpyxl
import pytest

from nms.data.tasks import TASKS
from nms.models.folder import save_model
from nms.models.table import full_block

MODELS = Path(__file__).parent.parent / "fixtures" / "models"
SYMBOLIC = ("--model", MODELS / "nms-sym")
RECALLING = ("--model", MODELS / "nms")
BANK = r"""id,question,answer
a,"If $f(x)=x^2-7$, what is $f(2)$?",-3
b,,1
c,已知$f(x)=x^{2}+1$，求$f(3)$。,10

=d,Solve $x^2+3x-4=0$.,"-4, 1"
"""


@pytest.fixture(scope="module")
def word_model_folder(word_problems, data_of, trained, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("word"), {"gru_size": 32, "encoder_layers": 1, "dropout": 0}
    settings |= {"word_dropout": 0, "label_smoothing": 0, "warmup_steps": 0}
    data = data_of(TASKS["word"].parse([each for each in word_problems(42) if int(each.id) % 7 in (0, 1)]))
    model, _ = trained("dns", data, settings, epochs=15, patience=15, batch_size=4)
    save_model(folder, model, "dns", full_block("dns", settings), "word")
    return folder


def test_a_text_gets_its_answer_confidence_and_steps(nms):
    done = nms("solve", "Solve $x^2-7x+10=0$.", *SYMBOLIC)
    assert [line.split(None, 1)[0] for line in done.out.splitlines() if line[0] != " "] == [
        "Answer:",
        "Confidence:",
        "Source:",
        "Reading:",
        "Steps:",
    ]
    assert done.out.splitlines()[0].endswith(" 2, 5")
    assert nms("solve", "Solve $x^2-7x+10=0$.", *SYMBOLIC).err == ""  # The first load may tell of the migration.


def test_a_recalled_answer_is_declined_and_a_text_may_be_piped_or_begin_with_a_minus(nms, monkeypatch):
    declined, guessed = (nms("solve", "-3+4", *RECALLING, *flag).out for flag in ([], ["--guess"]))
    assert ("Answer:" in declined, "--guess" in declined, "Answer:" in guessed) == (False, True, True)
    assert all("only a guess: it is recalled" in each for each in (declined, guessed))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("求$f(3)$。\n".encode())))
    assert nms("solve", "-", "--json", *RECALLING).json["text"] == "求$f(3)$。"


def test_one_text_loads_neither_mlflow_nor_dgl(shell, tmp_path):
    done = shell(tmp_path, "nms", "solve", "Find $f(2)$.", *RECALLING, PYTHONPROFILEIMPORTTIME="1")
    assert "torch" in (loaded := set(done.stderr.split()))
    assert not {"mlflow", "dvc", "dgl.ops", "sklearn"} & loaded


def test_every_row_keeps_its_place_and_a_bad_one_gets_its_own_error(nms):
    bank = BANK + f"e,{'x' * 10_001},\nf,#REF!,\ng,If so, then, what?\na,Solve $x^2-4=0$.,2-Jan\n\n"
    done = nms("solve", "--file", "bank.csv", "--json", *SYMBOLIC, files={"bank.csv": bank})
    assert [row["id"] for row in done.json] == ["a", "b", "c", "", "=d", "e", "f", "g", "a#2"]
    assert [row["answer"] for row in done.json] == ["-3", "", "10", "", "-4, 1", "", "", "", "-2, 2"]
    errors = [row["error"] for row in done.json if not row["answer"]]
    for error, cause in zip(errors, ["line 3: the text is", "row is empty", "10,000", "#REF!", "4 cells"], strict=True):
        assert cause in error
    assert "5 rows could not be tried" in done.err
    assert "b: \n  Error: bank.csv, line 3" in nms("solve", "--file", "bank.csv", *RECALLING).out


def test_a_file_needs_no_answers_and_a_broken_line_keeps_its_number(nms):
    lines = '{"Frage": "Find $f(1)$.", "options": ["1", "2"]}\n{broken\n{"Frage": "$\\frac{1}{2}$"}\n{"Frage": "Why?"}'
    options = ("--column", "text=Frage", "--json", *RECALLING)
    rows = nms("solve", "--file", "b.jsonl", *options, files={"b.jsonl": lines}).json
    assert [(row["id"], bool(row["error"])) for row in rows] == [("1", False), ("2", True), ("3", True), ("4", False)]
    assert rows[0]["text"] == "Find $f(1)$.\nA. 1\nB. 2"


def test_a_sheet_that_is_left_out_is_named(nms, tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["id", "question"], [7, "Find $f(1)$."]):
        workbook.active.append(row)
    workbook.create_sheet("Notes").append(["Ask Ben."])
    workbook.save(tmp_path / "b.xlsx")
    done = nms("solve", "--file", "b.xlsx", "--json", *RECALLING)
    assert [row["id"] for row in done.json] == ["7"]
    assert "sheet Notes" in done.err


@pytest.mark.parametrize("suffix", ["csv", "tsv", "XLSX", "jsonl", "json"])
def test_score_reads_what_solve_wrote(suffix, nms):
    done = nms("solve", "--file", "bank.csv", "--out", f"new/a.{suffix}", "--json", *SYMBOLIC, files={"bank.csv": BANK})
    assert done.json == {"out": f"new/a.{suffix}", "rows": 5, "answered": 3, "guesses": 0, "errors": 2}
    scores = nms("score", "bank.csv", f"new/a.{suffix}", "--json").json
    assert (scores["acc"], scores["n_test"], scores["matched_by"]) == (100, 3, "id")


def test_a_word_model_shows_its_equation_and_needs_quantities(nms, word_model_folder):
    model = ("--model", word_model_folder)
    text = "Ada gives away 5 of 12 pens. How many are left?"
    solved = nms("solve", text, "--json", *model).json
    assert (solved["answer"], solved["steps"], solved["caution"]) == ("7", ["x = 12 - 5"], "")
    without = nms("solve", "How many are left?", *model).out
    assert "no quantities" in without or "found no answer" in without

    nms("solve", "--file", "b.csv", "--out", "a.csv", *model, files={"b.csv": f"question,equation\n{text},x=12-5"})
    assert next(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines()))["equation"] == "x = 12 - 5"
    assert nms("score", "b.csv", "a.csv", "--json").json["acc_equation"] == 100


def test_a_word_model_declines_unknown_words_and_its_withheld_equation_is_not_scored(nms, word_model_folder):
    texts = ["Ada gives away 5 of 12 pens. How many are left?", "Ada verschenkt heute 5 von ihren 12 Stiften."]
    bank = "question,equation\n" + "".join(f"{text},x=12-5\n" for text in texts)
    nms("solve", "--file", "b.csv", "--out", "a.json", "--model", word_model_folder, files={"b.csv": bank})
    foreign = json.loads(Path("a.json").read_text())[1]
    assert (foreign["answer"], foreign["equation"], "words are new" in foreign["caution"]) == ("", "", True)
    assert nms("score", "b.csv", "a.json", "--json").json.items() >= {"answered": 50, "precision": 100}.items()


@pytest.fixture
def scripted(scripted_model, tmp_path):
    save_model(tmp_path / "scripted", scripted_model, "scripted", {}, "formula")
    return "--model", "scripted"


def test_the_reading_is_shown_and_the_option_stands_beside_the_value(nms, scripted):
    assert nms("solve", "Say 7 at 0.9", *scripted).out.splitlines()[::3] == [
        "Answer:     7  (option B)",
        "Reading:    =the number 7",
    ]
    assert nms("solve", "Say 7 at 0.9 but 5/0 is undefined", *scripted).out.splitlines() == [
        "The model declines. Add --guess to see its best try.",
        "This is only a guess: 5/0 is undefined.",
    ]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_score_counts_a_declined_row_as_unanswered_and_can_score_the_guesses(suffix, nms, scripted):
    bank = "question,answer\nSay 1 at 0.9,1\nSay 2 at 0.9,3\nSay -1/2 at 0.1,-1/2\nSay 5 at 0.2,5\n"
    solve, out = ("solve", "--file", "b.csv", *scripted, "--force", "--out"), f"a.{suffix}"

    def scores(*options):
        scores = nms("score", "b.csv", out, "--json", *options).json
        return scores["acc"], scores["answered"], scores["precision"]

    assert "2 answered, 2 declined" in nms(*solve, out, files={"b.csv": bank}).out
    assert (scores(), scores("--column", "prediction=guess")) == ((25, 50, 50), (75, 100, 75))
    assert "2 answered, 2 only guessed" in nms(*solve, out, "--guess").out
    assert scores() == (75, 100, 75)


def test_no_guess_or_reading_becomes_a_spreadsheets_formula(nms, scripted):
    nms("solve", "Say -x at 0.1", *scripted, "--out", "a.csv")
    [row] = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert (row["answer"], row["guess"], row["reading"]) == ("", "'-x", "'=the number -x")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a problem"),
        (["Why?", "--file", "b.csv"], "either a problem"),
        (["--jsno"], "no option --jsno"),
        (["Why?", "--column", "text=Frage"], "--file"),
        (["Why?", "--model", "nowhere"], "nowhere holds no model.json"),
        ([" ", *RECALLING], "is empty"),
        (["x" * 10_001, *RECALLING], "10,000"),
        (["--file", "nowhere.csv"], "does not exist"),
        (["--file", "set/empty.csv"], "holds no problem"),
        (["--file", "odd.json"], "--column text=NAME"),
        (["--file", "b.csv", "--out", "set/../b.csv"], "the file that is read"),
        (["--file", "set", "--out", "set/a.csv"], "the folder that is read"),
        (["--file", "b.csv", "--out", "a.pdf"], ".xlsx"),
        (["--file", "b.csv", "--out", "old.csv"], "is a folder"),
        (["--file", "b.csv", "--out", "b.csv/a.csv"], "Cannot write"),
    ],
)
def test_a_mistake_is_one_message_and_changes_no_file(arguments, message, nms, contents, tmp_path):
    files = {"b.csv": BANK, "set/empty.csv": "question\n", "old.csv/keep": "", "odd.json": json.dumps([{"a": "1"}])}
    assert message in nms("solve", *arguments, status=2, files=files).err
    assert contents(tmp_path) == {name: content.encode() for name, content in files.items()}
