import math
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nms.data.sources.plain_answers import answer_to_tex

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    ("plain", "tex"),
    [
        ("sqrt(7)/7", r"\frac{\sqrt{7}}{7}"),
        ("y=pm*x", r"y=\pm x"),
        ("2*x+pm*9*y=0", r"2x\pm 9y=0"),
        ("x^2/49+y^2=1", r"\frac{x^{2}}{49}+y^{2}=1"),
        ("(x-7)^2+y^2=0.25", "(x-7)^{2}+y^{2}=0.25"),
        ("(-7)^2-(a-b)", "(-7)^{2}-(a-b)"),
        ("7*3*(1/2)", r"7\cdot 3\cdot\frac{1}{2}"),
        ("pi*x0", r"\pi x_{0}"),
        ("Sin(alpha)+Abs(k)", r"\sin(\alpha)+|k|"),
        ("(-oo, 17)", r"(-\infty,17)"),
        ("(-oo,-9]+{0}+[9,oo)", r"(-\infty,-9]\cup\{0\}\cup[9,+\infty)"),
        ("{(7,8)+(8,9)}", r"(7,8)\cup(8,9)"),
        ("{13, 15}", r"\{13,15\}"),
        ("{(x=7),(y=9)}", r"\{x=7,y=9\}"),
        ("ApplyUnit(75,degree)", r"75^{\circ}"),
        ("(y^2=7*x)&(x>=9)", r"y^{2}=7x\land x\geq 9"),
        ("(0,9)&Negation(k=7)", r"(0,9)\land k\neq 7"),
        ("17\n y = -9;1/7\n", r"17;y=-9;\frac{1}{7}"),
        ("（17，19）", "(17,19)"),
        (" \n", ""),
    ],
)
def test_plain_answers_become_tex(plain, tex):
    assert answer_to_tex(plain) == tex


@pytest.mark.parametrize(
    "spellings",
    [
        ["-1/7", "(-1)/7", "-(1/7)", "(- 1 / 7)"],
        ["y=pm*sqrt(7)/9*x", "y = pm*(sqrt(7)/9)*x", "y=pm*((sqrt(7)/9)*x)"],
        ["x**2+(-y)", "(x^2)-y", "+x^(2)-(y)"],
    ],
)
def test_one_expression_has_one_spelling(spellings):
    assert len(set(map(answer_to_tex, spellings))) == 1


@pytest.mark.parametrize(
    ("plain", "kept"),
    [
        ("两个  圆", "两个 圆"),
        ("sqrt(7", "sqrt(7"),
        ("7 9", "7 9"),
        ("x²", "x²"),
        ("无解\n1/7", r"无解;\frac{1}{7}"),
    ],
)
def test_what_is_no_expression_stays_as_text(plain, kept):
    assert answer_to_tex(plain) == kept


def python_from_tex(tex):
    """An independent reading of the TeX: rewrite the innermost groups, then spell out the products."""
    tex = tex.replace(r"\cdot", "*").replace(r"\pm", "-").replace(r"\pi", "p").replace(" ", "")
    rules = [(r"\\frac{([^{}]*)}{([^{}]*)}", r"((\1)/(\2))"), (r"\\sqrt{([^{}]*)}", r"√(\1)")]
    for _ in range(tex.count("{")):
        for pattern, replacement in [*rules, (r"\^{([^{}]*)}", r"**(\1)")]:
            tex = re.sub(pattern, replacement, tex)
    return re.sub(r"(?<=[\da-z)])(?=[a-z(√])", "*", tex).replace("√", "sqrt")


def value(python):
    return eval(python, {"sqrt": math.sqrt, "x": 1.3, "y": 0.7, "pm": -1, "pi": math.pi, "p": math.pi})


expressions = st.recursive(
    st.sampled_from(["2", "3", "12", "0.5", "x", "y", "pi"]),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds("({}){}({})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds(str.format, st.sampled_from(["-{}", "(pm*{})", "sqrt({})", "({})^2", "x^({})"]), inner)
    ),
    max_leaves=8,
)


@seeded
@given(expressions)
def test_conversion_keeps_the_value_and_the_order_of_terms(plain):
    try:
        expected = value(plain.replace("^", "**"))
    except (ArithmeticError, ValueError):
        assume(False)
    tex = answer_to_tex(plain)
    assert value(python_from_tex(tex)) == pytest.approx(expected)
    assert re.findall(r"[\d.]+|[xy]|pi", tex) == re.findall(r"[\d.]+|[xy]|pi", plain)
    assert answer_to_tex(f"(( {plain} ))") == tex


@seeded
@given(st.text("0123xy+-*/^=<&,;()[]{} 圆", max_size=12))
def test_no_digit_or_letter_of_any_text_is_lost(text):
    assert re.findall("[0-9xy圆]", answer_to_tex(text)) == re.findall("[0-9xy圆]", text)
