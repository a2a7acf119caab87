import random

import pytest
import sympy
from scipy.optimize import linprog
from sympy import Integer, Interval, S

from nms.grading.marking import is_right
from nms.programs.claims import Inequality
from nms.programs.program import parse_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Expression, Function, Number, Numbers, Region
from nms.reading.question import read_question

x, y = sympy.symbols("x y")


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("name", "formula", "key"),
    [
        ("domain", r"\frac{x}{\sqrt{x}}", r"(0,\infty)"),
        ("domain", r"\frac{x+5}{x+5}", r"(-\infty,-5)\cup(-5,\infty)"),
        ("domain", r"\sqrt[3]{x-1}", r"(-\infty,\infty)"),
        ("domain", r"3\sin x", r"(-\infty,\infty)"),
        ("range", r"\frac{x^2-4}{x-2}", r"(-\infty,4)\cup(4,\infty)"),
        ("range", r"x+\frac1x", r"(-\infty,-2]\cup[2,\infty)"),
        ("range", r"\frac{1}{x^2+2}", r"(0,\frac12]"),
        ("range", r"\sec x", r"(-\infty,-1]\cup[1,\infty)"),
        ("range", r"x^{2/3}", r"[0,\infty)"),
        ("range", r"\frac{|x|}{x}", r"\{-1,1\}"),
        ("range", r"\begin{cases}x&x<0\\x+1&x\ge0\end{cases}", r"(-\infty,0)\cup[1,\infty)"),
        ("minimum", r"x\ln x", r"-e^{-1}"),
        ("decreasing_on", r"3^{|x+1|}", r"(-\infty,-1]"),
        ("vertical_asymptotes", r"\ln(x-2)", "2"),
        ("parity", r"\frac{x^2(x-7)}{x-7}", r"\text{neither}"),
    ],
)
def test_holes_poles_jumps_and_real_roots_are_respected(name, formula, key):
    result = run(f"{name}(#0)", f"Let $f(x)={formula}$.")
    assert result.status == "checked"
    assert is_right(key, result.answer, "")


@pytest.mark.parametrize(("name", "formula"), [("minimum", "x^3"), ("maximum", r"\frac{1}{x^2}"), ("inverse", "x^2+1")])
def test_what_does_not_exist_is_undefined(name, formula):
    assert run(f"{name}(#0)", f"Let $f(x)={formula}$.").status == "undefined"


@pytest.mark.parametrize("name", ["domain", "vertical_asymptotes", "increasing_on"])
def test_one_turn_of_a_periodic_graph_is_not_given_as_all_of_it(name):
    assert not run(f"{name}(#0)", r"Let $f(x)=\tan x$.").answer


def test_a_bound_that_is_never_reached_is_only_a_guess():
    result = run("minimum(#0)", r"Find the least value of $\frac{1}{x^2+1}$.")
    assert (result.answer, result.status) == ("0", "unproved")


def test_a_stationary_point_without_convexity_proves_nothing():
    assert run("minimum(subject_to(#0, facts))", "Minimise $xy$ if $x-y+z=2$.").status not in ("exact", "checked")
    assert run("minimum(#0)", "Find the least value of $x^4+y^4-4xy$.").status == "unproved"


def test_linear_programmes_agree_with_scipy():
    generator = random.Random(0)
    for _ in range(4):
        (p, q), *rows = ([generator.randint(1, 9) for _ in range(2)] for _ in range(4))
        bounds = [Inequality(a * x + b * y, Integer(30), r"\le") for a, b in rows]
        bounds += [Inequality(S.Zero, letter, r"\le") for letter in (x, y)]
        found = all_operations()["maximum"].function(Expression(p * x + q * y, conditions=tuple(bounds)))
        assert float(found) == pytest.approx(-linprog([-p, -q], rows, [30] * 3).fun)


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("domain", Region(Interval(0, sympy.oo))),
        ("range", Region(Interval(0, sympy.oo))),
        ("minimum", Number(S.Zero)),
        ("where_least", Numbers((S(2),))),
        ("increasing_on", Region(Interval(0, sympy.oo))),
        ("x_intercepts", Numbers((S.One,))),
        ("inverse", Expression(1 + sympy.sqrt(x + 1))),
    ],
)
def test_a_wrong_property_fails_its_check(name, wrong):
    assert not all_operations()[name].check(wrong, Function("f", x, x**2 - 2 * x))


def test_a_polynomial_is_proved_only_if_its_degree_is_stated_and_settles_it():
    text = "Given $f(0)=1$ and $f(1)=3$, find $f(2)$."
    assert run("fit_polynomial(#2, a_linear, facts)", text).status == "checked"
    assert run("fit_polynomial(#2, a_quadratic, facts)", text).status == "missing data"
    assert run("fit_simplest(#2, facts)", text).status == "unproved"


def test_a_law_is_not_applied_beyond_what_it_says():
    assert run("instantiate(#2, facts)", "If $f(x+2)=f(x)$ and $f(1)=3$, find $f(4)$.").status == "missing data"
    assert not run("instantiate(#3, facts)", "If $f(x)+f(-x)=x$ holds and $x>0$, with $f(1)=2$, find $f(0)$.").answer
