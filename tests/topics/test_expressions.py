import random

import pytest
import sympy
from sympy import Rational, sqrt

from nms.grading.marking import is_right
from nms.programs.methods import bounded
from nms.programs.methods.exact import tidy
from nms.programs.program import parse_program
from nms.programs.refusals import TooLarge
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Expression, Number
from nms.programs.work import meter
from nms.reading.question import read_question
from nms.topics.expressions.matching import form, in_form
from nms.topics.expressions.polynomials import polynomial_remainder

a, b, c, d, x = sympy.symbols("a b c d x")


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("formula", "key"),
    [
        (r"\sqrt{x^2}", "|x|"),
        (r"\sqrt{x^4}", "x^2"),
        (r"\sqrt{x^3}", r"x\sqrt{x}"),
        (r"\sqrt[3]{x^3}", "x"),
        (r"\sqrt{x^2-6x+9}", "|x-3|"),
        (r"\sqrt{18x^2y^4}", r"3|x|y^2\sqrt2"),
    ],
)
def test_simplifying_a_root_respects_negative_letters(formula, key):
    result = run("simplify(#0)", text := f"Simplify ${formula}$.")
    assert result.status == "checked"
    assert is_right(key, result.answer, text)


def test_a_form_fails_its_check_if_it_is_right_only_for_positive_letters():
    check = all_operations()["simplify"].check
    assert not check(Expression(x), Expression(sqrt(x**2)))
    assert check(Expression(abs(x)), Expression(sqrt(x**2)))


def test_a_cancelled_factor_stays_out_of_the_domain():
    text = r"Find $\frac{x^2-1}{x-1}$ at 1."
    assert run("substitute(#0, #1)", text).status == "undefined"
    assert run("substitute(simplify(#0), #1)", text).status == "undefined"


@pytest.mark.parametrize("formula", ["y", "2x+1", "f(3)"])
def test_what_nothing_defines_has_no_value(formula):
    assert run("evaluate(#0)", f"Find ${formula}$.").status == "missing data"


def test_sizes_beyond_the_limits_are_too_large():
    with pytest.raises(TooLarge):
        bounded.expanded((a + b + c + d) ** 40)
    with pytest.raises(TooLarge):
        bounded.polynomial(x**500 + 1, x)


@pytest.mark.parametrize(("digits", "is_proved"), [(15, False), (60, True)])
def test_a_number_recognised_from_few_digits_is_unproved(digits, is_proved):
    before = meter.unproved
    assert tidy(sqrt(3).evalf(digits)) == sqrt(3)
    assert (meter.unproved == before) == is_proved


def test_remainders_agree_with_long_division():
    generator = random.Random(0)
    for _ in range(5):
        dividend = (x + generator.randint(-3, 3)) ** 9 * (x**2 - 2) + generator.randint(1, 9) * x**17
        divisor = 2 * x**3 + generator.randint(-5, 5) * x + 1
        assert polynomial_remainder(Expression(dividend), Expression(divisor)) == sympy.rem(dividend, divisor)


def test_a_wrong_quotient_or_remainder_fails_its_check():
    dividend, divisor = Expression(x**2 + 3 * x + 5), Expression(x + 1)
    assert not all_operations()["polynomial_quotient"].check(Expression(x + 3), dividend, divisor)
    assert not all_operations()["polynomial_remainder"].check(Number(Rational(4)), dividend, divisor)


def test_a_surd_gives_back_the_integers_that_wrote_it():
    generator, pattern = random.Random(0), (a - b * sqrt(c)) / d
    for _ in range(10):
        values = {a: generator.choice((1, 5, 7)), b: generator.randint(1, 9), c: generator.choice((2, 3, 10)), d: 6}
        asked = form(Expression(pattern), Expression(target := 1000 * a + 100 * b + c + d))
        assert in_form(Number(pattern.subs(values)), asked).result == target.subs(values)


def test_a_form_that_fits_in_two_ways_leaves_the_answer_open():
    text = "If $x^2+5x+6$ is $(x+a)(x+b)$, find $a-b$."
    assert run("in_form(#0, form(#1, #2))", text).status == "missing data"


def test_a_number_is_not_forced_into_a_form():
    assert not run("in_form(#0, form(#1, #2))", r"Write $\sqrt2+\sqrt3$ as $a+b\sqrt{c}$. Find $a+b+c$.").answer


@pytest.mark.parametrize(
    ("text", "place", "degree"),
    [
        ("Find the degree of the polynomial $5a^3x^2+2x$.", 0, "5"),
        ("Find the degree of the monomial $ax^2$.", 0, "3"),
        ("Find the degree of $4abx-x^2$.", 0, "3"),
        ("Find the degree of $ax^2+bx+c$.", 0, "2"),
        ("Find the degree of $(m-1)x^3+x$.", 0, "3"),
        ("Find the degree of $a^3x^2+2x$ in a single step.", 0, "5"),
        ("Find the highest degree in $x+y^3$.", 0, "3"),
        ("Find the degree of $5a^3x^2+2x$ in $x$.", 0, "2"),
        ("Find the degree of $x^2y^3+x^4$ with respect to y.", 0, "3"),
        ("关于$x$的多项式$2a^3x^2+x$的次数是多少？", 1, "2"),
        ("多项式$2a^3x^2y+x$是关于x、y的多项式，求它的次数。", 0, "3"),
    ],
)
def test_a_degree_counts_the_named_letters_or_all_that_are_no_bare_coefficients(text, place, degree):
    assert run(f"degree(#{place})", text).answer == degree
