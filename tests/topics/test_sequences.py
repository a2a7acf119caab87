import pytest
import sympy
from sympy import Rational

from nms.programs.methods.progressions import INDEX, infinite_sum
from nms.programs.program import parse_program
from nms.programs.refusals import Declined
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Numbers
from nms.reading.question import read_question
from nms.topics.sequences.operations import Progression


def run(program, text):
    return Run(read_question(text)).result(parse_program(program))


def test_first_terms_prove_a_sequence_only_if_its_kind_is_stated():
    text = r"Continue $2, 4, 8, \ldots$."
    assert run("geometric(#0)", text).status == "checked"
    assert run("sequence(#0)", text).status == "unproved"
    assert not run("arithmetic(#0)", text).answer


def test_a_recurrence_proves_the_pattern_of_its_terms():
    assert run("sequence(#1)", "Let $a_1=1$ and $a_{n+1}=3a_n+2$.").status == "checked"


def test_a_pattern_that_its_recurrence_leaves_later_is_refused():
    result = run("sequence(#1)", "Let $a_1=1$ and $a_{n+1}=a_n+1+(n-1)(n-2)(n-3)(n-4)(n-5)$.")
    assert result.reason == "the result failed its check"


def test_every_sequence_that_fits_is_kept():
    assert run("in_sequence(geometric(facts), #2)", "Given $a_1=2$ and $a_3=18$, find $a_2$.").answer == "-6, 6"


def test_too_few_facts_leave_a_term_open():
    assert run("in_sequence(arithmetic(facts), #1)", "Given $a_2=5$, find $a_7$.").status == "missing data"


def test_a_sequence_that_misses_a_term_fails_its_check():
    assert not all_operations()["arithmetic"].check(Progression(1 + 2 * INDEX), Numbers(tuple(sympy.S([1, 3, 6]))))


@pytest.mark.parametrize(
    ("term", "total"),
    [
        (1 / (INDEX * (INDEX + 1)), 1),
        (1 / INDEX**2, sympy.pi**2 / 6),
        (INDEX**2 / 3**INDEX, Rational(3, 2)),
        (INDEX / sympy.factorial(INDEX + 1), 1),
    ],
)
def test_a_convergent_series_has_its_known_sum(term, total):
    assert infinite_sum(term, 1) == total


@pytest.mark.parametrize("term", [1 / INDEX, 2**INDEX, (-1) ** INDEX, INDEX / (INDEX + 1)])
def test_a_divergent_series_has_no_sum(term):
    with pytest.raises(Declined):
        infinite_sum(term, 1)
