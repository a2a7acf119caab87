"""Decimal commas, floats and ids as spreadsheets and programs write them."""

import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.data.files import read_bank
from nms.data.files.floats import without_noise
from nms.data.files.questions import read_questions

ROOTS = "Solve x^2-5x+6=0."


def table(separator, *rows):
    rows = [("text", "answer"), *(row if isinstance(row, tuple) else ("Q", row) for row in rows)]
    return "".join(f'"{text}"{separator}"{answer}"\n' for text, answer in rows)


def answers(bank):
    return [problem.answer for problem in bank.problems]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("x=2,5", "x=2.5"),
        ("-2,5 cm", "-2.5 cm"),
        ("1.234,5", "1234.5"),
        ("1.500", "1500"),
        ("1,250", "1.250"),
        ("(2,5; 3)", "(2.5; 3)"),
        (r"\(2,5\)", r"\(2.5\)"),
        (r"\frac{2,5}{1,5}", r"\frac{2.5}{1.5}"),
        ("3·(-2,5)", "3·(-2.5)"),
        ("1,5, 2,5", "1.5, 2.5"),
        *((same, same) for same in ["(2,5)", "[1,3]", "f(1,2)", r"\{1,2\}", "-3, 3", "x_{1,2}=3", "(x^2,3)"]),
    ],
)
@pytest.mark.parametrize("separator", ";,\t")
def test_a_file_that_shows_its_decimal_commas_is_read_with_points(read, separator, typed, expected):
    assert answers(read(table(separator, "0,05", typed))) == ["0.05", expected]


def test_semicolons_or_the_questions_are_evidence_enough(read):
    assert answers(read(table(";", "2,5", "3"))) == ["2.5", "3"]
    [problem] = read(table(",", ("Halve 1,5 kg, or 3,5.", "0,75"))).problems
    assert (problem.text, problem.answer) == ("Halve 1.5 kg, or 3.5.", "0.75")


@pytest.mark.parametrize(
    "keys", [["2,3"], ["1,000", "1,050"], ["5,10", "0,5"], ["2,3", "2.5"], ["2,3", "2{,}5"], ["0,05", *["2.5"] * 10]]
)
def test_an_ordinary_bank_keeps_its_lists_and_thousands(read, keys):
    assert answers(read(table(",", *keys))) == keys


@pytest.mark.parametrize(
    ("separator", "other", "doubtful", "retyped"),
    [
        (";", "0.5", ("Q", "2,5"), ["2.5", "2, 5"]),
        (";", "-3, 3", ("Q", "2,5"), ["2.5", "2, 5"]),
        (";", "7", (ROOTS, "2,3"), ["2.3", "2, 3"]),
        (";", "7", ("Q", "1,250"), ["1.250", "1250"]),
        (",", ("Add 0.5", "0,05"), ("Q", "2,5"), ["2.5", "2, 5"]),
        (",", "0,05", (ROOTS, "2,3"), ["2.3", "2, 3"]),
        (";", "0,05", ("Q", "1.414"), ["1,414", "1414"]),
    ],
)
def test_an_ambiguous_answer_stops_the_reading_until_it_is_retyped(read, refusal, separator, other, doubtful, retyped):
    question, key = doubtful
    assert refusal(table(separator, other, doubtful)).startswith(f"bank.csv, line 3: {key} is ambiguous")
    for mended in retyped:
        assert answers(read(table(separator, other, (question, mended))))[1] == mended.replace(",4", ".4")


@pytest.mark.parametrize("text", ["Find the gcd of $42,60$.", "In $2013,44%$ agreed.", "Continue 1*2,2*3,3*4."])
def test_a_list_in_a_question_is_no_evidence(read, text):
    assert [(each.text, each.answer) for each in read(table(",", (text, "2,3"))).problems] == [(text, "2,3")]


def test_options_equations_and_a_file_to_solve_get_points_too(read, tmp_path):
    [problem] = read("text;A;B;equation;answer\nHalve 2,5.;1,25;1,5;x=2,5/2;A\n").problems
    assert (problem.text, problem.equation, problem.answer) == ("Halve 2.5.\nA. 1.25\nB. 1.5", "x=2.5/2", "1.25")
    assert read_questions(tmp_path / "bank.csv")[0][0].text == problem.text


@pytest.mark.parametrize("suffix", ["parquet", "csv", "json"])
def test_float_noise_is_removed_in_every_format(tmp_path, suffix):
    frame = pd.DataFrame(
        {"id": [1.0, 2.0, 3.0, 4.0], "text": "Q", "answer": [0.1 + 0.2, 10.1 - 10, 1 / 3, 0.1 * 3 * 10]}
    )
    path = tmp_path / f"bank.{suffix}"
    if suffix == "json":
        path.write_text(json.dumps(frame.to_dict("records")))
    else:
        getattr(frame, f"to_{suffix}")(path, index=False)
    found = {problem.id: problem.answer for problem in read_bank(path).problems}
    assert found == {"1": "0.3", "2": "0.1", "3": "0.3333333333333333", "4": "3"}


@settings(derandomize=True, deadline=None, database=None)
@given(st.decimals(0, 1000, places=3), st.decimals(0, 1000, places=3))
def test_a_sum_of_floats_is_the_sum_of_the_decimals(a, b):
    assert type(a)(without_noise(repr(float(a) + float(b)))) == a + b


@pytest.mark.parametrize("typed", ["3.141592653589793", "0.99999999999999999999", "1.0000000001", "2.5000000000000000"])
def test_typed_digits_are_no_noise(typed):
    assert without_noise(typed) == typed


def test_a_widened_single_float_is_narrowed():
    assert without_noise("0.10000000149011612") == "0.1"


def test_numbered_exercises_keep_their_ids(read):
    assert [problem.id for problem in read("id,text,answer\n1.0,Q,1\n1.1,Q,1\n1.10,Q,1\n").problems] == [
        "1.0",
        "1.1",
        "1.10",
    ]
