import pytest

from nms.programs.program import parse_program
from nms.programs.running import Run
from nms.reading.question import read_question


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("least(solve(#0))", "$x>2$"),
        ("greatest(integers(solve(#0)))", "$x>2$"),
        ("least(solve(#0))", r"$\sin x=0$"),
        ("mean(solve(#0))", "$x^2=-1$"),
        ("nth_least(solve(#0), 3)", "$x^2=1$"),
        ("total(reciprocals(solve(#0)))", "$x^2=x$"),
        ("mode(#0)", "$1, 2, 3$"),
    ],
)
def test_what_does_not_exist_is_undefined(program, text):
    assert run(program, text).status == "undefined"


@pytest.mark.parametrize("program", ["count(solve(#0))", "count(integers(solve(#0)))", "integers(solve(#0))"])
def test_an_endless_set_is_not_listed_or_counted(program):
    assert run(program, "$x>2$").status == "refused"


def test_a_list_that_runs_on_has_no_sum():
    assert run("total(#0)", r"$1, 2, 3, \dots$").status == "refused"


@pytest.mark.parametrize(
    ("program", "text", "answer"),
    [
        ("integers(solve(#0))", "$x^2<4$", "-1, 0, 1"),
        ("integers(solve(#0))", r"$x^2\le4$", "-2, -1, 0, 1, 2"),
        ("count(integers(solve(#0)))", "$x^2<1000000$", "1999"),
        ("least(positive(integers(solve(#0))))", "$(x+9)(x-40)>0$", "41"),
        ("greatest(negative(solve(#0)))", r"$\tan x=1$", r"-\frac{3\pi}{4}"),
        ("nth_least(positive(solve(#0)), 3)", r"$\sin x=0$", r"3\pi"),
        ("greatest(#0)", r"$\frac{10^{30}+1}{10^{30}}, 1, \frac12$", rf"\frac{{{10**30 + 1}}}{{{10**30}}}"),
    ],
)
def test_ends_and_order_are_exact(program, text, answer):
    assert run(program, text).answer == answer


@pytest.mark.parametrize(
    ("asked", "count"),
    [
        ("How many subsets has {}?", "8"),
        ("How many proper subsets has {}?", "7"),
        ("How many subsets of {} are not empty?", "7"),
        ("How many subsets of {} have at least one element?", "7"),
        ("集合{}的非空真子集有多少个？", "6"),
        ("How many subsets of {} contain only even numbers?", None),
        ("How many improper subsets has {}?", None),
    ],
)
def test_only_the_subsets_that_are_asked_for_are_counted(asked, count):
    programs = ["count_subsets(#0)", "count_proper_subsets(#0)", "subtract(count_proper_subsets(#0), 1)"]
    question = Run(read_question(asked.format(r"$\{5,6,7\}$")))
    answers = [question.result(parse_program(each), is_worked=True).answer for each in programs]
    assert [*filter(None, answers)] == ([count] if count else [])
