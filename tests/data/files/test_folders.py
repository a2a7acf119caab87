"""A folder is one bank, whose names give its split."""

import json

import pytest

from nms.data.files import read_bank
from nms.errors import NMSError

TABLE = "text,answer\nQ,1\nR,2\n"


@pytest.fixture
def read_folder(tmp_path):
    def write_and_read(files):
        for name, content in files.items():
            (tmp_path / "bank" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "bank" / name).write_text(content)
        return read_bank(tmp_path / "bank")

    return write_and_read


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("train.csv", "train"),
        ("Dev.CSV", "valid"),
        ("data/validation-00000-of-00001.csv", "valid"),
        ("math23k_test.csv", "test"),
        ("algebraTrainSet.csv", "train"),
        ("测试集.csv", "test"),
        ("train/unit test 3.csv", "train"),
        ("contest.csv", None),
        ("train_and_test.csv", None),
    ],
)
def test_names_give_the_split(read_folder, name, part):
    assert {problem.part for problem in read_folder({name: TABLE}).problems} == {part}


def test_a_split_column_wins_over_a_name(read_folder):
    bank = read_folder({"train.csv": "text,answer,split\nQ,1,valid\nR,2,\n"})
    assert [problem.part for problem in bank.problems] == ["valid", "train"]


def test_files_may_differ_in_format_and_columns(read_folder):
    bank = read_folder({"a.csv": TABLE, "b.jsonl": '{"id": "s", "Problem": "S", "ans": 3}'})
    assert [(problem.id, problem.text) for problem in bank.problems] == [("a:1", "Q"), ("a:2", "R"), ("s", "S")]


def test_one_file_for_each_problem(read_folder):
    problem = json.dumps({"problem": "Q", "level": "Level 1", "type": "Algebra", "solution": r"So $\boxed{5}$."})
    names = ["test/algebra/2.json", "train/algebra/2.json", "train/algebra/10.json"]
    bank = read_folder(dict.fromkeys(names, problem) | {"train/info.json": '{"year": 2020}'})
    assert [f"{problem.id}.json" for problem in bank.problems] == names
    assert {(problem.answer, problem.concept) for problem in bank.problems} == {("5", "Algebra")}
    assert [skipped.place for skipped in bank.skipped] == ["bank/train/info.json"]


def test_clutter_is_passed_over_and_other_files_are_shown(read_folder):
    clutter = ["README.md", "LICENSE", ".DS_Store", ".git/a.csv", "~$a.xlsx", "Thumbs.db", "__MACOSX/a.csv"]
    bank = read_folder(dict.fromkeys([*clutter, "more.docx", "1.png", "2.png", "none.csv"], "") | {"a.csv": TABLE})
    assert len(bank.problems) == 2
    assert [skipped.place for skipped in bank.skipped] == ["bank/more.docx", "bank/none.csv", "bank/1.png"]
    assert "2 in the folder" in bank.skipped[-1].reason


def test_a_whole_file_is_never_skipped_for_its_columns(read_folder):
    with pytest.raises(NMSError, match=r"bank/sub/b\.csv has no answer column"):
        read_folder({"a.csv": TABLE, "sub/b.csv": TABLE.replace("answer", "Ergebnis")})
