import csv
import json
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

BANK = 'id,question,answer\n1,Add $1+1$.,2\n2,Halve $1$.,0.5\n3,"Solve $1\\le x\\le 3$, as an interval.","[1, 3]"\n'
LONG = 'pupil,id,answer\nAnn,1,2\nAnn,2,1/2\nAnn,3,"[1, 3]"\nBen,1,3\nBen,2,\nBen,3,"[1, 4]"\n'
VERDICTS = {
    ("Ann", "1"): "right", ("Ann", "2"): "right", ("Ann", "3"): "right",
    ("Ben", "1"): "wrong", ("Ben", "2"): "unreadable", ("Ben", "3"): "wrong",
}  # fmt: skip
WIDE = 'Ann,2,1/2,"[1, 3]"\nBen,3,,"[1, 4]"\n'
TEXTS = 'Add 1+1.,2. Halve $1$.,"Solve $1\\le x\\le 3$, as an interval."'


@pytest.fixture
def grade(nms):
    def grade(answers, *options, bank=BANK, name="a.csv", status=0):
        files = {"bank.csv": bank} | ({} if answers is None else {name: answers})
        return nms("grade", "bank.csv", name, "--json", *options, status=status, files=files)

    return grade


def verdicts(done):
    return {(row.get("pupil"), row["id"]): row["verdict"] for row in done.json["answers"]}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("a.xlsx")


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("a.csv", LONG),
        ("a.csv", "Quiz 3\n\n" + LONG.replace("pupil,id,answer", "姓名,题号,答案")),
        ("a.csv", LONG.replace("pupil,id,answer", "student_id,id,response")),
        ("a.csv", LONG.replace("pupil,id,", "id,question,")),
        ("a.csv", LONG.replace("pupil,id,", "Name,Question,").replace("n,1", "n,Q1").replace("n,2", "n,Halve $1$.")),
        ("a.csv", "Name,1,2,3\n" + WIDE),
        ("a.csv", ",Q1,Question 2 (3 marks),第3题\n" + WIDE),
        ("a.csv", f"Timestamp,Your name,{TEXTS}\n" + WIDE.replace("Ann", "1/9/2025 9:00,Ann").replace("Ben", ",Ben")),
        ("a.csv", "ID,Name,Q1,Q2,Q3\n" + WIDE.replace("Ann", "1,Ann").replace("Ben", "2,Ben")),
        ("a.csv", 'question,key,Ann,Ben\n1,2,2,3\n2,0.5,1/2,\n3,"[1, 3]","[1, 3]","[1, 4]"\n'),
        (
            "a.csv",
            'id,question,answer,Ann,Ben\n1,Add $1+1$.,2,2,3\n2,Halve $1$.,0.5,1/2,\n3,,"[1, 3]","[1, 3]","[1, 4]"\n',
        ),
        ("a.tsv", "\tAnn\tBen\nQ1\t2\t3\nQ2\t1/2\nQ3\t[1, 3]\t[1, 4]\n"),
        ("a.json", '{"Ann": {"1": 2, "2": "1/2", "3": "[1, 3]"}, "Ben": {"1": 3, "2": null, "3": "[1, 4]"}}'),
        ("a.json", '[{"name": "Ann", "answers": [2, "1/2", "[1, 3]"]}, {"name": "Ben", "answers": [3, "", "[1, 4]"]}]'),
    ],
)
def test_every_layout_gives_the_same_marks(grade, name, answers):
    assert verdicts(grade(answers, name=name)) == VERDICTS


@pytest.mark.parametrize(
    "sheets",
    [
        {"marks": [["Class 7b"], [None, 1, 2, 3], ["Ann", 2, "1/2", "[1, 3]"], ["Ben", 3, None, "[1, 4]"]]},
        {
            "Ann": [["id", "answer"], [1, 2], [2, 0.5], [3, "[1, 3]"]],
            "Ben": [["id", "answer"], [1, 3], [2], [3, "[1, 4]"]],
        },
    ],
)
def test_a_workbook_may_have_an_empty_corner_or_a_sheet_a_pupil(grade, sheets):
    workbook(**sheets)
    assert verdicts(grade(None, name="a.xlsx")) == VERDICTS


@pytest.mark.parametrize(
    ("header", "options"), [("id,answer 1,answer 2", []), ("id,P1,P2", []), ("id,1,2", ["--column=problem=id"])]
)
def test_numbered_pupils_or_samples_are_not_taken_for_problems(grade, header, options):
    rows = grade(f"{header}\n1,2,3\n2,0.5,1\n", *options).json["answers"]
    assert [(row["id"], row["answer"]) for row in rows] == [("1", "2"), ("1", "3"), ("2", "0.5"), ("2", "1")]


def test_odd_columns_can_be_named(grade):
    answers = LONG.replace("pupil,id,answer", "Kind,Teil,Tipp")
    assert "--column response=NAME" in grade(answers, status=2).err
    assert (
        verdicts(grade(answers, "--column=pupil=Kind", "--column=problem=Teil", "--column=response=Tipp")) == VERDICTS
    )


@pytest.mark.parametrize("cell", ['["2", "3", null]', "['2', 3, None]", "['2' '3' '']", None])
def test_a_list_in_a_cell_is_several_answers(grade, cell):
    if cell:
        pd.DataFrame({"id": [1], "samples": [cell]}).to_csv("a.csv")
    else:
        pd.DataFrame({"id": [1], "samples": [["2", "3", None]]}).to_parquet("a.parquet")
    rows = grade(None, name="a.csv" if cell else "a.parquet").json["answers"]
    assert [(row["attempt"], row["verdict"]) for row in rows] == [(1, "right"), (2, "wrong"), (3, "unreadable")]


def test_omissions_repeats_and_unknown_problems_are_all_shown(grade):
    done = grade("pupil,id,answer\nAnn,1,3\nAnn,1,2\nAnn,2,0.5\nBen,1,2\nBen,99,7\n")
    assert [row["verdict"] for row in done.json["answers"]] == ["wrong", "right", "right", "right", "not marked"]
    fields = ("pupil", "score", "out_of", "left_out", "repeated", "not_marked")
    assert [[pupil[name] for name in fields] for pupil in done.json["pupils"]] == [
        ["Ann", 1.5, 2, [], ["1"], 0],
        ["Ben", 1, 2, ["2"], [], 1],
    ]
    assert "a.csv, line 6 (99)" in done.err
    assert "1 problem that nobody answered: 3" in done.err


def test_columns_that_are_no_problems_are_shown(grade):
    done = grade("Name,Q1,Q9,Mood\nAnn,2,7,fine\n")
    assert verdicts(done) == {("Ann", "1"): "right", ("Ann", "Q9"): "not marked"}
    assert "columns of a.csv: Mood" in done.err


def test_a_footer_is_shown_but_is_no_pupil(grade):
    marks = grade("Name,Q1\nAnn,2\nTotal,1\n").json
    assert [pupil["pupil"] for pupil in marks["pupils"]] == ["Ann"]
    assert (marks["answers"][-1]["verdict"], "footer" in marks["answers"][-1]["reason"]) == ("not marked", True)


def test_namesakes_are_told_apart_by_their_ids(grade):
    pupils = grade("student id,name,Q1\n7,Li Wei,2\n8,Li Wei,3\n9,Ann,2\n").json["pupils"]
    assert [pupil["pupil"] for pupil in pupils] == ["Li Wei (7)", "Li Wei (8)", "Ann"]


def test_an_answer_that_a_spreadsheet_spoilt_is_not_marked_wrong(grade):
    workbook(marks=[["name", "id", "answer"], ["Ann", 2, datetime(2025, 1, 2)], ["Ben", 2, "#NAME?"], ["Cy", 2, 0.5]])
    done = grade(None, name="a.xlsx")
    assert [row["verdict"] for row in done.json["answers"]] == ["unreadable", "unreadable", "right"]
    assert "date" in done.json["answers"][0]["reason"]
    assert "2 answers may have been spoilt" in done.err


def test_each_pupil_writes_decimals_in_their_own_way(grade):
    assert set(verdicts(grade('name,id,answer\nAnn,2,"0,5"\nBen,2,0.5\n')).values()) == {"right"}


def test_the_commonest_wrong_answers_join_their_spellings(grade):
    answers = ["7", "7", "0.25", "1/4", r"\frac{2}{8}", "2^{-2}", "0.25", "2", ""]
    [problem] = grade(json.dumps({"1": answers}), name="a.json").json["problems"]
    assert [(each["answer"], each["count"]) for each in problem["commonest_wrong"]] == [("0.25", 5), ("7", 2)]


def test_the_question_decides_the_form_and_a_reply_gives_its_answer(grade):
    bank = "question,answer\nFactorise $x^2+9x+20$.,(x+4)(x+5)\n"
    done = grade("name,id,answer\nAnn,1,x^2+9x+20\nBen,1,The answer is (x+5)(x+4).\n", bank=bank)
    assert list(verdicts(done).values()) == ["wrong form", "right"]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("name,id,answer\nAnn,0,2\nAnn,1,0.5\nAnn,2,1\n", "another numbering"),
        ("name,id,answer\nAnn,a,2\n", "no problem has (a)"),
        ("question,Li,Li\n1,2,3\n", "two columns headed Li"),
        ("name,answer\nAnn,2\n", "Add an id column"),
        ("name,id,answer\n", "holds no answers"),
    ],
)
def test_what_could_be_marked_for_the_wrong_problem_or_pupil_is_refused(grade, answers, message):
    assert message in grade(answers, status=2).err


def test_a_workbook_has_three_sheets_and_keeps_text_as_text(grade):
    grade(LONG + "=1+1,1,=2\n", "--out", "marks.xlsx")
    book = openpyxl.load_workbook("marks.xlsx")
    assert book.sheetnames == ["answers", "pupils", "problems"]
    header, *_, last = book["answers"].rows
    assert [cell.value for cell in header[:6]] == ["pupil", "id", "answer", "key", "verdict", "reason"]
    assert [(cell.value, cell.data_type) for cell in last[:3]] == [("=1+1", "s"), ("1", "s"), ("=2", "s")]
    assert verdicts(grade(None, name="marks.xlsx")).items() >= VERDICTS.items()


def test_summaries_go_beside_a_file_of_one_table_and_replace_nothing_unasked(grade):
    Path("m-pupils.csv").write_text("mine")
    assert "m-pupils.csv already exists" in grade(LONG, "--out", "m.csv", status=2).err
    assert not Path("m.csv").exists()
    assert grade(LONG, "--out", "m.csv", "--force").json["written"] == ["m.csv", "m-pupils.csv", "m-problems.csv"]
    rows = csv.DictReader(Path("m-pupils.csv").read_text("utf-8-sig").splitlines())
    assert [(row["pupil"], row["right"]) for row in rows] == [("Ann", "3"), ("Ben", "0")]
    for source in ("a.csv", "bank.csv"):
        assert "the file that is read" in grade(LONG, "--out", source, "--force", status=2).err


def test_json_holds_all_three_tables(grade):
    printed = grade(LONG, "--out", "m.json").json
    assert json.loads(Path("m.json").read_text()) == {name: printed[name] for name in ("answers", "pupils", "problems")}


def test_the_summary_needs_no_torch(grade):
    grade(LONG)
    code = "import sys; sys.modules['torch'] = None; from nms.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "grade", "bank.csv", "a.csv"], capture_output=True, text=True)
    assert "6 answers to 3 problems: 3 right, 2 wrong, 1 unreadable." in done.stdout, done.stderr
