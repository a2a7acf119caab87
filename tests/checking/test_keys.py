"""The verdict on one key. The model is left out: each case says what it computed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.checking.agreement import agreement
from nms.checking.findings import Finding
from nms.checking.keys import checked
from nms.checking.substitution import tested as outcome_of
from nms.solver import Solution

DECLINED = Solution("", 0.0, source="program", caution="The model found no answer.")


def computed(answer, confidence=0.95, caution="", source="program"):
    return Solution(answer, confidence, ("a step",), source, caution, guess=answer, reading="a reading")


def finding(question, key, solution=DECLINED):
    return checked(Finding(id="1", question=question, key=key), solution)


@pytest.mark.parametrize(
    ("key", "answer", "verdict"),
    [
        ("0.5", r"\frac{1}{2}", "agrees"),
        ("x=2 or x=-3", "-3, 2", "agrees"),
        ("1.41", r"\sqrt{2}", "agrees"),
        ("78.5 sq. cm", r"25\pi", "agrees"),
        ("5x", "5|x|", "agrees"),
        ("1=x^0", "x^{0}=1", "agrees"),
        ("none", "0", "agrees"),
        ("2.54", "2.5", "differs"),
        ("7", r"\pi+9^{9^{9^{9}}}", "differs"),
        ("1.42", r"\sqrt{2}", "differs"),
        ("-7", "7", "differs"),
        ("2", "-3, 2", "differs"),
        ("[1,3)", "(1,3)", "differs"),
        ("no solution", "4", "differs"),
        ("yes", r"\text{no}", "differs"),
        ("y^2+1", "x^2+1", "differs"),
        ("(2,0), (0,8)", r"\text{x-intercept: }(2,0); \text{y-intercept: }(0,-8)", "differs"),
        ("25%", "25", "not checked"),
        ("Answers will vary.", "4", "not checked"),
        ("6x^2-2", r"(-\infty,\infty)", "not checked"),
        (r"\frac{7}{x+5}, \frac{-15}{x-5}", r"\frac{7}{x+5}-\frac{15}{x-5}", "not checked"),
        (r"\frac{1}{", "4", "not checked"),
    ],
)
def test_a_key_differs_only_where_it_says_something_else(key, answer, verdict):
    assert agreement(key, answer, "Find it for $x$.").verdict == verdict


def test_a_short_unit_is_no_variable_unless_the_question_has_it_as_one():
    assert agreement("410 cL", "410", "Convert $4.1$ L to cL.").verdict == "agrees"
    assert agreement("4m", "4", "Simplify $4m/m$.").verdict != "agrees"


@pytest.mark.parametrize(
    ("question", "key", "holds"),
    [
        ("Solve $x^5-x=30$.", "2", True),
        ("Solve $x^5-x=30$.", "x=-2", False),
        ("Solve $x^2=2$.", r"\pm\sqrt{2}", True),
        ("Solve $x^2=4$.", "2, 3", False),
        (r"Solve $x=\cos x$.", "0.739", True),
        (r"Solve $x=\cos x$.", "0.738", False),
        (r"Solve $\frac{x^2-1}{x-1}=2$.", "1", False),
        (r"Solve $\sqrt{x}=-3$.", "9", False),
        ("解方程组 $x+y=5$，$xy=6$", "x=2, y=3", True),
        ("Solve the system $x+y=5$, $x-y=1$.", "(2,3)", False),
        (r"Find $\int \sec x\,dx$.", r"\ln|\sec x+\tan x|+C", True),
        (r"Find $\int \frac{dx}{x}$.", r"\ln x+C", True),
        (r"Evaluate $\int x\cos x\,dx$.", r"x\sin x-\cos x+C", False),
        ("Find an antiderivative of $3t^2$.", "t^3+5", True),
        ("Factor $x^2-5x+6$.", "(x-2)(x+3)", False),
        ("Expand $(a+b)^2$.", "a^2+2ab+b^2", True),
        # These ask for something that the test would take for a wrong root or value.
        ("Find the sum of the roots of $x^2-5x+6=0$.", "5", None),
        ("If $2x=6$, what is $x+1$?", "4", None),
        ("How many solutions has $x^2=9$?", "2", None),
        ("Solve $x^2=-1$.", "no solution", None),
        ("Solve $ax=6$ for $x$.", "6/a", None),
        ("Solve $y'=2$.", "y=2x+C", None),
        (r"Evaluate $\int_0^1 x\,dx$.", "1/2", None),
        ("Evaluate $x^2+1$ when $x=2$.", "5", None),
        ("Differentiate $x^2$.", "2x", None),
    ],
)
def test_a_key_is_tested_where_the_question_plainly_asks_for_it(question, key, holds):
    outcome = outcome_of(key, question)
    assert (outcome and outcome.holds) == holds


@given(st.integers(-40, 40), st.integers(-40, 40), st.integers(-40, 40))
@settings(max_examples=40, derandomize=True, deadline=None)
def test_a_number_passes_substitution_just_if_it_is_a_root(first, second, key):
    question = f"Solve $x^2{-first - second:+}x{first * second:+}=0$."
    assert outcome_of(str(first), question).holds
    assert outcome_of(str(key), question).holds == (key in (first, second))


def test_a_key_that_the_model_cannot_solve_is_judged_by_its_test():
    wrong, right = (finding("Solve $x^5-x=30$.", key) for key in ("3", "2"))
    assert (wrong.verdict, wrong.method, right.verdict) == ("differs", "substitution", "agrees")


def test_a_missing_root_differs_though_the_key_satisfies_the_equation():
    assert finding("Solve $x^2=4$.", "2", computed("-2, 2")).reason == "The key lacks a part of the answer."


def test_a_withheld_guess_can_confirm_a_key_and_can_fault_it_only_for_one_slip():
    unsure = computed("1275", 0.6, "This is only a guess.")
    verdicts = [finding("How many?", key, unsure).verdict for key in ("1275", "1278", "96")]
    assert verdicts == ["agrees", "differs", "not checked"]


def test_a_wild_short_guess_confirms_nothing():
    assert finding("Why?", "2", computed("2", 0.05, "This is only a guess.")).verdict == "not checked"


def test_an_answer_that_is_only_recalled_confirms_nothing():
    assert finding("How many?", "7", computed("7", 1.0, "It is copied.", "nearest")).verdict == "not checked"


@pytest.mark.parametrize(
    ("question", "key", "solution", "reason"),
    [
        ("Solve $2x=6$. A. 1 B. 3 C. 4", "B", computed("3"), None),
        ("Solve $2x=6$. A. 1 B. 3 C. 4", "C", computed("3"), "The right option is B."),
        ("Solve $2x=6$. A. 1 B. 2 C. 4", "C", computed("3"), "No option is right."),
        ("Solve $2x=6$. A. 1 B. 2 C. 4", "C", DECLINED, "No option is right."),
        ("Solve $2x=6$. A. 1 B. 2 C. 4", "3", computed("3"), "The key is right, but no option is."),
        ("Solve $2x=6$. A. 1 B. 3 C. 4", "E", computed("3"), "The key names no option."),
        ("Solve $2x=1$. A. 1/2 B. 2 C. 0.5", "A", computed("0.5"), "Options A and C are both"),
        ("How many? A. 7 B. 8 C. 7", "A", DECLINED, "Options A and C are both"),
        (r"Simplify $\frac{6}{8}$. A. 3/4 B. 6/8 C. 1/2", "A", computed("3/4"), None),
        ("Which is a root of $x^2=4$? A. 2 B. 3 C. 5", "A", computed("-2, 2"), None),
        ("Which is a root of $x^2=4$? A. 2 B. 3 C. -2", "A", DECLINED, "Options A and C each satisfy"),
        ("Which is a root of $x^2=4$? A. 2 B. 3 C. 5", "B", DECLINED, "The right option is A."),
        ("Which is not a root of $x^2=4$? A. 2 B. 3 C. -2", "B", DECLINED, None),
        ("Which equals a half? A. 0.5 B. 0.2 C. 2/4", "A", DECLINED, "Options A and C are both"),
        ("Which is in its simplest form? A. 1/2 B. 3/9 C. 2/4", "A", DECLINED, None),
    ],
)
def test_multiple_choice_needs_exactly_one_right_option(question, key, solution, reason):
    found = finding(question, key, solution)
    assert (found.verdict == "differs") == bool(reason)
    assert (reason or "") in found.reason
