from fractions import Fraction

import pint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.programs.program import parse_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.reading.question import read_question
from nms.topics.units.operations import Unit


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("program", "text", "word"),
    [
        ("is_solution(#1, #0)", r"Is $x=1$ a solution of $\frac{(x-1)^2}{x-1}=0$?", "no"),
        ("is_solution(#1, #0)", r"Is $-1$ a solution of $\sqrt{x+2}=x$?", "no"),
        ("is_solution(#1, #0)", "Is $(5,2)$ a solution of $y<2$?", "no"),
        ("is_solution(#1, #0)", r"Is $(5,2)$ a solution of $y\le2$?", "yes"),
        ("is_true(#0)", r"Is $\frac13=0.3333333333333333$?", "no"),
        ("parallel_or_perpendicular(#0, #1)", "$x=4$ and $y=-1$", "perpendicular"),
        ("parallel_or_perpendicular(#0, #1)", "$x+y=2$ and $3x+3y=6$", "the same line"),
        ("factor(#0)", "Factor $x^2+4$.", "prime"),
    ],
)
def test_a_verdict_heeds_domains_and_edges(program, text, word):
    assert run(program, text).answer == rf"\text{{{word}}}"


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("is_solution(#1, #0)", "Is $x=2$ a solution of $x+y=5$?"),
        ("rational_or_irrational(#0)", r"Is $\pi+e^{0.5}$ rational or irrational?"),
        ("prime_or_composite(#0)", "Is 1 prime or composite?"),
        ("convert(#0, feet, grams)", "Convert 3 feet to grams."),
        ("evaluate(#2)", r"If $f(x)=x^2-4$ and $g(x)=x-2$, find $(\frac{f}{g})(2)$."),
    ],
)
def test_what_has_no_verdict_or_value_gets_none(program, text):
    result = run(program, text)
    assert (result.answer, result.status != "bug") == ("", True)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(*[st.fractions(-9, 9, max_denominator=9)] * 2)
def test_the_sign_between_two_fractions_is_pythons(first, second):
    left, right = (
        rf"{'-' * (each < 0)}\frac{{{abs(each.numerator)}}}{{{each.denominator}}}" for each in (first, second)
    )
    sign = run("sign_between(#0, #1)", rf"Fill in <, > or =: ${left}\_\_\_{right}$").answer
    assert sign == ("<" if first < second else ">" if first > second else "=")


def test_every_unit_has_pints_size():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    metric = {"length": "m", "mass": "g", "volume": "L", "time": "s", "temperature": "degC"}
    units = [each.function() for each in all_operations().values() if each.returns == (Unit,)]
    assert len(units) > 30
    for unit in units:
        name = unit.name.removeprefix("US ").replace("degrees ", "degree_").replace(" ", "_")
        expected = registry.Quantity(Fraction(7), name).to(metric[unit.quantity]).magnitude
        assert float(unit.size * (7 + unit.offset)) == pytest.approx(float(expected), rel=1e-12), unit.name
