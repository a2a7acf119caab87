import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.tex.answers import answer_tokens, join_tokens

PIECES = r"""
{ } { } ^ _ [ ] ( ) 1 2 000 , . / x s in ' ° = < | & $ \\ \ \, \! \{ \} √ ² 或 米 \frac \sqrt \text \mathrm
\left \right \over \not \prime \circ \pi \begin{array} \end{array} \begin{matrix} \end{matrix}
"""


@pytest.mark.parametrize(
    ("answer", "tokens"),
    [
        (r"$\boxed{\dfrac12}$", r"\frac { 1 } { 2 }"),
        (r"\left( -\infty , 2 \right]", r"( - \infty , 2 ]"),
        (r"x^2_1 \leq 10", r"x _ { 1 } ^ { 2 } \le 1 0"),
        (r"\sqrt[3]2", r"\sqrt [ 3 ] { 2 }"),
        ("４５°", r"4 5 ^ { \circ }"),
        (r"1{,}200.", "1 2 0 0"),
        (r"5\text{ cm}", "5 c m"),
        ("2或3", "2 或 3"),
        ("√12", r"\sqrt { 1 2 }"),
        ("3 1/2", r"3 \frac { 1 } { 2 }"),
        (r"\frac{1}{2", r"\frac 1 { 2"),
        (r"\quad $ $", ""),
    ],
)
def test_typesetting_is_normalised_away(answer, tokens):
    assert answer_tokens(answer) == tokens.split()


@pytest.mark.parametrize(
    ("first", "second"),
    [("1/2", "0.5"), ("3 1/2", "31/2"), ("4,7", "47"), ("x^{23}", "x^23"), ("2.0", "2"), (r"\{1\}", "1")],
)
def test_mathematical_content_is_kept(first, second):
    assert answer_tokens(first) != answer_tokens(second)


def test_joined_tokens_have_a_space_only_where_tex_needs_one():
    assert join_tokens(answer_tokens(r"y = \pm \frac {\pi} 3 \pi x")) == r"y=\pm\frac{\pi}{3}\pi x"


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=14).map("".join))
def test_joining_and_tokenising_again_changes_nothing(answer):
    tokens = answer_tokens(answer)
    assert answer_tokens(join_tokens(tokens)) == tokens


def test_a_long_chain_of_scripts_keeps_its_order():
    assert join_tokens(answer_tokens("x" + "_1^2" * 30)) == "x" + "_{1}^{2}" * 30


def test_very_deep_nesting_keeps_its_tokens():
    assert answer_tokens(r"\sqrt" * 3000 + "2") == [r"\sqrt"] * 3000 + ["2"]
