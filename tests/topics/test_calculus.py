import pytest
import sympy
from sympy import S

from nms.grading.marking import is_right
from nms.programs.program import parse_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Expression, Number
from nms.reading.question import read_question

x = sympy.Symbol("x")


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("integral(#0, #1, #2)", r"Integrate $\sqrt{x}$ from $-1$ to $4$."),
        ("derivative_at(#0, #1)", "Differentiate $|x|$ at 0."),
        ("derivative_at(#0, #1)", r"Differentiate $\ln x$ at $-2$."),
    ],
)
def test_gaps_and_corners_make_a_result_undefined(program, text):
    assert run(program, text).status == "undefined"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (r"Integrate $\frac{1}{x}$ from $-4$ to $-2$.", r"-\ln 2"),
        (r"Integrate $\frac{1}{x^2}$ from $1$ to $\infty$.", "1"),
        (r"Integrate $\sqrt[3]{x}$ from $-8$ to $1$.", r"-\frac{45}{4}"),
        (r"Integrate $\cos x$ from $\frac{\pi}{2}$ to $0$.", "-1"),
    ],
)
def test_an_integral_holds_for_negative_infinite_and_reversed_ends(text, key):
    result = run("integral(#0, #1, #2)", text)
    assert result.status == "checked"
    assert is_right(key, result.answer, text)


def test_wrong_results_fail_their_checks():
    square, operations = Expression(x**2), all_operations()
    assert not operations["derivative"].check(Expression(x), square)
    assert not operations["derivative_at"].check(Number(S(9)), square, Number(S(3)))
    assert not operations["antiderivative"].check(Expression(x**3), square)
    assert not operations["integral"].check(Number(S(8)), square, Number(S.Zero), Number(S(3)))
    assert not operations["limit"].check(Number(S(8)), square, Number(S(3)))


def test_a_general_solution_keeps_the_solutions_on_both_sides_of_a_constant_one():
    general = run("solve_differential(facts)", "Solve $(2+x)y'=(x+3)(y-4)$.").answer
    assert "+C}" not in general
    assert is_right("y=Ce^x(x+2)+4", general)


def test_an_antiderivative_with_a_parameter_is_real():
    answer = run("evaluate(#0)", r"Find $\int\frac{dx}{b^2-x^2}$.").answer
    assert r"\ln" in answer
    assert r"\sqrt{-" not in answer


def test_the_power_of_a_logarithm_is_written_before_its_argument():
    assert run("derivative(#0)", r"Differentiate $(\ln(x+1))^3$.").answer == r"\frac{3\ln^{2}{(x+1)}}{x+1}"
