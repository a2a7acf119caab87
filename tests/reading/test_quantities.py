import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nms
from nms.reading.equations.prefix import number_of
from nms.reading.numerals import write_number
from nms.reading.quantities import locate_quantities

CASES = (Path(__file__).parents[1] / "cases" / "quantities.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES], ids=lambda case: case["kind"])
def test_the_cases(case):
    assert nms.find_quantities(case["text"]) == [Fraction(str(value)) for value in case["values"]]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,234,567 people", "1234567"),
        ("sizes 12,150,7 and 3,4", "12 150 7 3 4"),
        ("有120，150两个数", "120 150"),
        ("Sold 1,200, then 300.", "1200 300"),
        ("It costs $.75 or .5 of that", "3/4 1/2"),
        ("None were left.5 came back", "5"),
        ("长３．５米．5天后", "7/2 5"),
        ("2½ cups, 1 ¾ cups and ⅓ cup", "5/2 7/4 1/3"),
        ("2又1/3小时走了4分之3", "7/3 3/4"),
        (r"$\frac{2}{5}$ of $1\dfrac{1}{2}$ and $30\%$", "2/5 3/2 3/10"),
        ("运走了（3/4），剩下1（1/2）吨", "3/4 3/2"),
        ("He ate 4 3/2 times", "4 3/2"),
        ("on 12/25/2020 at 8:30", "12 25 2020 8 30"),
        ("What is 168/6 or 5/0?", "168 6 5 0"),
        ("12.5 % or 20 percent or 12½% or 百分之30 or 3‰", "1/8 1/5 1/8 3/10 3/1000"),
        ("a loss of -$4.50, (-3) and −7", "-9/2 -3 -7"),
        ("from -5 to -2, or -5～-2", "-5 -2 -5 -2"),
        ("19 - 6 and 19 -6 and (4+1)-2", "19 6 19 6 4 1 2"),
        ("3米-5米, 10kg-12kg, 5%-8%, $3-$5, 3–5", "3 5 10 12 1/20 2/25 3 5 3 5"),
        ("从3℃降到-5℃", "3 -5"),
        ("a grade-6 class of 10-year-olds", "6 10"),
        ("48 m^2, 9cm2, 5 dm³ and 2m3", "48 9 5 2"),
        ("I am 3, in 2 teams, and 2m25 tall", "3 2 2 25"),
        ("the 3rd of 007", "3 7"),
    ],
)
def test_other_spellings_of_each_kind(text, values):
    assert nms.find_quantities(text) == [Fraction(value) for value in values.split()]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text(st.sampled_from("0127 ,.-/()%½又分之m^\\$．（") | st.characters(), max_size=30))
def test_any_text_gives_ordered_quantities_whose_spelling_keeps_their_value(text):
    quantities = locate_quantities(text)
    bounds = [bound for quantity in quantities for bound in (quantity.start, quantity.end)]
    assert bounds == sorted(bounds)
    for quantity in quantities:
        assert number_of(quantity.spelling).value == quantity.value


def test_a_number_of_any_length_is_read_and_written():
    [value] = nms.find_quantities("9" * 9000)
    assert value == 10**9000 - 1
    assert write_number(value) == "9" * 9000


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (Fraction(100), "100"),
        (Fraction(0), "0"),
        (Fraction(-3, 8), "-0.375"),
        (Fraction(13, 3), "13/3"),
        (2**0.5, "1.4142135624"),
    ],
)
def test_a_value_is_written_exactly_if_it_can_be(value, written):
    assert write_number(value) == written
