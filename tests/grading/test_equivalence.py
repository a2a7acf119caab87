import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.grading.equivalence import equivalent

CASE_FILE = Path(__file__).parents[1] / "cases" / "answers.jsonl"
CASES = [json.loads(line) for line in CASE_FILE.read_text(encoding="utf-8").splitlines()]
# Model-labelled variations on each kind of case, as `a == b` or `a != b`.
VARIATIONS = Path(__file__).with_name("answer_pairs.txt").read_text(encoding="utf-8").splitlines()

SAME = [
    (r"y=\pm\frac{\sqrt{3}}{3}x", r"x\pm\sqrt3y=0"),
    (r"\frac{x^2}{4}+y^2=1", "x^2+4y^2=4"),
    (r"\frac{x^2}{4}+y^2=1(x\ne0)", r"x^2+4y^2=4\ (x\neq 0)"),
    (r"1\pm\sqrt2", r"1-\sqrt2, 1+\sqrt2"),
    (r"(\pm2,0)", "(2,0),(-2,0)"),
    (r"\{3,5\}", "5或3"),
    (r"x=1\text{ or }x=2", "2,1"),
    (r"2, 3, \text{ and } 4", "4,3,2"),
    ("x=1,y=2", r"\begin{cases}y=2\\x=1\end{cases}"),
    ("(x,y)=(1,2)", "(1,2)"),
    (r"AB=2\sqrt3", r"\sqrt{12}"),
    ("|PF_1|=4", "4"),
    (r"4;y=\pm x", "4.0;y=x,y=-x"),
    ("P(1,2)", "(1.0,2)"),
    (r"[1,3)", r"3>x\ge1"),
    (r"(-\infty,2)\cup(3,+\infty)", r"x>3\text{ or }x<2"),
    (r"\{x|x\ge1\}", r"x\in[1,\infty)"),
    (r"\mathbb{R}", r"(-\infty,\infty)"),
    (r"x>1\text{ and }x<3", "1<x<3"),
    ("2x>8", "x>4"),
    (r"e=\frac{\sqrt2}{2}", r"\sqrt{0.5}"),
    (r"45^{\circ}", "45"),
    (r"45^{\circ}", r"\frac\pi4"),
    (r"5\text{ cm}^2", r"5.0\text{ square centimeters}"),
    (r"1+\sqrt3\text{ feet}", r"\sqrt3+1"),
    (r"25\%", r"\frac14"),
    ("1(1/2)", "1.5"),
    (r"2\left(\frac12\right)", "1"),
    (r"0.\overline{3}", "1/3"),
    ("2e3", "2000"),
    ("120,240", "240, 120"),
    (r"1,\!000,\!000", "1,000,000"),
    ("2:4", r"\frac12"),
    (r"\sqrt[3]{-8}", "-2"),
    (r"\sqrt{3+2\sqrt2}", r"1+\sqrt2"),
    (r"\sqrt{x^2}", "|x|"),
    (r"\ln x^2", r"2\ln x"),
    (r"\sin^2x", r"1-\cos^2x"),
    (r"\log_28", "3"),
    ("(1+i)^2", "2i"),
    (r"\binom n2", r"\frac{n!}{2(n-2)!}"),
    ("2^{2005}", r"2\cdot4^{1002}"),
    (r"\text{East}", "east"),
]
DIFFERENT = [
    (r"y=\pm2x", "y=2x"),
    ("x=5", "y=5"),
    ("2;3", "3;2"),
    ("|x|=5", "5"),
    ("x=1,y=2", "x=2,y=1"),
    ("x=1,y=2", "2,1"),
    (r"x=1\text{ or }y=2", r"x=1\text{ and }y=2"),
    (r"x>1\text{ and }x<3", r"x>1\text{ or }x<3"),
    ("1=2", "3=4"),
    ("x+y=1", "x+y=x+y"),
    ("x>4", r"x\ge4"),
    ("x+y>4", "x+y<4"),
    ("2,2,3", "2,3,3"),
    ("1,000", "0,1"),
    ("100, 200", "100200"),
    (r"5\text{ cm}", r"5.0\text{ m}"),
    (r"5\text{ million}", "5"),
    (r"5\text{ or more}", "5"),
    ("5万", "5"),
    (r"35\%", "35"),
    ("4:30", "2:15"),
    ("101_2", "101"),
    ("2^10", "0"),
    ("1e3", "3e"),
    (r"\pi", "3.14159265358979323846"),
    (r"\sqrt2", r"\sqrt2+10^{-90}"),
    ("1", "1+e^{-1000}"),
    ("|px|", "px"),
    ("|x-500|", "500-x"),
    (r"\sqrt{x^2}", "x"),
    (r"\infty", r"-\infty"),
    (r"\frac10", r"\frac20"),
    ("east", "seat"),
    ("x_\ud800", "x_2"),
    ("", ""),
    *[("2", broken) for broken in ("2+", "2,", "(2", "2)", "2}", "{2", "=2", r"2\sqrt", r"\frac{4}{2", "2^")],
]
ENORMOUS = [
    "9^{" * 60 + "9" + "}" * 60,
    "(" * 90 + "9" + ")!" * 90,
    "x" + "^9" * 90,
    r"\sqrt" * 190 + "7",
    r"\sin(10^{9999})",
    "1/(" * 30 + "x" + "+1)" * 30,
    r"\pm1" * 99,
    "9" * 5000,
]

PIECES = r"""
{ } ^ _ ( ) [ ] 0 1 2 9 , . / x y e i = < > + - | : ! \% \{ \} ° 或
\frac \sqrt \pm \pi \infty \cup \sin \log \binom \in \text{cm}
"""
GARBAGE = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=8).map(" ".join)
TEMPLATES = ["(A+B)", "(A-B)", r"(A\cdot B)", r"\frac{A}{1+|B|}", r"\sqrt{|A|+|B|}"]
EXPRESSIONS = st.recursive(
    st.sampled_from(["1", "2", "0.5", "x", "y", r"\pi "]),
    lambda inner: st.builds(
        lambda template, a, b: template.replace("A", a).replace("B", b),
        st.sampled_from(TEMPLATES),
        inner,
        inner,
    ),
    max_leaves=5,
)
FORMS = ["{0}", "{0}, {1}", "({0}, {1})", "[{0}, {1})", r"\{{{0}, {1}\}}", "z={0}", r"z\le {0}", "{0}; {1}"]
ANSWERS = GARBAGE | EXPRESSIONS | st.sampled_from([answer for pair in SAME for answer in pair])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_labelled_answers_are_graded_as_labelled(case):
    assert equivalent(case["gold"], case["predicted"]) is case["equivalent"]


@pytest.mark.parametrize("line", VARIATIONS)
def test_variations_on_each_kind_are_graded_as_labelled(line):
    first, sign, second = re.split(" (==|!=) ", line, maxsplit=1)
    assert equivalent(first, second) is equivalent(second, first) is (sign == "==")


@pytest.mark.parametrize(("first", "second"), SAME)
def test_other_ways_to_say_the_same_are_accepted(first, second):
    assert equivalent(first, second)
    assert equivalent(second, first)


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_near_misses_and_malformed_answers_are_wrong(first, second):
    assert not equivalent(first, second)
    assert not equivalent(second, first)


@pytest.mark.parametrize("answer", ENORMOUS, ids=lambda answer: answer[:12])
def test_an_enormous_answer_equals_itself_but_not_a_small_one(answer):
    assert equivalent(answer, f"${answer}$")
    assert not equivalent(answer, "2")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(ANSWERS, ANSWERS)
def test_equivalence_is_symmetric(first, second):
    assert equivalent(first, second) == equivalent(second, first)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(EXPRESSIONS, EXPRESSIONS, st.sampled_from(FORMS))
def test_a_well_formed_answer_equals_itself_even_in_other_tokens(a, b, form):
    answer = form.format(a, b)
    assert equivalent(answer, answer)
    assert equivalent(answer, form.format(f"{a}+0", rf"1\cdot {b}"))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(EXPRESSIONS, EXPRESSIONS)
def test_the_laws_of_algebra_hold_and_adding_one_matters(a, b):
    assert equivalent(f"({a}+{b})^2", f"({a})^2+2\\cdot({b})\\cdot({a})+({b})^2")
    assert not equivalent(a, f"{a}+1")


def test_grading_works_off_the_main_thread():
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda n: equivalent(rf"\sqrt{{{2 * n * n}}}", rf"{n}\sqrt2"), range(1, 60)))
