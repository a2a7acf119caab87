"""Mathematics without delimiters. The cases are model-labelled."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nms.tex.graph import formula_graph, graph_of
from nms.tex.segments import Segment, find_formulas, segment
from nms.tex.tree import parse_formula
from nms.tex.typed import typed_to_tex

PIECES = "( ) ( ) ^ ** _ - 10 2 x sqrt abs log2 sin pi"

# What is typed, and the TeX that a careful author would write for it.
TYPED = {
    "2x+3=7": "2x+3=7",
    "2 x + 3 = 7": "2x+3=7",
    "x²-4=0": "x^2-4=0",
    "f(x)=x^2-1": "f(x)=x^2-1",
    "f'(2)": "f'(2)",
    "a_1=3": "a_1=3",
    "a_10 + a_(n+1)": "a_{10}+a_{n+1}",
    "x1+x2": "x_1+x_2",
    "y≥2x": r"y\ge2x",
    "P(1,2)": "P(1,2)",
    "(-3, 4]": "(-3,4]",
    "A={1, 2, 3}": r"A=\{1,2,3\}",
    "|x-1|<3": "|x-1|<3",
    "abs(x - 1) <= 3": r"|x-1|\le3",
    "x != 0": r"x\ne0",
    "5!=120": "5! = 120",
    "x^10": "x^{10}",
    "x**2": "x^2",
    "2^(n+1)": "2^{n+1}",
    "2 ** -1": "2^{-1}",
    "2^3^2": "2^{3^2}",
    "e^(x^(2))": "e^{x^2}",
    "4^0.5": "4^{0.5}",
    "2^sqrt(2)": r"2^{\sqrt2}",
    "sqrt(2)": r"\sqrt2",
    "2 sqrt 12": r"2\sqrt{12}",
    "sqrt(1+sqrt(2+sqrt(x*(x+1))))": r"\sqrt{1+\sqrt{2+\sqrt{x(x+1)}}}",
    "√(x+1)": r"\sqrt{x+1}",
    "cbrt(27)+floor(x/2)": r"\sqrt[3]{27}+\lfloor x/2\rfloor",
    "sin x": r"\sin x",
    "2sinxcosx": r"2\sin x\cos x",
    "sin^2(theta)": r"\sin^2\theta",
    "Sin(30°)": r"\sin30^\circ",
    "pi": r"\pi",
    "A = pi r^2": r"A=\pi r^2",
    "log2(8)": r"\log_28",
    "log_10 100": r"\log_{10}100",
    "ln(x)": r"\ln x",
    "gcd(12, 18)": r"\gcd(12,18)",
    "17 mod 5": r"17\bmod5",
    "x = 2 (mod 5)": r"x=2\pmod5",
    "y^{2}=2 p x": "y^2=2px",
    "|P F_{1}| = | x - 1 |": "|PF_1|=|x-1|",
    r"2^i3^j + \frac n2": r"2^i3^j+\frac{n}{2}",
    "3 * 4": r"3\cdot4",
    "3 x 4": r"3\times4",
    "12 ÷ 4 × 2": r"12\div4\times2",
    "1.5e3 + 1": r"1.5\times10^3+1",
    "3 1/2 + 1/4": r"3\frac12+1/4",
    "1,200 + 35": "1200+35",
    "9 - 4": "9-4",
    "-x+1": "-x+1",
    "n-1": "n-1",
    "x2-5x+6=0": "x^2-5x+6=0",
    "x2/4+y2=1": "x^2/4+y^2=1",
    "x1*x2=x": "x_1x_2=x",
    "x squared minus 5x plus 6 equals 0": "x^2-5x+6=0",
    "x的平方-4=0": "x^2-4=0",
    "2/3 ÷ 4/9": r"2/3\div(4/9)",
    "6x^2/9x": "6x^2/(9x)",
    "(x^2+x)/2x": "(x^2+x)/(2x)",
    "y=1/2x": "y=(1/2)x",
    "F = m a = 10": "F=ma=10",
    "ax + by = c": "ax+by=c",
    "v=u+at": "v=u+at",
    "b^2-4ac": "b^2-4ac",
    "(x+1) (x-2)": "(x+1)(x-2)",
    "(2)(3)=6": "(2)(3)=6",
    "1+2+...+100": r"1+2+\dots+100",
    "y=2x (x>0)": "y=2x(x>0)",
    "∠ABC=90°": r"\angle ABC=90^\circ",
    "ｙ＝２ｘ＋１": "y=2x+1",
    "x<sup>2</sup>+1": "x^2+1",
    r"\frac{1}{2}": r"\frac12",
    r"\frac12 \times \left(x + 1\right)": r"\frac12\times(x+1)",
    r"\sqrt[3]{x} \le \log_28": r"\sqrt[3]x\le\log_28",
}
PROSE = [
    "A well-known two-digit T-shirt puzzle, a 2-by-2 grid, an e-mail and the x-axis.",
    "It costs $5, or $3-$4 on sale, \\$7 + tax, or €6/kg.",
    "Born 1990-05-17, moved on 3/4/2020, and met at 10:30-11:45 a.m.",
    "Read pages 10-12 or 20 - 25, for ages 5–7, at 5%-10% off (1990-1995).",
    "She drives at 60 km/h, runs at 5 m/s and falls at 9.8 m/s^2 onto 12 m² or 3cm^2 at 20°C.",
    "Take tea and/or coffee, w/o milk, 24/7; N/A for K-12 and 3-D.",
    "(a) Count them. (b) Add 2. (iv) Stop. (1) Go. c) Rest. See 2(a) and the student(s).",
    "See https://example.org/a+b?x=1&y=2, example.com/x^2 or a+b@example.org.",
    "There are 12 cats, 3.5 pies, -4 degrees, 1,250 ants, 25% of 3/4 of them, and I have 5!",
    "The cost of a log is a sin, since a tan takes 5 min or 30 sec at max speed.",
    "I got an A+ in C++ - a good mark - on the 2nd try, i.e. Tom's 1st in the 1990s.",
    "Tips plus tax, minus 5, equals 9 m squared.",
    "Call 555-123-4567. We won 3-1. Fill in ____ or (  ).",
    "第1-3题，共10分（每题2分）。",
    r"\textbf{Note} \begin{tabular}{|c|c|} 1 & 2 \\ \hline \end{tabular}",
]


@pytest.mark.parametrize("frame", ["{}", "Consider {} here.", "Use {}, then stop", "已知{}，求值。"])
@pytest.mark.parametrize(("typed", "tex"), TYPED.items())
def test_typed_mathematics_has_the_tree_its_typist_means(typed, tex, frame):
    trees = [parse_formula(formula) for formula in find_formulas(frame.format(typed), bare=True)]
    assert trees == [parse_formula(tex)]
    assert trees[0].is_expression


@pytest.mark.parametrize("text", PROSE, ids=lambda text: text[:20])
def test_ordinary_prose_holds_no_formula(text):
    assert segment(text) == (Segment(text, False),)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("Solve 2x+3=7 for x.", ["2x+3=7", "x"]),
        ("If x=1, y=2, find xy on the x-axis.", ["x=1", "y=2", "xy"]),
        ("Given a number a with a+1=3, find a.", ["a+1=3", "a"]),
        ("(a) x+1=2 (b) a-b=3", ["x+1=2", "a-b=3"]),
        ("（1）x+1=2；（2）求x的值", ["x+1=2", "x"]),
        ("Question 3 x+2=5", ["x+2=5"]),
        ("In 2019 x=1 y=2 [3]", ["x=1", "y=2"]),
        ("A. x+1  B. x-1  C. 2x", ["x+1", "x-1", "2x"]),
        ("What is 5-3?", ["5-3"]),
        ("What is 3/4 of 20?", []),
        ("Simplify 6/8.", ["6/8"]),
        ("12-7=?", ["12-7"]),
        ("Let AB=5cm (so x>0).", ["AB=5", "x>0"]),
        ("Solve:\n- x+y=3\n- x-y=1", ["x+y=3", "x-y=1"]),
        ("If $y=2x$ and x=3, find $y$.", ["y=2x", "x=3", "y"]),
        ("Solve $2x+3=7", ["2x+3=7"]),
        ("x+y=5 x-y=1 -x+z=2", ["x+y=5", "x-y=1", "-x+z=2"]),
        ("Evaluate y=x+1 at 4, and 2x+3 at -2.", ["y=x+1", "2x+3"]),
        ("y=3x x=2", ["y=3x", "x=2"]),
        ("f(x) = 2x + 1 f(3) = ?", ["f(x) = 2x + 1", "f(3)"]),
        ("f(x)=x+1 f(-3)", ["f(x)=x+1", "f(-3)"]),
        ("If a<b and c>d", ["a<b", "c>d"]),
    ],
)
def test_a_formula_ends_where_the_prose_goes_on(text, formulas):
    assert find_formulas(text, bare=True) == formulas


def test_the_graph_holds_bare_mathematics_although_it_is_between_no_delimiters():
    assert find_formulas("Solve 2x+3=7") == []
    assert formula_graph("Solve 2x+3=7") == graph_of(["2x+3=7"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12).map("".join))
@example("")
def test_any_typing_becomes_tex_with_its_braces_paired(typed):
    tex = typed_to_tex(typed)
    assert tex.count("{") == tex.count("}")


def test_between_delimiters_the_rules_of_tex_hold():
    assert formula_graph("$x^10$") != formula_graph("x^10") == formula_graph("$x^{10}$")
