import pytest

from nms import grade
from nms.data.generator import generate
from nms.grading.marking import is_right
from nms.programs.examples import all_examples
from nms.programs.messages import Job
from nms.programs.pool import outcomes_of
from nms.programs.program import write_program
from nms.programs.search import find_programs
from nms.reading.question import read_question


def found(text, key, annotation=""):
    return {
        write_program(each.result.program): each.is_true
        for each in find_programs(read_question(text), text, key, annotation)
    }


def test_the_wording_leads_the_search_to_a_deep_program():
    programs = found("Find the sum of the squares of the positive roots of $x^3-2x^2-11x+12=0$.", "17")
    assert programs["total(squares(positive(all_roots(#0))))"] is False


def test_a_key_with_thousands_commas_is_found():
    assert "evaluate(#0)" in found("Multiply: $(312)(407)$.", "$126,984$")


def test_a_wording_without_any_cue_is_searched_in_full():
    assert "factor(#0)" in found("Zerlege $6x^2+x-35$.", "(2x+5)(3x-7)")


def test_a_sketch_is_filled_with_the_givens_that_give_the_key():
    assert found("Take 3 from 10.", "7", "sketch: subtract(_, _)") == {"subtract(#1, #0)": True}


def test_a_question_without_a_program_gets_none():
    assert found("What is the capital of France?", "2") == found("Draw $y=x$.", "", "sketch: decline") == {}


def test_no_operation_meets_a_bug_in_a_blind_search():
    """No program gives this key, so the search tries all that it can, on values of every sort."""
    texts = [example.question for example in all_examples()[::15]] + [each.text for each in generate(30, seed=2)]
    jobs = [Job("nms.programs.search:find_programs", (read_question(text), text, "987654321", "")) for text in texts]
    outcomes = list(outcomes_of(jobs, len(jobs), ""))
    assert [each.result for outcome in outcomes for each in outcome.items if each.result.status == "bug"] == []
    assert "crash" not in {outcome.limit for outcome in outcomes}


@pytest.mark.parametrize("question", [None, "Round to the nearest tenth."])
def test_the_shortcut_for_plain_numbers_changes_no_mark(question):
    numbers = ["0.5", r"\frac{1}{2}", "1/2", "0.3", r"\frac{1}{3}", "-3", "3", "3.0"]
    for key in numbers:
        for answer in numbers:
            assert is_right(key, answer, question) == (grade(key, answer, question).verdict == "right")
