import random

import pytest
import sympy
from sympy import Rational, S, pi, sqrt

from nms.grading.marking import is_right
from nms.programs.claims import Equation, Inequality, Solution, System
from nms.programs.methods.systems import values_of
from nms.programs.program import parse_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Expression, Numbers, Region, Variable
from nms.reading.question import read_question
from nms.topics.sets.periodic import Periodic

x, y, z, k = sympy.symbols("x y z k")


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("equation", "key"),
    [
        (r"\frac{(x-2)^2(x+5)}{x-2}=0", "-5"),
        (r"\frac{x}{x+1}=\frac{-1}{x+1}", r"\emptyset"),
        (r"\frac{x+6}{x+6}=1", r"x\ne-6"),
        (r"(\sqrt{x})^2=-2", r"\emptyset"),
        (r"0x=3", r"\emptyset"),
        (r"(x-1)^2+10^{-100}=0", r"\emptyset"),
        (r"x^{100}=1", r"\pm1"),
        (r"(x-1)^3=2", r"1+\sqrt[3]{2}"),
        (r"x^3-3\sqrt2x^2+6x-2\sqrt2=0", r"\sqrt2"),
        (r"\sqrt[3]{x+7}-\sqrt[3]{x-12}=1", "-15, 20"),
        (r"\sqrt{x^2-2x+1}=1-x", r"(-\infty,1]"),
        (r"4^x+6^x=2\cdot9^x", "0"),
        (r"2^{|x|}+3|x|=17", r"\pm3"),
        (r"(x-2)^{x^2-25}=1", "-5, 1, 3, 5"),
        (r"\log_x 8+\log_8 x=\frac{10}{3}", "2, 512"),
        (r"\log_2(\log_3 x)=2", "81"),
        (r"\ln(x^2)=0", r"\pm1"),
        (r"\lfloor x\lfloor x\rfloor\rfloor=10", r"[\frac{10}{3},\frac{11}{3})"),
        (r"\sin^3x=1", r"\frac\pi2+2k\pi"),
        (r"|\sin x|=\frac12", r"\frac\pi6+k\pi,\frac{5\pi}6+k\pi"),
        (r"\sin x=\frac13", r"\arcsin\frac13+2k\pi,\pi-\arcsin\frac13+2k\pi"),
        (r"\tan x\cos x=1", r"\emptyset"),
        (r"\sin^2x+\cos^2x=1", r"\mathbb{R}"),
        (r"\frac{(x-5)^2}{x-5}\ge0", r"(5,\infty)"),
        (r"(\frac12)^{2x+2}+2\cdot8^{-x}\le-1", r"\emptyset"),
    ],
)
def test_a_solution_set_is_complete_and_proved(equation, key):
    result = run("solve(#0)", f"Solve ${equation}$.")
    assert result.status == "checked"
    assert is_right(key, result.answer, "Solve.")


def test_a_rejected_root_is_named_in_the_working():
    assert "rejecting 2" in run("solve(#0)", r"$\frac{(x-2)^2(x+5)}{x-2}=0$").steps[0]


def test_an_integer_condition_sifts_the_solutions():
    assert run("solve(facts)", r"$2x^2-7x+6=0$, $x\in\mathbb{Z}$").answer == "2"


def test_an_integer_condition_is_not_dropped_from_a_system():
    assert run("find(#3, facts)", r"$x^2-y^2=7$, $x\in\mathbb{N}$, $y\in\mathbb{N}$, $x+y$").status == "refused"


def test_roots_found_by_a_scan_are_unproved():
    result = run("count(solve(#0))", "$2^x=x^2$")
    assert (result.answer, result.status) == ("3", "unproved")


def test_a_scan_that_finds_nothing_does_not_say_no_solution():
    assert run("solve(#0)", r"$e^x+x^2+\sin x=-3$").status == "refused"


def test_a_value_found_by_newtons_method_is_unproved():
    result = run("find(#2, facts)", r"$\sin a+\sin b=1$, $\cos a+\cos b=1$, $\cos(a-b)$")
    assert (result.answer, result.status) == ("0", "unproved")


@pytest.mark.parametrize("text", ["If $5x=20$, find $y$.", "If $x+y=20$, find $y$."])
def test_a_target_that_the_facts_leave_open_is_missing_data(text):
    result = run("find(#1, #0)", text)
    assert result.status == "missing data"
    assert "y" in result.reason.split()


def test_a_branch_on_which_a_slope_vanishes_is_kept():
    assert set(values_of((x, y), (Equation(x * y, x), Equation(x + y, S(3))))) == {(0, 3), (2, 1)}


@pytest.mark.parametrize("seed", range(12))
def test_a_planted_solution_of_a_quadratic_system_is_found(seed):
    draw = random.Random(seed)
    planted = {x: S(draw.randint(-3, 3)), y: S(draw.randint(-3, 3))}
    sides = [x**2 + draw.randint(1, 4) * y**2 + draw.randint(-2, 2) * x, x * y + draw.randint(1, 3) * y**2 - x]
    assert tuple(planted.values()) in values_of((x, y), tuple(Equation(side, side.subs(planted)) for side in sides))


def test_a_formula_is_rearranged_through_a_root():
    result = run("solve_for(#0, #1)", r"$T=2\sqrt{\frac{h}{g}}$ for $h$")
    assert is_right(r"\frac{gT^2}{4}", result.answer, "")


def test_the_sum_of_roots_leaves_out_those_outside_the_domain():
    assert run("sum_of_roots(#0)", r"$\frac{(x-1)^2(x+4)(x^2+x+1)}{x-1}=0$").answer == "-5"


def test_a_vanishing_leading_coefficient_counts_as_one_solution():
    assert run("with_one_solution(#0)", "$kx^2+4x+1=0$").answer == "0, 4"


def numbers(*items):
    return Numbers(tuple(map(S, items)))


def system(*relations):
    return System(relations)


CUBIC = Equation(x**3, 10_000 * x)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "arguments"),
    [
        ("solve", numbers(-100, 0, 100), numbers(0, 100), [system(CUBIC)]),
        ("solve", numbers(4), numbers(1, 4), [system(Equation(sqrt(x), x - 2))]),
        (
            "solve",
            Region(sympy.Interval(-3, 3)),
            Region(sympy.Interval.open(-3, 3)),
            [system(Inequality(x**2, S(9), r"\le"))],
        ),
        ("solve", Periodic((pi / 2,), 2 * pi), Periodic((pi / 2,), pi), [system(Equation(sympy.sin(x), S.One))]),
        (
            "solve",
            Solution((x, y), ((S(2), S(1)),)),
            Solution((x, y), ()),
            [system(Equation(x + y, S(3)), Equation(x, 2 * y))],
        ),
        ("solve_complex", numbers(-sympy.I, sympy.I), numbers(sympy.I), [system(Equation(x**2, S(-1)))]),
        ("zeros", numbers(-2, 2), numbers(2), [Expression(x**2 - 4)]),
        ("solve_for", numbers(3 - y), numbers(3 + y), [system(Equation(x + y, S(3))), Variable(x)]),
        ("find", numbers(7), numbers(9), [Expression(x**2 + x**-2), system(Equation(x + 1 / x, S(3)))]),
        ("all_roots", numbers(1, 1, -2), numbers(1, -2), [Expression(x**3 - 3 * x + 2)]),
        ("other_roots", numbers(Rational(5, 2)), numbers(5), [Expression(x**2 + k * x + 5), numbers(2)]),
        ("at_roots", numbers(7), numbers(9), [Expression(y**2 + z**2), Expression(x**2 - 3 * x + 1)]),
        ("with_solutions", Region(sympy.Interval(0, S.Infinity)), Region(S.Reals), [system(Equation(x**2, k))]),
    ],
)
def test_a_check_tells_a_right_result_from_a_wrong_one(name, right, wrong, arguments):
    check = all_operations()[name].check
    assert check(right, *arguments)
    assert not check(wrong, *arguments)


def test_real_methods_do_not_settle_a_complex_exponential():
    assert run("solve(#0)", "$e^{ix}=i$").status in ("refused", "unproved")


def test_an_identity_does_not_drop_an_inequality_in_its_variable():
    assert run("solve(identity(facts))", "$(x+1)(x+k)=x^2+3x+2$, $x^2+k>5$").status == "refused"
