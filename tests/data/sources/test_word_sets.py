"""Made-up records in the layout of each set."""

import io
import json
import zipfile

import pytest

from nms.data.problem import Problem
from nms.data.sources.equation_sets import SETS, read_equation_set
from nms.data.sources.gsm8k import equation_of, read_gsm8k
from nms.data.sources.math23k import read_math23k
from nms.data.sources.mawps import read_mawps
from nms.data.sources.svamp import read_svamp


class Files:
    def __init__(self, files, folder=""):
        self.read = self.read_bytes = files.__getitem__
        self.folder = folder


def test_math23k_gives_raw_text_in_the_usual_parts():
    records = [
        {"id": n, "original_text": f"有{n}个", "segmented_text": "-", "equation": f"x={n}", "ans": n} for n in "123"
    ]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("Math_23K.json", "\n".join(json.dumps(record, indent=4) for record in records))
    files = Files(
        {
            "Math_23K.zip": packed.getvalue(),
            "math23k_test.json": json.dumps(records[0]),
            "valid23k_processed.json": json.dumps(records[2:]),
        }
    )
    assert read_math23k(files, files, files).problems == [
        Problem(f"math23k-{n}", f"有{n}个", n, equation=f"x={n}", part=part)
        for n, part in zip("123", ["test", "train", "valid"], strict=True)
    ]


def test_mawps_folds_are_blocks_and_the_last_takes_the_remainder():
    records = [{"id": n, "original_text": "Add 2 .", "equation": "X=2", "ans": 2.0} for n in range(13)]
    problems = read_mawps(Files({"MAWPS.json": json.dumps(records)})).problems
    assert [problem.fold for problem in problems] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4]


def test_svamp_tests_after_training_on_text_with_its_numbers_put_back():
    rows = "Question,Numbers,Equation,Answer\nnumber0 less number1 in dozens ?,30.0 -6.5,/ - number0 number1 12.0,3.04"
    training = Files({f"fold{fold}/dev.csv": rows for fold in range(5)}, "cv_mawps")
    record = {"ID": "a", "Body": "Share 6", "Question": "by 2?", "Equation": "( 6.0 / 2.0 )", "Answer": 3.0}
    test = Files({"SVAMP.json": json.dumps([record | {"Type": "Common-Divison"}])})
    problems = read_svamp(test, (training,)).problems
    assert problems[4:] == [
        Problem("mawps-4-1", "30 less -6.5 in dozens ?", "3.04", None, "x = (30 - (-6.5)) ÷ 12.0", "train"),
        Problem("svamp-a", "Share 6 by 2?", "3", "Common-Division", "x = ( 6.0 / 2.0 )", "test"),
    ]


def test_gsm8k_puts_its_steps_together():
    solution = "He buys 3*400 = <<3*400=1200>>1,200 nails.\nHe keeps 1200-3 = <<1200-3=1197>>1,197.\n#### 1,197"
    line = json.dumps({"question": "Ed buys 3 tins of 400 nails and loses 3. How many are left?", "answer": solution})
    first, second = read_gsm8k(Files({"train.jsonl": line, "test.jsonl": line})).problems
    assert (first.answer, first.equation, first.part, second.part) == ("1197", "x = 3 × 400 - 3", "train", "test")


def test_a_number_that_is_both_stated_and_derived_is_each_once():
    assert equation_of("2, 3 and 6", "<<2*3=6>>6\n<<6+6=12>>12", "12") == "x = 2 × 3 + 6"
    assert equation_of("2, 3 and 6", "<<2*3=6>>6", "7") is None


@pytest.mark.parametrize(
    ("name", "record", "text", "key", "equation"),
    [
        (
            "draw1k",
            {"original_text": "It is Al 's 5 % .", "equation": "3*m=2 ; n=m", "ans": [0.666667, 20.0]},
            *("It is Al's 5%.", "2/3, 20", "3*m=2 ; n=m"),
        ),
        (
            "hmwp",
            {"original_text": "有 2 5 个 球 ．", "equation": "x = 2", "ans": [0.0625]},
            "有2 5个球．",
            "0.0625",
            "x = 2",
        ),
        ("ape210k", {"original_text": "几？", "equation": "x=3/2", "ans": "1(1/2)"}, "几？", r"1\frac{1}{2}", "x=3/2"),
        (
            "dolphin1878",
            {"text": "Find them.", "equations": ["unkn: x,y", "equ: x=1", "equ: y=-2"], "ans_simple": [1, -2]},
            *("Find them.", "1, -2", "x=1 ; y=-2"),
        ),
    ],
)
def test_a_set_with_equations_gives_text_as_people_write_it(name, record, text, key, equation):
    own = SETS[name]
    content = json.dumps(record if name == "ape210k" else [record])
    problems = read_equation_set(own._replace(upstream=Files(dict.fromkeys(own.files, content), name))).problems
    assert [(each.text, each.answer, each.equation) for each in problems] == [(text, key, equation)] * len(own.files)
    assert [each.part for each in problems] == list(own.files.values())
