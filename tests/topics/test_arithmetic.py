from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.grading.verdicts import grade
from nms.programs.program import parse_program
from nms.programs.running import Run
from nms.reading.question import read_question

few = settings(max_examples=40, derandomize=True, deadline=None)


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("divide(#0, #1)", "Divide 5 by 0."),
        ("reciprocal(#0)", "The reciprocal of 0"),
        ("power(#0, #1)", "Raise 0 to the power $-2$."),
        ("percent_change(#0, #1)", "From 0 to 8"),
        ("consecutive_even_integers(#0, #1)", "3 consecutive even integers add up to 39."),
    ],
)
def test_what_has_no_value_is_undefined_and_says_why(program, text):
    result = run(program, text)
    assert (result.status, result.answer) == ("undefined", "")
    assert result.reason


@few
@given(st.integers(-(10**7), 10**7))
def test_rounding_takes_halves_away_from_zero(thousandths):
    number = Decimal(thousandths).scaleb(-3)
    expected = number.quantize(Decimal("0.01"), ROUND_HALF_UP) + 0
    assert run("to_nearest_hundredth(#0)", f"${number}$").answer == str(expected)


@few
@given(st.integers(-400, 400).filter(bool), st.integers(1, 60))
@pytest.mark.parametrize("form", ["as_decimal", "as_mixed_number", "as_percent"])
def test_a_form_keeps_the_value(form, top, bottom):
    answer = run(f"{form}(#0)", rf"$\frac{{{top}}}{{{bottom}}}$").answer
    assert Fraction(str(Run(read_question(f"${answer}$")).computed(0).value.expr)) == Fraction(top, bottom)


@pytest.mark.parametrize(
    ("number", "written"),
    [("1000", r"1\times10^{3}"), ("0.001", r"1\times10^{-3}"), ("-9.99", r"-9.99\times10^{0}")],
)
def test_scientific_notation_has_one_digit_before_the_point(number, written):
    assert run("in_scientific_notation(#0)", f"${number}$").answer == written


def test_a_percentage_is_right_with_or_without_a_sign_in_the_key():
    text = "What percent of 80 is 10?"
    answer = run("percentage(#1, #0)", text).answer
    assert [grade(key, answer, text).verdict for key in ("12.5", r"12.5\%")] == ["right", "right"]


def test_a_complex_number_is_not_rounded():
    assert run("to_nearest_whole(#0)", "$2+3i$").status == "refused"
