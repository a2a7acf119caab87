import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import nms

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE.parent / "cases" / "grades.jsonl").read_text("utf-8").splitlines()]


def table():
    question = None
    for line in (HERE / "verdicts.txt").read_text("utf-8").splitlines():
        if line.startswith("?"):
            question = line[1:].strip().replace("⏎", "\n") or None
        elif line and not line.startswith("#"):
            verdict, key, given = f"{line} ".replace("⏎", "\n").split(" | ")
            yield pytest.param(verdict, key, given.strip(), question, id=line)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_labelled_cases_get_their_verdicts(case):
    assert nms.grade(case["key"], case["given"], case.get("question")).verdict == case["verdict"]


@pytest.mark.parametrize(("verdict", "key", "given", "question"), list(table()))
def test_the_table_of_verdicts_holds(verdict, key, given, question):
    grade = nms.grade(key, given, question)
    assert grade.verdict == verdict, grade.reason
    assert grade.reason and "\n" not in grade.reason


@pytest.mark.parametrize(
    ("key", "given", "reason"),
    [
        ("-7", "7", "sign"),
        ("5 cm", "5 kg", "unit"),
        ("2, 9", "9", "missing"),
        ("2", "2, 9", "more values"),
        ("[1,3)", "[1,3]", "ends"),
        ("1/3", "0.33", "exact"),
        ("(a) 4 (b) 6", "(a) 4 (b) -6", "Part 2: Check the sign"),
        ("5", "2+2=5", "working"),
    ],
)
def test_a_reason_names_the_kind_of_mistake(key, given, reason):
    assert reason in nms.grade(key, given).reason


def test_a_table_is_not_read_as_a_product_of_absolute_values():
    table = "x | y 1 | 0 2 | 7 3 | 5 4 | 17"
    assert [nms.grade(table, each).verdict == "right" for each in (table, table.replace("17", "12"))] == [True, False]


def test_cells_of_a_table_need_not_be_text():
    verdicts = [nms.grade(5, given).verdict for given in (5.0, 6, None, float("nan"))]
    assert verdicts == ["right", "wrong", "unreadable", "unreadable"]


HOSTILE = [
    "9^{9^{9^{9}}}",
    "9" * 1_000_000,
    "(" * 100_000,
    r"\boxed{" * 50_000,
    "Answer: " * 50_000,
    "<answer>" * 50_000,
    "1, " * 600,
    "a: " * 600,
    "(x+y+z+1)^{999}/(x+y+z+2)^{998}",
    r"\sum_{a=1}^{50}" * 20 + "a",
    r"\sqrt{" * 40 + "-1-x^2" + "}" * 40,
    "__import__('os').getcwd()",
    "\ud800\0",
]


def test_hostile_answers_get_a_verdict_in_any_thread():
    with ThreadPoolExecutor(4) as threads:
        grades = threads.map(lambda given: nms.grade("2 km", given, "Simplify $1+1$."), HOSTILE)
        assert {grade.verdict for grade in grades} == {"wrong", "unreadable"}
