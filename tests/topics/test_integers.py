import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Integer, symbols

from nms.programs.claims import Congruence, Equation, Solution, System
from nms.programs.program import parse_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Expression, Number, Numbers, Written
from nms.programs.work import meter
from nms.reading.question import read_question
from nms.topics.integers.diophantine import integer_pairs, where_integer
from nms.topics.integers.divisors import divisors
from nms.topics.integers.sets import IntegerSet, members

few = settings(max_examples=40, derandomize=True, deadline=None)
small = st.integers(-9, 9)
x, y = symbols("x y")


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@few
@given(st.lists(st.tuples(small, small, st.integers(1, 12)), min_size=1, max_size=3))
def test_congruences_keep_just_the_integers_that_trial_keeps(congruences):
    integers = IntegerSet(-200, 200)
    for congruence in congruences:
        integers = integers.solving(*congruence)
    assert members(integers) == [n for n in range(-200, 201) if all((a * n - b) % m == 0 for a, b, m in congruences)]


@few
@given(st.integers(1, 3000))
def test_divisors_are_those_that_trial_finds(number):
    assert divisors(number) == [each for each in range(1, number + 1) if number % each == 0]


@pytest.mark.parametrize(
    "left",
    [
        lambda x, y: x * y - 3 * x + 2 * y - 30,
        lambda x, y: x**2 - y**2 - 45,
        lambda x, y: x**2 + x - y**2 + 11,
        lambda x, y: 2 * x**2 + x * y + y**2 - 7 * x - 44,
    ],
)
def test_an_equation_that_bounds_its_solutions_is_solved_with_proof(left):
    before = meter.unproved
    rows = integer_pairs(System((Equation(left(x, y), Integer(0)),))).rows
    assert list(rows) == [(a, b) for a in range(-60, 61) for b in range(-60, 61) if left(a, b) == 0]
    assert meter.unproved == before


def test_a_fraction_is_whole_just_where_trial_says():
    found = where_integer(Expression((x**2 + 20) / (2 * x + 3)))
    assert found == [n for n in range(-500, 500) if (n * n + 20) % (2 * n + 3) == 0]


@pytest.mark.parametrize(
    ("program", "text", "answer"),
    [
        ("gcd(numbers)", "6 and 18", "6"),
        ("lcm(numbers)", "4 and 12", "12"),
        ("remainder(#0, #1)", "3 by 10", "3"),
        ("remainder(#0, #1)", "$-17$ by 5", "3"),
        ("remainder(#0, #1)", "$6^{7^{80}}$ by 1000", str(pow(6, 7**80, 1000))),
        ("units_digit(#0)", "$-127$", "7"),
        ("count_integers(multiples_of(with_digit_count(positive_integers, #0), #1))", "12 and 9", str(10**11)),
        ("least_integer(primes(those_above(positive_integers, #0)))", "1000000", "1000003"),
        ("count_integers(satisfying(integers_from_to(#0, #1), #2))", r"1 to 20, $\frac{n}{4}\in\mathbb{Z}$", "5"),
    ],
)
def test_plain_and_large_inputs_get_proved_answers(program, text, answer):
    result = run(program, text)
    assert result.answer == answer
    assert result.status in ("exact", "checked")


@pytest.mark.parametrize(
    ("program", "text", "status"),
    [
        ("count_integers(multiples_of(positive_integers, #0))", "7", "refused"),
        ("greatest_integer(multiples_of(positive_integers, #0))", "7", "refused"),
        ("least_integer(those_below(all_integers, #0))", "7", "refused"),
        ("least_integer(primes(integers_between(#0, #1)))", "24 and 28", "undefined"),
        ("least_integer(primes(multiples_of(positive_integers, #0)))", "6", "too large"),
        ("count_integers(primes(with_digit_count(positive_integers, #0)))", "9", "too large"),
        ("modular_inverse(#0, #1)", "6 and 9", "undefined"),
        ("remainder(#0, #1)", "6 by 0", "undefined"),
        ("remainder(#0, #1)", "7.5 by 7", "refused"),
        ("remainder_given(#1, #2, #0)", r"$n\equiv1\pmod3$, so $n+1$ by 6", "missing data"),
    ],
)
def test_what_cannot_be_known_gets_no_answer(program, text, status):
    result = run(program, text)
    assert (result.status, result.answer) == (status, "")


def test_trial_within_a_bound_that_nothing_implies_is_unproved():
    assert run("integer_solutions(#0)", "$2^n=n^2$")[1:3] == ("unproved", "2, 4")
    assert run("positive_integer_pairs(#0)", "$x^3=y^2+2$")[1:3] == ("unproved", "x=3, y=5")


@pytest.mark.parametrize(
    ("name", "wrong", "arguments"),
    [
        ("modular_inverse", Number(Integer(5)), (3, 11)),
        ("to_base", Written("21_{3}"), (8, 3)),
        ("satisfying", IntegerSet(start=2, step=7), (System((Congruence(3 * x, Integer(1), modulus=7),)),)),
        ("integer_pairs", Solution((x, y), ((2, 3),)), (System((Equation(x * y, Integer(7)),)),)),
        ("where_integer", Numbers((Integer(4),)), (Expression(6 / x),)),
        ("consecutive_integers", Numbers(tuple(map(Integer, (1, 2, 3)))), (3, 9)),
    ],
)
def test_a_wrong_result_fails_its_check(name, wrong, arguments):
    assert not all_operations()[name].check(wrong, *arguments)


def test_the_exponent_of_a_prime_in_a_factorial_is_legendres():
    assert run("exponent_in(#0, #1)", "$100!$ and 3").answer == str(sum(math.floor(100 / 3**k) for k in range(1, 5)))
